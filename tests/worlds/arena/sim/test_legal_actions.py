"""What the simulator offers an episode: its legal actions, what is in view, and a state that can be pickled."""

import pickle
import random

import pytest

from groundplan.worlds.arena.sim.actions import format_step, parse_action
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.words import INTERACTIONS
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.missions import load, mission, play, thing
from tests.worlds.arena.solutions import FRIDGE, TABLE
from tests.worlds.arena.walks import random_walk


def by_brute_force(simulator):
    state = simulator.snapshot().working_state()
    events = [("goto_room", room) for room in state.layout.exits]
    for name in sorted(state.room.keys() - {"agent"}):
        events += [(verb, name) for verb in ("goto", *INTERACTIONS)]
    actions = [format_step(event, held=state.held) for event in events]
    return {parse_action(action) for action in actions if simulator.copy().step(action).ok}


@pytest.mark.parametrize("seed", range(4))
def test_the_legal_actions_are_those_that_a_step_accepts(seed):
    steps = [simulator.copy() for _, _, simulator in random_walk(load(game_mission(seed)), seed, 25)]
    for simulator in random.Random(seed).sample(steps, 4):
        before, legal = simulator.snapshot().facts, simulator.legal_actions()
        motions, others = legal[:7], list(map(parse_action, legal[7:]))
        assert (set(others), len(others)) == (by_brute_force(simulator), len(set(others)))
        assert all(simulator.copy().step(motion).ok for motion in motions)
        assert simulator.snapshot().facts == before


def test_what_is_shut_away_or_in_another_room_is_not_in_view():
    start = mission(thing("Apple_1", FRIDGE), thing("Bowl_01_1", TABLE))
    shut, opened, away = (set(play(start, script).in_view()) for script in ("", f"open {FRIDGE}", "goto_room Lab2"))
    assert {"Bowl_01_1", FRIDGE} <= shut
    assert opened - shut == {"Apple_1"}
    assert shut & away == {"Door_01_6"}


def test_a_snapshot_survives_pickling():
    *_, (_, _, simulator) = random_walk(load(game_mission(1)), 1, 10)
    again = ArenaSimulator(pickle.loads(pickle.dumps(simulator.snapshot())))
    assert (again.facts(), again.legal_actions()) == (simulator.facts(), simulator.legal_actions())
