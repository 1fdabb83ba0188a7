"""Turns the characters' acts, planned one after another, into simultaneous steps."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from groundplan.goals.progress import Progress
from groundplan.model.formula import Formula
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.judge import Act, Judge


class Rehearsal:
    """A judge, and how the goal stands."""

    def __init__(self, judge: Judge, goal: Formula) -> None:
        self._judge, self._progress = judge, Progress(goal, judge.holds)

    @property
    def graph(self) -> Graph:
        return self._judge.snapshot()

    def perform(self, step: Sequence[Act]) -> bool:
        outcome = self._judge.perform(step)
        self._progress.record(outcome.events)
        return outcome.ok

    def is_completed_by(self, acts: Iterable[Act]) -> bool:
        """Whether these acts, one at a time, run and leave the goal met. They are performed."""
        return all(self.perform([act]) for act in acts) and self._progress.is_met()

    def fork(self) -> Self:
        twin = copy(self)
        twin._judge = self._judge.copy()
        twin._progress = self._progress.fork(twin._judge.holds)
        return twin


def schedule(acts: Sequence[Act], start: Rehearsal) -> list[list[Act]]:
    """Each character's acts in their order, each as early as the others' allow. `acts` must reach the goal."""
    characters = [act.character for act in acts]
    busiest_first = tuple(sorted(dict.fromkeys(characters), key=characters.count, reverse=True))
    return min(
        (_schedule(acts, start, ranks) for ranks in dict.fromkeys([busiest_first, busiest_first[::-1]])), key=len
    )


def _schedule(acts: Sequence[Act], start: Rehearsal, ranks: Sequence[int]) -> list[list[Act]]:
    """The right of way is fixed, since characters that took turns at one table would both be held up.

    The simulator finds the dependencies: an act is brought forward only if all that it overtakes still runs and
    reaches the goal. The oldest act overtakes nothing, so no step is empty.
    """
    steps, pending, run = [], list(acts), start.fork()
    while pending:
        step: list[Act] = []
        for character in sorted({act.character for act in pending}, key=ranks.index):
            position = next(at for at, act in enumerate(pending) if act.character == character)
            act, rest = pending[position], pending[:position] + pending[position + 1 :]
            wider = sorted([*step, act])
            if (not step and position == 0) or (_is_apart(act, step) and _leaves_a_way(run.fork(), wider, rest)):
                step, pending = wider, rest
        run.perform(step)
        steps.append(step)
    return steps


def _is_apart(act: Act, others: Sequence[Act]) -> bool:
    return all(node not in other.nodes for other in others for node in act.nodes)


def _leaves_a_way(run: Rehearsal, step: Sequence[Act], rest: Sequence[Act]) -> bool:
    return run.perform(step) and run.is_completed_by(rest)
