"""Conditions compiled for evaluation: a tree of the same shape as the formula, built once and used by every task.

A condition answers two questions about a state. `holds` says whether it is true under a binding. `narrow` says which
objects could make it true as the value of one variable. It looks the positive literals up in the facts, as a database
would join them, so that no pass has to try each of a scene's hundreds of objects.

What `narrow` returns must be a superset: it may keep an object that can never meet the condition, but must not drop one
that can. Proofs and grounding both rely on that. So where actions may be taken, a literal on a changing predicate also
admits every object that they might put there. Wherever that is not known, the literal narrows nothing.

These methods are the compiler's innermost loops, hence `__slots__`, plain `for` loops and no generators.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property, lru_cache
from typing import TypeAlias

from groundplan.model.facts import NO_OBJECTS, Fact, Facts
from groundplan.model.formula import (
    EQUALS,
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    negate,
    nodes,
    substitute,
    terms,
)
from groundplan.passes.monitors import MONITOR

Narrowed: TypeAlias = AbstractSet[str] | None
"""Candidates for a variable. None if nothing narrows them down."""

ANY = "_"
"""In a pattern, it stands for any object."""

Added: TypeAlias = Callable[[Fact, int], Narrowed]
"""The objects that actions may put at one position of the facts that fit a pattern."""

_Narrow: TypeAlias = Callable[["State", str, Binding, Added | None], Narrowed]

_FEW = 8
_VERY_FEW = 2
_LARGE = 12
"""In one state, it is quicker to test some objects against a part with more literals than to narrow by it."""


class State:
    """What conditions are evaluated in."""

    def __init__(self, facts: Facts, objects: Mapping[str, str]) -> None:
        self.relations, self.truths, self.objects = facts.relations, facts.truths, objects


class Condition:
    __slots__ = ("is_static", "size", "variables")

    def __init__(self, variables: Iterable[str], is_static: bool, size: int = 1) -> None:
        self.size = size
        """How many literals it has."""
        self.variables = frozenset(variables)
        """The free ones."""
        self.is_static = is_static
        """Whether no action can change its truth."""

    @property
    def conjuncts(self) -> Sequence["Condition"]:
        return (self,)

    def holds(self, state: State, binding: Binding) -> bool:
        raise NotImplementedError

    def narrow(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        """A superset of the objects that meet it: in this state or, with `added`, in any that actions lead to."""
        return None

    def can_narrow(self, variable: str, is_now: bool) -> bool:
        """False if `narrow` would always give None. `is_now` says that it is called without `added`."""
        return False

    def narrower(self, variable: str, is_now: bool) -> _Narrow:
        """`narrow`, or a quicker function that does the same for this variable."""
        return self.narrow

    def candidates(self, state: State, variable: str, binding: Binding, added: Added | None) -> Collection[str]:
        """Like `narrow`, with all objects in place of None."""
        names = self.narrow(state, variable, binding, added)
        return state.objects if names is None else names

    def witnesses(self, state: State, variable: str, binding: Binding) -> list[str]:
        """The objects that meet it, by name."""
        names = sorted(self.candidates(state, variable, binding, None))
        return [name for name in names if self.holds(state, {**binding, variable: name})]


class Atom(Condition):
    """A literal. The subclasses do the same more quickly for the usual numbers of terms."""

    __slots__ = ("_terms", "fact", "positive", "predicate")

    def __init__(self, literal: Literal, is_static: bool) -> None:
        self.fact, self.positive = literal.fact, literal.positive
        self.predicate, self._terms = literal.fact[0], literal.fact[1:]
        super().__init__((term for term in self._terms if term[0] == "?"), is_static)

    def bound(self, binding: Binding) -> Fact:
        return bind(self.fact, binding) if self.variables else self.fact

    def holds(self, state: State, binding: Binding) -> bool:
        return (self.bound(binding) in state.relations[self.predicate].facts) is self.positive

    def can_narrow(self, variable: str, is_now: bool) -> bool:
        return self.positive if variable in self.variables else is_now or self.is_static

    def narrow(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        if variable not in self.variables:
            # It rules out every object if it is false for good.
            if (added is not None and not self.is_static) or not binding.keys() >= self.variables:
                return None
            return None if self.holds(state, binding) else NO_OBJECTS
        if not self.positive:
            return None
        if added is None or self.is_static:
            return self._at_start(state, variable, binding, None)
        more = added(self._pattern(state, variable, binding), self.fact.index(variable))
        if more is None or (names := self._at_start(state, variable, binding, None)) is None:
            return None
        return names | more if more else names

    def narrower(self, variable: str, is_now: bool) -> _Narrow:
        is_lookup = variable in self.variables and self.positive and (is_now or self.is_static)
        return self._at_start if is_lookup else self.narrow

    def _at_start(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        """The objects in the variable's place, looked up by each other object of the fact that is known."""
        relation, position, common = state.relations[self.predicate], self.fact.index(variable), None
        for known, term in enumerate(self._terms, 1):
            if term != variable and (name := binding.get(term, term)) in state.objects:
                names = relation.partners(known, name, position)
                common = names if common is None else common & names
        return relation.column(position) if common is None else common

    def _pattern(self, state: State, variable: str, binding: Binding) -> Fact:
        pattern = [self.predicate]
        for term in self._terms:
            name = binding.get(term, term)
            pattern.append(name if term != variable and name in state.objects else ANY)
        return tuple(pattern)


