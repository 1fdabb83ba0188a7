"""Pairwise reachability: derives from the rules that two literals can never hold together, in the whole scene.

This is the h² heuristic (Haslum and Geffner, 2000), lifted and on demand, since a whole scene is too large to ground.

Take the first state of any plan in which both literals hold. Unless it is the initial state, its last action made one
of them true, while the other was kept or made true as well. So the state before met that action's precondition and
the regression of the other literal. If that condition always needs some pair that is itself mutex, there is no such
first state.

Pairs depend on each other in circles. So every pair that comes up is *assumed* mutex and put on an agenda. Checking it
may refute it, and then the pairs that relied on it are checked again. When the agenda is empty, no pair that is still
assumed holds at the start, and none can come true before another of them has. By induction they are all mutex.

Wherever this gives up, it says that a condition may hold, which can lose a proof but never make a wrong one. It does
so for a variable that is not yet bound, a fact that the rules declare `unknown`, a pair that has little to do with the
one asked about, and once its work is spent.
"""

from collections.abc import Callable, Collection, Sequence
from functools import cache
from typing import TypeAlias

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
    FALSE,
    And,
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
    substitute,
)
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.relevance import RelevanceAnalysis
from groundplan.passes.schemas import Schema, unify
from groundplan.runtime.budget import check_time

_Pair: TypeAlias = frozenset[Literal]
_Context: TypeAlias = tuple[Literal, ...]
"""Literals that are known to hold in the state that is being asked about."""

_MAX_WORK_PER_PROOF = 8_000
_MAX_WORK = 25_000


