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
from groundplan.harness.demos.families import TaskSchema
from groundplan.harness.demos.sampling import DIFFICULTIES, SceneSampler
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.fingerprints import as_stored, checksum, settings_fingerprint, tasks_fingerprint
from groundplan.harness.tasks import InstanceReader, TaskLine, is_task_list_file, read_tasks
from groundplan.instances.reading import SceneSource
from groundplan.io.documents import Document
from groundplan.model.vocabulary import fold
from groundplan.options import Settings
from groundplan.worlds.capabilities import KnowsFloorPlans

GIVEN = "given"
"""The family of a task that the user supplied without one, and the style of an instruction that the user wrote."""
_ADDED_IN_VERSION_2 = ("held_out_wordings", "recoveries", "alternatives")
"""At its default such an option is left out of the manifest, so that a run of version 1 still matches."""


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
    held_out_wordings: bool = False
    recoveries: int = 0
    alternatives: int = 0

    def __post_init__(self) -> None:
        if self.count is None and not self.own_goals:
            raise InputError("say how many demonstrations to make, with --count")
        if self.difficulty not in DIFFICULTIES:
            raise InputError(f"the difficulty must be one of {', '.join(DIFFICULTIES)}, found {self.difficulty!r}")
        if len(self.shares) != len(SPLITS) or not 0 < sum(self.shares) < math.inf:
            raise InputError("the splits must be three shares for train, validation and test, such as 80,10,10")
        if self.own_goals and (self.weights or self.difficulty != "medium"):
            raise InputError("--weights and --difficulty are for sampled goals, and have no effect on given ones")
        if self.own_goals and self.held_out_wordings:
            raise InputError("--hold-out-wordings is for sampled goals; given ones are not worded by families")

    def weight(self, name: str, family: TaskSchema) -> float:
        """An easy data set has composed families only if they are asked for by name."""
        if name not in self.weights and family.parts and self.difficulty == "easy":
            return 0
        return self.weights.get(name, self.weights.get("*", family.weight))

    @property
    def turned_off(self) -> list[str]:
        """The families that are named with the weight 0. They are no part of a composed family either."""
        return [name for name, weight in self.weights.items() if not weight]

    def fingerprint(self, settings: Settings) -> dict[str, Any]:
        """What must be the same for a run to be resumed."""
        values = asdict(self) | {
            "sources": tasks_fingerprint(self.sources),
            "excluded": tasks_fingerprint(self.excluded) if self.excluded else None,
            "family_files": [checksum(document.data) for document in self.family_files],
            "settings": settings_fingerprint(settings),
        }
        return as_stored({key: value for key, value in values.items() if value or key not in _ADDED_IN_VERSION_2})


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
            weights.setdefault(name, request.weight(name, family))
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


def held_out_sources(request: Request, reader: InstanceReader) -> list[TaskLine]:
    """The sources that are named to be held out, and all others on the same floor plans.

    A scene may be named by its label, its file's name, its path, or the name of its floor plan.
    """
    if not request.held_out_scenes:
        return []
    marks = [_floor_plan_marks(task, reader) for task in request.sources]
    held: set[int] = set()
    for name in request.held_out_scenes:
        spellings = {name, str(Path(name).absolute())}
        found = {index for index, task in enumerate(request.sources) if spellings & (_names_of(task) | marks[index])}
        if not found:
            labels = map(scene_label, request.sources)
            raise InputError(f"no scene to hold out is called {name!r}{suggest(name, labels)}")
        held |= found
    # One file may know a floor plan by its rooms' ids, another by their models, and a third by both.
    while True:
        known = {mark for index in held for mark in marks[index]}
        if held.issuperset(alike := {index for index, own in enumerate(marks) if own & known}):
            return [request.sources[index] for index in sorted(held)]
        held |= alike


def _floor_plan_marks(task: TaskLine, reader: InstanceReader) -> set[str]:
    with suppress(InputError):  # a bad task is counted as a failure in its turn
        instance = reader.scene(task)
        if isinstance(instance.world, KnowsFloorPlans):
            return set(instance.world.floor_plan_marks(instance.scene.state))
    return set()


def _names_of(task: TaskLine) -> set[str]:
    paths = {Path(task.scene).name, task.scene} if isinstance(task.scene, str) else set()
    return {scene_label(task), *paths}


def scene_label(task: TaskLine) -> str:
    """What the scene is called. The id of a task with a goal is not its scene's, so the file's name is taken."""
    is_listed_task = task.goal is not None and isinstance(task.scene, str)
    return Path(task.scene).stem if is_listed_task else str(task.id)
