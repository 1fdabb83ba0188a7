"""`compile` with no folder and with no search, and what `translate` takes."""

import pytest

import groundplan
from groundplan import InputError
from groundplan.options import Settings
from groundplan.passes.slicing import whole
from groundplan.pddl.problem import Problem
from groundplan.planning.widening import WideningSearch
from tests.support import APARTMENT, ROOT, bare_pyperplan, instance_of, read_rows

HOME = ROOT / "tests" / "release" / "0.1.0" / "home.json"
GOAL, PROGRAM = "open(fridge)", ["[Walk] <fridge> (6)", "[Open] <fridge> (6)"]


@pytest.mark.parametrize("dialect", ["adl", "derived", "strips"])
def test_without_a_folder_the_answer_is_the_text_of_the_files(tmp_path, monkeypatch, dialect):
    monkeypatch.chdir(tmp_path)
    text = groundplan.compile(HOME, GOAL, dialect=dialect)
    assert list(tmp_path.iterdir()) == []
    files = groundplan.compile(HOME, GOAL, dialect=dialect, out="task")
    assert (text.domain, text.problem, text.status) == (files.domain.read_text(), files.problem.read_text(), "solved")


def test_translate_takes_every_form_of_task_with_every_form_of_plan(tmp_path):
    files = groundplan.compile(HOME, GOAL, dialect="strips", out=tmp_path)
    plan_file = bare_pyperplan(tmp_path, "-s", "bfs")
    text = plan_file.read_text()
    for task in tmp_path, str(tmp_path), files, groundplan.compile(HOME, GOAL, dialect="strips"):
        for plan in plan_file, str(plan_file), text.splitlines(), tuple(text.splitlines(keepends=True)):
            assert groundplan.translate(task, plan).actions == PROGRAM


def test_a_bad_line_is_named_and_a_plan_that_falls_short_is_an_error():
    task = groundplan.compile(HOME, GOAL)
    with pytest.raises(InputError, match="the plan, line 2: the domain has no action 'fly'"):
        groundplan.translate(task, ["; a comment\n", "(fly fridge-6)\n"])
    assert groundplan.translate(task, []).status == "error"
    with pytest.raises(InputError, match="plan_file must be a path, a list of lines"):
        groundplan.translate(task, groundplan.plan(HOME, GOAL))


@pytest.fixture
def no_search(monkeypatch):
    monkeypatch.setattr(WideningSearch, "solve", lambda *_: pytest.fail("a search was run"))


def test_the_whole_scene_is_compiled_without_a_search_and_says_so(cli, tmp_path, no_search):
    code, _, err = cli("compile", HOME, "--goal", GOAL, "--whole-scene", "--dialect", "strips", "--out", tmp_path)
    assert code == 0 and "may or may not have a plan" in err
    assert groundplan.translate(tmp_path, bare_pyperplan(tmp_path, "-s", "bfs")).actions == PROGRAM
    groundplan.compile_suite([{"scene": str(HOME), "goal": GOAL}], tmp_path / "suite", whole_scene=True)
    assert read_rows(tmp_path / "suite" / "index.jsonl")[0]["status"] == "not_searched"


@pytest.mark.parametrize("goal", ["dirty(bed)", "open(closet) and closed(closet)"])
def test_a_proof_needs_no_search(goal, no_search):
    compiled = groundplan.compile(APARTMENT, goal, whole_scene=True)
    assert compiled.status == "unsolvable" and "(define (problem" in compiled.problem


def test_a_planner_that_is_named_searches_the_whole_scene():
    assert groundplan.compile(HOME, GOAL, whole_scene=True, planner="pyperplan").status == "solved"


# Each half of the preference can be reached, so it has a relaxed plan. Only pairs show that it never holds.
CONTRARY = """
rules:
  touch(x):
    emits: touch(x)
    requires: close_to(x)
    preferences: may_park or (standing and seated)
"""


def test_the_whole_scene_gives_up_a_preference_that_pairs_rule_out(tmp_path, no_search):
    (tmp_path / "rules.yaml").write_text(CONTRARY)
    goal, options = "did(touch, cup)", {"rules": tmp_path / "rules.yaml", "whole_scene": True}
    instance = instance_of(goal, HOME)
    rules = instance.rules(Settings.of(**options))
    strict = whole(instance.scene, rules, instance.goal, ()).task(instance.scene, rules)
    assert Problem(strict).pairs.rules_out_goal()
    task = groundplan.compile(HOME, goal, dialect="strips", out=tmp_path / "task", **options)
    assert groundplan.translate(task, bare_pyperplan(tmp_path / "task")).status == "solved"
