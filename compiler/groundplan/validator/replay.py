"""Applies a plan to a PDDL task, by the semantics of PDDL 2.2 (Edelkamp and Hoffmann, 2004).

A step's conditions are all read in the state before it. Its deletes are applied before its adds.

A derived fact is worked out when a condition asks for it. Predicates that depend on each other in a circle are worked
out together, as the least fixpoint of their rules.
"""

import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, cached_property, reduce
from itertools import product
from typing import Any, TypeAlias

import networkx

from groundplan.validator.expressions import Expression
from groundplan.validator.tasks import (
    ASSIGNMENTS,
    COMPARISONS,
    OBJECT,
    TOTAL_COST,
    Atom,
    PddlTask,
    Typed,
    is_equality,
    number_in,
    variables_in,
)

Binding: TypeAlias = Mapping[str, str]

_VARIABLE = re.compile(r"\?[^\s()]+")
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    **dict.fromkeys(("+", "increase"), operator.add),
    **dict.fromkeys(("-", "decrease"), operator.sub),
    **dict.fromkeys(("*", "scale-up"), operator.mul),
    **dict.fromkeys(("/", "scale-down"), operator.truediv),
}


class InvalidPlanError(Exception):
    """The message says which step fails, and why."""


def cost_of(task: PddlTask, plan: Sequence[Atom]) -> float:
    """The value of the task's metric after the plan or, with no metric, its length. Raises InvalidPlanError."""
    state = _State(_Universe(task), set(task.init), {(TOTAL_COST,): Fraction(0), **task.values})
    for number, step in enumerate(plan, 1):
        try:
            state = state.after(step)
        except InvalidPlanError as error:
            raise InvalidPlanError(f"step {number}, ({' '.join(step)}): {error}") from None
    if task.goal and (unmet := state.first_unmet(task.goal, {})):
        raise InvalidPlanError(f"the goal is not met: {unmet}")
    return float(state.value(task.metric, {})) if task.metric else len(plan)


class _Universe:
    """What all states of a task share."""

    def __init__(self, task: PddlTask) -> None:
        self.task = task
        types = networkx.DiGraph((kind, parent) for kind, parents in task.supertypes.items() for parent in parents)
        types.add_node(OBJECT)
        above = {kind: {kind, *networkx.descendants(types, kind)} for kind in types}
        self._types_of = {name: set().union(*map(above.__getitem__, kinds)) for name, kinds in task.objects.items()}
        self.objects_of = cache(self._objects_of)
        self.variables_of = cache(lambda listed: variables_in(listed.members))

    def _objects_of(self, kinds: tuple[str, ...]) -> list[str]:
        return [name for name in self._types_of if self.is_a(name, kinds)]

    def is_a(self, name: str, kinds: tuple[str, ...]) -> bool:
        return not self._types_of.get(name, set()).isdisjoint(kinds)


def _bound(atom: Expression, binding: Binding) -> Atom:
    return tuple([binding.get(member.word, member.word) for member in atom.members])


