"""Replays a stored data set: the basis of `demos verify`, `export` and `view`."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import Manifest, read_shard
from groundplan.harness.demos.making import SCENE_FOLDER
from groundplan.harness.demos.records import Record
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.options import Settings
from groundplan.validation.replay import Run


def settings_for(folder: Path, manifest: Manifest, settings: Settings) -> Settings:
    """With the world options that the data set was made with."""
    stored = {
        name: folder / value if isinstance(value, str) and value in manifest.checksums else value
        for name, value in manifest.world_options.items()
    }
    return replace(settings, world_options=stored | dict(settings.world_options))


def task_of(record: Record, place: str, folder: Path) -> TaskLine:
    scene = folder / SCENE_FOLDER / Path(record.scene).name
    return TaskLine(record.id, place, str(scene), goal=record.goal, changes=record.changes)


def stored_records(folder: Path, manifest: Manifest) -> Iterator[tuple[TaskLine, Record]]:
    if not manifest.complete:
        logger.warning("%s is unfinished; `demos generate --resume` finishes it", folder)
    for name in manifest.shards:
        for place, record in read_shard(folder, name):
            yield task_of(record, place, folder), record


def replayed_records(folder: Path, manifest: Manifest, settings: Settings) -> Iterator[tuple[Record, Run]]:
    reader = InstanceReader(settings_for(folder, manifest, settings))
    for task, record in stored_records(folder, manifest):
        run = Run(reader.read(task), settings.simulator).play(record.actions)
        if not (verdict := run.verdict()).passed:
            raise InputError(f"{task.place}: does not replay: {verdict.reason}")
        yield record, run
