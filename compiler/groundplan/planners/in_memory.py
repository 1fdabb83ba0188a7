"""The ground task in the shape that pyperplan's searches expect, and the FF heuristic for it.

States are the integers of `passes.literals`. That keeps a search the same under every hash seed, and makes it several
times faster than on sets of strings.
"""

import math
from collections.abc import Iterable
from itertools import count
from typing import Any

from groundplan.passes.dnf import Dnf
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals, literal_of, only
from groundplan.runtime.budget import Budget


class StateSpace:
    def __init__(self, task: GroundTask, budget: Budget) -> None:
        self.initial_state, self._task, self._budget = task.init, task, budget
        self._certain_goal = _in_every_goal_state(task)
        # Most actions have no conditional effects, so what they add and delete is worked out once.
        self._operators = []
        for action in task.actions:
            adds = task.atoms.resolved(action.adds)
            undeleted = ~task.atoms.complement(adds)
            self._operators += [(clause, adds, undeleted, action) for clause in action.precondition]

    def goal_reached(self, state: Literals) -> bool:
        return state & self._certain_goal == self._certain_goal and self._task.is_goal(state)

    def get_successor_states(self, state: Literals) -> list[tuple[GroundAction, Literals]]:
        self._budget.count_expansion()
        successor = self._task.successor
        return [
            (action, successor(state, action) if action.conditional else (state & undeleted) | adds)
            for pre, adds, undeleted, action in self._operators
            if pre & state == pre and (not action.side_conditions or action.is_applicable(state))
        ]


def _in_every_goal_state(task: GroundTask) -> Literals:
    literals = 0
    for part in task.goal:
        if len(part) == 1:
            literals |= part[0]
    return literals


class RelaxedPlanHeuristic:
    """The FF heuristic (Hoffmann and Nebel, 2001): the length of a plan that ignores deletes.

    The task is restated as rules `(needs, adds, paid)`, where `paid` is the set of the one action that the rule costs.
    A conditional effect is a free rule that needs its action to have been applied, and so is each alternative of the
    goal or of a side condition. These use extra literals, numbered after the task's own.
    """

    def __init__(self, task: GroundTask, by_cost: bool = False) -> None:
        """With `by_cost`, an action counts as the mean cost of its rule's actions, and not as 1."""
        self._prices = _prices(task) if by_cost else [(1.0, (1 << len(task.actions)) - 1)]
        self._goal = _in_every_goal_state(task)
        self._known: dict[Literals, float] = {}
        self._rules: list[tuple[Literals, Literals, int]] = []
        extra_literals = map(only, count(literal_of(len(task.atoms.facts), True)))

        def stand_ins(conditions: Iterable[Dnf]) -> Literals:
            """An extra literal for each condition, which any of its clauses reaches."""
            literals = 0
            for condition, met in zip(conditions, extra_literals, strict=False):
                self._rules += [(clause, met, 0) for clause in condition]
                literals |= met
            return literals

        self._goal |= stand_ins(part for part in task.goal if len(part) != 1)
        for number, action in enumerate(task.actions):
            applied = next(extra_literals) if action.conditional else 0
            sides = stand_ins(action.side_conditions)
            self._rules += [(clause | sides, action.adds | applied, only(number)) for clause in action.precondition]
            for condition, literals in action.conditional:
                self._rules += [(clause | applied, literals, 0) for clause in condition]

    def __call__(self, node: Any) -> float:
        estimate = self._known.get(node.state)
        if estimate is None:
            estimate = self._known[node.state] = self._estimate(node.state)
        return estimate

    def _estimate(self, state: Literals) -> float:
        # Forward: build the relaxed planning graph a layer at a time, noting which rule first reaches each literal.
        needed, reached, waiting = self._goal, state, self._rules
        achievers = []
        while needed & ~reached:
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
        # Backward: take the first achiever of each needed literal into the relaxed plan.
        plan = 0
        for (needs, _, paid), first_reached in reversed(achievers):
            if first_reached & needed:
                needed |= needs
                plan |= paid
        return sum([price * (plan & actions).bit_count() for price, actions in self._prices])


def _prices(task: GroundTask) -> list[tuple[float, int]]:
    """For each rule, the mean cost of its actions, and the set of their numbers.

    An action's own cost would mislead: a relaxed plan makes every trip from the start, and not from the last stop.
    """
    by_rule: dict[str, list[int]] = {}
    for number, action in enumerate(task.actions):
        by_rule.setdefault(action.action[0], []).append(number)
    return [
        (sum(task.actions[number].cost for number in numbers) / len(numbers), sum(map(only, numbers)))
        for numbers in by_rule.values()
    ]
