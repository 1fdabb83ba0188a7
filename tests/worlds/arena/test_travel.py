"""Travel is planned: it counts in a plan's cost, and goes only where the doors allow."""

from itertools import count, product

import pytest

import groundplan
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena.missions import cdf, load, thing
from tests.worlds.arena.planning import BOWL, KITCHEN, SHELF, solved
from tests.worlds.arena.solutions import TABLE

APPLE, DESK, FRIDGE, DOOR = "Apple_1", "Desk_01_10008", "FridgeLower_02_10000", "Door_01_5"
SCATTERED = cdf(thing(BOWL, TABLE), thing(APPLE, SHELF))
ROOMS_OF = {
    TABLE: ["BreakRoom"],
    FRIDGE: ["BreakRoom"],
    SHELF: ["Lab1"],
    DESK: ["Lab2"],
    DOOR: ["MainOffice", "SmallOffice"],
}


def shortest_program_length(scene, facts):
    """By breadth-first search in the simulator. As in the recordings, a Goto follows a look round the object's room."""
    named = {name for fact in facts for name in fact}
    spots = [spot for spot in ROOMS_OF if spot in {*named, TABLE, SHELF}]
    events = [
        ("look_around",),
        *product(["goto_room"], sorted({room for spot in spots for room in ROOMS_OF[spot]})),
        *product(["goto", "place", "open", "close"], spots),
        *product(["pickup"], [BOWL, APPLE]),
    ]

    def successors(simulator):
        for event in events:
            if event[0] == "goto":
                is_in_room = any(simulator.holds(("inside", "agent", room)) for room in ROOMS_OF[event[1]])
                if not (is_in_room and simulator.snapshot().has_looked):
                    continue
            if (successor := simulator.copy()).step(format_step(event)).ok:
                yield successor

    layer, seen = [ArenaSimulator(load(scene))], set()
    for length in count():
        assert layer
        if any(all(map(simulator.holds, facts)) for simulator in layer):
            return length
        reached = [(each.snapshot(), each) for simulator in layer for each in successors(simulator)]
        states = {(state.facts, state.has_looked): each for state, each in reached}
        layer = [each for state, each in states.items() if state not in seen]
        seen.update(states)


@pytest.mark.parametrize(
    "facts",
    [
        [("inside", "agent", "Lab1")],
        [("on", BOWL, SHELF), ("on", APPLE, TABLE)],
        [("on", APPLE, DESK), ("open", FRIDGE), ("holding", BOWL)],
        [("closed", DOOR), ("inside", "agent", "SmallOffice"), ("holding", BOWL)],
        [("closed", DOOR), ("near", SHELF)],
    ],
)
def test_an_optimal_plan_is_a_shortest_program(facts):
    text = " and ".join(f"{word}({', '.join(names)})" for word, *names in facts)
    assert len(groundplan.plan(SCATTERED, text, optimal=True).actions) == shortest_program_length(SCATTERED, facts)


def test_the_sink_in_the_robots_room_is_used_if_it_lies_on_the_way():
    plan = solved(cdf(thing(BOWL, room="Warehouse", isBroken=True)), "filled_with(bowl, water)")
    assert plan[-1] == "fill KitchenCounterSink_01_10000"


def test_one_goto_leads_round_a_door_that_the_plan_has_shut():
    result = groundplan.plan(KITCHEN, "closed(Door_01_6) and inside(agent, BreakRoom) then inside(agent, Lab2)")
    assert result.actions[2:] == [format_step(("close", "Door_01_6"), 2), format_step(("goto_room", "Lab2"), 3)]


@pytest.mark.parametrize("other", ["inside(agent, Lab1)", f"near({SHELF})"])
def test_the_robot_is_in_one_place(other):
    assert groundplan.plan(KITCHEN, f"near({TABLE}) and {other}").status == "unsolvable"


def test_a_room_that_the_security_doors_cut_off_proves_nothing():
    locked = [thing(door, isOpen=True, isLocked=True) for door in ("Door_01_2", "Door_01_3")]
    result = groundplan.plan(cdf(*locked), "closed(Door_01_2) and inside(agent, MainOffice)", planner="auto:quick")
    assert result.status == "gave_up"


def test_a_thing_that_is_only_to_be_broken_stays_where_it_is():
    assert "pickup Record_01_1" not in solved("arena/print_hammer_and_break")


def test_the_hand_is_freed_to_bring_a_thing_near():
    scene = cdf(thing(BOWL, isPickedUp=True), thing(APPLE, SHELF))
    assert solved(scene, f"near({APPLE}) and inside(agent, Hallway)")[-1] == f"pickup {APPLE}"
