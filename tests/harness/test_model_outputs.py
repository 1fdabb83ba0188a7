"""Published outputs in, and submissions out."""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

import groundplan
from groundplan import InputError
from groundplan.worlds.virtualhome.formats import eai
from tests.support import APARTMENT, read_rows

CASES = Path(__file__).parents[1] / "cases"
TASKS = CASES / "model_outputs.tasks.jsonl"


def test_a_file_keyed_as_published_is_scored():
    assert [verdict.passed for verdict in groundplan.score(TASKS, CASES / "model_outputs.json")] == [True]


def test_a_folder_has_a_row_for_each_model(cli, tmp_path, caplog):
    for model, output in ("good", "{'WALK': ['peach'], 'GRAB': ['peach']}"), ("hasty", "grab('peach')"):
        (tmp_path / f"{model}_outputs.json").write_text(json.dumps([{"identifier": "t1", "llm_output": output}]))
    (tmp_path / "notes.json").write_text('["Task: none"]')
    for _ in range(2):  # the second run finds the verdicts in the folder
        code, out, _ = cli("score", TASKS, tmp_path, "--out", tmp_path / "verdicts.jsonl")
        assert code == 0
    rows = [line.split()[:4] for line in out.splitlines()[2:4]]
    assert rows == [["good", "1", "100.0%", "100.0%"], ["hasty", "1", "0.0%", "0.0%"]]
    assert [row["model"] for row in read_rows(tmp_path / "verdicts.jsonl")] == ["good", "hasty"]
    assert "notes.json: is left out" in caplog.text
    assert groundplan.summarize(groundplan.score(TASKS, tmp_path))["pass_at"] == {"1": 0.5}


def test_a_folders_file_for_other_tasks_is_named(tmp_path):
    (tmp_path / "m.json").write_text('[{"identifier": "t9", "llm_output": "{}"}]')
    with pytest.raises(InputError, match=r"m\.json: no program matches any task"):
        groundplan.score(TASKS, tmp_path)


def test_an_export_has_eais_form_and_scores_as_the_results_do(cli, tmp_path):
    tasks = [{"id": goal, "scene": str(APARTMENT), "goal": goal} for goal in ("did(sleep)", "holding(sofa)")]
    groundplan.solve(tasks, tmp_path / "results.jsonl")
    export = "export", tmp_path / "results.jsonl", "--to", "eai", "--out", tmp_path / "ours_outputs.json"
    assert [cli(*export)[0], cli(*export)[0], cli(*export, "--force")[0]] == [0, 2, 0]
    asleep, unsolved = (row["llm_output"] for row in json.loads((tmp_path / "ours_outputs.json").read_text()))
    assert asleep.startswith('{"WALK": ["')
    assert asleep.endswith('"], "SLEEP": [ ]}')
    assert unsolved == "{}"
    assert [verdict.passed for verdict in groundplan.score(tasks, tmp_path / "ours_outputs.json")] == [True, False]


@pytest.mark.parametrize("row", [{"id": "a"}, {"id": "a", "actions": [{"action": "Pass"}]}])
def test_what_is_no_virtualhome_result_is_not_exported(row, tmp_path):
    with pytest.raises(InputError, match="expected a"):
        groundplan.export([row], "eai", tmp_path / "out.json")
    assert not list(tmp_path.iterdir())


def test_the_target_eai_keeps_to_the_listed_objects_and_the_evaluators_verbs():
    goal = {"goal": [], "actions": ["GRAB"], "objects": [75]}
    assert groundplan.plan(APARTMENT, goal, target="eai").actions == ["[Walk] <peach> (75)", "[Grab] <peach> (75)"]
    free = groundplan.plan(APARTMENT, goal).actions
    assert free == groundplan.plan(APARTMENT, {"goal": [], "actions": ["GRAB"]}).actions
    assert groundplan.validate(APARTMENT, free, goal, target="eai").failure == "hallucination"
    assert "does not know [PlugOut]" in groundplan.plan(APARTMENT, "plugged_out(tv)", target="eai").reason
    with pytest.raises(InputError, match='needs the task\'s "objects"'):
        groundplan.plan(APARTMENT, {"goal": [], "actions": ["GRAB"]}, target="eai")


def test_fetch_gives_each_task_its_instruction_and_listed_objects(tmp_path):
    def graph(state, edges):
        nodes = [{"id": id_, "states": [state] if id_ == 1 else [], "properties": []} for id_ in (1, 2, 3, 4, 5)]
        return {"nodes": nodes, "edges": [{"from_id": a, "relation_type": "ON", "to_id": b} for a, b in edges]}

    with ZipFile(tmp_path / "eai.whl", "w") as wheel:
        wheel.writestr(eai._GOALS, json.dumps({"scene_1": {"Nap": {"1_1": {"vh_goal": {"goal": []}}}}}))
        graphs = {"init_graph": graph("OFF", [(4, 5)]), "final_graph": graph("ON", [(4, 5), (2, 3)])}
        wheel.writestr("TrimmedTestScene1_graph/file1_1.json", json.dumps(graphs))
        wheel.writestr("TrimmedTestScene1_graph/file1_1.txt", "Nap\nI lie down.\n\n\n[SLEEP]\n")
    (task,) = read_rows(groundplan.fetch("eai", tmp_path / "out", source=tmp_path / "eai.whl"))
    assert (task["instruction"], task["goal"]["objects"]) == ("I lie down.", [1, 2, 3])
