"""The strips dialect: a ground task with one action for each operator, for planners that read nothing richer."""

from collections import Counter
from pathlib import Path

from groundplan.model.rule import Action
from groundplan.model.task import Task
from groundplan.passes.literals import members
from groundplan.passes.lowering import Strips
from groundplan.pddl.names import Legend
from groundplan.pddl.views import Names, Pddl, rendered

_NOTHING_TO_DO = ("nothing_to_do",)


def render_strips(task: Task, strips: Strips, templates: Path | None = None, costs: bool = False) -> Pddl:
    """With `costs`, it has action costs if a planner needs them to find a cheapest plan."""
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
        actions.append({"name": name, "is_bookkeeping": operator.is_bookkeeping, "cost": operator.cost, **parts})
    init, goal = ([atoms[fact] for fact in members(facts)] for facts in (strips.init, strips.goal))
    if not goal:  # Fast Downward turns an empty goal into an axiom, which LM-cut refuses
        init = goal = [names.atom(_NOTHING_TO_DO)]
    view = {
        "domain": names.domain,
        "constants": sorted(names.objects.values()),
        "predicates": names.declarations(),
        "actions": actions,
        "init": init,
        "goal": goal,
        "has_costs": costs and not strips.shortest_is_cheapest,
    }
    return rendered("strips", view, Legend(legend, {}), templates)
