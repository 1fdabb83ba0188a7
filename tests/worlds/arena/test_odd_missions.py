"""Missions with obstacles, odd data, or goals that machines undo."""

import pytest

import groundplan
from groundplan.errors import InputError
from tests.support import ROOT
from tests.worlds.arena import hard_games
from tests.worlds.arena.games import Game, contains, told
from tests.worlds.arena.missions import cdf, condition, goal, interactions, thing
from tests.worlds.arena.planning import BOWL, SHELF, solved
from tests.worlds.arena.solutions import TABLE

SHOWN = {"isHidden": False, "activationInteractable": "ALWAYS UNLOCKED", "stickyNoteIndex": 0}


def case(name):
    return ROOT / "tests" / "cases" / f"arena_{name}.json"


def test_a_cord_is_not_in_the_hand(caplog):
    assert solved(case("cord_in_hand")) == ["pickup Apple_1"]
    assert "Broken_Cord_01_3 is said to be in the robot's hand, but it cannot be picked up" in caplog.text


def test_of_two_held_items_the_second_is_reported(caplog):
    assert solved(cdf(thing(BOWL, isPickedUp=True), thing("Apple_1", isPickedUp=True)), "holding(bowl)") == []
    assert f"Apple_1 is said to be in the robot's hand, but the robot holds {BOWL}" in caplog.text


def test_a_colour_that_repair_undoes_is_painted_again():
    toggles = [step for step in solved(case("repair_undoes_colour")) if step.startswith("toggle")]
    assert toggles == ["toggle YesterdayMachine_01_10000", "toggle ColorChanger_Button_Blue_10000"]


def test_an_undeclared_wildcard_is_assumed_unless_that_is_refused():
    result, refused = (groundplan.plan(case("undeclared_wildcard"), no_assumptions=flag) for flag in (False, True))
    assert interactions(result.actions) == ["pickup Printer_Cartridge_Mug_10000"]
    assert "Printer_Cartridge_Mug_10000 is taken to exist" in result.assumptions[0]
    assert (refused.status, "Printer_Cartridge_Mug_*, which is not declared" in refused.reason) == ("gave_up", True)


def test_nothing_is_assumed_where_a_declared_object_serves():
    either = goal("Apple_* isPickedUp=true", f"{BOWL} isPickedUp=true", relation="or")
    assert solved(cdf(thing(BOWL, SHELF), goals=[either])) == [f"pickup {BOWL}"]


def test_a_blacklisted_type_is_printed_or_else_given_up():
    hammer, apple = (
        cdf(thing(f"{kind}_*", Blacklist=True), goals=[goal(f"{kind}_* isPickedUp=true")])
        for kind in ("Hammer", "Apple")
    )
    assert solved(hammer)[0] == "pickup Printer_Cartridge_Hammer_10000"
    assert "the mission declares no Apple_*" in groundplan.plan(apple).reason


def test_a_running_gravity_pad_is_switched_off_first():
    assert solved(case("plate_on_running_pad"))[-2:] == ["toggle V_Monitor_Gravity_10000", "place FoodPlate_01_1"]


@pytest.mark.parametrize(("machine", "target"), [("RoboticArm_01_1", SHELF), ("ForkLift_1", "PackingBox_10000")])
def test_a_lowered_machine_in_the_room_is_an_assumption(machine, target):
    def is_listed(is_raised):
        result = groundplan.plan(cdf(thing(machine, isToggledOn=is_raised)), f"scanned({target})")
        return any(machine in text for text in result.assumptions)

    assert [is_listed(False), is_listed(True)] == [True, False]


def test_three_carrots_are_made_one_by_one_from_the_food():
    result = groundplan.plan(case("three_carrots"))
    assert result.planner.endswith("in 3 parts")
    assert not [step for step in interactions(result.actions) if "FoodPlate" in step]


def test_a_goal_may_need_more_than_three_of_a_product():
    desks = [f"Desk_01_{number}" for number in (10000, 10001, 10004, 10006)]
    fed = condition(SHELF, "Fed", {"AND": {"expressions": [contains(desk, "Carrot_01_*") for desk in desks]}})
    pears = [thing(f"Pear_01_{number}", SHELF) for number in range(1, 5)]
    assert (
        solved(cdf(*pears, goals=[goal(f"{SHELF} Fed=true")], conditions=[fed])).count("toggle EAC_Machine_10000") == 4
    )


def test_a_bare_type_is_refused_with_names_that_work():
    with pytest.raises(InputError, match=r"'Apple' is a type; write Apple_1, or Apple_\* for any instance"):
        groundplan.plan(case("bare_type"))


def test_a_game_missions_own_goal_is_never_proved_unsolvable():
    def answer(text=None, **fields):
        return groundplan.plan(cdf(thing(BOWL, TABLE), goals=[goal(f"{BOWL} isDirty=true", **fields)]), text)

    assert [answer().status, answer("dirty(bowl)", visibility=SHOWN).status] == ["unsolvable"] * 2
    doubted = answer(visibility=SHOWN)
    assert (doubted.status, "the model may lack something" in doubted.reason) == ("gave_up", True)


@pytest.mark.parametrize(
    "story",
    [hard_games.pouring_empties_the_pot, hard_games.several_coffees, hard_games.a_machine_takes_it_off_the_desk],
)
def test_a_hard_goal_needs_no_outside_planner(story):
    result = groundplan.plan(told(Game(9), [story]))
    assert (result.status, result.planner[:5]) == ("solved", "auto:")
