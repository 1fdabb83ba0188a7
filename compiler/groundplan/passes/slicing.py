"""Cuts the scene down to what can matter to the goal, and widens the cut when it has no plan."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import comb
from typing import Any

from groundplan.model.formula import (
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    all_of,
    any_of,
    conjuncts,
    is_ban,
    literals,
    nodes,
    terms,
)
from groundplan.model.rule import SUBJECT, RuleSet
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.passes.initial_state import NO_BINDING, InitialState, task_facts
from groundplan.passes.monitors import GoalMonitors
from groundplan.passes.selection import Selection, Selector, selector_for

NARROW, WIDE, WIDEST = 0, 1, 3

_MAX_WHOLE_OBJECTS = 60
_MAX_GOAL_CASES = 200


def slices(
    scene: Scene[Any], rules: RuleSet, goal: Formula, whole_scene: bool = False, restore: Sequence[str] = ()
) -> Iterator[Task | None]:
    """Ever larger tasks. A wider slice is tried before worse manners. None stands for a slice with no hope."""
    levels = [rules.relaxations[:count] for count in range(len(rules.relaxations) + 1)]
    if whole_scene:
        yield from (whole(scene, rules, goal, relaxations) for relaxations in levels)
        return
    for widths in (NARROW, WIDE), (WIDEST,):
        for relaxations in levels:
            previous = None
            for width in widths:
                task = cut(scene, rules, goal, relaxations, width, restore)
                if not (
                    task and previous and (task.action_objects, task.goal) == (previous.action_objects, previous.goal)
                ):
                    yield task
                if task is None:
                    break
                previous = task
    if len(scene.objects) <= _MAX_WHOLE_OBJECTS:
        yield whole(scene, rules, goal, rules.relaxations)


def cut(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    relaxations: tuple[str, ...],
    width: int,
    restore: Sequence[str] = (),
) -> Task | None:
    selector = selector_for(scene, rules, goal, relaxations, breadth=1 + width)
    selections = _select(selector, goal, 1 + width)
    if not selections:
        return None
    selected = _merged(selections)
    # Objects that are only to be avoided need not be handled.
    action_objects = {name for part in conjuncts(selected) if not is_ban(part) for name in terms(part)}
    action_objects.update(name for selection in selections for action in selection.support for name in action[1:])
    facts = selector.initial.facts if selected == goal else task_facts(scene, rules, selected, relaxations)
    initial = InitialState(rules, relaxations, facts, scene.objects)
    for kind in rules.always_include:
        if action_objects.isdisjoint(fitting := initial.witnesses(kind, SUBJECT)):
            action_objects.update(islice(initial.ranked(fitting), 1))
    if width > NARROW:
        action_objects.update(_spares(initial, action_objects, width))
    if restore:
        selected = _with_things_restored(selector, selected, sorted(action_objects), restore)
    return _task(initial, selected, sorted(action_objects.union(initial.schemas.constants)))


def _with_things_restored(
    selector: Selector, goal: Formula, action_objects: list[str], words: Sequence[str]
) -> Formula:
    """What the goal asks to have changed, in any of its stages, is left changed."""
    acted_on = {name for node in nodes(goal) if isinstance(node, Did) and node.positive for name in node.event[1:]}
    restored = []
    for thing in (thing for thing in action_objects if thing not in acted_on):
        wishes = [leaf for leaf in literals(goal) if leaf.fact[1:] == (thing,)]
        for fact in (Literal((word, thing)) for word in words):
            is_true = selector.initial.holds(selector.meaning(fact))
            if is_true and all(selector.select(And((wish, fact))) for wish in wishes):
                restored.append(fact)
    return all_of([goal, *restored])


def whole(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: tuple[str, ...]) -> Task | None:
    selector = selector_for(scene, rules, goal, relaxations)
    selections = _select(selector, goal, 1 + WIDEST)
    if not selections:
        return None
    cases = sum(comb(len(node.parts), node.count) if isinstance(node, AtLeast) else 1 for node in nodes(goal))
    kept = goal if cases <= _MAX_GOAL_CASES else _merged(selections)
    initial = InitialState(rules, relaxations, task_facts(scene, rules, kept, relaxations), scene.objects)
    is_exhaustive = kept is goal and relaxations == rules.relaxations and not rules.unknowns
    return _task(initial, kept, sorted(scene.objects), is_exhaustive)


def as_named(scene: Scene[Any], rules: RuleSet, goal: Formula, whole_scene: bool) -> Task:
    """The task of a goal that is known to have no plan, which therefore has no slice to speak of."""
    initial = InitialState(rules, (), task_facts(scene, rules, goal, ()), scene.objects)
    action_objects = scene.objects if whole_scene else {*terms(goal), *initial.schemas.constants}
    return _task(initial, goal, sorted(action_objects))


def _select(selector: Selector, goal: Formula, most: int) -> list[Selection]:
    selections = (selector.select(goal) for _ in range(most))
    return [selection for selection in selections if selection is not None]


def _merged(selections: list[Selection]) -> Formula:
    cases = [conjuncts(selection.goal) for selection in selections]
    common = [part for part in cases[0] if all(part in case for case in cases[1:])]
    return all_of([*common, any_of(all_of(part for part in case if part not in common) for case in cases)])


def _spares(initial: InitialState, kept: set[str], width: int) -> set[str]:
    """A few more objects of each kind that the rules list, and at the widest, one for every parameter."""
    widen_with: set[str] = set()
    for kind in initial.rules.widen_with:
        widen_with.update(islice(initial.ranked(set(initial.witnesses(kind, SUBJECT)) - kept), width + 1))
    for schema in filter(initial.is_live, initial.schemas.by_name.values()) if width == WIDEST else ():
        for parameter in schema.rule.parameters:
            fitting = initial.candidates(schema.static, parameter, NO_BINDING, movers=None)
            if (kept | widen_with).isdisjoint(fitting):
                widen_with.update(islice(initial.ranked(fitting), 1))
    return widen_with


def _task(initial: InitialState, goal: Formula, action_objects: list[str], is_exhaustive: bool = False) -> Task:
    marks = GoalMonitors(initial.rules)
    final = marks.compile(initial.rules.meaning(goal))
    return Task(
        rules=initial.rules,
        objects=initial.objects,
        facts=initial.facts,
        action_objects=tuple(action_objects),
        relaxations=initial.relaxations,
        goal=final,
        monitor_effects=marks.effects,
        monitor_rules=tuple(marks.rules),
        is_exhaustive=is_exhaustive,
    )
