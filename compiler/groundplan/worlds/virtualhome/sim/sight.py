"""What the agent could see if it looked around: whatever is in its room and not shut away.

A thing's own room edge may be stale. It lags one room behind while the thing is carried, and stays so when the thing is
put down. So a thing is taken to be wherever its carrier is, and only what has no carrier is where its edge says.
"""

from collections.abc import Iterable, Mapping

from groundplan.worlds.virtualhome.sim.edges import Adjacency, adjacency
from groundplan.worlds.virtualhome.sim.view import View
from groundplan.worlds.virtualhome.sim.words import GRABBED_WITHOUT_THE_PROPERTY, HANDS


def visible_nodes(graph: View) -> list[int]:
    """By id. The room itself and its doors are among them, and the agent is not."""
    # A dropped thing is inside two rooms, and the later edge is the true one.
    own_room = {node: place for node, place in graph.pairs("INSIDE") if place in graph.rooms}
    loads = _loads(graph, own_room)
    carried = {node for load in loads.values() for node in load}
    # Things may carry each other, or lie on what is in no room. Their own edges are then all there is to go by.
    carried &= _with_loads(own_room.keys() - carried, loads)

    room = graph.room_of(graph.agent)
    here = [node for node, place in own_room.items() if place == room and node not in carried]
    if room is not None:
        here += [room, *graph.sources(room, "BETWEEN")]
    # Unity may find a whole counter inside a dishwasher, by their boxes. So furniture does not hide its load with it.
    shut_in = _shut_in(graph)
    hidden = shut_in | _with_loads(shut_in & carried, loads)
    return sorted(_with_loads([graph.agent, *here], loads) - hidden - {graph.agent})


def _loads(graph: View, own_room: Mapping[int, int]) -> Adjacency:
    """What each node carries: in its hands, on it or in it. Furniture with a room edge of its own is not carried."""
    held = {thing: holder for hand in HANDS for holder, thing in graph.pairs(hand)}
    carrying = [(holder, thing) for thing, holder in held.items()]
    for node, place in [*graph.pairs("INSIDE"), *graph.pairs("ON")]:
        if place not in graph.rooms and node not in held and (node not in own_room or _is_portable(graph, node)):
            carrying.append((place, node))
    return adjacency(carrying)


def _shut_in(graph: View) -> set[int]:
    """What is directly inside something closed. What is poured stays in the hand, and curtains contain each other."""
    held = {thing for character in graph.characters for thing in graph.held_by(character)}
    contained = [(node, box) for node, box in graph.pairs("INSIDE") if box not in graph.rooms and node not in held]
    return {node for node, box in contained if box in graph.closed_around(node) and not graph.has(box, "INSIDE", node)}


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
