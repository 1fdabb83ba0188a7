"""A VirtualHome scene graph as an immutable value."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.editing import edit
from groundplan.worlds.virtualhome.sim.view import CHARACTER, Node, Roster, View
from groundplan.worlds.virtualhome.sim.words import PROPERTIES, RELATIONS, STATES

__all__ = ["Graph", "Node", "Origin"]

Details: TypeAlias = Mapping[int, Mapping[str, Any]]


class Origin(Struct, frozen=True):
    """What a graph keeps from its reading."""

    details: Callable[[], Details] = dict
    """Each node as the file has it, with the box and prefab name that no verb reads. Decoded on demand."""
    notes: tuple[str, ...] = ()
    agent_was_added: bool = False
    helpers_added: int = 0
    labels: Mapping[tuple[str, int], int] = {}
    """The nodes that the preconditions' labels stand for."""


class Graph(View):
    __slots__ = ("_origin",)

    def __init__(self, content: View, origin: Origin) -> None:
        super().__init__(content.roster, content.nodes, content.relations, content.remembered)
        self._origin = origin

    @property
    def agent_was_added(self) -> bool:
        return self._origin.agent_was_added

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader supplied or mended, for the user to be told."""
        characters = self.roster.characters
        first = [f"the scene has no character, so one was added, with id {self.agent}"] * self.agent_was_added
        helpers = characters[len(characters) - self._origin.helpers_added :]
        others = [f"<char{characters.index(node)}> was added to the scene, as {self.names[node]}" for node in helpers]
        return (*first, *others, *self._origin.notes)

    @property
    def labels(self) -> Mapping[tuple[str, int], int]:
        return self._origin.labels

    def with_labels(self, labels: Mapping[tuple[str, int], int]) -> "Graph":
        return Graph(self, replace(self._origin, labels=labels))

    def with_node(self, node: Node, *notes: str) -> "Graph":
        """With a new node, in the agent's room."""
        nodes = {**self.nodes, node.id: node}
        draft = Draft(View(Roster.of(nodes.values()), nodes, self.relations, self.remembered))
        if (room := self.room_of(self.agent)) is not None and node.id not in draft.rooms:
            draft.link(node.id, "INSIDE", room)
        return Graph(draft, replace(self._origin, notes=(*self._origin.notes, *notes)))

    def with_characters(self, count: int) -> "Graph":
        """With at least this many. A new one takes the next id, as in Unity, or if that is in use, the highest."""
        graph = self
        while len(characters := graph.roster.characters) < count:
            node_id = max(graph.nodes) + 1 if characters[-1] + 1 in graph.nodes else characters[-1] + 1
            graph = graph.with_node(Node(node_id, CHARACTER, "Characters", frozenset(), frozenset()))
            graph = Graph(graph, replace(graph._origin, helpers_added=graph._origin.helpers_added + 1))
        return graph

    def led_by(self, character: int) -> "Graph":
        """The same scene with this character as the agent, and with nothing to tell the user."""
        roster = self.roster if character == self.agent else Roster.of(list(self.nodes.values()), character)
        return Graph(View(roster, self.nodes, self.relations, self.remembered), Origin(self._origin.details))

    def after(self, draft: Draft) -> "Graph":
        """This graph with a draft's changes. The draft is not to be used again."""
        return Graph(draft, self._origin)

    def edited(self, added: Iterable[Fact], removed: Iterable[Fact]) -> "Graph":
        """With these facts made true or false. A state displaces its opposite, and a place the former one."""
        draft = Draft(self)
        edit(draft, added, removed)
        return self.after(draft)

    def with_agent_id(self, node_id: int) -> "Graph":
        """With the added agent under this id. Unchanged if the id is taken or none was added."""
        if not self.agent_was_added or node_id in self.nodes:
            return self
        old = self.agent

        def renamed(other: int) -> int:
            return node_id if other == old else other

        nodes = {renamed(key): node for key, node in self.nodes.items()}
        nodes[node_id] = replace(nodes[node_id], id=node_id)
        relations = {}
        for name, relation in self.relations.items():
            # The file does not mention an added agent, so all its edges are new ones.
            pairs = [(node_id, renamed(target)) for target in relation.new_targets.get(old, ())]
            pairs += [(renamed(source), node_id) for source in relation.new_sources.get(old, ())]
            relations[name] = relation.isolating(old).isolating(node_id).adding(pairs)
        remembered = {key: (renamed(place), how) for key, (place, how) in self.remembered.items()}
        return Graph(View(Roster.of(nodes.values()), nodes, relations, remembered), self._origin)

    def to_document(self) -> dict[str, Any]:
        """The graph as the official simulator loads it."""
        details = self._origin.details()
        return {
            "nodes": [_node_document(node, details.get(node.id, {})) for node in self.nodes.values()],
            "edges": [
                {"from_id": source, "relation_type": relation, "to_id": target}
                for relation in RELATIONS
                for source, target in self.pairs(relation)
            ],
        }


def _node_document(node: Node, details: Mapping[str, Any]) -> dict[str, Any]:
    document = {"id": node.id, "class_name": node.class_name, "category": node.category}
    # The official loader raises on a word that it does not know, and ignores a key that it does not know.
    words: dict[str, Any] = {}
    for key, own, known in ("properties", node.properties, PROPERTIES), ("states", node.states, STATES):
        words[key] = sorted(own & known)
        if not own <= known:
            words[f"other_{key}"] = sorted(own - known)
    rest = {key: value for key, value in details.items() if key not in document and key not in words}
    if "bounding_box" in rest:
        box = rest["bounding_box"]
        is_whole = isinstance(box, dict) and "center" in box and "size" in box
        rest["bounding_box"] = {"center": box["center"], "size": box["size"]} if is_whole else None
    return document | words | rest
