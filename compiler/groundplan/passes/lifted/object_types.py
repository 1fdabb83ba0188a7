"""Gives the objects, variables and predicates of a lifted domain the types that the rules declare.

A type is the set of objects that meet a static condition. A variable gets a type if its condition implies that one: it
has the type's own condition, or a fact whose predicate is declared to take that type. No object outside the type could
have met the condition, so nothing is lost, and the test for the type can be dropped.

Declarations are checked and not trusted. PDDL's types form a tree, so a type is left out for a problem in which an
object does not fit the tree. A predicate's declared type counts only if the initial state and every effect keep to it.

A typed variable is spelled as PDDL declares it, `?x - room`, so that any term tells its own type.
"""

import dataclasses
from collections.abc import Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
    FALSE,
    TRUE,
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    conjuncts,
    free_variables,
    negate,
    rejoin,
    substitute,
)
from groundplan.model.rule import ROOT_TYPE, SUBJECT, Definition, Effect, ObjectType, Rule
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.lifted.inlining import definitions_used, inlined
from groundplan.passes.lifted.task import LiftedDomain, LiftedTask

_OF_TYPE = " - "


@dataclasses.dataclass(frozen=True)
class Typed:
    domain: LiftedDomain
    """With typed variables."""
    types: Mapping[str, ObjectType]
    objects: Mapping[str, str]
    """The type of each."""
    signatures: Mapping[str, tuple[str, ...]]
    """The types that each predicate and function takes."""

    def ancestry(self, name: str) -> list[str]:
        """Every type that the object has."""
        return _Tree(self.types).ancestry(self.objects[name])

    def by_type(self, names: Iterable[str]) -> list[tuple[str, str]]:
        """The objects with their types, in the order of the types, and with those of the root type last."""
        order = [*self.types, ROOT_TYPE]
        pairs = ((name, self.objects.get(name, ROOT_TYPE)) for name in names)
        return sorted(pairs, key=lambda pair: (order.index(pair[1]), pair[0]))


def typed_variable(name: str, kind: str) -> str:
    return f"{name}{_OF_TYPE}{kind}"


def name_and_type(variable: str) -> tuple[str, str]:
    name, _, kind = variable.partition(_OF_TYPE)
    return name, kind or ROOT_TYPE


def typed_domain(domain: LiftedDomain) -> Typed:
    """For any problem that fits the declarations."""
    written = domain.rules.as_written()
    return _Typing(domain, _Tree(written.types), written.constants, ()).result(TRUE)


def typed_task(lifted: LiftedTask, initial: InitialStateIndex) -> Typed:
    written = initial.rules.as_written()
    tests = {name: inlined(kind.condition, written.definitions, [SUBJECT]) for name, kind in written.types.items()}
    memberships = {
        name: {kind for kind, test in tests.items() if initial.holds(test, {SUBJECT: name})} for name in lifted.objects
    }
    present = set().union(*memberships.values())
    types = {name: kind for name, kind in written.types.items() if name in present or not lifted.domain.is_for_one_task}
    tree = _Tree(types).fitting(memberships.values())
    objects = {name: tree.narrowest(kinds & tree.types.keys()) for name, kinds in memberships.items()}
    return _Typing(lifted.domain, tree, objects, lifted.init).result(lifted.goal)


class _Tree:
    def __init__(self, types: Mapping[str, ObjectType]) -> None:
        self.types = types

    def ancestry(self, kind: str) -> list[str]:
        """The type, its parent, and so on up to the root."""
        return [kind] if kind == ROOT_TYPE else [kind, *self.ancestry(self.types[kind].parent)]

    def narrowest(self, kinds: Iterable[str]) -> str:
        return max(kinds, key=lambda kind: len(self.ancestry(kind)), default=ROOT_TYPE)

    def common(self, kinds: Iterable[str]) -> str:
        """The narrowest type that includes them all."""
        first, *others = [self.ancestry(kind) for kind in kinds] or [[ROOT_TYPE]]
        return next(kind for kind in first if all(kind in other for other in others))

    def fitting(self, memberships: Iterable[Iterable[str]]) -> "_Tree":
        """Without the types that have an object outside their parent, or in common with an earlier sibling."""
        kept: dict[str, ObjectType] = {}
        objects = [{ROOT_TYPE, *kinds} for kinds in memberships]
        for name, kind in self.types.items():
            siblings = {other for other in kept if kept[other].parent == kind.parent}
            fits = all(kind.parent in each and not siblings & each for each in objects if name in each)
            if fits and kind.parent in (ROOT_TYPE, *kept):
                kept[name] = kind
        return _Tree(kept)


