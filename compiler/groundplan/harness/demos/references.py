"""How an instruction and its goal refer to the objects that were picked. The two must mean the same.

An instruction says "the plate" only if those words fit one object. One of several is described by what it is on or in,
or by its room, if that is true of none of its rivals. Where any of them would do, the instruction may say "a plate",
and the goal then names the class. An object for which there are no words gets no phrase, and so no wording that needs
one is used.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, product
from random import Random

from msgspec import Struct

from groundplan.goals.progress import Holds
from groundplan.harness.demos.families import PLAIN, FamilyFile, Slot, TaskSchema, slots_in
from groundplan.harness.demos.picking import OF_ONE_CLASS, Picker, Picks
from groundplan.harness.demos.wording import Wording, in_words, listed
from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact, show_name

_INDIVIDUALLY = ("one", "several")
"""A slot that takes objects in one of these ways speaks of each by itself."""
_PREPOSITIONS = {"on": "on", "inside": "in"}
_DELIVERY = re.compile(r"(?:all\(|count\([^,]*, )?(?P<word>on|inside)\(\{(?P<things>\w+)\}, \{(?P<place>\w+)\}\)\)?")
_SHARE_OF_INDEFINITE = 0.5
"""How often "a plate" is said where a description would do as well."""


class Reference(Struct, frozen=True):
    """What a slot's objects are called."""

    spellings: list[str]
    """In the goal. A class is there once, however many objects it stands for."""
    forms: dict[str, str]
    """In an instruction, by the form that follows the slot's name. The empty form is the full phrase."""
    definite: str | None
    """The full phrase for a statement of need. None if it would be "an apple", which nobody says is mouldy."""


