"""Every form that a CDF takes."""

import copy
import re

import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.formula import literals, show
from groundplan.worlds.arena.formats.missions import read_missions, with_goal
from groundplan.worlds.arena.formats.saved_state import to_document
from groundplan.worlds.arena.sim.editing import edited
from groundplan.worlds.arena.sim.words import UNKNOWN_MECHANISMS, WORDS
from tests.worlds.arena.missions import achieves, cdf, condition, goal, load, mission, play, program, thing

TABLE, BOWL, BOWL2 = "TableRound_02_10000", "Bowl_01_1", "Bowl_01_2"
THINGS = [thing(BOWL, TABLE), thing(BOWL2, TABLE), thing("Printer_Cartridge_Hammer_1", TABLE)]
HOT = {"isHot": {"target": BOWL, "value": True, "message": ""}}
RED = {"ColorMetaDataChange": {"target": "Bowl_01_*", "colorvalue": "Red"}}


def with_condition(expression, value="true"):
    named = condition(BOWL, "Mine", expression)
    return mission(*THINGS, goals=[goal(f"{BOWL} Mine={value}")], conditions=[named])


def test_names_rooms_colours_and_states_are_read_in_every_spelling():
    two_keys = {"name": "Broken_Cord_01_1", "state": [{"isToggledOn": "True", "circuitId": -1}]}
    state = mission(
        thing("Laser_CircuitBoard_01", room="Breakroom", fields={"color": "Red"}),
        thing("Apple_1", fields={"roomLocation": ["BlankRoom", "Reception"], "colors": ["Green"]}),
        thing("Pear_01_1", fields={"location": [{"FoodPlate_01_1": "on"}]}),
        thing("FoodPlate_01_1", "FridgeLower_02_10000"),
        thing("MilkCarton_01_1", isFilled="None"),
        two_keys,
        start="Hallway",
    )
    assert state.layout.objects["Laser_CircuitBoard_01"] == "Laser_CircuitBoard"
    assert state.facts >= {
        ("inside", "Laser_CircuitBoard_01", "BreakRoom"),
        ("colored", "Laser_CircuitBoard_01", "red"),
        ("inside", "Apple_1", "Reception"),
        ("colored", "Apple_1", "green"),
        ("inside", "Pear_01_1", "BreakRoom"),
        ("inside", "MilkCarton_01_1", "Hallway"),
        ("switched_on", "Broken_Cord_01_1"),
    }
    assert not state.facts & {("colored", "Apple_1", "red"), ("filled", "MilkCarton_01_1")}
    assert "Broken_Cord_01_1" not in state.layout.circuits["FuseBox_01_1"]
    assert all(WORDS[fact[0]] == len(fact) - 1 and set(fact[1:]) <= set(state.layout.objects) for fact in state.facts)


def test_blacklisted_and_removed_entries_are_not_objects():
    state = mission(
        thing("Apple_*", Blacklist=True),
        thing("Hammer_1", Blacklist=True),
        thing("Microwave_01_10000", Removed=True),
        thing("Door_01_5", Removed=True),
        thing("Pear_01_1", Removed=False),
    )
    assert not {"Apple", "Hammer", "Microwave_01"} & set(state.layout.objects.values())
    assert "Pear_01_1" in state.layout.objects
    assert play(state, "goto_room SmallOffice").holds(("inside", "agent", "SmallOffice"))


def test_a_declared_fixture_replaces_the_default_one_in_its_room():
    state = mission(thing("CoffeeMaker_01_1", room="Reception"), thing("Computer_Monitor_01_6", room="Lab1"))
    assert state.layout.of_type("CoffeeMaker_01") == ("CoffeeMaker_01_1", "CoffeeMaker_01_10000")
    assert len(state.layout.of_type("Computer_Monitor_01")) == 6


def test_what_the_mission_leaves_out_is_listed_as_a_guess():
    state = mission(thing("Apple_1", "Desk_01_10003"), thing("Desk_01_1"), thing(BOWL, "Desk_01_1", "Lab2"))
    assert state.layout.guesses["Desk_01_10003"] == (
        "Desk_01_10003 is not declared, and is taken to be part of the building",
        "Desk_01_10003 is taken to be in Lab1",
    )
    assert ("inside", "Desk_01_1", "Lab2") in state.facts
    assert not {"Desk_01_1", BOWL} & state.layout.guesses.keys()


def test_a_containment_cycle_is_broken_at_the_furniture():
    state = mission(thing("FoodPlate_01_1", TABLE), thing(TABLE, "FoodPlate_01_1"))
    assert play(state, "pickup FoodPlate_01_1").holds(("holding", "FoodPlate_01_1"))
    assert "inside itself" in state.layout.notes[0]


