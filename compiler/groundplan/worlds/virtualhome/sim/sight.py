"""What the agent could see if it looked around: whatever is in its room and not shut away.

A thing's own room edge may be stale. It lags one room behind while the thing is carried, and stays so when the thing is
put down. So a thing is taken to be wherever its carrier is, and only what has no carrier is where its edge says.
"""

from collections.abc import Iterable

from groundplan.worlds.virtualhome.sim.edges import Adjacency, Pair, adjacency
from groundplan.worlds.virtualhome.sim.view import View
from groundplan.worlds.virtualhome.sim.words import GRABBED_WITHOUT_THE_PROPERTY, HANDS


def visible_nodes(graph: View) -> list[int]:
    """By id. The room itself and its doors are among them, and the agent is not."""
    room = graph.room_of(graph.agent)
    inside = list(graph.pairs("INSIDE"))
    # A dropped thing is inside two rooms, and the later edge is the true one.
    own_room = {node: place for node, place in inside if place in graph.rooms}
    held = [(holder, thing) for hand in HANDS for holder, thing in graph.pairs(hand)]
    in_a_hand = {thing for _, thing in held}

    def goes_with_its_place(node: int) -> bool:
        is_fixed = node in own_room and not _is_portable(graph, node)
        return not (is_fixed or node in in_a_hand)

    placed = [(place, node) for node, place in [*inside, *graph.pairs("ON")] if place not in graph.rooms]
    carrying: list[Pair] = [*held, *[(place, node) for place, node in placed if goes_with_its_place(node)]]
    loads, carried = adjacency(carrying), {node for _, node in carrying}

    here = [node for node, place in own_room.items() if place == room and node not in carried]
    if room is not None:
        here += [room, *graph.sources(room, "BETWEEN")]
    contained = {(node, place) for node, place in inside if place not in graph.rooms and node not in in_a_hand}
    # Two curtains may be inside each other. Neither hides the other.
    shut_in = [node for node, box in contained if box in graph.closed_around(node) and (box, node) not in contained]
    return sorted(_with_loads([graph.agent, *here], loads) - _with_loads(shut_in, loads) - {graph.agent})


def _is_portable(graph: View, node_id: int) -> bool:
    node = graph.nodes[node_id]
    return "GRABBABLE" in node.properties or node.class_name in GRABBED_WITHOUT_THE_PROPERTY


def _with_loads(nodes: Iterable[int], loads: Adjacency) -> set[int]:
    """The nodes, and all that they carry at any depth."""
    found = set(nodes)
    pending = list(found)
    while pending:
        new = set(loads.get(pending.pop(), ())) - found
        found |= new
        pending += new
    return found
