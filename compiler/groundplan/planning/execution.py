"""Plans for a running simulator and has it carry the plan out, planning again round each step that fails.

What a simulator says of a step is never taken to mean that the goal is met. Either the simulator gives its scene, and
the goal is judged on that, or it was started with the goal and says itself how far that is met.
"""

import time
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as amend

from groundplan.errors import InputError
from groundplan.goals.progress import Progress
from groundplan.instances.instance import GoalSource, Instance
from groundplan.instances.reading import read_instance
from groundplan.model.facts import show_fact
from groundplan.model.formula import Did, Formula, all_of, show
from groundplan.model.program import NativeAction
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.capabilities import (
    Connection,
    DrivesSimulator,
    DrivesTasks,
    NumbersActions,
    Report,
    TaskConnection,
)
from groundplan.worlds.registry import check_options_fit, installed_worlds, open_world

JUDGE = "live"


def connect(client: object, goal: GoalSource, arguments: Mapping[str, Any], settings: Settings) -> "Execution":
    """For a simulator that is started from a task, `goal` is that task's file."""
    for choice in [settings.world] if settings.world else installed_worlds():
        world = open_world(choice, settings.world_options)
        if isinstance(world, DrivesSimulator) and (found := world.connect(client, arguments)):
            check_options_fit([world.spec], settings.world_options)
            live, connection = found
            instance = Instance(live, live.scene(connection.state)).with_goal(goal)
            return Execution(instance, _JudgedOnScenes(connection, instance), settings)
        if isinstance(world, DrivesTasks) and world.is_client(client):
            task = _read_task(goal, replace(settings, world=choice))
            live, judged = world.connect_to_task(client, task.scene.state, arguments)
            return Execution(replace(task, world=live), judged, settings)
    raise InputError(f"a {type(client).__name__} is not the client of a simulator that groundplan can drive")


def _read_task(source: GoalSource, settings: Settings) -> Instance:
    try:
        return read_instance(source, None, settings)
    except InputError as error:
        raise InputError(f"{error} (this simulator's goal is the mission that it has loaded)") from None


class _JudgedOnScenes:
    """Makes a `TaskConnection` of one that has no goal, by judging the goal on the scene after each step."""

    def __init__(self, connection: Connection, instance: Instance) -> None:
        self._connection, self._instance = connection, instance
        self._observed = instance.simulator("builtin")
        self._progress = Progress(instance.required_goal(), lambda fact: self._observed.holds(fact))

    @property
    def state(self) -> Any:
        return self._connection.state

    def perform(self, action: NativeAction) -> Report:
        report = self._connection.perform(action)
        self._observed = self._instance.at(self.state).simulator("builtin")
        self._progress.record(report.done)
        return report

    def is_met(self) -> bool:
        return self._progress.is_met()

    def remaining(self) -> Formula:
        return self._progress.remaining()

    def parts(self) -> list[tuple[Formula, bool]]:
        return self._progress.parts()


class Execution:
    def __init__(self, instance: Instance, connection: TaskConnection, settings: Settings) -> None:
        self._instance, self._connection, self._settings = instance, connection, settings
        self._actions: list[NativeAction] = []
        self._bans: list[Formula] = []
        self._assumptions: list[str] = []
        self._failures: list[str] = []

    def run(self, attempts: int) -> Result:
        started = time.monotonic()
        result = self._pursue(attempts)
        return amend(
            result,
            actions=self._actions,
            validated_by=JUDGE if result.status == "solved" else None,
            assumptions=[*dict.fromkeys(self._assumptions), *self._failures],
            seconds=round(time.monotonic() - started, 6),
        )

    def _pursue(self, attempts: int) -> Result:
        for attempt in range(attempts):
            goal = all_of([self._connection.remaining(), *self._bans])
            result = plan_instance(replace(self._instance.at(self._connection.state), goal=goal), self._settings)
            self._assumptions += result.assumptions
            if result.status != "solved":
                return self._giving_up(f"no other way was found: {result.reason}") if attempt else result
            for action in self._numbered(result.actions or []):
                if not self._perform(action):
                    break
            if self._connection.is_met():
                return result
        unmet = "; ".join(show(part, most=3) for part, is_met in self._connection.parts() if not is_met)
        return self._giving_up(f"after {attempts} plan(s), the simulator's scene does not meet {unmet}")

    def _numbered(self, actions: list[NativeAction]) -> Iterable[NativeAction]:
        world = self._instance.world
        return world.with_unused_ids(actions, self._actions) if isinstance(world, NumbersActions) else actions

    def _perform(self, action: NativeAction) -> bool:
        report = self._connection.perform(action)
        if report.done:
            self._actions.append(action)
        if not report.is_explained:
            self._bans += [Did(event, positive=False) for event in report.failed]
        self._failures += [f"{show_fact(event)} failed ({report.reason})" for event in report.failed]
        return not report.failed

    def _giving_up(self, reason: str) -> Result:
        return Result(status="gave_up", reason="; ".join([*self._failures, reason]))
