"""A trial is one run of one planner on one task.

For the comparison to be fair, every planner but `auto` gets the same problem. The task is *frozen*: groundplan chooses
one slice, and each planner is given that slice's PDDL with no widening, goal serialization or action elimination. Its
plan is then translated and replayed like any other. `auto` is the whole pipeline, and is labelled so.

A planner that runs inside Python is called in a forked child, so that it is limited and measured like the others.
"""

import hashlib
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from groundplan.errors import FaultError, InputError
from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure, planner_of
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.results import Result
from groundplan.options import DEFAULT_TIMEOUT, Settings
from groundplan.pddl.problem import Problem
from groundplan.pddl.views import Pddl
from groundplan.planners.external import ExternalPlanner
from groundplan.planners.protocol import Planner, Search
from groundplan.planners.texts import is_pruned
from groundplan.planning.compilation import task_to_export
from groundplan.planning.pipeline import plan_within_budget
from groundplan.planning.translation import program_of, steps_of
from groundplan.runtime.budget import Stop
from groundplan.runtime.processes import Usage, call_isolated
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.worlds.world import InfeasibleError

_CAUSE_OF_STOP = {Stop.TIME: "timeout", Stop.MEMORY: "memory", Stop.SIZE: "unsupported", Stop.NODES: "no_plan"}
_CAUSE_OF_STATUS = {"solved": None, "unsolvable": "unsolvable", "gave_up": "no_plan", "error": "crash"}
_CAUSE_OF_ERROR: dict[type, str] = {FaultError: "invalid_plan", InputError: "unavailable"}

Fields = dict[str, Any]
"""Some of the fields of a `TrialResult`. Each step of a trial adds those that it knows."""


class Times(Struct, frozen=True):
    wall: float
    cpu: float


class SliceSize(Struct, frozen=True):
    objects: int
    facts: int | None = None
    operators: int | None = None
    sha256: str | None = None
    """Of the PDDL domain and problem. It shows that two planners were given the same text."""


class TrialResult(Result, frozen=True, kw_only=True):
    """One line of runs.jsonl.

    `seconds` is the planner's own wall time, from PDDL text to plan. For `auto` it is from scene to validated program.
    """

    task_number: int
    repeat: int = 1
    world: str | None = None
    whole_pipeline: bool = False
    dialect: str | None = None
    slice: SliceSize | None = None
    stages: dict[str, Times] = {}
    cause: str | None = None
    """Why the trial failed, as one of `summary.CAUSES`."""
    length: int | None = None
    expansions: int | None = None
    peak_memory_mib: float | None = None


class Trial(Struct, frozen=True):
    task_number: int
    task: TaskLine
    config: PlannerConfig
    repeat: int

    def result(self, **fields: Any) -> TrialResult:
        """The cause of a failure follows from the limit that was reached, or else from the status, unless given."""
        if isinstance(stop := fields.get("reason"), Stop):
            fields["cause"] = _CAUSE_OF_STOP[stop]
        fields.setdefault("cause", _CAUSE_OF_STATUS[fields["status"]])
        if fields.get("actions") is not None:
            fields["length"] = len(fields["actions"])
        fields |= {"id": self.task.id, "planner": self.config.name, "whole_pipeline": self.config.is_pipeline}
        return TrialResult(task_number=self.task_number, repeat=self.repeat, **fields)


@contextmanager
def _timing(stage: str, stages: dict[str, Times]) -> Iterator[None]:
    """Enters the time that the block takes in `stages`, even if the block raises."""
    wall, cpu = time.perf_counter(), _cpu_time()
    try:
        yield
    finally:
        stages[stage] = Times(round(time.perf_counter() - wall, 6), round(_cpu_time() - cpu, 6))


def _cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class _FrozenTask(Struct, frozen=True):
    problem: Problem
    proof: str | None
    """Why the whole scene has no plan, if that is known."""
    stages: dict[str, Times]


class TrialJob(TaskJob):
    """The trials of one task come in a row, so the job keeps that task's instance and frozen forms between them."""

    _task_number: int | None = None
    _instance: Instance
    _reading_time: dict[str, Times]
    _frozen: dict[tuple[bool, bool], _FrozenTask]
    """By whether it is of the whole scene, and whether it is pruned."""

    def __call__(self, trial: Trial) -> TrialResult:
        try:
            instance = self._read(trial)
        except Exception as error:
            return trial.result(status="error", reason=describe_failure(error), cause="bad_task")
        settings, stages = trial.config.settings(fitted(self.settings, instance.world)), dict(self._reading_time)
        try:
            if trial.config.is_pipeline:
                fields = _whole_pipeline(instance, settings, stages)
            else:
                form = settings.whole_scene, is_pruned(planner_of(settings), settings)
                if form not in self._frozen:
                    self._frozen[form] = _freeze(instance, settings)
                frozen = self._frozen[form]
                stages |= frozen.stages
                fields = _planner_alone(instance, frozen, settings, stages)
        except Exception as error:
            cause = _CAUSE_OF_ERROR.get(type(error), "crash")
            fields = {"status": "error", "reason": describe_failure(error), "cause": cause}
        return trial.result(**fields, world=instance.world.name, stages=stages)

    def lost(self, trial: Trial) -> TrialResult:
        return trial.result(status="error", reason=WORKER_DIED)

    def _read(self, trial: Trial) -> Instance:
        if trial.task_number != self._task_number:
            stages: dict[str, Times] = {}
            with _timing("read", stages):
                instance = self.instances.read(trial.task)
                settings = fitted(self.settings, instance.world)
                self._instance = instance.avoiding(settings.avoid)
            self._task_number, self._reading_time, self._frozen = trial.task_number, stages, {}
            self._instance.rules(settings)  # loaded here, so that no planner is timed for it
        return self._instance


