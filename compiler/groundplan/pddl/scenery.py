"""Finds the objects outside a slice that its conditions look at. Lifted PDDL has to declare them."""

from itertools import product

from groundplan.model.formula import And, AtLeast, Binding, Exists, Formula, Or, nodes, terms
from groundplan.model.task import Task
from groundplan.pddl.situation import NO_BINDING, NOW, Situation


def find_scenery(task: Task) -> list[str]:
    if len(task.things) == len(task.objects):
        return []
    situation = Situation(task.rules, task.liberties, task.facts, task.objects)
    things = frozenset(task.things)
    seen = set(things)

    def look(formula: Formula, binding: Binding) -> None:
        match formula:
            case And(parts) | Or(parts) | AtLeast(_, parts):
                for part in parts:
                    look(part, binding)
            case Exists(variable, body):
                names = situation.candidates(body, variable, binding, things)
                if names is situation.objects:  # nothing narrows it, so take those that count at the start
                    names = things.union(situation.candidates(body, variable, binding, NOW))
                seen.update(names)
                for name in names:
                    look(body, {**binding, variable: name})

    goals = [task.goal, *(rule.requires for rule in task.marking_rules)]
    goals += [effect.condition for effects in task.marking_effects.values() for effect in effects]
    for goal in goals:
        seen.update(term for term in terms(goal) if term in task.objects)
        look(goal, NO_BINDING)

    possible = {
        schema: [
            binding for binding in _bindings(schema.rule.parameters, things) if situation.holds(schema.static, binding)
        ]
        for schema in situation.schemas.by_name.values()
    }
    for schema, bindings in possible.items():
        for binding in bindings:
            look(schema.precondition, binding)
    causes = [cause for causes in situation.schemas.causes.values() for cause in causes]
    quantifying = [cause for cause in causes if any(isinstance(node, Exists) for node in nodes(cause.effect.condition))]
    size = 0
    while size < len(seen):
        size, known = len(seen), frozenset(seen)
        for cause in quantifying:
            for binding, inner in product(possible[cause.schema], _bindings(cause.effect.variables, known)):
                if situation.holds(cause.static, whole := {**binding, **inner}):
                    look(cause.effect.condition, whole)
    return sorted(seen - things)


def _bindings(variables: tuple[str, ...], objects: frozenset[str]) -> list[Binding]:
    return [dict(zip(variables, names, strict=True)) for names in product(objects, repeat=len(variables))]
