"""Refinement: the goals that are searched for, until one gives a plan that the world can also translate.

A world may offer stricter variants of the goal, which are tried first. And since the rules leave out geometry, a plan
may hold a step that cannot be carried out, such as taking a ball that no path leads to. Translation finds that out.
The same goal is then tried again, with that step's event banned.

A ban rests on one failed translation and not on the rules. So once there has been one, a failure is never a proof.
"""

from collections import deque

from msgspec import Struct
from msgspec.structs import replace

from groundplan.instances.instance import Instance
from groundplan.model.formula import Did, Formula, all_of
from groundplan.planning.widening import Attempt, WideningSearch
from groundplan.runtime.budget import Budget, BudgetExceededError, Share, current_budget
from groundplan.worlds.world import InfeasibleError


class Candidate(Struct, frozen=True):
    """A goal to search for: a variant of the instance's goal, with the bans that its earlier plans have earned."""

    variant: Formula
    budget: Budget
    search: WideningSearch
    bans: tuple[Formula, ...] = ()

    @property
    def goal(self) -> Formula:
        return all_of([self.variant, *self.bans])


class Agenda:
    """The candidates that are yet to be tried, and why the others came to nothing."""

    def __init__(self, instance: Instance, search: WideningSearch) -> None:
        self._search = search
        world, scene, goal = instance.world, instance.scene, instance.required_goal()
        self._last = Attempt("gave_up", reason=world.unsupported(scene, goal))
        self._variants = deque([] if self._last.reason else world.goal_variants(scene, goal))
        self._retry: Candidate | None = None
        self._objection: str | None = None
        self._effort = 0.0

    def pop(self) -> Candidate | None:
        if self._retry:
            candidate, self._retry = self._retry, None
            return candidate
        if not self._variants or self._last.status == "error":
            return None
        variant, budget = self._variants.popleft(), current_budget()
        if self._variants:  # it is stricter than it need be, and worth only part of the effort
            return Candidate(variant, budget.share(Share.STRICTER_GOAL), self._search.for_optional_goal())
        return Candidate(variant, budget, self._search)

    def note_no_plan(self, attempt: Attempt) -> None:
        self._last = attempt

    def note_no_program(
        self, candidate: Candidate, attempt: Attempt, error: InfeasibleError | BudgetExceededError
    ) -> None:
        """The attempt's plan could not be translated. If that was for one event, the candidate comes up again."""
        self._last = attempt
        if isinstance(error, BudgetExceededError):
            self._objection = error.stop
            return
        self._objection = self._objection or str(error)
        self._effort += error.effort
        ban = Did(error.event, positive=False)
        if self._effort < 1 and ban not in candidate.bans:
            self._retry = replace(candidate, bans=(*candidate.bans, ban))

    def failure(self) -> Attempt:
        """Why there is no program. The last variant means the same as the goal, so a proof against it counts."""
        return replace(self._last, status="gave_up", reason=self._objection) if self._objection else self._last
