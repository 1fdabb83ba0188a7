"""Pruning: a lifted domain for one task, with its preferences applied and all that cannot matter left out.

`pruned` has the steps. The last one folds every condition: a part that has one value wherever it is evaluated is
replaced by that value.

A part of an `and` is not evaluated where an earlier part is false, nor a part of an `or` where an earlier one is true.
So each part is folded for just the *cases* that reach it, which are bindings of its variables. It keeps its value in
those, so the whole condition keeps its value in its own. The actions that stay therefore do what they did.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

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
    bind,
    conjuncts,
    rejoin,
    substitute,
    terms,
)
from groundplan.model.rule import Definition, Effect, Rule
from groundplan.model.task import Task
from groundplan.passes.lifted.constants import Constants, distinct
from groundplan.passes.lifted.context import Context
from groundplan.passes.lifted.goal import plain_goal
from groundplan.passes.lifted.inlining import definitions_used, inlined, inlined_rule
from groundplan.passes.lifted.task import LiftedDomain, LiftedTask, basic_predicates, constants_of, domain_and_goal, may
from groundplan.passes.lifted.useful_actions import useful_actions
from groundplan.runtime.budget import check_time

_MAX_TUPLES = 2500
_MAY = "the arguments that the rules allow, and that can matter to the goal"


def pruned(task: Task, keeps_derived: bool) -> LiftedTask:
    domain, goal = domain_and_goal(task, with_preferences=True)

    # 1. Find the actions that can matter to the goal, and the facts that those cannot change.
    instances, constants = useful_actions(task, domain, goal)
    domain = _with_static_conditions_apart(domain)
    constants = constants.reading(domain)
    goal = plain_goal(goal, domain, constants, keeps_derived)

    # 2. Find the objects and predicates that the goal depends on. Actions that change none of those are dropped.
    context = Context(domain, constants, constants_of(task, domain).union(terms(goal)))
    instances = context.close([(goal, {})], instances)

    # 3. Limit each action to its instances, drop its effects on other predicates, and fold what is left.
    folding = _Folding(domain, constants, context)
    actions = [folding.action(each, instances[each.name]) for each in domain.actions if instances[each.name]]
    folding.condition(goal, [{}])  # it is folded already, but this notes the derived predicates that it uses
    domain = LiftedDomain(task.rules, tuple(action for action in actions if action.effects), {})
    derived = folding.derived_predicates([goal, *domain.conditions()])

    # 4. Inline the derived predicates that have shrunk to one literal, or all of them.
    unnamed = {name: each for name, each in derived.items() if not keeps_derived or isinstance(each.body, Literal)}
    named = {
        name: replace(each, body=inlined(each.body, unnamed, each.parameters))
        for name, each in derived.items()
        if name not in unnamed
    }
    actions = [inlined_rule(action, unnamed) for action in domain.actions]
    domain = LiftedDomain(task.rules, tuple(actions), named, folding.listed, is_for_one_task=True)
    goal = inlined(goal, unnamed, ())

    # 5. Keep the facts of the predicates and objects that are left.
    predicates = basic_predicates(domain, goal)
    init = [fact for fact in folding.listed_facts if fact[0] in predicates]
    init += constants.initial_facts(predicates - folding.listed.keys(), context.objects)
    return LiftedTask(domain, tuple(sorted(context.objects)), frozenset(init), goal)


def _with_static_conditions_apart(domain: LiftedDomain) -> LiftedDomain:
    """Static derived predicates become listed ones. Static conditions on parameters go, as the instances meet them."""

    def without_static(action: Rule) -> Rule:
        changing = all_of(part for part in conjuncts(action.requires) if not domain.is_static(part))
        return replace(action, requires=changing) if action.parameters else action

    listed = {name: each for name, each in domain.derived.items() if domain.is_static(each.body)}
    derived = {name: each for name, each in domain.derived.items() if name not in listed}
    return LiftedDomain(domain.rules, tuple(map(without_static, domain.actions)), derived, listed)


class _Folding:
    def __init__(self, domain: LiftedDomain, constants: Constants, context: Context) -> None:
        self._definitions = {**domain.derived, **domain.listed}
        self._constants, self._objects, self._watched = constants, sorted(context.objects), context.watched
        self._uses: dict[str, dict[Fact, None]] = defaultdict(dict)
        """For each definition, the facts of it that some folded condition evaluates."""
        self.listed: dict[str, Definition] = {}
        self.listed_facts: set[Fact] = set()

    def action(self, action: Rule, bindings: Sequence[Binding]) -> Rule:
        precondition = self.condition(action.requires, bindings)
        if len(bindings) < len(self._objects) ** len(action.parameters):
            head = (may(action), *action.parameters)
            self.listed[head[0]] = Definition(action.parameters, Literal(head), _MAY)
            self.listed_facts.update(bind(head, binding) for binding in bindings)
            precondition = all_of([Literal(head), precondition])
        watched = (effect for effect in action.effects if effect.fact[0] in self._watched)
        effects = dict.fromkeys(folded for effect in watched for folded in self._effects(effect, bindings))
        return replace(action, requires=precondition, effects=tuple(effects))

    def _effects(self, effect: Effect, bindings: Sequence[Binding]) -> Iterator[Effect]:
        cases = self._constants.cases(effect, bindings, self._objects)
        if len(self._objects) ** len(effect.variables) <= _MAX_TUPLES:
            if (condition := self.condition(effect.condition, cases)) != FALSE:
                yield replace(effect, condition=condition)
            return
        # Planners try every tuple of objects for a quantified effect. Few of them can fire, so those are written out.
        by_objects = defaultdict(list)
        for case in cases:
            by_objects[tuple(case[variable] for variable in effect.variables)].append(case)
        for objects, own_cases in by_objects.items():
            chosen = dict(zip(effect.variables, objects, strict=True))
            if (condition := self.condition(effect.condition, own_cases)) != FALSE:
                yield Effect(bind(effect.fact, chosen), effect.positive, (), substitute(condition, chosen))

    def derived_predicates(self, conditions: Iterable[Formula]) -> dict[str, Definition]:
        """Folds those that the conditions use. One that is constant in each of its cases is listed instead."""
        derived = {}
        for name in definitions_used(conditions, self._definitions):  # users first, so that all cases are known
            definition, facts = self._definitions[name], list(self._uses[name])
            values = [self._constants.value(Literal(fact), {}) for fact in facts]
            if None in values:
                cases = [dict(zip(definition.parameters, fact[1:], strict=True)) for fact in facts]
                derived[name] = replace(definition, body=self.condition(definition.body, cases))
            elif facts:
                self.listed[name] = definition
                self.listed_facts.update(fact for fact, value in zip(facts, values, strict=True) if value)
        return {name: derived[name] for name in self._definitions if name in derived}

    def condition(self, formula: Formula, cases: Sequence[Binding]) -> Formula:
        """A formula that has the same value in these cases."""
        check_time()
        cases = distinct(formula, cases)
        values = {self._constants.value(formula, case) for case in cases}
        if values in ({False}, set(), {True}):
            return TRUE if True in values else FALSE
        match formula:
            case And(parts) | Or(parts):
                folded = []
                for part in parts:
                    folded.append(self.condition(part, cases))
                    cases = [case for case in cases if self._constants.value(part, case) is not isinstance(formula, Or)]
                return rejoin(formula, folded)
            case AtLeast(_, parts):
                return rejoin(formula, [self.condition(part, cases) for part in parts])
            case Exists(variable, body):
                inner = [{**case, variable: name} for case in cases for name in self._objects]
                return replace(formula, body=self.condition(body, inner))
            case Literal(fact) if fact[0] in self._definitions:
                self._uses[fact[0]].update(dict.fromkeys(bind(fact, case) for case in cases))
        return formula
