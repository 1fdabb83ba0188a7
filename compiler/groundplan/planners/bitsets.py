"""A STRIPS task on bit masks, in the shape that pyperplan's searches expect.

Integer states keep the search the same under every hash seed, and make it several times faster.
"""

import math
import time
from typing import Any

from groundplan.model.task import Operator, Strips


class BudgetSpentError(Exception):
    pass


class OutOfTimeError(Exception):
    pass


class Budget:
    """Counts expansions. The count decides when to change course; the clock only ends the whole search."""

    def __init__(self, deadline: float, most: float = math.inf) -> None:
        self._deadline, self._most = deadline, most
        self.expansions = 0

    def spend(self) -> None:
        self.expansions += 1
        if self.expansions > self._most:
            raise BudgetSpentError
        if time.monotonic() > self._deadline:
            raise OutOfTimeError


class BitsetTask:
    def __init__(self, strips: Strips, budget: Budget) -> None:
        self.initial_state, self._goal, self._budget = strips.init, strips.goal, budget
        self._operators = [(operator.pre, operator.add, ~operator.delete, operator) for operator in strips.operators]

    def goal_reached(self, state: int) -> bool:
        return state & self._goal == self._goal

    def get_successor_states(self, state: int) -> list[tuple[Operator, int]]:
        self._budget.spend()
        return [(operator, state & kept | add) for pre, add, kept, operator in self._operators if pre & state == pre]


class RelaxedPlanHeuristic:
    """The FF heuristic (Hoffmann and Nebel, 2001): the length of a plan that ignores deletes."""

    def __init__(self, strips: Strips) -> None:
        self._goal = strips.goal
        self._operators = [(operator.pre, operator.add) for operator in strips.operators]
        self._known: dict[int, float] = {}

    def __call__(self, node: Any) -> float:
        estimate = self._known.get(node.state)
        if estimate is None:
            estimate = self._known[node.state] = self._estimate(node.state)
        return estimate

    def _estimate(self, state: int) -> float:
        goal, reached, waiting = self._goal, state, self._operators
        achievers = []
        while goal & reached != goal:
            before, later = reached, []
            missing = ~before
            for operator in waiting:
                if operator[0] & missing:
                    later.append(operator)
                elif first_reached := operator[1] & ~reached:
                    reached |= first_reached
                    achievers.append((operator[0], first_reached))
            if reached == before:
                return math.inf
            waiting = later
        length = 0
        for pre, first_reached in reversed(achievers):
            if first_reached & goal:
                goal |= pre
                length += 1
        return length
