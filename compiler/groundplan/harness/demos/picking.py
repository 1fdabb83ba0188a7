"""Fills the slots of a family with objects of one scene.

The slots are filled in order, each at random from the objects that meet its conditions, and nothing is ever taken back.
If the objects do not go together, the draw is given up and the caller makes another.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import product
from random import Random

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.harness.demos.families import Slot, TaskSchema
from groundplan.harness.demos.wording import Wording, matches, objects_matching
from groundplan.instances.instance import Instance
from groundplan.instances.overview import PLACEMENTS, Overview
from groundplan.model.rule import RuleSet
from groundplan.model.scene import AGENT

Picks = dict[str, list[str]]
"""The objects in each slot."""

OF_ONE_CLASS = ("pair", "some", "all")
"""A slot that takes objects in one of these ways stands in a goal for their class."""
_EXHAUSTIVE = ("each", "any", "only")
"""A slot that takes objects in one of these ways gets all that meet its conditions."""

_OVERSAMPLING = 4
_MOST_COUNTED = 3
_MOST_ALTERNATIVES = 30
_MOST_REMEMBERED = 1024


class Sizes(Struct, frozen=True):
    several: int
    """How many objects a slot of `several` takes, if there are so many."""
    group: int
    """The most that `all` or `each` may take."""


MORE_IN_A_GROUP = 2
"""`all` and `each` may take so many more objects than `several`."""
SINGLE = Sizes(several=1, group=1 + MORE_IN_A_GROUP)


class Picker:
    """It remembers which objects can fill each slot."""

    def __init__(self, instance: Instance, rules: RuleSet, wording: Wording, variations: Sequence[TaskSchema]) -> None:
        self._scene, self._predicates, self._wording = instance.scene, rules.predicates, wording
        self.overview = Overview(instance, instance.simulator("builtin"))
        self._candidates: dict[Slot, list[str]] = {}
        self._suited: dict[TaskSchema, bool] = {}
        self._tied_candidates: dict[tuple[object, ...], list[str]] = {}
        self._rooms: dict[str, str | None] = {room: room for room in wording.rooms}
        moving = [schema for schema in variations if len(schema.slots) > 1]
        self.movable = {name for schema in moving for name in self.candidates(schema.slots[0], schema)}
        """The objects that may start in another place."""

    @cached_property
    def _loads(self) -> Counter[str]:
        facts = (fact for about in self.overview.about.values() for fact in about if fact[0] in PLACEMENTS)
        return Counter(place for _, place in {fact[1:] for fact in facts})

    def suits(self, schema: TaskSchema) -> bool:
        """False only if no draw could fill the slots in this scene."""
        if schema not in self._suited:
            has_candidates = all(self.candidates(slot, schema) for slot in schema.slots)
            self._suited[schema] = has_candidates and self._can_fill(schema, {})
        return self._suited[schema]

    def _can_fill(self, schema: TaskSchema, picks: Picks) -> bool:
        """A backtracking search over the remaining slots. It branches only on one that a later slot depends on."""
        if len(picks) == len(schema.slots):
            return True
        slot, *later = schema.slots[len(picks) :]
        names = self._fitting(slot, schema, picks)
        if not names or (slot.take == "each" and len(names) < 2) or (slot.take == "only" and len(names) > 1):
            return False
        needed = {name for each in later for name in each.ties}
        choices = [names] if slot.take in _EXHAUSTIVE or slot.name not in needed else [[name] for name in names]
        return any(self._can_fill(schema, picks | {slot.name: chosen}) for chosen in choices)

    def room(self, name: str) -> str | None:
        """Where the object is in the scene as its file has it."""
        if name not in self._rooms:
            self._rooms[name] = self.overview.room(name)
        return self._rooms[name]

    def same_class(self, name: str) -> list[str]:
        instances, absent = self._scene.by_class[self._scene.objects[name]], self._wording.absent
        return [each for each in instances if each not in absent] if absent else instances

    def candidates(self, slot: Slot, schema: TaskSchema) -> list[str]:
        """The objects that meet those of the slot's conditions that depend on no other slot."""
        if slot in self._candidates:
            return self._candidates[slot]
        scene, predicates = self._scene, self._predicates
        names = objects_matching(scene.by_class, slot.classes or ["*"])
        names = [name for name in names if name != AGENT and name not in self._wording.absent]
        for condition in slot.has:
            predicate, must_hold = condition.removeprefix("not "), not condition.startswith("not ")
            if len(predicates.get(predicate, ())) != 1:
                unary = [name for name, parameters in predicates.items() if len(parameters) == 1]
                raise InputError(f"{schema.place}: unknown property {predicate!r}{suggest(predicate, unary)}")
            names = [name for name in names if ((predicate, name) in scene.facts) == must_hold]
        if slot.where and slot.where[0] not in predicates:
            raise InputError(f"{schema.place}: unknown relation {slot.where[0]!r}{suggest(slot.where[0], predicates)}")
        if slot.load is not None:
            names = [name for name in names if self._loads[name] <= slot.load]
        if slot.rooms:
            names = [name for name in names if matches(scene.objects.get(self.room(name) or "", ""), slot.rooms)]
        if slot.take in OF_ONE_CLASS:
            names = [name for name in names if len(self.same_class(name)) > 1 and not self._wording.is_mass(name)]
        self._candidates[slot] = names
        return names

    def pick(
        self, schema: TaskSchema, rng: Random, sizes: Sizes, taken: Collection[str] = (), first: str | None = None
    ) -> Picks | None:
        """None if it cannot be done without an object that is `taken`. `first` is the object for the first slot."""
        picks: Picks = {} if first is None else {schema.slots[0].name: [first]}
        used = {*taken, first}
        for slot in schema.slots[len(picks) :]:
            names = self._fitting(slot, schema, picks)
            if slot.take == "one" and names and (name := rng.choice(names)) not in used:  # as it nearly always is
                picks[slot.name] = [name]
                used.add(name)
                continue
            if slot.take not in _EXHAUSTIVE and not used.isdisjoint(names):
                names = [name for name in names if name not in used]
            if not names or not (chosen := self._chosen(slot, names, sizes, rng)):
                return None
            if taken and any(name in taken for name in chosen):
                return None  # to leave one out of "all the lamps" would make the words false
            picks[slot.name] = chosen
            used.update(chosen)
        return picks

    def _fitting(self, slot: Slot, schema: TaskSchema, picks: Picks) -> list[str]:
        """The objects that meet all the slot's conditions."""
        if not (slot.same_room_as or slot.like or slot.other_than or slot.where):
            return self.candidates(slot, schema)
        key = slot, *[tuple(picks.get(other, ())) for other in slot.ties]
        if key not in self._tied_candidates:
            if len(self._tied_candidates) >= _MOST_REMEMBERED:
                self._tied_candidates.clear()
            self._tied_candidates[key] = self._meeting_ties(self.candidates(slot, schema), slot, picks)
        return self._tied_candidates[key]

    def _meeting_ties(self, names: list[str], slot: Slot, picks: Picks) -> list[str]:
        if slot.same_room_as:
            room = self.room(picks[slot.same_room_as][0])
            names = [name for name in names if self.room(name) == room]
        if slot.like:
            alike = self._wording.namesakes(picks[slot.like][0])
            names = [name for name in names if name in alike]
        if slot.other_than:
            names = [name for name in names if name not in picks[slot.other_than]]
        if slot.where:
            names = [name for name in names if self._is_related(slot.where, picks | {slot.name: [name]})]
        return names

    def _chosen(self, slot: Slot, names: list[str], sizes: Sizes, rng: Random) -> list[str]:
        """Empty if there are too few or too many."""
        match slot.take:
            case "one":
                return [rng.choice(names)]
            case "several":  # more are drawn, because of those that share a noun only one is kept
                drawn = rng.sample(names, min(len(names), _OVERSAMPLING * sizes.several))
                return list({self._wording.noun(name): name for name in drawn}.values())[: sizes.several]
            case "only":
                return names if len(names) == 1 else []
            case "any":
                return names if len(names) <= _MOST_ALTERNATIVES else []
            case "each":
                return names if 2 <= len(names) <= sizes.group else []
        instances = self.same_class(rng.choice(names))
        fitting = [name for name in instances if name in names]
        if slot.take == "all":
            return instances if fitting == instances and len(instances) <= sizes.group else []
        if len(fitting) < 2:
            return []
        return rng.sample(fitting, 2 if slot.take == "pair" else rng.randint(2, min(len(fitting), _MOST_COUNTED)))

    def _is_related(self, relation: Sequence[str], picks: Picks) -> bool:
        objects = product(*(picks.get(term, [term]) for term in relation[1:]))
        return all((relation[0], *names) in self._scene.facts for names in objects)
