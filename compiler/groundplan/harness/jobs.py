"""What the batch commands' jobs share. A job is the callable that an executor's workers apply to each item.

A worker may be on another machine, with none of the user's files. So the files that a task or the settings name are
sent along as bundles, and the worker unpacks them.
"""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from groundplan.errors import GroundplanError, InputError
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.paths import is_main_file
from groundplan.options import Settings
from groundplan.planners.protocol import Planner
from groundplan.planners.registry import make_planner
from groundplan.runtime.executor import Executor

WORKER_DIED = "the worker process died on this task, twice"

_TEMPLATES = "templates"
_TASKS_CHECKED = 20


def check_settings(tasks: Sequence[TaskLine], settings: Settings) -> None:
    """Refuses a broken rule file or a missing simulator at once, since it would fail every task alike.

    A list may mix worlds. It is enough that the settings work in one of the worlds of its first few tasks.
    """
    if not settings.rules and settings.simulator == "builtin":
        return
    reader, errors = InstanceReader(settings), {}
    for task in tasks[:_TASKS_CHECKED]:
        try:
            instance = reader.read(task)
        except InputError:
            continue
        try:
            if instance.world.name not in errors:
                instance.rules(settings)
                instance.simulator(settings.simulator)
                return
        except InputError as error:
            errors[instance.world.name] = error
    for failure in errors.values():
        raise failure


def planner_of(settings: Settings) -> Planner:
    """Raises InputError if there is no such planner, or if it cannot do what the settings ask."""
    return make_planner(settings.planner, settings.optimal, settings.dialect)


def describe_failure(error: Exception) -> str:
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
        for name, value in options.items():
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
