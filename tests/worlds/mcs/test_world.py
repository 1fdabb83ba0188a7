"""Every command on MCS, and the planner on real scenes, their variants and goals from random play."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import groundplan
from groundplan import demos
from groundplan.cli import main
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.support import bare_fast_downward, needs_fast_downward
from tests.worlds.mcs.builders import load
from tests.worlds.mcs.variants import BUNDLED, played_goal, real_scenes, variants


def python(*arguments, seed="0", cwd=None):
    environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": str(Path(groundplan.__file__).parents[1])}
    return subprocess.run(
        [sys.executable, *arguments], env=environment, cwd=cwd, capture_output=True, check=True
    ).stdout


def test_solve_reaches_every_bundled_goal_and_score_agrees():
    results = groundplan.solve(SCENES / "mcs")
    assert [result.status for result in results] == ["solved"] * len(BUNDLED)
    assert all(verdict.goal_met for verdict in groundplan.score(SCENES / "mcs", results))
    for path, result in zip(BUNDLED, results, strict=True):
        simulator = McsSimulator(load(Document.read(path).json))
        assert all(simulator.step(action).ok for action in result.actions) and simulator.snapshot().reward > 0.5


def test_a_sample_of_the_real_scenes_and_of_their_variants_is_solved_within_their_last_step():
    rng, configs = random.Random(0), list(real_scenes().values())
    assert len(configs) == 68
    varied = [variant for each in configs[::24] for variant in variants(each, rng)]
    for config in [*configs[::5], *varied]:  # benchmarks/mcs.py takes them all
        result = groundplan.plan(config)
        assert result.status == "solved" and len(result.actions) <= config["goal"]["last_step"], config["name"]


@pytest.mark.parametrize("name", ["holes_and_lava", "ball_in_chest", "platform", "traversal"])
def test_mirrored_rotated_and_restarted_scenes_are_solved(name):
    config = Document.read(SCENES / "mcs" / f"{name}.json").json
    assert [groundplan.plan(variant).status for variant in variants(config, random.Random(1))] == ["solved"] * 4


def test_goals_from_random_play_are_reached_and_never_called_unsolvable():
    rng = random.Random(0)
    configs = [Document.read(path).json for path in BUNDLED] * 4
    statuses = [groundplan.plan(it, goal).status for it in configs if (goal := played_goal(it, rng))]
    assert set(statuses) <= {"solved", "gave_up"} and statuses.count("solved") >= 0.9 * len(statuses) >= 20


@pytest.mark.parametrize("name", ["door", "transferral_next_to"])
def test_bare_pyperplan_solves_the_strips_and_the_plan_translates(name, tmp_path):
    compiled = groundplan.compile(f"mcs/{name}", out=tmp_path, dialect="strips")
    python("-m", "pyperplan", compiled.domain, compiled.problem)
    assert groundplan.translate(tmp_path, f"{compiled.problem}.soln").status == "solved"


@needs_fast_downward
def test_stock_fast_downward_solves_the_adl_and_the_plan_translates(tmp_path):
    groundplan.compile("mcs/platform", out=tmp_path)
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path)).status == "solved"


@needs_fast_downward
def test_stock_fast_downward_solves_the_simulators_layer_and_each_plan_translates(tmp_path):
    demos.generate("mcs/playroom", tmp_path / "tasks", count=3)
    groundplan.compile_suite(tmp_path / "tasks", out=tmp_path / "pddl", dialect="derived")
    folders = [path.parent for path in (tmp_path / "pddl").glob("*/domain.pddl")]
    assert [groundplan.translate(each, bare_fast_downward(each)).status for each in folders] == ["solved"] * 3


def test_an_outside_plan_sets_a_thing_beside_another_and_not_on_it(tmp_path):
    goal = "next_to(left_ball, chest) and not on_top_of(left_ball, chest)"
    groundplan.compile("mcs/playroom", goal, out=tmp_path, dialect="derived")
    fetch = "(walk agent left-ball place-1) (pickup left-ball place-1) (walk left-ball chest place-1)"
    aims = "(aim-away left-ball chest) (aim-next-to left-ball chest place-1)"
    (plan := tmp_path / "plan").write_text(f"{fetch} {aims} (drop left-ball place-1)".replace(") ", ")\n"))
    assert groundplan.translate(tmp_path, plan).status == "solved"


def test_the_printed_plan_is_an_action_file_and_the_flag_sets_the_action_set(tmp_path, capsys):
    assert main(["plan", "mcs/ball_in_chest", "--action-set", "early"]) == 0
    text = capsys.readouterr().out
    assert text.startswith("RotateLook,rotation=") and " " not in text and "\n\n" not in text
    (program := tmp_path / "actions.txt").write_text(text)
    assert main(["validate", "mcs/ball_in_chest", str(program), "--action-set", "early"]) == 0
    assert main(["validate", "mcs/ball_in_chest", str(program)]) == 1


def test_inspect_lists_objects_with_their_states_and_traits():
    objects = {it["name"]: it for it in groundplan.inspect("mcs/ball_in_chest")["objects"]}
    assert "inside(ball, chest)" in objects["ball"]["facts"] and "openable" in objects["chest"]["properties"]


def test_an_episodes_expert_goes_on_from_any_step():
    episode = groundplan.Episode("mcs/platform")
    assert 'ball: at "x=' in episode.observe()
    for _ in range(20):
        for action in episode.expert().actions[:13]:
            assert episode.step(action).ok
    assert episode.goal_met


def test_plans_do_not_depend_on_the_hash_seed():
    scenes = ["mcs/door", "mcs/platform", "mcs/transferral_next_to"]
    script = f"import groundplan, json; print(json.dumps([groundplan.plan(scene).actions for scene in {scenes}]))"
    first, second = (python("-c", script, seed=seed) for seed in ("1", "2"))
    assert first == second and all(json.loads(first))


def test_judging_a_program_loads_no_path_finder():
    script = (
        "import groundplan, sys; groundplan.validate('mcs/ball_in_chest', ['Pass'], 'open(chest)'); print(*sys.modules)"
    )
    assert not {b"shapely", b"networkx", b"groundplan.worlds.mcs.encoding.routes"} & set(python("-c", script).split())
