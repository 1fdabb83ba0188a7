"""Draws a task from a family, on one scene: changes to the start state, a goal, and the ways to ask for it.

This is rejection sampling: if the objects do not go together, the draw is given up and the caller makes another. A
composed family first draws a simple family for each of its parts. No two parts have objects with the same noun, so
neither can spoil the other's words.

A seed must give the same data set on every machine. So no draw may depend on the order of a set.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, product
from random import Random

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.goals.progress import is_met
from groundplan.harness.demos.expectations import Expectations
from groundplan.harness.demos.families import SLOT, TaskSchema, load_families
from groundplan.harness.demos.instructions import FilledFamily, Instruction, Instructor
from groundplan.harness.demos.picking import Picker, Picks, Sizes
from groundplan.harness.demos.references import Describing, References
from groundplan.harness.demos.wording import Wording, matches
from groundplan.harness.fitting import fitted
from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.model.facts import show_name
from groundplan.model.formula import Did, has_history, literals, nodes
from groundplan.options import Settings


class Difficulty(Struct, frozen=True):
    fewest: int
    most: int
    """How many objects a slot of `several` takes."""
    change_probability: float
    """The chance that a goal's object starts somewhere else, and that each `maybe` applies."""


DIFFICULTIES = {"easy": Difficulty(1, 1, 0.15), "medium": Difficulty(1, 3, 0.5), "hard": Difficulty(3, 5, 0.9)}

_DISTRACTORS = 2
"""How many objects outside the goal may have their start varied too."""
_MOST_VARIED = 6
_MORE_IN_A_GROUP = 2
"""`all` and `each` may take so many more objects than `several`."""
_IN_THE_PLURAL = ("several", "pair", "some", "all", "each")
_SINGLE = Sizes(several=1, group=1 + _MORE_IN_A_GROUP)


class Sample(Struct, frozen=True):
    instance: Instance
    changes: dict[str, list[str]]
    goal: str
    instructor: Instructor
    expectations: Expectations


