"""What the two lifted dialects share: the views of conditions, effects, costs and goals."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations, groupby, product

from msgspec.structs import replace

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import (
    EQUALS,
    TRUE,
    And,
    AtLeast,
    Exists,
    Formula,
    Literal,
    Or,
    all_of,
    any_of,
    negate,
    substitute,
)
from groundplan.model.rule import ROOT_TYPE, Action, Definition, Effect, Rule, show_condition
from groundplan.passes.lifted.object_types import name_and_type
from groundplan.passes.lifted.task import LiftedDomain
from groundplan.passes.monitors import MONITOR
from groundplan.pddl.names import Legend, Namer
from groundplan.pddl.views import Names, View

Scope = dict[str, str]
"""The PDDL name of each variable."""

_NEVER = "impossible"
"""A predicate that is never true."""


class LiftedViews:
    def __init__(self, domain: LiftedDomain, costs: bool, root_type: str = ROOT_TYPE) -> None:
        """Costs are written only if some action's is not 1."""
        self._domain = domain
        self.has_costs = costs and any(action.cost != 1 for action in domain.actions)
        self.names = Names(domain.rules)
        self._actions = {action.name: self.names.action(action.name) for action in domain.actions}
        self._type_names = {ROOT_TYPE: root_type}
        self._requirements = {"action-costs"} if self.has_costs else set()

    def requirements(self) -> list[str]:
        """Those of the views that have been made."""
        return sorted(self._requirements)

    def legend(self) -> Legend:
        actions: dict[str, tuple[Action, int]] = {
            self._actions[each.name]: ((each.name,), len(each.parameters)) for each in self._domain.actions
        }
        return Legend(actions, {pddl_name: name for name, pddl_name in self.names.objects.items()})

    def type_name(self, kind: str) -> str:
        if kind not in self._type_names:
            self._type_names[kind] = self.names.type(kind)
        return self._type_names[kind]

    def typed_list(self, names_and_types: Iterable[tuple[str, str]]) -> list[View]:
        """Neighbours of one type share its name. At the end of a list, PDDL's own root type goes without saying."""
        groups: list[View] = [
            {"names": [name for name, _ in members], "type": self.type_name(kind)}
            for kind, members in groupby(names_and_types, key=lambda pair: pair[1])
        ]
        if groups and groups[-1]["type"] == ROOT_TYPE:
            groups[-1]["type"] = None
        return groups

    def declaration(self, variables: Sequence[str], scope: Scope) -> View:
        typed = self.typed_list((scope[variable], name_and_type(variable)[1]) for variable in variables)
        return {"variables": [scope[variable] for variable in variables], "typed": typed}

    def _quantifier(self, variables: Sequence[str], scope: Scope) -> View:
        return self.declaration(sorted(variables, key=lambda each: name_and_type(each)[1] == ROOT_TYPE), scope)

    def action(self, action: Rule) -> View:
        scope = declared({}, action.parameters)
        parameters = self.declaration(action.parameters, scope)
        return {
            "name": self._actions[action.name],
            "comment": comment(action.description),
            "assumptions": [line for assumption in action.assumptions for line in comment(assumption)],
            "is_bookkeeping": not action.emits,
            "parameters": parameters["variables"],
            "typed": parameters["typed"],
            "precondition": self.condition(action.requires, scope),
            "effects": list(self._effects(action.effects, scope)),
            "cost": self._cost(action.cost, scope) if self.has_costs else None,
        }

    def _cost(self, cost: int | Fact, scope: Scope) -> View | None:
        if isinstance(cost, int):
            return {"kind": "number", "value": cost} if cost else None
        return self.names.function(cost, scope)

    def _effects(self, effects: Sequence[Effect], outer: Scope) -> Iterator[View]:
        """One view for each group with the same variables and condition. Groups with like variables stay together."""
        grouped: dict[tuple[str, ...], dict[tuple[Formula, bool], list[Effect]]] = {(): {}}
        for effect in effects:
            if not effect.positive and replace(effect, positive=True) in effects:
                continue  # the add would win
            key = effect.condition, effect.fact[0].startswith(MONITOR)
            grouped.setdefault(effect.variables, {}).setdefault(key, []).append(effect)
        for variables, by_condition in grouped.items():
            scope = declared(outer, variables)
            for (condition, is_bookkeeping), members in sorted(
                by_condition.items(), key=lambda item: item[0][0] != TRUE
            ):
                if variables or condition != TRUE:
                    self._requirements.add("conditional-effects")
                atoms = [(self.names.atom(effect.fact, scope), effect.positive) for effect in members]
                yield self._quantifier(variables, scope) | {
                    "is_bookkeeping": is_bookkeeping,
                    "condition": None if condition == TRUE else self.condition(condition, scope),
                    "literals": [atom if positive else {"kind": "not", "body": atom} for atom, positive in atoms],
                }

    def condition(self, formula: Formula, scope: Scope) -> View:
        match formula:
            case Literal(fact, positive=True):
                if fact[0] == EQUALS:
                    self._requirements.add("equality")
                return self.names.atom(fact, scope)
            case Literal() | Exists(positive=False):
                self._requirements.add("negative-preconditions")
                if isinstance(formula, Exists):  # PDDL files the negation of anything but an atom there
                    self._requirements.add("disjunctive-preconditions")
                return {"kind": "not", "body": self.condition(negate(formula), scope)}
            case And(parts):
                return {"kind": "and", "parts": [self.condition(part, scope) for part in parts]}
            case Or(()):
                return self.names.atom((_NEVER,))
            case Or(parts):
                self._requirements.add("disjunctive-preconditions")
                return {"kind": "or", "parts": [self.condition(part, scope) for part in parts]}
            case AtLeast(count, parts):
                return self.condition(any_of(map(all_of, combinations(parts, count))), scope)
            case Exists():
                self._requirements.add("existential-preconditions")
                variables, body = _one_block(formula)
                inner = declared(scope, variables)
                return self._quantifier(variables, inner) | {"kind": "exists", "body": self.condition(body, inner)}
        raise TypeError("history is compiled to goal monitors before rendering")

    def goal(self, goal: Formula) -> View:
        """Alternatives are written with `not` and `and`, because the `pddl` package refuses `or` in a goal."""
        match goal:
            case And(parts):
                return {"kind": "and", "parts": [self.goal(part) for part in parts]}
            case Or(parts) if parts:
                self._requirements.add("disjunctive-preconditions")
                return {"kind": "not", "body": self.goal(negate(goal))}
        return self.condition(goal, {})

    def values(self, facts: Facts, arguments: Mapping[str, Sequence[Sequence[str]]]) -> list[View]:
        """`arguments` has, for each function, the objects that each of its parameters can take."""
        terms = ((name, *objects) for name, choices in arguments.items() for objects in product(*choices))
        return [{"term": self.names.function(term), "value": facts.value_of(term)} for term in terms]


