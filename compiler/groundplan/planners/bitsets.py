"""The ground task in the shape that pyperplan's searches expect, with a heuristic for it.

Integer states keep the search the same under every hash seed, and make it several times faster.
"""

import math
from typing import Any

from groundplan.passes.dnf import opposite
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.runtime.budget import Budget


class BitsetTask:
    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.initial_state, self._task, self._budget = task.init, task, budget
        self._certain_goal = _common(task)
        self._cases = [
            (clause, sets, ~opposite(sets, task.evens), action)
            for action in task.actions
            for sets in [task.resolved(action.sets)]
            for clause in action.precondition
        ]

    def goal_reached(self, state: int) -> bool:
        return state & self._certain_goal == self._certain_goal and self._task.is_goal(state)

    def get_successor_states(self, state: int) -> list[tuple[GroundAction, int]]:
        self._budget.count_expansion()
        successor = self._task.successor
        return [
            (action, successor(state, action) if action.conditional else state & kept | sets)
            for pre, sets, kept, action in self._cases
            if pre & state == pre
        ]


def _common(task: GroundTask) -> int:
    """The bits that every goal state has."""
    mask = 0
    for part in task.goal:
        mask |= part[0] if len(part) == 1 else 0
    return mask


class RelaxedPlanHeuristic:
    """The FF heuristic (Hoffmann and Nebel, 2001): the length of a plan that ignores deletes."""

    def __init__(self, task: GroundTask) -> None:
        self._goal = _common(task)
        self._known: dict[int, float] = {}
        # Each is what it needs, what it sets, and the bit of the action that is paid for, if any.
        self._rules: list[tuple[int, int, int]] = []
        spare_bit = 1 << 2 * len(task.atoms)
        for part in task.goal:
            if len(part) != 1:
                self._rules += [(clause, spare_bit, 0) for clause in part]
                self._goal |= spare_bit
                spare_bit <<= 1
        for number, action in enumerate(task.actions):
            applied = spare_bit if action.conditional else 0
            spare_bit <<= bool(applied)
            self._rules += [(clause, action.sets | applied, 1 << number) for clause in action.precondition]
            for condition, mask in action.conditional:
                self._rules += [(clause | applied, mask, 0) for clause in condition]

    def __call__(self, node: Any) -> float:
        estimate = self._known.get(node.state)
        if estimate is None:
            estimate = self._known[node.state] = self._estimate(node.state)
        return estimate

    def _estimate(self, state: int) -> float:
        goal, reached, waiting = self._goal, state, self._rules
        achievers = []
        while goal & reached != goal:
            before, later = reached, []
            missing = ~before
            for rule in waiting:
                if rule[0] & missing:
                    later.append(rule)
                elif first_reached := rule[1] & ~reached:
                    reached |= first_reached
                    achievers.append((rule, first_reached))
            if reached == before:
                return math.inf
            waiting = later
        used = 0
        for rule, first_reached in reversed(achievers):
            if first_reached & goal:
                goal |= rule[0]
                used |= rule[2]
        return used.bit_count()
