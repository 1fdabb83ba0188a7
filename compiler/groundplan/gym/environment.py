"""The Gymnasium environment: an `Episode` of a task that is drawn at each reset."""

from dataclasses import replace
from typing import Any, Unpack

import gymnasium

from groundplan.closed_loop.perception import View
from groundplan.closed_loop.play import DONE
from groundplan.episode import Episode
from groundplan.errors import InputError, suggest
from groundplan.gym.spaces import AnyText
from groundplan.harness.demos.dataset import with_stored_options
from groundplan.harness.jobs import check_settings
from groundplan.harness.plays import play_of
from groundplan.harness.tasks import InstanceReader, TaskLine, TaskSource, read_tasks
from groundplan.io.arguments import checked, one_of
from groundplan.model.program import action_text
from groundplan.options import Options, Settings
from groundplan.worlds.registry import world_options

_LONGEST_OBSERVATION = 1 << 20
_LONGEST_ACTION = 2000


class GroundplanEnv(gymnasium.Env[str, str]):
    """Each reset draws one of the tasks. docs/agents.md explains the keywords."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}

    @checked
    def __init__(
        self,
        tasks: TaskSource,
        *,
        reward: str = "sparse",
        observation: str = "scene",
        partial: bool = False,
        compact: bool = False,
        legal_actions: bool = False,
        expert: bool = False,
        wait_for_done: bool = False,
        render_mode: str | None = None,
        **options: Unpack[Options],
    ) -> None:
        self._is_sparse = one_of("sparse", "progress").read("reward", reward) == "sparse"
        self._shows_scene = one_of("scene", "reply").read("observation", observation) == "scene"
        self.render_mode = render_mode and one_of("ansi").read("render_mode", render_mode)
        self._view, self._waits_for_done = View.of(partial, compact), wait_for_done
        self._tells_legal_actions, self._tells_expert_action = legal_actions, expert
        self._tasks, self._settings = _read(tasks, Settings.of(**options))
        self._reader = InstanceReader(self._settings)
        self._episode: Episode | None = None
        self.observation_space, self.action_space = AnyText(_LONGEST_OBSERVATION), AnyText(_LONGEST_ACTION)

    @property
    def task_ids(self) -> list[str]:
        return [str(task.id) for task in self._tasks]

    @property
    def episode(self) -> Episode:
        """The one under way."""
        if self._episode is None:
            raise gymnasium.error.ResetNeeded("there is no episode before the first reset()")
        return self._episode

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        """`options={"task": id}` picks the task."""
        super().reset(seed=seed)
        self._task = self._chosen(options or {})
        play = play_of(self._task, self._reader, self._settings, self._view)
        if play.instance.goal is None:
            raise InputError(f"{self._task.place}: the task has no goal, so nothing could be rewarded")
        self._episode, self._is_text_game = Episode._of(play), play.is_text_game
        return self._situation(), self._info()

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """The step limit is that of Gymnasium's `TimeLimit`, which `make` puts round this."""
        progress_before = self.episode.progress
        feedback = self.episode.step(action)
        is_over = feedback.status == DONE or (bool(feedback.goal_met) and not self._waits_for_done)
        is_won = is_over and bool(feedback.goal_met)
        reward = float(is_won) if self._is_sparse else feedback.progress - progress_before
        observation = feedback.observation
        if self._shows_scene and not self._is_text_game:
            observation += f"\n\n{self._situation()}"
        return observation, reward, is_over, False, self._info() | {"ok": feedback.ok, "status": feedback.status}

    def render(self) -> Any:
        return self._situation() if self.render_mode else None

    def legal_actions(self) -> tuple[str, ...]:
        return tuple(map(action_text, self.episode.legal_actions()))

    def expert_action(self) -> str | None:
        return self.episode.expert_action()

    def _chosen(self, options: dict[str, Any]) -> TaskLine:
        for key in options.keys() - {"task"}:
            raise InputError(f"unknown option {key!r} of reset; it takes 'task'")
        if options.get("task") is None:
            return self._tasks[self.np_random.integers(len(self._tasks))]
        wanted, ids = str(options["task"]), self.task_ids
        if wanted not in ids:
            raise InputError(f"there is no task {wanted!r}{suggest(wanted, ids)}")
        return self._tasks[ids.index(wanted)]

    def _situation(self) -> str:
        """A text game states its own task."""
        scene = self.episode.observe()
        return scene if self._is_text_game else f"{scene}\nTask: {self.episode.instruction}"

    def _info(self) -> dict[str, Any]:
        episode = self.episode
        info: dict[str, Any] = {"task": str(self._task.id), "goal_met": episode.goal_met, "progress": episode.progress}
        if self._tells_legal_actions:
            info["legal_actions"] = self.legal_actions()
        if self._tells_expert_action:
            info["expert_action"] = self.expert_action()
        return info


def _read(source: TaskSource, given: Settings) -> tuple[list[TaskLine], Settings]:
    """The user's options come first, then the worlds' values for training, and then those of a data set."""
    tasks = read_tasks(source, given)
    for error in filter(None, (task.error for task in tasks)):
        raise InputError(error)
    if not tasks:
        raise InputError("there are no tasks to draw from")
    check_settings(tasks, given)
    options = world_options(given.world).values()
    for_training = {option.name: option.for_training for option in options if option.for_training is not None}
    settings = replace(given, world_options=for_training | dict(given.world_options))
    return tasks, with_stored_options(source, settings)
