"""Follows a plan that was made for other tasks, such as the pieces of this one, and mends it on the way.

A step that the task lacks is left out: grounding drops the actions that cannot matter. Before a step that does not
apply, a short search inserts what it needs, and another ends the plan. The goal's monitors are set as soon as they can
be. Every step is applied to the ground task, so what comes back is a plan for it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from groundplan.model.rule import Action
from groundplan.passes.dnf import Dnf
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.planners.cost_search import cost_search
from groundplan.planners.in_memory import RelaxedPlanHeuristic, StateSpace
from groundplan.runtime.budget import BudgetExceededError, Stop, current_budget

_NODES_PER_GAP = 40
_WEIGHT = 5


def follow(task: GroundTask, guide: Sequence[Action]) -> list[Action] | None:
    """None if a gap cannot be closed."""
    by_name = {step.action: step for step in task.actions}
    walk = _Walk(task)
    for step in (by_name[action] for action in guide if action in by_name and not _is_monitor(action)):
        if not walk.reach([step.precondition, *step.side_conditions]):
            return None
        walk.take(step)
    return walk.plan if walk.reach(task.goal) else None


def _is_monitor(action: Action) -> bool:
    return action[0].startswith("note:")


class _Walk:
    def __init__(self, task: GroundTask) -> None:
        self._task = task
        """Its initial state is where the walk has come to."""
        self._unset = [step for step in task.actions if _is_monitor(step.action)]
        self.plan: list[Action] = []
        self._set_monitors()

    def take(self, step: GroundAction) -> None:
        self._apply(step)
        self._set_monitors()

    def reach(self, conditions: Sequence[Dnf]) -> bool:
        gap = replace(self._task, goal=conditions)
        if gap.is_goal(gap.init):
            return True
        try:
            space = StateSpace(gap, current_budget().for_search(_NODES_PER_GAP))
            steps = cost_search(space, RelaxedPlanHeuristic(gap), _WEIGHT)
        except BudgetExceededError as exceeded:
            if exceeded.stop is not Stop.NODES:
                raise
            return False
        for step in steps or ():
            self._apply(step)
        return steps is not None

    def _set_monitors(self) -> None:
        while due := next((step for step in self._unset if step.is_applicable(self._task.init)), None):
            self._apply(due)

    def _apply(self, step: GroundAction) -> None:
        self._task = replace(self._task, init=self._task.successor(self._task.init, step))
        self._unset = [monitor for monitor in self._unset if monitor is not step]
        self.plan.append(step.action)
