"""A character about to act: what it can reach and see, and the conditions that verbs share."""

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.view import AGENT
from groundplan.worlds.virtualhome.sim.words import OPPOSITE, POSTURE_WORDS


class Refusal(Exception):
    """Why a step cannot run, and the facts at fault with the truth values that it needed."""

    def __init__(self, reason: str, *unmet: tuple[Fact, bool]) -> None:
        self.reason, self.unmet = reason, unmet


class Actor:
    __slots__ = ("id", "scene")

    def __init__(self, scene: Draft, character: int) -> None:
        self.scene, self.id = scene, character

    def __str__(self) -> str:
        return self.name(self.id)

    def name(self, node: int) -> str:
        name = self.scene.names[node]
        return "the agent" if name == AGENT else name

    def class_of(self, node: int) -> str:
        return self.scene.nodes[node].class_name

    def has_property(self, node: int, name: str) -> bool:
        return name in self.scene.nodes[node].properties

    def is_in_state(self, node: int, state: str) -> bool:
        return state in self.scene.nodes[node].states

    def refusal(self, reason: str, needed: bool, word: str, *nodes: int) -> Refusal:
        """A refusal over a fact about this character. The goal language speaks only of the agent."""
        if self.id != self.scene.agent:
            return Refusal(reason)
        return Refusal(reason, ((word, *(self.scene.names[node] for node in nodes)), needed))

    def posture(self) -> str | None:
        """The goal word for how the character rests, or None if it stands."""
        states = self.scene.nodes[self.id].states
        return next((word for word, state in POSTURE_WORDS.items() if state in states), None)

    def is_close_to(self, node: int) -> bool:
        """Directly, or through one neighbour that is close to the node or bears it."""
        scene = self.scene
        if scene.has(self.id, "CLOSE", node):
            return True
        neighbours = set(scene.targets(self.id, "CLOSE"))
        return not (
            neighbours.isdisjoint(scene.targets(node, "ON")) and neighbours.isdisjoint(scene.sources(node, "CLOSE"))
        )

    def room(self) -> int:
        return self.room_of(self.id)

    def room_of(self, node: int) -> int:
        room = self.scene.room_of(node)
        if room is None:
            raise Refusal(f"{self.name(node)} is in no room")
        return room

    def need_close(self, node: int) -> None:
        if not self.is_close_to(node):
            raise self.refusal(f"{self} is not close to {self.name(node)}", True, "near", node)

    def need_facing(self, node: int) -> None:
        faced = self.scene.targets(self.id, "FACING")
        if node not in faced and not any(self.scene.has(other, "FACING", node) for other in faced):
            raise self.refusal(f"{self} is not facing {self.name(node)}", True, "facing", node)

    def need_holding(self, node: int) -> None:
        if node not in self.scene.held_by(self.id):
            raise self.refusal(f"{self} is not holding {self.name(node)}", True, "holding", node)

    def need_free_hand(self) -> str:
        hand = self.scene.free_hand(self.id)
        if hand is None:
            held = self.scene.held_by(self.id)
            reason = f"{self} has no free hand: it holds {' and '.join(map(self.name, held))}"
            unmet = [fault for node in held for fault in self.refusal(reason, False, "holding", node).unmet]
            raise Refusal(reason, *unmet)
        return hand

    def need_uncovered(self, node: int) -> None:
        for container in self.scene.targets(node, "INSIDE"):
            if container not in self.scene.rooms and self.is_in_state(container, "CLOSED"):
                reason = f"{self.name(node)} is inside {self.name(container)}, which is closed"
                raise Refusal(reason, (("closed", self.scene.names[container]), False))

    def need_property(self, node: int, *accepted: str, or_class: tuple[str, ...] = ()) -> None:
        found = self.scene.nodes[node]
        if found.properties.isdisjoint(accepted) and found.class_name not in or_class:
            raise Refusal(f"{self.name(node)} lacks the property {' or '.join(accepted)}")

    def need_state(self, node: int, state: str) -> None:
        if not self.is_in_state(node, state):
            (fact,) = self.scene.state_facts(node, [state])
            (opposite,) = self.scene.state_facts(node, [OPPOSITE[state]])
            if self.is_in_state(node, OPPOSITE[state]):
                raise Refusal(f"{self.name(node)} is {_spoken(opposite)}, not {_spoken(fact)}", (fact, True))
            raise Refusal(f"{self.name(node)} is neither {_spoken(fact)} nor {_spoken(opposite)}", (fact, True))

    def forbid_state(self, node: int, state: str) -> None:
        if self.is_in_state(node, state):
            (fact,) = self.scene.state_facts(node, [state])
            raise Refusal(f"{self.name(node)} is {_spoken(fact)}", (fact, False))


def _spoken(fact: Fact) -> str:
    return fact[0].replace("_", " ")
