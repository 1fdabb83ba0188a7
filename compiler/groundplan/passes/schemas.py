"""The rules at one relaxation level, as action schemas indexed by what they achieve.

Nothing here depends on a scene, so it is computed once and shared by all tasks. The passes that chain backward from a
fact look up its achievers here.

Preferences ask what the goal wants, and any one goal wants few kinds of thing. So the schemas are also specialized to
the predicates about the goal that have facts at all. For a goal that puts nothing inside anything, the schema for that
has the precondition false, and no pass looks at it.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TypeAlias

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
    all_of,
    any_of,
    bind,
    conjuncts,
    free_variables,
    rejoin,
    substitute,
    with_body,
)
from groundplan.model.rule import COUNTED, NO_PREFERENCES, Effect, Rule, RuleSet, is_about_goal
from groundplan.model.scene import AGENT
from groundplan.passes.conditions import Condition, Conjunction, State, compiled, may_change

GroupKey: TypeAlias = tuple[int, Fact]
"""One instance of a mutex group: its place in the rule set, and the objects for its variables."""


class Schema:
    """A rule with the precondition that it has in some tasks. Each part is worked out when it is first read."""

    def __init__(self, rule: Rule, order: int, precondition: Formula, fluents: frozenset[str]) -> None:
        self.rule, self.precondition, self.fluents = rule, precondition, fluents
        self.order = order
        """Its place in the rule file. Searches try actions in that order."""

    @cached_property
    def goal_predicates(self) -> frozenset[str]:
        return frozenset(filter(is_about_goal, _predicates(self.precondition)))

    @cached_property
    def static(self) -> Formula:
        """What the precondition asks of facts that never change."""
        return static_part(self.precondition, self.fluents)

    @cached_property
    def needs(self) -> Condition:
        """The precondition, compiled."""
        return compiled(self.precondition, self.fluents)

    @cached_property
    def static_needs(self) -> Condition:
        return compiled(self.static, self.fluents)

    @cached_property
    def changing_needs(self) -> Sequence[Condition]:
        """The conjuncts of the precondition that `static_needs` does not settle."""
        return [part for part in self.needs.conjuncts if not part.is_static]

    @cached_property
    def switches(self) -> Condition | None:
        """The static conjuncts without parameters, if any. If they are false, the whole schema is ruled out."""
        parts = [part for part in conjuncts(self.static) if not free_variables(part)]
        return compiled(all_of(parts), self.fluents) if parts else None

    @cached_property
    def columns(self) -> Sequence[tuple[int, str, int]]:
        """Parameters by number, each with a static predicate and the position that its object must have in it."""
        required = [part.fact for part in conjuncts(self.static) if isinstance(part, Literal) and part.positive]
        return [
            (self.rule.parameters.index(term), fact[0], position)
            for fact in sorted(required, key=len)
            for position, term in enumerate(fact)
            if term in self.rule.parameters and fact[0] != EQUALS
        ]


class Achiever:
    """One effect of a schema: a way to make a fact true, or false."""

    def __init__(self, schema: Schema, effect: Effect) -> None:
        self.schema, self.effect = schema, effect
        self.is_unconditional = effect.condition == TRUE
        self._terms = self.effect.fact[1:]
        self._has_distinct_variables = len({term for term in self._terms if term[0] == "?"}) == len(self._terms)

    def match(self, fact: Fact) -> dict[str, str] | None:
        """The values of the effect's variables that give this fact of its predicate, or this start of one."""
        # This is hot, and nearly every effect has one variable or two.
        if self._has_distinct_variables and len(fact) == 2 == len(self.effect.fact):
            return {self._terms[0]: fact[1]}
        if self._has_distinct_variables and len(fact) == 3 == len(self.effect.fact):
            return {self._terms[0]: fact[1], self._terms[1]: fact[2]}
        return unify(self.effect.fact, fact)

    def suits(self, fact: Fact, state: State) -> bool:
        """False if an object of the fact is not of the kind that the schema needs there. It is a quick first test."""
        for own, predicate, position in self._columns:
            if own < len(fact) and fact[own] not in state.relations[predicate].column(position):
                return False
        return True

    @cached_property
    def _columns(self) -> Sequence[tuple[int, str, int]]:
        """The schema's `columns`, with positions in the effect's fact in the place of parameters."""
        fact, parameters = self.effect.fact, self.schema.rule.parameters
        return [
            (fact.index(parameters[number]), predicate, position)
            for number, predicate, position in self.schema.columns
            if parameters[number] in fact
        ]

    @cached_property
    def needs(self) -> Condition:
        """The effect's condition, compiled."""
        return compiled(self.effect.condition, self.schema.fluents)

    @cached_property
    def static_needs(self) -> Condition:
        """What the effect's condition asks of facts that never change."""
        return compiled(static_part(self.effect.condition, self.schema.fluents), self.schema.fluents)

    @cached_property
    def all_needs(self) -> Conjunction:
        """The effect's condition and the precondition."""
        return Conjunction([*self.needs.conjuncts, *self.schema.needs.conjuncts])

    @cached_property
    def other_needs(self) -> Conjunction:
        """What is left of them once the schema's static needs are met."""
        return Conjunction([*self.needs.conjuncts, *self.schema.changing_needs])

    @cached_property
    def test(self) -> Conjunction:
        """What narrows the objects down for a parameter that the effect leaves free."""
        return Conjunction([*self.schema.static_needs.conjuncts, *self.needs.conjuncts])


