import random

import pytest

from groundplan.worlds.mcs.formats.scene import to_document
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.worlds.mcs.builders import ball, chest, item, load, scene, start, statuses, wall

OK = "SUCCESSFUL"
PICK = "PickupObject,objectId=ball"
OPEN = "OpenObject,objectId=chest"
PUT = "PutObject,receptacleObjectId=chest"
AHEAD = "MoveAhead"


def place(simulator):
    pose = simulator.snapshot().pose
    return pytest.approx((pose.x, pose.z, pose.feet), abs=1e-3)


def test_moves_are_relative_to_the_heading():
    simulator = start()
    statuses(simulator, *["RotateRight"] * 9, AHEAD, AHEAD, "MoveLeft")
    assert place(simulator) == (0.2, 0.1, 0)


def test_early_moves_take_an_amount_and_turns_any_angle():
    simulator = start(action_set="early")
    statuses(simulator, AHEAD, "RotateLook,rotation=-90,horizon=35", "MoveAhead,amount=1", "MoveBack,amount=7")
    assert place(simulator) == (-0.25, 0.25, 0)
    assert (simulator.snapshot().pose.heading, simulator.snapshot().pose.tilt) == (270, 35)
    simulator.step("RotateLook,horizon=60")
    assert simulator.snapshot().pose.tilt == 0


def test_a_long_move_does_not_pass_through_a_thin_wall():
    simulator = start(wall("pane", (0, 1, 0.25), (2, 2, 0.01)), action_set="early")
    outcome = simulator.step("MoveAhead,amount=1")
    assert (outcome.status, outcome.reason) == ("OBSTRUCTED", "pane is in the way")
    assert place(simulator) == (0, 0, 0)


def test_a_heavy_object_blocks_a_light_one_is_shoved_and_one_overhead_is_passed():
    assert statuses(start(ball(mass=3)), *[AHEAD] * 4) == [OK] * 3 + ["OBSTRUCTED"]
    simulator = start(ball(), wall("beam", (0, 1.5, 0.5), (2, 0.2, 0.2)))
    assert statuses(simulator, *[AHEAD] * 8) == [OK] * 8
    assert simulator.snapshot().layout.placements["ball"].position[2] == pytest.approx(1.13)


def test_a_platform_is_left_one_way_and_not_over_a_lip():
    simulator = start(wall("stage", (0, 0.5, 0), (1, 1, 1), lips={"left": True}), height=1)
    assert statuses(simulator, "MoveLeft", "MoveLeft", "MoveRight") == [OK, "OBSTRUCTED", OK]
    assert statuses(simulator, *[AHEAD] * 7, "MoveBack") == [OK] * 7 + ["OBSTRUCTED"]
    assert place(simulator) == (0, 0.72, 0)


@pytest.mark.parametrize(("length", "feet"), [(1.0, 1.0), (0.5, 0.0)])
def test_a_ramp_of_45_degrees_leads_onto_a_platform_and_a_steeper_one_does_not(length, feet):
    ramp = item("ramp", "triangle", (0, 0.5, 2 - length / 2), scale=(1, 1, length), structure=True)
    simulator = start(ramp, wall("stage", (0, 0.5, 3), (2, 1, 2)))
    statuses(simulator, *[AHEAD] * 28)
    assert simulator.snapshot().pose.feet == pytest.approx(feet, abs=0.1)


def test_a_hole_is_entered_successfully_and_never_left():
    simulator = start(holes=[{"x": 0, "z": 1}])
    assert statuses(simulator, *[AHEAD] * 7, "MoveBack") == [OK] * 7 + ["OBSTRUCTED"]
    assert simulator.snapshot().pose.feet < -1


@pytest.mark.parametrize("floor", [{"lava": [{"x": -1, "z": 0}]}, {"partitionFloor": {"leftHalf": 0.9}}])
def test_lava_ends_the_scene_and_costs_a_hundred(floor):
    simulator = start(**floor)
    assert statuses(simulator, *["MoveLeft"] * 6, "EndScene") == [OK] * 5 + ["SCENE_OVER", OK]
    assert simulator.snapshot().reward < -100


def test_an_object_must_be_in_view_in_reach_and_unhidden():
    assert statuses(start(ball(at=(0, 0.11, 0.5)), tilt=0), PICK, *["LookDown"] * 4, PICK)[::5] == [
        "NOT_VISIBLE",
        OK,
    ]
    assert statuses(start(ball(at=(0, 0.11, 1.15))), PICK, AHEAD, PICK) == ["OUT_OF_REACH", OK, OK]
    assert statuses(start(ball(), wall("screen", (0, 0.5, 0.4), (1, 1, 0.05))), PICK) == ["NOT_VISIBLE"]


def test_a_pixel_addresses_what_the_camera_sees_there():
    outcome = start(ball()).step("PickupObject,objectImageCoordsX=300,objectImageCoordsY=220")
    assert outcome.events == (("pickup", "ball"),)


