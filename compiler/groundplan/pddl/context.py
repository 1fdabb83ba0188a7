"""Finds the objects outside a slice that its conditions look at. Lifted PDDL has to declare them."""

from itertools import product

from groundplan.model.formula import And, AtLeast, Binding, Exists, Formula, Or, nodes, terms
from groundplan.model.task import Task
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialState


def context_objects(task: Task) -> list[str]:
    if len(task.action_objects) == len(task.objects):
        return []
    initial = InitialState(task.rules, task.relaxations, task.facts, task.objects)
    action_objects = frozenset(task.action_objects)
    seen = set(action_objects)

    def look(formula: Formula, binding: Binding) -> None:
        match formula:
            case And(parts) | Or(parts) | AtLeast(_, parts):
                for part in parts:
                    look(part, binding)
            case Exists(variable, body):
                names = initial.candidates(body, variable, binding, action_objects)
                if names is initial.objects:  # nothing narrows it, so take those that count at the start
                    names = action_objects.union(initial.candidates(body, variable, binding, NOW))
                seen.update(names)
                for name in names:
                    look(body, {**binding, variable: name})

    goals = [task.goal, *(rule.requires for rule in task.monitor_rules)]
    goals += [effect.condition for effects in task.monitor_effects.values() for effect in effects]
    for goal in goals:
        seen.update(term for term in terms(goal) if term in task.objects)
        look(goal, NO_BINDING)

    possible = {
        schema: [
            binding
            for binding in _bindings(schema.rule.parameters, action_objects)
            if initial.holds(schema.static, binding)
        ]
        for schema in initial.schemas.by_name.values()
    }
    for schema, bindings in possible.items():
        for binding in bindings:
            look(schema.precondition, binding)
    causes = [cause for causes in initial.schemas.causes.values() for cause in causes]
    quantifying = [cause for cause in causes if any(isinstance(node, Exists) for node in nodes(cause.effect.condition))]
    size = 0
    while size < len(seen):
        size, known = len(seen), frozenset(seen)
        for cause in quantifying:
            for binding, inner in product(possible[cause.schema], _bindings(cause.effect.variables, known)):
                if initial.holds(cause.static, whole := {**binding, **inner}):
                    look(cause.effect.condition, whole)
    return sorted(seen - action_objects)


def _bindings(variables: tuple[str, ...], objects: frozenset[str]) -> list[Binding]:
    return [dict(zip(variables, names, strict=True)) for names in product(objects, repeat=len(variables))]
