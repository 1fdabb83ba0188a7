"""Drops from a ground task what can never happen.

Grounding works backward from the goal, so it keeps actions that matter but may never apply. This pass works forward.
It finds the literals that can be reached if deletes are ignored, which are a superset of those in any real state. A
clause that needs another literal, or that breaks a mutex, never holds. An atom with only one reachable literal is
constant, and leaves the task. No plan is lost or gained.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from groundplan.passes.dnf import ALWAYS, Dnf, holds, minimal
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals


def simplified(task: GroundTask) -> GroundTask:
    reachable = _relaxed_reachable(task.init, task.actions)
    changing = reachable & task.atoms.complement(reachable)

    def simplify(condition: Dnf) -> Dnf:
        return minimal(
            [clause & changing for clause in condition if not clause & ~reachable and task.mutexes.allow(clause)]
        )

    kept = []
    for action in task.actions:
        precondition, side_conditions = simplify(action.precondition), list(map(simplify, action.side_conditions))
        if precondition and all(side_conditions):
            adds, conditional = action.adds & changing, []
            for condition, literals in action.conditional:
                if (condition := simplify(condition)) == ALWAYS:
                    adds |= literals & changing
                elif condition and literals & changing:
                    conditional.append((condition, literals & changing))
            if adds or conditional:
                kept.append(GroundAction(action.action, precondition, adds, conditional, side_conditions, action.cost))
    return replace(task, init=task.init & changing, actions=kept, goal=list(map(simplify, task.goal)))


def _relaxed_reachable(init: Literals, actions: Sequence[GroundAction]) -> Literals:
    reached, before = init, None
    while reached != before:
        before, pending = reached, []
        for action in actions:
            if is_applicable := action.is_applicable(reached):
                reached |= action.adds
                for condition, literals in action.conditional:
                    if holds(condition, reached):
                        reached |= literals
            if action.conditional or not is_applicable:
                pending.append(action)
        actions = pending
    return reached
