"""The quick way to settle a goal's choices."""

import pytest

from groundplan.instances.reading import read_scene
from groundplan.model.formula import conjuncts, show
from groundplan.options import Settings
from groundplan.passes.choosing import quick_choice
from tests.support import APARTMENT


def chosen(goal, changes=()):
    instance = read_scene(APARTMENT, Settings()).changed(list(changes)).with_goal(goal)
    choice = quick_choice(instance.scene, instance.rules(Settings()), instance.goal)
    return choice and set(map(show, conjuncts(choice)))


@pytest.mark.parametrize(("shut_in", "at_hand"), [("plate.30", "plate.31"), ("plate.31", "plate.30")])
def test_the_alternative_with_the_fewest_actions_is_chosen(shut_in, at_hand):
    changes = [f"inside({shut_in}, fridge)", "closed(fridge)", f"on({at_hand}, coffeetable)"]
    assert chosen("holding(plate.30) or holding(plate.31)", changes) == {f"holding({at_hand})"}


@pytest.mark.parametrize("plate", ["plate.30", "plate.31"])
def test_actions_that_the_fixed_parts_need_anyway_are_free(plate):
    choice = chosen(f"(on(plate.30, bed) or on(plate.31, bed)) and did(grab, {plate})")
    assert [part[:11] for part in choice if part.startswith("on(")] == [f"on({plate}"]


@pytest.mark.parametrize("plate", ["plate.30", "plate.31"])
def test_so_are_those_that_a_stage_needs(plate):
    choice = chosen(f"(on(plate.30, bed) or on(plate.31, bed)) and (holding({plate}) then open(fridge))")
    assert f"on({plate}, bed.129)" in choice


def test_a_goal_with_a_ban_is_left_to_goal_selection():
    assert chosen("(holding(plate.30) or holding(plate.31)) and not did(open, fridge)") is None
