"""The way back from PDDL: what turns any planner's plan for a compiled task into a validated program.

It is stored beside the PDDL, as way-back.json and scene.json, and does not depend on today's rules.
"""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol, TypeAlias

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.instances.reading import SceneSource, read_scene
from groundplan.io.documents import Document, PathLike
from groundplan.io.outputs import Guard, rows_with, write_file
from groundplan.model.facts import Fact
from groundplan.model.formula import bind, show
from groundplan.model.program import Step
from groundplan.model.results import Result
from groundplan.model.rule import RuleSet
from groundplan.options import Settings
from groundplan.pddl.names import Legend
from groundplan.pddl.views import Pddl
from groundplan.planning.translation import program_of
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.worlds.registry import WorldChoice, portable, spec_of
from groundplan.worlds.world import InfeasibleError

FORMAT_VERSION = 1
DOMAIN, PROBLEM, SCENE, WAY_BACK = "domain.pddl", "problem.pddl", "scene.json", "way-back.json"
FILES = (DOMAIN, PROBLEM, SCENE, WAY_BACK)


class UnifiedPlan(Protocol):
    """A sequential plan of unified-planning. Each action prints as `name(object, object)`."""

    @property
    def actions(self) -> Sequence[object]: ...


PlanSource: TypeAlias = PathLike | Sequence[str] | UnifiedPlan


class _Emitter(Struct, frozen=True):
    """A rule's events, with its parameters still open."""

    parameters: tuple[str, ...]
    step: Step

    def step_of(self, action: Fact) -> Step:
        binding = dict(zip(self.parameters, action[1:], strict=False))
        return msgspec.structs.replace(self.step, events=tuple(bind(event, binding) for event in self.step.events))


class _Record(Struct, frozen=True):
    """way-back.json: all that translation needs besides the scene."""

    version: int
    world: str
    world_options: dict[str, Any]
    dialect: str
    goal: str
    legend: Legend
    rules: dict[str, _Emitter]


@dataclass(frozen=True)
class WayBack:
    record: _Record
    scene: SceneSource
    world: WorldChoice
    """Its name, or its class while the task is in memory, since a class may not be installed under its name."""
    place: str
    """What error messages call the record."""

    @classmethod
    def of(cls, instance: Instance, rules: RuleSet, pddl: Pddl) -> "WayBack":
        world, goal = instance.world, show(instance.required_goal())
        emitters = {
            rule.name: _Emitter(rule.parameters, Step(rule.name, rule.emits, rule.assumptions, rule.user_file))
            for rule in rules.rules.values()
        }
        options = portable(world.options, type(world))
        record = _Record(FORMAT_VERSION, world.name, options, pddl.dialect, goal, pddl.legend, emitters)
        return cls(record, world.to_document(instance.scene.state), type(world), "the compiled task")

    @classmethod
    def read(cls, folder: Path) -> "WayBack":
        if not (folder / WAY_BACK).is_file():
            raise InputError(f"{folder}: has no {WAY_BACK}; give the folder that has the task's {DOMAIN}")
        document = Document.read(folder / WAY_BACK)
        if isinstance(document.json, dict) and document.json.get("version") != FORMAT_VERSION:
            raise InputError(f"{document.place}: this groundplan reads version {FORMAT_VERSION} of the format")
        try:
            record = msgspec.convert(document.json, _Record)
        except msgspec.ValidationError as error:
            raise InputError(f"{document.place}: damaged: {error}") from None
        return cls(record, folder / SCENE, record.world, document.place)

    def translate(self, plan: PlanSource, settings: Settings) -> tuple[Instance, Result]:
        """The plan as a validated native program. If the simulator refuses it, the status is `error`."""
        started = time.monotonic()
        instance, emitters = self.instance(settings), self.record.rules
        actions = self.record.legend.read_plan(*_text_and_place(plan))
        steps = [emitters[action[0]].step_of(action) for action in actions if action[0] in emitters]
        try:
            result = validated(instance, program_of(instance, steps), settings.simulator).result
        except InfeasibleError as error:
            result = Result(status="error", reason=f"the plan cannot be carried out: {error}")
        except RejectedError as rejection:
            result = Result(status="error", reason=str(rejection))
        return instance, msgspec.structs.replace(result, seconds=round(time.monotonic() - started, 6))

    def instance(self, settings: Settings) -> Instance:
        world = settings.world or self.world
        if (name := spec_of(world).name) != self.record.world:
            raise InputError(f"{self.place}: was compiled for {self.record.world}, not {name}")
        stored = portable(self.record.world_options, world)
        settings = replace(settings, world=world, world_options={**stored, **settings.world_options})
        return read_scene(self.scene, settings).with_goal(self.record.goal, f"{self.place}: goal")


def _text_and_place(plan: PlanSource) -> tuple[str, str]:
    if isinstance(plan, str | os.PathLike):
        return Document.read(plan).text, str(plan)
    steps = plan if isinstance(plan, Sequence) else plan.actions
    return "\n".join(str(step).rstrip("\r\n") for step in steps), "the plan"


def write_task(folder: Path, domain: str, problem: str, way_back: WayBack) -> None:
    """The folder must have passed `check_folder`."""
    # First, so that an interrupted run leaves a folder that is known to be ours.
    write_file(folder / WAY_BACK, Document.of(way_back.record, WAY_BACK).data + b"\n")
    write_file(folder / SCENE, msgspec.json.encode(way_back.scene) + b"\n")
    write_file(folder / DOMAIN, domain)
    write_file(folder / PROBLEM, problem)


def check_folder(folder: Path, guard: Guard) -> None:
    """Raises InputError unless a task may be written there. A true way-back.json vouches for the other files."""
    is_own = holds_task(folder)
    for name in WAY_BACK, DOMAIN, PROBLEM, SCENE:
        guard.check(folder / name, is_own)


def holds_task(folder: Path) -> bool:
    path = folder / WAY_BACK
    try:
        return path.is_file() and path.stat().st_size > 0 and rows_with("version", "world", "legend")(path)
    except OSError:  # the guard says what is wrong with such a path
        return False
