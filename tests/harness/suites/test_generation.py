import json
import shutil

import pytest

import groundplan
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.validator.replay import InvalidPlanError, cost_of
from groundplan.validator.tasks import read_task
from tests.harness.suites.witnesses import replay_witnesses
from tests.support import bare_fast_downward, needs_fast_downward, read_rows, run_command

KITCHEN = "thor/kitchen"


@pytest.mark.parametrize(
    ("scene", "families"),
    [
        ("virtualhome/apartment", 6),
        (KITCHEN, 5),
        ("arena/stocked_office", 5),
        ("mcs/playroom", 2),
        ("alfworld/kitchen", 3),
    ],
)
def test_every_family_gives_a_task_whose_frozen_form_has_a_plan(tmp_path, scene, families):
    lines = groundplan.suite(scene, tmp_path, sizes=2 if scene == KITCHEN else 1, seed=3)
    assert len({line["family"] for line in lines}) == families
    assert replay_witnesses(tmp_path / "tasks.jsonl") == [line["id"] for line in lines]


def test_a_size_beyond_the_scene_and_beyond_the_longest_chain_of_stages(tmp_path):
    (tmp_path / "mine.yaml").write_text(
        """families:
      doors:
        per_stage: 1
        subgoals: [{pick: {it: Cabinet}, goal: "open({it})"}, {pick: {it: Cabinet}, goal: "closed({it})"}]"""
    )
    (line,) = groundplan.suite(KITCHEN, tmp_path, sizes=120, families=tmp_path / "mine.yaml")
    assert line["goal"].count("Cabinet") == 120
    assert replay_witnesses(tmp_path / "tasks.jsonl") == ["doors-120-1"]


def test_a_suite_can_move_and_its_witnesses_score(cli, tmp_path):
    scene = shutil.copy(SCENES / "thor" / "bedroom.json", tmp_path / "my room.json")
    arguments = "--sizes", "1,3", "--count", 2, "--family", "deliveries,ordered_stages", "--out", tmp_path / "a"
    assert [cli("suite", scene, *arguments)[0] for _ in range(2)] == [0, 0]
    moved = (tmp_path / "a").rename(tmp_path / "b")
    scene.unlink()
    verdicts = groundplan.score(moved / "tasks.jsonl", moved / "witnesses.jsonl")
    assert [verdict.passed for verdict in verdicts] == [True] * 8
    assert [line["size"] for line in read_rows(moved / "tasks.jsonl")] == [1, 1, 3, 3] * 2


def test_a_task_depends_on_the_seed_and_on_nothing_else(tmp_path):
    def goals(**options):
        return [line["goal"] for line in groundplan.suite(KITCHEN, tmp_path, family="deliveries", **options)]

    run_command("suite", KITCHEN, "--sizes", "2,3", "--jobs", 2, "--out", tmp_path / "other", PYTHONHASHSEED="7")
    assert [read_rows(tmp_path / "other" / "tasks.jsonl")[1]["goal"]] == goals(sizes=3) != goals(sizes=3, seed=1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("{pick: {it: {has: pickable}}, goal: 'holding({it})'}", "line 3: the rules have no predicate 'pickable'"),
        ("{pick: {it: Mug}, goal: 'holding({that})'}", "line 3: {that} is not picked"),
        ("{pick: {it: Mug}, goal: 'holdin({it})'}", "line 3.*holdin"),
        ("{pick: {it: Mug}, goal: 'holding({it})'}\nworld: THOR", "its `world` is that of no scene"),
        ("{pick: {it: Piano}, goal: 'holding({it})'}", "no scene has the objects.*line 3: no object fills {it}"),
        ("{pick: {it: cup}, goal: 'holding({it})'}\nkinds: {cup: }", "line 4: the kind 'cup' has no classes"),
        ("{pick: {it: Fridge}, goal: 'holding({it})'}", "no task could be drawn"),
    ],
)
def test_a_bad_family_is_refused(tmp_path, text, message):
    (tmp_path / "mine.yaml").write_text(f"families:\n  mine:\n    subgoals: {text}")
    with pytest.raises(groundplan.InputError, match=message):
        groundplan.suite(KITCHEN, tmp_path / "out", sizes=1, families=tmp_path / "mine.yaml")
    assert not (tmp_path / "out").exists()


def test_a_task_list_of_the_users_is_not_replaced(tmp_path):
    (tmp_path / "tasks.jsonl").write_text(json.dumps({"id": 1, "scene": KITCHEN, "goal": "true"}))
    with pytest.raises(groundplan.InputError, match="--force"):
        groundplan.suite(KITCHEN, tmp_path, sizes=1)


@needs_fast_downward
def test_a_suite_compiles_to_one_domain_that_keeps_stages_in_order(tmp_path):
    goals = [
        "open(Fridge) then closed(Fridge) then holding(Bread)",
        "did(open, Microwave) and closed(Microwave)",
        "open(Drawer)",
    ]
    tasks = [{"scene": KITCHEN, "goal": goal, "size": 1} for goal in goals]
    index = groundplan.compile_suite(tasks, tmp_path, dialect="derived")
    assert sorted(path.name for path in tmp_path.glob("*.pddl")) == ["domain.pddl", "p01.pddl", "p02.pddl", "p03.pddl"]
    for line, length in zip(index[:2], (3, 2), strict=True):
        plan = bare_fast_downward(tmp_path / line["folder"])
        assert len(groundplan.translate(tmp_path / line["folder"], plan).actions) >= length
    task = read_task(Document.read(tmp_path / "domain.pddl"), Document.read(tmp_path / "p01.pddl"))
    with pytest.raises(InvalidPlanError, match="comes-after"):
        cost_of(task, [("pass-stage", "stage-2")])

    groundplan.compile_suite(tasks[:2], tmp_path, dialect="strips")
    names = ["p01-domain.pddl", "p01.pddl", "p02-domain.pddl", "p02.pddl"]
    assert sorted(path.name for path in tmp_path.glob("*.pddl")) == names


def test_a_suites_folder_stands_for_its_tasks(tmp_path):
    scene = shutil.copy(SCENES / "alfworld" / "kitchen.json", tmp_path)
    lines = groundplan.suite(scene, tmp_path / "suite", sizes=1)
    index = groundplan.compile_suite(tmp_path / "suite", tmp_path / "ipc", dialect="derived")
    assert [line["id"] for line in index] == [line["id"] for line in lines]
