"""A character about to act: what it can reach and see, and the conditions that verbs share."""

from groundplan.model.scene import AGENT
from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.words import OPPOSITE, POSTURE_WORDS, WORD_OF_STATE


class Actor:
    """Each `need_` and `forbid_` method checks one precondition, and raises a Refusal if it is not met."""

    __slots__ = ("graph", "id")

    def __init__(self, graph: Draft, character: int) -> None:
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
        states = self.graph.nodes[self.id].states
        return next((word for word, state in POSTURE_WORDS.items() if state in states), None)

    def is_close_to(self, node: int) -> bool:
        """Whether the character is CLOSE to the node, to what the node is ON, or to something CLOSE to the node."""
        graph = self.graph
        if graph.has(self.id, "CLOSE", node):
            return True
        near = set(graph.targets(self.id, "CLOSE"))
        return not near.isdisjoint(graph.targets(node, "ON")) or not near.isdisjoint(graph.sources(node, "CLOSE"))

    def room(self) -> int:
        return self.room_of(self.id)

    def room_of(self, node: int) -> int:
        room = self.graph.room_of(node)
        if room is None:
            raise Refusal(f"{self.name(node)} is in no room")
        return room

    def need_close(self, node: int) -> None:
        if not self.is_close_to(node):
            raise self.refusal(f"{self} is not close to {self.name(node)}", True, "near", node)

    def need_facing(self, node: int) -> None:
        """It is enough to face something that faces the node."""
        faced = self.graph.targets(self.id, "FACING")
        if node not in faced and not any(self.graph.has(other, "FACING", node) for other in faced):
            raise self.refusal(f"{self} is not facing {self.name(node)}", True, "facing", node)

    def need_holding(self, node: int) -> None:
        if node not in self.graph.held_by(self.id):
            raise self.refusal(f"{self} is not holding {self.name(node)}", True, "holding", node)

    def need_free_hand(self) -> str:
        hand = self.graph.free_hand(self.id)
        if hand is None:
            held = self.graph.held_by(self.id)
            reason = f"{self} has no free hand: it holds {' and '.join(map(self.name, held))}"
            unmet = [fault for node in held for fault in self.refusal(reason, False, "holding", node).unmet]
            raise Refusal(reason, *unmet)
        return hand

    def need_not_shut_in(self, node: int) -> None:
        for container in self.graph.targets(node, "INSIDE"):
            if container not in self.graph.rooms and self.is_in_state(container, "CLOSED"):
                reason = f"{self.name(node)} is inside {self.name(container)}, which is closed"
                raise Refusal(reason, (("closed", self.graph.names[container]), False))

    def need_property(self, node: int, *accepted: str, or_class: tuple[str, ...] = ()) -> None:
        found = self.graph.nodes[node]
        if found.properties.isdisjoint(accepted) and found.class_name not in or_class:
            raise Refusal(f"{self.name(node)} lacks the property {' or '.join(accepted)}")

    def need_state(self, node: int, state: str) -> None:
        if not self.is_in_state(node, state):
            word, opposite = WORD_OF_STATE[state], WORD_OF_STATE[OPPOSITE[state]]
            unmet = (word, self.graph.names[node]), True
            if self.is_in_state(node, OPPOSITE[state]):
                raise Refusal(f"{self.name(node)} is {spoken(opposite)}, not {spoken(word)}", unmet)
            raise Refusal(f"{self.name(node)} is neither {spoken(word)} nor {spoken(opposite)}", unmet)

    def forbid_state(self, node: int, state: str) -> None:
        if self.is_in_state(node, state):
            word = WORD_OF_STATE[state]
            raise Refusal(f"{self.name(node)} is {spoken(word)}", ((word, self.graph.names[node]), False))


def spoken(word: str) -> str:
    return word.replace("_", " ")
