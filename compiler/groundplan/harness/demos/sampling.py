"""Draws a task from a family, on one scene: changes to the start state, a goal, and the ways to ask for it.

This is rejection sampling: if the objects do not go together, the draw is given up and the caller makes another. Most
of the cost is in setting up the start state, so whatever can refuse a draw before that does.

A composed family first draws a simple family for each of its parts. No two parts have objects with the same noun, so
neither can spoil the other's words.

A seed must give the same data set on every machine. So no draw may depend on the order of a set.
"""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from random import Random

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.goals.progress import Holds, is_met
from groundplan.harness.demos.expectations import Expectations
from groundplan.harness.demos.families import TaskSchema, load_families, slots_in
from groundplan.harness.demos.filling import composed_text, joined, stage_texts, start_texts
from groundplan.harness.demos.instructions import FilledFamily, Instruction, Instructor
from groundplan.harness.demos.picking import MORE_IN_A_GROUP, OF_ONE_CLASS, Picker, Picks, Sizes
from groundplan.harness.demos.references import Describing, References
from groundplan.harness.demos.starts import Starts
from groundplan.harness.demos.wording import Wording
from groundplan.harness.fitting import fitted
from groundplan.instances.instance import Instance
from groundplan.instances.overview import PLACEMENTS
from groundplan.io.documents import Document
from groundplan.model.facts import Fact, show_name
from groundplan.model.formula import Did, Formula, has_history, literals, nodes
from groundplan.options import Settings


class Difficulty(Struct, frozen=True):
    fewest: int
    most: int
    """How many objects a slot of `several` takes."""
    change_probability: float
    """The chance that a goal's object starts somewhere else, and that each `maybe` applies."""


DIFFICULTIES = {"easy": Difficulty(1, 1, 0.15), "medium": Difficulty(1, 3, 0.5), "hard": Difficulty(3, 5, 0.9)}

_IN_THE_PLURAL = ("several", "pair", "some", "all", "each")
_TEXTS_KEPT = 2048


class Sample(Struct, frozen=True):
    instance: Instance
    changes: dict[str, list[str]]
    goal: str
    instructor: Instructor
    expectations: Expectations


class _Drawn(Struct, frozen=True):
    """A simple family with objects in its slots."""

    name: str
    family: TaskSchema
    picks: Picks


class _Start(Struct, frozen=True):
    instance: Instance
    holds: Holds
    references: References


