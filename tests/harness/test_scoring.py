"""Whatever is wrong with a task list or its programs, `score` gives a true table or none."""

import json
import os
from pathlib import Path

import pytest

import groundplan
from groundplan import InputError
from groundplan.harness import scoring
from tests.support import APARTMENT, read_rows, write_rows

CASES = Path(__file__).parents[1] / "cases"
OPEN = ["[Walk] <closet> (140)", "[Open] <closet> (140)"]
WATCH = ["[Walk] <tv> (98)", "[SwitchOn] <tv> (98)"]


def task(name, goal="open(closet)", **more):
    return {"id": name, "scene": str(APARTMENT), "goal": goal, **more}


def program(name, actions=OPEN):
    return {"id": name, "actions": actions}


def test_a_repeated_id_is_pointed_out_by_solve_and_refused_by_score(cli, tmp_path, caplog):
    tasks, results = CASES / "repeated_ids.jsonl", tmp_path / "results.jsonl"
    assert cli("solve", tasks, "--out", results)[0] == 0
    assert "two different tasks have the id 'a'" in caplog.text
    code, out, err = cli("score", tasks, results, "--out", tmp_path / "verdicts.jsonl")
    assert (code, out) == (2, "")
    assert "the id 'a'" in err and "line 1" in err and "line 2" in err


def test_a_number_and_its_text_are_one_id():
    with pytest.raises(InputError, match="two different tasks have the id '7'"):
        groundplan.score([task(7), task("7", "switched_on(tv)")], [program(7)])


def test_samples_that_repeat_their_task_are_each_scored_once():
    samples = [task("a", actions=OPEN), task("a", actions=WATCH)]
    assert [verdict.passed for verdict in groundplan.score(samples, samples)] == [True, False]


def test_scenes_that_share_an_id_are_named_by_their_files():
    results = groundplan.solve(CASES / "arena_same_scene_id")
    assert [result.id for result in results] == ["a", "b", "c", "d"]
    assert [verdict.passed for verdict in groundplan.score(CASES / "arena_same_scene_id", results)] == [True] * 4


def test_a_broken_line_does_not_take_another_tasks_id(tmp_path):
    tasks = write_rows(tmp_path / "tasks.jsonl", [task(0), '{"id": 1, "sce', task(2), task(3)])
    results = groundplan.solve(tasks)
    assert [result.id for result in results] == [0, "tasks#2", 2, 3]
    assert groundplan.summarize(groundplan.score(tasks, results))["goal_success"] == 1
    verdicts = groundplan.score(tasks, [program(0), program(1), program(2)])
    assert [verdict.failure for verdict in verdicts] == [None, "bad task", None, "no program"]


def test_a_selector_picks_by_id_then_by_number_or_is_refused(cli, tmp_path):
    tasks = write_rows(tmp_path / "tasks.jsonl", [task("first"), task(1), task("last")])
    for source in tasks, tmp_path:
        picked = [[result.id for result in groundplan.solve(f"{source}#{key}")] for key in ("last", 1, 3)]
        assert picked == [["last"], [1], ["last"]]
    code, _, err = cli("solve", "virtualhome/tasks#nope", "--out", tmp_path / "o")
    assert (code, (tmp_path / "o").exists()) == (2, False)
    assert "has no task 'nope'" in err and "nearest: " in err


def test_when_no_program_matches_the_keys_are_named(cli, tmp_path):
    files = CASES / "model_outputs.tasks.jsonl", write_rows(tmp_path / "p.jsonl", [{"task": "t1", "reply": "{}"}])
    code, out, err = cli("score", *files, "--out", tmp_path / "verdicts.jsonl")
    assert (code, out) == (2, "")
    assert "'task', 'reply'" in err


@pytest.mark.parametrize(
    ("programs", "message"),
    [
        ([], "no program matches any task"),
        ([program("x")], "the ids 'x'; the tasks have the ids 0, 1"),
        ([{"id": 0, "plan": OPEN}], "the keys 'id', 'plan'"),
        ([{"actions": OPEN}, {"actions": OPEN}], "no program matches any task"),
        ([program(0), program("01")], r"match no task \('01'\), while 1 task\(s\) have no program \(1\)"),
    ],
)
def test_a_doubtful_pairing_is_refused(programs, message):
    with pytest.raises(InputError, match=message):
        groundplan.score([task(0), task(1)], programs)


def test_an_empty_task_list_is_refused():
    with pytest.raises(InputError, match="holds no task"):
        groundplan.score([], [program("a")])


def test_part_of_a_list_can_be_scored(caplog):
    assert [verdict.id for verdict in groundplan.score([task("a")], [program("a"), program("b")])] == ["a"]
    assert "1 program(s) match no task ('b')" in caplog.text


def test_lists_with_no_ids_are_paired_in_order(tmp_path):
    tasks = write_rows(tmp_path / "tasks.jsonl", ["# two tasks", task(None), task(None, "switched_on(tv)")])
    programs = [{"actions": OPEN}, {"actions": WATCH}]
    assert [verdict.passed for verdict in groundplan.score(tasks, programs)] == [True, True]
    with pytest.raises(InputError, match="cannot be matched in order"):
        groundplan.score(tasks, programs[1:])


def test_a_bad_task_is_counted_apart_and_shown(cli, tmp_path, caplog):
    rows = [task("a", family="f"), task("b", scene="gone.json", family="f"), task("c", "open(frige)", family="g")]
    files = write_rows(tmp_path / "tasks.jsonl", rows), write_rows(tmp_path / "p.jsonl", [program("a"), program("b")])
    summary = json.loads(cli("score", *files, "--out", tmp_path / "verdicts.jsonl", "--json")[1])
    figures = [summary[key] for key in ("programs", "goal_success", "pass_at", "failures", "counted_apart")]
    assert figures == [1, 1, {"1": 1}, {}, {"bad task": 2}]
    assert summary["families"]["g"]["goal_success"] is None
    assert [row["failure"] for row in read_rows(tmp_path / "verdicts.jsonl")] == [None, "bad task", "bad task"]
    assert "counted apart: 2 bad task" in cli("score", *files, "--out", tmp_path / "verdicts.jsonl")[1]
    assert "gone.json" in caplog.text


def test_a_dead_workers_program_is_counted_apart_in_its_family(monkeypatch):
    program_in = scoring._program_in
    monkeypatch.setattr(scoring, "_program_in", lambda line, at: os._exit(9) if line.id == 2 else program_in(line, at))
    verdicts = groundplan.score([task(1, family="f"), task(2, family="f")], [program(1), program(2)], jobs=2)
    figures = groundplan.summarize(verdicts)["families"]["f"]
    assert (figures["goal_success"], figures["counted_apart"]) == (1, {"worker died": 1})


def test_an_unreadable_program_counts_against_a_goal_only_if_its_task_has_one():
    programs = [program("a"), program("b", "I cannot do that.")]
    for goal, success in ("open(closet)", 0.5), (None, 1):
        summary = groundplan.summarize(groundplan.score([task("a"), task("b", goal)], programs))
        assert (summary["executable"], summary["goal_success"]) == (0.5, success)


def test_lines_that_are_passed_over_are_reported_and_are_no_extra_steps(caplog):
    verdicts = groundplan.score([task("a")], [program("a", "\n".join(["Open the closet", "", *OPEN]))])
    assert (verdicts[0].passed_over, verdicts[0].extra_steps) == (["line 1: Open the closet"], 0)
    assert groundplan.summarize(verdicts)["lines_passed_over"] == 1
    assert "a: passed over as no step: line 1" in caplog.text
