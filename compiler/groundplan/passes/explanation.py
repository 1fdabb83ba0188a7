"""Says in words why a goal has no relaxed plan, and what the user may have meant. It decides nothing.

From the first fact of the goal that fails, it follows one achiever down to the condition that stops it, for a few
links: "holding(sofa) cannot be reached: grab needs grabbable(sofa), which is not so". The achiever is the one nearest
to the user's intent: an action that is aimed at the fact's own objects, and not one that has the fact as a side effect.

It then looks for a like object for which the fact can be reached, such as the slices of a loaf.
"""

from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from groundplan.model.formula import (
    EQUALS,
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
from groundplan.model.rule import show_condition
from groundplan.model.scene import AGENT, IS
from groundplan.model.vocabulary import fold
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex
from groundplan.passes.schemas import Schema
from groundplan.passes.selection import Selector

_MAX_LINKS = 4
_TRIED = 20
_CLASSES_LISTED = 8

_Way = tuple[Schema, Binding, Formula]


def why_unreachable(selector: Selector, goal: Formula, doubt: str | None) -> str:
    """`doubt` says why the finding is no proof, if it is none."""

    def first_failing(parts: tuple[Formula, ...]) -> str:
        return why_unreachable(selector, next(part for part in parts if selector.relaxed_plan(part) is None), doubt)

    match goal:
        case And(parts):
            return first_failing(parts)
        case Then(first, rest):
            return first_failing((first, rest))
        case Or(()):
            return "the goal is false, whatever is done"
        case Or(parts):
            return f"none of {len(parts)} alternatives is possible: {first_failing(parts)}"
        case AtLeast(count, parts) if count > len(parts):
            return f"{show(goal, most=4)} cannot be reached: there are only {len(parts)}"
        case AtLeast(count, parts):
            return f"fewer than {count} of {len(parts)} are possible: {first_failing(parts)}"
    if doubt:
        return f"no way to reach {show(goal)} is known: {doubt}"
    cause = _Explainer(selector).why(selector.meaning(goal), NO_BINDING)
    meant = next(_probably_meant(selector, goal), None)
    return f"{show(goal)} cannot be reached: {cause}" + (f"; did you mean {show(meant)}?" if meant else "")


def _probably_meant(selector: Selector, leaf: Formula) -> Iterator[Formula]:
    """The fact with one object replaced by a like class, where that can be reached and is not true already."""
    objects = selector.initial.objects
    for name in terms(leaf):
        for other in _like_objects(name, selector.initial):
            changed = substitute(leaf, {name: other})
            if other not in terms(leaf) and selector.relaxed_plan(changed):
                yield substitute(changed, {each: objects[each] for each in terms(changed) if each != AGENT})


def _like_objects(name: str, initial: InitialStateIndex) -> list[str]:
    """One object of each class whose name begins or ends with that of this one's, as SinkBasin does with Sink."""
    own, by_class = (
        fold(initial.objects[name]),
        {fold(kind): each for each, kind in reversed([*initial.objects.items()])},
    )
    alike = [kind for kind in by_class if kind != own and any(_extends(*pair) for pair in ((kind, own), (own, kind)))]
    # A name that begins alike is mostly a part or a piece of the same thing, and a closer name is a closer thing.
    return [by_class[kind] for kind in sorted(alike, key=lambda kind: (kind[:3] != own[:3], len(kind), kind))[:_TRIED]]


def _extends(longer: str, shorter: str) -> bool:
    """By a whole word, and not by a few letters, as "potato" extends "pot"."""
    return len(longer) - len(shorter) > 3 and (longer.startswith(shorter) or longer.endswith(shorter))


def _is_property(literal: Literal, initial: InitialStateIndex) -> bool:
    """Whether it is what an object is, as against a state that it is in. Goals can ask only for states."""
    return literal.fact[0] not in initial.schemas.fluents and literal.fact[0] not in initial.rules.words


def _without_free(needed: Formula, way: _Way) -> Formula:
    """The conjuncts that mention no parameter that the way leaves free."""
    schema, bound, _ = way
    free = set(schema.rule.parameters).difference(bound)
    return And(tuple(part for each in conjuncts(needed) for part in conjuncts(each) if free.isdisjoint(terms(part))))


class _Explainer:
    def __init__(self, selector: Selector) -> None:
        self._initial, self._relevance = selector.initial, selector.relevance
        self._seen: list[Formula] = []

    def why(self, formula: Formula, binding: Binding) -> str:
        culprit = self._culprit(formula, binding)
        if not isinstance(culprit, Literal | Did):
            return f"the scene has nothing that meets {show_condition(culprit)}"
        ways = list(self._relevance.ways(culprit))
        if isinstance(culprit, Literal) and _is_property(culprit, self._initial):
            return f"it needs {show_condition(culprit)}, which is not so"
        if not ways and isinstance(culprit, Literal) and not culprit.positive:
            return f"no action undoes {show_condition(negate(culprit))}"
        if not ways:
            return f"no action makes {show_condition(culprit)} true"
        self._seen.append(culprit)
        for schema, bound, condition in self._nearest_first(ways, culprit):
            verb = schema.rule.emits[-1][0]
            needed: Formula = And((condition, schema.static, schema.precondition))
            if not bound.keys() >= set(schema.rule.parameters):
                needed = _without_free(needed, (schema, bound, condition))
                if self._relevance.relaxed_plan(needed, bound) is not None:
                    return f"{verb} needs {show_condition(substitute(schema.static, bound))}, and nothing fits"
            if self._relevance.relaxed_plan(needed, bound) is not None:
                return f"{verb} is to be avoided"
            cause = self._culprit(needed, bound)
            if isinstance(cause, Exists):
                return f"{verb} needs {show_condition(cause)}, and nothing in the scene can meet that"
            if cause not in self._seen:
                if isinstance(cause, Literal) and cause.fact[0] not in self._initial.schemas.fluents:
                    return f"{verb} needs {show_condition(cause)}, which is not so{self._where_it_holds(cause)}"
                rest = self.why(cause, NO_BINDING) if len(self._seen) < _MAX_LINKS else "that is out of reach"
                return f"{verb} needs {show_condition(cause)}, and {rest}"
        return f"every way to {show_condition(culprit)} needs it first"

    def _nearest_first(self, ways: list[_Way], leaf: Literal | Did) -> list[_Way]:
        """Ways whose action is aimed at the leaf's objects come before those that change them in passing."""

        def ranked(way: _Way) -> tuple[tuple[int, ...], _Way]:
            schema, bound, condition = way
            aimed_at = {bound.get(term) for event in schema.rule.emits for term in event[1:]}
            in_passing = set(terms(leaf)) - aimed_at - set(self._initial.schemas.constants)
            # Of side effects, the best to blame is one that fails whatever the action is aimed at.
            always_fails = self._relevance.relaxed_plan(_without_free(condition, way), bound) is None
            way = way if in_passing and always_fails else self._completed(way)
            depends_on_aim = bool(in_passing) and not always_fails
            return (len(in_passing), len(schema.rule.emits), depends_on_aim, *self._implausibility(way)), way

        return [way for _, way in sorted(map(ranked, ways), key=itemgetter(0))]

    def _where_it_holds(self, relation: Literal) -> str:
        """For a static relation that fails, the classes that its last object does have it with."""
        if not relation.positive or len(relation.fact) != 3 or relation.fact[0] == EQUALS:
            return ""
        predicate, _, last = relation.fact
        objects = self._initial.objects
        classes = sorted(
            {objects[fact[1]] for fact in self._initial.facts.about(predicate, 2, last) if fact[1] in objects}
        )
        return f" (it holds for {', '.join(classes)})" if 0 < len(classes) <= _CLASSES_LISTED else ""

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
        decided = conjuncts(_without_free(schema.static, way))
        failing = [part for part in decided if not self._initial.holds(part, bound)]
        is_for_others = any(leaf.fact[0].startswith(IS) for part in failing[:1] for leaf in literals(part))
        is_open = not bound.keys() >= set(schema.rule.parameters)
        return is_open or bool(failing), is_for_others, condition != TRUE

    def _culprit(self, formula: Formula, binding: Binding) -> Formula:
        """The smallest part of a failing condition that is to blame."""
        match formula:
            case And(parts):
                failing = (part for part in parts if self._relevance.relaxed_plan(part, binding) is None)
                return self._culprit(next(failing, Or(())), binding)
            case Or(parts) if parts:
                culprits = [self._culprit(part, binding) for part in parts]
                return max(culprits, key=self._how_telling)
            case Exists(variable, body, _, True):
                # A part that fails whatever the variable is says more than the whole.
                regardless = And(tuple(part for part in conjuncts(body) if variable not in terms(part)))
                if self._relevance.relaxed_plan(regardless, binding) is None:
                    return self._culprit(regardless, binding)
            case Exists(variable, body, _, False):
                remedy = negate(body)
                for name in self._initial.witnesses(body, variable, binding):
                    if self._relevance.relaxed_plan(remedy, {**binding, variable: name}) is None:
                        return self._culprit(remedy, {**binding, variable: name})
        return substitute(formula, binding)

    def _how_telling(self, culprit: Formula) -> tuple[bool, bool]:
        """Of failed alternatives, blame one that actions could change, or else a relation that is missing."""
        if not isinstance(culprit, Literal):
            return False, False
        is_fluent = culprit.fact[0] in self._initial.schemas.fluents
        is_relation = culprit.positive and len(culprit.fact) > 2 and culprit.fact[0] != EQUALS
        return is_fluent and culprit not in self._seen, is_relation and not is_fluent
