"""Every command, on this world."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from pyperplan.planner import HEURISTICS, SEARCHES, search_plan

import groundplan
from groundplan.planners.fast_downward import find_binary
from tests.worlds.thor.sweeps import RECIPES
from tests.worlds.thor.trials import write_trial

KITCHEN = "thor/kitchen"


def run(*arguments, seed="0"):
    environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(groundplan.__file__).parents[1])}
    command = [sys.executable, "-m", "groundplan", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, check=True)


def test_plan_prints_the_same_steps_under_two_hash_seeds_and_names_the_version(tmp_path):
    first, second = (run("plan", KITCHEN, "--goal", RECIPES["potato"], seed=seed) for seed in "12")
    assert first.stdout == second.stdout
    assert "for AI2-THOR 5.0" in first.stderr
    (tmp_path / "program.json").write_text(first.stdout)
    assert groundplan.validate(KITCHEN, tmp_path / "program.json", RECIPES["potato"]).goal_met


def test_the_direct_flag_reaches_the_rules():
    steps = json.loads(run("plan", KITCHEN, "--goal", "cooked(potato)", "--direct").stdout)
    assert [step["action"] for step in steps] == ["CookObject"]


@pytest.mark.parametrize("goal", RECIPES.values(), ids=RECIPES)
def test_bare_pyperplan_solves_the_strips_files(tmp_path, goal):
    files = groundplan.compile(KITCHEN, goal, out=tmp_path, dialect="strips")
    plan = search_plan(files.domain, files.problem, SEARCHES["gbf"], HEURISTICS["hff"])
    (tmp_path / "plan").write_text("\n".join(operator.name for operator in plan))
    result = groundplan.translate(tmp_path, tmp_path / "plan")
    assert (result.status, result.api) == ("solved", "AI2-THOR 5.0"), result.reason


@pytest.mark.skipif(not find_binary(), reason="Fast Downward is not installed")
def test_fast_downward_solves_the_adl(tmp_path):
    trial = write_trial(tmp_path, "pick_heat_then_place_in_recep")
    assert groundplan.plan(trial, planner="fast-downward", dialect="adl").status == "solved"


def test_a_folder_of_trials_is_solved_and_scored(tmp_path):
    for name in "pick_and_place_simple", "pick_cool_then_place_in_recep":
        (tmp_path / name).mkdir()
        write_trial(tmp_path / name, name)
    results = groundplan.solve(tmp_path)
    assert [result.id for result in results] == ["pick_and_place_simple", "pick_cool_then_place_in_recep"]
    programs = [results[0], {"id": results[1].id, "actions": results[0].actions}]
    assert [verdict.goal_met for verdict in groundplan.score(tmp_path, programs)] == [True, False]


def test_a_task_can_change_the_start():
    task = {"id": 1, "scene": KITCHEN, "goal": RECIPES["coffee"], "changes": ["filled_with(mug, water)"]}
    (result,) = groundplan.solve([task])
    assert "EmptyLiquidFromObject" in [step["action"] for step in result.actions]


def test_inspect_lists_states_and_properties():
    report = groundplan.inspect(KITCHEN)
    plate = next(item for item in report["objects"] if item["class"] == "Plate")
    assert report["world"] == "thor"
    assert "dirtyable" in plate["properties"] and f'dirty("{plate["name"]}")' in plate["facts"]


def test_an_episode_is_finished_by_its_expert_after_a_detour():
    episode = groundplan.Episode(KITCHEN, RECIPES["toast"])
    assert episode.step({"action": "PickupObject", "objectId": "Potato|-01.35|+00.95|+00.10"}).ok
    assert "holding" in episode.observe()
    assert all(episode.step(step).ok for step in episode.expert().actions)
    assert episode.goal_met


def test_the_lifted_files_name_static_definitions_and_parse(tmp_path):
    pddl = pytest.importorskip("pddl")
    files = groundplan.compile(KITCHEN, RECIPES["toast"], out=tmp_path)
    assert "heater" in {predicate.name for predicate in pddl.parse_domain(files.domain).predicates}
    assert [fact for fact in pddl.parse_problem(files.problem).init if str(fact).startswith("(heater ")]
