"""What must be the same for an interrupted job to go on. None of it depends on where the files are."""

import hashlib
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from groundplan.harness.tasks import TaskLine
from groundplan.instances.paths import is_main_file
from groundplan.options import SHARED_OPTIONS, Settings
from groundplan.runtime.bundles import FileBundle
from groundplan.worlds.registry import spec_of


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _content(value: object) -> object:
    if (
        isinstance(value, str | Path)
        and os.path.exists(value)
        and (bundle := FileBundle.of(Path(value), is_main_file(Path(value))))
    ):
        return bundle.digest
    return os.fspath(value) if isinstance(value, Path) else value


def tasks_fingerprint(tasks: Sequence[TaskLine]) -> str:
    content_of = cache(_content)
    digest = hashlib.sha256()
    for task in tasks:
        scene = content_of(task.scene) if isinstance(task.scene, str) else task.scene
        digest.update(msgspec.json.encode([task.id, scene, task.selector, task.goal, task.changes]))
    return digest.hexdigest()


def settings_fingerprint(settings: Settings) -> dict[str, Any]:
    values = {name: getattr(settings, name) for name in sorted(SHARED_OPTIONS)}
    values["world"] = settings.world and spec_of(settings.world).name
    values["rules"] = [checksum(document.data) for document in settings.rules]
    values["templates"] = _content(settings.templates)
    values["world_options"] = {name: _content(value) for name, value in sorted(settings.world_options.items())}
    fingerprint: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
    return fingerprint
