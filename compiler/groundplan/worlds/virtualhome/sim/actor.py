"""A character about to act: what it can reach and see, and how a refusal speaks of it."""

from typing import Generic, TypeVar

from groundplan.model.scene import AGENT
from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.view import View
from groundplan.worlds.virtualhome.sim.words import WORD_OF_POSTURE

Graph_co = TypeVar("Graph_co", bound=View, covariant=True)


class Actor(Generic[Graph_co]):
    """A condition is given an actor in any `View`, and an effect one in a `Draft`, which it writes to."""

    __slots__ = ("graph", "id")

    def __init__(self, graph: Graph_co, character: int) -> None:
        self.graph, self.id = graph, character

    def __str__(self) -> str:
        return self.name(self.id)

    def name(self, node: int) -> str:
        name = self.graph.names[node]
        return "the agent" if name == AGENT else name

    def class_of(self, node: int) -> str:
        return self.graph.nodes[node].class_name

    def has_property(self, node: int, name: str) -> bool:
        return name in self.graph.nodes[node].properties

    def is_in_state(self, node: int, state: str) -> bool:
        return state in self.graph.nodes[node].states

    def refusal(self, reason: str, needed: bool, word: str, *nodes: int) -> Refusal:
        """A refusal because `word(nodes)` does not have the truth value `needed`.

        Such words describe the agent, so for any other character the refusal names no fact.
        """
        if self.id != self.graph.agent:
            return Refusal(reason)
        return Refusal(reason, ((word, *(self.graph.names[node] for node in nodes)), needed))

    def posture(self) -> str | None:
        """The goal word for how the character rests, or None if it stands."""
        for state, word in WORD_OF_POSTURE.items():
            if self.is_in_state(self.id, state):
                return word
        return None

    def held(self) -> tuple[int, ...]:
        return self.graph.held_by(self.id)

    def is_close_to(self, node: int) -> bool:
        """Whether the character is CLOSE to the node, to what the node is ON, or to something CLOSE to the node."""
        graph = self.graph
        if graph.has(self.id, "CLOSE", node):
            return True
        near = set(graph.targets(self.id, "CLOSE"))
        return not near.isdisjoint(graph.targets(node, "ON")) or not near.isdisjoint(graph.sources(node, "CLOSE"))

    def everything_close(self) -> set[int]:
        """The nodes of which `is_close_to` is true, found by following the same edges outward."""
        graph = self.graph
        near = graph.targets(self.id, "CLOSE")
        found = set(near)
        for node in near:
            found.update(graph.sources(node, "ON"), graph.targets(node, "CLOSE"))
        return found

    def everything_faced(self) -> set[int]:
        """What the character faces, and what those things face."""
        faced = self.graph.targets(self.id, "FACING")
        return set(faced).union(*[self.graph.targets(node, "FACING") for node in faced])

    def room(self) -> int:
        return self.room_of(self.id)

    def room_of(self, node: int) -> int:
        room = self.graph.room_of(node)
        assert room is not None, "a condition of the verb asks for a room"
        return room
