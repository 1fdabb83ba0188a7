"""Writes a goal with `and` and `or` of changing facts alone, since many parsers take nothing else in a problem."""

from itertools import combinations

from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    any_of,
    bind,
    conjuncts,
    negate,
    rejoin,
)
from groundplan.passes.lifted.constants import Constants
from groundplan.passes.lifted.task import LiftedDomain


def plain_goal(goal: Formula, domain: LiftedDomain, constants: Constants, keeps_derived: bool) -> Formula:
    """With `keeps_derived`, a derived predicate stays where it would otherwise bring in alternatives."""
    derived = domain.derived

    def plain(formula: Formula, binding: Binding, is_alternative: bool) -> Formula:
        value = constants.value(formula, binding)
        # A fact that the goal asks for outright stays in it, even if it is out of reach.
        is_asked_for = isinstance(formula, Literal) and formula.fact[0] in domain.fluents and not is_alternative
        if value is not None and not is_asked_for and not isinstance(formula, And):
            return TRUE if value else FALSE
        match formula:
            case Literal(fact, positive) if fact[0] in derived:
                name, *arguments = bind(fact, binding)
                body = derived[name].body if positive else negate(derived[name].body)
                written_out = plain(body, dict(zip(derived[name].parameters, arguments, strict=True)), is_alternative)
                if keeps_derived and not all(isinstance(part, Literal) for part in conjuncts(written_out)):
                    return Literal((name, *arguments), positive)
                return written_out
            case Literal(fact, positive):
                return Literal(bind(fact, binding), positive)
            case And(parts):
                return rejoin(formula, (plain(part, binding, is_alternative) for part in parts))
            case Or(parts):
                return any_of(plain(part, binding, True) for part in parts)
            case AtLeast(count, parts):
                return _at_least(count, [plain(part, binding, True) for part in parts])
            case Exists(variable, body, count, positive):
                some = _at_least(
                    count, [plain(body, each, True) for each in constants.solutions(body, [variable], binding)]
                )
                return some if positive else negate(some)
        raise TypeError("history is compiled to goal monitors before lifting")

    return plain(goal, {}, False)


def _at_least(count: int, parts: list[Formula]) -> Formula:
    return any_of(map(all_of, combinations([part for part in parts if part != FALSE], count)))