class SceneSampler:
    """Draws tasks on one scene."""

    def __init__(self, instance: Instance, family_files: tuple[Document, ...], settings: Settings) -> None:
        self.instance, self.family_file = instance, load_families(instance.world.spec, family_files)
        self.wording = Wording(instance, self.family_file)
        rules = instance.rules(fitted(settings, instance.world))
        self._picker = Picker(instance, rules, self.wording, self.family_file.variations)
        self._variations = list(filter(self._picker.suits, self.family_file.variations))
        self._starts = list(filter(self._picker.suits, self.family_file.starts))
        self._always = list(filter(self._picker.suits, self.family_file.always))
        self._tagged: dict[tuple[str, ...], list[str]] = {}

    def suits(self, family: TaskSchema, banned: Collection[str] = ()) -> bool:
        """Whether the scene has some object for each slot, and some family for each part."""
        return self._picker.suits(family) and all(self._fillers(tags, banned) for tags in family.parts.values())

    def _fillers(self, tags: Collection[str], banned: Collection[str]) -> list[str]:
        families = self.family_file.families
        if (key := tuple(tags)) not in self._tagged:
            self._tagged[key] = [name for name in self.family_file.tagged(tags) if families[name].weight]
        return [name for name in self._tagged[key] if name not in banned and self._picker.suits(families[name])]

    def sample(self, name: str, difficulty: Difficulty, rng: Random, banned: Collection[str] = ()) -> Sample | None:
        """None if the objects drawn do not go together. The families that are `banned` fill no part."""
        family, families = self.family_file.families[name], self.family_file.families

        # 1. Choose a family for each part, and fill its slots.
        drawn = self._drawn_parts(name, difficulty, rng, banned)
        if drawn is None:
            return None

        # 2. Set up the start state.
        required = []
        for part, picks in drawn.values():
            maybes = [text for text in families[part].maybe if rng.random() < difficulty.change_probability]
            required += _start_texts([*families[part].start, *maybes], picks)
        picked = [name for _, picks in drawn.values() for name in chain(*picks.values())]
        required = [*self._usual_facts(required, rng), *required]
        changes = [*self._random_changes(picked, required, difficulty, rng), *required]
        facts = [self.instance.read_text(text, family.place) for text in changes]
        moves = [leaf.fact for leaf in chain(*map(literals, facts))]
        try:
            instance = self.instance.changed({"add": facts})
        except InputError:  # a misspelling would have been raised just now; a contradiction is bad luck
            return None

        # 3. Find words for the objects, and write each part's goal.
        references = References(instance, moves, self._picker, self.wording, self.family_file)
        parts, goals = {}, {}
        for slot, (part, picks) in drawn.items():
            if (words := references.of_slots(families[part], picks, rng)) is None:
                return None
            parts[slot] = FilledFamily(part, families[part], picks, words)
            if _is_partly_done(parts[slot], instance):
                return None
            goals[slot] = _staged(_goal_texts(stage, parts[slot], instance) for stage in families[part].stages)

        # 4. Join the parts. Each must leave something to do.
        instructor = Instructor(family, parts, self.wording, self.family_file.frames)
        goal, lasting = goals.get("", ""), []
        if family.parts:
            formulas = [instance.read_text(text, family.place) for text in goals.values()]
            if any(is_met(formula, instance.simulator("builtin").holds) for formula in formulas):
                return None
            goal = _staged([_with_parts(text, goals) for text in stage] for stage in family.stages)
            lasting = [formula for formula in formulas if not has_history(formula)]
        start = {"add": changes, "remove": []}
        in_turn = dict.fromkeys(slot for text in chain(*family.stages) for slot, _ in SLOT.findall(text))
        jobs = [self._own_objects(parts[slot].picks) for slot in (in_turn if family.parts else parts)]
        expectations = Expectations(lasting, jobs, is_ordered=len(family.stages) > 1)
        return Sample(instance.with_goal(goal, family.place), start, goal, instructor, expectations)

    def _own_objects(self, picks: Picks) -> set[str]:
        """The picked objects and their namesakes, without the furniture and rooms, which any job may have to visit."""
        classes, landmarks = self.instance.scene.objects, self.family_file.landmarks
        names = {each for name in chain(*picks.values()) for each in self.wording.namesakes(name)}
        fixed = names.difference(self._picker.movable)
        return names.difference(self.wording.rooms, (name for name in fixed if matches(classes[name], landmarks)))

    def statement(self, task: Instance) -> Instruction:
        """An instruction for a task on this scene that no family made."""
        moves = [fact for fact in task.simulator("builtin").facts() if len(fact) == 3]
        references = References(task, moves, self._picker, self.wording, self.family_file)
        return Instruction(Describing(task, self.family_file, references).goal(task.required_goal()), "outcome")

    def _drawn_parts(
        self, name: str, difficulty: Difficulty, rng: Random, banned: Collection[str]
    ) -> dict[str, tuple[str, Picks]] | None:
        """For each slot of a composed family, a simple one and its objects. A simple family fills the slot ""."""
        families = self.family_file.families
        slots = families[name].parts
        drawn: dict[str, tuple[str, Picks]] = {}
        taken: set[str] = set()
        for slot in slots or [""]:
            part = name
            if slots:
                if not (fillers := self._fillers(slots[slot], [*banned, *(each for each, _ in drawn.values())])):
                    return None
                (part,) = rng.choices(fillers, [families[each].weight for each in fillers])
            several = max(1, rng.randint(difficulty.fewest, difficulty.most) // max(1, len(slots)))
            sizes = Sizes(several, difficulty.most + (0 if slots else _MORE_IN_A_GROUP))
            if (picks := self._picker.pick(families[part], rng, sizes, taken)) is None:
                return None
            drawn[slot] = part, picks
            for each in set(chain(*picks.values())).difference(self.wording.rooms):
                taken.update([each, *self.wording.rivals(each)])
        return drawn

    def _usual_facts(self, required: Sequence[str], rng: Random) -> list[str]:
        """The facts of `always`, but none about an object whose state a family has set."""
        facts = [text for schema in self._always for text in self._start_facts([schema], rng, [])]
        return [text for text in facts if not any(other.endswith(text[text.find("(") :]) for other in required)]

    def _random_changes(self, picked: list[str], required: list[str], difficulty: Difficulty, rng: Random) -> list[str]:
        """Varies the start of some picked objects, of a few others, and of the agent. Each gets at most one change."""
        candidates = self._picker.candidates
        free = [name for name in picked if not any(f"({show_name(name)}," in text for text in required)]
        subjects = [name for name in free if rng.random() < difficulty.change_probability][:_MOST_VARIED]
        if self._variations:
            for schema in rng.choices(self._variations, k=_DISTRACTORS):
                if (other := rng.choice(candidates(schema.slots[0], schema))) not in picked:
                    subjects.append(other)
        changes = []
        for name in dict.fromkeys(subjects):
            fitting = [schema for schema in self._variations if name in candidates(schema.slots[0], schema)]
            changes += self._start_facts(fitting, rng, picked, name)
        return changes + self._start_facts(self._starts, rng, picked)

    def _start_facts(
        self, schemas: list[TaskSchema], rng: Random, taken: list[str], first: str | None = None
    ) -> list[str]:
        """The start facts of one schema, drawn by weight. `first` is the object for its first slot."""
        if not any(schema.weight for schema in schemas):
            return []
        (schema,) = rng.choices(schemas, [schema.weight for schema in schemas])
        picks = self._picker.pick(schema, rng, _SINGLE, taken, first)
        return _start_texts(schema.start, picks) if picks else []


def _start_texts(texts: Sequence[str], picks: Picks) -> list[str]:
    spellings = {slot: list(map(show_name, names)) for slot, names in picks.items()}
    return [each for text in texts for each in _for_each(text, spellings)]


def _for_each(text: str, spellings: Mapping[str, Sequence[str]]) -> list[str]:
    """The text once for each way of filling those of these slots that it mentions."""
    slots = [slot for slot in spellings if f"{{{slot}}}" in text]
    bindings = (dict(zip(slots, names, strict=True)) for names in product(*(spellings[slot] for slot in slots)))
    return [_bound(text, binding) for binding in bindings]


def _bound(text: str, binding: Mapping[str, str]) -> str:
    """`binding` is by what stands between the braces. Other slots stay as they are."""
    return SLOT.sub(lambda slot: binding.get(slot[0][1:-1], slot[0]), text)


def _goal_texts(texts: Sequence[str], part: FilledFamily, instance: Instance) -> list[str]:
    """The goals with their slots filled. One is repeated for each object of a slot, with `or` for a slot of `any`."""
    every: dict[str, Sequence[str]] = {}
    some: dict[str, Sequence[str]] = {}
    forms: dict[str, str] = {}
    for slot in part.family.slots:
        names = part.picks[slot.name]
        (some if slot.take == "any" else every)[slot.name] = part.references[slot.name].spellings
        forms[f"{slot.name}.class"] = show_name(instance.scene.objects[names[0]])
        forms[f"{slot.name}.count"] = str(len(names))
    filled = (each for text in texts for each in _for_each(_bound(text, forms), every))
    return [_joined("or", _for_each(text, some)) for text in filled]


def _is_partly_done(part: FilledFamily, instance: Instance) -> bool:
    """Nobody asks for several objects to be put where one of them is already, or for a first stage that is over."""
    first, *later = part.family.stages
    scene, names = instance.scene, list[str]()
    for slot in (slot.name for slot in part.family.slots if slot.take in _IN_THE_PLURAL):
        for name in part.picks[slot]:
            stands_for_class = show_name(name) not in part.references[slot].spellings
            names += scene.by_class[scene.objects[name]] if stands_for_class else [name]
    if not (names or later):
        return False
    holds = instance.simulator("builtin").holds
    goal = instance.read_text(_joined("and", _goal_texts(first, part, instance)), part.family.place)
    if later and is_met(goal, holds):
        return True
    for name in set(names).difference(*(node.event for node in nodes(goal) if isinstance(node, Did))):
        # The goal may offer a choice of places. The object is done if it is in any of them.
        own = [leaf for leaf in literals(goal) if leaf.fact[1:2] == (name,)]
        met = {(leaf.fact[0], leaf.positive) for leaf in own if holds(leaf.fact) == leaf.positive}
        if own and all((leaf.fact[0], leaf.positive) in met for leaf in own):
            return True
    return False


def _joined(operator: str, goals: Sequence[str]) -> str:
    """A goal goes in brackets if it has an operator that a reader might take for this one's equal."""
    if len(goals) == 1:
        return goals[0]
    others = {"and", "or", "then"} - {operator}
    return f" {operator} ".join(f"({goal})" if others & _outer_words(goal) else goal for goal in goals)


def _outer_words(goal: str) -> set[str]:
    """The words that stand outside all brackets and quotes."""
    text, removed = re.sub(r'"(?:[^"\\]|\\.)*"', "", goal), 1
    while removed:
        text, removed = re.subn(r"\([^()]*\)", " ", text)
    return set(text.lower().split())


def _staged(stages: Iterable[Sequence[str]]) -> str:
    return _joined("then", [_joined("and", stage) for stage in stages])


def _with_parts(text: str, goals: Mapping[str, str]) -> str:
    """A part that makes up a whole stage goes in as it is, so that its own stages take their turn among the others."""
    if whole := SLOT.fullmatch(text):
        return goals[whole[1]]
    return _bound(text, {slot: f"({goal})" for slot, goal in goals.items()})
