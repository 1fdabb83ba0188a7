"""Sets a scene up as a program's preconditions describe it, in the format of VirtualHome's program data set."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.formats.labels import Label, are_labels, instances, label_of
from groundplan.worlds.virtualhome.formats.program import node_by_id
from groundplan.worlds.virtualhome.sim.classes import fold, known_classes
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import Mention
from groundplan.worlds.virtualhome.sim.verbs import ROOM_TO_SIT
from groundplan.worlds.virtualhome.sim.view import AGENT, Node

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

# Each turn may undo some of an earlier one: a move, for one, ends nearness.
_TURNS = (("location",), ("free",), ("on", "inside"), ("sitting", "lying"), ("occupied",))
_AT_REST = {"CAN_OPEN": "CLOSED", "HAS_SWITCH": "OFF", "HAS_PLUG": "PLUGGED_IN"}
_SEATS = {"sitting": ("SITTABLE", "seated"), "lying": ("LIEABLE", "lying_down")}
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


def prepared(graph: Graph, preconditions: Sequence[Precondition], numbers: str | None) -> Graph:
    """The graph in which the preconditions hold. It remembers their labels, for the program to share."""
    mentions = [mention for condition in preconditions for mention in condition.mentions]
    by_label = numbers == "labels" if numbers else are_labels(mentions, graph, {})
    setup = _Setup(graph, preconditions)
    for condition in preconditions:
        try:
            for mention in condition.mentions:
                setup.bind(mention, by_label)
        except InputError as error:
            raise InputError(f"{condition.place}: {error}") from None
    last_turn = {condition.word for condition in preconditions}.difference(*_TURNS)
    for words in (*_TURNS, last_turn):
        setup.establish([condition for condition in preconditions if condition.word in words])
    return setup.graph.with_labels({label_of(mention): setup.node(mention) for mention in mentions})


class _Setup:
    def __init__(self, graph: Graph, preconditions: Sequence[Precondition]) -> None:
        self.graph, self._preconditions = graph, preconditions
        self._nodes: dict[Label, int] = {}

    def node(self, mention: Mention) -> int:
        return self._nodes[label_of(mention)]

    def bind(self, mention: Mention, by_label: bool) -> None:
        """To the instance that fits the preconditions best as it is, or else to a new one."""
        label, graph = label_of(mention), self.graph
        if label in self._nodes:
            return
        if by_label:
            free = [node for node in instances(mention.name, graph) if node not in self._taken(label)]
            node = max(free, key=lambda node: self._fit(label, node)) if free else self._add(mention.name)
        elif mention.number in graph.nodes:
            node = node_by_id(mention, graph)
        else:
            node = self._add(mention.name, mention.number)
        self._nodes[label] = node

    def _taken(self, label: Label) -> list[int]:
        return [node for other, node in self._nodes.items() if other[0] == label[0]]

    def _fit(self, label: Label, node: int) -> int:
        graph, chosen, met = self.graph, {**self._nodes, label: node}, 0
        for _, word, mentions in self._preconditions:
            if label in map(label_of, mentions):
                options = [
                    [chosen[label_of(m)]] if label_of(m) in chosen else instances(m.name, graph) for m in mentions
                ]
                met += any(self._holds(word, *nodes) for nodes in product(*options))
        return met

    def _holds(self, word: str, *nodes: int) -> bool:
        if word == "location":
            return self.graph.room_of(nodes[0]) == nodes[1]
        if word in ("free", "occupied"):
            return bool(self.graph.sources(nodes[0], "ON")) == (word == "occupied")
        return self.graph.holds((word, *(self.graph.names[node] for node in nodes)))

    def _add(self, name: str, node_id: int | None = None) -> int:
        graph, classes = self.graph, known_classes()
        spellings = ["_".join(name.lower().split()), *(kind for kind in classes if fold(kind) == fold(name))]
        kind = next((kind for kind in spellings if kind in classes), None)
        if kind is None:
            raise InputError(f"neither the scene nor the object table has a {name[:60]}{suggest(name, classes)}")
        properties = classes[kind].properties
        states = frozenset(state for needed, state in _AT_REST.items() if needed in properties)
        node_id = max(graph.nodes) + 1 if node_id is None else node_id
        node = Node(node_id, kind, classes[kind].category or "placable_objects", properties, states)
        self.graph = graph.with_node(node, f"{kind}.{node_id} was added to the scene, for the preconditions")
        return node_id

    def establish(self, conditions: Sequence[Precondition]) -> None:
        added: list[Fact] = []
        removed: list[Fact] = []
        for place, word, mentions in conditions:
            nodes, graph = [self.node(mention) for mention in mentions], self.graph
            names = [graph.names[node] for node in nodes]
            if word == "free":
                removed += [("on", graph.names[thing], names[0]) for thing in graph.sources(nodes[0], "ON")]
            elif word == "occupied":
                room_left = ROOM_TO_SIT.get(graph.nodes[nodes[0]].class_name, 1) - len(graph.sources(nodes[0], "ON"))
                pillows = [self._add("pillow") for _ in range(room_left)]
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
            raise InputError(f"{conditions[0].place.rpartition(', ')[0]}: {error}") from None

    def _resting(self, word: str) -> Fact:
        """On the seat that the character is on, else on the roomiest one in its room."""
        graph, (needed, posture) = self.graph, _SEATS[word]
        room = graph.room_of(graph.agent)
        seats = [key for key, node in graph.nodes.items() if needed in node.properties and graph.room_of(key) == room]
        seats.sort(key=lambda seat: len(graph.sources(seat, "ON")) - ROOM_TO_SIT.get(graph.nodes[seat].class_name, 1))
        seat = next(iter([*graph.targets(graph.agent, "ON"), *seats]), None)
        return (posture,) if seat is None else (word, graph.names[seat])
