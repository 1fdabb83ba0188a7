"""`unsolvable` rests neither on a preference nor on a guess."""

from pathlib import Path

import pytest

import groundplan
from tests.worlds.arena.missions import cdf, interactions, program, thing
from tests.worlds.arena.planning import BOWL, KITCHEN, solved
from tests.worlds.arena.solutions import TABLE

CASES = Path(__file__).parents[2] / "cases"
SINK, CARROT_MACHINE = "KitchenCounterSink_01_10000", "EAC_Machine_10000"


def test_a_thing_in_the_hand_is_examined_there():
    after = CASES / "arena_hold_pot.json"
    result = groundplan.plan("arena/stocked_office", "examined(CoffeePot_01_1)", after=after, avoid="place")
    assert result.status == "solved"
    assert (len(result.actions), interactions(result.actions)) == (1, ["examine CoffeePot_01_1"])


@pytest.mark.parametrize(
    ("scene", "text", "cause"),
    [
        (KITCHEN, "did(break, bowl)", "no Hammer"),
        (KITCHEN, "did(toggle, V_Monitor_Laser_10000)", "a load or a part"),
        (KITCHEN, "did(toggle, VendingMachine_01_B4_Button_10000)", "a load or a part"),
        (KITCHEN, "did(place, Computer_Monitor_01_1)", "a load or a part"),
        (cdf(), "did(pour, CoffeeMaker_01_10000)", "no vessel"),
        (KITCHEN, f"did(clean, {SINK})", "no dish"),
        (cdf(), f"did(fill, {SINK})", "no vessel"),
        (cdf(), "holding(CoffeeUnMaker_01_10000_Spawned_CoffeeBeans_01_1)", "no vessel"),
        (cdf(thing("V_Monitor_Laser_1", isToggledOn=True)), "switched_off(Laser_1) and not did(toggle)", "no virus"),
    ],
)
def test_an_interaction_that_lacks_only_something_undeclared_is_given_up(scene, text, cause):
    result = groundplan.plan(scene, text)
    assert result.status == "gave_up"
    assert cause in result.reason


NO_DOORS_DECLARED = {"scene": {"roomLocation": ["BreakRoom"], "required_objects": []}, "task_goals": []}


@pytest.mark.parametrize(
    ("scene", "text", "cause"),
    [
        (KITCHEN, "inside(Toaster_02_10000, Lab1)", "which room"),
        (NO_DOORS_DECLARED, "open(Door_01_6) and not did(open)", "starts open"),
        (KITCHEN, "switched_on(Broken_Cord_01_1) and not did(toggle)", "starts switched on"),
        (KITCHEN, "scanned(DartBoard_10000) and not did(toggle)", "in the way"),
    ],
)
def test_a_guess_about_the_building_proves_nothing(scene, text, cause):
    result = groundplan.plan(scene, text)
    assert result.status == "gave_up"
    assert cause in result.reason


@pytest.mark.parametrize(
    ("scene", "text"),
    [
        (KITCHEN, "did(break, Shelf_01_10000)"),
        (KITCHEN, "did(break, bowl) and not did(break)"),
        (cdf(thing(BOWL, TABLE), thing("Hammer_1", TABLE)), "did(break, bowl) and not did(pickup)"),
        (cdf(thing("Toaster_02_1", room="BreakRoom")), "inside(Toaster_02_1, Lab1)"),
        (cdf(thing("Door_01_6", isOpen=False)), "open(Door_01_6) and not did(open)"),
    ],
)
def test_what_the_mission_declares_still_proves(scene, text):
    assert groundplan.plan(scene, text).status == "unsolvable"


def test_a_machine_runs_on_when_the_scene_has_no_id_left_for_its_product():
    scene = cdf(thing("Apple_1", CARROT_MACHINE))
    after = program(f"toggle {CARROT_MACHINE};" * 3)
    assert solved(scene, f"did(toggle, {CARROT_MACHINE})", after=after) == [f"toggle {CARROT_MACHINE}"]


def test_a_machine_that_starts_overfull_runs():
    scene = cdf(thing("Apple_1", CARROT_MACHINE), thing(BOWL, CARROT_MACHINE))
    assert solved(scene, "consumed(apple)", avoid="pickup") == [f"toggle {CARROT_MACHINE}"]


def test_a_product_is_made_and_then_consumed():
    plan = solved(cdf(thing("Apple_1", CARROT_MACHINE)), f"consumed({CARROT_MACHINE}_Spawned_Carrot_01_2)")
    assert plan == [f"toggle {CARROT_MACHINE}"] * 3


@pytest.mark.parametrize(
    "text",
    [
        "near(Door_01_1) and inside(agent, Lab1)",
        "near(Door_01_1) and not inside(agent, Lab2)",
        "closed(Door_01_5) and not inside(agent, MainOffice)",
        f"scanned({TABLE}) and not near(bowl)",
        f"near(bowl) and near({TABLE}) and not did(pickup)",
    ],
)
def test_where_the_robot_ends_up_is_known_whatever_the_goal(text):
    assert groundplan.plan(KITCHEN, text).status == "solved"


def test_a_stack_of_plates_proves_nothing():
    plate, cup, apple = "FoodPlate_01_1", "CoffeeCup_Open_Empty_01_1", "Apple_1"
    scene = cdf(thing(plate, TABLE), thing(cup, plate), thing(apple, cup))
    result = groundplan.plan(scene, f"inside({apple}, Lab1)", after=program(f"pickup {plate}"), avoid="place")
    assert result.status == "gave_up"
