"""Checks a file's nodes and edges, supplies what they lack, and makes a graph of them."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from groundplan.errors import InputError
from groundplan.worlds.virtualhome.formats.records import NodeRecord, Records
from groundplan.worlds.virtualhome.sim.classes import describe
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.edges import Edge, EdgeTable, Relation
from groundplan.worlds.virtualhome.sim.graph import Details, Graph, Provenance
from groundplan.worlds.virtualhome.sim.view import CHARACTER, ROOMS, Node, NodeIndex, View
from groundplan.worlds.virtualhome.sim.words import LEFT, NAMED, RELATIONS


def assemble(records: Records, prefix: str, details: Callable[[], Details]) -> Graph:
    """`prefix` is what error messages put before `edges[17]`."""
    nodes = _nodes(records.nodes, prefix)
    relations = _relations(records.edges, nodes, prefix)
    agent_was_added = CHARACTER not in [node.class_name for node in nodes.values()]
    if agent_was_added:
        agent = max(nodes) + 1 if 1 in nodes else 1
        nodes[agent] = Node(agent, CHARACTER, "Characters")
    draft = Draft(View(NodeIndex.of(nodes.values()), nodes, relations, {}))
    notes = [] if records.edges else ["the scene has no edges, so its objects are in no room"]
    if not draft.rooms:
        notes.append("the scene has no rooms, so nothing can be walked to")
    for character in draft.characters:
        if draft.rooms and draft.room_of(character) is None:
            room = _likely_room(draft, character, details)
            draft.link(character, "INSIDE", room)
            if not agent_was_added:
                notes.append(f"character {character} is in no room, so it was put in {draft.names[room]}")
    return Graph(draft, Provenance(details, tuple(notes), agent_was_added))


def _nodes(records: Sequence[NodeRecord], prefix: str) -> dict[int, Node]:
    if not records:
        raise InputError(f"{prefix}nodes: the scene has no nodes")
    nodes: dict[int, Node] = {}
    for index, node in enumerate(map(_node, records)):
        if not node.class_name:
            raise InputError(f'{prefix}nodes[{index}]: "class_name" is empty')
        first = nodes.setdefault(node.id, node)
        if first is not node and first != node:  # an exact repetition does no harm
            first_index = [other.id for other in records].index(node.id)
            raise InputError(
                f"{prefix}nodes[{index}]: id {node.id} is on two different nodes: this {node.class_name} "
                f"and the {first.class_name} at nodes[{first_index}]"
            )
    return nodes


@lru_cache(maxsize=4096)
def _node(record: NodeRecord) -> Node:
    kind = _kind(record.class_name, record.category, record.properties, record.other_properties)
    return Node(record.id, *kind, _word_set((record.states or ()) + record.other_states))


@lru_cache(maxsize=4096)
def _kind(
    class_name: str, category: str | None, properties: tuple[str, ...] | None, others: tuple[str, ...]
) -> tuple[str, str | None, frozenset[str]]:
    """A node's class, category and properties, normalised. The object table supplies what the file leaves out."""
    class_name = class_name.strip()
    if class_name.lower() == CHARACTER:
        class_name = CHARACTER
    if not category:
        category = describe(class_name).category
    elif category.strip().lower() in ("rooms", "room"):
        category = ROOMS
    own = describe(class_name).properties if properties is None else _word_set(properties)
    return class_name, category, own | _word_set(others)


@lru_cache(maxsize=4096)
def _word_set(words: tuple[str, ...]) -> frozenset[str]:
    return frozenset("_".join(word.upper().split()) for word in words) - {""}


def _relations(edges: Sequence[Edge], nodes: Mapping[int, Node], prefix: str) -> dict[str, Relation]:
    """The edges by relation, checked in the same pass. CLOSE edges, which are most and seldom read, stay in place."""
    groups: dict[str, list[Edge]] = {name: [] for name in (*RELATIONS, LEFT, NAMED)}
    grouped_or_faulty = [
        edge for edge in edges if edge.relation_type != "CLOSE" or edge.from_id not in nodes or edge.to_id not in nodes
    ]
    for edge in grouped_or_faulty:
        if edge.from_id not in nodes or edge.to_id not in nodes:
            missing = edge.to_id if edge.from_id in nodes else edge.from_id
            raise InputError(
                f"{prefix}edges[{edges.index(edge)}]: the edge {edge.from_id} {edge.relation_type} "
                f"{edge.to_id} names node {missing}, which is not in the scene"
            )
        groups[edge.relation_type].append(edge)
    return {name: Relation(EdgeTable(name, edges if name == "CLOSE" else own)) for name, own in groups.items()}


def _likely_room(graph: View, character: int, read_details: Callable[[], Details]) -> int:
    """The room of what the character is at, else the one that its box is in, else the first."""
    rooms = [node_id for node_id in graph.nodes if node_id in graph.rooms]
    for relation in ("INSIDE", "ON", "SITTING", "CLOSE"):
        for neighbour in graph.targets(character, relation):
            if (room := graph.room_of(neighbour)) is not None:
                return room
    details = read_details()
    boxes = {node_id: details.get(node_id, {}).get("bounding_box") for node_id in (character, *rooms)}
    return next((room for room in rooms if _stands_in(boxes[character], boxes[room])), rooms[0])


def _stands_in(box: Any, room: Any) -> bool:
    """Whether the centre of a box is over the floor of a room's box. Axes 0 and 2 are the horizontal ones."""
    try:
        return all(abs(box["center"][i] - room["center"][i]) <= room["size"][i] / 2 for i in (0, 2))
    except (TypeError, LookupError, OverflowError):  # boxes are optional, and nothing else depends on them
        return False
