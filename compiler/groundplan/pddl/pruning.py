"""Removes the steps that a plan can do without."""

from collections.abc import Sequence

from groundplan.model.rule import Action
from groundplan.pddl.clauses import opposite, true_bits
from groundplan.pddl.grounding import GroundAction, GroundTask


def without_redundant_steps(task: GroundTask, plan: Sequence[Action]) -> list[Action]:
    """Tries dropping each step together with those that then no longer apply (Nakhost and Müller, 2010)."""
    by_name = {action.action: action for action in task.actions}
    steps = [by_name[action] for action in plan if action in by_name]  # the others touch nothing that matters
    evens = true_bits(len(task.atoms))

    def successor(state: int, step: GroundAction) -> int | None:
        if not _holds(step.precondition or (), state):
            return None
        mask = 0
        for condition, effect in step.effects.items():
            if _holds(condition, state):
                mask |= effect
        mask &= ~((mask & evens) << 1)
        return state & ~opposite(mask, evens) | mask

    def rest_that_reaches_goal(state: int, rest: list[GroundAction]) -> list[GroundAction] | None:
        kept = []
        for step in rest:
            if (after := successor(state, step)) is not None:
                kept.append(step)
                state = after
        return kept if all(_holds(part, state) for part in task.goal) else None

    if rest_that_reaches_goal(task.init, steps) != steps:
        return list(plan)  # the plan is wrong, and it is for the replay to say so
    index, state = 0, task.init
    while index < len(steps):
        if (shorter := rest_that_reaches_goal(state, steps[index + 1 :])) is not None:
            steps[index:] = shorter
            index, state = 0, task.init
        else:
            state = successor(state, steps[index]) or state
            index += 1
    return [step.action for step in steps]


def _holds(clauses: Sequence[int], state: int) -> bool:
    for clause in clauses:  # noqa: SIM110 (a generator here doubles the cost)
        if clause & state == clause:
            return True
    return False
