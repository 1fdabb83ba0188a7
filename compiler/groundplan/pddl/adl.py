"""The adl dialect: lifted and typed, with one domain for all the scenes of a world.

Actions take objects of the type `thing`, which are the slice's action objects. Quantifiers range over `entity`, which
adds the context objects. Whatever depends on the goal, or on the relaxation level, is a fact of the problem.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path

from groundplan.io.templates import render_template
from groundplan.model.facts import Fact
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
    conjuncts,
    literals,
    negate,
    nodes,
    substitute,
    terms,
)
from groundplan.model.rule import Action, Effect, Rule, RuleSet, show_condition
from groundplan.model.scene import AGENT
from groundplan.model.task import Task
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialStateIndex
from groundplan.pddl.context import context_objects
from groundplan.pddl.lifting import StaticPredicate, lift, plain_goal
from groundplan.pddl.names import Legend, Namer
from groundplan.pddl.views import Names, Pddl, View, rendered

_NEVER = "impossible"
"""A predicate that is never true."""


def render_adl(task: Task, templates: Path | None = None) -> Pddl:
    lifted = _Lifted(task.rules, task.monitor_effects, task.monitor_rules)
    view = lifted.domain()
    names, constants = lifted.names, set(lifted.names.objects)
    facts = task.facts.overlaid(partial(_defined_facts, task))
    initial = InitialStateIndex(task.rules, task.relaxations, facts, task.objects)
    goal = plain_goal(task.goal, initial, frozenset(task.action_objects))
    context = sorted({*context_objects(task), *terms(goal)}.difference(task.action_objects))
    known = {*task.action_objects, *context, *constants}
    init = [fact for predicate in names.predicates for fact in facts.all(predicate) if known.issuperset(fact[1:])]
    init += [fact for predicate in lifted.static_predicates for fact in predicate.facts(initial, task.action_objects)]
    for constant in view["constants"]:
        constant["type"] = "thing" if constant["object"] in task.action_objects else "entity"
    view |= {
        "action_objects": [names.term(name) for name in task.action_objects if name not in constants],
        "context_objects": [names.term(name) for name in context if name not in constants],
        "init": [names.atom(fact) for fact in sorted(init)],
        "goal": lifted.goal(goal),
    }
    view |= {"things": view["action_objects"], "scenery": view["context_objects"]}  # as older templates spell them
    objects = {pddl_name: name for name, pddl_name in names.objects.items()}
    return rendered("adl", view, Legend(lifted.actions, objects), templates)


def _defined_facts(task: Task, name: str) -> list[Fact] | None:
    """Where a definition that the domain leaves as a fact holds. None for any other predicate."""
    definition = task.rules.with_static_definitions().definitions.get(name)
    if definition is None:
        return None
    initial, bindings = InitialStateIndex.of(task), [NO_BINDING]
    for variable in definition.parameters:
        bindings = [
            {**binding, variable: each}
            for binding in bindings
            for each in initial.candidates(definition.body, variable, binding, NOW)
        ]
    return [(name, *binding.values()) for binding in bindings if initial.holds(definition.body, binding)]


def render_domain(rules: RuleSet, templates: Path | None = None) -> str:
    """The lifted domain that all of a world's scenes share."""
    return render_template("adl-domain.pddl.j2", _Lifted(rules, {}, ()).domain(), templates)


