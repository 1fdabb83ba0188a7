"""The adl dialect: lifted, and free of derived predicates, so that every engine that reads ADL can take it.

Actions take objects of the type `thing`, which are the slice's action objects. Quantifiers range over `entity`, which
adds the context objects.
"""

from collections.abc import Iterator
from pathlib import Path

from groundplan.model.formula import literals
from groundplan.model.task import Task
from groundplan.passes.lifted.engines import with_large_conditions_shielded, with_universals_on_copies
from groundplan.passes.lifted.task import LiftedDomain, LiftedTask
from groundplan.pddl.lifted import LiftedViews, comment_line, declared, meaning_of
from groundplan.pddl.views import Pddl, View, rendered


def render_adl(task: Task, lifted: LiftedTask, templates: Path | None, costs: bool) -> Pddl:
    lifted = with_universals_on_copies(with_large_conditions_shielded(lifted))
    views = LiftedViews(lifted.domain, costs, root_type="entity")
    names, things = views.names, set(task.action_objects).intersection(lifted.objects)

    # Objects are named on first use, so those that have a name after the actions are the domain's constants.
    actions = list(_actions(lifted.domain, views))
    constants = sorted(names.objects)
    objects = [name for name in lifted.objects if name not in constants]
    functions = {name: task.rules.as_written().functions[name].parameters for name in names.functions}
    view = {
        "domain": names.domain,
        "constants": [
            {"name": names.term(name), "object": name, "type": "thing" if name in things else "entity"}
            for name in constants
        ],
        "is_pruned": lifted.domain.is_for_one_task,
        "has_costs": views.has_costs,
        "functions": [names.function((name, *each), declared({}, each)) for name, each in functions.items()],
        "actions": actions,
        "action_objects": [names.term(name) for name in objects if name in things],
        "context_objects": [names.term(name) for name in objects if name not in things],
        "init": [names.atom(fact) for fact in sorted(lifted.init)],
        "values": views.values(task.facts, {name: [sorted(things)] * len(each) for name, each in functions.items()}),
        "goal": views.goal(lifted.goal),
    }
    view |= {"predicates": names.declarations(), "requirements": views.requirements()}
    view |= {"things": view["action_objects"], "scenery": view["context_objects"]}  # as older templates spell them
    return rendered("adl", view, views.legend(), templates)


def _actions(domain: LiftedDomain, views: LiftedViews) -> Iterator[View]:
    """Each with the meanings of the listed predicates that it is the first to use."""
    undescribed = dict(domain.listed)
    for action in domain.actions:
        view, meanings = views.action(action), []
        conditions = action.requires, *(effect.condition for effect in action.effects)
        for name, *_ in (leaf.fact for condition in conditions for leaf in literals(condition)):
            if definition := undescribed.pop(name, None):
                atom = views.names.atom((name, *definition.parameters), declared({}, definition.parameters))
                meanings.append({"atom": atom, "meaning": comment_line(meaning_of(definition))})
        yield view | {"static_predicates": meanings, "shorthands": meanings}  # the second as older templates spell it
