"""The derived dialect: lifted, with the rules' own types and comments, and a derived predicate for each definition."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace as amend

from groundplan.io.templates import render_template
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    Exists,
    Formula,
    Literal,
    Or,
    free_variables,
    literals,
    negate,
    rejoin,
)
from groundplan.model.rule import IS, ROOT_TYPE, Declaration, Definition, Rule, RuleSet, show_condition
from groundplan.model.task import Task
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.lifted.object_types import Typed, name_and_type, typed_domain, typed_task, typed_variable
from groundplan.passes.lifted.task import LiftedDomain, LiftedTask, simulator_layer
from groundplan.passes.lifted.unpruned import published
from groundplan.passes.monitors import MONITOR
from groundplan.pddl.lifted import LiftedViews, comment, declared, meaning_of
from groundplan.pddl.views import Pddl, View, rendered

_ROOT = {ROOT_TYPE: ROOT_TYPE}


def render_domain(rules: RuleSet, templates: Path | None = None) -> str:
    """The domain that all of a world's scenes share."""
    typed = typed_domain(_with_universals_named(published(simulator_layer(rules))))
    view = _Domain(typed, LiftedViews(typed.domain, True, _ROOT), TRUE).view()
    return render_template("derived-domain.pddl.j2", view, templates)


def render_derived(task: Task, lifted: LiftedTask, templates: Path | None, costs: bool) -> Pddl:
    typed = typed_task(replace(lifted, domain=_with_universals_named(lifted.domain)), InitialStateIndex.of(task))
    views = LiftedViews(typed.domain, costs, _ROOT)
    domain = _Domain(typed, views, lifted.goal)
    view, names = domain.view(), views.names

    def objects_of(kind: str) -> list[str]:
        return [name for name in task.action_objects if name in typed.objects and kind in typed.ancestry(name)]

    objects = sorted((name for name in lifted.objects if name not in domain.constants), key=domain.place_of)
    arguments = {name: list(map(objects_of, typed.signatures.get(name, ()))) for name in domain.functions}
    view |= {
        "objects": views.typed_list((names.term(name), typed.objects[name]) for name in objects),
        # A static predicate that only said what a type now says is no longer in the domain.
        "init": [names.atom(fact) for fact in sorted(lifted.init) if fact[0] in domain.predicates],
        "values": views.function_values(task.facts, arguments),
        "goal": views.goal(lifted.goal),
    }
    return rendered("derived", view, views.legend(), templates)


def _with_universals_named(domain: LiftedDomain) -> LiftedDomain:
    """pymimir fails on a universal condition inside a quantified effect, so each becomes a derived predicate."""
    derived, heads = dict(domain.derived), dict[Formula, Fact]()

    def named(part: Formula) -> Formula:
        match part:
            case And(parts) | Or(parts):
                return rejoin(part, map(named, parts))
            case Exists(body=body, positive=True):
                return amend(part, body=named(body))
            case Exists():
                head = heads.setdefault(part, (f"exception:{len(heads) + 1}", *free_variables(part)))
                derived[head[0]] = Definition(head[1:], negate(part))
                return Literal(head, positive=False)
        return part

    def with_effects_named(action: Rule) -> Rule:
        effects = (amend(each, condition=named(each.condition)) if each.variables else each for each in action.effects)
        return amend(action, effects=tuple(effects))

    return replace(domain, actions=tuple(map(with_effects_named, domain.actions)), derived=derived)


