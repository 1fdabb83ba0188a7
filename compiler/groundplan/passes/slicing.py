"""Slicing: cut the scene down to the objects that can matter to the goal, and widen the cut when it has no plan.

The narrowest slice has the objects of the selected goal and of its relaxed plan. A relaxed plan ignores deletes, so it
misses what is needed only to undo something, such as a table on which to free a hand. The rules' `always_include` and
`widen_with` name such objects. A wider slice also takes several selections and several relaxed plans.

A slice limits only which objects may be the arguments of actions. Conditions are still evaluated on the whole scene,
so a plan for a slice is a plan for the scene. A slice without a plan proves nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from math import comb
from typing import Any

from msgspec import Struct

from groundplan.model.formula import (
    And,
    AtLeast,
    Binding,
    Did,
    Formula,
    Literal,
    all_of,
    any_of,
    conjuncts,
    has_history,
    is_ban,
    literals,
    nodes,
    substitute,
    terms,
)
from groundplan.model.rule import SUBJECT, Action, RuleSet
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.passes.initial_state import NO_BINDING, InitialStateIndex, task_facts
from groundplan.passes.monitors import GoalMonitors
from groundplan.passes.schemas import schemas_of
from groundplan.passes.selection import Selection, Selector, selector_for

NARROW, WIDE, WIDEST = 0, 1, 3
"""A slice's width: how many alternatives it has beyond the first, for the goal and for each relaxed plan."""

_MAX_WHOLE_OBJECTS = 60
_MAX_GOAL_CASES = 200


class Slice(Struct, frozen=True):
    """All that tells one task on a scene from another. Unlike the task, it can be sent to another process."""

    goal: Formula
    action_objects: tuple[str, ...]
    relaxations: tuple[str, ...]
    restored: tuple[Literal, ...] = ()
    """What is true at the start and is to be true again at the end. The rules do not see it as wanted."""

    @classmethod
    def of(cls, task: Task) -> "Slice":
        return cls(task.worded_goal, task.action_objects, task.relaxations)

    def task(self, scene: Scene[Any], rules: RuleSet) -> Task:
        facts = task_facts(scene, rules, self.goal, self.relaxations)
        goal, monitors = all_of([self.goal, *self.restored]), GoalMonitors(rules)
        final = monitors.compile(rules.meaning(goal)) if has_history(goal) else rules.meaning(goal)
        return Task(
            rules=rules,
            objects=scene.objects,
            facts=facts,
            action_objects=self.action_objects,
            relaxations=self.relaxations,
            worded_goal=goal,
            goal=final,
            monitor_effects=monitors.effects,
            monitor_rules=tuple(monitors.rules),
        )

    def renamed(self, names: Binding) -> "Slice":
        objects = tuple(sorted(map(names.__getitem__, self.action_objects)))
        restored = sorted((Literal((leaf.fact[0], names[leaf.fact[1]])) for leaf in self.restored), key=_subject)
        return Slice(substitute(self.goal, names), objects, self.relaxations, tuple(restored))


def _subject(leaf: Literal) -> str:
    return leaf.fact[1]


def slices(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    whole_scene: bool = False,
    restore: tuple[str, ...] = (),
    exempt: Collection[str] = (),
    first: Slice | None = None,
) -> Iterator[Slice | None]:
    """The slices to try in turn. None stands for a relaxation level at which the goal has no relaxed plan.

    First each relaxation level is tried with a narrow and then a wide slice, so a preference is given up only when a
    wide slice does not help. Then each level is tried again at the widest. Last comes the whole scene, if it is small.

    `first` is the narrow slice of the first level, if the caller has it already.
    """
    levels = [rules.relaxations[:count] for count in range(len(rules.relaxations) + 1)]
    if whole_scene:
        yield from (whole(scene, rules, goal, relaxations) for relaxations in levels)
        return
    for widths in (NARROW, WIDE), (WIDEST,):
        for relaxations in levels:
            previous = None
            for width in widths:
                piece, first = first or cut(scene, rules, goal, relaxations, width, restore, exempt), None
                if piece is None:
                    yield None
                    break
                if piece != previous:
                    yield piece
                previous = piece
    if len(scene.objects) <= _MAX_WHOLE_OBJECTS:
        yield whole(scene, rules, goal, rules.relaxations)


