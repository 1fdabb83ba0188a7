"""Repair: make a program run, keeping its steps in order and inserting what they need.

The given steps are replayed. When one is refused, the planner is asked for the event that it would have been, and the
shortest start of that plan after which the step runs is inserted. After the last step the goal is planned as usual.

If the goal is out of reach by then, bisection finds the step that lost it. That step is first put off until the goal's
own plan would take it, and dropped if that does not help. Repair works forward, so its changes need not be the fewest.
"""

import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import asdict

from groundplan.instances.instance import Instance, ProgramSource
from groundplan.model.facts import Fact
from groundplan.model.formula import TRUE, Did, Formula, Then, all_of, any_of, bind, terms
from groundplan.model.formula import Literal as FactLiteral
from groundplan.model.program import ANYTHING, BadStep, NativeAction, Program, steps_in
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.agents.coordination import lead_up_for_team
from groundplan.planning.solving import plan_instance
from groundplan.runtime.budget import Share, Stop, current_budget
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import NumbersActions


class Edit(Struct, frozen=True, omit_defaults=True):
    edit: Literal["keep", "insert", "drop"]
    action: NativeAction
    reason: str | None = None


class Repair(Result, frozen=True, kw_only=True):
    edits: list[Edit] = []
    """The given steps and the new ones, in order."""


def repair_program(instance: Instance, program: ProgramSource, settings: Settings) -> Repair:
    started = time.monotonic()
    with settings.budget().in_force():
        given = [_given(step) for step in steps_in(instance.read_program(program))]
        result, edits = _Repairer(instance, settings).repair(given)
    fields: dict[str, Any] = asdict(result) | {"id": instance.key, "seconds": round(time.monotonic() - started, 6)}
    return Repair(**fields, edits=edits)


def _given(step: NativeAction | BadStep) -> Edit:
    """A step that cannot be read is dropped at once. Any other is kept until the simulator has been asked."""
    if not isinstance(step, BadStep):
        return Edit("keep", step)
    return Edit("drop" if step.reason else "keep", step.written, step.explanation())


