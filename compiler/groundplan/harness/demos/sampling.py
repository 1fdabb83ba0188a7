"""Draws a task from a family, on one scene: changes to the start state, a goal, and an instruction.

This is rejection sampling. The slots are filled in order, each with a random object that meets its conditions, and
nothing is ever taken back. If the objects do not go together, the draw is given up and the caller makes another.

A seed must keep giving the same data set. So the order of the calls to `rng` must not change, and no draw may depend on
the order of a set.
"""

import fnmatch
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product
from random import Random

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.goals.progress import Progress
from groundplan.harness.demos.families import SLOT, Slot, TaskSchema, load_families
from groundplan.harness.demos.wording import Wording, as_sentence, listed
from groundplan.harness.fitting import fitted
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Overview
from groundplan.io.documents import Document
from groundplan.model.facts import Fact, show_name
from groundplan.model.formula import literals
from groundplan.model.scene import AGENT
from groundplan.options import Settings

Picks = dict[str, list[str]]
"""The objects in each slot. Only a `many` slot has more than one."""


class Difficulty(Struct, frozen=True):
    fewest: int
    most: int
    """How many objects a `many` slot takes."""
    change_probability: float
    """The chance that a goal's object starts somewhere else, and that each `maybe` applies."""


DIFFICULTIES = {"easy": Difficulty(1, 1, 0.15), "medium": Difficulty(1, 3, 0.5), "hard": Difficulty(3, 5, 0.9)}

_DISTRACTORS = 2
"""How many objects outside the goal may have their start varied too."""
_OVERSAMPLING = 4


class Sample(Struct, frozen=True):
    instance: Instance
    changes: dict[str, list[str]]
    goal: str
    instruction: str