class References:
    """Refers to the objects of a scene as they are in one start state."""

    def __init__(
        self,
        instance: Instance,
        holds: Holds,
        moves: Sequence[Fact],
        picker: Picker,
        wording: Wording,
        family_file: FamilyFile,
    ) -> None:
        """`holds` tests the start state, and `moves` are the facts by which that differs from the picker's scene."""
        self._objects, self._holds = instance.scene.objects, holds
        self._place_words = [word for word in _PREPOSITIONS if word in instance.world.vocabulary.words]
        self._moves, self._picker, self._wording, self._family_file = moves, picker, wording, family_file
        self._telling_places: dict[str, list[str]] = {}

    def of_slots(self, family: TaskSchema, picks: Picks, rng: Random) -> dict[str, Reference] | None:
        """None if the goal has an object that no instruction could point out."""
        references = {}
        for slot in family.slots:
            if slot.take in _INDIVIDUALLY:
                reference = self._of_individuals(slot, family, picks, rng)
            else:
                reference = self._of_group(slot, picks[slot.name], picks)
            if "" not in reference.forms and _use_of(slot, family).needs_words:
                return None
            references[slot.name] = reference
        return references

    def may_have_words(self, family: TaskSchema, picks: Picks, moved: set[str]) -> bool:
        """False if `of_slots` would fail in a state like this one, wherever the `moved` objects are in that."""
        for slot in family.slots:
            if not _use_of(slot, family).needs_words:
                continue
            if slot.take in OF_ONE_CLASS:
                if not self._is_said_by_class(slot, picks):
                    return False
            elif not self._may_say_ids(family):
                for name in picks[slot.name]:
                    rivals = self._wording.rivals(name)
                    is_settled = rivals and name not in moved and moved.isdisjoint(rivals)
                    if is_settled and not (self.described(name) or self._is_any_as_good(slot, name, family, picks)):
                        return False
        return True

    def is_any_delivered(self, slot: Slot, names: Sequence[str], family: TaskSchema, picks: Picks) -> bool:
        """Whether one of these objects is already where the family would have those of the slot brought."""
        if delivery := _use_of(slot, family).delivery:
            word, destination = delivery
            return any(map(self._holds, product([word], names, picks[destination])))
        return False

    def described(self, name: str) -> str | None:
        """A phrase that fits this object and no other."""
        if self._needs_no_description(name):
            return self._wording.the(name)
        whereabouts = self._whereabouts(name)
        return whereabouts and self._described(name, *whereabouts)

    def _of_individuals(self, slot: Slot, family: TaskSchema, picks: Picks, rng: Random) -> Reference:
        wording, names = self._wording, picks[slot.name]
        # "Put the cup from the desk on the desk" would be true, and nobody would say it.
        in_goal = [name for key in slots_in(family.goals) for name in picks[key]]
        spellings, phrases, definite, forms = [], [], [], self._short_forms(names)
        for name in names:
            spellings.append(show_name(name))
            if self._needs_no_description(name):
                phrases.append(wording.the(name))
                definite.append(wording.the(name))
                continue
            whereabouts = self._whereabouts(name, but=in_goal)
            if self._is_any_as_good(slot, name, family, picks) and (
                not whereabouts or rng.random() < _SHARE_OF_INDEFINITE
            ):
                spellings[-1] = show_name(self._objects[name])
                phrases.append(wording.some(name))
                forms.pop("room", None)
            elif whereabouts:
                phrases.append(self._described(name, *whereabouts, _use_of(slot, family).says_from))
                definite.append(phrases[-1])
                forms["one"] = f"the one {' '.join(whereabouts)}"
            elif self._may_say_ids(family):
                phrases.append(wording.by_id(name))
        if len(phrases) == len(names):
            forms[""] = listed(phrases)
        if len(names) > 1:
            forms.pop("one", None)
        return Reference(spellings, forms, listed(definite) if len(definite) == len(names) else None)

    def _of_group(self, slot: Slot, names: list[str], picks: Picks) -> Reference:
        wording, first = self._wording, names[0]
        forms, spellings = self._short_forms(names), list(map(show_name, names))
        if slot.take == "only":
            if phrase := self.described(first):
                forms[""] = phrase
        elif slot.take == "any":
            spellings = [self._class_if_whole(name, names) for name in names]
            forms["it"], forms["is"] = "it", "is"
            if "noun" in forms:
                forms[""], forms["the"] = wording.some(first), wording.the(first)
        elif "plural" in forms and set(wording.rivals(first)) <= set(wording.namesakes(first)):
            number = in_words(len(names))
            if slot.take in ("all", "each"):
                number = "both" if len(names) == 2 else "all the"
            if slot.take == "each":
                forms[""] = f"{number} {forms['plural']}"
            elif self._is_said_by_class(slot, picks):
                forms[""], spellings = f"{number} {forms['plural']}", [show_name(self._objects[first])]
        else:
            forms.pop("plural", None)  # "all the knives" would take in the butter knives
        return Reference(list(dict.fromkeys(spellings)), forms, forms.get(""))

    def _is_said_by_class(self, slot: Slot, picks: Picks) -> bool:
        """Whether the plural of the slot's objects means their class, and no object of another slot."""
        wording, first = self._wording, picks[slot.name][0]
        others = [name for key, group in picks.items() if key != slot.name for name in group]
        has_plural = not (wording.is_mass(first) or wording.is_plural(first))
        return has_plural and self._means_its_class(first) and set(others).isdisjoint(wording.namesakes(first))

    def _short_forms(self, names: list[str]) -> dict[str, str]:
        """With the room, if the objects are all in one that has a name of its own."""
        forms, rooms = {**self._wording.short_forms(*names)}, set(map(self._room, names))
        if len(rooms) == 1 and (room := rooms.pop()) and not self._wording.rivals(room):
            forms["room"] = self._wording.the(room)
        return forms

    def _needs_no_description(self, name: str) -> bool:
        return not self._wording.rivals(name) or self._wording.is_proper(name)

    def _may_say_ids(self, family: TaskSchema) -> bool:
        return self._family_file.say_ids and all(each.style == PLAIN for each in family.wordings)

    def _described(self, name: str, preposition: str, place: str, is_moved: bool = False) -> str:
        """A movable thing gets more words, since "slice the apple in the fridge" could say where to slice it."""
        if is_moved:
            preposition = "from"
        elif name in self._picker.movable:
            preposition = f"that {'are' if self._wording.is_plural(name) else 'is'} {preposition}"
        return f"{self._wording.the(name)} {preposition} {place}"

    def _whereabouts(self, name: str, but: Sequence[str] = ()) -> tuple[str, str] | None:
        """A preposition and a place, such as "on" and "the desk", that are true of the object and of no rival."""
        wording = self._wording
        if name not in self._telling_places:
            self._telling_places[name] = [place for place in self._places(name) if self._tells_apart(name, place)]
        for place in self._telling_places[name]:
            if not any(wording.noun(each) == wording.noun(place) and each not in wording.rooms for each in but):
                return self._preposition(name, place), wording.the(place)
        return None

    def _tells_apart(self, name: str, place: str) -> bool:
        """The place has no rivals itself, since "the plate on a desk" does not say where to look."""
        rivals = self._wording.rivals
        return not rivals(place) and not any(self._is_at(rival, place) for rival in rivals(name))

    def _is_at(self, name: str, place: str) -> bool:
        if place in self._wording.rooms:
            return self._room(name) in (place, None)  # one in no known room might be in this one
        return any(self._holds((word, name, place)) for word in self._place_words)

    def _placements(self, name: str) -> list[Fact]:
        facts = [*self._moves, *self._picker.overview.about.get(name, ())]
        own = [fact for fact in facts if len(fact) == 3 and fact[1] == name and fact[0] in _PREPOSITIONS]
        return list(filter(self._holds, own))

    def _places(self, name: str) -> list[str]:
        """What the object is on or in, and its room. What stays where it is goes first by its room."""
        landmarks = self._wording.landmarks
        facts = [fact for fact in self._placements(name) if fact[2] not in self._wording.rooms]
        # A graph may have the plate both in the microwave and on the counter below it. Only the first is of use.
        places = [fact[2] for fact in facts if fact[0] == "inside"] or [fact[2] for fact in facts]
        if self._family_file.landmarks:
            places = [place for place in places if place in landmarks]
        rooms = [room] if (room := self._room(name)) else []
        if name in self._picker.movable:
            return [*places, *rooms]
        return rooms if name in landmarks else [*rooms, *places]

    def _preposition(self, name: str, place: str) -> str:
        if self._family_file.containers or place in self._wording.rooms:
            return self._wording.on_or_in(place)
        return next(_PREPOSITIONS[word] for word, _, other in self._placements(name) if other == place)

    def _room(self, name: str) -> str | None:
        if name in self._wording.rooms:
            return name
        usual = self._picker.room(name)
        if usual and self._holds(("inside", name, usual)):
            return usual
        return next((room for room in self._wording.rooms if self._holds(("inside", name, room))), None)

    def _means_its_class(self, name: str) -> bool:
        """Whether the noun means the class and nothing else, and a goal would not take the class for an id."""
        is_same = {name, *self._wording.rivals(name)} == set(self._picker.same_class(name))
        return is_same and self._objects[name] not in self._objects

    def _class_if_whole(self, name: str, group: Sequence[str]) -> str:
        is_whole = set(self._picker.same_class(name)) <= set(group) and self._objects[name] not in self._objects
        return show_name(self._objects[name] if is_whole else name)

    def _is_any_as_good(self, slot: Slot, name: str, family: TaskSchema, picks: Picks) -> bool:
        """Whether "a plate" would do for this one. It would ask for nothing if some plate were there already."""
        if not _use_of(slot, family).may_be_indefinite:
            return False
        instances = self._picker.same_class(name)
        return (
            not self.is_any_delivered(slot, instances, family, picks)
            and (slot.load is None or set(instances) <= set(self._picker.candidates(slot, family)))
            and self._means_its_class(name)
            and sum(map(instances.__contains__, chain(*picks.values()))) == 1
        )


