import json
import weakref
from random import Random

import pytest

from groundplan.instances.reading import read_scene
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.worlds.virtualhome.encoding.facts import scene_of
from groundplan.worlds.virtualhome.encoding.whereabouts import PREDICATES, Whereabouts
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator

APARTMENT = SCENES / "virtualhome" / "apartment.json"


def tangled_apartment(rng):
    """Some objects are only in a container, which may itself be in several, or in the object."""
    graph = json.loads(APARTMENT.read_text())
    chosen = rng.sample([node["id"] for node in graph["nodes"] if node["category"] not in ("Rooms", "Characters")], 30)
    loose = chosen[:16]
    graph["edges"] = [
        each for each in graph["edges"] if each["relation_type"] != "INSIDE" or each["from_id"] not in loose
    ]
    for node in [*loose, *loose[:3]]:
        graph["edges"].append({"from_id": node, "relation_type": "INSIDE", "to_id": rng.choice(chosen)})
    return read_scene(graph, Settings()).scene.state


def states_of_a_walk(graph, rng, steps):
    simulator = GraphSimulator(graph)
    for _ in range(steps):
        by_verb = {}
        for line in simulator.legal_actions():
            by_verb.setdefault(line.split()[0], []).append(line)
        verbs = [verb for verb in ("[Walk]", "[Grab]", "[Open]", "[PutIn]", "[PutBack]", "[Drop]") if verb in by_verb]
        assert simulator.step(rng.choice(by_verb[rng.choice(verbs)])).ok
        yield simulator.snapshot()


@pytest.mark.parametrize("seed", range(3))
def test_a_later_state_has_the_facts_that_listing_it_afresh_gives(seed):
    rng = Random(seed)
    for graph in states_of_a_walk(tangled_apartment(rng), rng, 80):
        facts, afresh = scene_of(graph).facts, Whereabouts(graph)
        for predicate in PREDICATES:
            assert facts.all(predicate) == set(afresh.of(predicate)), predicate


def test_a_scene_is_freed_with_its_last_state_and_needs_no_collector():
    graph = tangled_apartment(Random(0))
    assert scene_of(graph).facts.all("walkable")
    index = weakref.ref(graph.index)
    del graph
    assert index() is None
