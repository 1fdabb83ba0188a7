"""Sets a scene up as a program's preconditions describe it, in the format of VirtualHome's program data set.

First each label is bound to a node. That is done greedily, in the order of mention: a label takes the free node for
which the most of its preconditions hold already, or a new node if none is free. Then the graph is edited, in phases, to
make the preconditions true.
"""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.kit.written.binding import Label, free_objects
from groundplan.worlds.virtualhome.formats import labels
from groundplan.worlds.virtualhome.sim.classes import fold, known_classes
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import Mention
from groundplan.worlds.virtualhome.sim.verbs import SITTING_CAPACITY
from groundplan.worlds.virtualhome.sim.view import Node

_STATES = {
    **{"is_on": "switched_on", "is_off": "switched_off", "plugged": "plugged_in", "unplugged": "plugged_out"},
    **{word: word for word in ("open", "closed", "clean", "dirty", "free", "occupied", "sitting", "lying")},
    "sit": "sitting",
}
_RELATIONS = {
    "location": "location",
    "inside": "inside",
    "in": "on",
    "on": "on",
    "facing": "faces",
    "atreach": "next_to",
}
_WORDS = {fold(written): word for written, word in (_STATES | _RELATIONS).items()}

# A phase may undo part of an earlier one, as a move ends nearness. Words that are not listed come last.
_PHASES = (("location",), ("free",), ("on", "inside"), ("sitting", "lying"), ("occupied",))
_STATES_OF_A_NEW_NODE = {"CAN_OPEN": "CLOSED", "HAS_SWITCH": "OFF", "HAS_PLUG": "PLUGGED_IN"}
_SEATS = {"sitting": ("SITTABLE", "seated"), "lying": ("LIEABLE", "lying_down")}
# `1`, `(1)` or `1.0`, or `2.352` with a label before the id.
_NUMBER = re.compile(r"\(?(?:([0-9]{1,18})\.)??([0-9]{1,18})(?:\.0)?\)?")


class Precondition(NamedTuple):
    place: str
    word: str
    mentions: tuple[Mention, ...]


def read_preconditions(document: Document) -> list[Precondition]:
    items = document.json
    if isinstance(items, dict):
        items = items.get("preconditions", [items])
    if not isinstance(items, list):
        raise InputError(f'{document.place}: expected a list such as [{{"is_off": ["tv", "1"]}}]')
    found = []
    for number, item in enumerate(items, 1):
        place = f"{document.place}, precondition {number}"
        if not isinstance(item, dict):
            raise InputError(f'{place}: expected an object such as {{"is_off": ["tv", "1"]}}')
        found += [_precondition(written, objects, place) for written, objects in item.items()]
    return found


def _precondition(written: str, objects: Any, place: str) -> Precondition:
    word = _WORDS.get(fold(written))
    if word is None:
        raise InputError(f"{place}: unknown precondition {written[:60]!r}{suggest(written, _STATES | _RELATIONS)}")
    is_nested = isinstance(objects, list) and all(isinstance(item, list) for item in objects)
    mentions = tuple(_mention(item, place) for item in (objects if is_nested else [objects]))
    if len(mentions) != (arity := 2 if word in _RELATIONS.values() else 1):
        raise InputError(f"{place}: {written} takes {arity} object(s), found {len(mentions)}")
    return Precondition(place, word, mentions)


def _mention(item: Any, place: str) -> Mention:
    match item:
        case [str(name), number] if found := _NUMBER.fullmatch(str(number).strip()):
            return Mention(name.strip(), int(found[2]), int(found[1]) if found[1] else None)
    raise InputError(f'{place}: expected a name and a number, such as ["tv", "1"], found {repr(item)[:60]}')


def with_preconditions(graph: Graph, preconditions: Sequence[Precondition], numbers: str | None) -> Graph:
    """The graph in which the preconditions hold. It remembers their labels, for the program to share."""
    mentions = [mention for condition in preconditions for mention in condition.mentions]
    by_label = labels.are_labels(mentions, graph, numbers)
    setup = _Setup(graph, preconditions)
    for condition in preconditions:
        try:
            for mention in condition.mentions:
                setup.bind(mention, by_label)
        except InputError as error:
            raise InputError(f"{condition.place}: {error}") from None
    last_phase = {condition.word for condition in preconditions}.difference(*_PHASES)
    for words in (*_PHASES, last_phase):
        setup.establish([condition for condition in preconditions if condition.word in words])
    return setup.graph.with_provenance(labels=setup.binding)


