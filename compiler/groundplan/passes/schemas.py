"""The action schemas: the rules as they stand at one relaxation level, indexed by what they achieve.

Nothing here depends on a scene or a goal, so it is computed once for each rule set and level. The passes that chain
backward from a fact look up its achievers here.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    Binding,
    Did,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    any_of,
    conjuncts,
    literals,
    nodes,
    rewrite,
    substitute,
    terms,
)
from groundplan.model.rule import NO_PREFERENCES, Effect, Rule, RuleSet
from groundplan.model.scene import AGENT


@dataclass(frozen=True, eq=False)
class Schema:
    rule: Rule
    order: int
    """Its place in the rule file. Searches try actions in that order."""
    precondition: Formula
    """The rule's requirements, and those of its preferences that hold at this level."""
    static: Formula
    """What the precondition asks of facts that never change."""
    switches: tuple[Formula, ...] = ()
    """The static conjuncts without objects: one that is false rules the whole schema out."""


@dataclass(frozen=True, eq=False)
class Achiever:
    """One effect of a schema: a way to make a fact true, or false."""

    schema: Schema
    effect: Effect
    static: Formula
    """What the effect's condition asks of facts that never change."""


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
        self._relaxations = {name: name in relaxations for name in rules.relaxations}
        self.by_name: dict[str, Schema] = {}
        self.achievers: dict[tuple[str, bool], list[Achiever]] = {}
        """By predicate and truth value."""
        self.emitters: dict[str, list[tuple[Schema, Fact]]] = {}
        """By verb, each schema that emits it, with the event."""
        for rule in rules.rules.values():
            self._add(rule)
        self.mutex_patterns: dict[str, list[tuple[int, Fact]]] = {}
        for index, group in enumerate(rules.mutex_groups):
            for pattern in group.patterns:
                self.mutex_patterns.setdefault(pattern[0], []).append((index, pattern))

    def _add(self, rule: Rule) -> None:
        preferences = TRUE if self._relaxations[NO_PREFERENCES] else rule.preferences
        precondition = without_implied(decided(all_of([rule.requires, preferences]), self._relaxations))
        static = static_part(precondition, self.fluents)
        switches = tuple(part for part in conjuncts(static) if not any(terms(part)))
        schema = self.by_name[rule.name] = Schema(rule, len(self.by_name), precondition, static, switches)
        for event in rule.emits:
            self.emitters.setdefault(event[0], []).append((schema, event))
        for effect in rule.effects:
            condition = decided(effect.condition, self._relaxations)
            if condition != FALSE:
                at_level = Effect(effect.fact, effect.positive, effect.variables, condition)
                achiever = Achiever(schema, at_level, static_part(condition, self.fluents))
                self.achievers.setdefault((effect.fact[0], effect.positive), []).append(achiever)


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
            return TRUE if fact[0] in fluents else formula
        case And(parts):
            return all_of(static_part(part, fluents) for part in parts)
        case Or(parts):
            return any_of(static_part(part, fluents) for part in parts)
        case Exists() if not any(leaf.fact[0] in fluents for leaf in literals(formula)):
            return formula
    return TRUE


@lru_cache(maxsize=4096)
def _shape(formula: Exists) -> tuple[Formula, tuple[str, ...]]:
    """The formula with its variables numbered, and those of them that are free."""
    bound = [node.variable for node in nodes(formula) if isinstance(node, Exists)]
    variables = dict.fromkeys(term for term in [*bound, *terms(formula)] if term[0] == "?")
    numbered = _renamed(formula, {variable: f"?{number}" for number, variable in enumerate(variables)})
    return _interned(numbered), tuple(name for name in variables if name not in bound)


@lru_cache(maxsize=4096)
def _interned(formula: Formula) -> Formula:
    """Equal shapes become one object, which compares at no cost."""
    return formula


def _renamed(formula: Formula, names: Binding) -> Formula:
    match formula:
        case Exists(variable, body, count, positive):
            return Exists(names[variable], _renamed(body, names), count, positive)
        case And(parts) | Or(parts):
            return type(formula)(tuple(_renamed(part, names) for part in parts))
    return substitute(formula, names)


def condition_key(formula: Exists, binding: Binding) -> tuple[object, ...]:
    """A cache key. Inlining copies a definition into many rules under other variable names, and the copies share it."""
    shape, free = _shape(formula)
    return shape, *map(binding.get, free, free)


def unify(pattern: Iterable[str], fact: Fact) -> dict[str, str] | None:
    """The values of the pattern's variables that give the fact. The shorter of the two is a prefix."""
    binding: dict[str, str] = {}
    for term, name in zip(pattern, fact, strict=False):
        if (binding.setdefault(term, name) if term[0] == "?" else term) != name:
            return None
    return binding