def _freeze(instance: Instance, settings: Settings) -> _FrozenTask:
    """Takes the first slice that a quick search solves or, if there is none, the first that it leaves undecided."""
    # The limits and options are meant for the planners, so tight ones must not change which slice is taken.
    timeout = max(settings.timeout, DEFAULT_TIMEOUT)
    for_slicing = Settings(
        planner="auto:quick", timeout=timeout, rules=settings.rules, whole_scene=settings.whole_scene
    )
    stages: dict[str, Times] = {}
    with _timing("slice", stages):
        task, attempt = task_to_export(instance, for_slicing)
    problem = Problem(task, settings.templates, is_pruned(planner_of(settings), settings))
    with _timing("lower", stages):
        _ = problem.strips
    return _FrozenTask(problem, attempt.reason if attempt.status == "unsolvable" else None, stages)


def _whole_pipeline(instance: Instance, settings: Settings, stages: dict[str, Times]) -> Fields:
    # The goal has the bans of `avoid` in it already.
    with _timing("pipeline", stages), settings.budget().in_force():
        result, usage = call_isolated(lambda: plan_within_budget(instance, replace(settings, avoid=())).result)
    result = result or Result(**_stopped(usage), seconds=stages["pipeline"].wall)
    return asdict(result) | {"peak_memory_mib": _mebibytes(usage.peak_memory)}


def _planner_alone(instance: Instance, frozen: _FrozenTask, settings: Settings, stages: dict[str, Times]) -> Fields:
    planner, problem, strips = planner_of(settings), frozen.problem, frozen.problem.strips
    objects = len(problem.task.action_objects)
    with _timing("render", stages):
        pddl = _text_for(planner, problem)
    if pddl is None:
        return {"status": "gave_up", "reason": Stop.SIZE, "dialect": "strips", "slice": SliceSize(objects)}
    with _timing("search", stages), settings.budget().in_force():
        search, seconds, peak = _search(planner, problem)
    pddl = search.pddl or pddl  # an engine may have sent the costs back
    digest = hashlib.sha256((pddl.domain + pddl.problem).encode()).hexdigest()
    facts, operators = (len(strips.facts), len(strips.operators)) if strips else (None, None)
    fields: Fields = {
        "status": search.status,
        "reason": search.reason,
        "seconds": round(seconds, 6),
        "dialect": pddl.dialect,
        "slice": SliceSize(objects, facts, operators, digest),
        "expansions": search.expansions,
        "peak_memory_mib": _mebibytes(peak),
    }
    if search.status == "unsolvable":
        # The planner speaks only of the slice. To say the same of the scene takes a proof.
        if frozen.proof:
            return fields | {"reason": frozen.proof}
        return fields | {"status": "gave_up", "reason": "the slice has no plan"}
    if search.status != "solved":
        return fields
    with _timing("replay", stages):
        return fields | _replayed(instance, problem, search, settings)


def _text_for(planner: Planner, problem: Problem) -> Pddl | None:
    """None if the task is too large for the planner's dialect. The one planner that runs in process is pyperplan."""
    if isinstance(planner, ExternalPlanner):
        return planner.text_of(problem)
    return problem.pddl("strips", costs=False) if problem.strips else None


def _search(planner: Planner, problem: Problem) -> tuple[Search, float, int | None]:
    """The planner's answer, its wall time, and its peak memory."""
    started = time.perf_counter()

    def timed() -> tuple[Search, float]:
        begun = time.perf_counter()
        return planner.solve(problem), time.perf_counter() - begun

    if not planner.is_in_process:
        search, seconds = timed()
        return search, seconds, search.peak_memory
    answer, usage = call_isolated(timed)
    search, seconds = answer or (Search(planner=planner.name, **_stopped(usage)), time.perf_counter() - started)
    return search, seconds, usage.peak_memory


def _replayed(instance: Instance, problem: Problem, search: Search, settings: Settings) -> Fields:
    try:
        program = program_of(instance, steps_of(search.plan, problem.task.rules))
        result = validated(instance, program, settings.simulator)
    except InfeasibleError as error:
        return {"status": "gave_up", "cause": "infeasible", "reason": f"the plan cannot be carried out: {error}"}
    except RejectedError as rejection:
        return {"status": "error", "cause": "invalid_plan", "reason": str(rejection)}
    return {"actions": result.actions, "validated_by": result.validated_by, "assumptions": result.assumptions}


def _stopped(usage: Usage) -> Fields:
    """For a child process that gave no answer."""
    if usage.exceeded is None:
        return {"status": "error", "reason": "the planner's process died"}
    return {"status": "gave_up", "reason": usage.exceeded}


def _mebibytes(size: int | None) -> float | None:
    return None if size is None else round(size / 2**20, 1)
