"""Writes a task as PDDL for any planner, and brings that planner's plan file back."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.instances.reading import read_scene
from groundplan.io.documents import Document
from groundplan.io.outputs import Guard, rows_with, write_file
from groundplan.model.facts import Fact
from groundplan.model.formula import bind, show
from groundplan.model.program import Step
from groundplan.model.results import Result, Status
from groundplan.model.rule import RuleSet
from groundplan.model.task import Task
from groundplan.options import Settings
from groundplan.passes.slicing import task_on_named_objects
from groundplan.pddl.names import Legend
from groundplan.pddl.problem import LIFTED, Problem
from groundplan.planning.policy import PERSISTENT
from groundplan.planning.refinement import Agenda
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Attempt, WideningSearch
from groundplan.runtime.budget import BudgetExceededError, TooLargeError
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.worlds.registry import spec_of
from groundplan.worlds.world import InfeasibleError

FORMAT_VERSION = 1
DOMAIN, PROBLEM, SCENE, WAY_BACK = "domain.pddl", "problem.pddl", "scene.json", "way-back.json"


class Compiled(Struct, frozen=True):
    """The files that `compile` wrote, and what planning found out about the task."""

    domain: Path
    problem: Path
    status: Status
    reason: str | None


class _Emitter(Struct, frozen=True):
    """A rule's events, with its parameters still open."""

    parameters: tuple[str, ...]
    step: Step


class _WayBack(Struct, frozen=True):
    """way-back.json: all that `translate` needs besides the scene. It does not depend on today's rules."""

    version: int
    world: str
    world_options: dict[str, Any]
    dialect: str
    goal: str
    legend: Legend
    rules: dict[str, _Emitter]


def task_to_export(instance: Instance, settings: Settings) -> tuple[Task, Attempt]:
    """The slice that `plan` would solve, and how the search for its plan ended."""
    rules = instance.rules(settings)
    with settings.budget().in_force():
        attempt = _search_whole_goal(instance, rules, settings)
    if attempt.problem:
        return attempt.problem.task, attempt
    return task_on_named_objects(instance.scene, rules, instance.required_goal(), settings.whole_scene), attempt


def _search_whole_goal(instance: Instance, rules: RuleSet, settings: Settings) -> Attempt:
    """As the pipeline does it, but without goal serialization, so that one task stands for the whole goal."""
    search, agenda = WideningSearch(rules, settings, PERSISTENT), Agenda(instance)
    while candidate := agenda.pop():
        with candidate.budget.in_force():
            attempt = search.solve(instance.scene, candidate.goal)
        if attempt.status != "solved":
            agenda.note_no_plan(attempt)
            continue
        try:
            program_of(instance, steps_of(attempt.plan, rules))
            return attempt
        except (InfeasibleError, BudgetExceededError) as error:
            agenda.note_no_program(candidate, attempt, error)
    return agenda.failure()


def check_folder(folder: Path, guard: Guard) -> None:
    """Raises InputError unless a task may be compiled there. A true way-back.json vouches for the other files."""
    guard.check(folder / WAY_BACK, _is_way_back)
    for name in DOMAIN, PROBLEM, SCENE:
        guard.check(folder / name, lambda _: (folder / WAY_BACK).is_file() and _is_way_back(folder / WAY_BACK))


def _is_way_back(path: Path) -> bool:
    return path.stat().st_size > 0 and rows_with("version", "world", "legend")(path)


def compile_instance(instance: Instance, folder: Path, settings: Settings, guard: Guard) -> Compiled:
    with guard.folder(folder):
        check_folder(folder, guard)
        return _write_task(instance, folder, settings)


def _write_task(instance: Instance, folder: Path, settings: Settings) -> Compiled:
    dialect = settings.dialect or "adl"
    # Stock pyperplan reads no costs, so strips has them only when a cheapest plan is asked for.
    costs = dialect in LIFTED or settings.optimal
    instance = instance.avoiding(settings.avoid)
    task, attempt = task_to_export(instance, replace(settings, dialect=None, prune=False, templates=None))
    try:
        pddl = Problem(task, settings.templates, settings.prune).pddl(dialect, costs)
    except TooLargeError as error:
        raise InputError(str(error)) from None
    emitters = {
        rule.name: _Emitter(rule.parameters, Step(rule.name, rule.emits, rule.assumptions, rule.user_file))
        for rule in task.rules.rules.values()
    }
    world = instance.world
    goal = show(instance.required_goal())
    way_back = _WayBack(FORMAT_VERSION, world.name, dict(world.options), dialect, goal, pddl.legend, emitters)
    # First, so that an interrupted run leaves a folder that is known to be ours.
    write_file(folder / WAY_BACK, Document.of(way_back, WAY_BACK).data + b"\n")
    write_file(folder / SCENE, msgspec.json.encode(world.to_document(instance.scene.state)) + b"\n")
    write_file(folder / DOMAIN, pddl.domain)
    write_file(folder / PROBLEM, pddl.problem)
    return Compiled(folder / DOMAIN, folder / PROBLEM, attempt.status, attempt.reason and str(attempt.reason))


def translate_plan(folder: Path, plan_file: Path, settings: Settings) -> tuple[Instance, Result]:
    """The plan as a validated native program. If the simulator refuses it, the status is `error`."""
    started = time.monotonic()
    way_back = _read_way_back(folder)
    # A world that is given as a class may not be installed under its name.
    world = settings.world or way_back.world
    if (name := spec_of(world).name) != way_back.world:
        raise InputError(f"{folder}: was compiled for {way_back.world}, not {name}")
    settings = replace(settings, world=world, world_options={**way_back.world_options, **settings.world_options})
    instance = read_scene(folder / SCENE, settings)
    instance = instance.with_goal(way_back.goal, f"{folder / WAY_BACK}: goal")
    plan = way_back.legend.read_plan(Document.read(plan_file).text, str(plan_file))
    steps = [_step(way_back.rules[action[0]], action) for action in plan if action[0] in way_back.rules]
    try:
        result = validated(instance, program_of(instance, steps), settings.simulator)
    except InfeasibleError as error:
        result = Result(status="error", reason=f"the plan cannot be carried out: {error}")
    except RejectedError as rejection:
        result = Result(status="error", reason=str(rejection))
    return instance, msgspec.structs.replace(result, seconds=round(time.monotonic() - started, 6))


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
