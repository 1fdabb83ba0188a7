"""What must be the same for an interrupted job to go on. None of it depends on where the files are."""

import hashlib
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from groundplan.harness.parcels import Parcel
from groundplan.harness.tasks import TaskLine
from groundplan.settings import OPTIONS, Settings


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _content(value: object) -> object:
    if isinstance(value, str | Path) and os.path.exists(value) and (parcel := Parcel.of(Path(value))):
        return parcel.digest
    return os.fspath(value) if isinstance(value, Path) else value


def tasks_fingerprint(tasks: Sequence[TaskLine]) -> str:
    content_of = cache(_content)
    digest = hashlib.sha256()
    for task in tasks:
        scene = content_of(task.scene) if isinstance(task.scene, str) else task.scene
        digest.update(msgspec.json.encode([task.id, scene, task.selector, task.goal, task.changes]))
    return digest.hexdigest()


def settings_fingerprint(settings: Settings) -> dict[str, Any]:
    values = {name: getattr(settings, name) for name in sorted(OPTIONS)}
    values["rules"] = [checksum(document.data) for document in settings.rules]
    values["templates"] = _content(settings.templates)
    values["world_options"] = {name: _content(value) for name, value in sorted(settings.world_options.items())}
    fingerprint: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
    return fingerprint
