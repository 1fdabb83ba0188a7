"""Action elimination (Nakhost and Müller, 2010): remove the steps that a plan can do without.

Each step is dropped in turn, together with the later ones that then no longer apply. If the goal is still reached,
the shorter plan is kept and the scan starts over. Every candidate is run on the ground task, so the result is a plan.
"""

from collections.abc import Sequence

from groundplan.model.rule import Action
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals


def eliminate_actions(task: GroundTask, plan: Sequence[Action]) -> list[Action]:
    by_name = {action.action: action for action in task.actions}
    steps = [by_name[action] for action in plan if action in by_name]  # the others touch nothing that matters
    if _part_that_reaches_goal(task, task.init, steps) != steps:
        return list(plan)  # the plan is wrong, and it is for the replay to say so
    index, state = 0, task.init
    while index < len(steps):
        if (shorter := _part_that_reaches_goal(task, state, steps[index + 1 :])) is not None:
            steps[index:] = shorter
            index, state = 0, task.init
        else:
            state = task.successor(state, steps[index])
            index += 1
    return [step.action for step in steps]


def _part_that_reaches_goal(task: GroundTask, state: Literals, steps: list[GroundAction]) -> list[GroundAction] | None:
    """The steps that apply when each is tried in turn, if they reach the goal."""
    kept = []
    for step in steps:
        if step.is_applicable(state):
            kept.append(step)
            state = task.successor(state, step)
    return kept if task.is_goal(state) else None
