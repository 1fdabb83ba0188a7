"""A trial is one run of one planner on one task.

Every planner but `auto` gets the same problem, with no widening, goal serialization or action elimination. A task of a
list is frozen for that (`planning.freezing`), and each plan is translated and replayed in the simulator. A task that is
PDDL already is given as it is, and its plans go to the PDDL validator first. `auto` is the whole pipeline, and is
labelled so.
"""

import hashlib
from dataclasses import replace
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from groundplan.errors import FaultError, InputError
from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.keeping import WITNESS_PLAN, WITNESS_PROGRAM, Given, plan_in_strips
from groundplan.harness.comparison.pddl_tasks import PddlFiles
from groundplan.harness.comparison.results import FORMAT_VERSION, PDDL_VALIDATOR, SliceSize, Times, TrialResult
from groundplan.harness.comparison.timing import measured, stopped, timing
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure, planner_of
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.pddl.names import Legend
from groundplan.pddl.problem import Problem
from groundplan.pddl.views import Pddl
from groundplan.planners.catalogue import versions_of
from groundplan.planners.protocol import ReadsText, Search, UnsupportedError
from groundplan.planners.texts import is_pruned
from groundplan.planning.freezing import Frozen, Solvability, freeze
from groundplan.planning.solving import plan_within_budget
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.way_back import WayBack
from groundplan.runtime.budget import Stop
from groundplan.runtime.executor import Executor
from groundplan.runtime.processes import call_isolated
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.validator.replay import InvalidPlanError, cost_of
from groundplan.validator.tasks import TOTAL_COST, PddlTask, read_task
from groundplan.worlds.world import InfeasibleError

_CAUSE_OF_STOP = {Stop.TIME: "timeout", Stop.MEMORY: "memory", Stop.SIZE: "unsupported", Stop.NODES: "no_plan"}
_CAUSE_OF_STATUS = {"solved": None, "unsolvable": "unsolvable", "gave_up": "no_plan", "error": "crash"}
_CAUSE_OF_ERROR: dict[type, str] = {
    FaultError: "invalid_plan",
    InputError: "unavailable",
    UnsupportedError: "unsupported",
}

Fields = dict[str, Any]
"""Some of the fields of a `TrialResult`. Each step of a trial adds those that it knows."""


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


class _SceneTask:
    """A task of a list. It is frozen when a planner first needs that."""

    def __init__(self, instance: Instance, settings: Settings, distractors: int) -> None:
        self._instance, self._distractors = instance.avoiding(settings.avoid), distractors
        self._instance.required_goal()
        self._instance.rules(settings)  # loaded here, so that no planner is timed for it
        self._frozen: dict[bool, tuple[Frozen, dict[str, Times]]] = {}
        """By whether it is of the whole scene, and with the time that freezing took."""

    def run(self, config: PlannerConfig, common: Settings, fields: Fields) -> Given | None:
        """Enters each finding in `fields` at once, so that a later error does not lose it."""
        instance, stages = self._instance, fields["stages"]
        settings = config.settings(fitted(common, instance.world))
        fields["world"] = instance.world.name
        planner = planner_of(settings)
        if not isinstance(planner, ReadsText):
            fields |= _whole_pipeline(instance, replace(settings, avoid=()), stages)  # the goal has the bans already
            return None

        frozen = self._freeze(settings, stages)
        fields |= {"solvability": frozen.solvability, "finding": frozen.reason}
        problem = frozen.problem if is_pruned(planner, settings) else Problem(frozen.problem.task, settings.templates)
        with timing("render", stages):
            pddl = planner.text_of(problem)
        if pddl is None:
            fields |= {"status": "gave_up", "reason": Stop.SIZE, "dialect": "strips", "slice": _size_of(frozen, None)}
            return None

        with timing("search", stages):
            search = measured(planner, lambda: planner.solve(problem), settings)
        pddl = search.pddl or pddl  # an engine may have sent the costs back
        fields |= _of_search(search, pddl, frozen.solvability, frozen.reason) | {"slice": _size_of(frozen, pddl)}
        if search.status == "solved":
            with timing("replay", stages):
                fields |= _replayed(instance, problem, search, settings)
        way_back = WayBack.of(instance, problem.task.rules, pddl)
        return Given(_form_of(pddl, problem, settings), pddl, way_back, self._witnesses(frozen, pddl))

    def _freeze(self, settings: Settings, stages: dict[str, Times]) -> Frozen:
        if settings.whole_scene not in self._frozen:
            times: dict[str, Times] = {}
            with timing("slice", times):
                frozen = freeze(self._instance, settings, self._distractors)
            with timing("lower", times):
                _ = frozen.problem.strips
            self._frozen[settings.whole_scene] = frozen, times
        frozen, times = self._frozen[settings.whole_scene]
        stages |= times
        return frozen

    def _witnesses(self, frozen: Frozen, pddl: Pddl) -> dict[str, str]:
        if frozen.witness is None:
            return {}
        files = {WITNESS_PROGRAM: self._instance.world.format_program(frozen.witness.program, self._instance.scene)}
        if pddl.dialect == "strips" and frozen.problem.strips:
            files[WITNESS_PLAN] = plan_in_strips(frozen.witness.plan, frozen.problem.strips, pddl)
        return files