def most_before_widest(rules: RuleSet) -> int:
    """How many of `slices` may come before the widest: a narrow and a wide one at each relaxation level."""
    return 2 * (len(rules.relaxations) + 1)


def cut(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    relaxations: tuple[str, ...],
    width: int,
    restore: tuple[str, ...] = (),
    exempt: Collection[str] = (),
) -> Slice | None:
    """One slice. None if no selection of the goal has a relaxed plan at this relaxation level."""
    selector = selector_for(scene, rules, goal, relaxations, breadth=1 + width)
    selections = _select(selector, goal, 1 + width)
    if not selections:
        return None
    selected = _merged([selection.goal for selection in selections])
    action_objects = _objects_of(selected, (action for selection in selections for action in selection.plan))
    if width > NARROW or rules.always_include:
        # From here on, what the rules see as wanted is the selected goal and not all its alternatives.
        initial = selector.initial if selected == goal else _index(scene, rules, selected, relaxations)
        action_objects = _widened(initial, action_objects, width)
    restored = _to_restore(selector, selected, action_objects.difference(exempt), restore) if restore else ()
    action_objects.update(selector.initial.schemas.constants)
    return Slice(selected, tuple(sorted(action_objects)), relaxations, restored)


def with_choices(
    scene: Scene[Any],
    rules: RuleSet,
    goal: Formula,
    relaxations: tuple[str, ...],
    solution: tuple[Formula, Sequence[Action]],
    distractors: int,
) -> Task:
    """A slice for planners to be compared on. It has a known solution, and is not cut down to that.

    The solution is a selection of the goal and a plan for it. The slice also has the other selections that the widest
    slice would, a second way to each subgoal, the extra objects of a wide slice, and `distractors` more.
    """
    solved, plan = solution
    selections = _select(selector_for(scene, rules, goal, relaxations, breadth=1 + WIDE), goal, 1 + WIDEST)
    selected = _merged([solved, *(selection.goal for selection in selections)])
    initial = _index(scene, rules, selected, relaxations)
    needed = _objects_of(selected, chain(plan, *(selection.plan for selection in selections)))
    action_objects = _widened(initial, needed & scene.objects.keys(), WIDE).union(initial.schemas.constants)
    action_objects.update(_distractors(initial, action_objects, distractors))
    return Slice(selected, tuple(sorted(action_objects)), relaxations).task(scene, rules)


def _index(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: tuple[str, ...]) -> InitialStateIndex:
    return InitialStateIndex(rules, relaxations, task_facts(scene, rules, goal, relaxations), scene.objects)


def _objects_of(goal: Formula, actions: Iterable[Action]) -> set[str]:
    """Objects that are only to be avoided need not be handled."""
    named = {name for part in conjuncts(goal) if not is_ban(part) for name in terms(part)}
    return named.union(name for action in actions for name in action[1:])


def _widened(initial: InitialStateIndex, needed: set[str], width: int) -> set[str]:
    action_objects = set(needed)
    for kind in initial.rules.always_include:
        condition = initial.compiled(kind)
        possible = condition.candidates(initial, SUBJECT, NO_BINDING, None)
        if not any(condition.holds(initial, {SUBJECT: name}) for name in sorted(action_objects) if name in possible):
            witnesses = (name for name in initial.ranked(possible) if condition.holds(initial, {SUBJECT: name}))
            action_objects.update(islice(witnesses, 1))
    if width > NARROW:
        action_objects.update(_extra_objects(initial, action_objects, width))
    return action_objects


