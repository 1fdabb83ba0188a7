"""A VirtualHome scene graph as an immutable value."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.editing import edit
from groundplan.worlds.virtualhome.sim.view import CHARACTER, Node, NodeIndex, View
from groundplan.worlds.virtualhome.sim.words import PROPERTIES, RELATIONS, STATES

Details: TypeAlias = Mapping[int, Mapping[str, Any]]


class Provenance(Struct, frozen=True):
    """What the file held besides the graph, and what groundplan added to it."""

    details: Callable[[], Details] = dict
    """Each node as the file has it, with the box and prefab name that no verb reads. Decoded on demand."""
    notes: tuple[str, ...] = ()
    agent_was_added: bool = False
    helpers_added: int = 0
    """How many characters were added for `--agents`. They are the last ones."""
    labels: Mapping[tuple[str, int], int] = {}
    """The nodes that the preconditions' labels stand for."""
    listed: frozenset[int] | None = None
    """The nodes that an EAI task lets a program name."""


class Graph(View):
    __slots__ = ("provenance",)

    def __init__(self, content: View, provenance: Provenance) -> None:
        super().__init__(content.index, content.nodes, content.relations, content.remembered)
        self.provenance = provenance

    @property
    def notes(self) -> tuple[str, ...]:
        """What the reader supplied or mended, for the user to be told."""
        notes = []
        if self.provenance.agent_was_added:
            notes.append(f"the scene has no character, so one was added, with id {self.agent}")
        for node in self.characters[len(self.characters) - self.provenance.helpers_added :]:
            notes.append(f"<char{self.characters.index(node)}> was added to the scene, as {self.names[node]}")
        return (*notes, *self.provenance.notes)

    def with_provenance(self, **changes: Any) -> "Graph":
        return Graph(self, replace(self.provenance, **changes))

    def with_node(self, node: Node, *notes: str) -> "Graph":
        """With a new node, in the agent's room."""
        nodes = {**self.nodes, node.id: node}
        draft = Draft(View(NodeIndex.of(nodes.values()), nodes, self.relations, self.remembered))
        if (room := self.room_of(self.agent)) is not None and node.id not in draft.rooms:
            draft.link(node.id, "INSIDE", room)
        return Graph(draft, replace(self.provenance, notes=(*self.provenance.notes, *notes)))

    def with_characters(self, count: int) -> "Graph":
        """With at least this many. A new one takes the id after the last one's, as in Unity, or else a new highest."""
        graph = self
        while len(characters := graph.characters) < count:
            node_id = max(graph.nodes) + 1 if characters[-1] + 1 in graph.nodes else characters[-1] + 1
            graph = graph.with_node(Node(node_id, CHARACTER, "Characters"))
            graph = graph.with_provenance(helpers_added=graph.provenance.helpers_added + 1)
        return graph

    def with_agent(self, character: int) -> "Graph":
        """The same scene with this character as the agent, and without notes or labels."""
        index = self.index if character == self.agent else NodeIndex.of(self.nodes.values(), character)
        return Graph(View(index, self.nodes, self.relations, self.remembered), Provenance(self.provenance.details))

    def after(self, draft: Draft) -> "Graph":
        """This graph with a draft's changes. The draft is not to be used again."""
        return Graph(draft, self.provenance)

    def edited(self, added: Iterable[Fact], removed: Iterable[Fact]) -> "Graph":
        """With these facts made true or false, and with what follows from that: see `editing`."""
        draft = Draft(self)
        edit(draft, added, removed)
        return self.after(draft)

    def with_agent_id(self, node_id: int) -> "Graph":
        """With the added agent under this id. Unchanged if the id is taken or none was added."""
        if not self.provenance.agent_was_added or node_id in self.nodes:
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
        return Graph(View(NodeIndex.of(nodes.values()), nodes, relations, remembered), self.provenance)

    def to_document(self) -> dict[str, Any]:
        """The graph as the official simulator loads it."""
        details = self.provenance.details()
        nodes = [_node_document(node, details.get(node.id, {})) for node in self.nodes.values()]
        edges = []
        for relation in RELATIONS:
            edges += [{"from_id": a, "relation_type": relation, "to_id": b} for a, b in self.pairs(relation)]
        return {"nodes": nodes, "edges": edges}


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