class _Repairer:
    def __init__(self, instance: Instance, settings: Settings) -> None:
        self._instance, self._settings = instance, settings
        self._assumptions: list[str] = []
        self._harmful: set[int] = set()
        """Given steps that put the goal out of reach when run at the first chance."""

    def repair(self, steps: list[Edit]) -> tuple[Result, list[Edit]]:
        while current_budget().seconds_left > 0:
            edits, runs = self._follow(steps)
            ending = self._finish(runs[-1])
            if ending.actions is not None:
                return self._validated([*edits, *(Edit("insert", action) for action in ending.actions)])
            if (opening := self._finish(runs[0])).actions is None:
                return Result(status=opening.status, reason=opening.reason, planner=opening.planner), []
            index = self._point_of_no_return(runs)
            if index in self._harmful:
                steps[index] = Edit("drop", steps[index].action, f"after it, {ending.reason}")
            self._harmful.add(index)
        return Result(status="gave_up", reason=str(Stop.TIME)), []

    def _follow(self, steps: Sequence[Edit]) -> tuple[list[Edit], list[Run]]:
        """The edits, and the run before each given step and after the last."""
        edits: list[Edit] = []
        runs = [Run(self._instance, "builtin")]
        for index, step in enumerate(steps):
            run = runs[-1]
            if step.edit == "keep":
                inserted, reason = self._preparation(run, step.action)
                if reason is None and index in self._harmful:
                    inserted = self._goal_plan_up_to(run, inserted, step.action)
                if reason is None:
                    edits += [Edit("insert", action) for action in inserted]
                    run = run.fork().play([*inserted, step.action])
                else:
                    step = Edit("drop", step.action, reason)
            edits.append(step)
            runs.append(run)
        return edits, runs

    def _preparation(self, run: Run, action: NativeAction) -> tuple[list[NativeAction], str | None]:
        """The steps after which the action runs, or else why it never will."""
        outcome = run.simulator.copy().step(action)
        if outcome.ok:
            return [], None
        if outcome.intent is None:
            steps = lead_up_for_team(run.from_here(), action, self._plan)
            way = _lead_up(run, steps, action)
            return ([], outcome.reason) if way is None else (way, None)
        direct = self._plan(replace(run.from_here(), goal=self._doing(outcome.intent)))
        ways = [way] if (way := _lead_up(run, direct.actions, action)) is not None else []
        # A step may say more than its event does, such as what it pours from. The refusal tells what that lacks.
        if direct.actions and not ways and outcome.unmet:
            lacking = all_of(FactLiteral(*each) for each in outcome.unmet)
            guided = self._plan(replace(run.from_here(), goal=Then(lacking, self._doing(outcome.intent))))
            ways = [way] if (way := _lead_up(run, guided.actions, action)) is not None else []
        # A step may leave open what it is done with. The goal's own plan then knows better than a free choice.
        if ways and self._instance.goal is not None and self._unasked_objects(run, ways[0], outcome.intent):
            way = _lead_up(run, self._finish(run, Share.REPAIR_STEP).actions, action)
            ways += [] if way is None else [way]
        if not ways:
            return [], direct.reason if direct.status == "unsolvable" else outcome.reason
        intent = outcome.intent
        return min(ways, key=lambda way: (self._unasked_objects(run, way, intent), len(way))), None

    def _goal_plan_up_to(self, run: Run, inserted: list[NativeAction], action: NativeAction) -> list[NativeAction]:
        """What the goal's own plan does before it does the same as this action, if it ever does."""
        events = run.fork().play([*inserted, action]).outcomes[-1].events
        simulator, actions = run.simulator.copy(), self._finish(run, Share.REPAIR_STEP).actions or []
        for count, planned in enumerate(actions):
            would_run = simulator.copy().step(action).ok
            if simulator.step(planned).events == events and would_run:
                return actions[:count]
        return inserted

    def _doing(self, intent: Fact) -> Formula:
        """An object that the step leaves unsaid is one of the goal's, if the goal has any."""
        if ANYTHING not in intent:
            return Did(intent)
        names = terms(self._instance.goal or TRUE) or self._instance.scene.objects
        return any_of(Did(bind(intent, {ANYTHING: name})) for name in names)

    def _unasked_objects(self, run: Run, actions: Sequence[NativeAction], intent: Fact) -> int:
        """How many objects the actions pick up that neither the goal nor the step mentions."""
        outcomes = run.fork().play(actions).outcomes[len(run.outcomes) :]
        taken = {fact[1] for outcome in outcomes for fact in outcome.added if fact[0].startswith("holding")}
        return len(taken.difference(terms(run.progress.goal), intent))

    def _finish(self, run: Run, share: float = Share.REPAIR_ENDING) -> Result:
        return (
            Result(status="solved", actions=[]) if self._instance.goal is None else self._plan(run.from_here(), share)
        )

    def _plan(self, instance: Instance, share: float = Share.REPAIR_STEP) -> Result:
        with current_budget().share(share).in_force():
            result = plan_instance(instance, replace(self._settings, simulator="builtin"))
        self._assumptions += result.assumptions
        return result

    def _point_of_no_return(self, runs: Sequence[Run]) -> int:
        """A given step before which the goal could be reached, and after which it cannot."""
        reachable, lost = 0, len(runs) - 1
        while lost - reachable > 1:
            middle = (reachable + lost) // 2
            if self._finish(runs[middle], Share.REPAIR_STEP).actions is None:
                lost = middle
            else:
                reachable = middle
        return reachable

    def _validated(self, edits: list[Edit]) -> tuple[Result, list[Edit]]:
        new, given = ([edit.action for edit in edits if edit.edit == kind] for kind in ("insert", "keep"))
        if isinstance(self._instance.world, NumbersActions):
            renumbered = iter(self._instance.world.with_unused_ids(new, given))
            edits = [Edit("insert", next(renumbered)) if edit.edit == "insert" else edit for edit in edits]
        program = Program([edit.action for edit in edits if edit.edit != "drop"], self._assumptions)
        planner = self._settings.planner if new else None
        try:
            return validated(self._instance, program, self._settings.simulator, planner).result, edits
        except RejectedError as rejection:
            raise rejection.blamed(self._settings) from None


def _lead_up(run: Run, plan: list[NativeAction] | None, action: NativeAction) -> list[NativeAction] | None:
    """The shortest start of the plan after which the action runs."""
    simulator, actions = run.simulator.copy(), plan or []
    for count, step in enumerate(actions, 1):
        if simulator.step(step).ok and simulator.copy().step(action).ok:
            return actions[:count]
    return None