def test_a_chest_is_opened_emptied_and_filled():
    simulator = start(chest(), ball(at=(0, 0.15, 0), locationParent="chest"))
    assert simulator.step(PICK).unmet == ((("open", "chest"), True),)
    assert statuses(simulator, OPEN, OPEN) == [OK, "IS_OPENED_COMPLETELY"]
    outcome = simulator.step(PICK)
    assert ("holding", "ball") in outcome.added
    assert ("inside", "ball", "chest") in outcome.removed
    assert statuses(simulator, "CloseObject,objectId=chest", PUT, OPEN, PUT, PUT) == [
        OK,
        "OBSTRUCTED",
        OK,
        OK,
        "NOT_HELD",
    ]
    assert simulator.holds(("inside", "ball", "chest"))


def test_a_raised_lid_hides_the_contents_from_behind():
    simulator = start(chest(turn=0, opened=True), ball(at=(0, 0.15, 0.7)))
    assert statuses(simulator, PICK) == ["NOT_VISIBLE"]


def test_what_is_too_big_does_not_go_in():
    simulator = start(chest(at=(0.4, 0, 1), opened=True), ball(at=(-0.4, 0.33, 0.8), scale=(3, 3, 3)), tilt=30)
    assert statuses(simulator, PICK, PUT) == [OK, "OBSTRUCTED"]


def test_locks_and_the_rule_of_one_opening():
    assert statuses(start(chest(locked=True)), OPEN) == ["IS_LOCKED"]
    simulator = start(chest(at=(-0.5, 0, 0.8)), chest("other", (0.5, 0, 0.8)), restrictOpenObjects=True)
    assert statuses(simulator, OPEN, "OpenObject,objectId=other") == [OK, "IS_LOCKED"]


def test_a_drawer_is_addressed_by_its_own_id_and_brings_its_contents_out():
    table = item("table", "changing_table", (0, 0, 1), 180)
    simulator = start(table, item("ball", "pacifier", (0.175, 0.12, 0), locationParent="table"))
    assert simulator.holds(("inside", "ball", "table_drawer_bottom"))
    actions = "OpenObject,objectId=table", "OpenObject,objectId=table_drawer_bottom", PICK
    assert not simulator.step(PICK).ok
    assert statuses(simulator, *actions) == ["NOT_OPENABLE", OK, OK]


def test_a_door_blocks_until_it_is_opened():
    simulator = start(item("door", "door_4", (0, 0, 0.3)))
    assert statuses(simulator, AHEAD, "OpenObject,objectId=door", *[AHEAD] * 9) == ["OBSTRUCTED"] + [OK] * 10


def test_the_early_hand_holds_one_object_and_its_reward_does_not_latch():
    apples = item("ball", "apple_1", (-0.1, 0, 0.6)), item("other", "apple_1", (0.1, 0, 0.6))
    goal = {"category": "retrieval", "metadata": {"target": {"id": "ball"}}}
    for action_set, second, reward in (("early", "HAND_IS_FULL", 0), ("latest", OK, 0.997)):
        simulator = start(*apples, action_set=action_set, goal=goal)
        simulator.step("RotateLook,horizon=40" if action_set == "early" else "Pass")
        assert statuses(simulator, PICK, "PickupObject,objectId=other", "DropObject") == [OK, second, OK]
        assert simulator.snapshot().reward == reward


@pytest.mark.parametrize(
    ("relation", "action"), [("on top of", "PutObject,receptacleObjectId=table"), ("next to", "DropObject")]
)
def test_a_transferral_is_rewarded_once_the_object_is_let_go(relation, action):
    metadata = {
        "target_1": {"id": "ball"},
        "target_2": {"id": "table"},
        "relationship": ["target_1", relation, "target_2"],
    }
    objects = item("ball", "apple_1", (0, 0, -0.7)), item("table", "table_5", (0, 0, 1.1), scale=(1, 0.5, 1))
    simulator = start(*objects, action_set="early", goal={"category": "transferral", "metadata": metadata})
    assert statuses(simulator, "RotateLook,rotation=180,horizon=30", PICK, "RotateLook,rotation=180") == [OK] * 3
    assert simulator.snapshot().reward == 0
    assert simulator.step(action).ok
    assert simulator.snapshot().reward == 1


def test_a_carried_bowl_keeps_its_contents():
    simulator = start(item("ball", "bowl_6", (0, 0, 0.7)), item("pip", "apple_1", (0, 0.1, 0.7), scale=(0.5,) * 3))
    statuses(simulator, PICK, *["MoveRight"] * 10, "DropObject")
    assert simulator.holds(("inside", "pip", "ball"))
    assert simulator.snapshot().layout.placements["pip"].position[0] == pytest.approx(1)


