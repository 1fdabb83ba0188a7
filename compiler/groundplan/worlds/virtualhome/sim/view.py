"""Queries on a scene graph. `Graph`, which is immutable, and `Draft`, which is being changed, both inherit them."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.kit import transitive
from groundplan.worlds.virtualhome.sim import words
from groundplan.worlds.virtualhome.sim.edges import Pair, Relation

CHARACTER = "character"
ROOMS = "Rooms"


Remembered = Mapping[int, tuple[int, str]]
"""Where Grab took each object from: the place, and the relation to it."""


class Node(Struct, frozen=True, gc=False):
    id: int
    class_name: str
    category: str | None
    properties: frozenset[str] = frozenset()
    states: frozenset[str] = frozenset()


class NodeIndex(Struct, frozen=True, eq=False, weakref=True):
    """What no step changes about a scene's nodes. The states of a run share one, so it is compared by identity."""

    nodes: Collection[Node]
    """For their classes and properties. Their states are those of the time when the index was made."""
    characters: tuple[int, ...]
    """The agent, then the others by rising id, which is how `<charN>` counts them."""
    names: dict[int, str]
    ids: dict[str, int]
    rooms: frozenset[int]
    body_parts: tuple[int, ...]

    @classmethod
    def of(cls, nodes: Collection[Node], agent: int | None = None) -> "NodeIndex":
        """The agent is the character with the lowest id, unless one is given."""
        found = [node.id for node in nodes if node.class_name == CHARACTER]
        characters = tuple(sorted(found, key=lambda node: (node != agent, node)))
        names = {node.id: f"{node.class_name}.{node.id}" for node in nodes}
        names[characters[0]] = AGENT
        return cls(
            tuple(nodes),
            characters,
            names,
            dict(zip(names.values(), names, strict=True)),
            frozenset([node.id for node in nodes if node.category == ROOMS]),
            tuple([node.id for node in nodes if "BODY_PART" in node.properties]),
        )


