"""A mission's guards (the `USE` conditions of its objects), as facts for the rules.

A guard is any formula, but the rules can test only a conjunction of certain literals, each given as a `needs_<word>`
fact. So one way to meet the guard is chosen: the one that is nearest to being met. If other ways are left out, or a
literal cannot be expressed, the object is `loosely_guarded`, which keeps the guard from proving a goal unsolvable.
"""

from collections.abc import Iterator

from groundplan.model.facts import Fact
from groundplan.model.formula import And, AtLeast, Formula, Literal, Or, needed, nodes
from groundplan.worlds.arena.sim.state import WorkingState

_EXPRESSIBLE = {
    *("switched_on", "open", "powered", "broken", "hot", "cold", "scanned", "examined", "holding"),
    *("not_switched_on", "not_open", "not_powered", "not_broken", "not_infected", "not_dirty"),
    *("inside", "colored", "filled_with"),
}
"""The rules have a predicate `needs_<word>` for each."""


def guard_facts(state: WorkingState) -> Iterator[Fact]:
    for name, guard in state.layout.guards.items():
        yield "guarded", name
        case = _nearest_case(guard, state)
        expressible = [leaf for leaf in case or () if _word(leaf) in _EXPRESSIBLE]
        yield from ((f"needs_{_word(leaf)}", name, *leaf.fact[1:]) for leaf in expressible)
        # A true literal that cannot be expressed is trusted to stay true. The translator objects if it does not.
        if case is None or not all(state.satisfies(leaf) for leaf in case if leaf not in expressible):
            yield "needs_more", name, name
        if case != expressible or any(isinstance(node, Or | AtLeast) for node in nodes(guard)):
            yield "loosely_guarded", name


def _word(leaf: Literal) -> str:
    return leaf.fact[0] if leaf.positive else f"not_{leaf.fact[0]}"


def _nearest_case(formula: Formula, state: WorkingState) -> list[Literal] | None:
    """Literals that together meet the formula, chosen greedily to leave few unmet. None if it is plainly false."""

    def distance(case: list[Literal]) -> tuple[int, int]:
        unmet = [leaf for leaf in case if not state.satisfies(leaf)]
        return sum(_word(leaf) not in _EXPRESSIBLE for leaf in unmet), len(unmet)

    if isinstance(formula, Literal):
        return [formula]
    assert isinstance(formula, And | Or | AtLeast), "a guard speaks only of the present state"
    cases = [case for part in formula.parts if (case := _nearest_case(part, state)) is not None]
    if len(cases) < needed(formula):
        return None
    nearest = sorted(cases, key=distance)[: needed(formula)]
    return [leaf for case in nearest for leaf in case]
