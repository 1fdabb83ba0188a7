"""Runs a program in a simulator and judges it. Nothing here knows the rules."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from typing import Self

from groundplan.goals.progress import Progress
from groundplan.instances.instance import Instance, Past
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import TRUE, show
from groundplan.model.program import BadStep, NativeAction, Outcome, ProgramItem, Reading, Remark, attempt, steps_in
from groundplan.model.results import StepReading, Verdict

_UNMET_SHOWN = 5


class Run:
    """A simulator, with the history that a goal and an explanation need."""

    def __init__(self, instance: Instance, simulator: str) -> None:
        self.instance = instance
        self.simulator = instance.simulator(simulator)
        goal = TRUE if instance.goal is None else instance.goal
        self.progress = Progress(goal, self.simulator.holds, instance.world.goal_conditions(instance.scene, goal))
        self.actions: list[NativeAction] = []
        self.outcomes: list[Outcome] = []
        self._program: tuple[ProgramItem, ...] = ()

    def step(self, step: NativeAction | BadStep) -> Outcome:
        outcome = attempt(step, self.simulator.step)
        self.progress.record(outcome.events if outcome.ok else ())
        self.actions.append(step.written if isinstance(step, BadStep) else step)
        self.outcomes.append(outcome)
        return outcome

    def play(self, program: Sequence[ProgramItem], keep_going: bool = False) -> Self:
        self._program += tuple(program)
        for step in steps_in(program):
            if not self.step(step).ok and not keep_going:
                break
        return self

    def is_start_of(self, instance: Instance, simulator: str, actions: Sequence[NativeAction]) -> bool:
        """Whether a run of these actions would be just where this one is, after as many steps."""
        own = self.instance
        is_same_task = own.world is instance.world and own.scene is instance.scene and own.goal == instance.goal
        has_run = self.simulator.name == simulator and all(outcome.ok for outcome in self.outcomes)
        return is_same_task and has_run and self.actions == list(actions[: len(self.actions)])

    def fork(self) -> Self:
        twin = copy(self)
        twin.simulator, twin.actions, twin.outcomes = self.simulator.copy(), list(self.actions), list(self.outcomes)
        twin.progress = self.progress.fork(twin.simulator.holds)
        return twin

    def from_here(self) -> Instance:
        """The instance that is left: the present state, what the goal still asks, and the steps that led here."""
        goal = None if self.instance.goal is None else self.progress.remaining()
        actions = [action for action, outcome in zip(self.actions, self.outcomes, strict=True) if outcome.ok]
        past = Past(self.instance, actions, [outcome for outcome in self.outcomes if outcome.ok], goal)
        return replace(self.instance.at(self.simulator.snapshot()), goal=goal, past=past)

    def has_passed(self) -> bool:
        """Whether every step ran, and the goal is met if there is one."""
        return all(outcome.ok for outcome in self.outcomes) and self.progress.is_met()

    def verdict(self, keep_going: bool = False) -> Verdict:
        failed = next((number for number, outcome in enumerate(self.outcomes, 1) if not outcome.ok), None)
        goal_met = goal_share = reason = failure = None
        if self.instance.goal is not None:
            goal_met = (keep_going or not failed) and self.progress.is_met()
            goal_share = 1.0 if goal_met else round(self.progress.share(), 4)
        if failed:
            reason, failure = self.explain(failed), failure_kind(self.outcomes[failed - 1])
        elif goal_met is False:
            reason, failure = self._unmet(), "goal not met"
        return Verdict(
            executable=failed is None,
            goal_met=goal_met,
            failed_step=failed,
            reason=reason,
            statuses=[outcome.status for outcome in self.outcomes],
            validated_by=self.simulator.name,
            goal_share=goal_share,
            failure=failure,
            passed_over=[str(item) for item in self._program if isinstance(item, Remark)],
            steps=[_as_read(item) for item in self._program if not isinstance(item, Remark)],
        )

    def changes(self) -> Iterator[dict[str, object]]:
        for number, (action, outcome) in enumerate(zip(self.actions, self.outcomes, strict=True), 1):
            facts = {"added": list(map(show_fact, outcome.added)), "removed": list(map(show_fact, outcome.removed))}
            yield {"step": number, "action": action, "status": outcome.status, "reason": outcome.reason, **facts}

    def explain(self, number: int) -> str:
        """Why this step failed, and which earlier step is to blame, if one is."""
        failure = f"step {number}: {self.outcomes[number - 1].reason}"
        if (cause := self.cause(number)) is None:
            return failure
        earlier, deed = cause
        events = self.outcomes[earlier - 1].events
        culprit = f"step {earlier}, {show_fact(events[0])}," if events else f"step {earlier}"
        return f"{failure}; {culprit} {deed}"

    def cause(self, number: int) -> tuple[int, str] | None:
        """The last earlier step that undid something which this one needs, and what it did."""
        unmet = self.outcomes[number - 1].unmet
        causes = [cause for fact, needed in unmet if (cause := self._last_change(fact, needed, number))]
        if not causes:
            return None
        earlier, fact, needed = max(causes)
        return earlier, f"made {show_fact(fact)} {'false' if needed else 'true'}"

    def _last_change(self, fact: Fact, needed: bool, before: int) -> tuple[int, Fact, bool] | None:
        for number in range(before - 1, 0, -1):
            outcome = self.outcomes[number - 1]
            if fact in (outcome.removed if needed else outcome.added):
                return number, fact, needed
        return None

    def _unmet(self) -> str:
        unmet = [show(part, most=3) for part, is_met in self.progress.parts() if not is_met]
        more = f"; and {len(unmet) - _UNMET_SHOWN} more" if len(unmet) > _UNMET_SHOWN else ""
        return f"the goal is not met: {'; '.join(unmet[:_UNMET_SHOWN])}{more}"


def _as_read(step: NativeAction | Reading | BadStep) -> StepReading:
    if isinstance(step, Reading):
        return StepReading(written=step.written, read_as=step.action)
    if isinstance(step, BadStep):
        return StepReading(
            written=step.written, read_as=None if step.reason else step.written, mistake=step.mistake.value
        )
    return StepReading(read_as=step)


def failure_kind(failure: Outcome) -> str:
    """The heading under which `score` counts a failed step."""
    if failure.mistake:
        return failure.mistake.value
    if failure.status != "failed":
        return failure.status
    for fact, needed in failure.unmet:
        return f"needs {'' if needed else 'not '}{fact[0]}"
    return f"cannot {failure.intent[0]}" if failure.intent else "step refused"
