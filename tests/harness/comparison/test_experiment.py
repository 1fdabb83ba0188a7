import csv
import hashlib
import re
import shlex
import shutil
import sys
from importlib.util import find_spec

import pytest

import groundplan
from tests.browser import opened
from tests.support import APARTMENT, ROOT, needs_fast_downward, read_rows, write_rows

HOSTILE_ID = '<img src=x onerror="alert(1)">'
LIAR = f"cmd:{shlex.quote(sys.executable)} -c 'import sys; open(sys.argv[1], \"w\")' {{plan}}"


@pytest.fixture
def tasks(tmp_path):
    goals = {HOSTILE_ID: "on(peach, bed)", "impossible": "holding(sofa)", "broken": "on(", "two": "open(closet)"}
    return write_rows(
        tmp_path / "tasks.jsonl", [{"id": k, "scene": str(APARTMENT), "goal": v} for k, v in goals.items()]
    )


@needs_fast_downward
def test_planners_get_one_frozen_task_and_every_plan_is_replayed(cli, tasks, tmp_path):
    planners = ["auto", "pyperplan:bfs", "fast-downward", LIAR, "cmd:no-such-planner"]
    code, out, _ = cli("compare", tasks, "--planners", ",".join(planners), "--out", tmp_path / "out", "--jobs", 2)
    assert code == 0
    assert "auto (whole pipeline)" in out
    runs = read_rows(tmp_path / "out" / "runs.jsonl")
    first, impossible, broken = runs[:5], runs[5:10], runs[10:15]
    assert [run["cause"] for run in first] == [None, None, None, "invalid_plan", "unavailable"]
    assert len({run["slice"]["sha256"] for run in first[1:4]}) == 1
    assert all(run["expansions"] and run["peak_memory_mib"] and run["stages"]["search"]["cpu"] for run in first[1:3])
    assert [run["status"] for run in impossible[:3]] == ["unsolvable"] * 3
    assert {run["cause"] for run in broken} == {"bad_task"}
    with (tmp_path / "out" / "summary.csv").open() as lines:
        summary = [(row["planner"], row["solved"], row["invalid_plan"]) for row in csv.DictReader(lines)]
    assert summary == list(zip(planners, "22200", "00030", strict=True))
    with opened(tmp_path / "out" / "report.html") as page:
        assert page.locator("#tasks tbody td").first.inner_text() == HOSTILE_ID
        assert page.locator("#cactus polyline").count() == 5
        assert page.locator("svg.scatter").count() == 10
        assert "up-fast-downward" in page.locator("#setup").inner_text()


def test_a_comparison_goes_on_from_the_runs_that_it_has(tasks, tmp_path):
    out = tmp_path / "out"
    groundplan.compare(tasks, "pyperplan", out, repeats=2)
    lines = (out / "runs.jsonl").read_text().splitlines(keepends=True)
    (out / "runs.jsonl").write_text("".join(lines[:3]) + lines[3][:40])
    groundplan.compare(tasks, "pyperplan", out, repeats=2)
    again = (out / "runs.jsonl").read_text().splitlines(keepends=True)
    assert (len(again), again[:3]) == (8, lines[:3])
    with pytest.raises(groundplan.InputError, match="differs in its settings"):
        groundplan.compare(tasks, "pyperplan", out, timeout=5)


def test_the_slice_can_be_compared_with_the_whole_scene(tmp_path):
    task = {"scene": APARTMENT, "goal": "switched_on(tv)"}
    groundplan.compare([task], "pyperplan,pyperplan@whole", tmp_path)
    sliced, whole = read_rows(tmp_path / "runs.jsonl")
    assert (sliced["length"], whole["length"]) == (2, 2)
    assert 2 < sliced["slice"]["objects"] < 20 < whole["slice"]["objects"] == 184


@pytest.mark.parametrize(("limit", "cause"), [({"timeout": 0.5}, "timeout"), ({"memory": 1}, "memory")])
def test_limits_hold_for_planners_in_this_process(tmp_path, limit, cause):
    task = {"scene": APARTMENT, "goal": "all(on(cup, bed)) and all(on(book, desk))"}
    assert groundplan.compare([task], "pyperplan:bfs", tmp_path, **limit)[0][cause] == 1


def test_the_kept_pddl_is_what_was_read_and_its_witness_translates(tmp_path):
    groundplan.compare([{"id": "../x", "scene": APARTMENT, "goal": "on(plate, bed)"}], "pyperplan", tmp_path)
    (run,) = read_rows(tmp_path / "runs.jsonl")
    folder = tmp_path / run["pddl"]
    assert (run["pddl"], run["configuration"]) == ("pddl/_x/strips", "--search gbf --heuristic hff")
    text = (folder / "domain.pddl").read_bytes() + (folder / "problem.pddl").read_bytes()
    assert hashlib.sha256(text).hexdigest() == run["slice"]["sha256"]
    assert len(set(re.findall(rb"plate-\d+", text))) > 1
    assert groundplan.translate(folder, folder / "witness.plan").status == "solved"
    assert groundplan.validate(APARTMENT, folder / "witness.txt", "on(plate, bed)").passed


def test_distractors_are_further_objects_and_further_operators(tmp_path):
    task = {"scene": APARTMENT, "goal": "on(peach, bed)"}
    for count in 0, 10:
        groundplan.compare([task], "pyperplan", tmp_path / str(count), distractors=count)
    few, many = (read_rows(tmp_path / count / "runs.jsonl")[0]["slice"] for count in ("0", "10"))
    assert (many["objects"] - few["objects"], many["operators"] > few["operators"]) == (10, True)
    with pytest.raises(groundplan.InputError, match="differs in its distractors"):
        groundplan.compare([task], "pyperplan", tmp_path / "0", distractors=10)


def test_a_released_folder_takes_more_tasks_and_redoes_the_runs_that_had_no_chance(tmp_path):
    stored = shutil.copytree(ROOT / "tests" / "release" / "0.1.0", tmp_path / "stored")
    runs = read_rows(stored / "comparison" / "runs.jsonl")
    runs[1] |= {"status": "gave_up", "cause": "no_plan", "reason": "the slice has no plan"}
    write_rows(stored / "comparison" / "runs.jsonl", runs)
    tasks = [*read_rows(stored / "tasks.jsonl"), {"id": "new", "scene": "home.json", "goal": "holding(cup)"}]
    groundplan.compare(write_rows(stored / "more.jsonl", tasks), "pyperplan", stored / "comparison")
    runs = [run for run in read_rows(stored / "comparison" / "runs.jsonl") if run["planner"] == "pyperplan"]
    assert [(run["format"], run["cause"]) for run in runs] == [(2, None), (1, None), (1, "unsolvable"), (2, None)]
    assert "2 run(s) are from release 0.1" in (stored / "comparison" / "report.html").read_text()


@pytest.mark.skipif(not find_spec("up_symk"), reason="pip install up-symk")
def test_an_engine_is_not_charged_for_unified_planning(tmp_path):
    groundplan.compare([{"scene": APARTMENT, "goal": "switched_on(tv)"}], "symk", tmp_path)
    (run,) = read_rows(tmp_path / "runs.jsonl")
    assert run["status"] == "solved" and "sym_bd" in run["configuration"]
    assert run["seconds"] < 0.8 * run["stages"]["search"]["wall"]
    report = (tmp_path / "report.html").read_text()
    assert ("up-symk" in report, "downward" in report, "pyperplan" in report) == (True, False, False)
