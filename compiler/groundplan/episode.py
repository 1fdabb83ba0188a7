"""The simulator a step at a time, for closed-loop agents."""

from copy import copy
from typing import Self, Unpack

from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.instances.instance import GoalSource
from groundplan.instances.overview import Overview
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.arguments import checked
from groundplan.model.facts import show_fact
from groundplan.model.formula import show
from groundplan.model.program import UNREADABLE, Mistake, NativeAction, Outcome, steps_in
from groundplan.model.results import Result
from groundplan.options import Options, Settings
from groundplan.planning.pipeline import plan_instance
from groundplan.validation.replay import Run, failure_kind


class Changes(Struct, frozen=True):
    """Facts in the goal language. Falsy if there are none."""

    added: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.added or self.removed)

    @classmethod
    def of(cls, outcome: Outcome) -> "Changes":
        return cls(tuple(map(show_fact, outcome.added)), tuple(map(show_fact, outcome.removed)))


class Feedback(Struct, frozen=True):
    ok: bool
    status: str
    """The world's own word, or `unreadable` for what is no action of this scene."""
    reason: str | None
    changes: Changes
    goal_met: bool | None
    """None if there is no goal."""
    progress: float
    """The share of the goal's parts that are met, from 0 to 1."""
    unmet: tuple[str, ...]
    failure: str | None = None
    """The kind of failure, as in a verdict."""


class Episode:
    """Takes the scene, goal and options of `groundplan.plan`."""

    @checked
    def __init__(self, scene: SceneSource, goal: GoalSource | None = None, **options: Unpack[Options]) -> None:
        self._settings = Settings.of(**options)
        self._run = Run(read_instance(scene, goal, self._settings), self._settings.simulator)

    @property
    def goal_met(self) -> bool | None:
        return None if self._run.instance.goal is None else self._run.progress.is_met()

    def step(self, action: NativeAction) -> Feedback:
        """Runs one native action. A bad one changes nothing and does not raise."""
        try:
            actions = steps_in(self._run.instance.read_program([action]))
            if len(actions) != 1:
                raise InputError(f"expected one action, found {len(actions)}")
        except InputError as error:
            return self._feedback(Outcome(False, UNREADABLE, str(error), mistake=Mistake.MALFORMED))
        trial = self._run.fork()
        outcome = trial.step(actions[0])
        if outcome.ok:  # in some worlds a refused step would still move the agent or the clock
            self._run = trial
            return self._feedback(outcome)
        return self._feedback(replace(outcome, added=(), removed=()))

    def observe(self) -> str:
        """The present scene as text: the agent, then each room's objects with their places and states."""
        return Overview(self._run.instance, self._run.simulator).text()

    def expert(self) -> Result:
        """A validated plan from here. What the goal's history has already earned is kept."""
        return plan_instance(self._run.from_here(), self._settings)

    def copy(self) -> Self:
        """An episode that goes on from here without affecting this one."""
        return copy(self)  # `step` replaces the run and never changes it

    def _feedback(self, outcome: Outcome) -> Feedback:
        progress = self._run.progress
        unmet = tuple(show(part, most=3) for part, is_met in progress.parts() if not is_met)
        share = 0.0 if self.goal_met is None else progress.share()
        changes, failure = Changes.of(outcome), None if outcome.ok else failure_kind(outcome)
        return Feedback(outcome.ok, outcome.status, outcome.reason, changes, self.goal_met, share, unmet, failure)
