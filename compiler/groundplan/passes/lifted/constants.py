"""Finds the conditions that have one value in every reachable state.

Conditions are evaluated in three-valued logic, on the whole scene. A fact is true or false if no action can change
it, and otherwise it has no fixed value. A condition that comes out true or false is so in every reachable state.

At first, any fact of a predicate that some effect changes counts as changing. `under` narrows that down for given
actions, by relaxed reachability. It starts with every fact fixed. An effect that may fire, in an action that may apply,
frees its fact, and this is repeated until no more facts are freed. By induction over a plan's steps, a fact that was
never freed keeps its initial value.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache
from typing import TypeAlias

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import (
    EQUALS,
    TRUE,
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    needed,
    rejoin,
    terms,
)
from groundplan.model.rule import Effect, Rule
from groundplan.model.task import Task
from groundplan.passes.initial_state import NOW, InitialStateIndex
from groundplan.passes.lifted.inlining import inlined
from groundplan.passes.lifted.task import LiftedDomain
from groundplan.runtime.budget import check_time

Value: TypeAlias = bool | None
"""None if it may change."""

Instances: TypeAlias = Mapping[str, Sequence[Binding]]
"""By action name, the ways to fill its parameters."""


class Constants:
    def __init__(self, task: Task, domain: LiftedDomain, changing: Collection[Fact] | None = None) -> None:
        """`changing` has every fact that can change. None stands for all those of the domain's fluent predicates."""
        self._task, self._domain, self._changing = task, domain, changing
        self._values: dict[object, Value] = {}
        changed = Facts.of(changing or ())

        def ever_true(predicate: str) -> frozenset[Fact] | None:
            return changed.all(predicate) | task.facts.all(predicate) if changed.all(predicate) else None

        self._ever_true = InitialStateIndex(task.rules, task.relaxations, task.facts.overlaid(ever_true), task.objects)

    def instances(self) -> Instances:
        """The actions on the task's action objects that may apply."""
        among = frozenset(self._task.action_objects)
        return {
            action.name: list(self.solutions(action.requires, action.parameters, {}, among))
            for action in self._domain.actions
        }

    def under(self, instances: Instances) -> "Constants":
        """What is constant if only these actions are taken, which include any that this was made for."""
        changing = frozenset(self._changing or ())
        while True:
            known = Constants(self._task, self._domain, changing)
            freed = {
                fact for action in self._domain.actions for fact in known._freed_by(action, instances[action.name])
            }
            if not freed:
                return known
            changing |= freed

    def reading(self, domain: LiftedDomain) -> "Constants":
        """The same knowledge, for conditions in the derived predicates of a domain that has the same effects."""
        return Constants(self._task, domain, self._changing)

    def initial_facts(self, predicates: Iterable[str], objects: Set[str]) -> Iterator[Fact]:
        """Those that are about these objects alone."""
        for name in predicates:
            if definition := self._domain.listed.get(name):
                bindings = self.solutions(definition.body, definition.parameters, {}, objects)
                yield from ((name, *binding.values()) for binding in bindings)
            else:
                yield from (fact for fact in self._task.facts.all(name) if objects >= set(fact[1:]))

    def _freed_by(self, action: Rule, bindings: Sequence[Binding]) -> Iterator[Fact]:
        applicable = [binding for binding in bindings if self.value(action.requires, binding) is not False]
        for effect in action.effects:
            undone = Literal(effect.fact, not effect.positive)
            changes = And((undone, effect.condition))
            for binding in distinct(changes, applicable):
                cases = self.solutions(changes, effect.variables, binding)
                yield from (bind(effect.fact, case) for case in cases if self.value(undone, case))

    def value(self, formula: Formula, binding: Binding) -> Value:
        match formula:
            case Literal(fact, positive):
                value = self._of_fact(bind(fact, binding))
                return value if value is None else value == positive
            case And(parts) | Or(parts) | AtLeast(_, parts):
                return _at_least(needed(formula), len(parts), (self.value(part, binding) for part in parts))
            case Exists(variable, body, count, positive):
                key = formula, *arguments_of(formula, binding)
                if key not in self._values:
                    names = self._candidates(body, variable, binding)
                    values = (self.value(body, {**binding, variable: name}) for name in names)
                    self._values[key] = _at_least(count, len(names), values)
                value = self._values[key]
                return value if value is None else value == positive
        raise TypeError("history is compiled to goal monitors before lifting")

    def _of_fact(self, fact: Fact) -> Value:
        if fact[0] == EQUALS:
            return fact[1] == fact[2]
        if definition := self._domain.derived.get(fact[0]) or self._domain.listed.get(fact[0]):
            if fact not in self._values:
                self._values[fact] = self.value(
                    definition.body, dict(zip(definition.parameters, fact[1:], strict=True))
                )
            return self._values[fact]
        may_change = fact[0] in self._domain.fluents if self._changing is None else fact in self._changing
        return None if may_change else fact in self._task.facts

    def solutions(
        self, formula: Formula, variables: Sequence[str], binding: Binding, among: Collection[str] | None = None
    ) -> Iterator[Binding]:
        """Each way to bind the variables with which the formula may hold, in the order of the objects' names."""
        if not variables:
            if self.value(formula, binding) is not False:
                yield binding
            return
        check_time()
        for name in sorted(self._candidates(formula, variables[0], binding)):
            if among is None or name in among:
                yield from self.solutions(formula, variables[1:], {**binding, variables[0]: name}, among)

    def cases(self, effect: Effect, bindings: Iterable[Binding], objects: Collection[str]) -> list[Binding]:
        """Each way to bind the effect's variables too, but for those where its fact is always as it leaves it."""
        undone = Literal(effect.fact, not effect.positive)
        return [
            case
            for binding in distinct(And((undone, effect.condition)), bindings)
            for case in self.solutions(undone, effect.variables, binding, objects)
        ]

    def _candidates(self, formula: Formula, variable: str, binding: Binding) -> Collection[str]:
        """A superset of the objects with which the formula may hold, by a join over the facts that are ever true."""
        test = _test_on_facts_ever_true(formula, variable, self._domain, self._changing is not None)
        return self._ever_true.candidates(test, variable, restricted(binding, formula), NOW)


