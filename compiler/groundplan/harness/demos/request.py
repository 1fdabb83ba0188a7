"""What `demos generate` was asked for, and its checks against the scenes."""

import math
import os
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from groundplan.errors import InputError, suggest
from groundplan.harness.demos.sampling import DIFFICULTIES, SceneSampler
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.fingerprints import as_stored, checksum, settings_fingerprint, tasks_fingerprint
from groundplan.harness.tasks import InstanceReader, TaskLine, is_task_list_file, read_tasks
from groundplan.instances.reading import SceneSource
from groundplan.io.documents import Document
from groundplan.model.vocabulary import fold
from groundplan.options import Settings

GIVEN = "given"
"""The family of a task that the user supplied without one."""


class Request(Struct, frozen=True):
    """The names and the order of the fields are those of `options` in manifest.json."""

    sources: Sequence[TaskLine]
    """The scenes to sample on or, with `own_goals`, the tasks to plan."""
    own_goals: bool
    count: int | None
    seed: int
    difficulty: str
    weights: Mapping[str, float]
    family_files: tuple[Document, ...]
    near_misses: int
    shares: Sequence[float]
    held_out_scenes: Sequence[str]
    held_out_families: Sequence[str]
    held_out_classes: Sequence[str]
    excluded: Sequence[TaskLine]

    def __post_init__(self) -> None:
        if self.count is None and not self.own_goals:
            raise InputError("say how many demonstrations to make, with --count")
        if self.difficulty not in DIFFICULTIES:
            raise InputError(f"the difficulty must be one of {', '.join(DIFFICULTIES)}, found {self.difficulty!r}")
        if len(self.shares) != len(SPLITS) or not 0 < sum(self.shares) < math.inf:
            raise InputError("the splits must be three shares for train, validation and test, such as 80,10,10")
        if self.own_goals and (self.weights or self.difficulty != "medium"):
            raise InputError("--weights and --difficulty are for sampled goals, and have no effect on given ones")

    def fingerprint(self, settings: Settings) -> dict[str, Any]:
        """What must be the same for a run to be resumed."""
        values = asdict(self) | {
            "sources": tasks_fingerprint(self.sources),
            "excluded": tasks_fingerprint(self.excluded) if self.excluded else None,
            "family_files": [checksum(document.data) for document in self.family_files],
            "settings": settings_fingerprint(settings),
        }
        return as_stored(values)


def read_sources(sources: Sequence[SceneSource], own_goals: bool, settings: Settings) -> tuple[list[TaskLine], bool]:
    """Every scene or task of the sources, and whether their own goals are the ones to plan."""
    lines: list[TaskLine] = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, str | os.PathLike):
            lines += read_tasks(source, settings)
            own_goals = own_goals or is_task_list_file(source)
        else:
            lines += read_tasks([{"id": f"scene-{number}", "scene": source}], settings)
    if not lines:
        raise InputError("there is no scene or task to make demonstrations from")
    return lines, own_goals


def check_sampling(request: Request, reader: InstanceReader, settings: Settings) -> None:
    """Raises InputError for a scene that cannot be used, and for a family, class or scene that none of them has."""
    weights: dict[str, float] = {}
    classes: set[str] = set()
    for source in request.sources:
        if source.error:
            raise InputError(source.error)
        sampler = SceneSampler(reader.scene(source), request.family_files, settings)
        for name, family in sampler.family_file.families.items():
            weights.setdefault(name, request.weights.get(name, request.weights.get("*", family.weight)))
        classes.update(sampler.instance.scene.by_class)
    _check_names(request, weights, classes)
    if weights and not any(weights.values()):
        raise InputError("every family has the weight 0, so there is nothing to sample")


def check_given_tasks(request: Request, reader: InstanceReader) -> None:
    """Raises InputError for a family, class or scene to hold out that none of the user's tasks has."""
    classes: set[str] = set()
    for task in request.sources if request.held_out_classes else ():
        with suppress(InputError):  # a bad task is counted as a failure in its turn
            classes.update(reader.scene(task).scene.by_class)
    _check_names(request, {task.family or GIVEN for task in request.sources}, classes)


def _check_names(request: Request, families: Collection[str], classes: Collection[str]) -> None:
    for name in [*request.weights.keys() - {"*"}, *request.held_out_families]:
        if name not in families:
            raise InputError(f"unknown family {name!r}{suggest(name, families)}")
    for name in request.held_out_classes:
        if fold(name) not in map(fold, classes):
            raise InputError(f"no scene has the class {name!r}{suggest(name, classes)}")
    held_out_sources(request)


def held_out_sources(request: Request) -> list[TaskLine]:
    """The sources whose scenes are held out. A scene may be named by its label, its file's name or its path."""
    held_out = []
    for name in request.held_out_scenes:
        spellings = {name, str(Path(name).absolute())}
        found = [task for task in request.sources if spellings & _names_of(task)]
        if not found:
            labels = map(scene_label, request.sources)
            raise InputError(f"no scene to hold out is called {name!r}{suggest(name, labels)}")
        held_out += found
    return held_out


def _names_of(task: TaskLine) -> set[str]:
    paths = {Path(task.scene).name, task.scene} if isinstance(task.scene, str) else set()
    return {scene_label(task), *paths}


def scene_label(task: TaskLine) -> str:
    """What the scene is called. The id of a task with a goal is not its scene's, so the file's name is taken."""
    is_listed_task = task.goal is not None and isinstance(task.scene, str)
    return Path(task.scene).stem if is_listed_task else str(task.id)
