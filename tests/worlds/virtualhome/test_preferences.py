"""Plans stay sensible when the usual verb is banned, and a loophole is used only where nothing else will do."""

from pathlib import Path

import pytest

import groundplan
from groundplan.options import Settings
from groundplan.passes.slicing import cut
from groundplan.pddl.problem import Problem
from tests.support import instance_of
from tests.worlds.virtualhome.homes import APARTMENT, needs_official, small_home

CASES = Path(__file__).parents[2] / "cases"


def verbs_of(result):
    return [line[1 : line.index("]")] for line in result.actions]


def test_a_plate_is_scrubbed_if_it_may_not_be_washed_or_grabbed():
    result = groundplan.plan(APARTMENT, "clean(plate.60)", avoid=["wash", "grab"])
    assert result.actions == (CASES / "vh_scrub.txt").read_text().splitlines()


@pytest.mark.parametrize(
    ("goal", "banned", "verbs"),
    [
        ("on(cup, bed)", ["walk"], "Run Grab Run PutBack"),
        ("on(cup, bed)", ["walk", "run"], "Find Grab Find PutBack"),
        ("clean(plate.60)", ["wash", "scrub"], "Walk Rinse"),
        ("clean(plate.60)", ["wash", "scrub", "rinse"], "Walk Grab Walk Wipe"),
    ],
)
def test_another_verb_stands_in_for_a_banned_one(goal, banned, verbs):
    assert verbs_of(groundplan.plan(APARTMENT, goal, avoid=banned)) == verbs.split()


@needs_official
@pytest.mark.parametrize(
    ("goal", "banned"),
    [
        ("inside(agent, kitchen) and sitting(sofa)", []),
        ("did(look_at, painting)", ["turn_to"]),
    ],
)
def test_a_loophole_of_the_simulator_is_found(goal, banned):
    assert groundplan.plan(small_home(), goal, avoid=banned, simulator="official").status == "solved"


def test_a_thing_is_brought_into_a_room_before_it_is_set_down_there():
    result = groundplan.plan(APARTMENT, "inside(plate.60, bedroom) and inside(plate.69, bedroom)")
    assert verbs_of(result) == ["Walk", "Grab", "Walk", "Grab", "Walk", "Walk", "PutBack", "PutBack"]


def test_a_level_that_allows_dropping_does_not_make_the_search_track_rooms():
    instance = instance_of("on(apple.74, bed) and on(peach, sofa)")
    rules = instance.rules(Settings())
    ground = Problem(
        cut(instance.scene, rules, instance.goal, rules.relaxations[:2], 0).task(instance.scene, rules)
    ).ground
    assert "drop" in {each.action[0] for each in ground.actions}
    assert "in_room" not in {fact[0] for fact in ground.atoms.facts}
