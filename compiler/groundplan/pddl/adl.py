"""The adl dialect: lifted, and free of derived predicates, so that every engine that reads ADL can take it.

Actions take objects of the type `thing`, which are the slice's action objects. Quantifiers range over `entity`, which
adds the context objects.
"""

import math
from dataclasses import replace
from pathlib import Path

from msgspec.structs import replace as amend

from groundplan.model.formula import And, Exists, Formula, Literal, Or, all_of, conjuncts, literals, negate
from groundplan.model.rule import ROOT_TYPE, Definition, Rule
from groundplan.model.scene import AGENT
from groundplan.model.task import Task
from groundplan.passes.lifted.task import LiftedTask, basic_predicates
from groundplan.pddl.lifted import LiftedViews, comment, declared, meaning_of
from groundplan.pddl.views import Pddl, View, rendered

_IS_AGENT = "is_agent:"
_MAX_CASES = 16
_MANY_OBJECTS = 40


def render_adl(task: Task, lifted: LiftedTask, templates: Path | None, costs: bool) -> Pddl:
    lifted = _shielded_task(lifted)
    domain = lifted.domain
    views = LiftedViews(domain, costs, {ROOT_TYPE: "entity"})
    names = views.names
    described: set[str] = set()
    actions = [views.action(action) | _listed_in(action, lifted, views, described) for action in domain.actions]
    constants = sorted(names.objects)
    # A pruned domain limits each action's arguments itself.
    things = set(task.action_objects).intersection(lifted.objects)
    objects = [name for name in lifted.objects if name not in constants]
    functions = {each.cost[0]: len(each.cost) - 1 for each in domain.actions if not isinstance(each.cost, int)}
    functions = functions if views.has_costs else {}
    view = {
        "domain": names.domain,
        "constants": [
            {"name": names.term(name), "object": name, "type": "thing" if name in things else "entity"}
            for name in constants
        ],
        "actions": actions,
        "action_objects": [names.term(name) for name in objects if name in things],
        "context_objects": [names.term(name) for name in objects if name not in things],
        "goal": views.goal(lifted.goal),
        "init": [names.atom(fact) for fact in sorted(lifted.init)],
        "has_costs": views.has_costs,
        "functions": [
            names.function((name, *"xyzuvw"[:arity]), {each: f"?{each}" for each in "xyzuvw"})
            for name, arity in functions.items()
        ],
        "values": views.function_values(
            task.facts, {name: [sorted(things)] * arity for name, arity in functions.items()}
        ),
    }
    view |= {"predicates": names.declarations(), "requirements": views.requirements()}
    view |= {"things": view["action_objects"], "scenery": view["context_objects"]}  # as older templates spell them
    return rendered("adl", view, views.legend(), templates)


def _listed_in(action: Rule, lifted: LiftedTask, views: LiftedViews, described: set[str]) -> View:
    """What the listed predicates mean that this action is the first to use."""
    conditions = action.requires, *(effect.condition for effect in action.effects)
    used = dict.fromkeys(leaf.fact[0] for condition in conditions for leaf in literals(condition))
    meanings = []
    for name in (name for name in used if name in lifted.domain.listed and name not in described):
        described.add(name)
        definition = lifted.domain.listed[name]
        atom = views.names.atom((name, *definition.parameters), declared({}, definition.parameters))
        meanings.append({"atom": atom, "meaning": " ".join(comment(meaning_of(definition)))})
    return {"static_predicates": meanings, "shorthands": meanings}  # the second is how older templates spell it


def _shielded_task(lifted: LiftedTask) -> LiftedTask:
    """The task with each condition that Fast Downward would multiply out put under a universal quantifier.

    Its translator makes an axiom of such a condition. Otherwise it copies an action for each combination of
    alternatives, and an effect for each tuple of objects that its quantifiers could take.
    """
    is_large = lifted.domain.is_for_one_task and len(lifted.objects) > _MANY_OBJECTS
    most_in_precondition = 0 if is_large else math.inf
    actions = tuple(
        amend(
            action,
            requires=_shielded(action.requires, most_variables=most_in_precondition),
            effects=tuple(amend(each, condition=_shielded(each.condition, 1)) for each in action.effects),
        )
        for action in lifted.domain.actions
    )
    is_agent = Definition(("?x",), Literal(("=", "?x", AGENT)))
    domain = replace(lifted.domain, actions=actions, listed={**lifted.domain.listed, _IS_AGENT: is_agent})
    if _IS_AGENT not in basic_predicates(domain, lifted.goal):
        return lifted
    return replace(lifted, domain=domain, init=lifted.init | {(_IS_AGENT, AGENT)})


def _shielded(condition: Formula, most_variables: float) -> Formula:
    parts = list(conjuncts(condition))
    for size, limit in (_variables, most_variables), (_cases, _MAX_CASES):
        while size(And(tuple(parts))) > limit:
            worst = max(parts, key=size)
            denial = And((Literal((_IS_AGENT, "?agent")), negate(worst)))
            parts[parts.index(worst)] = Exists("?agent", denial, positive=False)
    return all_of(parts)


def _cases(condition: Formula) -> int:
    """The clauses of its disjunctive normal form."""
    match condition:
        case And(parts):
            return math.prod(map(_cases, parts))
        case Or(parts):
            return sum(map(_cases, parts))
        case Exists(body=body, positive=True):
            return _cases(body)
    return 1


def _variables(condition: Formula) -> int:
    """The most existential variables that one of those clauses has."""
    match condition:
        case And(parts):
            return sum(map(_variables, parts))
        case Or(parts):
            return max(map(_variables, parts), default=0)
        case Exists(body=body, count=count, positive=True):
            return count + _variables(body)
    return 0
