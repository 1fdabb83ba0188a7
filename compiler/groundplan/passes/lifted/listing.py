"""Takes the derived predicates out of a domain, for planners that read none.

A static one becomes a predicate whose facts the problem lists, and any other is inlined. Planners multiply out the
alternatives of what results, so static conditions that have alternatives are listed too. So are those that look at the
goal, which keeps the goal out of the domain.
"""

from msgspec.structs import replace

from groundplan.model.formula import (
    TRUE,
    And,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    conjuncts,
    free_variables,
    rejoin,
)
from groundplan.model.rule import Definition, Rule, is_about_goal
from groundplan.passes.lifted.inlining import inlined_rule
from groundplan.passes.lifted.task import LiftedDomain, may


def without_derived(domain: LiftedDomain) -> LiftedDomain:
    listed = {name: each for name, each in domain.derived.items() if domain.is_static(each.body)}
    changing = {name: each for name, each in domain.derived.items() if name not in listed}
    cases: dict[Formula, Literal] = {}

    def is_plain(part: Formula) -> bool:
        return isinstance(part, Literal) and not is_about_goal(part.fact[0])

    def as_fact(name: str, condition: Formula, parameters: tuple[str, ...]) -> Literal:
        listed[name] = Definition(parameters, condition)
        return Literal((name, *parameters))

    def folded(condition: Formula) -> Formula:
        if isinstance(condition, Exists):
            return replace(condition, body=folded(condition.body))
        parts = condition.parts if isinstance(condition, And | Or) else (condition,)
        join = condition if isinstance(condition, And | Or) else TRUE
        static = [part for part in parts if domain.is_static(part)]
        rest = [part if isinstance(part, Literal) else folded(part) for part in parts if part not in static]
        if all(map(is_plain, static)) and (isinstance(join, And) or len(static) < 2):
            return rejoin(join, [*static, *rest])
        case = rejoin(join, static)
        if case not in cases:
            cases[case] = as_fact(f"case:{len(cases) + 1}", case, free_variables(case))
        return rejoin(join, [cases[case], *rest])

    def folded_action(action: Rule) -> Rule:
        parts = conjuncts(action.requires)
        choices = [part for part in parts if domain.is_static(part) and not is_plain(part)]
        precondition = [folded(part) for part in parts if part not in choices]
        if choices:
            precondition.insert(0, as_fact(may(action), all_of(choices), action.parameters))
        effects = tuple(replace(each, condition=folded(each.condition)) for each in action.effects)
        return replace(action, requires=all_of(precondition), effects=effects)

    actions = tuple(folded_action(inlined_rule(action, changing)) for action in domain.actions if action.effects)
    return LiftedDomain(domain.rules, actions, {}, {**domain.listed, **listed})