class SceneSampler:
    """Draws tasks on one scene."""

    def __init__(self, instance: Instance, family_files: tuple[Document, ...], settings: Settings) -> None:
        self.instance, self.family_file = instance, load_families(instance.world.spec, family_files)
        self.wording = Wording(instance, self.family_file)
        rules = instance.rules(fitted(settings, instance.world))
        self._picker = Picker(instance, rules, self.wording, self.family_file.variations)
        self._starts = Starts(self._picker, self.family_file)
        self._suited: dict[tuple[str, ...], list[str]] = {}
        # What a text means depends on the scene's objects, and not on their state.
        self._read = lru_cache(maxsize=_TEXTS_KEPT)(instance.read_text)

    def suits(self, family: TaskSchema, banned: Collection[str] = ()) -> bool:
        """Whether the scene has some object for each slot, and some family for each part."""
        return self._picker.suits(family) and all(self._fillers(tags, banned) for tags in family.parts.values())

    def sample(self, name: str, difficulty: Difficulty, rng: Random, banned: Collection[str] = ()) -> Sample | None:
        """None if the objects drawn do not go together. The families that are `banned` fill no part."""
        family = self.family_file.families[name]

        # 1. Choose a family for each part, and fill its slots.
        drawn = self._drawn_parts(name, difficulty, rng, banned)
        if drawn is None:
            return None

        # 2. Choose the objects that start elsewhere. Of the others it is known already whether they will do.
        required: list[str] = []
        for part in drawn.values():
            maybes = [text for text in part.family.maybe if rng.random() < difficulty.change_probability]
            required += start_texts((*part.family.start, *maybes), part.picks)
        picked = [name for part in drawn.values() for names in part.picks.values() for name in names]
        varied = self._starts.to_vary(picked, required, difficulty.change_probability, rng)
        moved = {*varied, *self._moved_by(required, family.place)}
        if any(self._is_bound_to_fail(part, moved) for part in drawn.values()):
            return None

        # 3. Set up the start state.
        changes = [*self._starts.random_facts(varied, picked, rng), *self._starts.usual_facts(required, rng), *required]
        if (start := self._start_with(changes, family.place)) is None:
            return None

        # 4. Find words for the objects, and write each part's goal.
        parts, goals = {}, {}
        for slot, part in drawn.items():
            if (words := start.references.of_slots(part.family, part.picks, rng)) is None:
                return None
            parts[slot] = FilledFamily(part.name, part.family, part.picks, words)
            stages = stage_texts(parts[slot], self.instance.scene.objects)
            if self._is_partly_done(parts[slot], stages[0], start.holds):
                return None
            goals[slot] = joined("then", stages)

        # 5. Join the parts. Each must leave something to do.
        goal, expectations = goals.get("", ""), Expectations(jobs=[self._own_objects(picked)])
        if family.parts:
            formulas = [self._read(goals[slot], part.family.place) for slot, part in parts.items()]
            if any(is_met(formula, start.holds) for formula in formulas):
                return None
            goal, expectations = composed_text(family.stages, goals), self._expected_of(family, parts, formulas)
        instance = start.instance.toward(self._read(goal, family.place))
        instructor = Instructor(family, parts, self.wording, self.family_file.frames)
        return Sample(instance, {"add": changes, "remove": []}, goal, instructor, expectations)

    def statement(self, task: Instance) -> Instruction:
        """An instruction for a task on this scene that no family made."""
        simulator = task.simulator("builtin")
        references = self._references(simulator.holds, [fact for fact in simulator.facts() if len(fact) == 3])
        return Instruction(Describing(task, self.family_file, references).goal(task.required_goal()), "outcome")

    # Families and their objects.

    def _drawn_parts(
        self, name: str, difficulty: Difficulty, rng: Random, banned: Collection[str]
    ) -> dict[str, _Drawn] | None:
        """One for each slot of a composed family. A simple family fills the slot ""."""
        families = self.family_file.families
        if not (slots := families[name].parts):
            sizes = Sizes(rng.randint(difficulty.fewest, difficulty.most), difficulty.most + MORE_IN_A_GROUP)
            picks = self._picker.pick(families[name], rng, sizes)
            return None if picks is None else {"": _Drawn(name, families[name], picks)}
        drawn: dict[str, _Drawn] = {}
        taken: set[str] = set()
        for slot, tags in slots.items():
            if not (fillers := self._fillers(tags, [*banned, *(part.name for part in drawn.values())])):
                return None
            (part,) = rng.choices(fillers, [families[each].weight for each in fillers])
            sizes = Sizes(max(1, rng.randint(difficulty.fewest, difficulty.most) // len(slots)), difficulty.most)
            if (picks := self._picker.pick(families[part], rng, sizes, taken)) is None:
                return None
            drawn[slot] = _Drawn(part, families[part], picks)
            for each in set(chain(*picks.values())).difference(self.wording.rooms):
                taken.update([each, *self.wording.rivals(each)])
        return drawn

    def _fillers(self, tags: tuple[str, ...], banned: Collection[str]) -> list[str]:
        """The families that can be a part with one of these names or tags."""
        if tags not in self._suited:
            tagged = {name: self.family_file.families[name] for name in self.family_file.tagged(tags)}
            self._suited[tags] = [name for name, each in tagged.items() if each.weight and self._picker.suits(each)]
        return [name for name in self._suited[tags] if name not in banned]

    # The start state.

    def _start_with(self, changes: Sequence[str], place: str) -> _Start | None:
        formulas = [self._read(text, place) for text in changes]
        try:
            instance = self.instance.changed({"add": formulas})
        except InputError:  # a misspelling would have been raised just now; a contradiction is bad luck
            return None
        holds = instance.simulator("builtin").holds
        moves = [leaf.fact for leaf in chain(*map(literals, formulas)) if len(leaf.fact) == 3]
        return _Start(instance, holds, self._references(holds, moves))

    def _references(self, holds: Holds, moves: Sequence[Fact]) -> References:
        return References(self.instance, holds, moves, self._picker, self.wording, self.family_file)

    def _moved_by(self, changes: Sequence[str], place: str) -> list[str]:
        """The objects that these changes give a place, with the agent or elsewhere."""
        facts = [leaf.fact for text in changes for leaf in literals(self._read(text, place))]
        about_agent = self.instance.world.vocabulary.about_agent
        return [fact[1] for fact in facts if len(fact) > 1 and (fact[0] in PLACEMENTS or fact[0] in about_agent)]

    def _is_bound_to_fail(self, part: _Drawn, moved: set[str]) -> bool:
        """Whether an object that is not moved has no words, or is one of several and already where it is to go."""
        if (usual := self._usual_start) is None:
            return False
        for slot in part.family.slots:
            if slot.take in _IN_THE_PLURAL:
                picked = part.picks[slot.name]
                meant = self._picker.same_class(picked[0]) if slot.take in OF_ONE_CLASS else picked
                unmoved = [name for name in meant if name not in moved]
                if usual.references.is_any_delivered(slot, unmoved, part.family, part.picks):
                    return True
        return not usual.references.may_have_words(part.family, part.picks, moved)

    @cached_property
    def _usual_start(self) -> _Start | None:
        """The one in which only the facts of `always` have been set."""
        return self._start_with(self._starts.usual_facts([], Random(0)), "always")

    # The goal.

    def _is_partly_done(self, part: FilledFamily, first_stage: str, holds: Holds) -> bool:
        """Nobody asks for several objects to be put where one of them is already, or for a first stage that is over."""
        scene, names, has_stages = self.instance.scene, list[str](), len(part.family.stages) > 1
        for slot in (slot.name for slot in part.family.slots if slot.take in _IN_THE_PLURAL):
            for name in part.picks[slot]:
                stands_for_class = show_name(name) not in part.references[slot].spellings
                names += scene.by_class[scene.objects[name]] if stands_for_class else [name]
        if not (names or has_stages):
            return False
        goal = self._read(first_stage, part.family.place)
        return (has_stages and is_met(goal, holds)) or _is_any_done(set(names), goal, holds)

    def _expected_of(
        self, family: TaskSchema, parts: Mapping[str, FilledFamily], goals: Sequence[Formula]
    ) -> Expectations:
        """For a composed family, with the goals of its parts."""
        jobs = [self._own_objects(list(chain(*parts[slot].picks.values()))) for slot in slots_in(family.goals)]
        lasting = [goal for goal in goals if not has_history(goal)]
        return Expectations(lasting, jobs, is_ordered=len(family.stages) > 1)

    def _own_objects(self, picked: Sequence[str]) -> set[str]:
        """The picked objects and their namesakes, without the furniture and rooms, which any job may have to visit."""
        return set(chain(*map(self.wording.namesakes, picked))) - self._shared_places

    @cached_property
    def _shared_places(self) -> set[str]:
        return self.wording.landmarks.difference(self._picker.movable).union(self.wording.rooms)


def _is_any_done(names: set[str], goal: Formula, holds: Holds) -> bool:
    """Whether all that the goal says of one of these objects is so. Of a choice of places, it may be in any."""
    acted_on = [node.event for node in nodes(goal) if isinstance(node, Did)]
    wishes: dict[str, dict[tuple[str, bool], bool]] = {name: {} for name in names.difference(*acted_on)}
    for leaf in literals(goal):
        if len(leaf.fact) > 1 and (met := wishes.get(leaf.fact[1])) is not None:
            wish = leaf.fact[0], leaf.positive
            met[wish] = met.get(wish) or holds(leaf.fact) == leaf.positive
    return any(met and all(met.values()) for met in wishes.values())
