"""Writes a task as PDDL for any planner, and brings that planner's plan file back."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.files import Document, write_file
from groundplan.missions import Mission, read_scene
from groundplan.model.facts import Fact
from groundplan.model.formula import bind, show
from groundplan.model.program import Step
from groundplan.model.results import Result, Status
from groundplan.pddl.clauses import TooLargeError
from groundplan.pddl.names import Legend
from groundplan.pddl.problem import Problem
from groundplan.pddl.slicing import as_named
from groundplan.pipeline import goal_of, solved_slice
from groundplan.settings import Settings
from groundplan.vouching import assumptions_of, blame, translated
from groundplan.worlds.world import InfeasibleError

FORMAT_VERSION = 1
DOMAIN, PROBLEM, SCENE, WAY_BACK = FILES = "domain.pddl", "problem.pddl", "scene.json", "way-back.json"


class Compiled(Struct, frozen=True):
    """The files that `compile` wrote, and what planning found out about the task."""

    domain: Path
    problem: Path
    status: Status
    reason: str | None


class _Emitter(Struct, frozen=True):
    parameters: tuple[str, ...]
    step: Step


class _WayBack(Struct, frozen=True):
    version: int
    world: str
    world_options: dict[str, Any]
    dialect: str
    goal: str
    legend: Legend
    rules: dict[str, _Emitter]


def frozen_problem(mission: Mission, settings: Settings) -> tuple[Problem, Status, str | None]:
    """The slice that `plan` would solve, with the outcome of trying."""
    rules = mission.rules(settings)
    attempt = solved_slice(mission, rules, settings)
    task = (
        attempt.problem.task
        if attempt.problem
        else as_named(mission.scene, rules, goal_of(mission), settings.whole_scene)
    )
    return Problem(task, settings.templates), attempt.status, attempt.reason


def compile_mission(mission: Mission, folder: Path, settings: Settings, force: bool = False) -> Compiled:
    if not force:
        _check_is_ours(folder)
    dialect = settings.dialect or "adl"
    mission = mission.avoiding(settings.avoid)
    problem, status, reason = frozen_problem(mission, replace(settings, dialect=None, templates=None))
    try:
        pddl = Problem(problem.task, settings.templates).pddl(dialect)
    except TooLargeError as error:
        raise InputError(str(error)) from None
    emitters = {
        rule.name: _Emitter(rule.parameters, Step(rule.name, rule.emits, rule.assumptions, rule.user_file))
        for rule in problem.task.rules.rules.values()
    }
    world = mission.world
    way_back = _WayBack(
        FORMAT_VERSION,
        world.name,
        dict(world.options),
        dialect,
        show(goal_of(mission)),
        pddl.legend,
        emitters,
    )
    # First, so that an interrupted run leaves a folder that is known to be ours.
    write_file(folder / WAY_BACK, Document.of(way_back, WAY_BACK).data + b"\n")
    write_file(folder / SCENE, msgspec.json.encode(world.to_document(mission.scene.state)) + b"\n")
    write_file(folder / DOMAIN, pddl.domain)
    write_file(folder / PROBLEM, pddl.problem)
    return Compiled(folder / DOMAIN, folder / PROBLEM, status, reason)


def _check_is_ours(folder: Path) -> None:
    if folder.is_file():
        raise InputError(f"{folder}: is a file, and a folder is to be written there")
    taken = [name for name in (DOMAIN, PROBLEM, SCENE) if (folder / name).exists()]
    if taken and not (folder / WAY_BACK).exists():
        raise InputError(f"{folder / taken[0]}: exists, and `compile` did not write it; --force replaces it")


def translate_plan(folder: Path, plan_file: Path, settings: Settings) -> tuple[Mission, Result]:
    """The plan as a validated native program. If the simulator refuses it, the status is `error`."""
    started = time.monotonic()
    way_back = _read_way_back(folder)
    settings = replace(
        settings, world=way_back.world, world_options={**way_back.world_options, **settings.world_options}
    )
    mission = read_scene(folder / SCENE, settings)
    mission = mission.with_goal(way_back.goal, f"{folder / WAY_BACK}: goal")
    plan = way_back.legend.read_plan(Document.read(plan_file).text, str(plan_file))
    steps = [_step(way_back.rules[action[0]], action) for action in plan if action[0] in way_back.rules]
    try:
        actions, verdict, refused = translated(mission, steps, settings.simulator)
    except InfeasibleError as error:
        return mission, Result(status="error", reason=f"the plan cannot be carried out: {error}")
    seconds = round(time.monotonic() - started, 6)
    if verdict.passed:
        assumptions = assumptions_of(mission, steps)
        return mission, Result(
            status="solved",
            actions=actions,
            validated_by=verdict.validated_by,
            assumptions=assumptions,
            seconds=seconds,
            api=mission.world.api(mission.scene) or msgspec.UNSET,
        )
    reasons = [
        f"the {verdict.validated_by} simulator rejected the plan: {verdict.reason}",
        blame(steps, refused),
    ]
    return mission, Result(status="error", reason="; ".join(filter(None, reasons)), seconds=seconds)


def _step(emitter: _Emitter, action: Fact) -> Step:
    binding = dict(zip(emitter.parameters, action[1:], strict=False))
    return msgspec.structs.replace(emitter.step, events=tuple(bind(event, binding) for event in emitter.step.events))


def _read_way_back(folder: Path) -> _WayBack:
    if not (folder / WAY_BACK).is_file():
        raise InputError(f"{folder}: has no {WAY_BACK}; give the folder that `groundplan compile` wrote")
    document = Document.read(folder / WAY_BACK)
    if isinstance(document.json, dict) and document.json.get("version") != FORMAT_VERSION:
        raise InputError(f"{document.place}: this groundplan reads version {FORMAT_VERSION} of the format")
    try:
        return msgspec.convert(document.json, _WayBack)
    except msgspec.ValidationError as error:
        raise InputError(f"{document.place}: damaged: {error}") from None
