"""The predicates that are worked out afresh for each state: the agent's situation, its history, and the geometry."""

from collections.abc import Iterable

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.edges import Pair
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.words import EDGE_WORDS, POSTURE_WORDS, SEAT_PROPERTIES

_AGENT_EDGES = {"went": "CLOSE", "facing": "FACING", "holding_right": "HOLDS_RH", "holding_left": "HOLDS_LH"}
_FALSE_AT_START = frozenset({"at", "brushed", "picks_room", "picks_origin", "taken_from_beside", "in_sight"})
_ORIGINS = {"taken_from_top": "ON", "taken_from_inside": "INSIDE"}


def situation_facts(predicate: str, graph: Graph) -> list[Fact] | None:
    """None for a predicate that is not one of these."""
    names = graph.names
    if predicate in POSTURE_WORDS:
        return [(predicate,)] if graph.holds((predicate,)) else []
    if predicate == "touching":
        is_touching = any(graph.has(node, "CLOSE", graph.agent) for node in graph.targets(graph.agent, "CLOSE"))
        return [(predicate,)] if is_touching else []
    if (pairs := _pairs(predicate, graph)) is not None:
        return [(predicate, names[first], names[second]) for first, second in pairs]
    members = _members(predicate, graph)
    return None if members is None else [(predicate, names[node]) for node in members]


def _pairs(predicate: str, graph: Graph) -> Iterable[Pair] | None:
    match predicate:
        case "next_to" | "faces":
            return [pair for pair in graph.pairs(EDGE_WORDS[predicate]) if pair[0] != graph.agent]
        case "between":
            return graph.pairs("BETWEEN")
        case "poured":  # only Pour leaves an object both in a hand and inside something
            around = [(node, place) for node in graph.held_by(graph.agent) for place in graph.targets(node, "INSIDE")]
            return [(node, place) for node, place in around if place not in graph.rooms]
        case _ if relation := _ORIGINS.get(predicate):
            return [(node, place) for node, (place, how) in graph.remembered.items() if how == relation]
    return None


def _members(predicate: str, graph: Graph) -> Iterable[int] | None:
    agent = graph.agent
    if predicate in _FALSE_AT_START:
        return ()
    if predicate in _AGENT_EDGES:
        return graph.targets(agent, _AGENT_EDGES[predicate])
    match predicate:
        case "has_neighbour":
            return [room for room in graph.rooms if _has_neighbour(room, graph)]
        case "here":
            return _rooms_around(agent, graph)
        case "resting_on":
            beneath = map(graph.nodes.__getitem__, graph.seats_of(agent))
            return [node.id for node in beneath if not node.properties.isdisjoint(SEAT_PROPERTIES)]
        case "unlisted":
            return () if graph.provenance.listed is None else graph.nodes.keys() - graph.provenance.listed
        case "mentioned" | "familiar":
            return graph.named_by(agent)
        case "remembered":
            return graph.remembered
        case "held_at_start" | "moved":
            return graph.held_by(agent)
        case "dropped":
            return [node for node in graph.held_by(agent) if len(_rooms_around(node, graph)) > 1]
        case "in_touch":
            return [node for node in graph.held_by(agent) if graph.has(agent, "CLOSE", node)]
    return None


def _rooms_around(node: int, graph: Graph) -> frozenset[int]:
    """The rooms that a node is directly inside."""
    return graph.rooms.intersection(graph.targets(node, "INSIDE"))


def _has_neighbour(room: int, graph: Graph) -> bool:
    is_linked = any(graph.sources(room, each) or graph.targets(room, each) for each in ("ON", "CLOSE"))
    return is_linked or bool(graph.targets(room, "INSIDE"))