def _distractors(initial: InitialStateIndex, kept: set[str], count: int) -> list[str]:
    """One of each kind that the rules widen with, in turn, since those are of some use to a plan. Then any others."""
    by_kind = [initial.ranked_witnesses(kind) for kind in initial.rules.widen_with]
    in_turn = chain(*zip_longest(*by_kind), initial.ranked(initial.objects)) if count else ()
    return [name for name in dict.fromkeys(in_turn) if name is not None and name not in kept][:count]


def _to_restore(
    selector: Selector, goal: Formula, action_objects: set[str], words: Sequence[str]
) -> tuple[Literal, ...]:
    """What these words say of the slice at the start.

    What the goal asks to have changed, in any of its stages, is left changed.
    """
    acted_on = {name for node in nodes(goal) if isinstance(node, Did) and node.positive for name in node.event[1:]}
    things = frozenset(action_objects) - acted_on
    having = {word: _having(selector.initial, word, things) for word in words}
    restored = []
    for thing in sorted(things):
        for fact in (Literal((word, thing)) for word in words if thing in having[word]):
            wishes = [leaf for leaf in literals(goal) if leaf.fact[1:] == (thing,)]
            if all(selector.select(And((wish, fact))) for wish in wishes):
                restored.append(fact)
    return tuple(restored)


def _having(initial: InitialStateIndex, word: str, things: frozenset[str]) -> list[str]:
    """Those of the things of which a goal word is true at the start."""
    definition = initial.rules.word(word, True)
    (subject,), condition = definition.parameters, initial.compiled(definition.body)
    if (possible := condition.narrow(initial, subject, NO_BINDING, None)) is not None:
        things &= possible
    return [name for name in sorted(things) if condition.holds(initial, {subject: name})]


def whole(scene: Scene[Any], rules: RuleSet, goal: Formula, relaxations: tuple[str, ...]) -> Slice | None:
    """The slice in which every object is an action object."""
    selector = selector_for(scene, rules, goal, relaxations)
    selections = _select(selector, goal, 1 + WIDEST)
    if not selections:
        return None
    cases = sum(comb(len(node.parts), node.count) if isinstance(node, AtLeast) else 1 for node in nodes(goal))
    kept = goal if cases <= _MAX_GOAL_CASES else _merged([selection.goal for selection in selections])
    return Slice(kept, tuple(sorted(scene.objects)), relaxations)


def task_on_named_objects(scene: Scene[Any], rules: RuleSet, goal: Formula, whole_scene: bool) -> Task:
    """A task on just the objects that the goal names. `compile` writes it for a goal that slicing found hopeless."""
    action_objects = scene.objects if whole_scene else {*terms(goal), *schemas_of(rules, ()).constants}
    return Slice(goal, tuple(sorted(action_objects)), ()).task(scene, rules)


def _select(selector: Selector, goal: Formula, most: int) -> list[Selection]:
    selections = (selector.select(goal) for _ in range(most))
    return [selection for selection in selections if selection is not None]


def _merged(selections: list[Formula]) -> Formula:
    """A goal that any of the selections meets, with what they share taken out of the alternatives."""
    if len(selections) == 1:
        return selections[0]
    cases = [conjuncts(selection) for selection in selections]
    common = [part for part in cases[0] if all(part in case for case in cases[1:])]
    return all_of([*common, any_of(all_of(part for part in case if part not in common) for case in cases)])


def _extra_objects(initial: InitialStateIndex, kept: set[str], width: int) -> set[str]:
    """A few more objects of each kind that the rules list, and at the widest, one for every parameter."""
    extra: set[str] = set()
    for kind in initial.rules.widen_with:
        extra.update(islice((name for name in initial.ranked_witnesses(kind) if name not in kept), width + 1))
    if width < WIDEST:
        return extra
    for schema in filter(initial.is_live, map(initial.for_goal.schema, initial.rules.rules)):
        for parameter in schema.rule.parameters:
            fitting = initial.candidates(schema.static, parameter, NO_BINDING, acted_on=None)
            if (kept | extra).isdisjoint(fitting):
                extra.update(islice(initial.ranked(fitting), 1))
    return extra
