"""The predicates that say where a node is and in what state. They have facts for much of a scene.

A node's facts, which are those that have it first, depend only on the node, its own ON and INSIDE edges, whether it is
held, and the same of the containers around it. So they can be worked out for a few nodes alone.
"""

from collections.abc import Collection, Iterable, Sequence
from itertools import compress
from operator import is_not

from groundplan.model.facts import Fact
from groundplan.worlds.kit import transitive
from groundplan.worlds.virtualhome.sim.edges import Pair
from groundplan.worlds.virtualhome.sim.view import View
from groundplan.worlds.virtualhome.sim.words import STATE_WORDS

PREDICATES = frozenset({*STATE_WORDS, "walkable", "on", "in_room", "contained", "home", "housed_by"})


def changes_of_state(one: View, other: View) -> list[tuple[int, frozenset[str]]]:
    """The nodes that a step has written between two states of a scene, with the states that just one of them has."""
    if one.nodes is other.nodes:
        return []
    written = compress(one.nodes, map(is_not, one.nodes.values(), other.nodes.values()))  # both have one order
    return [(node, one.nodes[node].states ^ other.nodes[node].states) for node in written]


def moved_nodes(one: View, other: View) -> set[int]:
    """All the nodes whose other facts may differ between two states of a scene, and few others."""
    if one.relations is other.relations:
        return set()
    moved = one.relations["INSIDE"].differing_sources(other.relations["INSIDE"])
    moved |= set(one.held_by(one.agent)).symmetric_difference(other.held_by(other.agent))
    # A node that was inside a moved one, and is no longer, has moved too. So one state's edges are enough.
    contents = other.relations["INSIDE"].sources
    nodes = moved.union(*[transitive(node, contents) for node in moved if contents(node)])
    return nodes | one.relations["ON"].differing_sources(other.relations["ON"])


class Whereabouts:
    """The facts of some nodes of a graph, by default of all."""

    def __init__(self, graph: View, nodes: Collection[int] | None = None) -> None:
        self._graph, self._held = graph, graph.held_by(graph.agent)
        self._nodes = graph.nodes if nodes is None else {key: graph.nodes[key] for key in nodes}
        inside, rooms = self._edges("INSIDE"), graph.rooms
        self._room_edges = [pair for pair in inside if pair[1] in rooms]
        self._container_edges = [pair for pair in inside if pair[1] not in rooms]
        self._last_room = dict(self._room_edges)
        """For each node that is directly inside a room. Few are inside several."""
        self._roomless = [node for node, _ in self._container_edges if node not in self._last_room]
        """The nodes that are in a container and not directly in a room."""

    def of(self, predicate: str) -> list[Fact]:
        """For one of `PREDICATES`."""
        names = self._graph.names
        if state := STATE_WORDS.get(predicate):
            return [(predicate, names[node.id]) for node in self._nodes.values() if state in node.states]
        if predicate == "walkable":
            return [(predicate, names[node]) for node in self._walkable()]
        return [(predicate, names[node], names[place]) for node, place in self._places(predicate)]

    def _walkable(self) -> list[int]:
        rooms = self._graph.rooms.intersection(self._nodes)
        return [*rooms, *self._last_room, *filter(self._stays_in_a_room, self._roomless)]

    def _places(self, predicate: str) -> Iterable[Pair]:
        match predicate:
            case "on":
                return self._edges("ON")
            case "in_room":
                return [pair for pair in self._room_edges if pair[0] != self._graph.agent]
            case "contained":
                return [pair for pair in self._container_edges if pair[0] not in self._held]
            case "home":
                return self._homes()
            case _:  # housed_by
                return [(node, container) for node in self._roomless for container in self._containers_around(node)]

    def _edges(self, relation: str) -> Iterable[Pair]:
        if self._nodes is self._graph.nodes:
            return self._graph.pairs(relation)
        targets = self._graph.relations[relation].targets
        return [(node, target) for node in self._nodes for target in targets(node)]

    def _homes(self) -> Iterable[Pair]:
        """The room that a walk to each node enters. For most it is the one room that they are in."""
        graph, homes = self._graph, self._last_room.copy()
        in_several = [node for node, room in self._room_edges if room != homes[node]]
        for node in (*graph.rooms.intersection(self._nodes), *in_several, *self._roomless):
            if (room := graph.room_of(node)) is not None:
                homes[node] = room
        return homes.items()

    def _stays_in_a_room(self, node: int) -> bool:
        """Whether its containers put it in a room. One that is in a hand loses its contents at the next walk."""
        return self._graph.room_of(node) is not None and set(self._held).isdisjoint(self._containers_around(node))

    def _containers_around(self, node: int) -> list[int]:
        """The containers through which the simulator looks for a room, while there is just one at each level."""
        return transitive(node, self._sole_container)

    def _sole_container(self, node: int) -> Sequence[int]:
        around = self._graph.targets(node, "INSIDE")
        return around if len(around) == 1 and around[0] not in self._graph.rooms else ()