@pytest.mark.parametrize(
    ("atom", "expected"),
    [
        (f"{BOWL} isBroken=false", f"not broken({BOWL})"),
        (f"{BOWL} isFilled=Milk", f"filled_with({BOWL}, milk)"),
        (f"{BOWL} ContainsCereal=true", f"has_cereal({BOWL})"),
        ("StickyNote_3 isExamined=true", "examined(StickyNote_3)"),
        ("Laser_* isToggledOn=true", "activated(Laser_1) or switched_on(Laser_1)"),
        ("Laser_1 isToggledOn=false", "not switched_on(Laser_1)"),
        (f"{TABLE} Contains=Bowl_01_*", f"inside({BOWL}, {TABLE}) or inside({BOWL2}, {TABLE})"),
    ],
)
def test_an_atom_latches(atom, expected):
    assert show(mission(*THINGS, goals=[goal(atom)]).goal) == f"once({expected})"


@pytest.mark.parametrize(
    ("wildcard", "first"),
    [
        ("Printer_3D_1_Spawned_Hammer_*", "Printer_3D_1_Spawned_Hammer_1"),
        ("Hammer_*", "Printer_3D_10000_Spawned_Hammer_1"),
        ("CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01*", "CoffeeUnMaker_01_1_Spawned_CoffeeBeans_01_1"),
        ("EAC_Machine_1_Spawned_Carrot_01__*", "EAC_Machine_1_Spawned_Carrot_01_1"),
    ],
)
def test_a_wildcard_covers_what_machines_may_make(wildcard, first):
    state = mission(*THINGS, goals=[goal(f"{wildcard} isEaten=false")])
    assert literals(state.goal)[0].fact == ("present", first)
    assert first in state.layout.objects
    assert not achieves(state, [])


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ({"AND": {"expressions": [HOT, {"NOT": {"expression": RED}}]}},
         f"hot({BOWL}) and not colored({BOWL}, red) and not colored({BOWL2}, red)"),
        ({"OR": {"expressions": [HOT, {"isFilledWith": {"target": BOWL, "fluid": "Coffee"}}]}},
         f"hot({BOWL}) or filled_with({BOWL}, coffee)"),
        ({"AND": {"expressions": [HOT, {"IsReceptacle": {"target": TABLE, "value": True}}]}}, f"hot({BOWL})"),
        ({"isEmbiggenated": {"target": BOWL, "value": False}}, f"not enlarged({BOWL})"),
        ({"Contains": {"target": TABLE, "contains": BOWL, "anchorPoint": ""}}, f"inside({BOWL}, {TABLE})"),
    ],
)  # fmt: skip
def test_a_named_condition_becomes_a_formula(expression, expected):
    assert show(with_condition(expression).goal) == f"once({expected})"


def test_a_receptacle_is_full_when_every_anchor_is_taken():
    state = with_condition({"isFullOfItems": {"target": TABLE, "value": True}})
    assert achieves(state, [])
    assert not achieves(edited(state, [], [("on", BOWL, TABLE)]), [])


def test_a_named_condition_hides_a_built_in_key():
    state = mission(*THINGS, goals=[goal(f"{BOWL} DinoFed=false")], conditions=[condition(BOWL, "DinoFed", HOT)])
    assert show(state.goal) == f"once(not hot({BOWL}))"


@pytest.mark.parametrize(
    "expression",
    [
        {"DinoFed": {"target": "PortalGenerator_10000", "isFed": "true"}},
        {"Contains": {"target": "DartBoard_1", "contains": BOWL, "anchorPoint": "BullsEye"}},
        {"isUsed": {"target": BOWL, "value": True}},
        {"IsInRange": {"target": BOWL, "value": 2}},
        {"NOT": {"expression": {"CanBeSeen": {"target": BOWL, "distance": 2}}}},
        {"scannedWhilePlayingNews": {"target": BOWL, "value": True}},
        {"isSad": {"target": "TAMPrototypeHead_01_1", "value": True}},
        {"NOT": {"expression": {"isPickedUp": {"target": "Donut_01_*", "value": True}}}},
    ],
)
def test_a_condition_of_unknown_mechanism_is_kept_and_never_met(expression):
    state = with_condition(expression)
    (literal,) = literals(state.goal)
    assert literal.fact[0] in UNKNOWN_MECHANISMS
    assert set(literal.fact[1:]) <= set(state.layout.objects)
    assert not achieves(state, [])


def test_atoms_latch_one_by_one_and_the_cautious_goal_joins_those_that_can_hold_together():
    both_held = goal(f"{BOWL} isPickedUp=true", f"{BOWL2} isPickedUp=true")
    served = goal("Bowl_01_* isHot=true", "Bowl_01_* isFilled=Milk")
    state = mission(*THINGS, goals=[both_held])
    assert state.cautious_goal == state.goal
    assert achieves(state, program(f"pickup {BOWL}; place {TABLE}; pickup {BOWL2}"))
    split = edited(mission(*THINGS, goals=[served]), [("hot", BOWL), ("filled_with", BOWL2, "milk")], [])
    assert achieves(split, [])
    assert not achieves(split, [], split.cautious_goal)
    assert achieves(edited(split, [("hot", BOWL2)], []), [], split.cautious_goal)


