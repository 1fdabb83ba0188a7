"""The derived dialect: lifted, with the rules' own types and comments, and a derived predicate for each definition."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from groundplan.io.templates import render_template
from groundplan.model.formula import TRUE, Formula, free_variables
from groundplan.model.rule import RuleSet
from groundplan.model.task import Task
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.lifted.engines import with_universals_named
from groundplan.passes.lifted.object_types import Typed, typed_domain, typed_task
from groundplan.passes.lifted.task import LiftedTask, simulator_layer
from groundplan.passes.lifted.unpruned import published
from groundplan.pddl.declarations import Declarations
from groundplan.pddl.lifted import LiftedViews, comment, declared
from groundplan.pddl.views import Pddl, View, rendered


def render_domain(rules: RuleSet, templates: Path | None = None) -> str:
    """The domain that all of a world's scenes share."""
    typed = typed_domain(with_universals_named(published(simulator_layer(rules))))
    view = _domain_and_goal(typed, LiftedViews(typed.domain, costs=True), TRUE)
    return render_template("derived-domain.pddl.j2", view, templates)


def render_derived(task: Task, lifted: LiftedTask, templates: Path | None, costs: bool) -> Pddl:
    typed = typed_task(replace(lifted, domain=with_universals_named(lifted.domain)), InitialStateIndex.of(task))
    views = LiftedViews(typed.domain, costs)
    view, names = _domain_and_goal(typed, views, lifted.goal), views.names

    def arguments_of(kind: str) -> list[str]:
        return [name for name in task.action_objects if name in typed.objects and kind in typed.ancestry(name)]

    constants = {name for group in view["constants"] for name in group["names"]}
    objects = [(names.term(name), kind) for name, kind in typed.by_type(lifted.objects)]
    arguments = {name: list(map(arguments_of, typed.signatures.get(name, ()))) for name in names.functions}
    view |= {
        "objects": views.typed_list((name, kind) for name, kind in objects if name not in constants),
        # A static predicate that only said what a type now says is no longer in the domain.
        "init": [names.atom(fact) for fact in sorted(lifted.init) if fact[0] in names.predicates],
        "values": views.values(task.facts, arguments),
    }
    return rendered("derived", view, views.legend(), templates)


def _domain_and_goal(typed: Typed, views: LiftedViews, goal: Formula) -> View:
    """Everything is named on first use, and then what has a name is declared. So the order here matters."""
    declarations, names = Declarations(typed, views), views.names
    # Types come before predicates, so that it is `(is-room ?x)` that gives way to the type `room`.
    view: View = {"domain": names.domain, "types": declarations.types()}
    view["actions"] = [_with_effect_blocks(views.action(action)) for action in typed.domain.actions]
    view["derived"] = list(_derived_predicates(typed, views))
    for word in typed.domain.goal_words:
        views.condition(word, declared({}, free_variables(word)))
    view["constants"] = views.typed_list([(names.term(name), kind) for name, kind in typed.by_type(names.objects)])
    view["goal"] = views.goal(goal)
    return view | {
        "predicates": list(declarations.predicates()),
        "functions": declarations.functions(),
        "requirements": sorted([*views.requirements(), *(["derived-predicates"] if view["derived"] else [])]),
        "has_costs": views.has_costs,
        "is_pruned": typed.domain.is_for_one_task,
    }


def _derived_predicates(typed: Typed, views: LiftedViews) -> Iterator[View]:
    for name, definition in typed.domain.derived.items():
        scope = declared({}, definition.parameters)
        yield views.declaration(definition.parameters, scope) | {
            "name": views.names.predicate(name, len(definition.parameters)),
            "comment": comment(definition.description),
            "body": views.condition(definition.body, scope),
        }


def _with_effect_blocks(action: View) -> View:
    """Effects that have the same variables go under one quantifier."""
    blocks = groupby(action["effects"], key=lambda effect: effect["typed"])
    return action | {"effect_blocks": [{"typed": typed, "effects": list(effects)} for typed, effects in blocks]}
