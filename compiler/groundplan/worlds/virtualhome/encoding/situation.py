"""The predicates that are worked out afresh for each state: the agent's situation, its history, and the geometry."""

from collections.abc import Callable, Iterable
from functools import partial

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.edges import Pair
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.words import POSTURE_WORDS, SEAT_PROPERTIES


def situation_facts(predicate: str, graph: Graph) -> list[Fact] | None:
    """None for a predicate that is not one of these."""
    names = graph.names
    if members := _MEMBERS.get(predicate):
        return [(predicate, names[node]) for node in members(graph)]
    if pairs := _PAIRS.get(predicate):
        return [(predicate, names[first], names[second]) for first, second in pairs(graph)]
    if predicate in POSTURE_WORDS:
        return [(predicate,)] if POSTURE_WORDS[predicate] in graph.nodes[graph.agent].states else []
    if predicate == "touching":
        is_touching = any(graph.has(node, "CLOSE", graph.agent) for node in graph.targets(graph.agent, "CLOSE"))
        return [(predicate,)] if is_touching else []
    return None


def _from_agent(relation: str, graph: Graph) -> Iterable[int]:
    return graph.targets(graph.agent, relation)


def _held(graph: Graph) -> Iterable[int]:
    return graph.held_by(graph.agent)


def _seats(graph: Graph) -> Iterable[int]:
    beneath = map(graph.nodes.__getitem__, graph.seats_of(graph.agent))
    return [node.id for node in beneath if not node.properties.isdisjoint(SEAT_PROPERTIES)]


def _unlisted(graph: Graph) -> Iterable[int]:
    return () if graph.provenance.listed is None else graph.nodes.keys() - graph.provenance.listed


def _between_objects(relation: str, graph: Graph) -> Iterable[Pair]:
    return [pair for pair in graph.pairs(relation) if pair[0] != graph.agent]


def _poured(graph: Graph) -> Iterable[Pair]:
    """Only Pour leaves an object both in a hand and inside something."""
    around = [(node, place) for node in _held(graph) for place in graph.targets(node, "INSIDE")]
    return [(node, place) for node, place in around if place not in graph.rooms]


def _taken_from(relation: str, graph: Graph) -> Iterable[Pair]:
    return [(node, place) for node, (place, how) in graph.remembered.items() if how == relation]


def _rooms_around(node: int, graph: Graph) -> frozenset[int]:
    """The rooms that a node is directly inside."""
    return graph.rooms.intersection(graph.targets(node, "INSIDE"))


def _has_neighbour(room: int, graph: Graph) -> bool:
    is_linked = any(graph.sources(room, each) or graph.targets(room, each) for each in ("ON", "CLOSE"))
    return is_linked or bool(graph.targets(room, "INSIDE"))


_FALSE_AT_START = ("at", "brushed", "picks_room", "picks_origin", "taken_from_beside", "in_sight")

_MEMBERS: dict[str, Callable[[Graph], Iterable[int]]] = {
    **dict.fromkeys(_FALSE_AT_START, lambda graph: ()),
    "went": partial(_from_agent, "CLOSE"),
    "facing": partial(_from_agent, "FACING"),
    "holding_right": partial(_from_agent, "HOLDS_RH"),
    "holding_left": partial(_from_agent, "HOLDS_LH"),
    "here": lambda graph: _rooms_around(graph.agent, graph),
    "resting_on": _seats,
    "held_at_start": _held,
    "moved": _held,
    "dropped": lambda graph: [node for node in _held(graph) if len(_rooms_around(node, graph)) > 1],
    "in_touch": lambda graph: [node for node in _held(graph) if graph.has(graph.agent, "CLOSE", node)],
    "remembered": lambda graph: graph.remembered,
    "mentioned": lambda graph: graph.named_by(graph.agent),
    "familiar": lambda graph: graph.named_by(graph.agent),
    "unlisted": _unlisted,
    "has_neighbour": lambda graph: [room for room in graph.rooms if _has_neighbour(room, graph)],
}

_PAIRS: dict[str, Callable[[Graph], Iterable[Pair]]] = {
    "next_to": partial(_between_objects, "CLOSE"),
    "faces": partial(_between_objects, "FACING"),
    "between": lambda graph: graph.pairs("BETWEEN"),
    "poured": _poured,
    "taken_from_top": partial(_taken_from, "ON"),
    "taken_from_inside": partial(_taken_from, "INSIDE"),
}
