"""The unpruned task: a domain that serves every scene, and a problem with the objects that its conditions look at.

Only a slice's action objects may be given to actions. For the context objects, the problem lacks what their own actions
would look at, so a plan that acted on one might fail in the scene.
"""

from collections.abc import Iterable
from itertools import product

from msgspec.structs import replace

from groundplan.model.formula import TRUE, Formula, Literal, all_of, conjuncts, terms
from groundplan.model.rule import Definition, Rule, show_condition
from groundplan.model.task import Task
from groundplan.passes.lifted.constants import Constants
from groundplan.passes.lifted.context import Context
from groundplan.passes.lifted.goal import plain_goal
from groundplan.passes.lifted.inlining import definitions_used
from groundplan.passes.lifted.listing import without_derived
from groundplan.passes.lifted.task import (
    LiftedDomain,
    LiftedTask,
    basic_predicates,
    constants_of,
    domain_and_goal,
    may,
    with_plain_words_written_out,
)

USABLE = "usable:"
_USABLE = Definition(("?x",), Literal((USABLE, "?x")), "actions may be given x. Other objects are only looked at")


def unpruned(task: Task, keeps_derived: bool) -> LiftedTask:
    return _with_derived_predicates(task) if keeps_derived else _without_derived_predicates(task)


def _with_derived_predicates(task: Task) -> LiftedTask:
    """The simulator's layer of the rules."""
    domain, goal = domain_and_goal(task, with_preferences=False)
    constants = _constants(task, domain)
    goal = plain_goal(goal, domain, constants, keeps_derived=True)
    objects = _objects(task, domain, goal, constants)
    domain = published(domain)
    init = constants.initial_facts(basic_predicates(domain, goal) - {USABLE}, objects)
    usable = ((USABLE, name) for name in task.action_objects)
    return LiftedTask(domain, tuple(sorted(objects)), frozenset([*init, *usable]), goal)


def _without_derived_predicates(task: Task) -> LiftedTask:
    """The rules with their preferences, as they stand at the task's relaxation level."""
    as_written, goal = domain_and_goal(task, with_preferences=True)
    domain = without_derived(as_written)
    constants = _constants(task, domain)
    goal = plain_goal(goal, as_written, constants.reading(as_written), keeps_derived=False)
    objects = _objects(task, domain, goal, constants)
    of_arguments = {may(action) for action in domain.actions} & domain.listed.keys()
    init = [
        *constants.initial_facts(basic_predicates(domain, goal) - of_arguments, objects),
        *constants.initial_facts(of_arguments, set(task.action_objects)),
    ]
    return LiftedTask(domain, tuple(sorted(objects)), frozenset(init), goal)


def published(domain: LiftedDomain) -> LiftedDomain:
    """With the derived predicates that actions and goals can use, and with actions limited to usable objects."""
    domain = LiftedDomain(domain.rules, _without_dominated(domain.actions), domain.derived)
    words = [Literal((word, *each.parameters)) for word, each in domain.rules.words.items()]
    of_goals = [with_plain_words_written_out(word, domain.derived) for word in words]
    used = definitions_used([*of_goals, *domain.conditions()], domain.derived)
    actions = tuple(
        replace(action, requires=all_of([*(Literal((USABLE, each)) for each in action.parameters), action.requires]))
        for action in domain.actions
    )
    derived = {name: definition for name, definition in domain.derived.items() if name in used}
    return LiftedDomain(domain.rules, actions, derived, {USABLE: _USABLE}, tuple(of_goals))


def _without_dominated(actions: Iterable[Rule]) -> tuple[Rule, ...]:
    """An action that does what an earlier one does, and needs no less, is left to a comment on that one."""
    kept: list[Rule] = []
    for action in actions:
        place = next((place for place, earlier in enumerate(kept) if _dominates(earlier, action)), None)
        if place is None:
            kept.append(action)
            continue
        more = all_of(part for part in conjuncts(action.requires) if part not in conjuncts(kept[place].requires))
        also = "" if more == TRUE else f", but also requires {show_condition(more)}"
        note = f"The verb {action.emits[0][0]} does the same{also}."
        kept[place] = replace(kept[place], description=f"{kept[place].description}\n{note}".strip())
    return tuple(kept)


def _dominates(one: Rule, other: Rule) -> bool:
    """The other must emit one verb, for the comment to name."""
    is_alike = (one.parameters, set(one.effects), one.cost) == (other.parameters, set(other.effects), other.cost)
    is_no_stricter = set(conjuncts(one.requires)) <= set(conjuncts(other.requires))
    return is_alike and is_no_stricter and len(other.emits) == 1 and set(one.assumptions) <= set(other.assumptions)


def _is_whole_scene(task: Task) -> bool:
    return set(task.objects) <= set(task.action_objects)


def _constants(task: Task, domain: LiftedDomain) -> Constants:
    """A whole scene has too many actions to find out which facts they change."""
    constants = Constants(task, domain)
    return constants if _is_whole_scene(task) else constants.under(constants.instances())


def _objects(task: Task, domain: LiftedDomain, goal: Formula, constants: Constants) -> set[str]:
    """The action objects and their context."""
    known = constants_of(task, domain).union(task.action_objects, terms(goal))
    if _is_whole_scene(task):
        return known
    # An action that can never apply must come out so in the problem too, so every precondition is followed.
    preconditions = [
        (action.requires, dict(zip(action.parameters, arguments, strict=True)))
        for action in domain.actions
        for arguments in product(task.action_objects, repeat=len(action.parameters))
    ]
    context = Context(domain, constants, known, watched=domain.fluents)
    context.close([(goal, {}), *preconditions], constants.instances())
    return context.objects