class SceneSampler:
    """Draws tasks on one scene. It remembers which objects can fill each slot."""

    def __init__(self, instance: Instance, family_files: tuple[Document, ...], settings: Settings) -> None:
        self.instance, self.family_file = instance, load_families(instance.world.spec, family_files)
        self.wording = Wording(instance, self.family_file)
        self._overview = Overview(instance, instance.simulator("builtin"))
        self._rules = instance.rules(fitted(settings, instance.world))
        self._candidates_by_slot: dict[Slot, list[str]] = {}
        self._variations = list(filter(self.suits, self.family_file.variations))
        self._starts = list(filter(self.suits, self.family_file.starts))

    def suits(self, schema: TaskSchema) -> bool:
        """Whether the scene has some object for each slot."""
        return all(self._candidates(slot, schema) for slot in schema.slots)

    def _candidates(self, slot: Slot, schema: TaskSchema) -> list[str]:
        """The objects that meet those of the slot's conditions that depend on no other slot."""
        if slot in self._candidates_by_slot:
            return self._candidates_by_slot[slot]
        scene, predicates = self.instance.scene, self._rules.predicates
        pattern = re.compile("|".join(map(fnmatch.translate, slot.classes or ["*"])), re.IGNORECASE)
        names = [name for kind in filter(pattern.match, scene.by_class) for name in scene.by_class[kind]]
        names = [name for name in names if name != AGENT and name not in self.wording.absent]
        for condition in slot.has:
            predicate, must_hold = condition.removeprefix("not "), not condition.startswith("not ")
            if len(predicates.get(predicate, ())) != 1:
                unary = [name for name, parameters in predicates.items() if len(parameters) == 1]
                raise InputError(f"{schema.place}: unknown property {predicate!r}{suggest(predicate, unary)}")
            names = [name for name in names if ((predicate, name) in scene.facts) == must_hold]
        if slot.where and slot.where[0] not in predicates:
            raise InputError(f"{schema.place}: unknown relation {slot.where[0]!r}{suggest(slot.where[0], predicates)}")
        if slot.pair:
            names = [name for name in names if len(self._same_class(name)) > 1]
        self._candidates_by_slot[slot] = names
        return names

    def _same_class(self, name: str) -> list[str]:
        scene = self.instance.scene
        return [each for each in scene.by_class[scene.objects[name]] if each not in self.wording.absent]

    def sample(self, family: TaskSchema, difficulty: Difficulty, rng: Random) -> Sample | None:
        """None if the objects drawn do not go together."""
        # 1. Fill the slots.
        picks = self._pick(family, rng, rng.randint(difficulty.fewest, difficulty.most), {})
        if picks is None:
            return None

        # 2. Set up the start state.
        maybes = [text for text in family.maybe if rng.random() < difficulty.change_probability]
        required = _expanded([*family.start, *maybes], picks)
        changes = [*self._random_changes(picks, required, difficulty, rng), *required]
        try:
            instance = self.instance.changed({"add": changes})
        except InputError:
            for text in changes:  # a misspelling is the family's fault; a contradiction is bad luck
                self.instance.read_text(text, family.place)
            return None

        # 3. Find words for every object that the goal or an instruction mentions.
        spellings, phrases = self._references(family, picks, instance, changes)
        mentioned = _slots_in([*family.instructions, *family.goal])
        if any(name not in phrases for slot in mentioned for name in picks[slot]):
            return None

        # 4. Write the goal. Nobody asks for several objects to be put where one of them is already.
        for text in _expanded(_goals_with_many(family), picks, spellings.__getitem__):
            if Progress(instance.read_text(text, "goal"), instance.simulator("builtin").holds).is_met():
                return None
        goal = _conjunction(_expanded(family.goal, picks, spellings.__getitem__))

        # 5. Write the instruction.
        firsts = {slot: names[0] for slot, names in picks.items()}
        template = self.wording.with_prepositions(rng.choice(family.instructions), firsts)
        instruction = as_sentence(SLOT.sub(lambda slot: listed([phrases[name] for name in picks[slot[1]]]), template))
        return Sample(instance.with_goal(goal, family.place), {"add": changes, "remove": []}, goal, instruction)

    def _pick(
        self, schema: TaskSchema, rng: Random, count: int, fixed: Picks, taken: Iterable[str] = ()
    ) -> Picks | None:
        """Fills the slots that are not `fixed`, with no object twice and none of those `taken`. None if it cannot."""
        picks = dict(fixed)
        used = set(chain(taken, *fixed.values()))
        for slot in schema.slots:
            if slot.name in fixed:
                continue
            names = [name for name in self._candidates(slot, schema) if name not in used]
            if slot.same_room_as:
                room = self._overview.room(picks[slot.same_room_as][0])
                names = [name for name in names if self._overview.room(name) == room]
            if slot.where:
                names = [name for name in names if self._is_related(slot.where, picks | {slot.name: [name]})]
            if not names:
                return None
            picks[slot.name] = self._of_different_nouns(names, count, rng) if slot.many else [rng.choice(names)]
            used.update(picks[slot.name])
        return picks

    def _is_related(self, relation: Sequence[str], picks: Picks) -> bool:
        objects = product(*(picks.get(term, [term]) for term in relation[1:]))
        return all((relation[0], *names) in self.instance.scene.facts for names in objects)

    def _of_different_nouns(self, candidates: list[str], count: int, rng: Random) -> list[str]:
        """Up to `count` objects. More are drawn, because of those that share a noun only one is kept."""
        drawn = rng.sample(candidates, min(len(candidates), _OVERSAMPLING * count))
        return list({self.wording.noun(name): name for name in drawn}.values())[:count]

    def _random_changes(self, picks: Picks, required: list[str], difficulty: Difficulty, rng: Random) -> list[str]:
        """Varies the start of some picked objects, of a few others, and of the agent. Each gets at most one change."""
        picked = list(chain(*picks.values()))
        free = [name for name in picked if not _facts_about(name, required)]
        subjects = [name for name in free if rng.random() < difficulty.change_probability]
        if self._variations:
            for schema in rng.choices(self._variations, k=_DISTRACTORS):
                if (other := rng.choice(self._candidates(schema.slots[0], schema))) not in picked:
                    subjects.append(other)
        changes = []
        for name in dict.fromkeys(subjects):
            fitting = [schema for schema in self._variations if name in self._candidates(schema.slots[0], schema)]
            changes += self._start_facts(fitting, rng, picked, name)
        return changes + self._start_facts(self._starts, rng, picked)

    def _start_facts(
        self, schemas: list[TaskSchema], rng: Random, taken: list[str], first: str | None = None
    ) -> list[str]:
        """The start facts of one schema, drawn by weight. `first` is the object for its first slot."""
        if not any(schema.weight for schema in schemas):
            return []
        (schema,) = rng.choices(schemas, [schema.weight for schema in schemas])
        picks = self._pick(schema, rng, 1, {} if first is None else {schema.slots[0].name: [first]}, taken)
        return _expanded(schema.start, picks) if picks else []

    def _references(
        self, family: TaskSchema, picks: Picks, instance: Instance, changes: list[str]
    ) -> tuple[dict[str, str], dict[str, str]]:
        """For each object, its spelling in the goal and its phrase in the instruction. The two must mean the same.

        A description that fits only this object is best. Failing that, the goal names the class and the instruction
        says "a plate", if any instance would do. Failing that, the instruction gives the id. Where ids are not to be
        said, the object gets no phrase.
        """
        scene, wording, simulator = instance.scene, self.wording, instance.simulator("builtin")
        picked = list(chain(*picks.values()))
        in_start = _slots_in([*family.start, *family.maybe])
        spellings, phrases = {name: show_name(name) for name in picked}, {}
        for slot in family.slots:
            for name in picks[slot.name]:
                kind, namesakes = scene.objects[name], wording.namesakes(name)
                places = self._places(name, changes) if len(namesakes) > 1 else ()
                description = wording.unique_description(name, places, simulator)
                is_any_as_good = (
                    slot.name not in in_start  # the start was not set up for this very one
                    and namesakes == self._same_class(name)  # the noun means the class and nothing else
                    and kind not in scene.objects  # a goal would not take the class for an object's id
                    and sum(other in namesakes for other in picked) == 1  # no other slot took one of the class
                    and all(text.count(f"{{{slot.name}}}") == 1 for text in family.instructions)  # it is said once
                )
                if slot.pair:
                    if is_any_as_good:
                        spellings[name], phrases[name] = show_name(kind), wording.two(name)
                elif description:
                    phrases[name] = description
                elif is_any_as_good:
                    spellings[name], phrases[name] = show_name(kind), wording.some(name)
                elif self.family_file.say_ids:
                    phrases[name] = wording.by_id(name)
        return spellings, phrases

    def _places(self, name: str, changes: Sequence[str]) -> list[Fact]:
        """Facts that may say where the object starts: first those of the changes, then those of the scene."""
        moves = [self.instance.read_text(text, "changes") for text in _facts_about(name, changes)]
        return [*(leaf.fact for move in moves for leaf in literals(move)), *self._overview.about.get(name, ())]