class Schemas:
    def __init__(self, rules: RuleSet, relaxations: tuple[str, ...]) -> None:
        effects = [effect for rule in rules.rules.values() for effect in rule.effects]
        self.unknown = frozenset(unknown.pattern[0] for unknown in rules.unknowns)
        self.fluents = self.unknown.union(effect.fact[0] for effect in effects)
        """The predicates that can change. All others are static."""
        self.constants = tuple(
            dict.fromkeys([AGENT, *(term for effect in effects for term in effect.fact[1:] if term[0] != "?")])
        )
        self.open_positions = frozenset(
            (effect.fact[0], position)
            for effect in effects
            for position, term in enumerate(effect.fact)
            if effect.positive and term in effect.variables
        )
        """The places in facts that an action can fill with an object that it was not given."""
        self.object_order = [compiled(condition, self.fluents) for condition in rules.object_order]
        self.rules = rules.rules
        self.emitting: dict[str, list[tuple[str, Effect]]] = {}
        """By verb, the rules that emit it, each with the event in the place of an effect."""
        self._granted = {name: name in relaxations for name in rules.relaxations}
        self._effects: dict[tuple[str, bool], list[tuple[str, Effect]]] = {}
        self._affecting: dict[tuple[str, bool], list[tuple[str, Effect]]] = {}
        self._general: dict[str, Schema] = {}
        for name, rule in self.rules.items():
            for event in rule.emits:
                self.emitting.setdefault(event[0], []).append((name, Effect(event)))
            for effect in rule.effects:
                self._effects.setdefault((effect.fact[0], effect.positive), []).append((name, effect))
        self._mutex_groups = rules.mutex_groups
        self.mutex_candidates = lru_cache(maxsize=4096)(self._mutex_candidates)
        self.mutex_patterns: dict[str, list[tuple[int, Fact]]] = {}
        for index, group in enumerate(rules.mutex_groups):
            for pattern in group.patterns:
                self.mutex_patterns.setdefault(pattern[0], []).append((index, pattern))

    def _mutex_candidates(self, fact: Fact) -> Sequence[tuple[GroupKey, Condition, Binding]]:
        """The instances of mutex groups that the fact fits, each with the condition on which it is in that one."""
        found = []
        for index, pattern in self.mutex_patterns.get(fact[0], ()):
            if (binding := match_pattern(pattern, fact)) is not None:
                key = index, tuple(binding[variable] for variable in sorted(binding))
                # The group's condition may ask about the object that stands for `_`.
                counted = {COUNTED: fact[pattern.index("_")]} if "_" in pattern else {}
                found.append((key, compiled(self._mutex_groups[index].condition, self.fluents), binding | counted))
        return found

    def general(self, name: str) -> Schema:
        """For any goal. The precondition is the rule's requirements, and its preferences as they are at this level."""
        if name not in self._general:
            rule = self.rules[name]
            preferences = TRUE if self._granted.get(NO_PREFERENCES) else rule.preferences
            precondition = without_implied(decided(all_of([rule.requires, preferences]), self._granted))
            self._general[name] = Schema(rule, list(self.rules).index(name), precondition, self.fluents)
        return self._general[name]

    def affecting(self, predicate: str, positive: bool) -> Sequence[tuple[str, Effect]]:
        """The effects that give facts of this predicate this truth value, each with its rule's name."""
        if (predicate, positive) not in self._affecting:
            self._affecting[predicate, positive] = [
                (name, _renamed_apart(replace(effect, condition=condition)))
                for name, effect in self._effects.get((predicate, positive), ())
                if (condition := decided(effect.condition, self._granted)) != FALSE
            ]
        return self._affecting[predicate, positive]


