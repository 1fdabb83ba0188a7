"""What can be asked of a scene graph, whether finished or in the middle of a change."""

from collections.abc import Collection, Iterable, Mapping

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.edges import Pair, Relation
from groundplan.worlds.virtualhome.sim.words import (
    AGENT_EDGE_WORDS,
    CHARACTER_WORDS,
    EDGE_WORDS,
    HANDS,
    POSTURE_WORDS,
    RESTING_WORDS,
    STATE_WORDS,
    WORDS,
)

AGENT = "agent"
CHARACTER = "character"
ROOMS = "Rooms"

_WORD_OF_STATE = {state: word for word, state in STATE_WORDS.items()}
_WORD_OF_POSTURE = {state: word for word, state in POSTURE_WORDS.items()}
PLACEMENT_WORDS = {"ON": "on", "INSIDE": "inside"}


class Node(Struct, frozen=True, gc=False):
    id: int
    class_name: str
    category: str | None
    properties: frozenset[str]
    states: frozenset[str]


class Roster(Struct, frozen=True):
    """What no step changes about a scene's nodes."""

    characters: tuple[int, ...]
    """The agent, then the others by rising id, which is how `<charN>` counts them."""
    names: dict[int, str]
    ids: dict[str, int]
    rooms: frozenset[int]
    body_parts: tuple[int, ...]

    @classmethod
    def of(cls, nodes: Collection[Node], agent: int | None = None) -> "Roster":
        """The agent is the character with the lowest id, unless one is given."""
        found = [node.id for node in nodes if node.class_name == CHARACTER]
        characters = tuple(sorted(found, key=lambda node: (node != agent, node)))
        names = {node.id: f"{node.class_name}.{node.id}" for node in nodes}
        names[characters[0]] = AGENT
        return cls(
            characters,
            names,
            dict(zip(names.values(), names, strict=True)),
            frozenset([node.id for node in nodes if node.category == ROOMS]),
            tuple([node.id for node in nodes if "BODY_PART" in node.properties]),
        )


class View:
    __slots__ = ("nodes", "relations", "remembered", "roster")

    def __init__(
        self,
        roster: Roster,
        nodes: Mapping[int, Node],
        relations: Mapping[str, Relation],
        remembered: Mapping[int, tuple[int, str]],
    ) -> None:
        self.roster = roster
        self.nodes = nodes
        self.relations = relations
        self.remembered = remembered
        """Where Grab took each object from: the place, and the relation to it."""

    @property
    def agent(self) -> int:
        return self.roster.characters[0]

    @property
    def names(self) -> Mapping[int, str]:
        return self.roster.names

    @property
    def ids(self) -> Mapping[str, int]:
        return self.roster.ids

    @property
    def rooms(self) -> frozenset[int]:
        return self.roster.rooms

    def has(self, source: int, relation: str, target: int) -> bool:
        return self.relations[relation].has(source, target)

    def pairs(self, relation: str) -> Iterable[Pair]:
        return self.relations[relation].pairs()

    def targets(self, node_id: int, relation: str) -> tuple[int, ...]:
        return self.relations[relation].targets(node_id)

    def sources(self, node_id: int, relation: str) -> tuple[int, ...]:
        return self.relations[relation].sources(node_id)

    def held_by(self, character: int) -> tuple[int, ...]:
        return self.targets(character, "HOLDS_RH") + self.targets(character, "HOLDS_LH")

    def seats_of(self, character: int) -> tuple[int, ...]:
        """What the character rests on. StandUp leaves its ON edge behind, so of several seats only the last counts."""
        beneath = self.targets(character, "ON")
        seats = [key for key in beneath if not self.nodes[key].properties.isdisjoint(("SITTABLE", "LIEABLE"))]
        return tuple(key for key in beneath if key not in seats[:-1])

    def free_hand(self, character: int) -> str | None:
        return next((hand for hand in HANDS if not self.targets(character, hand)), None)

    def targets_in_set_order(self, node_id: int, relation: str) -> list[int]:
        """As the official simulator meets them: it takes the first of a Python set of ids."""
        return list(set(self.targets(node_id, relation)))

    def room_of(self, node_id: int) -> int | None:
        """The room that the simulator finds a node in. It finds none for a node in two containers alone."""
        rooms = self.rooms
        if node_id in rooms:
            return node_id
        around = self.targets_in_set_order(node_id, "INSIDE")
        if len(around) > 1:
            return next((place for place in around if place in rooms), None)
        seen = set()
        while around and around[0] not in seen:
            if around[0] in rooms:
                return around[0]
            seen.add(around[0])
            around = self.targets_in_set_order(around[0], "INSIDE")
        return None

    def holds(self, fact: Fact) -> bool:
        word, ids, agent = fact[0], self.roster.ids, self.agent
        objects = [ids[name] for name in fact[1:] if name in ids]
        if not WORDS.get(word) == len(objects) == len(fact) - 1:
            return False
        if word in CHARACTER_WORDS:
            word, agent = CHARACTER_WORDS[word], objects.pop(0)
            if agent not in self.roster.characters:
                return False
        if word in STATE_WORDS:
            return STATE_WORDS[word] in self.nodes[objects[0]].states
        if word in EDGE_WORDS:
            return self.has(objects[0], EDGE_WORDS[word], objects[1])
        if word in AGENT_EDGE_WORDS:
            return self.has(agent, AGENT_EDGE_WORDS[word], objects[0])
        if word in POSTURE_WORDS:
            return POSTURE_WORDS[word] in self.nodes[agent].states
        if word in RESTING_WORDS:
            return RESTING_WORDS[word] in self.nodes[agent].states and objects[0] in self.seats_of(agent)
        if word == "wearing":
            return self.has(objects[0], "ON", agent)
        return objects[0] in self.held_by(agent)

    def facts(self) -> list[Fact]:
        """The true facts, sorted, without the derived ones and the geometry between objects."""
        names = self.names
        facts = [fact for node in self.nodes.values() for fact in self.state_facts(node.id, node.states)]
        for relation, word in PLACEMENT_WORDS.items():
            facts += [(word, names[source], names[target]) for source, target in self.pairs(relation)]
        for word, relation in AGENT_EDGE_WORDS.items():
            facts += [(word, names[target]) for target in self.targets(self.agent, relation)]
        return sorted(facts)

    def state_facts(self, node_id: int, states: Collection[str]) -> list[Fact]:
        name = self.roster.names[node_id]
        facts: list[Fact] = [(_WORD_OF_STATE[state], name) for state in states if state in _WORD_OF_STATE]
        if name == AGENT:
            facts += [(_WORD_OF_POSTURE[state],) for state in states if state in _WORD_OF_POSTURE]
        return facts
