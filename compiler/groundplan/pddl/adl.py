"""Writes a task as PDDL. The templates hold all the syntax; this module hands them named, sorted parts."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec import Struct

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
from groundplan.model.task import Strips, Task, bits
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialState
from groundplan.pddl.context import context_objects
from groundplan.pddl.lifting import StaticPredicate, lift, plain_goal
from groundplan.pddl.names import Legend, Namer

_NEVER = "impossible"
"""A predicate that is never true."""

View = dict[str, Any]
"""A node of what a template is given. docs/rules.md lists the keys."""


class Pddl(Struct, frozen=True):
    dialect: str
    domain: str
    problem: str
    legend: Legend


class _Names:
    """Names on first use. Whatever all tasks share is named first, so that no scene can change it."""

    def __init__(self, rules: RuleSet) -> None:
        self._namer = Namer()
        self.domain = self._namer.claim(rules.world, "world")
        self.objects: dict[str, str] = {}
        self.predicates: dict[str, tuple[str, int]] = {}

    def action(self, label: str) -> str:
        return self._namer.claim(label, "do")

    def predicate(self, name: str, arity: int) -> str:
        if name not in self.predicates:
            self.predicates[name] = self._namer.claim(name, "is"), arity
        return self.predicates[name][0]

    def term(self, name: str) -> str:
        if name not in self.objects:
            self.objects[name] = self._namer.claim(name, "the")
        return self.objects[name]

    def atom(self, fact: Fact, variables: dict[str, str] | None = None) -> View:
        arguments = [(variables or {}).get(term) or self.term(term) for term in fact[1:]]
        if fact[0] == EQUALS:
            return {"kind": "equals", "arguments": arguments}
        return {"kind": "atom", "predicate": self.predicate(fact[0], len(arguments)), "arguments": arguments}

    def declarations(self) -> list[View]:
        return [
            {"name": name, "parameters": [f"x{number + 1}" for number in range(arity)]}
            for name, arity in sorted(self.predicates.values())
        ]


def render_strips(task: Task, strips: Strips, templates: Path | None = None) -> Pddl:
    names = _Names(task.rules)
    atoms = {
        bit: names.atom(literal.fact if literal.positive else (f"not:{literal.fact[0]}", *literal.fact[1:]))
        for bit, literal in strips.facts.items()
    }
    cases: Counter[Action] = Counter()
    actions, legend = [], {}
    for operator in strips.operators:
        cases[operator.action] += 1
        case = f" case {cases[operator.action]}" if cases[operator.action] > 1 else ""
        name = names.action(" ".join(operator.action) + case)
        legend[name] = (operator.action, 0)
        masks = {"precondition": operator.pre, "adds": operator.add, "deletes": operator.delete}
        parts = {key: [atoms[bit] for bit in bits(mask)] for key, mask in masks.items()}
        actions.append({"name": name, "is_bookkeeping": operator.action[0] not in task.rules.rules, **parts})
    view = {
        "domain": names.domain,
        "constants": sorted(names.objects.values()),
        "predicates": names.declarations(),
        "actions": actions,
        "init": [atoms[bit] for bit in bits(strips.init)],
        "goal": [atoms[bit] for bit in bits(strips.goal)],
    }
    return _rendered("strips", view, Legend(legend, {}), templates)


def render_adl(task: Task, templates: Path | None = None) -> Pddl:
    lifted = _Lifted(task.rules, task.monitor_effects, task.monitor_rules)
    view = lifted.domain()
    names, constants = lifted.names, set(lifted.names.objects)
    facts = task.facts.overlaid(partial(_defined_facts, task))
    initial = InitialState(task.rules, task.relaxations, facts, task.objects)
    goal = plain_goal(task.goal, initial, frozenset(task.action_objects))
    scenery = sorted({*context_objects(task), *terms(goal)}.difference(task.action_objects))
    known = {*task.action_objects, *scenery, *constants}
    init = [fact for predicate in names.predicates for fact in facts.all(predicate) if known.issuperset(fact[1:])]
    init += [fact for shorthand in lifted.shorthands for fact in shorthand.facts(initial, task.action_objects)]
    for constant in view["constants"]:
        constant["type"] = "thing" if constant["object"] in task.action_objects else "entity"
    view |= {
        "things": [names.term(name) for name in task.action_objects if name not in constants],
        "scenery": [names.term(name) for name in scenery if name not in constants],
        "init": [names.atom(fact) for fact in sorted(init)],
        "goal": lifted.goal(goal),
    }
    objects = {pddl_name: name for name, pddl_name in names.objects.items()}
    return _rendered("adl", view, Legend(lifted.actions, objects), templates)


def _defined_facts(task: Task, name: str) -> list[Fact] | None:
    """Where a definition that the domain leaves as a fact holds. None for any other predicate."""
    definition = task.rules.abridged().definitions.get(name)
    if definition is None:
        return None
    initial, bindings = InitialState(task.rules, task.relaxations, task.facts, task.objects), [NO_BINDING]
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


def _rendered(dialect: str, view: View, legend: Legend, templates: Path | None) -> Pddl:
    domain, problem = (render_template(f"{dialect}-{part}.pddl.j2", view, templates) for part in ("domain", "problem"))
    return Pddl(dialect, domain, problem, legend)


class _Lifted:
    def __init__(
        self, rules: RuleSet, monitor_effects: Mapping[str, tuple[Effect, ...]], monitor_rules: Sequence[Rule]
    ) -> None:
        self._rules, self._monitor_effects = rules, monitor_effects
        self._every_rule = [*(rules.abridged().rules[name] for name in rules.rules), *monitor_rules]
        self.names = _Names(rules)
        self.actions: dict[str, tuple[Action, int]] = {
            self.names.action(rule.name): ((rule.name,), len(rule.parameters)) for rule in self._every_rule
        }
        self.shorthands: list[StaticPredicate] = []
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
        rule, shorthands = lift(rule, self._rules)
        self.shorthands += shorthands
        effects = [*self._effects(rule.effects, variables, False)]
        effects += self._effects(self._monitor_effects.get(rule.name, ()), variables, True)
        return {
            "name": name,
            "is_bookkeeping": not rule.emits,
            "parameters": list(variables.values()),
            "precondition": self.condition(rule.requires, variables),
            "shorthands": [
                {"atom": self.names.atom(each.head, variables), "meaning": show_condition(each.condition)}
                for each in shorthands
            ],
            "effects": effects,
        }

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
            case Literal(fact, positive):
                self._features.update(["equality"] * (fact[0] == EQUALS), ["negative-preconditions"] * (not positive))
                atom = self.names.atom(fact, variables)
                return atom if positive else {"kind": "not", "body": atom}
            case And(parts):
                return {"kind": "and", "parts": [self.condition(part, variables) for part in parts]}
            case Or(()):
                return self.names.atom((_NEVER,))
            case Or(parts):
                self._features.add("disjunctive-preconditions")
                return {"kind": "or", "parts": [self.condition(part, variables) for part in parts]}
            case AtLeast(count, parts):
                return self.condition(any_of(map(all_of, combinations(parts, count))), variables)
            case Exists(variable, body, count, positive):
                copies = [f"{variable} {number + 1}" for number in range(count)] if count > 1 else [variable]
                distinct = [Literal((EQUALS, *pair), False) for pair in combinations(copies, 2)]
                each = [substitute(body, {variable: copy}) for copy in copies]
                inner = _declared(variables, copies)
                self._features.update(["existential-preconditions"], ["disjunctive-preconditions"] * (not positive))
                view = {
                    "kind": "exists",
                    "variables": [inner[copy] for copy in copies],
                    "body": self.condition(all_of([*each, *distinct]), inner),
                }
                return view if positive else {"kind": "not", "body": view}
        raise TypeError("history is compiled to marks before rendering")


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
