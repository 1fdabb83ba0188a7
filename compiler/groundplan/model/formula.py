"""Conditions in negation normal form, shared by goals and rules.

A goal is ground and may use `AtLeast`, `Did` and `Then`. A rule's condition has variables, which are
names that start with `?`, and may use `Exists`.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeAlias, TypeGuard

from msgspec import Struct

from groundplan.model.facts import Fact, show_fact, show_name

EQUALS = "="


class Literal(Struct, frozen=True):
    fact: Fact
    positive: bool = True


class And(Struct, frozen=True, cache_hash=True):
    parts: tuple["Formula", ...]


class Or(Struct, frozen=True, cache_hash=True):
    parts: tuple["Formula", ...]


class AtLeast(Struct, frozen=True, cache_hash=True):
    count: int
    parts: tuple["Formula", ...]


class Exists(Struct, frozen=True, cache_hash=True):
    """At least `count` objects satisfy `body`; when not `positive`, fewer do."""

    variable: str
    body: "Formula"
    count: int = 1
    positive: bool = True


class Did(Struct, frozen=True):
    """A step began with this verb and these objects; when not `positive`, no step of the program did."""

    event: Fact
    positive: bool = True

    def is_among(self, events: Iterable[Fact]) -> bool:
        """Whether one of these events is the one meant. It may have further objects."""
        return any(event[: len(self.event)] == self.event for event in events)


class Then(Struct, frozen=True, cache_hash=True):
    """`first` held at some moment and `rest` holds now, counting only the history since that moment."""

    first: "Formula"
    rest: "Formula"


Formula: TypeAlias = Literal | And | Or | AtLeast | Exists | Did | Then
Binding: TypeAlias = Mapping[str, str]

TRUE = And(())
FALSE = Or(())

_LEAVES = (Literal, Did)
_CONNECTIVES = (And, Or, AtLeast)


def all_of(formulas: Iterable[Formula]) -> Formula:
    return _join(And, FALSE, formulas)


def any_of(formulas: Iterable[Formula]) -> Formula:
    return _join(Or, TRUE, formulas)


def _join(kind: type[And] | type[Or], absorbing: Formula, formulas: Iterable[Formula]) -> Formula:
    parts: list[Formula] = []
    for formula in formulas:
        if isinstance(formula, kind):
            parts += formula.parts
        elif type(formula) is not Literal and formula == absorbing:
            return absorbing
        else:
            parts.append(formula)
    distinct = tuple(dict.fromkeys(parts) if len(parts) > 1 else parts)
    return distinct[0] if len(distinct) == 1 else kind(distinct)


def at_least(count: int, formulas: Iterable[Formula]) -> Formula:
    parts = tuple(formulas)
    if count <= 0:
        return TRUE
    if count == len(parts):
        return all_of(parts)
    return any_of(parts) if count == 1 else AtLeast(count, parts)


def rejoin(formula: And | Or | AtLeast, parts: Iterable[Formula]) -> Formula:
    """The same connective over other parts."""
    if isinstance(formula, AtLeast):
        return at_least(formula.count, parts)
    return all_of(parts) if isinstance(formula, And) else any_of(parts)


def once(formula: Formula) -> Formula:
    """A goal that latches: it need hold at one moment only."""
    return Then(formula, TRUE)


def in_order(stages: Sequence[Formula]) -> Formula:
    goal = stages[-1]
    for stage in reversed(stages[:-1]):
        goal = Then(stage, goal)
    return goal


def conjuncts(formula: Formula) -> tuple[Formula, ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def needed(formula: And | Or | AtLeast) -> int:
    """How many of its parts must hold."""
    if isinstance(formula, AtLeast):
        return formula.count
    return 1 if isinstance(formula, Or) else len(formula.parts)


def is_ban(formula: Formula) -> TypeGuard[Did]:
    """Whether it forbids an event, as `not did(...)` and `--avoid` do."""
    return isinstance(formula, Did) and not formula.positive


def negate(formula: Formula) -> Formula:
    match formula:
        case Literal(fact, positive):
            return Literal(fact, not positive)
        case Did(event, positive):
            return Did(event, not positive)
        case And(parts):
            return any_of(map(negate, parts))
        case Or(parts):
            return all_of(map(negate, parts))
        case AtLeast(count, parts):
            return at_least(len(parts) - count + 1, map(negate, parts))
        case Exists(variable, body, count, positive):
            return Exists(variable, body, count, not positive)
        case Then():
            raise ValueError("stages and latched goals cannot be negated")


def rewrite(formula: Formula, replace: Callable[[Literal | Did], Formula]) -> Formula:
    """The formula with each leaf replaced, and constants folded."""
    if isinstance(formula, _LEAVES):
        return replace(formula)
    if isinstance(formula, _CONNECTIVES):
        return rejoin(formula, (rewrite(part, replace) for part in formula.parts))
    if isinstance(formula, Then):
        return Then(rewrite(formula.first, replace), rewrite(formula.rest, replace))
    return with_body(formula, rewrite(formula.body, replace))


def with_body(formula: Exists, body: Formula) -> Formula:
    """The same quantifier over another body."""
    if body == FALSE:
        return FALSE if formula.positive else TRUE
    return Exists(formula.variable, body, formula.count, formula.positive)


def bind(fact: Fact, binding: Binding) -> Fact:
    """The fact with each term that the binding has replaced by its value."""
    return tuple(map(binding.get, fact, fact))


def substitute(formula: Formula, binding: Binding) -> Formula:
    """The binding may rename objects too. A predicate or verb stays as it is, even if an object has its name."""
    if type(formula) is Literal:
        return Literal((formula.fact[0], *bind(formula.fact[1:], binding)), formula.positive)
    if type(formula) is Did:
        return Did((formula.event[0], *bind(formula.event[1:], binding)), formula.positive)
    return rewrite(formula, lambda leaf: substitute(leaf, binding))


# A goal is gone through many times on its way to a plan, hence the caches.


@lru_cache(maxsize=256)
def nodes(formula: Formula) -> Sequence[Formula]:
    """The formula and everything in it, outermost first."""
    found, pending = [], [formula]
    while pending:
        found.append(node := pending.pop())
        if type(node) is Literal:
            continue
        if isinstance(node, _CONNECTIVES):
            pending += node.parts[::-1]
        elif type(node) is Then:
            pending += node.rest, node.first
        elif type(node) is Exists:
            pending.append(node.body)
    return found


def literals(formula: Formula) -> Sequence[Literal]:
    return (formula,) if type(formula) is Literal else _literals(formula)


@lru_cache(maxsize=256)
def _literals(formula: Formula) -> Sequence[Literal]:
    return [node for node in nodes(formula) if type(node) is Literal]


def terms(formula: Formula) -> Sequence[str]:
    """The objects and variables that the formula mentions, in order, with repeats."""
    return formula.fact[1:] if type(formula) is Literal else _terms(formula)


@lru_cache(maxsize=256)
def _terms(formula: Formula) -> Sequence[str]:
    found: list[str] = []
    for node in nodes(formula):
        if type(node) is Literal:
            found += node.fact[1:]
        elif type(node) is Did:
            found += node.event[1:]
    return found


def subjects(formula: Formula) -> list[str]:
    """The first object of each of its facts, which is the one that the fact is about."""
    return [leaf.fact[1] for leaf in literals(formula) if len(leaf.fact) > 1]


def free_variables(formula: Formula) -> tuple[str, ...]:
    if type(formula) is Literal:
        return tuple({term: None for term in formula.fact[1:] if term[0] == "?"})
    bound = {node.variable for node in nodes(formula) if isinstance(node, Exists)}
    return tuple(dict.fromkeys(term for term in terms(formula) if term[0] == "?" and term not in bound))


def fresh_variable(variable: str, taken: Collection[str]) -> str:
    """The variable itself, or if that is taken, the first free one of `?x2`, `?x3` and so on."""
    fresh, number = variable, 1
    while fresh in taken:
        number += 1
        fresh = f"{variable}{number}"
    return fresh


def has_history(formula: Formula) -> bool:
    return not {Did, Then}.isdisjoint(map(type, nodes(formula)))


def has_choices(formula: Formula) -> bool:
    return not {Or, AtLeast}.isdisjoint(map(type, nodes(formula)))


def show(formula: Formula, most: int | None = None) -> str:
    """The formula in the goal language. With `most`, longer lists of alternatives are cut short."""

    def listed(parts: Sequence[Formula], separator: str, limit: int | None) -> str:
        shown = [nested(part) for part in parts[:limit]]
        if len(shown) < len(parts):
            shown.append(f"{len(parts) - len(shown)} more")
        return separator.join(shown)

    def nested(part: Formula) -> str:
        is_infix = (isinstance(part, And | Or) and part.parts) or (isinstance(part, Then) and part.rest != TRUE)
        return f"({show(part, most)})" if is_infix else show(part, most)

    match formula:
        case Literal((predicate, left, right), positive) if predicate == EQUALS:
            return f"{left} {'=' if positive else '!='} {right}"
        case Literal(positive=False) | Did(positive=False) | Exists(positive=False):
            return f"not {show(negate(formula), most)}"
        case Literal(fact):
            return show_fact(fact)
        case Did(event):
            return f"did({', '.join(map(show_name, event))})"
        case And(parts):
            return listed(parts, " and ", None) or "true"
        case Or(parts):
            return listed(parts, " or ", most) or "false"
        case AtLeast(count, parts):
            return f"at_least({count}, {listed(parts, ', ', most)})"
        case Then(first, rest):
            return f"once({show(first, most)})" if rest == TRUE else f"{nested(first)} then {show(rest, most)}"
        case Exists(variable, body, count):
            word = "exists(" if count == 1 else f"count({count}, "
            return f"{word}{variable}, {show(body, most)})"
