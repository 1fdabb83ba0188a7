"""Prepares rules and goals for the lifted dialect.

Planners multiply out a precondition's disjunctions. Those that only ask about unchanging facts are therefore
given a name, and the problem lists the objects for which each holds.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.model.formula import (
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
    at_least,
    bind,
    conjuncts,
    literals,
    negate,
    terms,
)
from groundplan.model.rule import NO_PREFERENCES, Rule, RuleSet
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex
from groundplan.passes.monitors import MONITOR
from groundplan.passes.relevance import RelevanceAnalysis
from groundplan.passes.schemas import schemas_of


class StaticPredicate(Struct, frozen=True):
    """A derived predicate whose condition no action can change, so that the problem can list where it holds."""

    head: Fact
    condition: Formula

    def facts(self, initial: InitialStateIndex, action_objects: Sequence[str]) -> Iterator[Fact]:
        predicate, *variables = self.head
        if not variables:
            if initial.holds(self.condition):
                yield self.head
            return
        for names in product(action_objects, repeat=len(variables) - 1):
            binding = dict(zip(variables, names, strict=False))
            fitting = set(initial.witnesses(self.condition, variables[-1], binding))
            yield from ((predicate, *names, last) for last in action_objects if last in fitting)


def lift(rule: Rule, rules: RuleSet) -> tuple[Rule, list[StaticPredicate]]:
    """The rule with its preferences folded into `requires`, and the static predicates that it uses."""
    fluents = schemas_of(rules, ()).fluents
    static_predicates = []

    def is_static(part: Formula) -> bool:
        return not any(leaf.fact[0] in fluents or leaf.fact[0].startswith(MONITOR) for leaf in literals(part))

    def named(label: str, condition: Formula) -> Formula:
        if condition == TRUE:
            return TRUE
        head = (f"{label}:{rule.name}", *(name for name in rule.parameters if name in terms(condition)))
        static_predicates.append(StaticPredicate(head, condition))
        return Literal(head)

    def one_fact(alternatives: list[Formula]) -> Formula:
        """Alternatives without objects are named by their own words, so that every action shares the predicate."""
        condition = any_of(alternatives)
        words = [part.fact[0] for part in alternatives if isinstance(part, Literal) and part.positive]
        if any(terms(condition)) or len(words) < len(alternatives):
            return named(f"case{len(static_predicates) + 1}", condition)
        static_predicates.append(StaticPredicate(("_or_".join(words),), condition))
        return Literal(static_predicates[-1].head)

    def folded(condition: Formula) -> Formula:
        """With the static alternatives of each `or` as one fact, since a planner copies the action for each."""
        if isinstance(condition, And):
            return all_of(map(folded, condition.parts))
        if not isinstance(condition, Or):
            return condition
        static = [part for part in condition.parts if is_static(part)]
        fluent = [folded(part) for part in condition.parts if not is_static(part)]
        return any_of([one_fact(static), *fluent] if len(static) > 1 else [*static, *fluent])

    waived = Literal((NO_PREFERENCES,))
    needs, preferences = _with_narrowings_merged(conjuncts(rule.requires), conjuncts(rule.preferences), waived)
    choices = [part for part in needs if is_static(part) and not isinstance(part, Literal)]
    parts = [
        named("fits", all_of(choices)),
        *(folded(part) for part in needs if part not in choices),
        named("polite", any_of([waived, all_of(filter(is_static, preferences))])),
        *(folded(any_of([waived, part])) for part in preferences if not is_static(part)),
    ]
    return replace(rule, requires=all_of(parts), preferences=TRUE), list(dict.fromkeys(static_predicates))


def _with_narrowings_merged(
    needs: Sequence[Formula], preferences: Sequence[Formula], waived: Formula
) -> tuple[list[Formula], list[Formula]]:
    """A requirement and a preference that share alternatives become one condition, or a planner multiplies them out.

    `(A or B) and (waived or A or C)` is `A or (B and (waived or C))`, and there C need not repeat B.
    """
    merged, left = [], list(preferences)
    for need in needs:
        narrowing = next((each for each in left if set(_alternatives(each)) & set(_alternatives(need))), None)
        if narrowing is None or not isinstance(need, Or):
            merged.append(need)
            continue
        left.remove(narrowing)
        shared = [part for part in need.parts if part in _alternatives(narrowing)]
        rest = any_of(part for part in need.parts if part not in shared)
        others = [part for part in _alternatives(narrowing) if part not in shared]
        excuses = [all_of(each for each in conjuncts(part) if each != rest) for part in others]
        merged.append(any_of([*shared, all_of([rest, any_of([waived, *excuses])])]))
    return merged, left


def _alternatives(condition: Formula) -> Sequence[Formula]:
    return condition.parts if isinstance(condition, Or) else (condition,)


def plain_goal(goal: Formula, initial: InitialStateIndex, action_objects: frozenset[str]) -> Formula:
    """The goal in `and` and `or` of changing facts, without the alternatives that can never hold."""
    relevance = RelevanceAnalysis(initial)

    def plain(formula: Formula, binding: Binding, is_alternative: bool) -> Formula:
        match formula:
            case And(parts):
                return all_of(plain(part, binding, is_alternative) for part in parts)
            case Or(parts):
                return any_of(plain(part, binding, True) for part in parts)
            case AtLeast(count, parts):
                return any_of(map(all_of, combinations([plain(part, binding, True) for part in parts], count)))
            case Exists(variable, body, count, positive):
                names = sorted(initial.candidates(body, variable, binding, action_objects))
                some = at_least(count, [plain(body, {**binding, variable: name}, True) for name in names])
                return plain(some if positive else negate(some), NO_BINDING, True)
            case Literal(fact, positive):
                literal = Literal(bind(fact, binding), positive)
                if fact[0].startswith(MONITOR):
                    return literal
                if fact[0] not in initial.schemas.fluents:
                    return TRUE if initial.holds(literal) else FALSE
                if is_alternative and relevance.relaxed_plan(literal) is None:
                    return FALSE
                return TRUE if relevance.relaxed_plan(negate(literal)) is None and is_alternative else literal
        raise TypeError("history is compiled to goal monitors before rendering")

    return plain(goal, NO_BINDING, False)
