"""Demonstrations in Arena, AI2-THOR, MCS and ALFWorld, through the commands."""

import json
import re

import pytest

import groundplan
from groundplan.cli import main
from groundplan.harness.demos.families import load_families
from groundplan.harness.demos.wording import Wording
from groundplan.instances.reading import read_scene
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.worlds.registry import spec_of
from tests.support import read_rows, write_rows

NEED_A_BATHROOM = {"stock_the_bathroom", "hang_a_towel", "soap_for_the_bath", "wash_a_cloth", "stop_the_water"}
NEED_MORE_THINGS = {"wash_all", "light_a_candle", "utensils_except_one", "all_off_but_one"}
NOT_IN_THESE_SCENES = {"arena": set(), "thor": NEED_A_BATHROOM | NEED_MORE_THINGS, "mcs": set(), "alfworld": set()}
SOURCES = {"arena": "arena/stocked_office.json", "thor": "thor", "mcs": "mcs/playroom.json", "alfworld": "alfworld"}
OWN_GOALS = {"arena": "arena/heat_and_deliver.json", "mcs": "mcs/ball_in_chest.json"}


def generate(world, folder, *options):
    """With every family alike in weight, and each taken once on each scene."""
    count = len(load_families(spec_of(world)).families) * (2 if world in ("thor", "alfworld") else 1)
    arguments = ["demos", "generate", SCENES / SOURCES[world], "--out", folder, "--count", count, "--weights", "*=1"]
    assert main(list(map(str, [*arguments, *options]))) == 0
    return folder


def records(folder):
    return [row for path in sorted(folder.glob("*/*.jsonl")) for row in read_rows(path)]


@pytest.fixture(scope="module", params=SOURCES)
def data_set(request, tmp_path_factory):
    return request.param, generate(request.param, tmp_path_factory.mktemp(request.param) / "set")


def test_every_family_is_made_and_verifies(data_set, cli):
    world, folder = data_set
    missing = set(load_families(spec_of(world)).families) - {record["family"] for record in records(folder)}
    assert missing == NOT_IN_THESE_SCENES[world]
    assert cli("demos", "verify", folder)[0] == 0


def test_the_english_has_no_ids_or_unfilled_templates(data_set):
    for record in records(data_set[1]):
        for text in record["instruction"], *(step["sentence"] for step in record["steps"]):
            assert re.fullmatch(r"[A-Z][\w ,.:;?'-]+[.?]", text) and "_" not in text and text != "Wait."


def test_two_workers_make_the_same_records(data_set, tmp_path):
    world, folder = data_set
    first_few = records(generate(world, tmp_path / "set", "--jobs", 2, "--count", 12))
    assert len(first_few) == 12 and all(record in records(folder) for record in first_few)


def test_chat_has_each_instruction(data_set, cli, tmp_path):
    assert cli("demos", "export", data_set[1], "--to", "chat", "--out", tmp_path)[0] == 0
    prompts = {row["id"]: row["messages"][0]["content"] for path in tmp_path.iterdir() for row in read_rows(path)}
    assert all(record["instruction"] in prompts[record["id"]] for record in records(data_set[1]))


@pytest.mark.parametrize(
    ("world", "words"), [("arena", "the bowl is on the green desk"), ("mcs", "you are holding the soccer ball")]
)
def test_a_scene_s_own_goal_is_followed(world, words, cli, tmp_path):
    assert cli("demos", "generate", SCENES / OWN_GOALS[world], "--own-goals", "--out", tmp_path / "set")[0] == 0
    (record,) = records(tmp_path / "set")
    assert words in record["instruction"]
    assert groundplan.validate(SCENES / OWN_GOALS[world], record["actions"]).passed


def test_alfworlds_families_are_shown_by_the_searcher_too(tmp_path):
    rows = records(generate("alfworld", tmp_path, "--searcher"))
    assert {row["expert"] for row in rows} == {"searcher"}
    assert {row["family"] for row in rows} == load_families(spec_of("alfworld")).families.keys()
    assert len({row["style"] for row in rows}) >= 3
    assert groundplan.demos.verify(tmp_path).passed


def test_an_alfred_task_is_followed(cli, tmp_path):
    task = {"task_type": "pick_cool_then_place_in_recep", "object_target": "Cup", "parent_target": "DiningTable"}
    tasks = write_rows(tmp_path / "tasks.jsonl", [{"id": "cup", "scene": "thor/kitchen", "goal": task}])
    assert cli("demos", "generate", tasks, "--own-goals", "--out", tmp_path / "set")[0] == 0
    (record,) = records(tmp_path / "set")
    assert "Put the cup in the fridge." in [step["sentence"] for step in record["steps"]]
    assert cli("demos", "verify", tmp_path / "set")[0] == 0


def test_a_product_yet_to_be_made_is_no_namesake():
    instance = read_scene("arena/carrot_back_to_bowl", Settings())
    assert len(instance.scene.by_class["Carrot_01"]) > 1
    assert Wording(instance, load_families(instance.world.spec)).by_id("Carrot_01_1") == "the carrot"


def test_slices_yet_to_be_cut_are_not_picked(cli, tmp_path):
    family = {"pick": {"it": "Bread*"}, "goal": "holding({it})", "instruction": "Take {it}."}
    (tmp_path / "own.yaml").write_text(json.dumps({"version": 1, "families": {"take": family}}))
    cli(
        "demos",
        "generate",
        "thor/kitchen",
        "--families",
        tmp_path / "own.yaml",
        "--count",
        5,
        "--out",
        tmp_path / "set",
    )
    assert {record["instruction"] for record in records(tmp_path / "set")} == {"Take the loaf of bread."}
