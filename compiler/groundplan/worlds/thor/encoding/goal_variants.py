"""A stricter goal to try before the one that was given.

A goal can be met in two ways that a person would not want. ALFRED's success rule lets a potato pass for a pot. And a
class such as `BreadSliced` includes slices that only some assets have. The strict goal rules out both. It only takes
alternatives away, so it implies the given goal.
"""

from groundplan.model.formula import FALSE, Did, Formula, Literal, all_of, rewrite, terms
from groundplan.worlds.thor.formats.alfred_task import TaskGoal
from groundplan.worlds.thor.sim.state import State


def goal_variants(state: State, goal: Formula) -> list[Formula]:
    strict = _without_uncertain_pieces(state, _with_exact_types(state, goal))
    return [goal] if strict in (goal, FALSE) else [strict, goal]


def _with_exact_types(state: State, goal: Formula) -> Formula:
    """If the goal includes the success rule of the scene's ALFRED task, puts the exact rule in its place."""
    if state.task is None or (others := TaskGoal(state.task, state).beside(goal)) is None:
        return goal
    return all_of([TaskGoal(state.task, state, exact_types=True).success_rule(), *others])


def _without_uncertain_pieces(state: State, goal: Formula) -> Formula:
    """Makes false each positive fact or event that names a piece which slicing may not produce."""
    uncertain = {name for name in state.guesses if state.things[name].source and not state.is_present(name)}

    def restrict(leaf: Literal | Did) -> Formula:
        return FALSE if leaf.positive and not uncertain.isdisjoint(terms(leaf)) else leaf

    return rewrite(goal, restrict)
