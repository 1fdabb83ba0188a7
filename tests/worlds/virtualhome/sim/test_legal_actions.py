import pickle
from itertools import product

import pytest

from groundplan.worlds.virtualhome.sim.eai import EaiEvaluator
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from groundplan.worlds.virtualhome.sim.target import GRAPH_SIMULATOR
from groundplan.worlds.virtualhome.sim.unity import UNITY, UNITY_VERBS
from groundplan.worlds.virtualhome.sim.words import VERBS
from tests.worlds.virtualhome.brute_force import accepted_acts, listed_acts
from tests.worlds.virtualhome.homes import edges, node, odd_home, read_value, small_home
from tests.worlds.virtualhome.walks import random_walk


def crowded_home():
    """With a second character, things in no room, and things inside each other."""
    home = odd_home()
    home["nodes"] += [node(50, "character"), node(54, "radio", "GRABBABLE HAS_SWITCH", "ON")]
    home["nodes"] += [node(number, "curtain", "LOOKABLE", "CLOSED") for number in (51, 52, 53)]
    home["edges"] += edges("50 INSIDE 2, 50 HOLDS_RH 16, 51 INSIDE 52, 52 INSIDE 51, 4 CLOSE 53, 54 INSIDE 2, 54 ON 4")
    return home


@pytest.mark.parametrize(
    ("target", "verbs"),
    [
        (GRAPH_SIMULATOR, set(VERBS)),
        (UNITY, UNITY_VERBS),
        (EaiEvaluator({*range(2, 17), *range(20, 28), 33, 37}), VERBS.keys() - {"plug_in", "plug_out", "release"}),
    ],
    ids=["graph", "unity", "eai"],
)
def test_the_listed_actions_are_those_that_brute_force_finds(target, verbs):
    simulator, seen = GraphSimulator(read_value(crowded_home()), target), set()
    for step, _ in enumerate(random_walk(simulator, seed=3, steps=3000, verbs=sorted(verbs))):
        listed = listed_acts(simulator)
        # Brute force is slow, so it is used now and then, and wherever a verb is listed for the first time.
        if (new := {verb for verb, *_ in listed} - seen) or step % 30 == 0:
            assert listed == accepted_acts(simulator)
            seen |= new
        if seen == verbs and step > 300:
            break
    assert seen == verbs


def test_no_pair_of_objects_is_missed():
    simulator = GraphSimulator(read_value(small_home()))
    assert simulator.step("[Walk] <cup> (5)").ok and simulator.step("[Grab] <cup> (5)").ok
    pairs = product(simulator.snapshot().nodes, repeat=2)
    assert listed_acts(simulator) == accepted_acts(simulator, list(pairs))


def test_an_agent_in_no_room_cannot_walk():
    simulator = GraphSimulator(read_value({"nodes": [node(1, "character"), node(2, "cup", "GRABBABLE")], "edges": []}))
    assert simulator.legal_actions() == ["[TurnTo] <character> (1)", "[TurnTo] <cup> (2)"]


def test_lines_for_unity_name_their_character():
    assert GraphSimulator(read_value(small_home()), UNITY).legal_actions()[0] == "<char0> [Walk] <kitchen> (2)"


@pytest.mark.parametrize("target", [GRAPH_SIMULATOR, UNITY, EaiEvaluator(range(1, 17))])
def test_a_simulator_and_its_snapshot_survive_pickling(target):
    simulator = GraphSimulator(read_value(odd_home()), target)
    assert sum(outcome.ok for _, outcome in random_walk(simulator, seed=0, steps=40)) > 5
    snapshot = pickle.loads(pickle.dumps(simulator.snapshot()))
    for twin in pickle.loads(pickle.dumps(simulator)), GraphSimulator(snapshot, target):
        assert (twin.facts(), twin.legal_actions()) == (simulator.facts(), simulator.legal_actions())
