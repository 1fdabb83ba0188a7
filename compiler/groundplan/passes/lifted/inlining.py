"""Replaces the uses of definitions by their bodies."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from groundplan.model.formula import (
    And,
    AtLeast,
    Binding,
    Exists,
    Formula,
    Literal,
    Or,
    bind,
    fresh_variable,
    literals,
    negate,
    rejoin,
)
from groundplan.model.rule import Definition, Rule


def inlined(formula: Formula, definitions: Mapping[str, Definition], scope: Collection[str]) -> Formula:
    """`scope` has the formula's free variables. A quantifier is renamed if it would capture one."""

    def inline(part: Formula, binding: Binding, taken: frozenset[str]) -> Formula:
        match part:
            case Literal(fact, positive):
                name, *arguments = bind(fact, binding)
                if name not in definitions:
                    return Literal((name, *arguments), positive)
                definition = definitions[name]
                body = inline(definition.body, dict(zip(definition.parameters, arguments, strict=True)), taken)
                return body if positive else negate(body)
            case And(parts) | Or(parts) | AtLeast(_, parts):
                return rejoin(part, (inline(each, binding, taken) for each in parts))
            case Exists(variable, body):
                fresh = fresh_variable(variable, taken)
                return replace(part, variable=fresh, body=inline(body, {**binding, variable: fresh}, taken | {fresh}))
        raise TypeError("history is compiled to goal monitors before lifting")

    return inline(formula, {}, frozenset(scope))


def inlined_rule(rule: Rule, definitions: Mapping[str, Definition]) -> Rule:
    effects = tuple(
        replace(effect, condition=inlined(effect.condition, definitions, rule.parameters + effect.variables))
        for effect in rule.effects
    )
    return replace(rule, requires=inlined(rule.requires, definitions, rule.parameters), effects=effects)


def definitions_used(conditions: Iterable[Formula], definitions: Mapping[str, Definition]) -> list[str]:
    """Those that the conditions use, directly or not. Each comes before those that it uses itself."""
    finished: dict[str, None] = {}

    def visit(condition: Formula) -> None:
        for name, *_ in (leaf.fact for leaf in literals(condition)):
            if name in definitions and name not in finished:
                visit(definitions[name].body)
                finished[name] = None

    for condition in conditions:
        visit(condition)
    return list(reversed(finished))
