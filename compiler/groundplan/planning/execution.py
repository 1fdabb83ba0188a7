"""Plans for a running simulator and has it carry the plan out, planning again round each step that fails."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from msgspec.structs import replace as amend

from groundplan.errors import InputError
from groundplan.goals.progress import Progress
from groundplan.instances.instance import GoalSource, Instance
from groundplan.model.facts import show_fact
from groundplan.model.formula import Did, Formula, all_of, show
from groundplan.model.program import NativeAction
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.pipeline import plan_instance
from groundplan.worlds.capabilities import Connection, DrivesSimulator
from groundplan.worlds.registry import check_options_fit, installed_worlds, open_world
from groundplan.worlds.world import World

JUDGE = "live"


def connect(client: object, arguments: Mapping[str, Any], settings: Settings) -> tuple[World[Any], Connection]:
    for choice in [settings.world] if settings.world else installed_worlds():
        world = open_world(choice, settings.world_options)
        if isinstance(world, DrivesSimulator) and (found := world.connect(client, arguments)):
            check_options_fit([world.spec], settings.world_options)
            return found
    raise InputError(f"a {type(client).__name__} is not the client of a simulator that groundplan can drive")


class Execution:
    """The goal is judged on the states that the simulator gives, whatever it says of its own success."""

    def __init__(self, world: World[Any], connection: Connection, goal: GoalSource, settings: Settings) -> None:
        self._connection, self._settings = connection, settings
        self._instance = Instance(world, world.scene(connection.state)).with_goal(goal)
        self._observed = self._instance.simulator("builtin")
        self._progress = Progress(self._instance.required_goal(), lambda fact: self._observed.holds(fact))
        self._actions: list[NativeAction] = []
        self._bans: list[Formula] = []
        self._failures: list[str] = []

    def run(self, attempts: int) -> Result:
        started = time.monotonic()
        result = self._pursue(attempts)
        return amend(
            result,
            actions=self._actions,
            validated_by=JUDGE if result.status == "solved" else None,
            assumptions=[*result.assumptions, *self._failures],
            seconds=round(time.monotonic() - started, 6),
        )

    def _pursue(self, attempts: int) -> Result:
        for attempt in range(attempts):
            goal = all_of([self._progress.remaining(), *self._bans])
            result = plan_instance(replace(self._instance, goal=goal), self._settings)
            if result.status != "solved":
                return self._giving_up(f"no other way was found: {result.reason}") if attempt else result
            for action in result.actions or ():
                if not self._perform(action):
                    break
            if self._progress.is_met():
                return result
        unmet = "; ".join(show(part, most=3) for part, is_met in self._progress.parts() if not is_met)
        return self._giving_up(f"after {attempts} plan(s), the simulator's scene does not meet {unmet}")

    def _perform(self, action: NativeAction) -> bool:
        report = self._connection.perform(action)
        self._instance = self._instance.at(self._connection.state)
        self._observed = self._instance.simulator("builtin")
        self._progress.record(report.done)
        if report.done:
            self._actions.append(action)
        self._bans += [Did(event, positive=False) for event in report.failed]
        self._failures += [f"{show_fact(event)} failed ({report.reason})" for event in report.failed]
        return not report.failed

    def _giving_up(self, reason: str) -> Result:
        return Result(status="gave_up", reason="; ".join([*self._failures, reason]))