def test_a_goal_that_can_reset_must_hold_at_the_end():
    state = mission(*THINGS, goals=[goal(f"{BOWL} isPickedUp=true", canReset=True)])
    assert achieves(state, program(f"pickup {BOWL}"))
    assert not achieves(state, program(f"pickup {BOWL}; place {TABLE}"))


def test_a_separate_goal_is_read_against_a_mission():
    state = with_condition(HOT)
    assert with_goal({"task_goals": [goal(f"{BOWL} Mine=true")]}, state).goal == state.goal
    with pytest.raises(InputError, match=f"has no Bowl_01_3; nearest: .*{BOWL}"):
        with_goal([goal("Bowl_01_3 isHot=true")], state)


def test_a_file_of_missions_keeps_their_ids_and_one_bad_mission_spoils_no_other():
    good = cdf()
    good["scene"]["scene_id"] = "own"
    assert [entry.key for entry in read_missions(Document.of(good, "f"))] == [None]
    assert [entry.key for entry in read_missions(Document.of([good, cdf()], "f"))] == ["own", None]
    bad, wrapped = read_missions(Document.of({"a": 3, "b": {"CDF": good, "actions": []}}, "f"))
    assert (wrapped.key, wrapped.read().goal) == ("b", None)
    with pytest.raises(InputError, match="f, mission a"):
        bad.read()


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ({"nodes": []}, "not an Arena mission"),
        (cdf(thing("Bowel_01_1")), "nearest: Bowl_01"),
        (cdf(thing(BOWL, room="Lab3")), "object Bowl_01_1: there is no room 'Lab3'"),
        (cdf(thing(BOWL, isHot="yes")), 'isHot: expected "true" or "false"'),
        (cdf(thing(BOWL, isFilled="Tea")), "expected Water, Milk"),
        (cdf(*THINGS, goals=[goal(f"{BOWL} isHot")]), "goal 1: expected <key>=<value>"),
        (cdf(*THINGS, goals=[goal(f"{BOWL} isHot=true", relation="xor")]), "not 'xor'"),
        (cdf(goals=[goal("Bowel_* isHot=true")]), "names no Arena type"),
    ],
)
def test_bad_input_names_its_place_and_cause(value, message):
    with pytest.raises(InputError, match=re.escape(message)):
        load(value)


def test_no_misplaced_value_raises_anything_but_an_input_error():
    named = condition(BOWL, "Mine", {"AND": {"expressions": [HOT, RED]}})
    bowl = thing(BOWL, TABLE, "Lab1", {"condition": {"USE": HOT}, "colors": ["Red"]}, isHot=True)
    value = copy.deepcopy(cdf(bowl, goals=[goal(f"{BOWL} Mine=true")], conditions=[named]))
    del value["scene"]["required_objects"][1:]
    pending, rejected = [value], 0
    for parent in pending:
        for key in list(parent) if isinstance(parent, dict) else range(len(parent)):
            original = parent[key]
            pending += [original] * isinstance(original, dict | list)
            for parent[key] in (None, 7, "x", [], {}):
                try:
                    load(value)
                except InputError:
                    rejected += 1
            parent[key] = original
    assert rejected > 100


def test_a_user_can_replace_the_building(tmp_path):
    path = tmp_path / "building.yaml"
    path.write_text("version: 1\nrooms: {Loft: [Desk_01_10000], Cellar: []}\ndoors: {Door_01_1: [Loft, Cellar]}")
    state = load({"scene": {"roomLocation": ["Cellar"], "required_objects": []}}, path)
    assert play(state, "open Door_01_1; goto Desk_01_10000").holds(("inside", "agent", "Loft"))
    for text, message in [
        ("version: 2", "expected `version: 1`"),
        ("version: 1\nrooms: {Loft: []}\npassages: [[Loft, Lofty]]", "Lofty is not a room"),
        ("version: 1\nrooms: [", "not a building"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=message):
            load(cdf(), path)


@pytest.mark.parametrize(
    ("things", "kind", "left"),
    [
        ([thing("YesterdayMachine_01_1", room="BreakRoom", Removed=True)], "YesterdayMachine_01", ()),
        ([thing("Microwave_01_1", Blacklist=True)], "Microwave_01", ()),
        ([thing("CoffeeMaker_01_*", Blacklist=True)], "CoffeeMaker_01", ()),
        ([thing("CoffeeMaker_01_1", room="Reception", Removed=True)], "CoffeeMaker_01", ("CoffeeMaker_01_10000",)),
        ([thing("Microwave_01_1", Removed=True), thing("Microwave_01_2")], "Microwave_01", ("Microwave_01_2",)),
        ([thing("Desk_01_*", Blacklist=True), thing("Apple_1", "Desk_01_10004")], "Desk_01", ("Desk_01_10004",)),
    ],
)
def test_a_removed_entry_deletes_the_fixture_that_it_claims_and_none_that_is_needed(things, kind, left):
    state = mission(*things)
    assert state.layout.of_type(kind) == load(to_document(state)).layout.of_type(kind) == left
