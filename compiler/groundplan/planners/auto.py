"""The default planner: a portfolio that starts with what costs least.

1. Breadth-first search, which finds a shortest plan for an easy task.
2. Weighted A* with the FF heuristic, first with a small weight and then with a large one. Before the second, pairwise
   reachability may show that the task has no plan.
3. Fast Downward, or pyperplan's greedy search where that is not installed.

The first two run pyperplan's search loops on groundplan's own ground task and heuristic, so results name them `auto:`.
No PDDL text is written for them, since rendering and parsing it would take far longer than the search. They are
limited in nodes and not in seconds, so the same rung answers on every machine.

pyperplan's algorithms count actions. Where costs differ, `cost_search` takes their place: uniform-cost search in the
first rung, and weighted A* on costs in the second.

A named dialect, or a user's PDDL templates, can take effect only where a planner reads the text. The first two rungs
are then left out.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from groundplan.passes.ground_task import GroundTask
from groundplan.pddl.problem import LIFTED, Problem
from groundplan.planners.cost_search import cost_search
from groundplan.planners.in_memory import RelaxedPlanHeuristic, StateSpace
from groundplan.planners.protocol import Search
from groundplan.planners.pyperplan import SEARCHES, Pyperplan, run_search
from groundplan.runtime.budget import Share, Stop, current_budget

# Budgets are expansions times the task's size, so that a rung costs about the same time on any task.
_BREADTH_FIRST = 10_000
_BREADTH_FIRST_OPTIMAL = 3_000_000
_WEIGHTED = ((1.5, 30_000), (5, 1_000_000))
_QUICK_NODES_ON_TEXT = 2_000


class Auto:
    name = "auto"
    is_in_process = True

    def __init__(self, optimal: bool, escalates: bool = True, dialect: str | None = None) -> None:
        """Unless it escalates or is to read lifted PDDL, no clock and no other process has a say in the answer."""
        self._optimal, self._escalates, self.dialect = optimal, escalates, dialect

    def solve(self, problem: Problem) -> Search:
        if not (self.dialect or problem.overridden_dialects):
            if problem.ground and (search := self._in_process(problem, problem.ground)):
                return search
            if not self._escalates:
                return Search("gave_up", self.name, reason=Stop.NODES)
        return self._from_text(problem)

    def _from_text(self, problem: Problem) -> Search:
        from groundplan.planners.fast_downward import FastDownward, find_binary

        # Only Fast Downward reads lifted PDDL. If the user asked for that and it is not installed, its adapter says so.
        asked = [self.dialect] if self.dialect else problem.overridden_dialects
        is_lifted_asked = bool(asked) and all(dialect in LIFTED for dialect in asked)
        if is_lifted_asked or (self._escalates and find_binary()):
            budget = current_budget() if self._optimal else current_budget().share(Share.ESCALATION)
            with budget.in_force():
                return FastDownward("fast-downward", "", self._optimal, self.dialect).solve(problem)
        if problem.strips is None:
            return Search("gave_up", self.name, reason=Stop.SIZE)
        nodes = math.inf if self._escalates else _QUICK_NODES_ON_TEXT
        return Pyperplan("pyperplan", "", self._optimal, nodes=nodes).solve(problem)

    def _in_process(self, problem: Problem, task: GroundTask) -> Search | None:
        size = 1 + sum(len(action.precondition) + len(action.conditional) for action in task.actions)

        def attempt(work: float, name: str, algorithm: Callable[[StateSpace], Any]) -> Search | None:
            budget = current_budget().for_search(nodes=work / size)
            search = run_search(name, budget, lambda: algorithm(StateSpace(task, budget)))
            return None if search.reason is Stop.NODES else search

        # Free actions alone, such as those of goal monitors, are not worth a slower search unless it is to be optimal.
        by_cost = any(action.cost > 1 or (action.cost == 0 and self._optimal) for action in task.actions)

        work = _BREADTH_FIRST_OPTIMAL if self._optimal else _BREADTH_FIRST
        if by_cost:
            found = attempt(work, "auto:uniform-cost", cost_search)
        else:
            found = attempt(work, "auto:bfs", SEARCHES["bfs"])
        if found or self._optimal:
            # A cheapest plan can have a needless action only if that action is free.
            is_irreducible = not by_cost or all(action.cost > 0 for action in task.actions)
            return found and replace(found, is_irreducible=is_irreducible)
        heuristic = RelaxedPlanHeuristic(task, by_cost)
        for weight, work in _WEIGHTED:
            if by_cost:
                found = attempt(work, "auto:wastar+hff", partial(cost_search, estimate=heuristic, weight=weight))
            else:
                found = attempt(
                    work, "auto:wastar+hff", partial(SEARCHES["wastar"], heuristic=heuristic, weight=weight)
                )
            if found:
                break
            if problem.pairs and problem.pairs.rules_out_goal():
                return Search("unsolvable", self.name)
        return found