class _TextTask:
    """A task that is PDDL already."""

    def __init__(self, files: PddlFiles, settings: Settings) -> None:
        if files.error or files.documents is None:
            raise InputError(files.error)
        self._files, self._task = files, read_task(*files.documents)
        self._instance = files.way_back.instance(settings) if files.way_back else None
        names = Legend(
            {name: ((name,), len(action.parameters)) for name, action in self._task.actions.items()},
            {name: name for name in self._task.objects},
        )
        self._pddl = Pddl(_dialect_of(self._task), files.documents[0].text, files.documents[1].text, names)

    def run(self, config: PlannerConfig, common: Settings, fields: Fields) -> None:
        files, instance, stages = self._files, self._instance, fields["stages"]
        settings = config.settings(fitted(common, instance.world) if instance else common)
        fields |= {"solvability": files.solvability, "finding": files.finding}
        fields["world"] = instance.world.name if instance else self._task.domain_name
        fields["slice"] = SliceSize(len(self._task.objects), sha256=_checksum(self._pddl))
        planner = planner_of(settings)
        if not isinstance(planner, ReadsText):
            if instance is None:
                raise UnsupportedError("auto plans from a scene, and this task is PDDL alone")
            fields |= _whole_pipeline(instance, settings, stages)
            return
        with timing("search", stages):
            search = measured(planner, lambda: planner.solve_text(self._pddl), settings)
        fields |= _of_search(search, self._pddl, files.solvability, files.finding)
        if search.status == "solved":
            with timing("replay", stages):
                fields |= self._checked(search, settings)

    def _checked(self, search: Search, settings: Settings) -> Fields:
        try:
            cost = cost_of(self._task, search.plan)
        except InvalidPlanError as error:
            return {"status": "error", "cause": "invalid_plan", "reason": f"{PDDL_VALIDATOR} rejects the plan: {error}"}
        lines = [f"({' '.join(step)})" for step in search.plan]
        if self._files.way_back is None:
            return {"actions": lines, "cost": cost, "validated_by": PDDL_VALIDATOR}
        try:
            _, result = self._files.way_back.translate(lines, settings)
        except InputError as error:
            return {
                "status": "error",
                "cause": "bad_task",
                "reason": f"the PDDL is no longer that of its way back: {error}",
            }
        if result.status != "solved":  # the planner is not at fault, since its plan is valid PDDL
            return {"status": "gave_up", "cause": "infeasible", "reason": result.reason}
        return _of_program(result) | {"validated_by": f"{PDDL_VALIDATOR}, then {result.validated_by}"}


