"""Who does a batch's work: this process, local workers, or a Ray cluster."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from pathlib import Path

import msgspec

from groundplan.errors import InputError
from groundplan.harness.parcels import Parcel
from groundplan.harness.tasks import MissionReader, TaskLine
from groundplan.harness.workers import Answer, Item, Job, map_in_order
from groundplan.settings import Settings

_TEMPLATES = "templates"


@dataclass(frozen=True)
class Crew:
    jobs: int = 1
    ray: str | None = None

    def __post_init__(self) -> None:
        if self.jobs < 1:
            raise InputError(f"the number of jobs must be at least 1, found {self.jobs}")

    def map(self, job: Job[Item, Answer], items: Iterable[Item], chunk: int = 1) -> Iterator[Answer]:
        if self.ray is None:
            return map_in_order(job, items, self.jobs, chunk)
        from groundplan.harness.cluster import map_on_cluster

        return map_on_cluster(job, items, self.ray, chunk)

    def packed(self, task: TaskLine) -> TaskLine:
        if self.ray is None or not isinstance(task.scene, str):
            return task
        return msgspec.structs.replace(task, parcel=self._parcel(Path(task.scene)))

    @cached_property
    def _parcel(self) -> Callable[[Path], Parcel | None]:
        return lru_cache(maxsize=8)(Parcel.of)


class TaskJob:
    """A job whose settings work wherever it runs: the files that they name travel with it."""

    def __init__(self, settings: Settings, crew: Crew) -> None:
        self._given = settings
        paths = {**settings.world_options, _TEMPLATES: settings.templates} if crew.ray else {}
        self._parcels = {
            name: parcel
            for name, path in paths.items()
            if isinstance(path, str | Path) and os.path.exists(path) and (parcel := Parcel.of(Path(path)))
        }

    @cached_property
    def settings(self) -> Settings:
        paths = {name: parcel.unpack() for name, parcel in self._parcels.items()}
        templates = paths.pop(_TEMPLATES, self._given.templates)
        return replace(self._given, templates=templates, world_options={**self._given.world_options, **paths})

    @cached_property
    def missions(self) -> MissionReader:
        return MissionReader(self.settings)
