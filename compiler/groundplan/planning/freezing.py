"""Freezing: choose the one task that all planners of a comparison are given, and find out whether it has a plan.

A slice that has no plan would count against every planner. One that has only the objects of some plan would leave them
nothing to choose. So a plan is found first, and a slice with choices is built round it:

1. `construction` plans the goal an object at a time. Where that fails the goal is searched whole, which may also end
   with a proof that the scene has no plan.
2. `slicing.with_choices` makes a slice that has the plan's objects, and others.
3. The plan is followed in that slice's ground task. It was made in pieces, and the rules' preferences look at the goal,
   so the slice may forbid one of its steps. The next relaxation level is then tried.
4. The simulator replays what was followed. That is the task's *witness*.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace as amend

from groundplan.instances.instance import Instance
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction
from groundplan.model.rule import Action
from groundplan.model.task import Task
from groundplan.options import DEFAULT_TIMEOUT, Settings
from groundplan.passes.selection import selector_for
from groundplan.passes.slicing import task_on_named_objects, with_choices
from groundplan.pddl.problem import Problem
from groundplan.planners.following import follow
from groundplan.planning.compilation import search_whole_goal
from groundplan.planning.construction import construct
from groundplan.planning.policy import PERSISTENT
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Attempt, WideningSearch
from groundplan.runtime.budget import BudgetExceededError, current_budget
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.worlds.world import InfeasibleError

Solvability: TypeAlias = Literal["solvable", "unsolvable", "undecided"]

_TIME_TO_CONSTRUCT = 10 * DEFAULT_TIMEOUT
"""Construction is limited in nodes. This is ample, so that the machine's speed does not decide which task is frozen."""


class Witness(NamedTuple):
    plan: Sequence[Action]
    program: list[NativeAction]


@dataclass(frozen=True)
class Frozen:
    problem: Problem
    solvability: Solvability
    witness: Witness | None = None
    reason: str | None = None
    """With no witness: the proof that the scene has no plan, or why none was found."""


def freeze(instance: Instance, settings: Settings, distractors: int = 0) -> Frozen:
    """Of the settings, the planner and its limits have no say in which task is chosen."""
    frozen = _Freezer(instance, settings, distractors).freeze()
    if not settings.whole_scene:
        return frozen
    # More objects for the actions lose no plan, so the witness stands.
    task = amend(frozen.problem.task, action_objects=tuple(sorted(instance.scene.objects)))
    return replace(frozen, problem=Problem(task, settings.templates, prune=True))


class _Solution(NamedTuple):
    goal: Formula
    """A selection of the instance's goal."""
    plan: Sequence[Action]
    level: int
    """The relaxation level that the plan needed."""


class _Freezer:
    def __init__(self, instance: Instance, settings: Settings, distractors: int) -> None:
        self._instance, self._settings, self._distractors = instance, settings, distractors
        self._scene, self._rules = instance.scene, instance.rules(settings)
        # The last of the world's variants means the same as the goal.
        self._goal = instance.world.goal_variants(instance.scene, instance.required_goal())[-1]

    def freeze(self) -> Frozen:
        with suppress(BudgetExceededError), current_budget().limited_to(_TIME_TO_CONSTRUCT, None).in_force():
            if (solution := self._constructed()) and (frozen := self._built_round(solution)):
                return frozen

        with current_budget().limited_to(max(self._settings.timeout, DEFAULT_TIMEOUT), None).in_force():
            attempt = search_whole_goal(self._instance, WideningSearch(self._rules, Settings(), PERSISTENT))
        if attempt.status != "solved" or attempt.searched is None:
            return self._without_witness(attempt)
        task = attempt.searched.problem.task
        if frozen := self._built_round(_Solution(task.worded_goal, attempt.plan, len(task.relaxations))):
            return frozen
        # The slice with choices is too large to ground, so only the one that was searched is known to have a plan.
        return self._witnessed(self._problem(task), attempt.plan)

    def _constructed(self) -> _Solution | None:
        if self._instance.world.unsupported(self._scene, self._instance.required_goal()):
            return None
        selectors = (selector_for(self._scene, self._rules, self._goal, each) for each in self._levels_from(0))
        selection = next(filter(None, (selector.select(self._goal) for selector in selectors)), None)
        if selection is None:
            return None
        search = WideningSearch(self._rules, Settings(planner="auto:quick"), PERSISTENT)
        built = construct(replace(self._instance, goal=selection.goal), search)
        return _Solution(selection.goal, built.plan, built.level) if built else None

    def _built_round(self, solution: _Solution) -> Frozen | None:
        for relaxations in self._levels_from(solution.level):
            problem = self._problem(self._with_choices(relaxations, solution.goal, solution.plan))
            plan = follow(problem.ground, solution.plan) if problem.ground else None
            if plan is not None and (frozen := self._witnessed(problem, plan)).witness:
                return frozen
        return None

    def _witnessed(self, problem: Problem, plan: Sequence[Action]) -> Frozen:
        try:
            result, _ = validated(self._instance, program_of(self._instance, steps_of(plan, self._rules)), "builtin")
        except (InfeasibleError, RejectedError) as error:
            return Frozen(problem, "undecided", reason=f"the plan that was found does not run: {error}")
        return Frozen(problem, "solvable", Witness(plan, result.actions or []))

    def _without_witness(self, attempt: Attempt) -> Frozen:
        """An undecided task gets the laxest rules, which give the planners the best chance to decide it."""
        solvability: Solvability = "unsolvable" if attempt.status == "unsolvable" else "undecided"
        if attempt.searched is None:
            task = task_on_named_objects(self._scene, self._rules, self._instance.required_goal(), whole_scene=False)
        elif solvability == "unsolvable":
            task = attempt.searched.problem.task
        else:
            task = self._with_choices(self._rules.relaxations, attempt.searched.problem.task.worded_goal, ())
        return Frozen(self._problem(task), solvability, reason=str(attempt.reason))

    def _with_choices(self, relaxations: tuple[str, ...], selected: Formula, plan: Sequence[Action]) -> Task:
        return with_choices(self._scene, self._rules, self._goal, relaxations, (selected, plan), self._distractors)

    def _problem(self, task: Task) -> Problem:
        return Problem(task, self._settings.templates, prune=True)

    def _levels_from(self, level: int) -> Iterator[tuple[str, ...]]:
        relaxations = self._rules.relaxations
        return (relaxations[:count] for count in range(level, len(relaxations) + 1))
