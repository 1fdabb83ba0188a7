"""Refinement: find a plan that the world can also translate.

The rules leave out geometry, so a plan may hold a step that cannot be carried out, such as taking a ball that no path
leads to. Translation finds that out. The step's event is then banned, and the goal is planned again.

A ban rests on one failed translation and not on the rules. So once there has been one, a failure is never a proof.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from groundplan.instances.instance import Instance
from groundplan.model.formula import Did, Formula, all_of
from groundplan.model.program import Program, Step
from groundplan.model.rule import RuleSet
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Attempt
from groundplan.runtime.budget import Budget, BudgetExceededError, Share, current_budget
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import OptimisesRoutes
from groundplan.worlds.world import InfeasibleError


class Refinement:
    """Search for each of `goals` in turn, and give the attempt to `translate`, until that returns a program."""

    def __init__(self, instance: Instance, rules: RuleSet) -> None:
        self._instance, self._rules = instance, rules
        self._goal = self._variant = instance.required_goal()
        self._bans: list[Formula] = []
        self._last = Attempt("gave_up")
        self._objection: str | None = None
        self._effort = 0.0

    def goals(self) -> Iterator[tuple[Formula, Budget]]:
        """Each variant of the goal with the budget for its search, and again whenever `translate` adds a ban."""
        world, scene = self._instance.world, self._instance.scene
        if reason := world.unsupported(scene, self._goal):
            self._last = Attempt("gave_up", reason=reason)
            return
        for variant in world.goal_variants(scene, self._goal):
            self._variant, self._bans = variant, []
            budget = current_budget() if variant == self._goal else current_budget().share(Share.STRICTER_GOAL)
            searches = 0
            while searches <= len(self._bans):
                yield all_of([variant, *self._bans]), budget
                searches += 1
            if self._last.status == "error":
                return

    def translate(self, attempt: Attempt) -> Program | None:
        """None if the attempt has no plan, or one that cannot be carried out."""
        self._last = attempt
        if attempt.status != "solved":
            return None
        try:
            return program_of(self._instance, steps_of(attempt.plan, self._rules))
        except BudgetExceededError as exceeded:
            self._objection = exceeded.stop
        except InfeasibleError as objection:
            self._objection = self._objection or str(objection)
            self._effort += objection.effort
            ban = Did(objection.event, positive=False)
            if self._effort < 1 and ban not in self._bans:
                self._bans.append(ban)
        return None

    def failure(self) -> Attempt:
        """Why there is no program. The last search was for the goal itself, so its proof, if it has one, counts."""
        return replace(self._last, status="gave_up", reason=self._objection) if self._objection else self._last

    def with_shorter_routes(self, program: Program, attempt: Attempt) -> Program:
        world = self._instance.world
        # Only the simulator checks a changed plan, and it knows nothing of the restrictions in a user's rules.
        if self._rules.user_files or not isinstance(world, OptimisesRoutes):
            return program
        steps = steps_of(attempt.plan, self._rules)
        shorter = world.with_shorter_routes(steps, self._instance.scene, self._works)
        return program if shorter is steps else program_of(self._instance, shorter)

    def _works(self, steps: Sequence[Step]) -> bool:
        instance = replace(self._instance, goal=self._variant)
        try:
            return Run(instance, "builtin").play(program_of(instance, steps).actions).verdict().passed
        except InfeasibleError:
            return False
