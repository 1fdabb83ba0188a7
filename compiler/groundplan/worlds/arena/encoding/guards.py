"""A mission's conditions for using its objects, as facts for the rules."""

from collections.abc import Iterator

from groundplan.model.facts import Fact
from groundplan.model.formula import And, AtLeast, Formula, Literal, Or, nodes
from groundplan.worlds.arena.sim.board import Board

_SAYABLE = frozenset(
    {
        *("switched_on", "open", "powered", "broken", "hot", "cold", "scanned", "examined", "holding"),
        *("not_switched_on", "not_open", "not_powered", "not_broken", "not_infected", "not_dirty"),
        *("inside", "colored", "filled_with"),
    }
)
"""The rules have a predicate `needs_<word>` for each."""


def guard_facts(board: Board) -> Iterator[Fact]:
    """Of a condition with alternatives, the rules are told the one that is nearest to being met."""
    for name, guard in board.layout.guards.items():
        yield "guarded", name
        case = _nearest_case(guard, board)
        sayable = [leaf for leaf in case or () if _word(leaf) in _SAYABLE]
        yield from ((f"needs_{_word(leaf)}", name, *leaf.fact[1:]) for leaf in sayable)
        # What cannot be said and is true is trusted to last. The translator objects if it does not.
        if case is None or not all(board.satisfies(leaf) for leaf in case if leaf not in sayable):
            yield "needs_more", name, name
        if case != sayable or any(isinstance(node, Or | AtLeast) for node in nodes(guard)):
            yield "loosely_guarded", name


def _word(leaf: Literal) -> str:
    return leaf.fact[0] if leaf.positive else f"not_{leaf.fact[0]}"


def _nearest_case(formula: Formula, board: Board) -> list[Literal] | None:
    """Literals that together meet the formula; None if it is plainly false."""

    def distance(case: list[Literal]) -> tuple[int, int]:
        unmet = [leaf for leaf in case if not board.satisfies(leaf)]
        return sum(_word(leaf) not in _SAYABLE for leaf in unmet), len(unmet)

    match formula:
        case Literal():
            return [formula]
        case And(parts):
            count = len(parts)
        case Or(parts):
            count = 1
        case AtLeast(count, parts):
            pass
        case _:
            return None
    cases = sorted((case for part in parts if (case := _nearest_case(part, board)) is not None), key=distance)
    return [leaf for case in cases[:count] for leaf in case] if len(cases) >= count else None
