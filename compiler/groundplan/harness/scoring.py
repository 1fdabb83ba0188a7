"""`score`: pairs each task with the programs that were submitted for it, and replays them."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from groundplan.errors import GroundplanError, InputError, logger
from groundplan.harness.batch import chunk_size
from groundplan.harness.jobs import WORKER_DIED, TaskJob, check_settings, describe_failure
from groundplan.harness.tasks import Line, TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.results import Verdict
from groundplan.options import Settings
from groundplan.planning.pipeline import plan_instance
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.runtime.executor import Executor
from groundplan.validation.replay import Run

Submission = tuple[TaskLine, Line | None]


def pair_up(tasks: Sequence[TaskLine], programs: Sequence[Line]) -> list[Submission]:
    """Each task with each of its programs, in task order, or once with None if it has none."""
    if len(programs) == 1 and _is_keyed_by_id(only := programs[0]):
        entries = enumerate(only.fields.items(), 1)
        programs = [Line(number, f"{only.place}, {key}", {**fields, "id": key}) for number, (key, fields) in entries]
    by_id: dict[str, list[Line | None]] = {}
    for line in programs:
        if line.error:
            logger.warning("%s", line.error)
        else:
            by_id.setdefault(str(line.id), []).append(line)
    if strays := by_id.keys() - {str(task.id) for task in tasks}:
        logger.warning("%d program id(s) match no task, such as %r", len(strays), min(strays))
    # A broken line has no id. It goes to the task with the same number, if that task has no other program.
    broken = {line.number: line for line in programs if line.error}
    submissions: list[Submission] = []
    for number, task in enumerate(tasks, 1):
        submissions += [(task, line) for line in by_id.get(str(task.id), [broken.get(number)])]
    return submissions


def _is_keyed_by_id(line: Line) -> bool:
    """Whether the line holds all the programs, as `{id: {"actions": ...}}`. Published recordings have that form."""
    return bool(line.fields) and all(isinstance(run, dict) and "actions" in run for run in line.fields.values())


class _ScoreJob(TaskJob):
    def __init__(self, settings: Settings, executor: Executor, keep_going: bool) -> None:
        super().__init__(settings, executor)
        self._keep_going = keep_going
        self._planned: tuple[TaskLine, int | None] | None = None

    def __call__(self, submission: Submission) -> Verdict:
        task, line = submission
        try:
            verdict = self._judge(task, line)
        except Exception as error:
            verdict = Verdict(executable=None, reason=describe_failure(error), failure="unreadable")
        return replace(verdict, id=task.id, family=task.family or UNSET)

    def _judge(self, task: TaskLine, line: Line | None) -> Verdict:
        instance = self.instances.read(task)
        if line and (line.error or "actions" not in line.fields):
            raise InputError(line.error or f'{line.place}: the key "actions" is missing')
        if line is None or line.fields["actions"] is None:
            reason = "no program has this task's id" if line is None else f"{line.place}: has no actions"
            goal_met = None if instance.goal is None else False
            return Verdict(executable=False, goal_met=goal_met, reason=reason, failure="no program")
        try:
            actions = instance.read_actions(line.fields["actions"])
        except InputError as error:
            raise InputError(f"{line.place}: {error}") from None
        verdict = Run(instance, self.settings.simulator).play(actions, self._keep_going).verdict(self._keep_going)
        if verdict.passed and verdict.goal_met and (length := self._planned_length(task, instance)) is not None:
            return replace(verdict, extra_steps=len(actions) - length)
        return verdict

    def _planned_length(self, task: TaskLine, instance: Instance) -> int | None:
        """The length of a quick plan, if one is found. A task's programs come in a row, so the last is kept."""
        if self._planned is None or self._planned[0] != task:
            settings = dataclasses.replace(self.settings, planner="auto:quick", simulator="builtin")
            try:
                actions = plan_instance(instance, settings, Policy(QUICK_SLICES)).actions
            except GroundplanError:  # a verdict does not depend on the planner
                actions = None
            self._planned = task, None if actions is None else len(actions)
        return self._planned[1]

    def lost(self, submission: Submission) -> Verdict:
        return Verdict(id=submission[0].id, executable=None, reason=WORKER_DIED)


def score_submissions(
    submissions: Sequence[Submission], settings: Settings, keep_going: bool, executor: Executor
) -> Iterator[Verdict]:
    check_settings([task for task, _ in submissions], settings)
    return executor.map(_ScoreJob(settings, executor, keep_going), submissions, chunk_size(len(submissions), executor))
