"""The strips dialect: a ground task with one action for each operator, for planners that read nothing richer."""

from collections import Counter
from pathlib import Path

from groundplan.model.rule import Action
from groundplan.model.task import Task
from groundplan.passes.literals import members
from groundplan.passes.lowering import Strips
from groundplan.pddl.names import Legend
from groundplan.pddl.views import Names, Pddl, rendered


def render_strips(task: Task, strips: Strips, templates: Path | None = None) -> Pddl:
    names = Names(task.rules)
    atoms = {
        fact: names.atom(literal.fact if literal.positive else (f"not:{literal.fact[0]}", *literal.fact[1:]))
        for fact, literal in strips.facts.items()
    }
    cases: Counter[Action] = Counter()
    actions, legend = [], {}
    for operator in strips.operators:
        cases[operator.action] += 1
        case = f" case {cases[operator.action]}" if cases[operator.action] > 1 else ""
        name = names.action(" ".join(operator.action) + case)
        legend[name] = (operator.action, 0)
        sets = {"precondition": operator.pre, "adds": operator.add, "deletes": operator.delete}
        parts = {key: [atoms[fact] for fact in members(facts)] for key, facts in sets.items()}
        actions.append({"name": name, "is_bookkeeping": operator.action[0] not in task.rules.rules, **parts})
    view = {
        "domain": names.domain,
        "constants": sorted(names.objects.values()),
        "predicates": names.declarations(),
        "actions": actions,
        "init": [atoms[fact] for fact in members(strips.init)],
        "goal": [atoms[fact] for fact in members(strips.goal)],
    }
    return rendered("strips", view, Legend(legend, {}), templates)
