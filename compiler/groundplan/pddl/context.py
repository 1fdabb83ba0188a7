"""Finds a task's context objects: those outside the slice that its conditions look at.

A condition such as "x is in nothing closed" depends on a cupboard that no action is given. Lifted PDDL has to declare
that cupboard, or the condition would come out differently. So every quantifier of the goal, and of each action that
can apply, adds its candidates. A quantified effect may then range over those and look at more, hence the fixpoint.
"""

from itertools import product

from groundplan.model.formula import And, AtLeast, Binding, Exists, Formula, Or, nodes, terms
from groundplan.model.task import Task
from groundplan.passes.initial_state import NO_BINDING, NOW, InitialStateIndex


def context_objects(task: Task) -> list[str]:
    if len(task.action_objects) == len(task.objects):
        return []
    initial = InitialStateIndex.of(task)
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
    achievers = [achiever for achievers in initial.schemas.achievers.values() for achiever in achievers]
    quantifying = [
        achiever for achiever in achievers if any(isinstance(node, Exists) for node in nodes(achiever.effect.condition))
    ]
    size = 0
    while size < len(seen):
        size, known = len(seen), frozenset(seen)
        for achiever in quantifying:
            for binding, inner in product(possible[achiever.schema], _bindings(achiever.effect.variables, known)):
                if initial.holds(achiever.static, whole := {**binding, **inner}):
                    look(achiever.effect.condition, whole)
    return sorted(seen - action_objects)


def _bindings(variables: tuple[str, ...], objects: frozenset[str]) -> list[Binding]:
    return [dict(zip(variables, names, strict=True)) for names in product(objects, repeat=len(variables))]
