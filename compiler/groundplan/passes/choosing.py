"""A quick way to settle a goal's choices, for the usual goal in which they do not bear on each other.

A goal with choices seldom has the shape of an earlier one, but each of its facts does. So each fact's relaxed plan is
found by itself, where it can be reused. The goal is then gone through once, as `selection` would: its fixed parts
first, and for each choice the alternative that adds the fewest actions to those so far.

Unlike `selection`, this never backtracks and checks nothing. What it chooses implies the goal, and may be impossible.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from groundplan.model.formula import (
    And,
    AtLeast,
    Formula,
    Or,
    Then,
    all_of,
    has_choices,
    is_ban,
    needed,
    nodes,
    substitute,
    terms,
)
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.relevance import NOTHING, RelaxedPlan
from groundplan.passes.reuse import reused
from groundplan.passes.selection import Selector, is_large, selector_for
from groundplan.passes.tracing import Aliases, NotLocalError

_Choice = tuple[Formula, RelaxedPlan]
"""What was chosen of a goal, and the actions so far with those that it adds."""


def quick_choice(scene: Scene[Any], rules: RuleSet, goal: Formula) -> Formula | None:
    """The goal with no alternatives left. None says only that this way does not serve."""
    if not has_choices(goal):
        return goal
    # A ban bears on every other part, and `selection` has its own economy for a large goal.
    if not rules.has_local_slices or is_large(goal) or any(map(is_ban, nodes(goal))):
        return None
    choice = _Chooser(scene, rules, goal).choose(goal, NOTHING)
    return choice and choice[0]


class _Chooser:
    def __init__(self, scene: Scene[Any], rules: RuleSet, goal: Formula) -> None:
        self._scene, self._rules, self._goal = scene, rules, goal
        self._plans: dict[Formula, RelaxedPlan | None] = {}

    def choose(self, goal: Formula, so_far: RelaxedPlan) -> _Choice | None:
        if isinstance(goal, And):
            return self._all(sorted(goal.parts, key=has_choices), so_far)
        if isinstance(goal, Or | AtLeast):
            choices = [choice for part in goal.parts if (choice := self.choose(part, so_far))]
            cheapest = sorted(choices, key=lambda choice: len(choice[1]))[: needed(goal)]
            if len(cheapest) < needed(goal):
                return None
            return all_of(chosen for chosen, _ in cheapest), so_far.union(*[plan for _, plan in cheapest])
        if isinstance(goal, Then):
            first = self.choose(goal.first, so_far)
            rest = first and self.choose(goal.rest, first[1])
            return first and rest and (Then(first[0], rest[0]), rest[1])
        plan = self._plan_of(goal)
        return None if plan is None else (goal, so_far | plan)

    def _all(self, parts: Sequence[Formula], so_far: RelaxedPlan) -> _Choice | None:
        chosen = []
        for part in parts:
            if (choice := self.choose(part, so_far)) is None:
                return None
            chosen.append(choice[0])
            so_far = choice[1]
        return all_of(chosen), so_far

    def _plan_of(self, leaf: Formula) -> RelaxedPlan | None:
        if leaf not in self._plans:
            try:
                aliases = Aliases(self._scene, self._rules, terms(leaf))
                plan = reused(_relaxed_plan, aliases, self._rules, substitute(leaf, aliases.of))
                self._plans[leaf] = plan and frozenset(map(aliases.revealed, plan))
            except NotLocalError:
                self._plans[leaf] = self._on_whole_scene.relaxed_plan(leaf)
        return self._plans[leaf]

    @cached_property
    def _on_whole_scene(self) -> Selector:
        return selector_for(self._scene, self._rules, self._goal, ())


def _relaxed_plan(scene: Scene[Any], rules: RuleSet, leaf: Formula) -> RelaxedPlan | None:
    return selector_for(scene, rules, leaf, ()).relaxed_plan(leaf)
