"""What the functions that write files share."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from groundplan.errors import InputError
from groundplan.instances.paths import locate
from groundplan.options import Settings

if TYPE_CHECKING:
    from groundplan.harness.tasks import TaskLine
    from groundplan.io.outputs import Guard


def guard_of_batch(source: object, tasks: "Sequence[TaskLine]", settings: Settings, force: bool) -> "Guard":
    from groundplan.harness.jobs import scene_files
    from groundplan.harness.tasks import paths_in
    from groundplan.io.outputs import Guard

    # A data set's manifest is not read, but it is what makes the folder a task list.
    paths = [source] if isinstance(source, str | os.PathLike) else paths_in(source)
    manifests = [locate(path)[0] / "manifest.json" for path in paths]
    return Guard([*scene_files(tasks), *manifests, *settings.files], force)


def refuse_idle_force(force: bool) -> None:
    if force:
        raise InputError("--force has no effect, since no file is to be written")
