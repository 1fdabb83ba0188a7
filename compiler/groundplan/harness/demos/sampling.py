"""Draws a start state, a goal and an instruction from a family, on one scene."""

import fnmatch
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from random import Random

from groundplan.errors import InputError, suggest
from groundplan.goals.progress import Progress
from groundplan.harness.demos.recipes import SLOT, Recipe, Recipes, Slot
from groundplan.harness.demos.wording import Wording, as_sentence, listed
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Overview
from groundplan.model.facts import Fact, show_name
from groundplan.model.formula import literals
from groundplan.model.scene import AGENT
from groundplan.options import Settings

Picks = dict[str, list[str]]


@dataclass(frozen=True)
class Difficulty:
    fewest: int
    most: int
    """How many objects a `many` slot takes."""
    disturbance: float
    """The chance that a goal's object starts somewhere else, and that each `maybe` applies."""


DIFFICULTIES = {"easy": Difficulty(1, 1, 0.15), "medium": Difficulty(1, 3, 0.5), "hard": Difficulty(3, 5, 0.9)}

_DISTRACTIONS = 2


@dataclass(frozen=True)
class Sample:
    instance: Instance
    changes: dict[str, list[str]]
    goal: str
    instruction: str


class Stage:
    """A scene with what sampling needs to know about it."""

    def __init__(self, instance: Instance, recipes: Recipes, settings: Settings) -> None:
        self.instance, self.recipes = instance, recipes
        self.wording = Wording(instance, recipes)
        self._overview = Overview(instance, instance.simulator("builtin"))
        self._rules = instance.rules(settings)
        self._pools: dict[Slot, list[str]] = {}
        self._variations = list(filter(self.suits, recipes.variations))
        self._starts = list(filter(self.suits, recipes.starts))

    def suits(self, recipe: Recipe) -> bool:
        return all(self._pool(slot, recipe) for slot in recipe.slots)

    def _pool(self, slot: Slot, recipe: Recipe) -> list[str]:
        if slot not in self._pools:
            scene = self.instance.scene
            pattern = re.compile("|".join(map(fnmatch.translate, slot.classes or "*")), re.IGNORECASE)
            kinds = filter(pattern.match, scene.by_class)
            names = [name for kind in kinds for name in scene.by_class[kind] if name != AGENT]
            names = [name for name in names if name not in self.wording.absent]
            for test in slot.has:
                predicate = test.removeprefix("not ")
                if len(self._rules.predicates.get(predicate, ())) != 1:
                    known = [name for name, parameters in self._rules.predicates.items() if len(parameters) == 1]
                    raise InputError(f"{recipe.place}: unknown property {predicate!r}{suggest(predicate, known)}")
                names = [name for name in names if ((predicate, name) in scene.facts) == (predicate == test)]
            if slot.where and slot.where[0] not in self._rules.predicates:
                nearest = suggest(slot.where[0], self._rules.predicates)
                raise InputError(f"{recipe.place}: unknown relation {slot.where[0]!r}{nearest}")
            if slot.pair:
                names = [name for name in names if len(self._classmates(name)) > 1]
            self._pools[slot] = names
        return self._pools[slot]

    def _classmates(self, name: str) -> list[str]:
        scene = self.instance.scene
        return [each for each in scene.by_class[scene.objects[name]] if each not in self.wording.absent]

    def sample(self, family: Recipe, difficulty: Difficulty, chance: Random) -> Sample | None:
        """None if the objects drawn do not go together."""
        picks = self._pick(family, chance, chance.randint(difficulty.fewest, difficulty.most), {})
        if picks is None:
            return None
        required = _expanded(
            [*family.start, *(text for text in family.maybe if chance.random() < difficulty.disturbance)], picks
        )
        changes = [*self._disturbances(picks, required, difficulty, chance), *required]
        try:
            instance = self.instance.changed({"add": changes})
        except InputError:
            for text in changes:  # a misspelling is the family's fault; a contradiction is bad luck
                self.instance.read_text(text, family.place)
            return None
        spellings, phrases = self._mentions(family, picks, instance, changes)
        spoken = (slot for text in (*family.instructions, *family.goal) for slot in SLOT.findall(text))
        if any(name not in phrases for slot in spoken for name in picks[slot]):
            return None
        if any(self._is_met(text, instance) for text in _expanded(_about_many(family), picks, spellings)):
            return None  # nobody asks for a thing to be put where it is
        parts = _expanded(family.goal, picks, spellings)
        goal = " and ".join(f"({part})" if len(parts) > 1 and _is_loose(part) else part for part in parts)
        firsts = {slot: names[0] for slot, names in picks.items()}
        template = self.wording.with_prepositions(chance.choice(family.instructions), firsts)
        instruction = as_sentence(SLOT.sub(lambda slot: listed([phrases[name] for name in picks[slot[1]]]), template))
        return Sample(instance.with_goal(goal, family.place), {"add": changes, "remove": []}, goal, instruction)

    @staticmethod
    def _is_met(goal: str, instance: Instance) -> bool:
        return Progress(instance.read_text(goal, "goal"), instance.simulator("builtin").holds).is_met()

    def _pick(
        self, recipe: Recipe, chance: Random, count: int, fixed: Picks, taken: Iterable[str] = ()
    ) -> Picks | None:
        picks = dict(fixed)
        used = {*taken, *(name for names in fixed.values() for name in names)}
        for slot in recipe.slots:
            if slot.name not in picks:
                pool = [name for name in self._pool(slot, recipe) if name not in used]
                if slot.same_room_as:
                    room = self._overview.room(picks[slot.same_room_as][0])
                    pool = [name for name in pool if self._overview.room(name) == room]
                if slot.where:
                    pool = [name for name in pool if self._is_related(slot.where, picks | {slot.name: [name]})]
                if not pool:
                    return None
                picks[slot.name] = self._of_different_nouns(pool, count, chance) if slot.many else [chance.choice(pool)]
                used.update(picks[slot.name])
        return picks

    def _is_related(self, relation: Sequence[str], picks: Picks) -> bool:
        objects = product(*(picks.get(term, [term]) for term in relation[1:]))
        return all((relation[0], *names) in self.instance.scene.facts for names in objects)

    def _of_different_nouns(self, pool: list[str], count: int, chance: Random) -> list[str]:
        drawn = chance.sample(pool, min(len(pool), 4 * count))
        return list({self.wording.noun(name): name for name in drawn}.values())[:count]

    def _disturbances(self, picks: Picks, required: list[str], difficulty: Difficulty, chance: Random) -> list[str]:
        """Changes to the goal's objects, to a few others, and to the agent. Each object gets at most one."""
        own = [name for names in picks.values() for name in names]
        settled = {name for name in own if any(f"({show_name(name)}," in text for text in required)}
        subjects = [name for name in own if name not in settled and chance.random() < difficulty.disturbance]
        for recipe in chance.choices(self._variations, k=_DISTRACTIONS) if self._variations else ():
            if (other := chance.choice(self._pool(recipe.slots[0], recipe))) not in own:
                subjects.append(other)
        changes = []
        for name in dict.fromkeys(subjects):
            if fitting := [recipe for recipe in self._variations if name in self._pool(recipe.slots[0], recipe)]:
                (recipe,) = chance.choices(fitting, [recipe.weight for recipe in fitting])
                drawn = self._pick(recipe, chance, 1, {recipe.slots[0].name: [name]}, own)
                changes += _expanded(recipe.start, drawn) if drawn else []
        for recipe in chance.choices(self._starts, [recipe.weight for recipe in self._starts]) if self._starts else ():
            drawn = self._pick(recipe, chance, 1, {}, own)
            changes += _expanded(recipe.start, drawn) if drawn else []
        return changes

    def _mentions(
        self, family: Recipe, picks: Picks, instance: Instance, changes: list[str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """How goal and instruction speak of each object. One that no phrase singles out becomes any of its class.

        Failing that it goes by its id or, where ids are not said, has no phrase.
        """
        scene, wording, simulator = instance.scene, self.wording, instance.simulator("builtin")
        everyone = [name for names in picks.values() for name in names]
        set_up = {slot for text in (*family.start, *family.maybe) for slot in SLOT.findall(text)}
        pairs = {slot.name for slot in family.slots if slot.pair}
        spellings, phrases = {}, {}
        for slot, names in picks.items():
            for name in names:
                kind, rivals = scene.objects[name], wording.namesakes(name)
                phrase = wording.singled_out(name, self._places(name, changes) if rivals[1:] else (), simulator)
                is_any_as_good = (
                    slot not in set_up
                    and rivals == self._classmates(name)
                    and kind not in scene.objects
                    and sum(other in rivals for other in everyone) == 1
                    and all(text.count(f"{{{slot}}}") == 1 for text in family.instructions)
                )
                if slot in pairs and is_any_as_good:
                    spellings[name], phrases[name] = show_name(kind), wording.two(name)
                elif slot in pairs or not (phrase or is_any_as_good or self.recipes.say_ids):
                    spellings[name] = show_name(name)
                elif phrase is None and is_any_as_good:
                    spellings[name], phrases[name] = show_name(kind), wording.some(name)
                else:
                    spellings[name], phrases[name] = show_name(name), phrase or wording.by_id(name)
        return spellings, phrases

    def _places(self, name: str, changes: Sequence[str]) -> list[Fact]:
        moves = [text for text in changes if f"({show_name(name)}," in text]
        facts = [leaf.fact for text in moves for leaf in literals(self.instance.read_text(text, "changes"))]
        return [*facts, *self._overview.about.get(name, ())]


def _expanded(texts: Sequence[str], picks: Picks, spellings: Mapping[str, str] | None = None) -> list[str]:
    """The texts with their slots filled. One that mentions a slot of several objects is repeated for each."""
    filled = []
    for text in texts:
        for index in range(max((len(picks[slot]) for slot in SLOT.findall(text)), default=1)):
            names = {slot: objects[index % len(objects)] for slot, objects in picks.items()}
            spelled = {slot: spellings[name] if spellings else show_name(name) for slot, name in names.items()}
            filled.append(SLOT.sub(lambda slot: spelled[slot[1]], text))  # noqa: B023 (used at once)
    return filled


def _about_many(family: Recipe) -> list[str]:
    return [text for text in family.goal for slot in family.slots if slot.many and f"{{{slot.name}}}" in text]


def _is_loose(goal: str) -> bool:
    return " then " in goal or " or " in goal
