"""What an episode asks of the simulator: the legal actions, what is in view, and a state that can be pickled."""

import pickle
import random
from itertools import islice, product

import pytest

import groundplan
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.worlds.mcs.builders import adult, ball, chest, room, start, statuses, tool, wall
from tests.worlds.mcs.walks import instance_of, random_walk

SETTINGS = {
    "RotateLook": ["rotation=10", "rotation=-10", "horizon=10", "horizon=-10"],
    "RotateObject": ["clockwise=True", "clockwise=False"],
    "MoveObject": [f"lateral={x},straight={z}" for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z],
}
WORKSHOP = room(ball(), chest(at=(1, 0, 1)), adult((-1, 0, 1)), tool("hooked_0_50_x_4", (2, -2)))


def every_action(state):
    ids = list(state.setup.names)
    for name in state.action_set.actions:
        actions = [name]
        if name == "PutObject":
            actions = [f"{name},objectId={a},receptacleObjectId={b}" for a, b in product(ids, ids)]
        elif name.endswith(("Object", "Agent")):
            actions = [f"{name},objectId={each}" for each in ids]
        yield from (f"{a},{b}" for a, b in product(actions, SETTINGS[name])) if name in SETTINGS else actions


@pytest.mark.parametrize(("scene", "action_set"), [(WORKSHOP, "latest"), ("mcs/ball_in_chest", "early")])
def test_the_legal_actions_are_those_that_succeed(scene, action_set):
    walk, verbs = random_walk(instance_of(scene, action_set=action_set), random.Random(1), 25), set()
    for _, _, simulator in islice((step for step in walk if "objectId" in step[0]), 30):
        accepted = [action for action in every_action(simulator.snapshot()) if simulator.copy().step(action).ok]
        assert sorted(simulator.legal_actions()) == sorted(accepted)
        verbs.update(action.split(",")[0] for action in accepted)
    assert verbs >= {"MoveAhead", "OpenObject", "PushObject"}


@pytest.mark.parametrize("action_set", ["early", "latest"])
def test_a_prompt_names_every_kind_of_action_that_is_legal(action_set):
    episode = groundplan.Episode(WORKSHOP, "holding(ball)", action_set=action_set)
    told = {line.split(",")[0] for line in episode.prompt().splitlines()}
    assert {action.split(",")[0] for action in episode.legal_actions()} - told <= {"EndScene"}
    assert ("lateral=" in episode.prompt()) == (action_set == "latest")


def test_a_step_that_the_scene_restricts_has_only_its_listed_actions():
    teleport = "EndHabituation,xPosition=2,zPosition=1,yRotation=90"
    assert start(ball(), goal={"action_list": [[teleport]]}).legal_actions() == ["EndScene", teleport]


def test_what_is_behind_the_performer_is_in_view_but_not_what_is_walled_off_or_shut_away():
    screen = wall("screen", (3, 1, 0), (0.1, 2, 4))
    balls = ball("behind", (0, 0.11, -4)), ball("screened", (4, 0.11, 0)), ball(at=(0, 0.15, 0), locationParent="chest")
    simulator = start(chest(), screen, *balls)
    assert simulator.in_view() == ["chest", "screen", "behind"]
    statuses(simulator, "OpenObject,objectId=chest")
    assert "ball" in simulator.in_view()


def test_a_pickled_state_goes_on_as_the_original_does():
    simulator = start(adult((2, 0, 2), path=[(2, -2)]), ball())
    statuses(simulator, "PickupObject,objectId=ball", "MoveAhead")
    twin = McsSimulator(pickle.loads(pickle.dumps(simulator.snapshot())))
    assert statuses(twin, "DropObject", "Pass") == statuses(simulator, "DropObject", "Pass")
    assert twin.snapshot() == simulator.snapshot()