class _Lifted:
    def __init__(
        self, rules: RuleSet, monitor_effects: Mapping[str, tuple[Effect, ...]], monitor_rules: Sequence[Rule]
    ) -> None:
        self._rules, self._monitor_effects = rules, monitor_effects
        self._every_rule = [*(rules.with_static_definitions().rules[name] for name in rules.rules), *monitor_rules]
        self.names = Names(rules)
        self.actions: dict[str, tuple[Action, int]] = {
            self.names.action(rule.name): ((rule.name,), len(rule.parameters)) for rule in self._every_rule
        }
        self.static_predicates: list[StaticPredicate] = []
        self._features: set[str] = set()

    def domain(self) -> View:
        self.names.term(AGENT)
        self.names.predicate(_NEVER, 0)
        for word in self._rules.words.values():
            for leaf in literals(word.body):
                if leaf.fact[0] != EQUALS:
                    self.names.predicate(leaf.fact[0], len(leaf.fact) - 1)
            for constant in (term for term in terms(word.body) if term[0] != "?"):
                self.names.term(constant)
        actions = [self._action(name, rule) for name, rule in zip(self.actions, self._every_rule, strict=True)]
        return {
            "domain": self.names.domain,
            "requirements": sorted(self._features),
            "constants": [
                {"name": name, "object": key, "type": "thing"} for key, name in sorted(self.names.objects.items())
            ],
            "predicates": self.names.declarations(),
            "actions": actions,
        }

    def _action(self, name: str, rule: Rule) -> View:
        variables = _declared({}, rule.parameters)
        rule, static_predicates = lift(rule, self._rules)
        self.static_predicates += [each for each in static_predicates if each not in self.static_predicates]
        effects = [*self._effects(rule.effects, variables, False)]
        effects += self._effects(self._monitor_effects.get(rule.name, ()), variables, True)
        view: View = {
            "name": name,
            "is_bookkeeping": not rule.emits,
            "parameters": list(variables.values()),
            "precondition": self.condition(rule.requires, variables),
            "static_predicates": [
                {"atom": self.names.atom(each.head, variables), "meaning": show_condition(each.condition)}
                for each in static_predicates
            ],
            "effects": effects,
        }
        return view | {"shorthands": view["static_predicates"]}  # as older templates spell it

    def _effects(self, effects: Iterable[Effect], outer: dict[str, str], is_bookkeeping: bool) -> Iterator[View]:
        grouped: dict[tuple[tuple[str, ...], Formula], list[Effect]] = {}
        for effect in effects:
            grouped.setdefault((effect.variables, effect.condition), []).append(effect)
        for (quantified, condition), members in grouped.items():
            if quantified or condition != TRUE:
                self._features.add("conditional-effects")
            variables = _declared(outer, quantified)
            atoms = [(self.names.atom(effect.fact, variables), effect.positive) for effect in members]
            yield {
                "is_bookkeeping": is_bookkeeping,
                "variables": [variables[variable] for variable in quantified],
                "condition": None if condition == TRUE else self.condition(_shielded(condition), variables),
                "literals": [atom if positive else {"kind": "not", "body": atom} for atom, positive in atoms],
            }

    def goal(self, goal: Formula) -> View:
        """Alternatives are written with `not` and `and`, because the `pddl` package refuses `or` in a goal."""
        match goal:
            case And(parts):
                return {"kind": "and", "parts": [self.goal(part) for part in parts]}
            case Or(parts) if parts:
                return {"kind": "not", "body": self.goal(negate(goal))}
        return self.condition(goal, {})

    def condition(self, formula: Formula, variables: dict[str, str]) -> View:
        match formula:
            case Literal(fact, positive=True):
                if fact[0] == EQUALS:
                    self._features.add("equality")
                return self.names.atom(fact, variables)
            case Literal() | Exists(positive=False):
                # PDDL files the negation of anything but an atom under disjunctive preconditions.
                is_atom = isinstance(formula, Literal)
                self._features.add("negative-preconditions" if is_atom else "disjunctive-preconditions")
                return {"kind": "not", "body": self.condition(negate(formula), variables)}
            case And(parts):
                return {"kind": "and", "parts": [self.condition(part, variables) for part in parts]}
            case Or(()):
                return self.names.atom((_NEVER,))
            case Or(parts):
                self._features.add("disjunctive-preconditions")
                return {"kind": "or", "parts": [self.condition(part, variables) for part in parts]}
            case AtLeast(count, parts):
                return self.condition(any_of(map(all_of, combinations(parts, count))), variables)
            case Exists(variable, body, count):
                # "At least n" is n variables that all differ.
                copies = [f"{variable} {number + 1}" for number in range(count)] if count > 1 else [variable]
                distinct = [Literal((EQUALS, *pair), False) for pair in combinations(copies, 2)]
                each = [substitute(body, {variable: copy}) for copy in copies]
                inner = _declared(variables, copies)
                self._features.add("existential-preconditions")
                body_view = self.condition(all_of([*each, *distinct]), inner)
                return {"kind": "exists", "variables": [inner[copy] for copy in copies], "body": body_view}
        raise TypeError("history is compiled to goal monitors before rendering")


def _shielded(condition: Formula) -> Formula:
    """An effect's condition, with each part that nests quantifiers under a double negation.

    Fast Downward makes an axiom of that. Otherwise it tries every tuple of objects for their variables.
    """

    def shield(part: Formula) -> Formula:
        quantifiers = sum(isinstance(node, Exists) and node.positive for node in nodes(part))
        denial = all_of([Literal((EQUALS, "?self", AGENT)), negate(part)])
        return Exists("?self", denial, positive=False) if quantifiers > 1 else part

    return all_of(map(shield, conjuncts(condition)))


def _declared(outer: dict[str, str], variables: Iterable[str]) -> dict[str, str]:
    """The scope with PDDL names for more variables."""
    scope = dict(outer)
    for variable in variables:
        namer = Namer(taken=(name[1:] for name in scope.values()))
        scope[variable] = "?" + namer.claim(variable, "v")
    return scope
