"""Turntables, simulated agents, scripted moves, and what `MoveObject` and `RotateObject` do."""

import pytest

from groundplan.worlds.mcs.formats.scene import to_document
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.worlds.mcs.builders import adult, ball, chest, item, load, span, start, statuses, tool, turntable, wall

OK, BLOCKED = "SUCCESSFUL", "OBSTRUCTED"
ASK, PICK, MOVE = "InteractWithAgent,objectId=adult", "PickupObject,objectId=ball", "MoveObject,objectId=tool"
ROD = tool("rect_0_50_x_3", (0, 2))  # from z = 0.5 to 3.5


def where(simulator, name):
    return pytest.approx(simulator.snapshot().layout.placements[name].position[::2], abs=1e-6)


def test_a_turntable_carries_a_chest_with_its_contents_and_the_performer():
    disc = turntable((0, 1), 4, span(1, 9, (0, 10, 0)))
    boxed = chest(at=(1, 0.1, 1), kinematic=True), ball(at=(0, 0.15, 0), locationParent="chest")
    simulator = start(disc, *boxed, ball("aside", (3, 0.11, 1)))
    statuses(simulator, *["Pass"] * 12)
    assert where(simulator, "chest") == (0, 0) == where(simulator, "ball") and where(simulator, "aside") == (3, 1)
    pose = simulator.snapshot().pose
    assert (pose.x, pose.z, pose.heading) == pytest.approx((-1, 1, 90))


@pytest.mark.parametrize(("fields", "end"), [({}, (1, 2)), ({"globalSpace": True}, (0, 3))])
def test_a_scripted_move_is_along_the_objects_own_axes(fields, end):
    simulator = start(item("block", "cube", (0, 2, 2), 90, moves=[span(1, 2, (0, 0, 0.5), **fields)]))
    statuses(simulator, "Pass", "Pass")
    assert where(simulator, "block") == end


def test_an_agent_takes_four_steps_to_hold_out_its_ball_and_cannot_be_asked_meanwhile():
    simulator = start(adult((0, 0, 0.9)), ball(associatedWithAgent="adult"), tilt=10)
    assert simulator.step(PICK).reason == "ball is held by adult"
    busy = "AGENT_CURRENTLY_INTERACTING_WITH_PERFORMER"
    assert statuses(simulator, ASK, ASK, PICK, "Pass", PICK, ASK) == [OK, busy, "NOT_VISIBLE", OK, OK, OK]


def test_an_agent_walks_its_path_waits_for_the_performer_and_goes_on_from_a_saved_state():
    simulator = start(adult((0, 0, 1), path=[(0, -1)]))
    statuses(simulator, *["Pass"] * 40)
    assert where(simulator, "adult") == (0, 0.44)
    simulator = McsSimulator(load(to_document(simulator.snapshot())))
    statuses(simulator, *["MoveRight"] * 5, *["Pass"] * 40)
    assert where(simulator, "adult") == (0, -1)


def test_an_agent_that_is_raising_its_arm_is_busy():
    pointing = [{"id": "Point_start_index_finger", "stepBegin": 0, "stepEnd": 2}]
    simulator = start(adult((0, 0, 0.9), actions=pointing), tilt=10)
    assert statuses(simulator, ASK, ASK, ASK) == ["AGENT_IS_BUSY", "AGENT_IS_BUSY", OK]


def test_a_tool_pushes_a_ball_until_that_meets_a_wall():
    simulator = start(ROD, ball(at=(0, 0.11, 3.65)), wall("wall", (0, 1, 4.5), (2, 2, 1)))
    assert statuses(simulator, MOVE, MOVE, MOVE) == [OK, OK, BLOCKED]
    assert where(simulator, "ball") == (0, 3.85) and where(simulator, "tool") == (0, 2.2)


def test_a_tool_is_not_pulled_into_the_performer_or_turned_into_a_wall():
    simulator = start(ROD, wall("wall", (0.95, 1, 3), (1, 2, 1)))
    assert statuses(simulator, *[f"{MOVE},straight=-1"] * 3) == [OK, OK, BLOCKED]
    assert statuses(simulator, *["RotateObject,objectId=tool"] * 2) == [OK, BLOCKED]
    assert statuses(simulator, f"{MOVE},lateral=2", "RotateObject,objectId=tool,clockwise=no") == ["INVALID_ACTION"] * 2


def test_a_hook_pulls_what_lies_in_its_crook():
    simulator = start(tool("hooked_0_50_x_4", (-0.5, 2.6)), ball(at=(-0.8, 0.11, 3.95)))
    assert statuses(simulator, *[f"{MOVE},straight=-1"] * 2) == [OK, OK]
    assert where(simulator, "ball") == (-0.8, 3.75)