class _Domain:
    def __init__(self, typed: Typed, views: LiftedViews, goal: Formula) -> None:
        self._typed, self._views, self._written = typed, views, typed.domain.rules.as_written()
        domain, names = typed.domain, views.names
        # Types are named before predicates, so that it is `(is-room ?x)` that gives way to the type `room`.
        self._types = {views.type_name(name): name for name in typed.types}
        self._actions = [self._action(views.action(action)) for action in domain.actions]
        self._axioms = list(self._derived_predicates())
        for word in domain.goal_words:
            views.condition(word, declared({}, free_variables(word)))
        self.constants = sorted(names.objects, key=self.place_of)
        for leaf in literals(goal):
            names.predicate(leaf.fact[0], len(leaf.fact) - 1)
        if goal == FALSE:
            views.goal(goal)
        self.predicates = dict(names.predicates)
        self.functions = dict(names.functions)

    def place_of(self, name: str) -> tuple[int, str]:
        """Objects are listed by type, with those of the root type last."""
        return [*self._typed.types, ROOT_TYPE].index(self._typed.objects.get(name, ROOT_TYPE)), name

    def view(self) -> View:
        views, typed = self._views, self._typed
        return {
            "domain": views.names.domain,
            "is_pruned": typed.domain.is_for_one_task,
            "requirements": sorted([*views.requirements(), *(["derived-predicates"] if self._axioms else [])]),
            "types": [
                {
                    "name": name,
                    "parent": views.type_name(typed.types[kind].parent),
                    "comment": " ".join(
                        comment(typed.types[kind].description or show_condition(typed.types[kind].condition))
                    ),
                }
                for name, kind in self._types.items()
            ],
            "constants": views.typed_list(
                (views.names.term(name), typed.objects.get(name, ROOT_TYPE)) for name in self.constants
            ),
            "predicates": list(self._predicates()),
            "has_costs": views.has_costs,
            "functions": [
                self._declaration(name, self.functions[name], self._written.functions[name]) for name in self.functions
            ],
            "derived": self._axioms,
            "actions": self._actions,
        }

    def _predicates(self) -> Iterator[View]:
        """The rules' own in their order, then the rest. A heading goes with the first one under it that is used."""
        domain, heading = self._typed.domain, ""
        declarations = dict(self._written.predicates)
        sections: dict[str, dict[str, Declaration]] = {"Classes": {}, "Listed in the problem": {}, "Other": {}}
        for name, (_, arity) in self.predicates.items():
            if name.startswith(IS):
                sections["Classes"][name] = Declaration(("x",), f"x is of the class {name.removeprefix(IS)}")
            elif definition := domain.listed.get(name):
                sections["Listed in the problem"][name] = Declaration(definition.parameters, meaning_of(definition))
            elif name not in declarations and name not in domain.derived:
                about = "a part of the goal's history has happened" if name.startswith(MONITOR) else ""
                sections["Other"][name] = Declaration(tuple("xyzuvw"[:arity]), about)
        sections["Derived"] = {
            name: Declaration(tuple(name_and_type(each)[0] for each in definition.parameters), "")
            for name, definition in domain.derived.items()
        }
        for title, members in sections.items():
            declarations |= {
                name: Declaration(each.parameters, each.description, title if index == 0 else "")
                for index, (name, each) in enumerate(members.items())
            }
        for name, declaration in declarations.items():
            heading = declaration.heading or heading
            if name in self.predicates:
                yield self._declaration(name, self.predicates[name][0], declaration) | {"heading": comment(heading)}
                heading = ""

    def _declaration(self, name: str, pddl_name: str, declaration: Declaration) -> View:
        kinds = self._typed.signatures.get(name) or [ROOT_TYPE] * len(declaration.parameters)
        variables = list(map(typed_variable, declaration.parameters, kinds))
        about = {"name": pddl_name, "comment": " ".join(comment(declaration.description))}
        return about | self._views.declaration(variables, declared({}, variables))

    def _derived_predicates(self) -> Iterator[View]:
        views = self._views
        for name, definition in self._typed.domain.derived.items():
            scope = declared({}, definition.parameters)
            yield views.declaration(definition.parameters, scope) | {
                "name": views.names.predicate(name, len(definition.parameters)),
                "comment": comment(definition.description),
                "body": views.condition(definition.body, scope),
            }

    @staticmethod
    def _action(action: View) -> View:
        """With the effects that have the same variables under one quantifier."""
        blocks = groupby(action["effects"], key=lambda effect: effect["typed"])
        return action | {"effect_blocks": [{"typed": typed, "effects": list(effects)} for typed, effects in blocks]}
