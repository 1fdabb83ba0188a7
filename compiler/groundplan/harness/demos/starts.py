"""Draws the facts by which a task's start differs from its scene, from `variations`, `starts` and `always`."""

from collections.abc import Collection, Sequence
from random import Random

from groundplan.harness.demos.families import FamilyFile, TaskSchema
from groundplan.harness.demos.filling import start_texts
from groundplan.harness.demos.picking import SINGLE, Picker
from groundplan.model.facts import show_name

_DISTRACTORS = 2
"""How many objects outside the goal may have their start varied too."""
_MOST_VARIED = 6


class Starts:
    """For one scene. `required` is always the start facts of the task's own families."""

    def __init__(self, picker: Picker, family_file: FamilyFile) -> None:
        def usable(schemas: Sequence[TaskSchema]) -> list[TaskSchema]:
            return [schema for schema in schemas if schema.weight and picker.suits(schema)]

        self._picker = picker
        self._of_agent, self._always = usable(family_file.starts), usable(family_file.always)
        self._variations: dict[str, list[TaskSchema]] = {}
        """By the object that they vary."""
        self._kinds_to_vary: list[list[str]] = []
        for schema in usable(family_file.variations):
            self._kinds_to_vary.append(picker.candidates(schema.slots[0], schema))
            for name in self._kinds_to_vary[-1]:
                self._variations.setdefault(name, []).append(schema)

    def to_vary(self, picked: Sequence[str], required: Sequence[str], probability: float, rng: Random) -> list[str]:
        """Some of the picked objects of which the families say nothing."""
        said = " ".join(required)
        free = [name for name in picked if name in self._variations and f"({show_name(name)}," not in said]
        return [name for name in free if rng.random() < probability][:_MOST_VARIED]

    def random_facts(self, varied: Sequence[str], picked: Collection[str], rng: Random) -> list[str]:
        """One change each for these objects, for a few that were not picked, and for the agent."""
        kinds = rng.choices(self._kinds_to_vary, k=_DISTRACTORS) if self._kinds_to_vary else []
        distractors = [name for name in map(rng.choice, kinds) if name not in picked]
        facts: list[str] = []
        for name in dict.fromkeys([*varied, *distractors]):
            facts += self._of_one(self._variations[name], rng, picked, name)
        return [*facts, *self._of_one(self._of_agent, rng, picked)]

    def usual_facts(self, required: Sequence[str], rng: Random) -> list[str]:
        """The facts of `always`, but none about an object whose state a family has set."""
        facts = [text for schema in self._always for text in self._of_one([schema], rng, ())]
        settled = set(map(_objects_in, required))
        return [text for text in facts if _objects_in(text) not in settled] if settled else facts

    def _of_one(
        self, schemas: Sequence[TaskSchema], rng: Random, taken: Collection[str], first: str | None = None
    ) -> Sequence[str]:
        """The start facts of one schema, drawn by weight. `first` is the object for its first slot."""
        if not schemas:
            return []
        (schema,) = rng.choices(schemas, [schema.weight for schema in schemas]) if len(schemas) > 1 else schemas
        picks = self._picker.pick(schema, rng, SINGLE, taken, first)
        return () if picks is None else start_texts(schema.start, picks)


def _objects_in(fact: str) -> str:
    return fact.partition("(")[2]