class _Setup:
    def __init__(self, graph: Graph, preconditions: Sequence[Precondition]) -> None:
        self.graph, self._preconditions = graph, preconditions
        self.binding: dict[Label, int] = {}

    def bind(self, mention: Mention, by_label: bool) -> None:
        """Binds the mention to a node, which is added to the scene if need be."""
        label, graph = labels.label_of(mention), self.graph
        if label in self.binding:
            return
        if by_label:
            free = free_objects(label, labels.nodes_named(mention.name, graph), self.binding)
            node = max(free, key=lambda node: self._fit(label, node)) if free else self._add(mention.name)
        elif mention.number in graph.nodes:
            node = labels.node_by_id(mention, graph)
        else:
            node = self._add(mention.name, mention.number)
        self.binding[label] = node

    def _fit(self, label: Label, node: int) -> int:
        """How many of the label's preconditions hold already if it means this node. An unbound label may mean any."""
        binding, met = {**self.binding, label: node}, 0

        def options(mention: Mention) -> list[int]:
            bound = binding.get(labels.label_of(mention))
            return labels.nodes_named(mention.name, self.graph) if bound is None else [bound]

        for _, word, mentions in self._preconditions:
            if label in map(labels.label_of, mentions):
                met += any(self._holds(word, *nodes) for nodes in product(*map(options, mentions)))
        return met

    def _holds(self, word: str, *nodes: int) -> bool:
        if word == "location":
            return self.graph.room_of(nodes[0]) == nodes[1]
        if word in ("free", "occupied"):
            return bool(self.graph.sources(nodes[0], "ON")) == (word == "occupied")
        return self.graph.holds((word, *(self.graph.names[node] for node in nodes)))

    def _add(self, name: str, node_id: int | None = None) -> int:
        """Adds a node of this class from the object table, and returns its id."""
        graph, classes = self.graph, known_classes()
        spellings = ["_".join(name.lower().split()), *(kind for kind in classes if fold(kind) == fold(name))]
        kind = next((kind for kind in spellings if kind in classes), None)
        if kind is None:
            raise InputError(f"neither the scene nor the object table has a {name[:60]}{suggest(name, classes)}")
        properties = classes[kind].properties
        states = frozenset(state for needed, state in _STATES_OF_A_NEW_NODE.items() if needed in properties)
        node_id = max(graph.nodes) + 1 if node_id is None else node_id
        node = Node(node_id, kind, classes[kind].category or "placable_objects", properties, states)
        self.graph = graph.with_node(node, f"{kind}.{node_id} was added to the scene, for the preconditions")
        return node_id

    def establish(self, conditions: Sequence[Precondition]) -> None:
        added: list[Fact] = []
        removed: list[Fact] = []
        for place, word, mentions in conditions:
            nodes, graph = [self.binding[labels.label_of(mention)] for mention in mentions], self.graph
            names = [graph.names[node] for node in nodes]
            if word == "free":
                removed += [("on", graph.names[thing], names[0]) for thing in graph.sources(nodes[0], "ON")]
            elif word == "occupied":
                pillows = [self._add("pillow") for _ in range(self._places_left(nodes[0]))]
                added += [("on", self.graph.names[pillow], names[0]) for pillow in pillows]
            elif word in _SEATS:
                if names != [AGENT]:
                    raise InputError(f"{place}: only the first character can be {word}, not {names[0]}")
                added.append(self._resting(word))
            elif word != "location":
                added.append((word, *names))
            elif not self._holds(word, *nodes):
                added.append(("inside", *names))
        try:
            self.graph = self.graph.edited(added, removed)
        except InputError as error:
            # Which precondition is at fault is not known, so only the file is named.
            raise InputError(f"{conditions[0].place.rpartition(', ')[0]}: {error}") from None

    def _resting(self, word: str) -> Fact:
        """The agent sits or lies on what it is on already, or else on the seat in its room with the most space."""
        graph, (needed, posture) = self.graph, _SEATS[word]
        room = graph.room_of(graph.agent)
        seats = [key for key, node in graph.nodes.items() if needed in node.properties and graph.room_of(key) == room]
        seats = [*graph.targets(graph.agent, "ON"), *sorted(seats, key=self._places_left, reverse=True)]
        return (word, graph.names[seats[0]]) if seats else (posture,)

    def _places_left(self, seat: int) -> int:
        return SITTING_CAPACITY.get(self.graph.nodes[seat].class_name, 1) - len(self.graph.sources(seat, "ON"))
