"""Planning with readable names, and with receptacles that fill up, and the facts of later states."""

from dataclasses import replace

import pytest

from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.worlds.arena.encoding.facts import scene_of
from tests.worlds.arena.missions import cdf, thing
from tests.worlds.arena.planning import BOWL, KITCHEN, MICROWAVE, solved
from tests.worlds.arena.solutions import TABLE
from tests.worlds.arena.walks import random_walk


def test_text_goals_take_readable_names_and_stages():
    plan = solved(KITCHEN, "hot(bowl) then cold(bowl) and inside(robot, quantum_lab)")
    assert plan.index(f"toggle {MICROWAVE}") < plan.index("close FridgeUpper_02_10000")


def test_a_full_desk_is_cleared():
    clutter = [thing(f"Fork_01_{number}", "Desk_01_10000") for number in (1, 2, 3)]
    assert len(solved(cdf(thing(BOWL, TABLE), *clutter), f"on({BOWL}, Desk_01_10000)")) == 4


def test_a_desk_with_room_for_one_is_cleared_for_two():
    clutter = [thing(f"Fork_01_{number}", "Desk_01_10000") for number in (1, 2)]
    scene = cdf(thing(BOWL, TABLE), thing("Apple_1", TABLE), *clutter)
    plan = solved(scene, "on(bowl, Desk_01_10000) and on(apple, Desk_01_10000)")
    assert sum(step.startswith("pickup Fork") for step in plan) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_later_state_has_the_facts_that_listing_it_afresh_gives(seed):
    instance = read_scene("arena/stocked_office", Settings())
    predicates = instance.rules(Settings()).predicates
    states = [simulator.snapshot() for _, _, simulator in random_walk(instance.scene.state, seed, 40)]
    for state in states[::5]:
        facts, afresh = scene_of(state).facts, scene_of(replace(state, layout=replace(state.layout))).facts
        assert [each for each in predicates if facts.all(each) != afresh.all(each)] == []