@lru_cache(maxsize=4096)
def _test_on_facts_ever_true(formula: Formula, variable: str, domain: LiftedDomain, has_fluents: bool) -> Formula:
    """A condition that follows from the formula. Unless those facts include the fluents, it leaves them out."""

    def weakened(part: Formula) -> Formula:
        match part:
            case Literal(fact, positive):
                return part if fact[0] not in domain.fluents or (positive and has_fluents) else TRUE
            case And(parts) | Or(parts):
                return rejoin(part, map(weakened, parts))
            case Exists(inner, body, positive=True):
                return Exists(inner, weakened(body))
        return TRUE

    return weakened(inlined(formula, {**domain.derived, **domain.listed}, [variable, *terms(formula)]))


def distinct(formula: Formula, bindings: Iterable[Binding]) -> list[Binding]:
    """One of each group of bindings that the formula cannot tell apart."""
    return list({arguments_of(formula, binding): binding for binding in bindings}.values())


def restricted(binding: Binding, formula: Formula) -> Binding:
    """Without the variables that the formula does not mention, whose names an inlined definition may use."""
    return {term: binding[term] for term in _terms(formula) if term in binding}


def arguments_of(formula: Formula, binding: Binding) -> tuple[str | None, ...]:
    """The part of the binding that the formula depends on."""
    return tuple(map(binding.get, _terms(formula)))


@lru_cache(maxsize=4096)
def _terms(formula: Formula) -> tuple[str, ...]:
    return tuple(dict.fromkeys(terms(formula)))


def _at_least(count: int, total: int, values: Iterable[Value]) -> Value:
    """Whether at least `count` of the `total` values are true. It reads no more of them than it must."""
    certain, possible = 0, total
    for value in values:
        certain += value is True
        possible -= value is False
        if certain >= count or possible < count:
            break
    if certain >= count:
        return True
    return False if possible < count else None
