"""One planner on one task. Every planner but `auto` gets the same frozen PDDL, and no help."""

import hashlib
import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from groundplan.errors import FaultError, InputError
from groundplan.harness.batch import WORKER_DIED, describe_failure
from groundplan.harness.comparison.runs import Contender, Run, SliceSize, Times
from groundplan.harness.jobs import TaskJob
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.results import Result
from groundplan.options import DEFAULT_TIMEOUT, Settings
from groundplan.pddl.problem import Problem
from groundplan.planners.protocol import Planner, Search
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


class Trial(Struct, frozen=True):
    task_number: int
    task: TaskLine
    contender: Contender
    repeat: int

    def run(self, **fields: Any) -> Run:
        """Its line, where the cause of a failure follows from the status unless it is given."""
        if isinstance(stop := fields.get("reason"), Stop):
            fields["cause"] = _CAUSE_OF_STOP[stop]
        fields.setdefault("cause", _CAUSE_OF_STATUS[fields["status"]])
        actions, who = fields.get("actions"), self.contender
        fields |= {"id": self.task.id, "planner": who.name, "length": None if actions is None else len(actions)}
        return Run(task_number=self.task_number, repeat=self.repeat, whole_pipeline=who.is_pipeline, **fields)


@dataclass
class _Stopwatch:
    stages: dict[str, Times] = field(default_factory=dict)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), _cpu_time()
        try:
            yield
        finally:
            self.stages[stage] = Times(round(time.perf_counter() - wall, 6), round(_cpu_time() - cpu, 6))


def _cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


@dataclass(frozen=True)
class _Frozen:
    problem: Problem
    proof: str | None
    """Why the whole scene has no plan, if that is known."""
    stages: dict[str, Times]


class Trials(TaskJob):
    _task_number: int | None = None
    _instance: Instance
    _reading: dict[str, Times]
    _frozen: dict[bool, _Frozen]

    def __call__(self, trial: Trial) -> Run:
        watch = _Stopwatch()
        try:
            instance = self._read(trial)
        except Exception as error:
            return trial.run(status="error", reason=describe_failure(error), cause="bad_task")
        settings = trial.contender.settings(self.settings)
        try:
            if trial.contender.is_pipeline:
                fields = _whole_pipeline(instance, settings, watch)
            else:
                frozen = self._freeze(instance, settings)
                watch.stages |= frozen.stages
                fields = _planner_alone(instance, frozen, trial.contender.planner(self.settings), settings, watch)
        except Exception as error:
            cause = _CAUSE_OF_ERROR.get(type(error), "crash")
            fields = {"status": "error", "reason": describe_failure(error), "cause": cause}
        return trial.run(**fields, world=instance.world.name, stages=self._reading | watch.stages)

    def lost(self, trial: Trial) -> Run:
        return trial.run(status="error", reason=WORKER_DIED)

    def _read(self, trial: Trial) -> Instance:
        if trial.task_number != self._task_number:
            watch = _Stopwatch()
            with watch.timing("read"):
                self._instance = self.instances.read(trial.task).avoiding(self.settings.avoid)
            self._task_number, self._reading, self._frozen = trial.task_number, watch.stages, {}
            self._instance.rules(self.settings)
        return self._instance

    def _freeze(self, instance: Instance, settings: Settings) -> _Frozen:
        """The first slice that is not seen, within a budget of nodes, to have no plan."""
        if settings.whole_scene not in self._frozen:
            watch = _Stopwatch()
            patient = max(settings.timeout, DEFAULT_TIMEOUT)
            choosing = replace(
                settings, planner="auto:quick", optimal=False, timeout=patient, memory=None, templates=None
            )
            with watch.timing("slice"):
                task, attempt = task_to_export(instance, choosing)
            problem = Problem(task, settings.templates)
            with watch.timing("lower"):
                _ = problem.strips
            proof = attempt.reason if attempt.status == "unsolvable" else None
            self._frozen[settings.whole_scene] = _Frozen(problem, proof, watch.stages)
        return self._frozen[settings.whole_scene]


def _whole_pipeline(instance: Instance, settings: Settings, watch: _Stopwatch) -> Fields:
    with watch.timing("pipeline"), settings.budget().in_force():
        result, usage = call_isolated(lambda: plan_within_budget(instance, replace(settings, avoid=())))
    result = result or Result(**_stopped(usage), seconds=watch.stages["pipeline"].wall)
    return asdict(result) | {"peak_memory_mib": _mebibytes(usage.peak_memory)}


def _planner_alone(
    instance: Instance, frozen: _Frozen, planner: Planner, settings: Settings, watch: _Stopwatch
) -> Fields:
    problem, strips = frozen.problem, frozen.problem.strips
    dialect = planner.dialect or ("strips" if strips else "adl")
    size = SliceSize(len(problem.task.action_objects))
    if dialect == "strips" and strips is None:
        return {"status": "gave_up", "reason": Stop.SIZE, "dialect": dialect, "slice": size}
    with watch.timing("render"):
        pddl = problem.pddl(dialect)
    digest = hashlib.sha256((pddl.domain + pddl.problem).encode()).hexdigest()
    facts, operators = (len(strips.facts), len(strips.operators)) if strips else (None, None)
    size = SliceSize(size.objects, facts, operators, digest)
    with watch.timing("search"), settings.budget().in_force():
        search, seconds, peak = _search(planner, problem)
    fields: Fields = {
        "status": search.status,
        "reason": search.reason,
        "seconds": round(seconds, 6),
        "dialect": dialect,
        "slice": size,
        "expansions": search.expansions,
        "peak_memory_mib": _mebibytes(peak),
    }
    if search.status == "unsolvable":  # of the slice: it takes a proof to say so of the scene
        return fields | (
            {"reason": frozen.proof} if frozen.proof else {"status": "gave_up", "reason": "the slice has no plan"}
        )
    if search.status != "solved":
        return fields
    with watch.timing("replay"):
        return fields | _replayed(instance, problem, search, settings)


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
    if usage.exceeded is None:
        return {"status": "error", "reason": "the planner's process died"}
    return {"status": "gave_up", "reason": usage.exceeded}


def _mebibytes(size: int | None) -> float | None:
    return None if size is None else round(size / (1 << 20), 1)
