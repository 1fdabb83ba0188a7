"""The action schemas: the rules as they stand at one relaxation level, indexed by what they achieve.

Nothing here depends on a scene or a goal, so it is computed once for each rule set and level. The passes that chain
backward from a fact look up its achievers here.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    EQUALS,
    FALSE,
    TRUE,
    And,
    Did,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    any_of,
    bind,
    conjuncts,
    free_variables,
    literals,
    rewrite,
    substitute,
)
from groundplan.model.rule import NO_PREFERENCES, Effect, Rule, RuleSet
from groundplan.model.scene import AGENT
from groundplan.passes.conditions import Condition, Conjunction, compiled, may_change


class Schema:
    """A rule at one relaxation level. A task uses few of them, so each part is worked out when it is first read."""

    def __init__(self, rule: Rule, order: int, fluents: frozenset[str], granted: Mapping[str, bool]) -> None:
        self.rule, self.fluents, self._granted = rule, fluents, granted
        self.order = order
        """Its place in the rule file. Searches try actions in that order."""

    @cached_property
    def precondition(self) -> Formula:
        """The rule's requirements, and those of its preferences that hold at this level."""
        preferences = TRUE if self._granted.get(NO_PREFERENCES) else self.rule.preferences
        return without_implied(decided(all_of([self.rule.requires, preferences]), self._granted))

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
    def switches(self) -> Condition:
        """The static conjuncts without parameters. If they are false, the whole schema is ruled out."""
        return compiled(all_of(part for part in conjuncts(self.static) if not free_variables(part)), self.fluents)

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
        # The precondition may quantify over the names of the effect's own variables, so those are renamed apart.
        renaming = {variable: f"{variable}'" for variable in effect.variables}
        condition = substitute(effect.condition, renaming) if renaming else effect.condition
        self.schema = schema
        self.effect = Effect(bind(effect.fact, renaming), effect.positive, tuple(renaming.values()), condition)
        self.is_unconditional = condition == TRUE
        self._terms = self.effect.fact[1:]
        self._has_distinct_variables = len({term for term in self._terms if term[0] == "?"}) == len(self._terms)

    def match(self, fact: Fact) -> dict[str, str] | None:
        """The values of the effect's variables that give this fact of its predicate, or this start of one."""
        if self._has_distinct_variables:
            return dict(zip(self._terms, fact[1:]))  # noqa: B905 (the keyword would double the cost)
        return unify(self.effect.fact, fact)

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
        self._granted = {name: name in relaxations for name in rules.relaxations}
        self.by_name = {
            rule.name: Schema(rule, order, self.fluents, self._granted)
            for order, rule in enumerate(rules.rules.values())
        }
        self._emitters: dict[str, list[Achiever]] = {}
        self._effects: dict[tuple[str, bool], list[tuple[Schema, Effect]]] = {}
        self._achievers: dict[tuple[str, bool], list[Achiever]] = {}
        for schema in self.by_name.values():
            for event in schema.rule.emits:
                self._emitters.setdefault(event[0], []).append(Achiever(schema, Effect(event)))
            for effect in schema.rule.effects:
                self._effects.setdefault((effect.fact[0], effect.positive), []).append((schema, effect))
        self.mutex_patterns: dict[str, list[tuple[int, Fact]]] = {}
        for index, group in enumerate(rules.mutex_groups):
            for pattern in group.patterns:
                self.mutex_patterns.setdefault(pattern[0], []).append((index, pattern))

    def emitters(self, verb: str) -> Sequence[Achiever]:
        """The schemas that emit the verb, each with the event in the place of an effect."""
        return self._emitters.get(verb, ())

    def achievers(self, predicate: str, positive: bool) -> Sequence[Achiever]:
        """The effects that give facts of this predicate this truth value."""
        if (predicate, positive) not in self._achievers:
            self._achievers[predicate, positive] = [
                Achiever(schema, replace(effect, condition=condition))
                for schema, effect in self._effects.get((predicate, positive), ())
                if (condition := decided(effect.condition, self._granted)) != FALSE
            ]
        return self._achievers[predicate, positive]


schemas_of = lru_cache(maxsize=32)(Schemas)


def decided(formula: Formula, granted: Mapping[str, bool]) -> Formula:
    """With each relaxation flag replaced by whether it is granted."""

    def decide(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Literal) and leaf.fact[0] in granted:
            return TRUE if granted[leaf.fact[0]] == leaf.positive else FALSE
        return leaf

    return formula if formula is TRUE else rewrite(formula, decide)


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
        case Exists() if not any(may_change(leaf.fact[0], fluents) for leaf in literals(formula)):
            return formula
    return TRUE


def unify(pattern: Iterable[str], fact: Fact) -> dict[str, str] | None:
    """The values of the pattern's variables that give the fact. The shorter of the two is a prefix."""
    binding: dict[str, str] = {}
    for term, name in zip(pattern, fact, strict=False):
        if (binding.setdefault(term, name) if term[0] == "?" else term) != name:
            return None
    return binding
