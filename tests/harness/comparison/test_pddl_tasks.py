import pytest

import groundplan
from tests.support import APARTMENT, needs_fast_downward, read_rows
from tests.validator.tasks import CIRCUIT, ROADS, TWO_LAMPS, trip


def write(folder, **files):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / f"{name.replace('_', '-')}.pddl").write_text(text)
    return folder


def test_a_folder_of_problems_of_which_one_is_malformed_and_one_has_no_plan(cli, tmp_path):
    problems = {"p2": trip(3), "p10": trip(5), "p3": trip(3, "atlantis"), "p4": trip(3, "island")}
    folder = write(tmp_path / "roads", domain=ROADS, **problems)
    for _ in range(2):  # the second time, its own output lies in the folder
        code, out, _ = cli(
            "compare", folder, "--planners", "pyperplan:bfs,cmd:echo (drive t0 t1)", "--out", folder / "o"
        )
        assert (code, "2/2" in out, "0/2" in out) == (0, True, True)
    runs = read_rows(folder / "o" / "runs.jsonl")
    assert [(run["id"], run["cause"], run["length"]) for run in runs[::2]] == [
        ("p2", None, 2),
        ("p3", "bad_task", None),
        ("p4", "unsolvable", None),
        ("p10", None, 4),
    ]
    assert "p3.pddl, line 4: unknown object 'atlantis'" in runs[2]["reason"]
    assert (runs[1]["cause"], "the goal is not met: (at t2)" in runs[1]["reason"]) == ("invalid_plan", True)
    assert "independent PDDL validator" in (folder / "o" / "report.html").read_text()


@needs_fast_downward
def test_files_by_name_with_a_domain_for_each_and_scored_by_cost(cli, tmp_path):
    folder = write(tmp_path / "own", a_domain=ROADS, a=trip(2), b_domain=CIRCUIT, b=TWO_LAMPS)
    planners = "fast-downward:optimal,pyperplan,cmd:printf '(flip a)\\n(flip b)\\n(look)\\n(flip b)'"
    assert cli("compare", *sorted(folder.iterdir()), "--planners", planners, "--out", tmp_path / "o")[0] == 0
    runs = read_rows(tmp_path / "o" / "runs.jsonl")
    assert [run["configuration"] for run in runs[::3]] == ["--search 'astar(lmcut())'", "--search 'astar(blind())'"]
    assert [(run["cause"], run["cost"]) for run in runs[3:]] == [(None, 10), ("unsupported", None), (None, 13)]
    summary = groundplan.compare(folder, planners, tmp_path / "o")
    assert [row["ipc_satisficing"] for row in summary] == [2, 1, round(10 / 13, 4)]


def test_a_compiled_folder_is_validated_twice(tmp_path):
    tasks = [{"id": goal, "scene": APARTMENT, "goal": goal} for goal in ("switched_on(tv)", "holding(sofa)", "on(")]
    groundplan.compile_suite(tasks, tmp_path / "pddl", dialect="strips")
    summary = groundplan.compare(tmp_path / "pddl", "pyperplan,auto", tmp_path / "o")
    assert [(row["solved"], row["counted_tasks"], row["unsolvable"], row["bad_task"]) for row in summary] == [
        (1,) * 4
    ] * 2
    first = read_rows(tmp_path / "o" / "runs.jsonl")[0]
    assert first["actions"] == ["[Walk] <tv> (98)", "[SwitchOn] <tv> (98)"]
    assert first["validated_by"] == "groundplan's PDDL validator, then builtin"


@pytest.mark.parametrize(
    ("planner", "options"),
    [("auto", {}), ("pyperplan@whole", {}), ("pyperplan", {"distractors": 2}), ("pyperplan", {"avoid": "x"})],
)
def test_what_needs_a_scene_is_refused(tmp_path, planner, options):
    with pytest.raises(groundplan.InputError, match="are PDDL al"):
        groundplan.compare(write(tmp_path, domain=ROADS, p=trip(2)), planner, tmp_path / "o", **options)
