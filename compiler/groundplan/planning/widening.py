"""Widening: solve a small slice of the scene, and take a larger one for as long as that fails.

A real scene has hundreds of objects and a goal needs a handful, so the first slice nearly always has a plan. A slice
limits only which objects may be the arguments of actions, so its plan is a plan for the whole scene.

The converse does not hold: a slice with no plan says nothing of the scene. `unsolvable` is therefore answered only
when `passes.unsolvability` has a proof for the whole scene. Every other ending is `gave_up`.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from functools import cached_property
from itertools import islice, takewhile
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from groundplan.model.formula import Formula
from groundplan.model.results import Status
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import Scene
from groundplan.options import Settings
from groundplan.passes.slicing import Slice, most_before_widest, slices
from groundplan.pddl.problem import Problem
from groundplan.planners.protocol import Search
from groundplan.planners.registry import make_planner
from groundplan.planners.texts import is_pruned
from groundplan.planning.policy import Policy
from groundplan.planning.polishing import polished_search
from groundplan.planning.shortcuts import Shortcuts
from groundplan.runtime.budget import FINAL_STOPS, BudgetExceededError, Stop, check_time, current_budget
from groundplan.validation.replay import Run

if TYPE_CHECKING:
    from groundplan.passes.unsolvability import Prover
    from groundplan.pddl.views import Pddl

_NO_PROOF = "no slice of the scene has a plan, and nothing proves that the whole scene has none"


class Searched:
    """A task that the planner was given, with the scene and goal that it is a slice of."""

    def __init__(self, scene: Scene[Any], goal: Formula, make_problem: Callable[[], Problem]) -> None:
        self.scene, self.goal, self._make_problem = scene, goal, make_problem
        self.pddl: Pddl | None = None
        """The text that was given, if the planner ran in other processes."""

    @cached_property
    def problem(self) -> Problem:
        """It is not needed where the plan of an earlier task was reused."""
        return self._make_problem()


class Attempt(Struct, frozen=True):
    """How the search for a plan ended."""

    status: Status
    planner: str | None = None
    plan: tuple[Action, ...] = ()
    reason: str | Stop | None = None
    searched: Searched | None = None
    """The slice that was solved, or else the first that was left undecided, or else the first."""
    run: Run | None = None
    """For a plan that was put together from parts, the simulator's run through those that had to be played."""


class WideningSearch:
    def __init__(self, rules: RuleSet, settings: Settings, policy: Policy) -> None:
        self.rules, self.settings, self._policy = rules, settings, policy
        self.planner = make_planner(settings.planner, settings.optimal, settings.dialect, settings.prune)
        self._solved: list[Attempt] = []

    def for_optional_goal(self) -> "WideningSearch":
        """The same search without the widest slices, which cost the most and seldom help."""
        most = most_before_widest(self.rules)
        brief = copy(self)
        brief._policy = replace(self._policy, most_slices=min(most, self._policy.most_slices or most))
        return brief

    def solve(self, scene: Scene[Any], goal: Formula) -> Attempt:
        first = undecided = reason = prover = None
        policy, whole_scene = self._policy, self.settings.whole_scene
        shortcuts = Shortcuts(scene, self.rules, self.settings, policy, self.planner)
        with suppress(BudgetExceededError):
            # 1. Slice. There is none if relevance analysis finds no way to the goal.
            narrowest = None if whole_scene else shortcuts.first_slice(goal)
            pieces = slices(scene, self.rules, goal, whole_scene, policy.restore or (), policy.exempt, narrowest)
            if not policy.may_relax:
                pieces = takewhile(lambda piece: piece is not None and not piece.relaxations, pieces)
            for piece in islice(pieces, policy.most_slices):
                check_time()
                searched = piece and Searched(scene, goal, self._problem_maker(scene, piece))
                if piece and searched:
                    # 2. Compile and search. The problem is ground or rendered as PDDL when the planner asks for that.
                    search = self._search(piece, searched, shortcuts)
                    searched.pddl, first = search.pddl, first or searched
                    if search.status == "solved":
                        self._solved.append(Attempt("solved", search.planner, search.plan, searched=searched))
                        return self._solved[-1]

                    # After a crash or one of the final stops, a wider slice would only end the same way.
                    if search.status == "error" or search.reason in FINAL_STOPS:
                        return Attempt(search.status, search.planner, reason=search.reason, searched=searched)
                    if search.status == "gave_up":
                        undecided, reason = undecided or searched, search.reason

                # 3. Before widening, see whether something stands in the way in the whole scene.
                prover = prover or _prover(scene, self.rules, goal)
                found = prover.obstacle
                if not found and searched and (pairs := searched.problem.pairs) and pairs.rules_out_goal():
                    found = prover.pairwise_obstacle(pairs)
                if found:
                    return Attempt(found[0], self.planner.name, reason=found[1], searched=first)
        if current_budget().seconds_left <= 0:
            reason = Stop.TIME
        return Attempt("gave_up", self.planner.name, reason=reason or _NO_PROOF, searched=undecided or first)

    def tasks_behind(self, attempt: Attempt) -> list[Searched]:
        """The attempt's own task or, for a plan that was put together from parts, the task of each part.

        Parts are solved in order, among others that are then discarded. So they are found from the plan's end.
        """
        if attempt.searched:
            return [attempt.searched]
        tasks, left = [], attempt.plan
        for part in reversed(self._solved):
            if part.searched and part.plan and left[-len(part.plan) :] == part.plan:
                tasks.append(part.searched)
                left = left[: -len(part.plan)]
        return tasks[::-1]

    def _problem_maker(self, scene: Scene[Any], piece: Slice) -> Callable[[], Problem]:
        rules, templates, prune = self.rules, self.settings.templates, is_pruned(self.planner, self.settings)
        return lambda: Problem(piece.task(scene, rules), templates, prune)

    def _search(self, piece: Slice, searched: Searched, shortcuts: Shortcuts) -> Search:
        try:
            return shortcuts.search(piece) or polished_search(
                self.planner, searched.problem, self._policy.restore or ()
            )
        except BudgetExceededError as exceeded:  # the planner's own share may be spent while time is left for others
            return Search("gave_up", self.planner.name, reason=exceeded.stop)


def _prover(scene: Scene[Any], rules: RuleSet, goal: Formula) -> "Prover":
    from groundplan.passes.unsolvability import Prover

    return Prover(scene, rules, goal)