class _Unary(Atom):
    __slots__ = ()

    def bound(self, binding: Binding) -> Fact:
        predicate, term = self.fact
        return predicate, binding.get(term, term)

    def holds(self, state: State, binding: Binding) -> bool:
        predicate, term = self.fact
        return ((predicate, binding.get(term, term)) in state.relations[predicate].facts) is self.positive

    def _at_start(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        return state.relations[self.predicate].column(1)

    def _pattern(self, state: State, variable: str, binding: Binding) -> Fact:
        return self.predicate, ANY


class _Binary(Atom):
    __slots__ = ()

    def bound(self, binding: Binding) -> Fact:
        predicate, first, second = self.fact
        return predicate, binding.get(first, first), binding.get(second, second)

    def holds(self, state: State, binding: Binding) -> bool:
        predicate, first, second = self.fact
        fact = predicate, binding.get(first, first), binding.get(second, second)
        return (fact in state.relations[predicate].facts) is self.positive

    def _at_start(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        predicate, first, second = self.fact
        position, known, other = (1, 2, second) if first == variable else (2, 1, first)
        if other != variable and (name := binding.get(other, other)) in state.objects:
            return state.relations[predicate].partners(known, name, position)
        return state.relations[predicate].column(position)


class _Equality(Atom):
    __slots__ = ()

    def holds(self, state: State, binding: Binding) -> bool:
        first, second = self._terms
        return (binding.get(first, first) == binding.get(second, second)) is self.positive

    def _at_start(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        for term in self._terms:
            if term != variable and (name := binding.get(term, term)) in state.objects:
                return frozenset([name])
        return None


class _Compound(Condition):
    __slots__ = ("_others", "_unary", "parts")

    def __init__(self, parts: Iterable[Condition]) -> None:
        self.parts = tuple(parts)
        variables = (variable for part in self.parts for variable in part.variables)
        super().__init__(variables, all(part.is_static for part in self.parts), sum(part.size for part in self.parts))
        # Most parts are about one object. Testing those in place is much quicker than a call for each.
        self._unary = [(part.predicate, part.fact[1], part.positive) for part in self.parts if type(part) is _Unary]
        self._others = [part for part in self.parts if type(part) is not _Unary]


class Conjunction(_Compound):
    __slots__ = ("_narrowing",)

    def __init__(self, parts: Iterable[Condition]) -> None:
        # Static parts go first, since they are cheap to decide in every pass.
        super().__init__(sorted(parts, key=lambda part: not part.is_static))
        self._narrowing: dict[tuple[str, bool], list[tuple[_Narrow, bool]]] = {}

    @property
    def conjuncts(self) -> Sequence[Condition]:
        return self.parts

    def holds(self, state: State, binding: Binding) -> bool:
        for predicate, term, positive in self._unary:
            if ((predicate, binding.get(term, term)) in state.relations[predicate].facts) is not positive:
                return False
        for part in self._others:  # noqa: SIM110
            if not part.holds(state, binding):
                return False
        return True

    def can_narrow(self, variable: str, is_now: bool) -> bool:
        return any(part.can_narrow(variable, is_now) for part in self.parts)

    def narrow(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        """The intersection over its parts, the most telling first. Costly ones are left out if few objects remain."""
        question = variable, added is None
        parts = self._narrowing.get(question)
        if parts is None:
            parts = self._narrowing[question] = self._in_narrowing_order(*question)
        common = None
        for narrow, is_costly in parts:
            if is_costly and common is not None and len(common) <= _VERY_FEW:
                break
            names = narrow(state, variable, binding, added)
            if names is not None:
                common = names if common is None else common & names
                if not common:
                    break
        return common

    def _in_narrowing_order(self, variable: str, is_now: bool) -> list[tuple[_Narrow, bool]]:
        """A literal about other objects may rule out all. A join leaves few, and a column many."""
        useful = [part for part in self.parts if part.can_narrow(variable, is_now)]
        tests = [part for part in useful if isinstance(part, Atom) and variable not in part.variables]
        joins = sorted((part for part in useful if _is_join(part, variable)), key=lambda part: part.is_static)
        columns = [part for part in useful if isinstance(part, Atom) and part not in (*tests, *joins)]
        cheap = [*tests, *joins, *columns]
        costly = [part for part in useful if part not in cheap]
        if is_now and cheap:
            costly = [part for part in costly if part.size <= _LARGE]
        return [(part.narrower(variable, is_now), part in costly) for part in (*cheap, *costly)]


class Disjunction(_Compound):
    __slots__ = ()

    def holds(self, state: State, binding: Binding) -> bool:
        for predicate, term, positive in self._unary:
            if ((predicate, binding.get(term, term)) in state.relations[predicate].facts) is positive:
                return True
        for part in self._others:  # noqa: SIM110
            if part.holds(state, binding):
                return True
        return False

    def can_narrow(self, variable: str, is_now: bool) -> bool:
        return all(part.can_narrow(variable, is_now) for part in self.parts)

    def narrow(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        found: AbstractSet[str] = NO_OBJECTS
        for part in self.parts:
            names = part.narrow(state, variable, binding, added)
            if names is None:
                return None
            if names:
                found = found | names if found else names
        return found


class Threshold(_Compound):
    """At least `count` of its parts hold."""

    def __init__(self, count: int, parts: Iterable[Condition]) -> None:
        super().__init__(parts)
        self.count = count

    def holds(self, state: State, binding: Binding) -> bool:
        return sum(part.holds(state, binding) for part in self.parts) >= self.count


class Quantified(Condition):
    """At least `count` objects meet the body; when not `positive`, fewer do."""

    # `__dict__` is for `denial`, and for what only that reads.
    __slots__ = ("__dict__", "_free", "_shape", "body", "count", "guard", "is_universal", "positive", "variable")

    def __init__(self, formula: Exists, fluents: frozenset[str]) -> None:
        self.variable, self.count, self.positive = formula.variable, formula.count, formula.positive
        self.body = compiled(formula.body, fluents)
        super().__init__(self.body.variables - {self.variable}, self.body.is_static, self.body.size)
        self.is_universal = not self.positive and self.count == 1
        """It says that no object meets the body."""
        guards = [part for part in self.body.conjuncts if part.is_static and self.variable not in part.variables]
        self.guard = Conjunction(guards) if len(guards) > 1 else next(iter(guards), None)
        """What the body asks of other objects alone, and for good. If it fails, no object meets the body."""
        self._formula, self._fluents = formula, fluents
        self._shape, self._free = _shape(formula)

    @cached_property
    def denial(self) -> Condition:
        """The negation of the body."""
        return compiled(negate(self._formula.body), self._fluents)

    def key(self, binding: Binding) -> tuple[object, ...]:
        """For caches. The copies of one definition share it, whatever names inlining has given their variables."""
        if len(self._free) == 1:
            return self._shape, binding.get(self._free[0])
        return self._shape, *map(binding.get, self._free)

    def holds(self, state: State, binding: Binding) -> bool:
        if self.guard and not self.guard.holds(state, binding):
            return not self.positive
        key = self.key(binding)
        truth = state.truths.get(key)
        if truth is None:
            truth = state.truths[key] = self._has_enough_witnesses(state, binding) is self.positive
        return truth

    def _has_enough_witnesses(self, state: State, binding: Binding) -> bool:
        missing, names = self.count, self.body.narrow(state, self.variable, binding, None)
        if names is None or names:
            extended = dict(binding)
            for name in sorted(state.objects if names is None else names):
                extended[self.variable] = name
                missing -= self.body.holds(state, extended)
                if missing <= 0:
                    break
        return missing <= 0

    def can_narrow(self, variable: str, is_now: bool) -> bool:
        return self.positive and (self.body.can_narrow(variable, is_now) or self.body.can_narrow(self.variable, is_now))

    def narrow(self, state: State, variable: str, binding: Binding, added: Added | None) -> Narrowed:
        """If the inner variable has few candidates, each is tried in turn, since a known object narrows better."""
        if not self.positive:
            return None
        inner = self.body.narrow(state, self.variable, binding, added)
        if inner is None or len(inner) > _FEW:
            return self.body.narrow(state, variable, binding, added)
        found: AbstractSet[str] = NO_OBJECTS
        for name in sorted(inner):
            if (names := self.body.narrow(state, variable, {**binding, self.variable: name}, added)) is None:
                return None
            found = found | names
        return found


@lru_cache(maxsize=1 << 14)
def compiled(formula: Formula, fluents: frozenset[str]) -> Condition:
    """`fluents` are the predicates that the rules can change."""
    match formula:
        case Literal(fact):
            kind = _Equality if fact[0] == EQUALS else {2: _Unary, 3: _Binary}.get(len(fact), Atom)
            return kind(formula, not may_change(fact[0], fluents))
        case And(parts):
            return Conjunction(compiled(part, fluents) for part in parts)
        case Or(parts):
            return Disjunction(compiled(part, fluents) for part in parts)
        case AtLeast(count, parts):
            return Threshold(count, (compiled(part, fluents) for part in parts))
        case Exists():
            return Quantified(formula, fluents)
    raise TypeError(f"{type(formula).__name__} is not a condition on one state")


def _is_join(condition: Condition, variable: str) -> bool:
    """Whether it relates the variable to another object in each of its cases, so that few objects meet it."""
    if isinstance(condition, Disjunction):
        return all(_is_join(part, variable) for part in condition.parts)
    return isinstance(condition, Atom) and variable in condition.variables and len(condition.fact) > 2


def may_change(predicate: str, fluents: Collection[str]) -> bool:
    return predicate in fluents or predicate.startswith(MONITOR)


def union(sets: Iterable[Narrowed]) -> Narrowed:
    found: AbstractSet[str] = NO_OBJECTS
    for names in sets:
        if names is None:
            return None
        found = found | names
    return found


def _shape(formula: Exists) -> tuple[object, tuple[str, ...]]:
    """A token for the formula with its variables numbered, and those of the variables that are free."""
    bound = [node.variable for node in nodes(formula) if isinstance(node, Exists)]
    variables = dict.fromkeys(term for term in [*bound, *terms(formula)] if term[0] == "?")
    numbered = _renamed(formula, {variable: f"?{number}" for number, variable in enumerate(variables)})
    return _token(numbered), tuple(name for name in variables if name not in bound)


@lru_cache(maxsize=4096)
def _token(formula: Formula) -> object:
    """Equal formulas get the same one, which hashes and compares at no cost."""
    return object()


def _renamed(formula: Formula, names: Binding) -> Formula:
    match formula:
        case Exists(variable, body, count, positive):
            return Exists(names[variable], _renamed(body, names), count, positive)
        case And(parts) | Or(parts):
            return type(formula)(tuple(_renamed(part, names) for part in parts))
    return substitute(formula, names)
