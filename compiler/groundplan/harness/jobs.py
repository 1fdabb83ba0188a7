"""Jobs on tasks, made to work wherever an executor runs them: the files that they name travel with them."""

import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import msgspec

from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.paths import is_main_file
from groundplan.options import Settings
from groundplan.runtime.executor import Executor

_TEMPLATES = "templates"


def packed(task: TaskLine, executor: Executor) -> TaskLine:
    """The task with its scene's files, if it is going to another machine."""
    if executor.ray is None or not isinstance(task.scene, str):
        return task
    path = Path(task.scene)
    return msgspec.structs.replace(task, bundle=executor.bundle(path, is_main_file(path)))


class TaskJob:
    """A job whose settings work wherever it runs: the files that they name travel with it."""

    def __init__(self, settings: Settings, executor: Executor) -> None:
        self._given = settings
        paths = {**settings.world_options, _TEMPLATES: settings.templates} if executor.ray else {}
        self._bundles = {
            name: bundle
            for name, path in paths.items()
            if isinstance(path, str | Path) and os.path.exists(path) and (bundle := executor.bundle(Path(path)))
        }

    @cached_property
    def settings(self) -> Settings:
        paths = {name: bundle.unpack() for name, bundle in self._bundles.items()}
        templates = paths.pop(_TEMPLATES, self._given.templates)
        return replace(self._given, templates=templates, world_options={**self._given.world_options, **paths})

    @cached_property
    def instances(self) -> InstanceReader:
        return InstanceReader(self.settings)
