"""`score`: replays the programs that were submitted for each task."""

import dataclasses
from collections.abc import Iterable, Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from groundplan.errors import GroundplanError, InputError, logger
from groundplan.harness.batch import chunk_size
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure
from groundplan.harness.pairing import Submission
from groundplan.harness.scorecard import BAD_TASK, FAULT, WORKER_LOST, is_judged
from groundplan.harness.tasks import Line, TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.program import ProgramItem
from groundplan.model.results import Verdict
from groundplan.options import Settings
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.solving import plan_instance
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

_WARNINGS_SHOWN = 5


class _ScoreJob(TaskJob):
    def __init__(self, settings: Settings, executor: Executor, keep_going: bool) -> None:
        super().__init__(settings, executor)
        self._keep_going = keep_going
        self._planned: tuple[TaskLine, int | None] | None = None

    def __call__(self, submission: Submission) -> Verdict:
        try:
            verdict = self._judge(submission.task, submission.line)
        except Exception as error:
            failure = BAD_TASK if isinstance(error, InputError) else FAULT
            verdict = Verdict(executable=None, reason=describe_failure(error), failure=failure)
        return _for_submission(verdict, submission)

    def _judge(self, task: TaskLine, line: Line | None) -> Verdict:
        """Whatever is wrong with the program is a verdict. An InputError is therefore the task's."""
        instance = self.instances.read(task)
        run = Run(instance, fitted(self.settings, instance.world).simulator)
        has_goal = instance.goal is not None
        if line is None or line.fields.get("actions", ()) is None:
            reason = "no program has this task's id" if line is None else f"{line.place}: has no actions"
            return Verdict(executable=False, goal_met=False if has_goal else None, reason=reason, failure="no program")
        try:
            program = _program_in(line, instance)
        except InputError as error:
            goal_share = 0.0 if has_goal else None
            return Verdict(executable=None, reason=str(error), goal_share=goal_share, failure="unreadable")
        verdict = run.play(program, self._keep_going).verdict(self._keep_going)
        if verdict.passed and verdict.goal_met and (length := self._planned_length(task, instance)) is not None:
            return replace(verdict, extra_steps=len(run.actions) - length)
        return verdict

    def _planned_length(self, task: TaskLine, instance: Instance) -> int | None:
        """The length of a quick plan, if one is found. A task's programs come in a row, so the last is kept."""
        if self._planned is None or self._planned[0] != task:
            settings = dataclasses.replace(
                fitted(self.settings, instance.world), planner="auto:quick", simulator="builtin"
            )
            try:
                actions = plan_instance(instance, settings, Policy(QUICK_SLICES)).actions
            except GroundplanError:  # a verdict does not depend on the planner
                actions = None
            self._planned = task, None if actions is None else len(actions)
        return self._planned[1]

    def lost(self, submission: Submission) -> Verdict:
        return _for_submission(Verdict(executable=None, reason=WORKER_DIED, failure=WORKER_LOST), submission)


def _program_in(line: Line, instance: Instance) -> Sequence[ProgramItem]:
    if line.error or "actions" not in line.fields:
        raise InputError(line.error or f'{line.place}: the key "actions" is missing')
    try:
        return instance.read_actions(line.fields["actions"])
    except InputError as error:
        raise InputError(f"{line.place}: {error}") from None


def _for_submission(verdict: Verdict, submission: Submission) -> Verdict:
    task = submission.task
    return replace(verdict, id=task.id, family=task.family or UNSET, model=submission.model or UNSET)


def score_submissions(
    submissions: Sequence[Submission], settings: Settings, keep_going: bool, executor: Executor
) -> Iterator[Verdict]:
    job = _ScoreJob(settings, executor, keep_going)
    return _with_warnings(executor.map(job, submissions, chunk_size(len(submissions), executor)))


def _with_warnings(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """Yields the verdicts, and then logs what the figures leave out."""
    apart, passed_over = [], []
    for verdict in verdicts:
        if not is_judged(verdict):
            apart.append(f"{verdict.id}: counted apart: {verdict.reason}")
        program = f"{verdict.model}, {verdict.id}" if verdict.model else verdict.id
        passed_over += [f"{program}: passed over as no step: {line}" for line in verdict.passed_over]
        yield verdict
    for warnings in list(dict.fromkeys(apart)), passed_over:
        for warning in warnings[:_WARNINGS_SHOWN]:
            logger.warning("%s", warning)
        if len(warnings) > _WARNINGS_SHOWN:
            logger.warning("and %d more like these, which the verdicts give", len(warnings) - _WARNINGS_SHOWN)
