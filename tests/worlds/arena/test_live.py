"""`execute` on a stand-in for Arena's orchestrator. None of this has met the executable."""

import json
from types import SimpleNamespace

import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.io.resources import SCENES
from groundplan.worlds.arena import live
from tests.worlds.arena.missions import cdf, goal, interactions, thing
from tests.worlds.arena.planning import BOWL, MICROWAVE, SHELF
from tests.worlds.arena.solutions import TABLE
from tests.worlds.arena.stand_in import Orchestrator
from tests.worlds.arena.wrapper import request_builder

MASKS = {"object_output_type": "OBJECT_MASK"}
CAN, FREEZER, DOOR, MONITOR = "CanSodaNew_01_1", "FridgeUpper_02_10000", "Door_01_5", "Computer_Monitor_01_4"
FETCH = cdf(thing(BOWL, TABLE), goals=[goal(f"{BOWL} isPickedUp=true")])
CHILL = cdf(thing(CAN, TABLE), goals=[goal(f"{CAN} isCold=true")])


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(live, "_SECONDS_BETWEEN_TRIES", 0)


@pytest.mark.parametrize("name", ["fill_and_deliver", "print_hammer_and_break", "pour_into_container"])
def test_a_mission_is_played_by_ids_and_judged_by_arena(name):
    arena = Orchestrator(json.loads((SCENES / "arena" / f"{name}.json").read_text()), loading=2)
    result = groundplan.execute(arena, f"arena/{name}")
    assert (result.status, result.validated_by, arena.get_goals_status()[1]) == ("solved", "live", True)
    assert arena.calls[3:] == result.actions


def test_with_masks_each_action_is_resolved_in_the_last_frames():
    request_builder()
    mission = cdf(thing(BOWL, TABLE), thing("Hammer_1", TABLE), goals=[goal(f"{BOWL} isBroken=true")])
    arena = Orchestrator(mission, hidden=[BOWL])
    assert groundplan.execute(arena, mission, client_arguments=MASKS).status == "solved"
    look = ("look_around",)
    assert arena.events == [look, ("goto", TABLE), ("pickup", "Hammer_1"), look, ("break", BOWL)]
    assert all("mask" in call[call["type"].lower()]["object"] for call in arena.calls[2:] if call["type"] != "Look")


@pytest.mark.parametrize(
    ("event", "code"),
    [(("place", FREEZER), "ReceptacleIsFull"), (("goto", "FridgeLower_02_10000"), "UnsupportedNavigation")],
)
def test_a_new_plan_goes_round_a_refused_step(event, code):
    arena = Orchestrator(CHILL, refusing={event: code})
    result = groundplan.execute(arena, CHILL)
    assert (result.status, interactions(result.actions)[-1]) == ("solved", "toggle V_Monitor_FreezeRay_10000")
    assert (arena.events.count(event), result.assumptions[-1]) == (1, f"{event[0]}({event[1]}) failed ({code})")
    assert len({action["id"] for action in result.actions}) == len(result.actions)


def test_a_goal_that_arena_has_finished_is_not_done_again():
    mission = cdf(thing(CAN, TABLE), goals=[goal(f"{CAN} isPickedUp=true"), goal(f"{SHELF} isScanned=true")])
    mission["task_goals"].append(goal(f"{CAN} isCold=true"))
    arena = Orchestrator(mission, refusing={("close", FREEZER): "UnsupportedAction"})
    assert groundplan.execute(arena, mission).status == "solved"
    assert arena.events.count(("pickup", CAN)) == 2  # from the table, and out of the freezer, but not off the shelf


@pytest.mark.parametrize(
    ("told", "true", "atom", "step"),
    [
        (thing(DOOR, isOpen=True), thing(DOOR, isOpen=False), f"{MONITOR} isScanned=true", ("open", DOOR)),
        (thing(DOOR), thing(DOOR, isOpen=True), f"{MONITOR} isScanned=true", ("scan", MONITOR)),
        (thing(MICROWAVE, isOpen=True), thing(MICROWAVE), f"{MICROWAVE} Contains={BOWL}", ("open", MICROWAVE)),
        (thing(SHELF), thing(SHELF, room="Reception"), f"{SHELF} Contains={BOWL}", ("goto_room", "Reception")),
    ],
)
def test_the_model_is_corrected_where_arena_differs(told, true, atom, step):
    arena = Orchestrator(cdf(thing(BOWL, TABLE), true, goals=[goal(atom)]))
    assert groundplan.execute(arena, cdf(thing(BOWL, TABLE), told, goals=[goal(atom)])).status == "solved"
    assert step in arena.events


def test_an_undeclared_object_is_the_one_that_arena_reports():
    goals = [goal("Hammer_* isPickedUp=true")]
    result = groundplan.execute(Orchestrator(cdf(thing("Hammer_10007", room="Lab2"), goals=goals)), cdf(goals=goals))
    assert (result.status, interactions(result.actions)) == ("solved", ["pickup Hammer_10007"])


def test_only_arenas_goal_status_makes_it_solved():
    arena = Orchestrator(cdf(thing(BOWL, TABLE), goals=[goal(f"{BOWL} isHot=true")]))
    result = groundplan.execute(arena, FETCH, attempts=2)
    assert (result.status, result.validated_by, interactions(result.actions)) == ("gave_up", None, [f"pickup {BOWL}"])


def test_with_no_way_round_the_reason_has_arenas_code():
    result = groundplan.execute(Orchestrator(FETCH, refusing={("pickup", BOWL): "TargetInaccessible"}), FETCH)
    assert (result.status, len(result.actions)) == ("gave_up", 2)
    assert f"pickup({BOWL}) failed (TargetInaccessible)" in result.reason


@pytest.mark.parametrize(
    ("arena", "mission", "arguments", "message"),
    [
        ({}, FETCH, {"object_output_type": "OBJECT_CLASS"}, "OBJECT_MASK, or None"),
        ({}, FETCH, {"mode": None}, "takes only object_output_type"),
        ({}, FETCH | {"task_goals": FETCH["task_goals"] * 2}, {}, "reports on 1 goal"),
        ({}, FETCH | {"task_goals": []}, {}, "nothing to judge"),
        ({}, "holding(bowl)", {}, "the mission that it has loaded"),
        ({"loading": 99}, FETCH, {}, "still answers ArenaUnavailable"),
    ],
)
def test_bad_input_is_refused_before_the_robot_moves(arena, mission, arguments, message):
    arena = Orchestrator(FETCH, **arena)
    with pytest.raises(InputError, match=message):
        groundplan.execute(arena, mission, client_arguments=arguments)
    assert arena.events == []


def test_an_orchestrator_that_is_not_connected_is_not_called():
    arena = Orchestrator(FETCH)
    arena.controller = SimpleNamespace(get_connection_status=lambda: False)
    with pytest.raises(InputError, match="init_game"):
        groundplan.execute(arena, FETCH)
    assert arena.calls == []
