"""The simulator a step at a time, for closed-loop agents."""

import os
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from typing import Any, Self, Unpack

from msgspec import Struct

from groundplan.closed_loop.perception import View
from groundplan.closed_loop.play import DONE, Play
from groundplan.harness.plays import play_in, play_of_one
from groundplan.instances.instance import GoalSource
from groundplan.instances.reading import SceneSource
from groundplan.io.arguments import FLAG, checked
from groundplan.io.documents import PathLike
from groundplan.model.facts import show_fact
from groundplan.model.formula import show
from groundplan.model.program import NativeAction, Outcome, action_text
from groundplan.model.results import Result
from groundplan.options import Options, Settings
from groundplan.planning.solving import plan_instance
from groundplan.validation.replay import failure_kind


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
    """Only `observation` is for the agent's eyes. The rest is the whole truth, whatever the agent has seen."""

    ok: bool
    status: str
    """The world's own word, `unreadable` for what is no action of this scene, or `done` for that answer."""
    reason: str | None
    changes: Changes
    goal_met: bool | None
    """None if there is no goal."""
    progress: float
    """The share of the goal's parts that are met, from 0 to 1."""
    unmet: tuple[str, ...]
    failure: str | None = None
    """The kind of failure, as in a verdict."""
    observation: str = ""
    """The simulator's reply, as the multi-turn chat export has it."""


class Episode:
    """Takes the scene, goal and options of `groundplan.plan`, and the `changes` of a task.

    `partial` and `compact` set the view in which the agent is told of its steps. They are also the defaults of the
    methods that take them.
    """

    def __init__(
        self,
        scene: SceneSource,
        goal: GoalSource | None = None,
        *,
        changes: Mapping[str, Any] | Sequence[str] | None = None,
        partial: bool = False,
        compact: bool = False,
        **options: Unpack[Options],
    ) -> None:
        self._begin(play_in(scene, goal, changes, Settings.of(**options), View.of(partial, compact)))

    @classmethod
    @checked
    def from_task(
        cls,
        task: PathLike | Mapping[str, Any],
        folder: PathLike = os.curdir,
        *,
        partial: bool = False,
        compact: bool = False,
        **options: Unpack[Options],
    ) -> Self:
        """From `LIST#ID` or `DATA_SET#ID`, or from a task or record as a dict, with the folder that it came from."""
        return cls._of(play_of_one(task, folder, Settings.of(**options), View.of(partial, compact)))

    @classmethod
    def _of(cls, play: Play) -> Self:
        episode = object.__new__(cls)
        episode._begin(play)
        return episode

    def _begin(self, play: Play) -> None:
        self._play = play
        self._planned: Sequence[NativeAction] | None = None
        """The actions from the start to the end of the expert's last plan."""

    @property
    def goal_met(self) -> bool | None:
        return None if self._play.instance.goal is None else self._play.run.progress.is_met()

    @property
    def progress(self) -> float:
        return 0.0 if self._play.instance.goal is None else self._play.run.progress.share()

    @property
    def instruction(self) -> str | None:
        """The task in English if it has that, and else its goal."""
        return self._play.instruction

    def step(self, action: NativeAction) -> Feedback:
        """Runs one action, however it is written. A bad one changes nothing and does not raise."""
        self._play = self._play.after(action)
        _, outcome, reply = self._play.turns[-1]
        return Feedback(
            ok=outcome.ok,
            status=outcome.status,
            reason=outcome.reason,
            changes=Changes.of(outcome),
            goal_met=self.goal_met,
            progress=self.progress,
            unmet=tuple(show(part, most=3) for part, is_met in self._play.run.progress.parts() if not is_met),
            failure=None if outcome.ok else failure_kind(outcome),
            observation=reply,
        )

    def reset(self) -> str:
        """Goes back to the start, and returns the first observation."""
        self._begin(self._play.restarted())
        return self.observe()

    def observe(self, *, partial: bool | None = None, compact: bool | None = None) -> str:
        """The present scene as text: the agent, then each room's objects with their places and states."""
        return self._play.observation(self._view(partial, compact))

    def prompt(self, *, multi_turn: bool = False) -> str:
        """What the chat export asks at this point with `--per-step`, or at the start with `--multi-turn`."""
        return self._play.restarted().prompt("turns") if multi_turn else self._play.prompt("step")

    def state(self, *, partial: bool | None = None) -> dict[str, Any]:
        """The present scene as JSON data: the `agent`, `rooms` and `objects` of `groundplan.inspect`."""
        return self._play.perception.data(self._view(partial, None))

    def scene(self) -> Any:
        """The present scene in the world's own format, which any function takes as a scene."""
        return self._play.instance.world.to_document(self._play.run.simulator.snapshot())

    def legal_actions(self, *, partial: bool | None = None, compact: bool | None = None) -> list[NativeAction]:
        """The actions that would succeed now. In a partial view, those that name only what has been seen."""
        return self._play.legal_actions(self._view(partial, compact))

    def expert(self, *, tidy: bool | None = None) -> Result:
        """A validated plan from here. What the goal's history has already earned is kept."""
        settings = self._play.settings
        if tidy is not None:
            settings = replace(settings, tidy=FLAG.read("tidy", tidy))
        return plan_instance(self._play.run.from_here(), settings)

    def expert_action(self) -> str | None:
        """The expert's next answer, as the chat export would have it. None if it finds no plan.

        The expert plans again only when the agent has left its plan.
        """
        taken = self._play.run.actions
        if self._planned is None or self._planned[: len(taken)] != taken:
            actions = self.expert().actions
            self._planned = None if actions is None else self._play.continued(actions)
        if self._planned is None:
            return None
        if len(self._planned) == len(taken):
            return DONE
        return action_text(self._play.spelled(self._planned[len(taken)], self._play.view))

    def copy(self) -> Self:
        """An episode that goes on from here without affecting this one."""
        return copy(self)  # `step` replaces the play and never changes it

    def _view(self, partial: bool | None, compact: bool | None) -> View:
        view = self._play.view
        return View.of(view.partial if partial is None else partial, view.compact if compact is None else compact)
