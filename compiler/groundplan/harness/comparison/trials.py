"""A trial is one run of one planner on one task.

Every planner but `auto` gets the same problem, with no widening, goal serialization or action elimination. `auto` is
the whole pipeline, and is labelled so. Whatever goes wrong in a trial becomes its result, and never ends the others.
"""

from typing import Any, NamedTuple

from msgspec import Struct

from groundplan.errors import FaultError, InputError
from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.findings import Fields
from groundplan.harness.comparison.keeping import Given
from groundplan.harness.comparison.pddl_tasks import PddlFiles
from groundplan.harness.comparison.results import FORMAT_VERSION, Times, TrialResult
from groundplan.harness.comparison.scene_trials import SceneTask
from groundplan.harness.comparison.text_trials import TextTask
from groundplan.harness.comparison.timing import timing
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure
from groundplan.harness.tasks import TaskLine
from groundplan.options import Settings
from groundplan.planners.catalogue import versions_of
from groundplan.planners.protocol import UnsupportedError
from groundplan.runtime.budget import Stop
from groundplan.runtime.executor import Executor

_CAUSE_OF_STOP = {Stop.TIME: "timeout", Stop.MEMORY: "memory", Stop.SIZE: "unsupported", Stop.NODES: "no_plan"}
_CAUSE_OF_STATUS = {"solved": None, "unsolvable": "unsolvable", "gave_up": "no_plan", "error": "crash"}
_CAUSE_OF_ERROR: dict[type, str] = {
    FaultError: "invalid_plan",
    InputError: "unavailable",
    UnsupportedError: "unsupported",
}


class Trial(Struct, frozen=True):
    task_number: int
    task: TaskLine | PddlFiles
    config: PlannerConfig
    repeat: int

    def result(self, **fields: Any) -> TrialResult:
        """The cause of a failure follows from the limit that was reached, or else from the status, unless given."""
        if isinstance(stop := fields.get("reason"), Stop):
            fields["cause"] = _CAUSE_OF_STOP[stop]
        fields.setdefault("cause", _CAUSE_OF_STATUS[fields["status"]])
        if fields.get("actions") is not None:
            fields["length"] = len(fields["actions"])
        fields |= {"id": self.task.id, "family": self.task.family, "size": self.task.size}
        fields |= {"planner": self.config.name, "whole_pipeline": self.config.is_pipeline}
        packages = versions_of(self.config.name)
        if self.config.is_pipeline:  # it may have handed the task to another planner
            packages = packages | versions_of(fields.get("configuration", "auto"))
        versions = ", ".join(f"{package} {version}" for package, version in packages.items())
        return TrialResult(
            format=FORMAT_VERSION, task_number=self.task_number, repeat=self.repeat, version=versions or None, **fields
        )


class Outcome(NamedTuple):
    result: TrialResult
    given: Given | None = None
    """The PDDL that groundplan wrote for the planner."""


class TrialJob(TaskJob):
    """The trials of one task come in a row, so the job keeps that task between them."""

    def __init__(self, settings: Settings, executor: Executor, distractors: int) -> None:
        super().__init__(settings, executor)
        self._distractors = distractors
        self._last: tuple[int, SceneTask | TextTask, dict[str, Times]] | None = None

    def __call__(self, trial: Trial) -> Outcome:
        try:
            task, reading_time = self._read(trial)
        except Exception as error:
            return Outcome(trial.result(status="error", reason=describe_failure(error), cause="bad_task"))
        fields: Fields = {"stages": dict(reading_time)}
        given = None
        try:
            given = task.run(trial.config, self.settings, fields)
        except Exception as error:
            cause = next((_CAUSE_OF_ERROR[kind] for kind in type(error).__mro__ if kind in _CAUSE_OF_ERROR), "crash")
            fields |= {"status": "error", "reason": describe_failure(error), "cause": cause}
        return Outcome(trial.result(**fields), given)

    def lost(self, trial: Trial) -> Outcome:
        return Outcome(trial.result(status="error", reason=WORKER_DIED))

    def _read(self, trial: Trial) -> tuple[SceneTask | TextTask, dict[str, Times]]:
        if self._last is None or self._last[0] != trial.task_number:
            stages: dict[str, Times] = {}
            with timing("read", stages):
                task: SceneTask | TextTask
                if isinstance(trial.task, PddlFiles):
                    task = TextTask(trial.task, self.settings)
                else:
                    instance = self.instances.read(trial.task)
                    task = SceneTask(instance, fitted(self.settings, instance.world), self._distractors)
            self._last = trial.task_number, task, stages
        return self._last[1:]