class _Typing:
    def __init__(self, domain: LiftedDomain, tree: _Tree, objects: Mapping[str, str], init: Collection[Fact]) -> None:
        self._domain, self._tree, self._objects = domain, tree, objects
        self._definitions = domain.rules.as_written().definitions
        self._tests = {name: self._alternatives(kind.condition) for name, kind in tree.types.items()}
        self._invariants = self._declared_types(init)
        """For a predicate and a position, a type that every fact has there."""
        self._drop_broken_invariants(init)
        self._uses: dict[tuple[str, int], set[str]] = {}
        """For a predicate and a position, the types of the terms that are written there."""

    def _alternatives(self, condition: Formula) -> set[Formula]:
        """Conditions on `SUBJECT`, each of which implies this one."""
        spellings = condition, inlined(condition, self._definitions, [SUBJECT])
        return {*spellings, *(part for each in spellings if isinstance(each, Or) for part in each.parts)}

    def _declared_types(self, init: Collection[Fact]) -> dict[tuple[str, int], str]:
        """A parameter that is named after a type declares it. In a pruned domain, so do listed facts."""
        declared = {}
        for predicate, declaration in self._domain.rules.as_written().predicates.items():
            for position, parameter in enumerate(declaration.parameters, 1):
                named = [kind for kind in self._tree.types if f"_{parameter}".endswith(f"_{kind}")]
                declared[predicate, position] = max(named, key=len, default=ROOT_TYPE)
        for predicate, definition in self._domain.listed.items() if self._domain.is_for_one_task else ():
            for position in range(1, len(definition.parameters) + 1):
                kinds = (self._objects[fact[position]] for fact in init if fact[0] == predicate)
                declared[predicate, position] = self._tree.common(kinds)
        return declared

    def _drop_broken_invariants(self, init: Collection[Fact]) -> None:
        """Those that are left hold at the start, and every effect keeps them if they held before it."""
        for fact in init:
            self._widen_to_fit(fact, TRUE)
        before = None
        while before != self._invariants:
            before = dict(self._invariants)
            for action in self._domain.actions:
                for effect in (each for each in action.effects if each.positive):
                    self._widen_to_fit(effect.fact, And((action.requires, effect.condition)))

    def _widen_to_fit(self, fact: Fact, known: Formula) -> None:
        for position, term in enumerate(fact[1:], 1):
            if (kind := self._invariants.get((fact[0], position), ROOT_TYPE)) != ROOT_TYPE:
                self._invariants[fact[0], position] = self._tree.common([kind, self._implied(term, known)])

    def _implied(self, term: str, formula: Formula) -> str:
        """The narrowest type that the term is sure to have where the formula holds."""
        if term in self._objects:
            return self._objects[term]
        tested = (
            name
            for name, tests in self._tests.items()
            if any(set(conjuncts(substitute(test, {SUBJECT: term}))) <= set(conjuncts(formula)) for test in tests)
        )
        return self._tree.narrowest([*tested, self._implied_by_parts(term, formula)])

    def _implied_by_parts(self, term: str, formula: Formula) -> str:
        match formula:
            case And(parts):
                return self._tree.narrowest(self._implied(term, part) for part in parts)
            case Or(parts):
                return self._tree.common(self._implied(term, part) for part in parts)
            case Exists(variable, body, positive=True) if variable != term:
                return self._implied(term, body)
            case Literal(fact, positive=True) if term in fact[1:]:
                position = fact.index(term, 1)
                if definition := self._domain.derived.get(fact[0]):
                    return self._implied(definition.parameters[position - 1], definition.body)
                if fact[0] == EQUALS:
                    return self._objects.get(fact[3 - position], ROOT_TYPE)
                return self._invariants.get((fact[0], position), ROOT_TYPE)
        return ROOT_TYPE

    def result(self, goal: Formula) -> Typed:
        domain = self._domain
        actions = tuple(map(self._action, domain.actions))
        self._condition(goal, {})
        for word in domain.goal_words:
            self._condition(word, self._declare(free_variables(word), word, {}))
        derived = {}
        # A derived predicate takes whatever its users give it, so they come first.
        for name in definitions_used([goal, *domain.goal_words, *domain.conditions()], domain.derived):
            definition = domain.derived[name]
            kinds = self._signature(name, len(definition.parameters))
            scope = {each: typed_variable(each, kind) for each, kind in zip(definition.parameters, kinds, strict=True)}
            derived[name] = Definition(
                tuple(scope.values()), self._condition(definition.body, scope), definition.description
            )
        arities = dict(sorted(self._uses.keys()))  # the last position of each name wins
        in_order = {name: derived[name] for name in domain.derived if name in derived}
        return Typed(
            dataclasses.replace(domain, actions=actions, derived=in_order),
            self._tree.types,
            self._objects,
            {name: self._signature(name, arity) for name, arity in arities.items()},
        )

    def _signature(self, name: str, arity: int) -> tuple[str, ...]:
        """Strict parsers want every argument to be of the declared type, so it includes all of them."""
        is_predicate = name not in self._domain.derived and name not in self._domain.rules.as_written().functions
        kinds = []
        for place in ((name, position) for position in range(1, arity + 1)):
            declared = [self._invariants.get(place, ROOT_TYPE)] if is_predicate else []
            kinds.append(self._tree.common([*declared, *self._uses.get(place, ())]))
        return self._as_declarable(kinds)

    def _as_declarable(self, kinds: Sequence[str]) -> tuple[str, ...]:
        """The `pddl` package refuses `- object`, so after a parameter of the root type, the rest get that type too.

        It reads no cost function either, so a domain that has one keeps its types.
        """
        if ROOT_TYPE not in kinds or not all(isinstance(action.cost, int) for action in self._domain.actions):
            return tuple(kinds)
        first = kinds.index(ROOT_TYPE)
        return (*kinds[:first], *[ROOT_TYPE] * (len(kinds) - first))

    def _action(self, action: Rule) -> Rule:
        kinds = self._as_declarable([self._implied(each, action.requires) for each in action.parameters])
        scope = {each: typed_variable(each, kind) for each, kind in zip(action.parameters, kinds, strict=True)}
        return replace(
            action,
            parameters=tuple(scope.values()),
            requires=self._condition(action.requires, scope),
            effects=tuple(self._effect(effect, scope) for effect in action.effects),
            stated_cost=action.cost if isinstance(action.cost, int) else self._fact(action.cost, scope),
        )

    def _effect(self, effect: Effect, outer: Binding) -> Effect:
        # Deleting a fact that is false does nothing, so the fact itself narrows the variables too.
        known = effect.condition if effect.positive else And((Literal(effect.fact), effect.condition))
        scope = self._declare(effect.variables, known, outer)
        variables = tuple(scope[each] for each in effect.variables)
        return Effect(
            self._fact(effect.fact, scope), effect.positive, variables, self._condition(effect.condition, scope)
        )

    def _declare(self, variables: Iterable[str], known: Formula, outer: Binding) -> dict[str, str]:
        return {**outer, **{each: typed_variable(each, self._implied(each, known)) for each in variables}}

    def _condition(self, formula: Formula, scope: Binding) -> Formula:
        for variable, spelling in scope.items():
            for kind in self._tree.ancestry(name_and_type(spelling)[1])[:-1]:
                for test in conjuncts(substitute(self._tree.types[kind].condition, {SUBJECT: variable})):
                    if formula in (test, negate(test)):
                        return TRUE if formula == test else FALSE
        match formula:
            case Literal(fact, positive):
                return Literal(self._fact(fact, scope), positive)
            case And(parts) | Or(parts) | AtLeast(_, parts):
                return rejoin(formula, [self._condition(part, scope) for part in parts])
            case Exists(variable, body):
                inner = self._declare([variable], body, scope)
                return replace(formula, variable=inner[variable], body=self._condition(body, inner))
        raise TypeError("history is compiled to goal monitors before lifting")

    def _fact(self, fact: Fact, scope: Binding) -> Fact:
        for position, term in enumerate(fact[1:], 1):
            kind = name_and_type(scope[term])[1] if term in scope else self._objects.get(term, ROOT_TYPE)
            self._uses.setdefault((fact[0], position), set()).add(kind)
        return bind(fact, scope)
