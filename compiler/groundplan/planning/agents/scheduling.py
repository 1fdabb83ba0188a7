"""Scheduling: turn the agents' acts, planned one after another, into simultaneous steps.

Each agent keeps the order of its own acts, and each act is brought forward as far as it can be. No model of what
depends on what is needed, because the simulator is asked: an act overtakes others only if they all still run
afterwards and reach the goal. The oldest pending act overtakes nothing, so no step is empty and scheduling ends.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

from groundplan.goals.progress import Progress
from groundplan.model.formula import Formula
from groundplan.worlds.team import Act, Team


class Rollout:
    """A run of the team's simulator, and how the goal stands."""

    def __init__(self, team: Team[Any], goal: Formula) -> None:
        self.simulator = team.simulator()
        self._progress = Progress(goal, self.simulator.holds)

    def perform(self, step: Sequence[Act]) -> bool:
        outcome = self.simulator.perform(step)
        self._progress.record(outcome.events)
        return outcome.ok

    def is_completed_by(self, acts: Iterable[Act]) -> bool:
        """Whether these acts, one at a time, run and leave the goal met. They are performed."""
        return all(self.perform([act]) for act in acts) and self._progress.is_met()

    def fork(self) -> Self:
        twin = copy(self)
        twin.simulator = self.simulator.copy()
        twin._progress = self._progress.fork(twin.simulator.holds)
        return twin


def schedule(acts: Sequence[Act], start: Rollout) -> list[list[Act]]:
    """`acts` must reach the goal when done one at a time."""
    agents = [act.agent for act in acts]
    busiest_first = tuple(sorted(dict.fromkeys(agents), key=agents.count, reverse=True))
    rankings = dict.fromkeys([busiest_first, busiest_first[::-1]])
    return min((_schedule(acts, start, ranks) for ranks in rankings), key=len)


def _schedule(acts: Sequence[Act], start: Rollout, ranks: Sequence[int]) -> list[list[Act]]:
    """The right of way is fixed by `ranks`, since agents that took turns at one table would both be held up."""
    steps, pending, run = [], list(acts), start.fork()
    while pending:
        step: list[Act] = []
        for agent in sorted({act.agent for act in pending}, key=ranks.index):
            position = next(at for at, act in enumerate(pending) if act.agent == agent)
            act, rest = pending[position], pending[:position] + pending[position + 1 :]
            wider, is_oldest = sorted([*step, act]), not step and position == 0
            if is_oldest or (_is_apart(act, step) and _leaves_a_way(run.fork(), wider, rest)):
                step, pending = wider, rest
        run.perform(step)
        steps.append(step)
    return steps


def _is_apart(act: Act, others: Sequence[Act]) -> bool:
    return all(thing not in other.objects for other in others for thing in act.objects)


def _leaves_a_way(run: Rollout, step: Sequence[Act], rest: Sequence[Act]) -> bool:
    return run.perform(step) and run.is_completed_by(rest)