class _Use(Struct, frozen=True):
    """What a family's texts do with one slot."""

    needs_words: bool
    """The goal has its objects, and an instruction must say which they are."""
    says_from: bool
    """The goal moves them, so they are described as "the cup from the desk"."""
    may_be_indefinite: bool
    """Nothing in the family tells one instance of their class from another."""
    delivery: tuple[str, str] | None
    """If the first stage says only where they are to be: its word for that, and the slot of the place."""


@lru_cache(maxsize=4096)
def _use_of(slot: Slot, family: TaskSchema) -> _Use:
    mention, texts = f"{{{slot.name}}}", [wording.text for wording in family.wordings]
    is_moved = any(re.search(rf"\b(on|inside|next_to)\({mention},", text) for text in family.goals)
    is_tied = slot.rooms or slot.same_room_as or slot.like or slot.other_than
    is_tied_to = any(slot.name in (other.same_room_as, other.like, other.other_than) for other in family.slots)
    return _Use(
        needs_words=slot.name in slots_in(family.goals) and slot.take in (*_INDIVIDUALLY, *OF_ONE_CLASS),
        says_from=is_moved and not any(f"from {mention}" in text for text in texts),  # one "from" is enough
        may_be_indefinite=(
            not (is_tied or is_tied_to)  # another instance might be in the wrong room
            and slot.name not in slots_in((*family.start, *family.maybe))  # the start was not set up for this one
            and all(text.count(mention) <= 1 for text in texts)  # it is said once
        ),
        delivery=_delivery(slot, family.stages[0]),
    )


def _delivery(slot: Slot, stage: Sequence[str]) -> tuple[str, str] | None:
    about_slot = [text for text in stage if f"{{{slot.name}}}" in text]
    match = _DELIVERY.fullmatch(about_slot[0]) if len(about_slot) == 1 else None
    return (match["word"], match["place"]) if match and match["things"] == slot.name else None


class Describing(Wording):
    """States a goal that no family made. It gives an object's id only where no description would do."""

    def __init__(self, instance: Instance, family_file: FamilyFile, references: References) -> None:
        super().__init__(instance, family_file)
        self._references = references

    def by_id(self, name: str) -> str:
        is_alone = len(self.namesakes(name)) == 1
        return (None if is_alone else self._references.described(name)) or super().by_id(name)
