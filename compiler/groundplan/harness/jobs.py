"""What the batch commands' jobs share. A job is the callable that an executor's workers apply to each item.

A worker may be on another machine, with none of the user's files. So the files that a task or the settings name are
sent along as bundles, and the worker unpacks them.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from groundplan.errors import GroundplanError, InputError, WriteError
from groundplan.harness.fitting import check_fit, one_of_each_world
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.instance import Instance
from groundplan.instances.paths import is_main_file, scene_file
from groundplan.options import Settings
from groundplan.planners.protocol import Planner
from groundplan.planners.registry import make_planner
from groundplan.runtime.executor import Executor
from groundplan.worlds.registry import portable

WORKER_DIED = "the worker process died on this task, twice"

_TEMPLATES = "templates"


def check_settings(tasks: Sequence[TaskLine], settings: Settings) -> None:
    """Refuses at once an option that fits no task, and a rule file or simulator that would fail every task alike."""
    if not (settings.rules or settings.avoid or settings.world_options or settings.simulator != "builtin"):
        return
    samples: list[Instance] = []
    errors: list[InputError] = []
    for instance in one_of_each_world(tasks, settings):
        samples.append(instance)
        try:
            check_fit(samples, settings)
            return
        except InputError as error:
            errors.append(error)
    if errors:
        raise errors[-1]


def scene_files(tasks: Sequence[TaskLine]) -> Iterator[Path]:
    """The files that workers will read for these tasks. A scene that is kept as a folder is all of its files."""
    for name in {task.scene for task in tasks if isinstance(task.scene, str)}:
        path = scene_file(Path(name))
        yield from path.parent.iterdir() if is_main_file(path) else [path]


def planner_of(settings: Settings) -> Planner:
    """Raises InputError if there is no such planner, or if it cannot do what the settings ask."""
    return make_planner(settings.planner, settings.optimal, settings.dialect, settings.prune)


def describe_failure(error: Exception) -> str:
    """The reason to record for a task. A WriteError is no task's fault, and is raised again."""
    if isinstance(error, WriteError):
        raise error
    return str(error) if isinstance(error, GroundplanError) else f"BUG in groundplan: {type(error).__name__}: {error}"


def packed(task: TaskLine, executor: Executor) -> TaskLine:
    """The task with its scene's files, if it is going to another machine."""
    if executor.ray is None or not isinstance(task.scene, str):
        return task
    path = Path(task.scene)
    return msgspec.structs.replace(task, bundle=executor.bundle(path, is_main_file(path)))


class TaskJob:
    """The base of every job. `settings` and `instances` are made in the worker, on first use."""

    def __init__(self, settings: Settings, executor: Executor) -> None:
        self._given, self._bundles = settings, {}
        options = {**settings.world_options, _TEMPLATES: settings.templates} if executor.ray else {}
        for name, value in portable(options, settings.world).items():
            if isinstance(value, str | Path) and os.path.exists(value) and (bundle := executor.bundle(Path(value))):
                self._bundles[name] = bundle

    @cached_property
    def settings(self) -> Settings:
        """With paths that point at this worker's copies of the files."""
        paths = {name: bundle.unpack() for name, bundle in self._bundles.items()}
        templates = paths.pop(_TEMPLATES, self._given.templates)
        return replace(self._given, templates=templates, world_options={**self._given.world_options, **paths})

    @cached_property
    def instances(self) -> InstanceReader:
        return InstanceReader(self.settings)
