"""Says in words why a goal has no relaxed plan. It decides nothing: the proof stands without it.

From the first part of the goal that fails, it follows the most plausible achiever down to the condition that stops
it, for a few links: "holding(sofa) cannot be reached: grab needs grabbable(sofa), which is not so".
"""

from itertools import islice

from groundplan.model.formula import (
    TRUE,
    And,
    AtLeast,
    Binding,
    Did,
    Exists,
    Formula,
    Literal,
    Or,
    Then,
    conjuncts,
    literals,
    negate,
    show,
    substitute,
    terms,
)
from groundplan.model.rule import IS, show_condition
from groundplan.passes.initial_state import NO_BINDING
from groundplan.passes.schemas import Schema
from groundplan.passes.selection import Selector

_MAX_LINKS = 4
_TRIED = 20

_Way = tuple[Schema, Binding, Formula]


def why_unreachable(selector: Selector, goal: Formula, doubt: str | None) -> str:
    def first_unreachable(parts: tuple[Formula, ...]) -> str:
        return why_unreachable(selector, next(part for part in parts if selector.relaxed_plan(part) is None), doubt)

    match goal:
        case And(parts):
            return first_unreachable(parts)
        case Then(first, rest):
            return first_unreachable((first, rest))
        case Or(()):
            return "the goal is false, whatever is done"
        case Or(parts):
            return f"{first_unreachable(parts)}; nor can its {len(parts) - 1} alternative(s)"
        case AtLeast(count, parts) if count > len(parts):
            return f"{show(goal, most=4)} cannot be reached: there are only {len(parts)}"
        case AtLeast(count, parts):
            return f"fewer than {count} of {len(parts)} are possible: {first_unreachable(parts)}"
    if doubt:
        return f"no way to reach {show(goal)} is known: {doubt}"
    return f"{show(goal)} cannot be reached: {_Explainer(selector).why(selector.meaning(goal), NO_BINDING)}"


class _Explainer:
    def __init__(self, selector: Selector) -> None:
        self._initial, self._relevance = selector.initial, selector.relevance
        self._seen: list[Formula] = []

    def why(self, formula: Formula, binding: Binding) -> str:
        culprit = self._culprit(formula, binding)
        if not isinstance(culprit, Literal | Did):
            return f"the scene has nothing that meets {show_condition(culprit)}"
        ways = list(self._relevance.ways(culprit))
        if not ways and isinstance(culprit, Literal) and not culprit.positive:
            return f"no action undoes {show_condition(negate(culprit))}"
        if not ways:
            return f"no action makes {show_condition(culprit)} true"
        self._seen.append(culprit)
        for schema, bound, condition in sorted(map(self._completed, ways), key=self._implausibility):
            verb = schema.rule.emits[-1][0]
            needed: Formula = And((condition, schema.static, schema.precondition))
            if free := set(schema.rule.parameters).difference(bound):
                # What fails whatever the free parameters are says the most.
                parts = (part for each in conjuncts(needed) for part in conjuncts(each))
                needed = And(tuple(part for part in parts if free.isdisjoint(terms(part))))
                if self._relevance.relaxed_plan(needed, bound) is not None:
                    return f"{verb} needs {show_condition(substitute(schema.static, bound))}, and nothing fits"
            if self._relevance.relaxed_plan(needed, bound) is not None:
                return f"{verb} is to be avoided"
            cause = self._culprit(needed, bound)
            if isinstance(cause, Exists):
                return f"{verb} needs {show_condition(cause)}, and nothing in the scene can meet that"
            if cause not in self._seen:
                if isinstance(cause, Literal) and cause.fact[0] not in self._initial.schemas.fluents:
                    return f"{verb} needs {show_condition(cause)}, which is not so"
                rest = self.why(cause, NO_BINDING) if len(self._seen) < _MAX_LINKS else "that is out of reach"
                return f"{verb} needs {show_condition(cause)}, and {rest}"
        return f"every way to {show_condition(culprit)} needs it first"

    def _completed(self, way: _Way) -> _Way:
        """With objects that pass the static conditions for its free parameters, if there are any such."""
        schema, bound, condition = way
        free = next((parameter for parameter in schema.rule.parameters if parameter not in bound), None)
        if free is None:
            return way
        for name in islice(self._initial.ranked(self._initial.candidates(schema.static, free, bound, None)), _TRIED):
            attempt = self._completed((schema, {**bound, free: name}, condition))
            if not self._implausibility(attempt)[0]:
                return attempt
        return way

    def _implausibility(self, way: _Way) -> tuple[bool, bool, bool]:
        """A sort key. Ways that pass their static conditions come first, and rules for other classes last."""
        schema, bound, condition = way
        free = set(schema.rule.parameters).difference(bound)
        decided = [part for part in conjuncts(schema.static) if free.isdisjoint(terms(part))]
        failing = [part for part in decided if not self._initial.holds(part, bound)]
        is_for_others = any(leaf.fact[0].startswith(IS) for part in failing[:1] for leaf in literals(part))
        return bool(free or failing), is_for_others, condition != TRUE

    def _culprit(self, formula: Formula, binding: Binding) -> Formula:
        """The smallest part of a failing condition that is to blame."""
        match formula:
            case And(parts):
                failing = (part for part in parts if self._relevance.relaxed_plan(part, binding) is None)
                return self._culprit(next(failing, Or(())), binding)
            case Or(parts) if parts:
                culprits = [self._culprit(part, binding) for part in parts]
                return next(filter(self._is_telling, culprits), culprits[0])
            case Exists(variable, body, _, False):
                remedy = negate(body)
                for name in self._initial.witnesses(body, variable, binding):
                    if self._relevance.relaxed_plan(remedy, {**binding, variable: name}) is None:
                        return self._culprit(remedy, {**binding, variable: name})
        return substitute(formula, binding)

    def _is_telling(self, culprit: Formula) -> bool:
        is_fluent = isinstance(culprit, Literal) and culprit.fact[0] in self._initial.schemas.fluents
        return is_fluent and culprit not in self._seen
