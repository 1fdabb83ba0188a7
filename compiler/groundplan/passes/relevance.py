"""Chains backward from a fact to the start state, ignoring deletes, over the whole scene.

The actions that it finds say which objects a slice needs. If it finds none, none exist.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    TRUE,
    And,
    Binding,
    Did,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    conjuncts,
    negate,
    substitute,
    terms,
)
from groundplan.model.rule import Action
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialState, match_pattern
from groundplan.passes.schemas import Schema, unify
from groundplan.runtime.budget import check_time

RelaxedPlan = frozenset[Action]
"""A plan that ignores deletes, as a set."""

NOTHING: RelaxedPlan = frozenset()

_MAX_DEPTH = 40
_MAX_WORK = 200_000
_OBJECTS_COMPARED = 3


class RelevanceAnalysis:
    def __init__(self, initial: InitialState, banned: Collection[Fact] = (), breadth: int = 1) -> None:
        self._initial, self._banned, self._breadth = initial, banned, breadth
        self._supports: dict[Literal | Did, RelaxedPlan] = {}
        self._failures: set[Literal | Did] = set()
        self._open: set[Literal | Did] = set()
        self._assumed_false: set[Literal | Did] = set()
        self._work = 0
        self.doubt: str | None = None
        """Why a failure is no proof."""

    def support(self, formula: Formula, binding: Binding = NO_BINDING) -> RelaxedPlan | None:
        """Actions that make a rule's condition or a goal's leaf true, or None."""
        match formula:
            case Literal(fact, positive):
                if self._initial.holds(formula, binding):
                    return NOTHING
                schemas = self._initial.schemas
                if (fact[0], positive) not in schemas.causes and fact[0] not in schemas.unknown:
                    return None
                return self._achieve(Literal(bind(fact, binding), positive))
            case Did(_, positive):
                return self._achieve(formula) if positive else NOTHING
            case And(parts):
                return _union(self.support(part, binding) for part in parts)
            case _ if self._initial.holds(formula, binding):
                return NOTHING
            case Or(parts):
                # The order of alternatives is their writer's order of preference.
                return next(_found(self.support(part, binding) for part in parts), None)
            case Exists(variable, body, count, True):
                best = self._best_objects(body, variable, binding, count)
                return _union(best[:count]) if len(best) >= count else None
            case Exists(variable, body, count, False):
                offenders, remedy = self._initial.witnesses(body, variable, binding), negate(body)
                remedies = _found(self.support(remedy, {**binding, variable: name}) for name in offenders)
                cheapest, needed = sorted(remedies, key=len), len(offenders) - count + 1
                return _union(cheapest[:needed]) if len(cheapest) >= needed else None
        raise TypeError(f"{type(formula).__name__} has no support of its own")

    def ways(self, leaf: Literal | Did) -> Iterator[tuple[Schema, Binding, Formula]]:
        """Each schema that can bring the leaf about, with the variables that this fixes and its extra condition."""
        initial = self._initial
        if isinstance(leaf, Did):
            for schema, event in initial.schemas.emitters.get(leaf.event[0], ()):
                if (binding := unify(event, leaf.event)) is not None and initial.is_live(schema):
                    yield schema, binding, TRUE
            return
        for cause in initial.causes(leaf.fact[0], leaf.positive):
            if (binding := unify(cause.effect.fact, leaf.fact)) is not None:
                # The effect's own variables go into its condition: the precondition may use the same names.
                own = {variable: binding.pop(variable) for variable in cause.effect.variables}
                yield cause.schema, binding, substitute(cause.effect.condition, own) if own else cause.effect.condition

    def _achieve(self, leaf: Literal | Did) -> RelaxedPlan | None:
        if leaf in self._supports or leaf in self._failures:
            return self._supports.get(leaf)
        if leaf in self._open:
            self._assumed_false.add(leaf)
            return None
        if len(self._open) > _MAX_DEPTH or self._work > _MAX_WORK:
            self.doubt = self.doubt or "the search for a proof was cut short"
            return None
        is_goal = not self._open
        self._open.add(leaf)
        supports = _found(self._apply(*way) for way in self.ways(leaf))
        best = self._cheapest(supports) if is_goal else list(islice(supports, 1))
        self._open.remove(leaf)
        if not best:
            self._failures.add(leaf)
            self.doubt = self._unknown_mechanism(leaf) or self.doubt
            return None
        if leaf in self._assumed_false:
            self._failures.clear()  # some of them failed only because this leaf was still open
        support = self._supports[leaf] = NOTHING.union(*best)
        return support

    def _cheapest(self, supports: Iterable[RelaxedPlan]) -> list[RelaxedPlan]:
        seen = []
        for support in supports:
            seen.append(support)
            if len(support) <= 2 and len(seen) >= self._breadth:
                break
        return sorted(seen, key=len)[: self._breadth]

    def _apply(self, schema: Schema, binding: Binding, condition: Formula) -> RelaxedPlan | None:
        check_time()
        self._work += 1
        initial, rule = self._initial, schema.rule
        free = next((parameter for parameter in rule.parameters if parameter not in binding), None)
        if free is not None:
            tried = self._try_objects(
                And((condition, schema.precondition)), And((schema.static, condition)), free, binding
            )
            if (first := next(tried, None)) is None or not self._rest_is_possible(schema, binding, condition):
                return None
            supports = ((self._apply(schema, each, condition), is_apt) for each, is_apt in chain([first], tried))
            return next(iter(self._first_few(supports, 1)), None)
        action = (rule.name, *(binding[parameter] for parameter in rule.parameters))
        if not initial.holds(schema.static, binding) or (self._banned and self._is_banned(schema, action)):
            return None
        support = _union(self.support(part, binding) for part in (condition, schema.precondition))
        return None if support is None else support | {action}

    def _rest_is_possible(self, schema: Schema, binding: Binding, condition: Formula) -> bool:
        """Whether the conditions that mention no free parameter can hold. If not, no object need be tried."""
        free = set(schema.rule.parameters).difference(binding)
        parts = (*conjuncts(condition), *conjuncts(schema.precondition))
        return all(self.support(part, binding) is not None for part in parts if free.isdisjoint(terms(part)))

    def _is_banned(self, schema: Schema, action: Action) -> bool:
        return any(event[: len(ban)] == ban for event in schema.rule.events(action) for ban in self._banned)

    def _best_objects(self, body: Formula, variable: str, binding: Binding, count: int) -> list[RelaxedPlan]:
        tried = self._try_objects(body, body, variable, binding)
        return self._first_few(((self.support(body, each), is_apt) for each, is_apt in tried), count)

    def _try_objects(
        self, body: Formula, test: Formula, variable: str, binding: Binding
    ) -> Iterator[tuple[Binding, bool]]:
        """Values for a variable, and whether each is apt: named by the goal, or already part way there."""
        initial = self._initial
        possible = initial.candidates(test, variable, binding, movers=None)
        if not possible:
            return
        ready = {
            name
            for part in chain.from_iterable(map(conjuncts, conjuncts(body)))
            if isinstance(part, Literal) and part.positive and part.fact[0] in initial.schemas.fluents
            if variable in part.fact and (len(part.fact) > 2 or self._names_one_object(part.fact[0]))
            for name in initial.candidates(part, variable, binding, NOW)
            if name in possible
        }
        others = (name for name in initial.ranked(possible) if name not in ready)
        for name in chain(sorted(ready), others):
            self._work += 1
            yield {**binding, variable: name}, name in ready or name in initial.named

    def _names_one_object(self, predicate: str) -> bool:
        """As with what a hand holds."""
        patterns = self._initial.schemas.exclusive_patterns.get(predicate, ())
        return any(pattern == (predicate, "_") for _, pattern in patterns)

    @staticmethod
    def _first_few(supports: Iterable[tuple[RelaxedPlan | None, bool]], count: int) -> list[RelaxedPlan]:
        found = []
        for support, is_apt in supports:
            if support is not None:
                found.append(support)
                if len(found) >= count + (0 if is_apt else _OBJECTS_COMPARED - 1):
                    break
        return sorted(found, key=len)

    def _unknown_mechanism(self, leaf: Literal | Did) -> str | None:
        if isinstance(leaf, Did):
            return None
        for unknown in self._initial.rules.unknowns:
            binding = match_pattern(unknown.pattern, leaf.fact)
            if binding is not None and self._initial.holds(unknown.condition, binding):
                return unknown.because
        return None


def _found(supports: Iterable[RelaxedPlan | None]) -> Iterator[RelaxedPlan]:
    return (support for support in supports if support is not None)


def _union(supports: Iterable[RelaxedPlan | None]) -> RelaxedPlan | None:
    union = NOTHING
    for support in supports:
        if support is None:
            return None
        if support:
            union |= support
    return union
