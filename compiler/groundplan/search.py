"""Slice, plan, and widen until there is a plan, a proof that there is none, or no time."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from groundplan.deadline import OutOfTimeError, until
from groundplan.model.formula import Formula
from groundplan.model.program import Step
from groundplan.model.results import Status
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import Scene
from groundplan.pddl.problem import Problem
from groundplan.pddl.pruning import without_redundant_steps
from groundplan.pddl.slicing import slices
from groundplan.planners.protocol import OUT_OF_MEMORY, OUT_OF_NODES, OUT_OF_TIME, Limits, Planner
from groundplan.settings import Settings


@dataclass(frozen=True)
class Attempt:
    status: Status
    planner: str | None = None
    plan: tuple[Action, ...] = ()
    reason: str | None = None
    problem: Problem | None = None
    """The slice that was solved, or else the first that was left undecided, or else the first."""
    goal: Formula | None = None
    """The reading of the goal that the plan meets."""


def find_plan(
    scene: Scene[Any], rules: RuleSet, goal: Formula, planner: Planner, settings: Settings, limits: Limits
) -> Attempt:
    @cache
    def obstacle() -> tuple[Status, str] | None:
        from groundplan.pddl.proof import find_obstacle

        found = find_obstacle(scene, rules, goal)
        return ("unsolvable" if found.is_proof else "gave_up", found.reason) if found else None

    first = undecided = reason = None
    with suppress(OutOfTimeError), until(limits.deadline):
        for task in islice(slices(scene, rules, goal, settings.whole_scene, settings.restore), settings.patience):
            if limits.seconds_left <= 0:
                break
            if task is not None:
                problem = Problem(task, settings.templates)
                first = first or problem
                search = planner.solve(problem, limits)
                if search.status == "solved":
                    plan = without_redundant_steps(problem.ground, search.plan) if problem.ground else search.plan
                    return Attempt("solved", search.planner, tuple(plan), problem=problem)
                if search.status == "error" or search.reason in (OUT_OF_MEMORY, OUT_OF_NODES):
                    return Attempt(search.status, search.planner, reason=search.reason, problem=problem)
                if search.status == "gave_up":
                    undecided, reason = undecided or problem, search.reason
                elif task.is_exhaustive and not obstacle():
                    reason = "a search of the whole scene, with all manners waived, found no plan"
                    return Attempt("unsolvable", search.planner, reason=reason, problem=problem)
            if found := obstacle():
                return Attempt(found[0], planner.name, reason=found[1], problem=first)
    reason = (
        OUT_OF_TIME
        if limits.seconds_left <= 0
        else reason or "no slice of the scene has a plan, and nothing proves that the whole scene has none"
    )
    return Attempt("gave_up", planner.name, reason=reason, problem=undecided or first)


def steps_of(plan: Iterable[Action], rules: RuleSet) -> list[Step]:
    """The plan in the simulator's verbs, without its bookkeeping."""
    used = [(rules.rules[action[0]], action) for action in plan if action[0] in rules.rules]
    return [Step(rule.name, tuple(rule.events(action)), rule.assumptions, rule.user_file) for rule, action in used]
