"""The short cuts of widening: a task that has the shape of an earlier one takes over its slice and its plan.

`passes.reuse` says why that gives just what the work would. This module says which work is worth reusing:

- the first slice together with its plan, where a slice can be cut without a look through the whole scene;
- the plan of any other small slice.

A plan is reused only from the rungs of the default planner that run in this process and are limited in nodes.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from groundplan.model.formula import Formula, substitute, terms
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.options import Settings
from groundplan.passes.choosing import quick_choice
from groundplan.passes.reuse import reused
from groundplan.passes.slicing import NARROW, Slice, cut
from groundplan.passes.tracing import Aliases, NotLocalError
from groundplan.pddl.problem import Problem
from groundplan.planners.protocol import Planner, Search
from groundplan.planners.registry import make_planner
from groundplan.planning.policy import Policy
from groundplan.planning.polishing import polished_search
from groundplan.runtime.budget import BudgetExceededError, Stop


class Shortcuts:
    """For one goal in one scene."""

    def __init__(self, scene: Scene[Any], rules: RuleSet, settings: Settings, policy: Policy, planner: Planner) -> None:
        self._scene, self._rules, self._optimal = scene, rules, settings.optimal
        self._restore, self._exempt = policy.restore or (), policy.exempt
        is_in_memory = planner.name == "auto" and not (planner.dialect or settings.templates)
        self._may_reuse = is_in_memory and not _has_route_table(scene, rules)
        self._searches: dict[Slice, Search | None] = {}

    def first_slice(self, goal: Formula) -> Slice | None:
        """The narrow slice of the alternatives that `quick_choice` takes. None says only that there is no short cut."""
        scene, rules = self._scene, self._rules
        if not rules.has_local_slices or (chosen := quick_choice(scene, rules, goal)) is None:
            return None
        if self._may_reuse and not self._exempt:
            with suppress(NotLocalError, BudgetExceededError):  # if a limit is reached, `search` will say which
                return self._reused_slice(chosen)
        return None if chosen == goal else cut(scene, rules, chosen, (), NARROW, self._restore, self._exempt)

    def search(self, piece: Slice) -> Search | None:
        """None if the slice is large, or a quick search leaves it undecided."""
        if piece in self._searches or not self._may_reuse:
            return self._searches.get(piece)
        try:
            aliases = Aliases(self._scene, self._rules, [*terms(piece.goal), *piece.action_objects])
            search = reused(
                _quick_search, aliases, self._rules, piece.renamed(aliases.of), self._optimal, self._restore
            )
        except NotLocalError:
            return None
        return _revealed(search, aliases)

    def _reused_slice(self, goal: Formula) -> Slice | None:
        """Its search comes with it, and is kept for `search`."""
        aliases = Aliases(self._scene, self._rules, terms(goal))
        shape = substitute(goal, aliases.of)
        if (found := reused(_slice_and_search, aliases, self._rules, shape, self._optimal, self._restore)) is None:
            return None
        piece = found[0].renamed(aliases.meaning)
        self._searches[piece] = _revealed(found[1], aliases)
        return piece


def _slice_and_search(
    scene: Scene[Any], rules: RuleSet, goal: Formula, optimal: bool, restore: tuple[str, ...]
) -> tuple[Slice, Search | None] | None:
    piece = cut(scene, rules, goal, (), NARROW, restore)
    return None if piece is None else (piece, _quick_search(scene, rules, piece, optimal, restore))


def _quick_search(
    scene: Scene[Any], rules: RuleSet, piece: Slice, optimal: bool, restore: tuple[str, ...]
) -> Search | None:
    """None if it leaves the slice undecided. An ending that is the machine's doing and not the task's is raised."""
    search = polished_search(make_planner("auto:quick", optimal), Problem(piece.task(scene, rules)), restore)
    if search.reason is Stop.TIME or search.reason is Stop.MEMORY:
        raise BudgetExceededError(search.reason)
    return None if search.status == "gave_up" else search


def _revealed(search: Search | None, aliases: Aliases) -> Search | None:
    return search and replace(search, plan=tuple(map(aliases.revealed, search.plan)))


def _has_route_table(scene: Scene[Any], rules: RuleSet) -> bool:
    """Whether it has facts about three objects, such as the doors between each two rooms.

    Few tasks see the same part of such a table, so tracing them costs more than it saves.
    """
    return any(map(scene.facts.all, _predicates_of_three(rules)))


@lru_cache(maxsize=16)
def _predicates_of_three(rules: RuleSet) -> list[str]:
    return [name for name, parameters in rules.predicates.items() if len(parameters) > 2]