class View:
    __slots__ = ("agent", "characters", "ids", "index", "names", "nodes", "relations", "remembered", "rooms")

    def __init__(
        self, index: NodeIndex, nodes: Mapping[int, Node], relations: Mapping[str, Relation], remembered: Remembered
    ) -> None:
        self.index = index
        self.nodes = nodes
        self.relations = relations
        self.remembered = remembered
        self.agent, self.characters = index.characters[0], index.characters
        self.names, self.ids, self.rooms = index.names, index.ids, index.rooms

    def has(self, source: int, relation: str, target: int) -> bool:
        return self.relations[relation].has(source, target)

    def pairs(self, relation: str) -> Iterable[Pair]:
        return self.relations[relation].pairs()

    def targets(self, node_id: int, relation: str) -> tuple[int, ...]:
        return self.relations[relation].targets(node_id)

    def sources(self, node_id: int, relation: str) -> tuple[int, ...]:
        return self.relations[relation].sources(node_id)

    def held_by(self, character: int) -> tuple[int, ...]:
        return self.relations["HOLDS_RH"].targets(character) + self.relations["HOLDS_LH"].targets(character)

    def named_by(self, character: int) -> set[int]:
        """What the character's steps have named. Whatever it holds must have been."""
        return {*self.targets(character, words.NAMED), *self.held_by(character)}

    def seats_of(self, character: int) -> tuple[int, ...]:
        """What the character rests on. StandUp leaves its ON edge behind, so of several seats only the last counts."""
        beneath = self.targets(character, "ON")
        seats = [key for key in beneath if not self.nodes[key].properties.isdisjoint(words.SEAT_PROPERTIES)]
        return tuple(key for key in beneath if key not in seats[:-1] and not self.has(character, words.LEFT, key))

    def free_hand(self, character: int) -> str | None:
        return next((hand for hand in words.HANDS if not self.targets(character, hand)), None)

    def targets_in_set_order(self, node_id: int, relation: str) -> list[int]:
        """In the order of a Python set of ids. Where the official simulator needs one target, it takes that first."""
        return list(set(self.targets(node_id, relation)))

    def room_of(self, node_id: int) -> int | None:
        """The room that the official simulator finds a node in.

        A node with several INSIDE edges has a room only if one of them leads straight to it. Otherwise the simulator
        climbs from container to container, by the first edge of each.
        """
        if node_id in self.rooms:
            return node_id
        around: Sequence[int] = self.relations["INSIDE"].targets(node_id)
        if len(around) != 1:
            around = list(set(around))
        elif around[0] not in self.rooms:
            around = transitive(node_id, lambda node: self.targets_in_set_order(node, "INSIDE")[:1])
        for place in around:
            if place in self.rooms:
                return place
        return None

    def nodes_in_rooms(self) -> set[int]:
        """The nodes that `room_of` finds a room for. Nearly all are directly inside one, and need no more asking."""
        direct = set(self.rooms).union(*[self.sources(room, "INSIDE") for room in self.rooms])
        return direct.union([node for node in self.nodes.keys() - direct if self.room_of(node) is not None])

    def closed_around(self, node_id: int) -> list[int]:
        """The closed containers that a node is directly inside."""
        around = self.targets(node_id, "INSIDE")
        return [place for place in around if "CLOSED" in self.nodes[place].states and place not in self.rooms]

    def holds(self, fact: Fact) -> bool:
        """Whether a fact in goal words is true. One with an unknown word or object is false."""
        word, ids = fact[0], self.ids
        try:
            if word in words.EDGE_WORDS and len(fact) == 3:
                return self.relations[words.EDGE_WORDS[word]].has(ids[fact[1]], ids[fact[2]])
            if word in words.STATE_WORDS and len(fact) == 2:
                return words.STATE_WORDS[word] in self.nodes[ids[fact[1]]].states
            nodes = [ids[name] for name in fact[1:]]
        except KeyError:
            return False
        if words.WORDS.get(word) != len(nodes):
            return False
        if word in words.CHARACTER_WORDS:
            return nodes[0] in self.characters and self._is_true_of(words.CHARACTER_WORDS[word], *nodes)
        return self._is_true_of(word, self.agent, *nodes)

    def _is_true_of(self, word: str, character: int, *objects: int) -> bool:
        """For a word about the agent."""
        if word in words.AGENT_EDGE_WORDS:
            return self.has(character, words.AGENT_EDGE_WORDS[word], objects[0])
        if word in words.POSTURE_WORDS:
            return words.POSTURE_WORDS[word] in self.nodes[character].states
        if word in words.RESTING_WORDS:
            return words.RESTING_WORDS[word] in self.nodes[character].states and objects[0] in self.seats_of(character)
        if word == "wearing":
            return self.has(objects[0], "ON", character)
        return objects[0] in self.held_by(character)

    def facts(self) -> list[Fact]:
        """The true facts, sorted, without the derived ones and the geometry between objects."""
        names = self.names
        facts = [fact for node in self.nodes.values() for fact in self.state_facts(node.id, node.states)]
        for relation, word in words.PLACEMENT_WORDS.items():
            facts += [(word, names[source], names[target]) for source, target in self.pairs(relation)]
        for word, relation in words.AGENT_EDGE_WORDS.items():
            facts += [(word, names[target]) for target in self.targets(self.agent, relation)]
        return sorted(facts)

    def state_facts(self, node_id: int, states: Collection[str]) -> list[Fact]:
        """The facts for those of these states that have a goal word. Only the agent's posture has one."""
        name = self.names[node_id]
        facts: list[Fact] = [(words.WORD_OF_STATE[state], name) for state in states if state in words.WORD_OF_STATE]
        if name == AGENT:
            facts += [(words.WORD_OF_POSTURE[state],) for state in states if state in words.WORD_OF_POSTURE]
        return facts