class SchemasForGoal:
    """For the goals in which, of the predicates about the goal, only the `stated` ones have facts."""

    def __init__(self, schemas: Schemas, stated: frozenset[str]) -> None:
        self._schemas, self._stated = schemas, stated
        self._by_name: dict[str, Schema] = {}
        self._achievers: dict[tuple[str, bool], Sequence[Achiever]] = {}
        self.switchable: set[tuple[str, bool]] = set()
        """The arguments for which `achievers` has given one whose schema has `switches`. Few have."""

    def schema(self, name: str) -> Schema:
        if name not in self._by_name:
            general = self._schemas.general(name)
            self._by_name[name] = _specialized(general, general.goal_predicates - self._stated)
        return self._by_name[name]

    def achievers(self, predicate: str, positive: bool) -> Sequence[Achiever]:
        """Those that give facts of this predicate this truth value."""
        key = predicate, positive
        if key not in self._achievers:
            self._achievers[key] = self._as_achievers(self._schemas.affecting(predicate, positive))
            if any(each.schema.switches for each in self._achievers[key]):
                self.switchable.add(key)
        return self._achievers[key]

    def emitters(self, verb: str) -> Sequence[Achiever]:
        return self._as_achievers(self._schemas.emitting.get(verb, ()))

    def _as_achievers(self, effects: Iterable[tuple[str, Effect]]) -> Sequence[Achiever]:
        pairs = ((self.schema(name), effect) for name, effect in effects)
        return [_achiever(schema, effect) for schema, effect in pairs if schema.precondition != FALSE]


schemas_of = lru_cache(maxsize=32)(Schemas)
schemas_for_goal = lru_cache(maxsize=512)(SchemasForGoal)
_achiever = lru_cache(maxsize=8192)(Achiever)


@lru_cache(maxsize=2048)
def _specialized(schema: Schema, empty: frozenset[str]) -> Schema:
    """For tasks in which these predicates have no facts."""
    if not empty:
        return schema
    return Schema(schema.rule, schema.order, decided(schema.precondition, dict.fromkeys(empty, False)), schema.fluents)


def _renamed_apart(effect: Effect) -> Effect:
    """The precondition may quantify over the names of the effect's own variables, so those get others."""
    if not effect.variables:
        return effect
    renaming = {variable: f"{variable}'" for variable in effect.variables}
    condition = substitute(effect.condition, renaming)
    return Effect(bind(effect.fact, renaming), effect.positive, tuple(renaming.values()), condition)


def decided(formula: Formula, granted: Mapping[str, bool]) -> Formula:
    """With each of these predicates, such as a relaxation flag, replaced by its truth value."""
    if _predicates(formula).isdisjoint(granted):
        return formula
    if isinstance(formula, Literal):
        return TRUE if granted[formula.fact[0]] == formula.positive else FALSE
    if isinstance(formula, Exists):
        return with_body(formula, decided(formula.body, granted))
    assert isinstance(formula, And | Or | AtLeast), "a rule's condition has no history"
    return rejoin(formula, (decided(part, granted) for part in formula.parts))


@lru_cache(maxsize=1 << 14)
def _predicates(formula: Formula) -> frozenset[str]:
    """Rules share their inlined definitions, so each of those is gone through once."""
    if isinstance(formula, Literal):
        return frozenset(formula.fact[:1])
    if isinstance(formula, Exists):
        return _predicates(formula.body)
    assert isinstance(formula, And | Or | AtLeast), "a rule's condition has no history"
    return frozenset[str]().union(*map(_predicates, formula.parts))


def without_implied(condition: Formula) -> Formula:
    """A preference often narrows a requirement's alternatives. The requirement then adds nothing, and costs time."""
    parts = conjuncts(condition)
    alternatives = [set(part.parts) if isinstance(part, Or) else {part} for part in parts]
    return all_of(
        part for part, own in zip(parts, alternatives, strict=True) if not any(other < own for other in alternatives)
    )


def static_part(formula: Formula, fluents: Collection[str]) -> Formula:
    """A condition on unchanging facts that the formula implies."""
    match formula:
        case Literal(fact):
            return TRUE if may_change(fact[0], fluents) else formula
        case And(parts):
            return all_of(static_part(part, fluents) for part in parts)
        case Or(parts):
            return any_of(static_part(part, fluents) for part in parts)
        case Exists() if not any(may_change(predicate, fluents) for predicate in _predicates(formula)):
            return formula
    return TRUE


def unify(pattern: Iterable[str], fact: Fact) -> dict[str, str] | None:
    """The values of the pattern's variables that give the fact. The shorter of the two is a prefix."""
    binding: dict[str, str] = {}
    for term, name in zip(pattern, fact, strict=False):
        if (binding.setdefault(term, name) if term[0] == "?" else term) != name:
            return None
    return binding


def match_pattern(pattern: Fact, fact: Fact) -> dict[str, str] | None:
    """Like `unify`, where `_` matches anything."""
    return unify([name if term == "_" else term for term, name in zip(pattern, fact, strict=False)], fact)
