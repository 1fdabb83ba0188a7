"""Draws a start state, a goal and an instruction from a family, on one scene."""

import fnmatch
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from groundplan.describe import Overview
from groundplan.errors import InputError, suggest
from groundplan.goals.progress import Progress
from groundplan.harness.demos.recipes import SLOT, Recipe, Recipes, Slot
from groundplan.harness.demos.wording import Wording, as_sentence, listed
from groundplan.missions import Mission
from groundplan.model.facts import Fact, show_name
from groundplan.model.formula import literals
from groundplan.model.scene import AGENT
from groundplan.settings import Settings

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
    mission: Mission
    changes: dict[str, list[str]]
    goal: str
    instruction: str


class Stage:
    """A scene with what sampling needs to know about it."""

    def __init__(self, mission: Mission, recipes: Recipes, settings: Settings) -> None:
        self.mission, self.recipes = mission, recipes
        self.wording = Wording(mission, recipes)
        self._overview = Overview(mission, mission.simulator("builtin"))
        self._rules = mission.rules(settings)
        self._pools: dict[Slot, list[str]] = {}
        self._variations = list(filter(self.suits, recipes.variations))
        self._starts = list(filter(self.suits, recipes.starts))

    def suits(self, recipe: Recipe) -> bool:
        return all(self._pool(slot, recipe) for slot in recipe.slots)

    def _pool(self, slot: Slot, recipe: Recipe) -> list[str]:
        if slot not in self._pools:
            scene = self.mission.scene
            pattern = re.compile("|".join(map(fnmatch.translate, slot.classes or "*")), re.IGNORECASE)
            kinds = filter(pattern.match, scene.instances)
            names = [name for kind in kinds for name in scene.instances[kind] if name != AGENT]
            for test in slot.has:
                predicate = test.removeprefix("not ")
                if len(self._rules.predicates.get(predicate, ())) != 1:
                    known = [name for name, parameters in self._rules.predicates.items() if len(parameters) == 1]
                    raise InputError(f"{recipe.place}: unknown property {predicate!r}{suggest(predicate, known)}")
                names = [name for name in names if ((predicate, name) in scene.facts) == (predicate == test)]
            self._pools[slot] = names
        return self._pools[slot]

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
            mission = self.mission.changed({"add": changes})
        except InputError:
            for text in changes:  # a misspelling is the family's fault; a contradiction is bad luck
                self.mission.read_text(text, family.place)
            return None
        spellings, phrases = self._mentions(family, picks, mission, changes)
        if any(self._is_met(text, mission) for text in _expanded(_about_many(family), picks, spellings)):
            return None  # nobody asks for a thing to be put where it is
        parts = _expanded(family.goal, picks, spellings)
        goal = " and ".join(f"({part})" if len(parts) > 1 and _is_loose(part) else part for part in parts)
        template = chance.choice(family.instructions)
        instruction = as_sentence(SLOT.sub(lambda slot: listed([phrases[name] for name in picks[slot[1]]]), template))
        return Sample(mission.with_goal(goal, family.place), {"add": changes, "remove": []}, goal, instruction)

    @staticmethod
    def _is_met(goal: str, mission: Mission) -> bool:
        return Progress(mission.read_text(goal, "goal"), mission.simulator("builtin").holds).is_met()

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
                if not pool:
                    return None
                picks[slot.name] = self._of_different_nouns(pool, count, chance) if slot.many else [chance.choice(pool)]
                used.update(picks[slot.name])
        return picks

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
        self, family: Recipe, picks: Picks, mission: Mission, changes: list[str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """How goal and instruction speak of each object. One that no phrase singles out becomes any of its class."""
        scene, wording, simulator = mission.scene, self.wording, mission.simulator("builtin")
        everyone = [name for names in picks.values() for name in names]
        set_up = {slot for text in (*family.start, *family.maybe) for slot in SLOT.findall(text)}
        spellings, phrases = {}, {}
        for slot, names in picks.items():
            for name in names:
                kind, rivals = scene.objects[name], wording.namesakes(name)
                phrase = wording.singled_out(name, self._places(name, changes) if rivals[1:] else (), simulator)
                is_any_as_good = (
                    slot not in set_up
                    and rivals == scene.instances[kind]
                    and kind not in scene.objects
                    and sum(other in rivals for other in everyone) == 1
                    and all(text.count(f"{{{slot}}}") == 1 for text in family.instructions)
                )
                if phrase is None and is_any_as_good:
                    spellings[name], phrases[name] = show_name(kind), wording.some(name)
                else:
                    spellings[name], phrases[name] = show_name(name), phrase or wording.by_id(name)
        return spellings, phrases

    def _places(self, name: str, changes: Sequence[str]) -> list[Fact]:
        moves = [text for text in changes if f"({show_name(name)}," in text]
        facts = [leaf.fact for text in moves for leaf in literals(self.mission.read_text(text, "changes"))]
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
