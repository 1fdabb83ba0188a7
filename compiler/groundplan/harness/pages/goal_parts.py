"""Splits a goal into the parts that a reader checks one by one, and finds the step that meets each.

Conjunctions and stages are split. A choice between single facts stays whole: "a plate is on the table" is one part. A
choice between compound goals cannot be split as it stands, so it is replaced by the alternative that the run took.

`Progress` judges each part, behind the stages that come before it, so a page agrees with the verdict. A part of an
earlier stage need only hold when that stage is reached, and keeps from then on the truth that it had then.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from groundplan.harness.pages.history import History
from groundplan.model.formula import TRUE, And, AtLeast, Did, Formula, Literal, Or, Then, in_order


@dataclass(frozen=True)
class Part:
    formula: Formula
    stage: int
    """How many stages must be reached before it counts."""
    timeline: Sequence[bool]
    """For each moment, whether it is met."""
    witnesses: Sequence["Part"] = ()
    """For a choice, the alternatives that are met in the end, earliest first."""

    @property
    def step(self) -> int | None:
        """The step from which it stays met: 0 if it always is, and None if it ends unmet."""
        if not self.timeline[-1]:
            return None
        return max((moment + 1 for moment, is_met in enumerate(self.timeline) if not is_met), default=0)


def goal_parts(history: History) -> list[Part]:
    return _split(history, history.run.progress.goal, (), history.last)


def _split(history: History, goal: Formula, earlier: tuple[Formula, ...], end: int) -> list[Part]:
    """The parts of a goal that follows the `earlier` stages, and has to hold at the moment `end`."""
    match goal:
        case And(conjuncts):
            return [part for conjunct in conjuncts for part in _split(history, conjunct, earlier, end)]
        case Then(first, rest):
            timeline = _whole(history, first, earlier, end).timeline
            reached = timeline.index(True) if True in timeline else end
            return _split(history, first, earlier, reached) + _split(history, rest, (*earlier, first), end)
        case Or(alternatives) if not all(map(_is_single, alternatives)):
            return max((_split(history, each, earlier, end) for each in alternatives), key=_share_met)
        case Or(alternatives) | AtLeast(_, alternatives):
            judged = [_whole(history, each, earlier, end) for each in alternatives]
            witnesses = sorted((each for each in judged if each.step is not None), key=lambda each: each.step or 0)
            return [Part(goal, len(earlier), _whole(history, goal, earlier, end).timeline, witnesses)]
    return [_whole(history, goal, earlier, end)]


def _whole(history: History, goal: Formula, earlier: tuple[Formula, ...], end: int) -> Part:
    timeline = history.timeline(in_order([*earlier, goal]))
    return Part(goal, len(earlier), timeline[:end] + [timeline[end]] * (len(timeline) - end))


def _is_single(goal: Formula) -> bool:
    if isinstance(goal, Then):
        return goal.rest == TRUE and _is_single(goal.first)
    return isinstance(goal, Literal | Did)


def _share_met(parts: Sequence[Part]) -> tuple[float, int]:
    """Ranks alternatives, so that one that is met comes first, and failing that the one that came nearest."""
    met = sum(part.step is not None for part in parts)
    return met / len(parts) if parts else 1.0, sum(len(part.witnesses) for part in parts)
