"""One demonstration, and how it is made from a mission."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from msgspec import UNSET, Struct, UnsetType

from groundplan.harness.demos.wording import Wording
from groundplan.instances.instance import Instance
from groundplan.model.facts import show_fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.validation.replay import Run


class StepRecord(Struct, frozen=True):
    sentence: str
    added: list[str]
    removed: list[str]

    @classmethod
    def of(cls, outcome: Outcome, sentence: str) -> "StepRecord":
        return cls(sentence, list(map(show_fact, outcome.added)), list(map(show_fact, outcome.removed)))


class NearMiss(Struct, frozen=True):
    mutation: str
    actions: list[NativeAction]
    failed_step: int
    reason: str


class Record(Struct, frozen=True, kw_only=True):
    """Both a task and a program."""

    id: str
    scene: str
    changes: Any
    goal: str
    family: str
    split: str
    instruction: str
    actions: list[NativeAction]
    steps: list[StepRecord]
    validated_by: str
    assumptions: list[str]
    near_misses: list[NearMiss] | UnsetType = UNSET


def narrate(actions: Sequence[NativeAction], outcomes: Sequence[Outcome], wording: Wording) -> list[StepRecord]:
    return [
        StepRecord.of(outcome, wording.step(action, outcome)) for action, outcome in zip(actions, outcomes, strict=True)
    ]


def near_misses(
    instance: Instance, actions: list[NativeAction], count: int, simulator: str, chance: Random
) -> list[NearMiss]:
    """Programs one slip away from the right one, in which the simulator refuses a step."""
    found: list[NearMiss] = []
    for mutation, program in _slips(actions, chance) if count else ():
        if len(found) == count:
            break
        verdict = Run(instance, simulator).play(program).verdict()
        if verdict.failed_step and all(program != other.actions for other in found):
            found.append(NearMiss(mutation, program, verdict.failed_step, verdict.reason or ""))
    return found


def _slips(actions: list[NativeAction], chance: Random) -> Iterator[tuple[str, list[NativeAction]]]:
    choices = [(kind, index) for kind in ("drop", "swap", "repeat") for index in range(len(actions))]
    for kind, index in chance.sample(choices, min(len(choices), 60)):
        before, step, after = actions[:index], actions[index], actions[index + 1 :]
        if kind == "drop":
            yield f"step {index + 1} dropped", [*before, *after]
        elif kind == "repeat":
            yield f"step {index + 1} repeated", [*before, step, step, *after]
        elif after:
            yield f"steps {index + 1} and {index + 2} swapped", [*before, after[0], step, *after[1:]]