def _facts_about(name: str, texts: Sequence[str]) -> list[str]:
    """The texts that have the object as the first of several arguments, as `on(name, table)` does."""
    return [text for text in texts if f"({show_name(name)}," in text]


def _slots_in(texts: Sequence[str]) -> set[str]:
    return {slot for text in texts for slot in SLOT.findall(text)}


def _expanded(texts: Sequence[str], picks: Picks, spell: Callable[[str], str] = show_name) -> list[str]:
    """The texts with their slots filled. One that mentions a slot of several objects is repeated for each."""
    filled = []
    for text in texts:
        for index in range(max((len(picks[slot]) for slot in SLOT.findall(text)), default=1)):
            spelled = {slot: spell(names[index % len(names)]) for slot, names in picks.items()}
            filled.append(SLOT.sub(lambda slot: spelled[slot[1]], text))  # noqa: B023 (used at once)
    return filled


def _goals_with_many(family: TaskSchema) -> list[str]:
    many = {slot.name for slot in family.slots if slot.many}
    return [text for text in family.goal if many & _slots_in([text])]


def _conjunction(goals: Sequence[str]) -> str:
    """Joins goals with `and`. `then` and `or` bind more loosely, so a goal that has either goes in brackets."""
    if len(goals) == 1:
        return goals[0]
    return " and ".join(f"({goal})" if " then " in goal or " or " in goal else goal for goal in goals)
