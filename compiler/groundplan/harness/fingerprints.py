"""Digests of a command's inputs, which must be the same for an interrupted command to go on.

A file counts by its content and not by its path, so the inputs may be moved between two sittings. Fingerprints are
stored in manifest.json and experiment.json: a change in how they are computed would stop older folders from resuming.
"""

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
from groundplan.worlds.registry import portable, spec_of

_ADDED_SINCE_RELEASE = ("prune", "tidy", "searcher")
"""Options that older folders do not record. At its default, such an option is left out, so that those still match."""


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _content(value: object) -> object:
    """For a path that can be read, the digest of its files. Any other value stands for itself."""
    if isinstance(value, str | Path) and os.path.exists(value):
        path = Path(value)
        if bundle := FileBundle.of(path, is_main_file(path)):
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
    for name in _ADDED_SINCE_RELEASE:
        if values[name] == getattr(Settings, name):
            del values[name]
    values["world"] = settings.world and spec_of(settings.world).name
    values["rules"] = [checksum(document.data) for document in settings.rules]
    values["templates"] = _content(settings.templates)
    of_worlds = portable(settings.world_options, settings.world)
    values["world_options"] = {name: _content(value) for name, value in sorted(of_worlds.items())}
    return as_stored(values)


def as_stored(values: dict[str, Any]) -> dict[str, Any]:
    """The values as they will read back from JSON, with lists for tuples, so that the two compare equal."""
    return msgspec.json.decode(msgspec.json.encode(values), type=dict)
