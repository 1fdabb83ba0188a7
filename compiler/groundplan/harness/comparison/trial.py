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

from groundplan.compilation import frozen_problem
from groundplan.errors import FaultError, InputError
from groundplan.harness.batch import WORKER_DIED, describe_failure
from groundplan.harness.comparison.isolation import run_isolated
from groundplan.harness.comparison.runs import Contender, Run, SliceSize, Times
from groundplan.harness.crew import TaskJob
from groundplan.harness.tasks import TaskLine
from groundplan.missions import Mission
from groundplan.model.results import Result
from groundplan.pddl.problem import TOO_LARGE, Problem
from groundplan.pipeline import limits_of, plan_mission
from groundplan.planners.protocol import OUT_OF_MEMORY, OUT_OF_TIME, Planner, Search
from groundplan.processes import Usage
from groundplan.search import steps_of
from groundplan.settings import DEFAULT_TIMEOUT, Settings
from groundplan.vouching import assumptions_of, translated
from groundplan.worlds.world import InfeasibleError

_CAUSES = {OUT_OF_TIME: "timeout", OUT_OF_MEMORY: "memory", TOO_LARGE: "unsupported"}
_CAUSE_OF_STATUS = {"solved": None, "unsolvable": "unsolvable", "gave_up": "no_plan", "error": "crash"}

Fields = dict[str, Any]


class Trial(Struct, frozen=True):
    task_number: int
    task: TaskLine
    contender: Contender
    repeat: int

    def run(self, **fields: Any) -> Run:
        """Its line, where the cause of a failure follows from the status unless it is given."""
        fields.setdefault("cause", _CAUSES.get(fields.get("reason") or "") or _CAUSE_OF_STATUS[fields["status"]])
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
    _mission: Mission
    _reading: dict[str, Times]
    _frozen: dict[bool, _Frozen]

    def __call__(self, trial: Trial) -> Run:
        watch = _Stopwatch()
        try:
            mission = self._read(trial)
        except Exception as error:
            return trial.run(status="error", reason=describe_failure(error), cause="bad_task")
        settings = trial.contender.settings(self.settings)
        try:
            if trial.contender.is_pipeline:
                fields = _whole_pipeline(mission, settings, watch)
            else:
                frozen = self._freeze(mission, settings)
                watch.stages |= frozen.stages
                fields = _planner_alone(mission, frozen, trial.contender.planner(self.settings), settings, watch)
        except Exception as error:
            cause = (
                "invalid_plan"
                if isinstance(error, FaultError)
                else "unavailable"
                if isinstance(error, InputError)
                else "crash"
            )
            fields = {"status": "error", "reason": describe_failure(error), "cause": cause}
        return trial.run(**fields, world=mission.world.name, stages=self._reading | watch.stages)

    def lost(self, trial: Trial) -> Run:
        return trial.run(status="error", reason=WORKER_DIED)

    def _read(self, trial: Trial) -> Mission:
        if trial.task_number != self._task_number:
            watch = _Stopwatch()
            with watch.timing("read"):
                self._mission = self.missions.read(trial.task).avoiding(self.settings.avoid)
            self._task_number, self._reading, self._frozen = trial.task_number, watch.stages, {}
            self._mission.rules(self.settings)
        return self._mission

    def _freeze(self, mission: Mission, settings: Settings) -> _Frozen:
        """The first slice that is not seen, within a budget of nodes, to have no plan."""
        if settings.whole_scene not in self._frozen:
            watch = _Stopwatch()
            patient = max(settings.timeout, DEFAULT_TIMEOUT)
            choosing = replace(
                settings, planner="auto:quick", optimal=False, timeout=patient, memory=None, templates=None
            )
            with watch.timing("slice"):
                chosen, status, reason = frozen_problem(mission, choosing)
            problem = Problem(chosen.task, settings.templates)
            with watch.timing("lower"):
                _ = problem.strips
            self._frozen[settings.whole_scene] = _Frozen(
                problem, reason if status == "unsolvable" else None, watch.stages
            )
        return self._frozen[settings.whole_scene]


def _whole_pipeline(mission: Mission, settings: Settings, watch: _Stopwatch) -> Fields:
    with watch.timing("pipeline"):
        isolated = run_isolated(lambda: plan_mission(mission, replace(settings, avoid=())), limits_of(settings))
    seconds = watch.stages["pipeline"].wall
    result = isolated.value or Result(**_stopped(isolated.usage), seconds=seconds)
    return asdict(result) | {"peak_memory_mib": _mebibytes(isolated.usage.peak_memory)}


def _planner_alone(
    mission: Mission, frozen: _Frozen, planner: Planner, settings: Settings, watch: _Stopwatch
) -> Fields:
    problem, strips = frozen.problem, frozen.problem.strips
    dialect = planner.dialect or ("strips" if strips else "adl")
    size = SliceSize(len(problem.task.things))
    if dialect == "strips" and strips is None:
        return {"status": "gave_up", "reason": TOO_LARGE, "dialect": dialect, "slice": size}
    with watch.timing("render"):
        pddl = problem.pddl(dialect)
    digest = hashlib.sha256((pddl.domain + pddl.problem).encode()).hexdigest()
    facts, operators = (len(strips.facts), len(strips.operators)) if strips else (None, None)
    size = SliceSize(size.objects, facts, operators, digest)
    with watch.timing("search"):
        search, seconds, peak = _search(planner, problem, settings)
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
        return fields | _replayed(mission, problem, search, settings)


def _search(planner: Planner, problem: Problem, settings: Settings) -> tuple[Search, float, int | None]:
    limits, started = limits_of(settings), time.perf_counter()

    def timed() -> tuple[Search, float]:
        begun = time.perf_counter()
        return planner.solve(problem, limits), time.perf_counter() - begun

    if not planner.is_in_process:
        search, seconds = timed()
        return search, seconds, search.peak_memory
    isolated = run_isolated(timed, limits)
    stopped = Search(planner=planner.name, **_stopped(isolated.usage)), time.perf_counter() - started
    return *(isolated.value or stopped), isolated.usage.peak_memory


def _replayed(mission: Mission, problem: Problem, search: Search, settings: Settings) -> Fields:
    steps = steps_of(search.plan, problem.task.rules)
    try:
        actions, verdict, _ = translated(mission, steps, settings.simulator)
    except InfeasibleError as error:
        return {"status": "gave_up", "cause": "infeasible", "reason": f"the plan cannot be carried out: {error}"}
    if not verdict.passed:
        reason = f"the {verdict.validated_by} simulator rejected the plan: {verdict.reason}"
        return {"status": "error", "cause": "invalid_plan", "reason": reason}
    return {"actions": actions, "validated_by": verdict.validated_by, "assumptions": assumptions_of(mission, steps)}


def _stopped(usage: Usage) -> Fields:
    if usage.exceeded is None:
        return {"status": "error", "reason": "the planner's process died"}
    return {"status": "gave_up", "reason": OUT_OF_TIME if usage.exceeded == "time" else OUT_OF_MEMORY}


def _mebibytes(size: int | None) -> float | None:
    return None if size is None else round(size / (1 << 20), 1)
