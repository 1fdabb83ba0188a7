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
from groundplan.pddl.marks import Marks
from groundplan.pddl.regression import Regression
from groundplan.pddl.selection import Selection, Selector
from groundplan.pddl.situation import NO_BINDING, Situation, task_facts

NARROW, WIDE, WIDEST = 0, 1, 3

_MAX_WHOLE_OBJECTS = 60
_MAX_GOAL_CASES = 200


def selector_for(
    scene: Scene[Any], rules: RuleSet, goal: Formula, liberties: tuple[str, ...], breadth: int = 1
) -> Selector:
    situation = Situation(rules, liberties, task_facts(scene, rules, goal, liberties), scene.objects)
    banned = [part.event for part in conjuncts(goal) if is_ban(part)]
    return Selector(situation, Regression(situation, banned, breadth))


def slices(
    scene: Scene[Any], rules: RuleSet, goal: Formula, whole_scene: bool = False, restore: Sequence[str] = ()
) -> Iterator[Task | None]:
    """Ever larger tasks. A wider slice is tried before worse manners. None stands for a slice with no hope."""
    levels = [rules.liberties[:count] for count in range(len(rules.liberties) + 1)]
    if whole_scene:
        yield from (whole(scene, rules, goal, liberties) for liberties in levels)
        return
    for widths in (NARROW, WIDE), (WIDEST,):
        for liberties in levels:
            previous = None
            for width in widths:
                task = cut(scene, rules, goal, liberties, width, restore)
                if not (task and previous and (task.things, task.goal) == (previous.things, previous.goal)):
                    yield task
                if task is None:
                    break
                previous = task
    if len(scene.objects) <= _MAX_WHOLE_OBJECTS:
        yield whole(scene, rules, goal, rules.liberties)


def cut(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    liberties: tuple[str, ...],
    width: int,
    restore: Sequence[str] = (),
) -> Task | None:
    selector = selector_for(scene, rules, goal, liberties, breadth=1 + width)
    selections = _select(selector, goal, 1 + width)
    if not selections:
        return None
    selected = _merged(selections)
    # Objects that are only to be avoided need not be handled.
    things = {name for part in conjuncts(selected) if not is_ban(part) for name in terms(part)}
    things.update(name for selection in selections for action in selection.support for name in action[1:])
    facts = selector.situation.facts if selected == goal else task_facts(scene, rules, selected, liberties)
    situation = Situation(rules, liberties, facts, scene.objects)
    for kind in rules.staples:
        if things.isdisjoint(fitting := situation.witnesses(kind, SUBJECT)):
            things.update(islice(situation.ranked(fitting), 1))
    if width > NARROW:
        things.update(_spares(situation, things, width))
    if restore:
        selected = _with_things_restored(selector, selected, sorted(things), restore)
    return _task(situation, selected, sorted(things.union(situation.schemas.constants)))


def _with_things_restored(selector: Selector, goal: Formula, things: list[str], words: Sequence[str]) -> Formula:
    """What the goal asks to have changed, in any of its stages, is left changed."""
    acted_on = {name for node in nodes(goal) if isinstance(node, Did) and node.positive for name in node.event[1:]}
    restored = []
    for thing in (thing for thing in things if thing not in acted_on):
        wishes = [leaf for leaf in literals(goal) if leaf.fact[1:] == (thing,)]
        for fact in (Literal((word, thing)) for word in words):
            is_true = selector.situation.holds(selector.meaning(fact))
            if is_true and all(selector.select(And((wish, fact))) for wish in wishes):
                restored.append(fact)
    return all_of([goal, *restored])


def whole(scene: Scene[Any], rules: RuleSet, goal: Formula, liberties: tuple[str, ...]) -> Task | None:
    selector = selector_for(scene, rules, goal, liberties)
    selections = _select(selector, goal, 1 + WIDEST)
    if not selections:
        return None
    cases = sum(comb(len(node.parts), node.count) if isinstance(node, AtLeast) else 1 for node in nodes(goal))
    kept = goal if cases <= _MAX_GOAL_CASES else _merged(selections)
    situation = Situation(rules, liberties, task_facts(scene, rules, kept, liberties), scene.objects)
    is_exhaustive = kept is goal and liberties == rules.liberties and not rules.unknowns
    return _task(situation, kept, sorted(scene.objects), is_exhaustive)


def as_named(scene: Scene[Any], rules: RuleSet, goal: Formula, whole_scene: bool) -> Task:
    """The task of a goal that is known to have no plan, which therefore has no slice to speak of."""
    situation = Situation(rules, (), task_facts(scene, rules, goal, ()), scene.objects)
    things = scene.objects if whole_scene else {*terms(goal), *situation.schemas.constants}
    return _task(situation, goal, sorted(things))


def _select(selector: Selector, goal: Formula, most: int) -> list[Selection]:
    selections = (selector.select(goal) for _ in range(most))
    return [selection for selection in selections if selection is not None]


def _merged(selections: list[Selection]) -> Formula:
    cases = [conjuncts(selection.goal) for selection in selections]
    common = [part for part in cases[0] if all(part in case for case in cases[1:])]
    return all_of([*common, any_of(all_of(part for part in case if part not in common) for case in cases)])


def _spares(situation: Situation, kept: set[str], width: int) -> set[str]:
    """A few more objects of each kind that the rules list, and at the widest, one for every parameter."""
    spares: set[str] = set()
    for kind in situation.rules.spares:
        spares.update(islice(situation.ranked(set(situation.witnesses(kind, SUBJECT)) - kept), width + 1))
    for schema in filter(situation.is_live, situation.schemas.by_name.values()) if width == WIDEST else ():
        for parameter in schema.rule.parameters:
            fitting = situation.candidates(schema.static, parameter, NO_BINDING, movers=None)
            if (kept | spares).isdisjoint(fitting):
                spares.update(islice(situation.ranked(fitting), 1))
    return spares


def _task(situation: Situation, goal: Formula, things: list[str], is_exhaustive: bool = False) -> Task:
    marks = Marks(situation.rules)
    final = marks.compile(situation.rules.meaning(goal))
    return Task(
        rules=situation.rules,
        objects=situation.objects,
        facts=situation.facts,
        things=tuple(things),
        liberties=situation.liberties,
        goal=final,
        marking_effects=marks.effects,
        marking_rules=tuple(marks.rules),
        is_exhaustive=is_exhaustive,
    )
