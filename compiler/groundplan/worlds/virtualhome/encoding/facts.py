"""A scene graph as facts in the predicates of the rules, which domains/virtualhome/rules.yaml defines.

A predicate's facts are computed only if they are read, and the states of one scene share what they can. Facts that
follow from classes and properties are the same in all. Those that say where each node is, and in what state, are listed
for the first state only. Any other differs from that in a few nodes, and only their facts are worked out again.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache
from weakref import WeakKeyDictionary

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact, Facts, Relation
from groundplan.model.scene import AGENT, Objects, Scene
from groundplan.worlds.virtualhome.encoding.situation import situation_facts
from groundplan.worlds.virtualhome.encoding.whereabouts import PREDICATES, Whereabouts, changes_of_state, moved_nodes
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.view import NodeIndex, View
from groundplan.worlds.virtualhome.sim.words import STATE_WORDS

_PROPERTY_NAMES = {
    "surface": "SURFACES",
    "container": "CONTAINERS",
    "openable": "CAN_OPEN",
    "marked_grabbable": "GRABBABLE",
}

# The 1.0 and 2.x releases name some classes differently.
_RENAMED = (
    ("kitchen", "dining_room"),
    ("livingroom", "home_office"),
    ("fridge", "freezer"),
    ("tv", "television"),
    ("sofa", "couch"),
    ("coffeemaker", "coffe_maker"),
)


class _Baseline:
    """What the states of one scene share."""

    def __init__(self, first: Graph) -> None:
        # With the index itself, which is its key in `_baselines`, it would never be freed.
        self.graph = View(copy(first.index), first.nodes, first.relations, first.remembered)
        self.objects = Objects({first.names[node.id]: node.class_name for node in first.index.nodes})
        self.aliases = _aliases(self.objects, first.agent)
        self.static = _static_facts(self.graph.index)
        self.whereabouts = Facts(Whereabouts(self.graph).of)


_baselines: WeakKeyDictionary[NodeIndex, _Baseline] = WeakKeyDictionary()
"""Each is kept for as long as some state of its scene is."""


def scene_of(graph: Graph) -> Scene[Graph]:
    if graph.index not in _baselines:
        _baselines[graph.index] = _Baseline(graph)
    baseline = _baselines[graph.index]
    facts = baseline.static.extended(_Departure(graph, baseline).of)
    return Scene(graph, baseline.objects, facts, baseline.aliases, notes=graph.notes)


class _Departure:
    """How one state departs from the baseline."""

    def __init__(self, graph: Graph, baseline: _Baseline) -> None:
        self._graph, self._baseline = graph, baseline

    def of(self, predicate: str) -> Iterable[Fact] | Relation | None:
        """None for a static predicate."""
        if predicate not in PREDICATES:
            return situation_facts(predicate, self._graph)
        before = self._baseline.whereabouts.relations[predicate]
        if predicate in STATE_WORDS:
            state, names = STATE_WORDS[predicate], self._graph.names
            return before.flipping([(predicate, names[node]) for node, states in self._restated if state in states])
        moved, now = self._moved
        if not moved:
            return before
        earlier = {fact for name in moved for fact in before.about(1, name)}
        return before.flipping(earlier.symmetric_difference(now.of(predicate)))

    @cached_property
    def _restated(self) -> list[tuple[int, frozenset[str]]]:
        return changes_of_state(self._baseline.graph, self._graph)

    @cached_property
    def _moved(self) -> tuple[list[str], Whereabouts]:
        nodes = moved_nodes(self._baseline.graph, self._graph)
        return [self._graph.names[node] for node in nodes], Whereabouts(self._graph, nodes)


def _aliases(objects: Mapping[str, str], agent: int) -> dict[str, str]:
    classes = set(objects.values())
    aliases = {"character": AGENT, f"character.{agent}": AGENT}
    for pair in _RENAMED:
        aliases.update({one: other for one, other in (pair, pair[::-1]) if other in classes and one not in classes})
    return aliases


def _static_facts(index: NodeIndex) -> Facts:
    having: defaultdict[str, list[str]] = defaultdict(list)
    having["room"] = [index.names[room] for room in index.rooms]
    for node in index.nodes:
        for word in _properties_and_traits(node.class_name, node.properties):
            having[word].append(index.names[node.id])

    def facts_of(predicate: str) -> list[Fact]:
        property_name = _PROPERTY_NAMES.get(predicate) or predicate.upper()
        return [(predicate, name) for word in (property_name, predicate) for name in having.get(word, ())]

    return Facts(facts_of)


@lru_cache(maxsize=4096)
def _properties_and_traits(class_name: str, properties: frozenset[str]) -> tuple[str, ...]:
    """Traits are the predicates that classes.csv gives to a class. Unlike properties, they are in lower case."""
    patterns = [class_name, *(each for each in _traits() if "*" in each and fnmatchcase(class_name, each))]
    return (*properties, *(trait for pattern in patterns for trait in _traits().get(pattern, ())))


@cache
def _traits() -> Mapping[str, list[str]]:
    """By class, or by pattern of classes."""
    traits: defaultdict[str, list[str]] = defaultdict(list)
    for row in read_table("virtualhome", "classes"):
        traits[row["class"]] += row["traits"].split()
    return traits
