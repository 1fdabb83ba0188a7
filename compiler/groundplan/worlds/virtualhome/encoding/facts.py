"""A scene graph as facts in the predicates of the rules, which domains/virtualhome/rules.yaml defines.

A predicate's facts are computed only if they are read. Those that follow from classes and properties are static, so
all states of a run share them. The others come from the states and edges of one graph.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.kit import transitive
from groundplan.worlds.virtualhome.sim.edges import Pair, adjacency
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.view import NodeIndex
from groundplan.worlds.virtualhome.sim.words import EDGE_WORDS, POSTURE_WORDS, SEAT_PROPERTIES, STATE_WORDS

_PROPERTY_NAMES = {
    "surface": "SURFACES",
    "container": "CONTAINERS",
    "openable": "CAN_OPEN",
    "marked_grabbable": "GRABBABLE",
}
_AGENT_EDGES = {"went": "CLOSE", "facing": "FACING", "holding_right": "HOLDS_RH", "holding_left": "HOLDS_LH"}
_FALSE_AT_START = frozenset({"at", "brushed", "picks_room", "picks_origin", "taken_from_beside", "in_sight"})
_ORIGINS = {"taken_from_top": "ON", "taken_from_inside": "INSIDE"}

# The 1.0 and 2.x releases name some classes differently.
_RENAMED = (
    ("kitchen", "dining_room"),
    ("livingroom", "home_office"),
    ("fridge", "freezer"),
    ("tv", "television"),
    ("sofa", "couch"),
    ("coffeemaker", "coffe_maker"),
)


class _StaticPart(NamedTuple):
    objects: dict[str, str]
    facts: Facts
    aliases: dict[str, str]


_static_parts: WeakKeyDictionary[NodeIndex, _StaticPart] = WeakKeyDictionary()
"""Each is kept for as long as some state of its scene is."""


def scene_of(graph: Graph) -> Scene[Graph]:
    if graph.index not in _static_parts:
        _static_parts[graph.index] = _static_part(graph.index)
    objects, static_facts, aliases = _static_parts[graph.index]
    return Scene(graph, objects, static_facts.overlaid(_GraphFacts(graph).of), aliases, notes=graph.notes)


def _static_part(index: NodeIndex) -> _StaticPart:
    objects: dict[str, str] = {}
    having: defaultdict[str, list[str]] = defaultdict(list)
    for node in index.nodes:
        name = index.names[node.id]
        objects[name] = node.class_name
        for word in _properties_and_traits(node.class_name, node.properties):
            having[word].append(name)

    def facts_of(predicate: str) -> list[Fact]:
        property_name = _PROPERTY_NAMES.get(predicate) or predicate.upper()
        return [(predicate, name) for word in (property_name, predicate) for name in having.get(word, ())]

    classes = set(objects.values())
    aliases = {"character": AGENT, f"character.{index.characters[0]}": AGENT}
    for pair in _RENAMED:
        aliases.update({one: other for one, other in (pair, pair[::-1]) if other in classes and one not in classes})
    return _StaticPart(objects, Facts(facts_of), aliases)


@lru_cache(maxsize=4096)
def _properties_and_traits(class_name: str, properties: frozenset[str]) -> tuple[str, ...]:
    """Traits are the predicates that classes.csv gives to a class. Unlike properties, they are in lower case."""
    rows = [row for row in read_table("virtualhome", "classes") if _matches(class_name, row["class"])]
    return (*properties, *(trait for row in rows for trait in row["traits"].split()))


def _matches(class_name: str, pattern: str) -> bool:
    """Few patterns have a `*`, and the others need no regular expression."""
    return fnmatchcase(class_name, pattern) if "*" in pattern else class_name == pattern


class _GraphFacts:
    def __init__(self, graph: Graph) -> None:
        self._graph, self._held = graph, graph.held_by(graph.agent)

    def of(self, predicate: str) -> list[Fact] | None:
        """The predicate's facts, or None if it is static."""
        graph, names = self._graph, self._graph.names
        if predicate in POSTURE_WORDS:
            return [(predicate,)] if graph.holds((predicate,)) else []
        if predicate == "touching":
            is_touching = any(graph.has(node, "CLOSE", graph.agent) for node in graph.targets(graph.agent, "CLOSE"))
            return [(predicate,)] if is_touching else []
        if (pairs := self._pairs(predicate)) is not None:
            return [(predicate, names[first], names[second]) for first, second in pairs]
        members = self._members(predicate)
        return None if members is None else [(predicate, names[node]) for node in members]

    def _pairs(self, predicate: str) -> Iterable[Pair] | None:
        graph = self._graph
        match predicate:
            case "next_to" | "faces":
                return [pair for pair in graph.pairs(EDGE_WORDS[predicate]) if pair[0] != graph.agent]
            case "on" | "between":
                return graph.pairs(EDGE_WORDS[predicate])
            case "in_room":
                return [(node, place) for node, place in self._inside if place in graph.rooms and node != graph.agent]
            case "contained":
                return [(node, place) for node, place in self._containment if node not in self._held]
            case "poured":  # only Pour leaves an object both in a hand and inside something
                return [(node, place) for node, place in self._containment if node in self._held]
            case "home":
                homes = ((node, self._home(node)) for node in graph.nodes)
                return [(node, room) for node, room in homes if room is not None]
            case "housed_by":
                return [(node, container) for node in self._roomless for container in self._containers_around(node)]
            case _ if relation := _ORIGINS.get(predicate):
                return [(node, place) for node, (place, how) in graph.remembered.items() if how == relation]
        return None

    def _members(self, predicate: str) -> Iterable[int] | None:
        graph = self._graph
        if predicate in _FALSE_AT_START:
            return ()
        if predicate in _AGENT_EDGES:
            return graph.targets(graph.agent, _AGENT_EDGES[predicate])
        if state := STATE_WORDS.get(predicate):
            return [node.id for node in graph.nodes.values() if state in node.states]
        match predicate:
            case "room":
                return graph.rooms
            case "has_neighbour":
                return filter(self._has_neighbour, graph.rooms)
            case "here":
                return self._rooms.get(graph.agent, ())
            case "walkable":
                return [*graph.rooms, *self._rooms, *filter(self._stays_in_a_room, self._roomless)]
            case "resting_on":
                beneath = map(graph.nodes.__getitem__, graph.seats_of(graph.agent))
                return [node.id for node in beneath if not node.properties.isdisjoint(SEAT_PROPERTIES)]
            case "unlisted":
                return () if graph.provenance.listed is None else sorted(graph.nodes.keys() - graph.provenance.listed)
            case "mentioned" | "familiar":
                return sorted(graph.named_by(graph.agent))
            case "remembered":
                return graph.remembered
            case "held_at_start" | "moved":
                return self._held
            case "dropped":
                return [node for node in self._held if len(self._rooms.get(node, ())) > 1]
            case "in_touch":
                return [node for node in self._held if graph.has(graph.agent, "CLOSE", node)]
        return None

    @cached_property
    def _inside(self) -> list[Pair]:
        return list(self._graph.pairs("INSIDE"))

    @cached_property
    def _containment(self) -> list[Pair]:
        """The INSIDE edges that lead to a container rather than a room."""
        return [pair for pair in self._inside if pair[1] not in self._graph.rooms]

    @cached_property
    def _rooms(self) -> Mapping[int, Sequence[int]]:
        """The rooms that a node is directly inside."""
        return adjacency([pair for pair in self._inside if pair[1] in self._graph.rooms])

    @cached_property
    def _roomless(self) -> list[int]:
        """The nodes that are in a container and not directly in a room."""
        return [node for node, _ in self._containment if node not in self._rooms]

    def _containers_around(self, node: int) -> list[int]:
        """The containers through which the simulator looks for a room, while there is just one at each level."""
        return transitive(node, self._sole_container)

    def _sole_container(self, node: int) -> Sequence[int]:
        around = self._graph.targets(node, "INSIDE")
        return around if len(around) == 1 and node not in self._rooms else ()

    def _has_neighbour(self, room: int) -> bool:
        graph = self._graph
        is_linked = any(graph.sources(room, each) or graph.targets(room, each) for each in ("ON", "CLOSE"))
        return is_linked or bool(graph.targets(room, "INSIDE"))

    def _stays_in_a_room(self, node: int) -> bool:
        """Whether its containers put it in a room. One that is in a hand loses its contents at the next walk."""
        return self._home(node) is not None and set(self._held).isdisjoint(self._containers_around(node))

    def _home(self, node: int) -> int | None:
        """The room that a walk to the node enters."""
        rooms = self._rooms.get(node, ())
        if len(rooms) == 1 and node not in self._graph.rooms:  # nearly every node, and quicker than asking the graph
            return rooms[0]
        return self._graph.room_of(node)
