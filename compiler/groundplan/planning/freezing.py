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

from groundplan.instances.instance import Instance
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction
from groundplan.model.rule import Action, RuleSet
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
    frozen = _freeze_slice(instance, settings, distractors)
    return _with_whole_scene(frozen, settings) if settings.whole_scene else frozen


def _freeze_slice(instance: Instance, settings: Settings, distractors: int) -> Frozen:
    rules = instance.rules(settings)

    def round_solution(selected: Formula, plan: Sequence[Action], level: int) -> Frozen | None:
        for relaxations in _levels_from(level, rules):
            task = with_choices(
                instance.scene, rules, _plain_goal(instance), relaxations, (selected, plan), distractors
            )
            if frozen := _witnessed(Problem(task, settings.templates, prune=True), plan, instance):
                return frozen
        return None

    with suppress(BudgetExceededError), current_budget().limited_to(_TIME_TO_CONSTRUCT, None).in_force():
        if (solution := _constructed(instance, rules)) and (frozen := round_solution(*solution)):
            return frozen

    with current_budget().limited_to(max(settings.timeout, DEFAULT_TIMEOUT), None).in_force():
        attempt = search_whole_goal(instance, WideningSearch(rules, Settings(), PERSISTENT))
    if attempt.status != "solved" or attempt.searched is None:
        return _without_witness(attempt, instance, settings)
    task = attempt.searched.problem.task
    if frozen := round_solution(task.worded_goal, attempt.plan, len(task.relaxations)):
        return frozen
    # The wider slice is too large to ground, so only the one that was searched is known to have a plan.
    program = validated(instance, program_of(instance, steps_of(attempt.plan, rules)), "builtin").actions or []
    return Frozen(Problem(task, settings.templates, prune=True), "solvable", Witness(attempt.plan, program))


def _plain_goal(instance: Instance) -> Formula:
    """The last of the world's variants, which means the same as the goal."""
    return instance.world.goal_variants(instance.scene, instance.required_goal())[-1]


def _levels_from(level: int, rules: RuleSet) -> Iterator[tuple[str, ...]]:
    return (rules.relaxations[:count] for count in range(level, len(rules.relaxations) + 1))


def _constructed(instance: Instance, rules: RuleSet) -> tuple[Formula, Sequence[Action], int] | None:
    """A selection of the goal, a plan for it, and the relaxation level that the plan needed."""
    if instance.world.unsupported(instance.scene, instance.required_goal()):
        return None
    goal, search = _plain_goal(instance), WideningSearch(rules, Settings(planner="auto:quick"), PERSISTENT)
    selections = (selector_for(instance.scene, rules, goal, each).select(goal) for each in _levels_from(0, rules))
    selection = next(filter(None, selections), None)
    if selection is None or (built := construct(replace(instance, goal=selection.goal), search)) is None:
        return None
    return selection.goal, built.plan, built.level


def _witnessed(problem: Problem, guide: Sequence[Action], instance: Instance) -> Frozen | None:
    """None unless following the guide gives a plan for the problem, which the simulator accepts."""
    plan = follow(problem.ground, guide) if problem.ground else None
    if plan is None:
        return None
    try:
        result = validated(instance, program_of(instance, steps_of(plan, problem.task.rules)), "builtin")
    except (InfeasibleError, RejectedError):
        return None
    return Frozen(problem, "solvable", Witness(plan, result.actions or []))


def _without_witness(attempt: Attempt, instance: Instance, settings: Settings) -> Frozen:
    """An undecided task gets the laxest rules, which give the planners the best chance to decide it."""
    scene, rules, reason = instance.scene, instance.rules(settings), str(attempt.reason)
    task = attempt.searched.problem.task if attempt.searched else None
    if attempt.status == "unsolvable" or task is None:
        task = task or task_on_named_objects(scene, rules, instance.required_goal(), whole_scene=False)
    else:
        task = with_choices(scene, rules, task.worded_goal, rules.relaxations, (task.worded_goal, ()), distractors=0)
    solvability: Solvability = "unsolvable" if attempt.status == "unsolvable" else "undecided"
    return Frozen(Problem(task, settings.templates, prune=True), solvability, reason=reason)


def _with_whole_scene(frozen: Frozen, settings: Settings) -> Frozen:
    """The slice's task with every object of the scene. More objects for actions lose no plan, so the witness stands."""
    task = frozen.problem.task
    return replace(
        frozen, problem=Problem(replace(task, action_objects=tuple(sorted(task.objects))), settings.templates, True)
    )
