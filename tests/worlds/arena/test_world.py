"""Arena through the commands and functions that every world shares."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import groundplan
from groundplan.io.resources import DOMAINS, SCENES
from groundplan.planners.fast_downward import find_binary
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.missions import cdf, goal, interactions, thing

HEAT, HAMMER = (SCENES / "arena" / f"{name}.json" for name in ("heat_and_deliver", "print_hammer_and_break"))


def run(*arguments, hash_seed="0"):
    paths = {"PYTHONPATH": str(Path(groundplan.__file__).parents[1]), "PYTHONHASHSEED": hash_seed}
    command = [sys.executable, "-m", *map(str, arguments)]
    return subprocess.run(command, env={**os.environ, **paths}, capture_output=True, text=True, check=True).stdout


def test_the_printed_plan_is_the_same_under_any_hash_seed_and_validates(tmp_path):
    (mission := tmp_path / "mission.json").write_text(json.dumps(game_mission(2, goals=3)))
    first, second = (run("groundplan", "plan", mission, hash_seed=seed) for seed in "12")
    assert first == second
    assert groundplan.validate(mission, json.loads(first)).goal_met


def test_a_plan_can_be_printed_as_raw_commands():
    last = json.loads(run("groundplan", "plan", HAMMER, "--format", "commands"))[-1]["interactCommand"]
    assert (last["verb"], last["sourceObjectID"]) == ("BREAK", "Printer_3D_1_Spawned_Hammer_1")


def test_bare_pyperplan_solves_the_strips_dialect(tmp_path):
    files = groundplan.compile(HAMMER, out=tmp_path, dialect="strips")
    run("pyperplan", files.domain, files.problem)
    assert groundplan.translate(tmp_path, tmp_path / "problem.pddl.soln").status == "solved"


@pytest.mark.skipif(not find_binary(), reason="Fast Downward is not installed")
def test_fast_downward_solves_the_adl_dialect():
    result = groundplan.plan(HAMMER, planner="fast-downward", dialect="adl")
    assert result.status == "solved", result.reason


def test_another_building_changes_the_plan(tmp_path):
    text = (DOMAINS / "arena" / "building.yaml").read_text()
    (building := tmp_path / "building.yaml").write_text(text.replace("passages:", "passages:\n  - [Lab1, SmallOffice]"))
    scene = cdf(thing("Door_01_5", isOpen=False), goals=[goal("Computer_Monitor_01_4 isScanned=true")])
    assert len(interactions(groundplan.plan(scene).actions)) == 2
    assert len(interactions(groundplan.plan(scene, building=building).actions)) == 1


def test_solve_and_score_keep_the_ids_of_a_folder_of_missions(tmp_path):
    heat = json.loads(HEAT.read_text())
    (tmp_path / "lone.json").write_text(json.dumps(heat))
    (tmp_path / "many.json").write_text(json.dumps({"m1": {"CDF": heat}, "m2": {"CDF": {"scene": 3}}}))
    results = groundplan.solve(tmp_path)
    assert [(result.id, result.status) for result in results] == [("lone", "solved"), ("m1", "solved"), ("m2", "error")]
    programs = [{"id": "lone", "actions": results[0].actions}, {"id": "m1", "actions": results[1].actions[-1:]}]
    good, bad, _ = groundplan.score(tmp_path, programs)
    assert good.goal_met
    assert bad.statuses == ["TargetOutOfRange"]


def test_inspect_lists_rooms_and_properties():
    report = groundplan.inspect(HEAT)
    bowl = next(item for item in report["objects"] if item["name"] == "Bowl_01_1")
    assert (report["world"], len(report["rooms"])) == ("arena", 8)
    assert "heatable" in bowl["properties"]


def test_an_episode_can_follow_the_expert_from_any_step():
    episode = groundplan.Episode(HEAT)
    for _ in range(30):
        if not episode.goal_met:
            assert episode.step(episode.expert().actions[0]).ok
    assert episode.goal_met
