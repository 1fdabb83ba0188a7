import json

import pytest

import groundplan
from groundplan.io.documents import Document
from tests.support import APARTMENT, APARTMENT_TASKS, read_rows, write_rows

OPEN = ["[Walk] <closet> (140)", "[Open] <closet> (140)"]


def task(name, goal="open(closet)", **more):
    return {"id": name, "scene": str(APARTMENT), "goal": goal, **more}


@pytest.mark.parametrize("jobs", [1, 2])
def test_one_bad_task_never_stops_the_others(cli, tmp_path, jobs):
    rows = [task("a"), '{"id": "cut', task("b", "open(frige)"), {"id": "c", "scene": "gone.json"}, {"id": 5}, "7"]
    tasks = write_rows(tmp_path / "tasks.jsonl", [*rows, task("d", "dirty(bed)"), task("e", extra="ignored")])
    assert cli("solve", tasks, "--out", tmp_path / "out.jsonl", "--jobs", jobs)[:2] == (0, "")
    results = read_rows(tmp_path / "out.jsonl")
    assert [row["id"] for row in results] == ["a", "2", "b", "c", 5, "6", "d", "e"]
    assert [row["status"] for row in results] == ["solved", *["error"] * 5, "unsolvable", "solved"]
    assert all(f"line {number}" in results[number - 1]["reason"] for number in range(2, 7))


def test_half_an_emoji_spoils_nothing(tmp_path):
    tasks = write_rows(tmp_path / "tasks.jsonl", [task("\ud83d"), task("b", "open(\ud83d)")])
    groundplan.solve(tasks, tmp_path / "out.jsonl")
    assert [(row["id"], row["status"]) for row in read_rows(tmp_path / "out.jsonl")] == [
        ("?", "solved"),
        ("b", "error"),
    ]


def test_programs_may_be_one_object_keyed_by_id(tmp_path):
    (tmp_path / "runs.json").write_text(json.dumps({"a": {"actions": OPEN}, "b": {"actions": OPEN[1:]}}, indent=2))
    assert [verdict.passed for verdict in groundplan.score([task("a"), task("b")], tmp_path / "runs.json")] == [
        True,
        False,
    ]


def test_changes_edit_the_start_of_their_own_task_only():
    changed = task("a", changes={"add": ["open(closet.140)"]})
    assert [result.actions for result in groundplan.solve([changed, task("b")])] == [[], OPEN]


def test_many_goals_on_one_scene_read_it_once(monkeypatch):
    read, paths = Document.read, []
    monkeypatch.setattr(Document, "read", lambda path: paths.append(str(path)) or read(path))
    groundplan.solve(APARTMENT_TASKS)
    assert paths.count(str(APARTMENT)) == 1


def test_a_list_saved_on_windows_reads_the_same(tmp_path):
    (tmp_path / "scenes").mkdir()
    (tmp_path / "scenes" / "home.json").write_bytes(APARTMENT.read_bytes())
    row = json.dumps(task("a") | {"scene": "scenes\\home.json"}, indent=None)
    for text in f"{row}\r\n\r\n", f"[\r\n{row}\r\n]", f"```json\r\n// one task\r\n{row}\r\n```":
        (tmp_path / "tasks.jsonl").write_bytes(text.encode("utf-16"))
        assert [result.actions for result in groundplan.solve(tmp_path / "tasks.jsonl")] == [OPEN]


def test_out_replaces_earlier_results_and_nothing_else(cli, tmp_path):
    tasks, other = (write_rows(tmp_path / name, [task("a")]) for name in ("tasks.jsonl", "other.jsonl"))
    for out, options in (tasks, ["--force"]), (other, []), (tmp_path, []):
        assert cli("solve", tasks, "--out", out, *options)[0] == 2
    assert read_rows(tasks) == read_rows(other) == [task("a")]
    assert [cli("solve", tasks, "--out", other, *options)[0] for options in (["--force"], [])] == [0, 0]


def test_score_gives_each_program_a_verdict_and_ends_with_a_summary(cli, tmp_path):
    two_facts = "open(closet) and switched_on(tv)"
    tasks = [task("a", family="doors"), task("b", two_facts, family="mixed"), task("missing"), task("odd")]
    programs = [
        {"id": "b", "actions": OPEN},
        {"id": "a", "actions": OPEN[1:]},
        {"id": "a", "actions": ["[Walk] <tv> (98)", *OPEN]},
        {"id": "odd", "actions": "I cannot do that."},
    ]
    files = write_rows(tmp_path / "tasks.jsonl", tasks), write_rows(tmp_path / "programs.jsonl", programs)
    code, out, _ = cli("score", *files, "--out", tmp_path / "verdicts.jsonl", "--json")
    verdicts, summary = read_rows(tmp_path / "verdicts.jsonl"), json.loads(out)
    assert code == 0
    assert [(row["id"], row["executable"], row["goal_met"]) for row in verdicts] == [
        ("a", False, False),
        ("a", True, True),
        ("b", True, False),
        ("missing", False, False),
        ("odd", None, None),
    ]
    assert summary["failures"] == {"needs near": 1, "goal not met": 1, "no program": 1, "unreadable": 1}
    figures = [summary[key] for key in ("executable", "goal_success", "goal_facts_met", "extra_steps", "pass_at")]
    assert figures == [0.4, 0.2, 0.3, 1, {"1": 0.125, "2": 0.25}]
    assert summary["families"]["mixed"]["goal_facts_met"] == 0.5
    assert "pass@2" in cli("score", *files, "--out", tmp_path / "verdicts.jsonl")[1]


def test_compile_writes_a_suite_from_a_task_list(cli, tmp_path):
    tasks = write_rows(tmp_path / "tasks.jsonl", [task("../a"), task("b", "nonsense")])
    assert cli("compile", tasks, "--out", tmp_path / "suite", "--dialect", "strips")[0] == 0
    index = read_rows(tmp_path / "suite" / "index.jsonl")
    assert [(row["folder"], row["status"]) for row in index] == [("_a", "solved"), (None, "error")]
    assert (tmp_path / "suite" / "_a" / "problem.pddl").is_file()
