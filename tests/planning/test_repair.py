import random

import pytest

import groundplan
from groundplan.io.resources import SCENES
from tests.support import APARTMENT, APARTMENT_TASKS, needs_official, read_rows


def signs(result):
    return "".join({"keep": "=", "insert": "+", "drop": "-"}[edit.edit] for edit in result.edits)


def test_missing_steps_are_inserted_and_the_goal_is_finished():
    result = groundplan.repair(
        APARTMENT, ["[Grab] <peach> (75)", "[PutIn] <peach> (75) <closet> (140)"], "closed(closet)"
    )
    assert signs(result) == "+=++=+"
    assert groundplan.validate(APARTMENT, result.actions, "inside(peach, closet) and closed(closet)").goal_met


def test_a_good_program_is_left_alone():
    assert signs(groundplan.repair(APARTMENT, ["[Run] <bed> (129)", "[Lie] <bed> (129)"])) == "=="


def test_only_steps_that_can_never_run_are_dropped():
    result = groundplan.repair(APARTMENT, ["[Grab] <sofa> (89)", "[Stir] <pot> (1)", "[Close] <closet> (140)"])
    assert signs(result) == "--++="
    assert "grabbable" in result.edits[0].reason and "Stir" in result.edits[1].reason


def test_a_step_that_ruins_the_goal_is_dropped():
    program = ["[Walk] <clothesshirt> (147)", "[Grab] <clothesshirt> (147)", "[PutOn] <clothesshirt> (147)"]
    assert signs(groundplan.repair(APARTMENT, program, "on(clothesshirt.147, bed)")) == "==-++"


def test_an_impossible_goal_is_not_repaired(cli, tmp_path):
    (tmp_path / "program").write_text("[Open] <closet> (140)")
    assert cli("repair", APARTMENT, tmp_path / "program", "--goal", "holding(sofa)")[:2] == (1, "")
    code, out, err = cli("repair", APARTMENT, tmp_path / "program")
    assert (code, out) == (0, "[Walk] <closet> (140)\n[Open] <closet> (140)\n")
    assert err.startswith("+ [Walk] <closet> (140)\n  [Open]")


def cases():
    yield from ((APARTMENT, row["goal"]) for row in read_rows(APARTMENT_TASKS)[:8])
    yield from ((path, None) for path in sorted((SCENES / "arena").glob("*.json"))[:5])
    yield SCENES / "thor" / "kitchen.json", "inside(Egg, Microwave) and closed(Microwave)"
    yield from ((path, None) for path in sorted((SCENES / "mcs").glob("*.json"))[:2])


@pytest.mark.parametrize(("scene", "goal"), list(cases()), ids=lambda value: getattr(value, "stem", ""))
def test_in_every_world_a_plan_with_steps_cut_is_made_whole(scene, goal):
    actions = groundplan.plan(scene, goal).actions
    cut = set(random.Random(0).sample(range(len(actions)), max(1, len(actions) // 3)))
    given = [action for index, action in enumerate(actions) if index not in cut]
    result = groundplan.repair(scene, given, goal)
    assert groundplan.validate(scene, result.actions, goal).goal_met
    assert [edit.action for edit in result.edits if edit.edit != "insert"] == given
    assert all("Move" in edit.action for edit in result.edits if edit.edit == "drop")  # a walk into a wall


def test_inserted_arena_actions_get_ids_of_their_own():
    given = groundplan.plan("arena/heat_and_deliver").actions[1::3]
    result = groundplan.repair("arena/heat_and_deliver", given)
    assert [edit.action for edit in result.edits if edit.edit == "keep"] == given
    assert len({action["id"] for action in result.actions}) == len(result.actions) > len(given)


@needs_official
@pytest.mark.parametrize("target", ["graph", "unity"])
@pytest.mark.parametrize(
    ("line", "inserted"),
    [
        ("<char1> [Open] <closet> (140)", ["<char1> [Walk] <closet> (140)"]),
        (
            "<char0> [Grab] <peach> (75)|<char1> [SwitchOn] <tv> (98)",
            ["<char0> [Walk] <peach> (75)", "<char1> [Walk] <tv> (98)"],
        ),
    ],
)
def test_each_character_is_prepared_for_its_own_part(line, inserted, target):
    result = groundplan.repair("virtualhome/apartment", [line], agents=2, target=target, simulator="official")
    assert result.actions == [*inserted, line]


@pytest.mark.parametrize(
    "line", ["<char1> [Grab] <fridge> (5)", "<char0> [Grab] <peach> (75)|<char1> [Grab] <peach> (75)"]
)
def test_a_line_that_no_preparation_helps_is_dropped_alone(line):
    result = groundplan.repair("virtualhome/apartment", [line], agents=2)
    assert [edit.edit for edit in result.edits] == ["drop"]