class PairwiseReachability:
    def __init__(self, initial: InitialStateIndex, banned: Collection[Fact] = ()) -> None:
        self._initial, self._relevance = initial, RelevanceAnalysis(initial, banned, is_hopeful=True)
        self._settled: dict[_Pair, bool] = {}
        """Whether each pair may hold, where that is final."""
        self.seen_together: Callable[[Literal, Literal], bool] = lambda first, second: False
        """Pairs that are not worth checking, because a slice has reached them."""
        self._work = self._limit = 0
        self._effects_on = cache(self._condition_for_making)
        # The state of one question.
        self._asked: _Pair = frozenset()
        self._asked_objects: set[str] = set()
        self._assumed: dict[_Pair, list[tuple[Literal, Literal]]] = {}
        """Each pair that is assumed mutex, with the pairs that rely on that."""
        self._refuted: set[_Pair] = set()
        self._is_wide = self._may_assume = False
        self._agenda: list[tuple[Literal, Literal]] = []
        self._checking: list[tuple[Literal, Literal]] = []

    def are_mutex(self, first: Literal, second: Literal) -> bool:
        """True only if no reachable state has both. They are ground, and in the rules' predicates."""
        self._asked = frozenset((first, second))
        self._asked_objects = {*first.fact[1:], *second.fact[1:], *self._initial.schemas.constants}
        if len(self._changing_literals([first, second], {}) or ()) < 2:
            return False
        # Most proofs need only pairs that have one of the two literals, and those are few, so they are tried first.
        if not (self._proves(first, second, is_wide=False) or self._proves(first, second, is_wide=True)):
            self._settled[self._asked] = True
        return not self._settled.get(self._asked, False)

    def _proves(self, first: Literal, second: Literal, is_wide: bool) -> bool:
        self._assumed, self._refuted, self._agenda, self._checking = {}, set(), [], []
        self._is_wide, self._may_assume = is_wide, True
        self._limit = min(self._work + _MAX_WORK_PER_PROOF, _MAX_WORK)
        if self._may_both_hold(first, second):
            return False
        while self._agenda:
            check_time()
            one, other = self._agenda.pop()
            self._checking, pair = [(one, other)], frozenset((one, other))
            if pair in self._assumed and (self._may_come_last(one, other) or self._may_come_last(other, one)):
                if pair == self._asked or self._work > self._limit:
                    return False
                self._refuted.add(pair)
                self._agenda += self._assumed.pop(pair)
        self._settled |= dict.fromkeys(self._assumed, False)
        return True

    def _may_both_hold(self, first: Literal, second: Literal) -> bool:
        """By what is known or assumed so far. A new pair is assumed mutex, and put on the agenda."""
        if first.fact == second.fact:
            return first.positive == second.positive
        pair, initial = frozenset((first, second)), self._initial
        if pair in self._settled:
            return self._settled[pair]
        if pair in self._refuted:
            return True
        if pair not in self._assumed:
            if (initial.holds(first) and initial.holds(second)) or self.seen_together(first, second):
                return self._settled.setdefault(pair, True)
            if first.positive and second.positive and initial.share_mutex_group(first.fact, second.fact):
                return self._settled.setdefault(pair, False)
            if not (self._may_assume and self._is_worth_checking(first, second)):
                return True
            self._assumed[pair] = []
            self._agenda.append((first, second))
        self._assumed[pair] += self._checking
        return False

    def _is_worth_checking(self, first: Literal, second: Literal) -> bool:
        if self._initial.unknown_cause(first.fact) or self._initial.unknown_cause(second.fact):
            return False
        has_asked_literal = first in self._asked or second in self._asked
        return has_asked_literal or (self._is_wide and self._is_nearby(first) and self._is_nearby(second))

    def _is_nearby(self, literal: Literal) -> bool:
        """Whether it is about one of the asked pair's objects, or about no object."""
        return len(literal.fact) == 1 or not self._asked_objects.isdisjoint(literal.fact[1:])

    def _may_come_last(self, made: Literal, other: Literal) -> bool:
        """Whether an action may make the first literal true, and leave the other one true."""
        for schema, binding, condition in self._relevance.ways(made):
            if self._relevance.is_banned(schema, binding):
                continue
            needs = (negate(made), *conjuncts(schema.precondition), *conjuncts(condition))
            free = [parameter for parameter in schema.rule.parameters if parameter not in binding]
            undoes, makes = (self._effects_on(schema, each) for each in (negate(other), other))
            ways = (all_of([each, condition]) for each in _alternatives(makes))
            cases = [conjuncts(way) for way in ways if not self._is_overridden((made, other), schema, way, binding)]
            if not _follows(undoes, condition, binding):
                cases.append((other, *conjuncts(negate(undoes))))
            if any(self._may_apply(free, And((*case, *needs)), binding) for case in cases):
                return True
        return False

    def _is_overridden(self, made: Sequence[Literal], schema: Schema, condition: Formula, binding: Binding) -> bool:
        """Whether, under this condition, the schema is sure to add a fact that it deletes. The fact then stays true."""
        adders = (self._effects_on(schema, negate(each)) for each in made if not each.positive)
        return any(_follows(adder, condition, binding) for adder in adders)

    def _may_apply(self, free: Sequence[str], needs: Formula, binding: Binding) -> bool:
        """New pairs are assumed mutex only if the old ones do not settle the matter, since each costs a check."""
        for may_assume in False, True:
            self._may_assume = may_assume
            if not self._may_hold_for_some(free, needs, binding, ()):
                return False
        return True

    def _condition_for_making(self, schema: Schema, literal: Literal) -> Formula:
        """When the schema has an effect that makes the literal true. It is a condition on the schema's parameters."""
        cases = []
        for achiever in self._initial.achievers(literal.fact[0], literal.positive):
            if achiever.schema is schema and (fixed := unify(achiever.effect.fact, literal.fact)) is not None:
                own = {variable: fixed.pop(variable) for variable in achiever.effect.variables}
                same = [Literal((EQUALS, parameter, name)) for parameter, name in fixed.items()]
                cases.append(all_of([*same, substitute(achiever.effect.condition, own)]))
        return any_of(cases)

    def _may_hold_for_some(self, variables: Sequence[str], body: Formula, binding: Binding, context: _Context) -> bool:
        """What fails with the variables unbound fails for every object, so that is tried first."""
        if not self._may_hold(body, binding, context):
            return False
        if not variables:
            return True
        candidates = {each: self._initial.candidates(body, each, binding, acted_on=None) for each in variables}
        first, *rest = sorted(variables, key=lambda each: len(candidates[each]))
        bindings = ({**binding, first: name} for name in sorted(candidates[first]))
        return any(self._may_hold_for_some(rest, body, each, context) for each in bindings)

    def _may_hold(self, formula: Formula, binding: Binding, context: _Context) -> bool:
        """False only if the formula needs a literal that cannot hold, alone or with another that it needs."""
        self._work += 1
        if self._work > self._limit:
            return True
        match formula:
            case Or(parts):
                return any(self._may_hold(part, binding, context) for part in parts)
            case Exists(variable, body, positive=True):
                return self._may_hold_for_some([variable], body, binding, context)
            case Exists(variable, body, count=1):
                # No object may meet the body. Only those of the context could be known to.
                names, denial = dict.fromkeys(name for each in context for name in each.fact[1:]), negate(body)
                return all(self._may_hold(denial, {**binding, variable: name}, context) for name in names)
            case Exists():
                return True
        parts = conjuncts(formula)
        literals = self._changing_literals(parts, binding)
        if literals is None:
            return False
        for literal in literals:
            if not all(self._may_both_hold(known, literal) for known in context):
                return False
            context += (literal,)
        return all(self._may_hold(part, binding, context) for part in parts if not isinstance(part, Literal))

    def _changing_literals(self, parts: Sequence[Formula], binding: Binding) -> list[Literal] | None:
        """Those of the parts that are ground and not always true. None if one can never hold."""
        changing = []
        for part in parts:
            if isinstance(part, Literal):
                literal = Literal(bind(part.fact, binding), part.positive)
                if all(name in self._initial.objects for name in literal.fact[1:]):
                    if not self._can_hold(literal):
                        return None
                    if self._can_hold(Literal(literal.fact, not literal.positive)):
                        changing.append(literal)
        return changing

    def _can_hold(self, literal: Literal) -> bool:
        initial = self._initial
        if initial.holds(literal) or initial.unknown_cause(literal.fact):
            return True
        if not initial.achievers(literal.fact[0], literal.positive):
            return False
        # Relevance analysis is too slow to be asked about every object of the scene.
        if not self._asked_objects.issuperset(literal.fact[1:]):
            return True
        return self._relevance.relaxed_plan(literal) is not None or self._relevance.doubt is not None


def _follows(alternatives: Formula, condition: Formula, binding: Binding) -> bool:
    """Whether one of the alternatives needs only what the condition has, word for word, as in one `when` of a rule."""
    if alternatives == FALSE:
        return False
    given = set(conjuncts(substitute(condition, binding)))
    given.update(Literal((EQUALS, name, name)) for name in binding.values())
    return any(given.issuperset(conjuncts(each)) for each in _alternatives(substitute(alternatives, binding)))


def _alternatives(formula: Formula) -> Sequence[Formula]:
    return formula.parts if isinstance(formula, Or) else [formula]
