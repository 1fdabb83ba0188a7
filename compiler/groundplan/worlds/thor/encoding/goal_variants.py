"""A stricter goal to try before the one that was given.

A goal can be met in two ways that a person would not want. ALFRED's success rule lets a potato pass for a pot. And a
class such as `BreadSliced` includes slices that only some assets have. The strict goal rules out both. It only takes
alternatives away, so it implies the given goal.
"""

from groundplan.model.formula import FALSE, Did, Formula, Literal, all_of, conjuncts, rewrite, terms
from groundplan.worlds.thor.formats.alfred_task import task_goal
from groundplan.worlds.thor.sim.state import State


def goal_variants(state: State, goal: Formula) -> list[Formula]:
    strict = _without_uncertain_pieces(state, _with_exact_types(state, goal))
    return [goal] if strict in (goal, FALSE) else [strict, goal]


def _with_exact_types(state: State, goal: Formula) -> Formula:
    """If the goal includes the success rule of the scene's ALFRED task, puts the exact rule in its place."""
    if state.task is None:
        return goal
    parts = conjuncts(goal)
    success_rule = conjuncts(task_goal(state.task, state.things))
    if any(part not in parts for part in success_rule):
        return goal
    others = [part for part in parts if part not in success_rule]
    return all_of([task_goal(state.task, state.things, exact_types=True), *others])


def _without_uncertain_pieces(state: State, goal: Formula) -> Formula:
    """Makes false each positive fact or event that names a piece which slicing may not produce."""
    uncertain = {name for name in state.guesses if state.things[name].source and not state.is_present(name)}

    def restrict(leaf: Literal | Did) -> Formula:
        return FALSE if leaf.positive and not uncertain.isdisjoint(terms(leaf)) else leaf

    return rewrite(goal, restrict)