def _one_block(formula: Exists) -> tuple[list[str], Formula]:
    """The variables and body of one PDDL quantifier. "At least n" is n variables that all differ."""
    if formula.count > 1:
        name, separator, kind = formula.variable.partition(" ")
        copies = [f"{name}_{number + 1}{separator}{kind}" for number in range(formula.count)]
        distinct = [Literal((EQUALS, *pair), False) for pair in combinations(copies, 2)]
        return copies, all_of([*(substitute(formula.body, {formula.variable: copy}) for copy in copies), *distinct])
    if isinstance(formula.body, Exists) and formula.body.positive:
        variables, body = _one_block(formula.body)
        return [formula.variable, *variables], body
    return [formula.variable], formula.body


def declared(outer: Scope, variables: Iterable[str]) -> Scope:
    """The scope with PDDL names for more variables."""
    scope = dict(outer)
    for variable in variables:
        namer = Namer(taken=(name[1:] for name in scope.values()), reserved=())
        scope[variable] = "?" + namer.claim(name_and_type(variable)[0], "v")
    return scope


def meaning_of(definition: Definition) -> str:
    """Of a listed predicate, whose condition the domain does not show."""
    return definition.description or show_condition(definition.body)


def comment(text: str) -> list[str]:
    """A description as lines of printable ASCII, which every parser passes over."""
    lines = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode().splitlines()
    return ["".join(filter(str.isprintable, line)) for line in lines]


def comment_line(text: str) -> str:
    return " ".join(comment(text))
