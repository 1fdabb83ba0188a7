"""The default planner: pyperplan's searches on a budget of nodes, then Fast Downward."""

from collections.abc import Callable
from functools import partial
from typing import Any

from groundplan.pddl.ground_task import GroundTask
from groundplan.pddl.problem import TOO_LARGE, Problem
from groundplan.planners.bitsets import BitsetTask, Budget, RelaxedPlanHeuristic
from groundplan.planners.protocol import OUT_OF_NODES, Limits, Search
from groundplan.planners.pyperplan import SEARCHES, Pyperplan, run_search

# Budgets are expansions times the task's size, so that a rung costs about the same time on any task.
_BREADTH_FIRST = 10_000
_BREADTH_FIRST_OPTIMAL = 3_000_000
_WEIGHTED = ((1.5, 30_000), (5, 1_000_000))


class Auto:
    name = "auto"
    dialect = None
    is_in_process = True

    def __init__(self, optimal: bool, escalates: bool = True) -> None:
        """Unless it escalates, no clock and no other process has a say in the answer."""
        self._optimal, self._escalates = optimal, escalates

    def solve(self, problem: Problem, limits: Limits) -> Search:
        # A user's templates take effect only where a planner reads the PDDL.
        if not problem.templates and problem.ground and (search := self._in_process(problem.ground, limits)):
            return search
        if not self._escalates:
            return Search("gave_up", self.name, reason=OUT_OF_NODES)
        from groundplan.planners.fast_downward import FastDownward, find_binary

        if find_binary():
            # Half of the time is kept for a wider slice, since this one may have no plan.
            share = limits if self._optimal else Limits(limits.deadline - limits.seconds_left / 2, limits.memory)
            return FastDownward("fast-downward", "", self._optimal).solve(problem, share)
        if problem.strips is None:
            return Search("gave_up", self.name, reason=TOO_LARGE)
        return Pyperplan("pyperplan", "", self._optimal).solve(problem, limits)

    def _in_process(self, task: GroundTask, limits: Limits) -> Search | None:
        size = 1 + sum(len(action.precondition) + len(action.conditional) for action in task.actions)

        def attempt(name: str, work: float, search: Callable[[BitsetTask], Any]) -> Search | None:
            budget = Budget(limits, work / size)
            return run_search(f"pyperplan:{name}", budget, lambda: search(BitsetTask(task, budget)))

        found = attempt("bfs", _BREADTH_FIRST_OPTIMAL if self._optimal else _BREADTH_FIRST, SEARCHES["bfs"])
        if found or self._optimal:
            return found
        heuristic = RelaxedPlanHeuristic(task)
        for weight, work in _WEIGHTED:
            if found := attempt("wastar+hff", work, partial(SEARCHES["wastar"], heuristic=heuristic, weight=weight)):
                break
        return found
