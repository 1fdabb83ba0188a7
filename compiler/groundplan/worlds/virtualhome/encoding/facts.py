"""A scene graph as facts in the predicates of the rules. Each predicate is computed only if it is read."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from functools import cache, cached_property, lru_cache

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact, Facts
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.words import POSTURE_WORDS, STATE_WORDS

_PROPERTY_NAMES = {"surface": "SURFACES", "container": "CONTAINERS", "openable": "CAN_OPEN"}
_EDGES = {"on": "ON", "next_to": "CLOSE", "faces": "FACING", "between": "BETWEEN"}
_AGENT_EDGES = {"went": "CLOSE", "facing": "FACING", "holding_right": "HOLDS_RH", "holding_left": "HOLDS_LH"}
_FALSE_AT_START = frozenset({"at", "brushed", "moved", "dropped"})

# The 1.0 and 2.x releases name some classes differently.
_RENAMED = (
    ("kitchen", "dining_room"),
    ("livingroom", "home_office"),
    ("fridge", "freezer"),
    ("tv", "television"),
    ("sofa", "couch"),
    ("coffeemaker", "coffe_maker"),
)


def scene_of(graph: Graph) -> Scene[Graph]:
    constant = _constant_part(_SameNodes(graph))
    facts = constant.facts.overlaid(_GraphFacts(graph).of)
    return Scene(graph, constant.objects, facts, constant.aliases, notes=graph.notes)


class _SameNodes:
    """Graphs that come from one reading share a roster, and differ only in states and edges."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph

    def __hash__(self) -> int:
        return id(self.graph.roster)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _SameNodes) and self.graph.roster is other.graph.roster


@lru_cache(maxsize=2)
def _constant_part(key: _SameNodes) -> Scene[Graph]:
    graph, names = key.graph, key.graph.names
    objects = {names[node_id]: node.class_name for node_id, node in graph.nodes.items()}
    classes = set(objects.values())
    aliases = {"character": AGENT, f"character.{graph.agent}": AGENT}
    for pair in _RENAMED:
        aliases.update({one: other for one, other in (pair, pair[::-1]) if other in classes and one not in classes})
    alike: dict[tuple[str, frozenset[str]], list[str]] = {}
    for node_id, node in graph.nodes.items():
        alike.setdefault((node.class_name, node.properties), []).append(names[node_id])

    def having(predicate: str) -> list[Fact]:
        wanted = _PROPERTY_NAMES.get(predicate) or predicate.upper()
        groups = (group for (kind, own), group in alike.items() if wanted in own or predicate in _traits(kind))
        return [(predicate, name) for group in groups for name in group]

    return Scene(graph, objects, Facts(having), aliases)


@cache
def _traits(class_name: str) -> frozenset[str]:
    rows = read_table("virtualhome", "classes")
    return frozenset(trait for row in rows if fnmatchcase(class_name, row["class"]) for trait in row["traits"].split())


class _GraphFacts:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    def of(self, predicate: str) -> list[Fact] | None:
        """None for a property, which no step changes."""
        names = self._graph.names
        if predicate in POSTURE_WORDS:
            return [(predicate,)] if self._graph.holds((predicate,)) else []
        if predicate == "touching":
            agent = self._graph.agent
            is_touching = any(self._graph.has(key, "CLOSE", agent) for key in self._graph.targets(agent, "CLOSE"))
            return [(predicate,)] * is_touching
        if (pairs := self._pairs(predicate)) is not None:
            return [(predicate, names[first], names[second]) for first, second in pairs]
        members = self._members(predicate)
        return None if members is None else [(predicate, names[key]) for key in members]

    def _pairs(self, predicate: str) -> Iterable[tuple[int, int]] | None:
        graph = self._graph
        match predicate:
            case "next_to" | "faces":
                return [pair for pair in graph.pairs(_EDGES[predicate]) if pair[0] != graph.agent]
            case "on" | "between":
                return graph.pairs(_EDGES[predicate])
            case "in_room":
                return [(key, room) for key, rooms in self._rooms.items() for room in rooms if key != graph.agent]
            case "contained" | "poured":
                held = graph.held_by(graph.agent)
                return [pair for pair in self._containment if (pair[0] in held) == (predicate == "poured")]
            case "home":
                homes = ((key, self._home(key)) for key in graph.nodes)
                return [(key, room) for key, room in homes if room is not None]
            case "housed_by":
                return [(key, box) for key in self._roomless for box in self._boxes_around(key)]
            case "taken_from_top" | "taken_from_inside":
                relation = "ON" if predicate == "taken_from_top" else "INSIDE"
                return [(key, place) for key, (place, how) in graph.remembered.items() if how == relation]
        return None

    def _members(self, predicate: str) -> Iterable[int] | None:
        graph = self._graph
        if predicate in _FALSE_AT_START:
            return ()
        if predicate in _AGENT_EDGES:
            return graph.targets(graph.agent, _AGENT_EDGES[predicate])
        if state := STATE_WORDS.get(predicate):
            return [key for key, node in graph.nodes.items() if state in node.states]
        match predicate:
            case "room":
                return graph.rooms
            case "here":
                return self._rooms.get(graph.agent, ())
            case "walkable":
                return [*graph.rooms, *self._rooms, *filter(self._is_housed, self._roomless)]
            case "resting_on":
                return graph.seats_of(graph.agent)
            case "remembered":
                return graph.remembered
            case "held_at_start":
                return graph.held_by(graph.agent)
            case "in_touch":
                return [key for key in graph.held_by(graph.agent) if graph.has(graph.agent, "CLOSE", key)]
        return None

    @cached_property
    def _inside(self) -> list[tuple[int, int]]:
        return list(self._graph.pairs("INSIDE"))

    @cached_property
    def _containment(self) -> list[tuple[int, int]]:
        rooms = self._graph.rooms
        return [pair for pair in self._inside if pair[1] not in rooms]

    @cached_property
    def _rooms(self) -> Mapping[int, list[int]]:
        """The rooms that a node is directly inside."""
        rooms: dict[int, list[int]] = {}
        every_room = self._graph.rooms
        for key, place in self._inside:
            if place in every_room:
                rooms.setdefault(key, []).append(place)
        return rooms

    @cached_property
    def _roomless(self) -> list[int]:
        return [key for key, _ in self._containment if key not in self._rooms]

    def _boxes_around(self, key: int) -> Iterator[int]:
        """The containers through which the simulator looks for a room, while there is just one at each level."""
        seen = {key}
        while len(around := self._graph.targets(key, "INSIDE")) == 1 or key in self._rooms:
            if key in self._rooms or (key := around[0]) in seen:
                return
            seen.add(key)
            yield key

    def _is_housed(self, key: int) -> bool:
        boxes = list(self._boxes_around(key))
        is_carried = not set(boxes).isdisjoint(self._graph.held_by(self._graph.agent))
        return bool(boxes) and boxes[-1] in self._rooms and not is_carried

    def _home(self, key: int) -> int | None:
        if key in self._graph.rooms:
            return key
        if key not in self._rooms and self._is_housed(key):
            *_, key = self._boxes_around(key)
            if len(self._graph.targets(key, "INSIDE")) > 1:
                return None
        rooms = self._rooms.get(key, ())
        is_carried = key in self._held
        return rooms[0] if len(rooms) == 1 and not is_carried else None

    @cached_property
    def _held(self) -> tuple[int, ...]:
        return self._graph.held_by(self._graph.agent)