class TrialJob(TaskJob):
    """The trials of one task come in a row, so the job keeps that task between them."""

    def __init__(self, settings: Settings, executor: Executor, distractors: int) -> None:
        super().__init__(settings, executor)
        self._distractors = distractors
        self._last: tuple[int, _SceneTask | _TextTask, dict[str, Times]] | None = None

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

    def _read(self, trial: Trial) -> tuple[_SceneTask | _TextTask, dict[str, Times]]:
        if self._last is None or self._last[0] != trial.task_number:
            stages: dict[str, Times] = {}
            with timing("read", stages):
                task: _SceneTask | _TextTask
                if isinstance(trial.task, PddlFiles):
                    task = _TextTask(trial.task, self.settings)
                else:
                    instance = self.instances.read(trial.task)
                    task = _SceneTask(instance, fitted(self.settings, instance.world), self._distractors)
            self._last = trial.task_number, task, stages
        return self._last[1:]


def _whole_pipeline(instance: Instance, settings: Settings, stages: dict[str, Times]) -> Fields:
    with timing("pipeline", stages), settings.budget().in_force():
        result, usage = call_isolated(lambda: plan_within_budget(instance, settings).result)
    result = result or Result(**stopped(usage), seconds=stages["pipeline"].wall)
    configuration = (result.planner or settings.planner).partition(", in ")[0]  # without the number of parts
    return asdict(result) | {"configuration": configuration, "peak_memory_mib": _mebibytes(usage.peak_memory)}


def _of_search(search: Search, pddl: Pddl, solvability: Solvability | None, finding: str | None) -> Fields:
    fields: Fields = {
        name: getattr(search, name) for name in ("status", "reason", "seconds", "configuration", "expansions")
    }
    fields |= {"dialect": pddl.dialect, "peak_memory_mib": _mebibytes(search.peak_memory)}
    if search.status != "unsolvable":
        return fields
    # Of a slice, the planner's answer says nothing about the scene. That takes a proof.
    if solvability in (None, "unsolvable"):
        return fields | {"reason": finding or "the planner found that the task has no plan"}
    reason = "the planner found no plan, though there is one" if solvability == "solvable" else "this slice has no plan"
    return fields | {"status": "gave_up", "reason": reason}


def _replayed(instance: Instance, problem: Problem, search: Search, settings: Settings) -> Fields:
    try:
        program = program_of(instance, steps_of(search.plan, problem.task.rules))
        return _of_program(validated(instance, program, settings.simulator))
    except InfeasibleError as error:
        return {"status": "gave_up", "cause": "infeasible", "reason": f"the plan cannot be carried out: {error}"}
    except RejectedError as rejection:
        return {"status": "error", "cause": "invalid_plan", "reason": str(rejection)}


def _of_program(result: Result) -> Fields:
    return {"actions": result.actions, "validated_by": result.validated_by, "assumptions": result.assumptions}


def _size_of(frozen: Frozen, pddl: Pddl | None) -> SliceSize:
    strips = frozen.problem.strips
    facts, operators = (len(strips.facts), len(strips.operators)) if strips else (None, None)
    return SliceSize(len(frozen.problem.task.action_objects), facts, operators, _checksum(pddl) if pddl else None)


def _form_of(pddl: Pddl, problem: Problem, settings: Settings) -> str:
    marks = {"pruned": problem.prune and pddl.dialect != "strips", "whole": settings.whole_scene}
    return "-".join([pddl.dialect, *filter(marks.get, marks)])


def _dialect_of(task: PddlTask) -> str:
    """The simplest of groundplan's dialects that has all that the task uses."""
    if task.axioms:
        return "derived"
    return "strips" if task.is_strips and (TOTAL_COST in task.functions or not task.functions) else "adl"


def _checksum(pddl: Pddl) -> str:
    return hashlib.sha256((pddl.domain + pddl.problem).encode()).hexdigest()


def _mebibytes(size: int | None) -> float | None:
    return None if size is None else round(size / 2**20, 1)