def test_the_preview_the_action_list_and_the_last_step_are_enforced():
    listed = [["EndHabituation,xPosition=2,zPosition=1,yRotation=90"], [], ["LookUp", "Pass"]]
    state = scene(goal={"last_preview_phase_step": 1, "action_list": listed, "last_step": 4})
    assert state.forced_actions() == ["Pass", listed[0][0]]
    simulator = McsSimulator(state)
    actions = AHEAD, "Pass", "EndHabituation", AHEAD, AHEAD, "LookUp", "Pass"
    assert statuses(simulator, *actions) == ["NOT_ALLOWED", OK, OK, OK, "NOT_ALLOWED", OK, "SCENE_OVER"]
    assert place(simulator) == (2.1, 1, 0)


def test_scripts_move_hide_teleport_and_release_objects():
    lowered = {"stepBegin": 1, "stepEnd": 2, "vector": {"y": -0.5}}
    simulator = start(
        ball(at=(0, 2, 0.7), kinematic=True, moves=[lowered], togglePhysics=[{"stepBegin": 4}]),
        wall("gone", (0, 1, 0.3), (1, 2, 0.1), hides=[{"stepBegin": 2}]),
        chest(
            at=(3, 0, 3),
            teleports=[{"stepBegin": 3, "position": {"x": -3}}],
            openClose=[{"step": 1, "open": True}],
        ),
    )
    assert statuses(simulator, AHEAD, AHEAD, AHEAD) == ["OBSTRUCTED", "OBSTRUCTED", OK]
    placements = simulator.snapshot().layout.placements
    assert (placements["ball"].position[1], placements["chest"].position, placements["chest"].opened) == (
        1,
        (-3, 0, 0),
        True,
    )
    assert statuses(simulator, "Pass", PICK) == [OK, OK]


def test_an_attached_lid_shuts_its_container_and_opens_it():
    lid = item("lid", "lid", (0, 2, 0.7), kinematic=True, lidAttachment={"stepBegin": 1, "lidAttachmentObjId": "box"})
    simulator = start(item("box", "separate_container", (0, 0, 0.7), scale=(0.6, 0.25, 0.6)), ball(), lid)
    assert simulator.copy().step(PICK).ok
    assert statuses(simulator, "Pass", PICK, "OpenObject,objectId=lid", PICK) == [OK, "NOT_VISIBLE", OK, OK]


def test_an_imitation_needs_the_demonstrated_order():
    prize = ball(at=(0, 2, 0.35), kinematic=True, triggeredBy=True, togglePhysics=[{"stepBegin": 1}])
    goal = {
        "category": "imitation",
        "metadata": {"target": {"id": "ball"}},
        "triggeredByTargetSequence": ["chest"],
    }
    simulator = start(chest(at=(-0.5, 0, 0.9)), chest("other", (0.5, 0, 0.9)), prize, goal=goal)
    assert statuses(simulator.copy(), "OpenObject,objectId=other", "Pass") == [OK, "SCENE_OVER"]
    assert statuses(simulator, "Pass", PICK, OPEN, "Pass", PICK) == [OK, "OUT_OF_REACH", OK, OK, OK]


@pytest.mark.parametrize("action", ["", "Fly", "MoveAhead,amount", "MoveAhead,amount=nan", "RotateLook", {"a": 1}])
def test_a_malformed_action_changes_nothing(action):
    state = scene()
    simulator = McsSimulator(state)
    assert simulator.step(action).status == "INVALID_ACTION"
    assert simulator.snapshot() == state


@pytest.mark.parametrize("seed", range(4))
def test_outcomes_account_for_every_fact_and_a_saved_run_goes_on_alike(seed):
    objects = (
        ball(),
        chest(at=(0.8, 0, 0.8)),
        item("bowl", "bowl_4", (-0.3, 0, 0.6)),
        item("table", "changing_table", (-1, 0, 1.2), 180),
    )
    simulator, rng = start(*objects), random.Random(seed)
    names = list(simulator.snapshot().layout.things)
    verbs = (
        "PickupObject,objectId",
        "OpenObject,objectId",
        "CloseObject,objectId",
        "PutObject,receptacleObjectId",
    )
    actions = [f"{verb}={name}" for verb in verbs for name in names]
    actions += [
        AHEAD,
        "MoveLeft",
        "MoveRight",
        "MoveBack",
        "RotateLeft",
        "RotateRight",
        "DropObject",
        PICK,
    ] * 4
    facts = set(simulator.facts())
    for step in range(200):
        if step % 50 == 0:
            twin = McsSimulator(load(to_document(simulator.snapshot())))
        action = rng.choice(actions)
        outcome = simulator.step(action)
        facts = facts - set(outcome.removed) | set(outcome.added)
        assert facts == set(simulator.facts())
        assert all(map(simulator.holds, facts))
        assert twin.step(action) == outcome
