"""What users stored with a release opens whole. The folder 0.1.0/ was written by that release: never regenerate it."""

import json
import shutil
from pathlib import Path

import pytest

import groundplan
from groundplan import demos
from tests.support import bare_pyperplan, read_rows, write_rows

WORLDS = ("virtualhome", "arena", "thor", "mcs")


@pytest.fixture
def stored(tmp_path):
    return Path(shutil.copytree(Path(__file__).parent / "0.1.0", tmp_path / "stored"))


@pytest.mark.parametrize("world", WORLDS)
def test_a_data_set_verifies_exports_and_serves_as_tasks(stored, tmp_path, world):
    folder = stored / f"demos-{world}"
    count = json.loads((folder / "manifest.json").read_text())["count"]
    verification = demos.verify(folder)
    assert (verification.records, verification.problems) == (count, [])
    assert demos.export(folder, "chat", tmp_path / "chat") == count
    assert demos.view(folder, tmp_path / "page.html") == count
    assert [result.status for result in groundplan.solve(folder)] == ["solved"] * count


def test_a_data_set_that_only_a_corrected_judge_refuses_opens_whole(stored, tmp_path, caplog):
    folder = (
        stored / "unity-demos"
    )  # one record turns to the TV from afar, and one has near misses that now fail sooner
    assert demos.verify(folder).problems == []
    assert "corrected since 2 record(s) were made" in caplog.text
    for to in "chat", "virtualhome-dataset":
        caplog.clear()
        assert demos.export(folder, to, tmp_path / to) == 2
        assert "valid only in the world's laxer simulator" in caplog.text
    assert len(read_rows(tmp_path / "chat" / "train.jsonl")) == demos.view(folder, tmp_path / "page.html") == 2


def test_a_record_of_today_gets_no_such_allowance(stored):
    shard = stored / "unity-demos" / "train" / "00000.jsonl"
    write_rows(shard, [row | {"style": "outcome"} for row in read_rows(shard)])
    problems = "\n".join(demos.verify(stored / "unity-demos").problems)
    assert "in Unity stops [TurnTo]" in problems and "does not fail at step" in problems


def test_an_unfinished_data_set_is_resumed(stored):
    folder = stored / "demos-virtualhome"
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["complete"], manifest["requested"], manifest["options"]["count"] = False, 3, 3
    (folder / "manifest.json").write_text(json.dumps(manifest))
    resumed = demos.generate(stored / "home.json", folder, count=3, near_misses=1, resume=True)
    assert (resumed["complete"], resumed["checksums"]) == (True, manifest["checksums"])


@pytest.mark.parametrize("dialect", ["adl", "strips"])
def test_a_plan_for_a_compiled_folder_translates(stored, dialect):
    folder = stored / f"compiled-{dialect}"
    assert groundplan.translate(folder, folder / "plan").actions == [
        "[Walk] <cup> (5)",
        "[Grab] <cup> (5)",
        "[Walk] <sofa> (20)",
        "[PutBack] <cup> (5) <sofa> (20)",
    ]


def test_a_comparison_goes_on_from_its_runs(stored):
    folder = stored / "comparison"
    before = read_rows(folder / "runs.jsonl")
    summary = groundplan.compare(stored / "tasks.jsonl", "auto,pyperplan,pyperplan:bfs", folder)
    assert [row["solved"] for row in summary] == [2, 2, 2]
    after = read_rows(folder / "runs.jsonl")
    kept = [{key: run[key] for key in before[0]} for run in after if run["planner"] != "pyperplan:bfs"]
    assert kept == before


def test_results_are_scored_against_their_task_list(stored):
    verdicts = groundplan.score(stored / "tasks.jsonl", stored / "results.jsonl")
    assert [(verdict.id, verdict.passed) for verdict in verdicts] == [("open", True), (2, True), ("impossible", False)]


def test_a_rule_file_takes_effect(stored):
    def plan(goal):
        return groundplan.plan(stored / "home.json", goal, rules=stored / "rules.yaml")

    assert "[Grab] <book> (24)" in plan("sitting(sofa)").actions
    assert plan("holding(cup)").assumptions == ["fetching is one move"]
    assert "sofas gather dust" in plan("dirty(sofa)").reason


def test_a_family_file_takes_effect(stored, tmp_path):
    manifest = demos.generate(stored / "home.json", tmp_path / "data", count=2, families=stored / "families.yaml")
    assert manifest["families"] == {"bring_and_sit": 2}


def test_copies_of_the_released_templates_still_render(stored, tmp_path):
    home, goal, templates = stored / "home.json", "did(grab, cup) then on(cup, sofa)", stored / "templates"
    for template in templates.glob("*.j2"):
        template.write_text(template.read_text() + "; my own\n")
    for dialect in "adl", "strips":
        groundplan.compile(home, goal, out=tmp_path / dialect, dialect=dialect, templates=templates)
    assert groundplan.translate(tmp_path / "strips", bare_pyperplan(tmp_path / "strips")).status == "solved"
    assert "sofa-20 - thing" in (tmp_path / "adl" / "problem.pddl").read_text()
    groundplan.plan(home, goal, planner="pyperplan", html=tmp_path / "plan.html", templates=templates)
    groundplan.compare(stored / "tasks.jsonl", "pyperplan", tmp_path / "comparison", templates=templates)
    demos.export(stored / "demos-virtualhome", "chat", tmp_path / "chat", templates=templates)
    written = ("adl/domain.pddl", "strips/domain.pddl", "plan.html", "comparison/report.html", "chat/train.jsonl")
    assert [name for name in written if "; my own" not in (tmp_path / name).read_text()] == []


def test_a_rule_file_may_name_the_rules_of_mcs_that_have_since_been_split(tmp_path):
    def plan(text, **options):
        (tmp_path / "mine.yaml").write_text(text)
        return groundplan.plan("mcs/transferral_next_to", rules=tmp_path / "mine.yaml", timeout=5, **options)

    assert plan("rules:\n  drop_beside(x, y, p): {like: 'drop_beside(x, y, p)', cost: 0}").status == "solved"
    forbidding = "restrictions:\n  put(x, y): false\n  aim_over(x): false\n  aim_on(x): false\n  aim_inside(x): false\n"
    assert plan(forbidding).status == "solved"
    assert plan(forbidding + "  drop_beside(x, y, p): false").status != "solved"