class _State:
    def __init__(self, universe: _Universe, facts: set[Atom], values: dict[Atom, Fraction]) -> None:
        self._universe, self._facts, self._values = universe, facts, values
        self._derived: dict[Atom, bool] = {}
        self._circles_begun: set[str] = set()

    def after(self, step: Atom) -> "_State":
        name, *arguments = step
        action = self._universe.task.actions.get(name)
        if action is None or len(arguments) != len(action.parameters):
            raise InvalidPlanError(f"the domain has no action {name} of {len(arguments)} object(s)")
        for argument, (_, kinds) in zip(arguments, action.parameters, strict=True):
            if not self._universe.is_a(argument, kinds):
                raise InvalidPlanError(f"{argument} is not of the type {' or '.join(kinds)}")
        binding = dict(zip(dict(action.parameters), arguments, strict=False))
        if action.precondition and (unmet := self.first_unmet(action.precondition, binding)):
            raise InvalidPlanError(f"its precondition does not hold: {unmet}")

        adds, deletes, values = set(), set(), dict(self._values)
        for effect, inner in self._effects(action.effect, binding) if action.effect else ():
            if effect.head == "not":
                deletes.add(_bound(effect.rest[0], inner))
            elif effect.head in ASSIGNMENTS and effect.head not in self._universe.task.predicates:
                term, amount = _bound(effect.rest[0], inner), self.value(effect.rest[1], inner)
                if effect.head == "assign":
                    values[term] = amount
                else:
                    values[term] = _computed(effect.head, _defined(values, term), amount)
            else:
                adds.add(_bound(effect, inner))
        return _State(self._universe, (self._facts - deletes) | adds, values)

    def _effects(self, effect: Expression, binding: Binding) -> Iterator[tuple[Expression, Binding]]:
        """The simple effects that take place."""
        if effect.head == "and":
            for part in effect.rest:
                yield from self._effects(part, binding)
        elif effect.head == "forall":
            variables, body = effect.rest
            needed = body.rest[0] if body.head == "when" else None
            for inner in self._bindings(self._universe.variables_of(variables), binding, needed):
                yield from self._effects(body, inner)
        elif effect.head == "when":
            condition, body = effect.rest
            if self.holds(condition, binding):
                yield from self._effects(body, binding)
        elif effect.members:
            yield effect, binding

    def first_unmet(self, condition: Expression, binding: Binding) -> str | None:
        """The first conjunct that does not hold, as text."""
        if condition.head == "and":
            return next(filter(None, (self.first_unmet(part, binding) for part in condition.rest)), None)
        if self.holds(condition, binding):
            return None
        return _VARIABLE.sub(lambda variable: binding.get(variable[0], variable[0]), condition.shortened(200))

    def holds(self, condition: Expression, binding: Binding) -> bool:
        head, task = condition.head, self._universe.task
        if head in task.axioms:
            return self._is_derived(_bound(condition, binding))
        if head in task.predicates:
            return _bound(condition, binding) in self._facts
        parts = condition.rest
        if head == "not":
            return not self.holds(parts[0], binding)
        if head == "or":
            return any(self.holds(part, binding) for part in parts)
        if head == "imply":
            return not self.holds(parts[0], binding) or self.holds(parts[1], binding)
        if head in ("forall", "exists"):
            variables, body = self._universe.variables_of(parts[0]), parts[1]
            if head == "exists":
                return any(self.holds(body, inner) for inner in self._bindings(variables, binding, needed=body))
            return all(self.holds(body, inner) for inner in self._bindings(variables, binding, needed=None))
        if is_equality(condition):
            _, left, right = _bound(condition, binding)
            return left == right
        if head in COMPARISONS:
            return bool(_OPERATORS[head](self.value(parts[0], binding), self.value(parts[1], binding)))
        return all(self.holds(part, binding) for part in parts)

    def _bindings(self, variables: Typed, outer: Binding, needed: Expression | None) -> Iterator[Binding]:
        """Each way to give the variables objects. Some of those for which `needed` cannot hold are left out."""
        choices = {name: self._universe.objects_of(kinds) for name, kinds in variables}
        for atom in (needed.rest if needed.head == "and" else [needed]) if needed else ():
            if atom.head in self._universe.task.predicates and atom.head not in self._universe.task.axioms:
                for place, term in enumerate(atom.members):
                    if term.word in choices:
                        seen = self._objects_in_facts.get((atom.head, place), ())
                        choices[term.word] = [name for name in choices[term.word] if name in seen]
        for objects in product(*choices.values()):
            yield {**outer, **dict(zip(choices, objects, strict=True))}

    @cached_property
    def _objects_in_facts(self) -> dict[tuple[str, int], set[str]]:
        """By predicate and place."""
        index: dict[tuple[str, int], set[str]] = {}
        for fact in self._facts:
            for place, name in enumerate(fact):
                index.setdefault((fact[0], place), set()).add(name)
        return index

    def value(self, quantity: Expression, binding: Binding) -> Fraction:
        if (number := number_in(quantity)) is not None:
            return number
        if quantity.head not in ("+", "-", "*", "/"):
            return _defined(self._values, _bound(quantity, binding))
        operands = [self.value(part, binding) for part in quantity.rest]
        if quantity.head == "-" and len(operands) == 1:
            return -operands[0]
        return reduce(lambda left, right: _computed(quantity.head, left, right), operands)

    def _is_derived(self, atom: Atom) -> bool:
        if circle := self._universe.task.circles.get(atom[0]):
            if atom[0] not in self._circles_begun:
                self._derive_fixpoint(circle)
            return self._derived.get(atom, False)
        if atom not in self._derived:
            self._derived[atom] = self._follows(atom)
        return self._derived[atom]

    def _derive_fixpoint(self, circle: set[str]) -> None:
        self._circles_begun |= circle
        atoms = [
            (name, *binding.values())
            for name in circle
            for axiom in self._universe.task.axioms[name]
            for binding in self._bindings(axiom.parameters, {}, None)
        ]
        while new := [atom for atom in atoms if atom not in self._derived and self._follows(atom)]:
            self._derived |= dict.fromkeys(new, True)

    def _follows(self, atom: Atom) -> bool:
        """Whether one of the predicate's rules gives this fact."""
        for parameters, body in self._universe.task.axioms[atom[0]]:
            fits = all(self._universe.is_a(name, kinds) for name, (_, kinds) in zip(atom[1:], parameters, strict=True))
            if fits and self.holds(body, dict(zip(dict(parameters), atom[1:], strict=False))):
                return True
        return False


def _defined(values: Mapping[Atom, Fraction], term: Atom) -> Fraction:
    if term not in values:
        raise InvalidPlanError(f"({' '.join(term)}) has no value")
    return values[term]


def _computed(operation: str, left: Fraction, right: Fraction) -> Fraction:
    try:
        return Fraction(_OPERATORS[operation](left, right))
    except ZeroDivisionError:
        raise InvalidPlanError("it divides by zero") from None
