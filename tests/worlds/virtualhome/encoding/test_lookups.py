import json
from random import Random

import pytest

from groundplan.instances.reading import read_scene
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.worlds.virtualhome.encoding.facts import scene_of

APARTMENT = SCENES / "virtualhome" / "apartment.json"


def tangled_apartment():
    """Some objects are only in a container, which may itself be in several, or in the object."""
    graph, rng = json.loads(APARTMENT.read_text()), Random(0)
    chosen = rng.sample([node["id"] for node in graph["nodes"] if node["category"] not in ("Rooms", "Characters")], 20)
    loose = chosen[:16]
    graph["edges"] = [
        each for each in graph["edges"] if each["relation_type"] != "INSIDE" or each["from_id"] not in loose
    ]
    for node in [*loose, *loose[:3]]:
        graph["edges"].append({"from_id": node, "relation_type": "INSIDE", "to_id": rng.choice(chosen)})
    return read_scene(graph, Settings()).scene.state


@pytest.mark.parametrize("predicate", ["on", "next_to", "faces", "home", "housed_by", "walkable"])
def test_facts_that_are_looked_up_are_those_that_would_be_listed(predicate):
    graph = tangled_apartment()
    listed, facts = scene_of(graph).facts.all(predicate), scene_of(graph).facts
    arity = len(next(iter(listed))) - 1
    names = [*graph.ids, "nothing.0"]
    for position in range(1, arity + 1):
        found = [fact for name in names for fact in facts.about(predicate, position, name)]
        assert sorted(found) == sorted(listed)
    tried = [(predicate, name, *fact[2:]) for fact in sorted(listed)[:20] for name in names]
    assert [fact for fact in tried if fact in facts] == [fact for fact in tried if fact in listed]
