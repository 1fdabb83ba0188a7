"""Relevance analysis: chain backward from a condition to the initial state, ignoring deletes, over the whole scene.

The result is a relaxed plan, whose objects are those that a slice needs. The search is lifted and depth first. It
takes the first achiever that works for a subgoal, compares a few for the goal itself, and remembers each answer. So
it visits a small part of a large scene, and its plans are short but not shortest.

Finding no relaxed plan proves that no real plan exists, because every real plan is a relaxed one. That holds only if
the search has tried everything, which rests on four things:

1. Every achiever of a fact is tried before the fact is given up, each with every candidate object. The candidates of
   the initial-state index are a superset of those that could work.
2. A fact that comes up again while it is being achieved counts as false there. Nothing is lost, since a shortest
   derivation never needs a fact in order to achieve it. If the fact then succeeds in another way, the failures that
   were remembered are forgotten, as they may have rested on it.
3. If the limit on depth or work cuts the search short, `doubt` is set.
4. If a fact fails that the rules declare `unknown`, `doubt` is set, since the simulator may know a way. A hopeful
   analysis grants such facts instead, so that it can still prove a goal that fails for another reason.

A failure with `doubt` set is no proof.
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
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialStateIndex
from groundplan.passes.schemas import Schema, unify
from groundplan.runtime.budget import check_time

RelaxedPlan = frozenset[Action]
"""A plan that ignores deletes, as a set."""

NOTHING: RelaxedPlan = frozenset()

_MAX_DEPTH = 40
_MAX_WORK = 200_000
_CUT_SHORT = "the search for a proof was cut short"
_OBJECTS_COMPARED = 3
_SHORT_ENOUGH = 2
"""A relaxed plan of this length, such as a walk and the action itself, is not worth trying to beat."""


class RelevanceAnalysis:
    def __init__(
        self, initial: InitialStateIndex, banned: Collection[Fact] = (), breadth: int = 1, is_hopeful: bool = False
    ) -> None:
        """No action emits a `banned` event. A goal's leaf gets the union of its `breadth` cheapest relaxed plans.

        A hopeful analysis takes every fact that the rules declare `unknown` to be there for the asking.
        """
        self._is_hopeful = is_hopeful
        self._initial, self.banned, self._breadth = initial, banned, breadth
        self._plans: dict[Literal | Did, RelaxedPlan] = {}
        self._failures: set[Literal | Did] = set()
        self._open: set[Literal | Did] = set()
        """The leaves that are being achieved, from the goal's down to the present one."""
        self._assumed_false: set[Literal | Did] = set()
        self._work = 0
        self.doubt: str | None = None
        """Why a failure is no proof."""

    def relaxed_plan(self, formula: Formula, binding: Binding = NO_BINDING) -> RelaxedPlan | None:
        """Actions that make a rule's condition or a goal's leaf true, or None."""
        match formula:
            case Literal(fact, positive):
                if self._initial.holds(formula, binding):
                    return NOTHING
                schemas = self._initial.schemas
                if not schemas.achievers(fact[0], positive) and fact[0] not in schemas.unknown:
                    return None
                return self._achieve(Literal(bind(fact, binding), positive))
            case Did(_, positive):
                return self._achieve(formula) if positive else NOTHING
            case And(parts):
                return _union(self.relaxed_plan(part, binding) for part in parts)
            case _ if self._initial.holds(formula, binding):
                return NOTHING
            case Or(parts):
                # The order of alternatives is their writer's order of preference.
                return next(_found(self.relaxed_plan(part, binding) for part in parts), None)
            case Exists(variable, body, count, True):
                best = self._best_objects(body, variable, binding, count)
                return _union(best[:count]) if len(best) >= count else None
            case Exists(variable, body, count, False):
                # Too many objects meet the body at the start, so enough of them must be made not to.
                offenders, remedy = self._initial.witnesses(body, variable, binding), negate(body)
                remedies = _found(self.relaxed_plan(remedy, {**binding, variable: name}) for name in offenders)
                cheapest, needed = sorted(remedies, key=len), len(offenders) - count + 1
                return _union(cheapest[:needed]) if len(cheapest) >= needed else None
        raise TypeError(f"{type(formula).__name__} has no relaxed plan of its own")

    def with_restorations(self, plan: RelaxedPlan, wanted: Iterable[Literal]) -> RelaxedPlan:
        """The plan, and a relaxed plan for each wanted literal that holds at the start and that it may undo.

        Ignoring deletes, such a literal needs no achiever. A real plan does: a machine that mends a plate may strip
        its paint, and the slice must then have the machine that paints. One restoration may call for another.
        """
        intact = [literal for literal in dict.fromkeys(wanted) if self._initial.holds(literal)]
        while undone := next((literal for literal in intact if self._may_undo(plan, literal)), None):
            intact.remove(undone)
            afterwards = RelevanceAnalysis(_without(undone, self._initial), self.banned)
            plan |= afterwards.relaxed_plan(undone) or NOTHING
        return plan

    def _may_undo(self, plan: RelaxedPlan, literal: Literal) -> bool:
        """Of an effect's condition, only the static part is tested."""
        for deleter in self._initial.achievers(literal.fact[0], not literal.positive):
            rule = deleter.schema.rule
            for action in (action for action in plan if action[0] == rule.name):
                binding = unify((*rule.parameters, *deleter.effect.fact), (*action[1:], *literal.fact))
                if binding is not None and self._initial.holds(deleter.static, binding):
                    return True
        return False

    def ways(self, leaf: Literal | Did) -> Iterator[tuple[Schema, Binding, Formula]]:
        """Each schema that can bring the leaf about, with the variables that this fixes and its extra condition."""
        initial = self._initial
        if isinstance(leaf, Did):
            for schema, event in initial.schemas.emitters.get(leaf.event[0], ()):
                if (binding := unify(event, leaf.event)) is not None and initial.is_live(schema):
                    yield schema, binding, TRUE
            return
        for achiever in initial.achievers(leaf.fact[0], leaf.positive):
            if (binding := unify(achiever.effect.fact, leaf.fact)) is not None:
                # The effect's own variables go into its condition: the precondition may use the same names.
                own = {variable: binding.pop(variable) for variable in achiever.effect.variables}
                condition = substitute(achiever.effect.condition, own) if own else achiever.effect.condition
                yield achiever.schema, binding, condition

    def _achieve(self, leaf: Literal | Did) -> RelaxedPlan | None:
        if leaf in self._plans or leaf in self._failures:
            return self._plans.get(leaf)
        if leaf in self._open:
            self._assumed_false.add(leaf)
            return None
        if len(self._open) > _MAX_DEPTH or self._work > _MAX_WORK:
            self.doubt = self.doubt or _CUT_SHORT
            return None
        if self._is_hopeful and isinstance(leaf, Literal) and self._initial.unknown_cause(leaf.fact):
            return NOTHING
        is_goal = not self._open
        self._open.add(leaf)
        plans = _found(self._apply(*way) for way in self.ways(leaf))
        try:
            best = self._cheapest(plans) if is_goal else list(islice(plans, 1))
        except RecursionError:  # deeply nested conditions fill Python's stack before the depth is reached
            best, self.doubt = [], self.doubt or _CUT_SHORT
        self._open.remove(leaf)
        if not best:
            self._failures.add(leaf)
            if isinstance(leaf, Literal):
                self.doubt = self._initial.unknown_cause(leaf.fact) or self.doubt
            return None
        if leaf in self._assumed_false:
            self._failures.clear()  # some of them failed only because this leaf was still open
        plan = self._plans[leaf] = NOTHING.union(*best)
        return plan

    def _cheapest(self, plans: Iterable[RelaxedPlan]) -> list[RelaxedPlan]:
        seen = []
        for plan in plans:
            seen.append(plan)
            if len(plan) <= _SHORT_ENOUGH and len(seen) >= self._breadth:
                break
        return sorted(seen, key=len)[: self._breadth]

    def _apply(self, schema: Schema, binding: Binding, condition: Formula) -> RelaxedPlan | None:
        """A relaxed plan that ends in this schema, with objects chosen for its free parameters one at a time."""
        check_time()
        self._work += 1
        initial, rule = self._initial, schema.rule
        free = next((parameter for parameter in rule.parameters if parameter not in binding), None)
        if free is not None:
            needs, static_needs = And((condition, schema.precondition)), And((schema.static, condition))
            tried = self._try_objects(needs, static_needs, free, binding)
            if (first := next(tried, None)) is None or not self._rest_is_possible(schema, binding, condition):
                return None
            plans = ((self._apply(schema, each, condition), is_likely) for each, is_likely in chain([first], tried))
            return next(iter(self._first_few(plans, 1)), None)
        action = (rule.name, *(binding[parameter] for parameter in rule.parameters))
        if not initial.holds(schema.static, binding) or (self.banned and self.is_banned(schema, binding)):
            return None
        plan = _union(self.relaxed_plan(part, binding) for part in (condition, schema.precondition))
        return None if plan is None else plan | {action}

    def _rest_is_possible(self, schema: Schema, binding: Binding, condition: Formula) -> bool:
        """Whether the conditions that mention no free parameter can hold. If not, no object need be tried."""
        free = set(schema.rule.parameters).difference(binding)
        parts = (*conjuncts(condition), *conjuncts(schema.precondition))
        return all(self.relaxed_plan(part, binding) is not None for part in parts if free.isdisjoint(terms(part)))

    def is_banned(self, schema: Schema, binding: Binding) -> bool:
        """Whether the schema emits a banned event, whatever the parameters that the binding leaves free."""
        return any(bind(event, binding)[: len(ban)] == ban for event in schema.rule.emits for ban in self.banned)

    def _best_objects(self, body: Formula, variable: str, binding: Binding, count: int) -> list[RelaxedPlan]:
        tried = self._try_objects(body, body, variable, binding)
        return self._first_few(((self.relaxed_plan(body, each), is_likely) for each, is_likely in tried), count)

    def _try_objects(
        self, body: Formula, test: Formula, variable: str, binding: Binding
    ) -> Iterator[tuple[Binding, bool]]:
        """Every candidate for the variable that `test` leaves, the likely ones first, each with whether it is likely.

        An object is likely if the goal names it, or if it already meets a changing part of `body`, as one in hand does.
        """
        initial = self._initial
        possible = initial.candidates(test, variable, binding, acted_on=None)
        if not possible:
            return
        ready: set[str] = set()
        for part in chain.from_iterable(map(conjuncts, conjuncts(body))):
            if isinstance(part, Literal) and variable in part.fact and self._singles_out(part):
                ready.update(name for name in initial.candidates(part, variable, binding, NOW) if name in possible)
        others = (name for name in initial.ranked(possible) if name not in ready)
        for name in chain(sorted(ready), others):
            self._work += 1
            yield {**binding, variable: name}, name in ready or name in initial.named

    def _singles_out(self, literal: Literal) -> bool:
        """Whether few objects meet it: it is a changing relation, or a state that one object has at a time."""
        predicate, schemas = literal.fact[0], self._initial.schemas
        if not literal.positive or predicate not in schemas.fluents:
            return False
        patterns = schemas.mutex_patterns.get(predicate, ())
        return len(literal.fact) > 2 or any(pattern == (predicate, "_") for _, pattern in patterns)

    @staticmethod
    def _first_few(plans: Iterable[tuple[RelaxedPlan | None, bool]], count: int) -> list[RelaxedPlan]:
        """At least `count` plans if there are so many, shortest first. Of unlikely objects, more are compared."""
        found = []
        for plan, is_likely in plans:
            if plan is not None:
                found.append(plan)
                if len(found) >= count + (0 if is_likely else _OBJECTS_COMPARED - 1):
                    break
        return sorted(found, key=len)


def _without(literal: Literal, initial: InitialStateIndex) -> InitialStateIndex:
    """The same initial state, except that the literal is false."""
    flipped = {literal.fact}.symmetric_difference(initial.facts.all(literal.fact[0]))
    facts = initial.facts.overlaid(lambda predicate: flipped if predicate == literal.fact[0] else None)
    return InitialStateIndex(initial.rules, initial.relaxations, facts, initial.objects)


def _found(plans: Iterable[RelaxedPlan | None]) -> Iterator[RelaxedPlan]:
    return (plan for plan in plans if plan is not None)


def _union(plans: Iterable[RelaxedPlan | None]) -> RelaxedPlan | None:
    union = NOTHING
    for plan in plans:
        if plan is None:
            return None
        if plan:
            union |= plan
    return union
