"""Settles what a line means in a scene: its events, and the objects that each of its names may stand for.

A name that fits several objects becomes a label, for `binding` to choose. Of the ways to take a line apart, those count
in which every name fits some object. Of those, the one whose sentence has the most words of its own is taken: "{x} in
hands" before "{x} in {y}". If two are level and differ, the line is ambiguous and has no reading.
"""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct

from groundplan.errors import suggest
from groundplan.model.program import Mistake
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.kit.written.binding import Label
from groundplan.worlds.kit.written.notations import Misreading, Parse
from groundplan.worlds.kit.written.phrasebook import Meaning, Phrasebook, folded, spelled_out

_MOST_LISTED = 8
_ARTICLE = re.compile(r"^(?:the|an?|some|my|your)\s+", re.IGNORECASE)
# `cup (5)`, `cup_5`, `cup.5`, `cup-5` or `cup 5`. In `cup (1.5)` the 1 is a label and the 5 an id.
_NUMBERED = re.compile(r"(.*?[^\s_.(-])[\s_.(-]+(?:(?<=\()[0-9]+\.)?([0-9]{1,18})\)?")
_WITH_ID = re.compile(r".* \((\S+)\)")


class Event(Struct, frozen=True):
    """A verb, or in an assertion a goal word, over labels."""

    word: str
    labels: tuple[Label, ...]


class Settled(Struct, frozen=True):
    events: tuple[Event, ...]
    held: Label | None = None
    """An object that the step names, and that its native action takes for granted to be in the hand."""

    @property
    def labels(self) -> list[Label]:
        return [label for event in self.events for label in event.labels] + ([self.held] if self.held else [])


class Interpreter:
    """Is given the lines of one program, in order."""

    def __init__(self, scene: Scene[Any], book: Phrasebook, objects_named: Callable[[str], Sequence[str]]) -> None:
        """`objects_named` gives the objects that only the world knows by a name."""
        self._scene, self._book, self._objects_named = scene, book, objects_named
        self.candidates: dict[Label, Sequence[str]] = {}
        self._recalled: dict[str, Label] = {}

    def settle(self, parses: Sequence[Parse]) -> Settled:
        readings: dict[Settled, int] = {}  # each with the number of words that it takes for names
        misreadings = []
        for parse in parses:
            try:
                readings[self._settled(parse)] = len(" ".join(parse.names.values()).split())
            except Misreading as misreading:
                misreadings.append(misreading)
        if not readings:
            raise misreadings[0]  # that of the sentence with the most words
        settled, *rivals = (each for each, count in readings.items() if count == min(readings.values()))
        if rivals:
            raise Misreading(f"the step is ambiguous: it may mean {' or '.join(map(_shown, [settled, *rivals]))}")
        for event in settled.events:
            self._recalled |= {
                slot: event.labels[0] for slot, verbs in self._book.recall.items() if event.word in verbs
            }
        return settled

    def _settled(self, parse: Parse) -> Settled:
        said = {slot: self._label(text) for slot, text in parse.names.items()}
        # In "find a plate, put down the plate", the plate is not where it is put.
        slots = {slot: label for slot, label in self._recalled.items() if label not in said.values()} | said
        meaning = next((meaning for meaning in parse.meanings if self._fits(meaning, slots)), None)
        if meaning is None:
            raise Misreading("the step leaves an object unsaid, and the steps before it do not tell which it is")
        events = tuple(Event(word, tuple(slots[slot] for slot in terms)) for word, *terms in meaning.events)
        # A name that no event uses is that of the thing in the hand, as the bowl in Arena's `place(table)`.
        used = {slot for event in meaning.events for slot in event[1:]}
        held = [label for slot, label in said.items() if slot not in used]
        held += [event.labels[0] for event in events if event.word in self._book.acts_on_held]
        return Settled(events, held[0] if held else None)

    def _fits(self, meaning: Meaning, slots: dict[str, Label]) -> bool:
        if any(slot not in slots for event in meaning.events for slot in event[1:]):
            return False
        return all(
            any((predicate, name) in self._scene.facts for name in self.candidates[slots[slot]]) == is_wanted
            for predicate, slot, is_wanted in meaning.conditions
        )

    def _label(self, written: str) -> Label:
        """Notes the label's candidates too. Raises Misreading if it has none."""
        text = _ARTICLE.sub("", written.replace("<", "").replace(">", "").strip("\"'`* "))
        if (with_id := _WITH_ID.fullmatch(text)) and with_id[1] in self._scene.objects:  # "the cup (cup.5)"
            text = with_id[1]
        if objects := self._objects(text):
            return self._noted((folded(text), 0), objects)
        numbered = _NUMBERED.fullmatch(text)
        name = numbered[1] if numbered else text
        objects = self._objects(name)
        if not (numbered and objects):
            nearest = suggest(name, [kind for kind in self._scene.by_class if kind != AGENT])
            raise Misreading(f"nothing in the scene is a {name[:60]}{nearest}", Mistake.ABSENT_OBJECT)
        # The number is an id if one of the objects has it. Otherwise it only tells the program's cups apart.
        number = int(numbered[2])
        if with_number := [each for each in objects if re.search(rf"[\W_]{number}$", each)]:
            return self._noted((folded(text), 0), with_number)
        label = f"{folded(name)} number", number
        if max(number, len({other for other in (*self.candidates, label) if other[0] == label[0]})) > len(objects):
            more = " and more" if len(objects) > _MOST_LISTED else ""
            reason = f"the scene has no {text[:60]}; it has {', '.join(objects[:_MOST_LISTED])}{more}"
            raise Misreading(reason, Mistake.ABSENT_OBJECT)
        return self._noted(label, objects)

    def _noted(self, label: Label, objects: Sequence[str]) -> Label:
        if len(objects) == 1:  # two names for one object are one label
            label = objects[0], 0
        self.candidates[label] = objects
        return label

    def _objects(self, name: str) -> list[str]:
        if name in self._scene.objects:
            return [name]
        return list(dict.fromkeys([*self._by_name.get(folded(name), ()), *self._objects_named(name)]))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        """The objects by each folded name that they have: their own, their class, an alias, and last their noun."""
        scene, nouns = self._scene, self._book.nouns
        pairs = [(name, name) for name in scene.objects]
        pairs += [(kind, name) for name, kind in scene.objects.items()]
        for alias, meant in scene.aliases.items():
            pairs += [(alias, name) for name in ([meant] if meant in scene.objects else scene.by_class.get(meant, ()))]
        pairs += [
            (nouns.get(name) or nouns.get(kind) or spelled_out(kind), name) for name, kind in scene.objects.items()
        ]
        by_name: dict[str, list[str]] = {}
        for spelling, name in pairs:
            by_name.setdefault(folded(spelling), []).append(name)
        return by_name


def _shown(settled: Settled) -> str:
    return ", ".join(f"{event.word}({', '.join(name for name, _ in event.labels)})" for event in settled.events)
