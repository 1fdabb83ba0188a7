"""The stored form of a data set, records and manifest, and reading it back for `demos verify`, `export` and `view`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from groundplan.errors import InputError, logger
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.jobs import check_settings
from groundplan.harness.tasks import TaskLine, paths_in
from groundplan.instances.paths import locate
from groundplan.io.documents import Document
from groundplan.model.facts import show_fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.options import Settings
from groundplan.worlds.registry import portable

FORMAT = "groundplan-demonstrations"
FORMAT_VERSION = 2
"""Version 2 only adds keys, so the same classes read version 1."""
MANIFEST = "manifest.json"
CARD = "README.md"
SCENE_FOLDER = "scenes"


class StepRecord(Struct, frozen=True):
    sentence: str
    added: list[str]
    removed: list[str]

    @classmethod
    def of(cls, outcome: Outcome, sentence: str) -> "StepRecord":
        return cls(sentence, list(map(show_fact, outcome.added)), list(map(show_fact, outcome.removed)))


class NearMiss(Struct, frozen=True):
    mutation: str
    actions: list[NativeAction]
    failed_step: int
    reason: str


class Recovery(Struct, frozen=True):
    after: int
    """How many of the record's actions come before the slip."""
    slip: NativeAction
    reason: str | None
    """Why the simulator refused the slip, which then changed nothing. None if it accepted it."""
    actions: list[NativeAction]
    """The expert's way on, to the goal."""


class Alternative(Struct, frozen=True):
    actions: list[NativeAction]


class DemoRecord(Struct, frozen=True, kw_only=True):
    """One line of a shard. It has the keys of a task and of a program, so `solve` and `score` can read it."""

    id: str
    scene: str
    changes: Any
    goal: str
    family: str
    parts: list[str] = []
    """The families that a composed one was made of."""
    split: str
    instruction: str
    style: str | UnsetType = UNSET
    actions: list[NativeAction]
    steps: list[StepRecord]
    validated_by: str
    assumptions: list[str]
    expert: str | UnsetType = UNSET
    near_misses: list[NearMiss] | UnsetType = UNSET
    recoveries: list[Recovery] | UnsetType = UNSET
    alternatives: list[Alternative] | UnsetType = UNSET

    @property
    def is_of_version_1(self) -> bool:
        """Such a record was validated by judges that have since been corrected, and it has no style."""
        return self.style is UNSET


class Variety(Struct, frozen=True):
    instructions: int
    words: int
    goal_shapes: int
    """How many distinct ones there are of each."""
    test_instructions_in_train: int
    """How many test records have an instruction that stands word for word in train."""
    styles: dict[str, int]
    scenes: dict[str, int]


class Manifest(Struct, kw_only=True):
    format: str = FORMAT
    version: int = FORMAT_VERSION
    complete: bool = False
    seed: int
    requested: int | None
    count: int = 0
    ran_out: bool = False
    """The goals ran out before `requested` records were made."""
    versions: dict[str, str]
    options: dict[str, Any]
    splits: dict[str, int] = {}
    families: dict[str, int] = {}
    variety: Variety | None = None
    """None in version 1."""
    failures: dict[str, int] = {}
    attempts: int = 0
    """How many attempts have been made, and so the number of the one at which a resumed run begins."""
    world_options: dict[str, Any] = {}
    checksums: dict[str, str] = {}
    """The SHA-256 of every scene and shard, by its path in the folder."""
    card_checksum: str | None = None
    """Of the card as it was written. It is kept apart because the card is the user's to edit."""

    @property
    def shards(self) -> list[str]:
        return [name for split in SPLITS for name in self.checksums if name.startswith(f"{split}/")]


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: not a data set: it has no {MANIFEST}")
    document = Document.read(folder / MANIFEST)
    if not isinstance(document.json, dict) or document.json.get("format") != FORMAT:
        raise InputError(f"{document.place}: not the manifest of a groundplan data set")
    if document.json.get("version") not in range(1, FORMAT_VERSION + 1):
        raise InputError(f"{document.place}: this groundplan reads up to version {FORMAT_VERSION} of the format")
    try:
        manifest = msgspec.convert(document.json, Manifest)
    except msgspec.ValidationError as error:
        raise InputError(f"{document.place}: damaged: {error}") from None
    for name in manifest.checksums:
        if ".." in Path(name).parts or Path(name).is_absolute():
            raise InputError(f"{document.place}: lists {name}, which is outside the data set")
    return manifest


def read_shard(folder: Path, name: str) -> Iterator[tuple[TaskLine, DemoRecord]]:
    """Each record, with the task that it solves."""
    document, decoder = Document.read(folder / name), msgspec.json.Decoder(DemoRecord)
    for number, line in enumerate(document.data.splitlines(), 1):
        place = f"{document.place}, line {number}"
        try:
            record = decoder.decode(line)
        except msgspec.MsgspecError as error:
            raise InputError(f"{place}: not a demonstration: {error}") from None
        scene = folder / SCENE_FOLDER / Path(record.scene).name
        yield TaskLine(record.id, place, str(scene), goal=record.goal, changes=record.changes), record


def settings_for(folder: Path, manifest: Manifest, settings: Settings) -> Settings:
    """Adds the world options that the data set was made with. A file that one names is the data set's own copy."""
    stored = {
        name: folder / value if isinstance(value, str) and value in manifest.checksums else value
        for name, value in portable(manifest.world_options, settings.world).items()
    }
    return replace(settings, world_options=stored | dict(settings.world_options))


def with_stored_options(source: object, settings: Settings) -> Settings:
    """Adds the world options of the data set that the path, or each of a list, is or is a split or a shard of."""
    if not isinstance(source, str | os.PathLike):
        for each in paths_in(source):
            settings = with_stored_options(each, settings)
        return settings
    path = locate(source)[0].absolute()
    for folder in (path, *path.parents[:2]):
        if (folder / MANIFEST).is_file():
            with suppress(InputError):  # some other program's manifest
                return settings_for(folder, read_manifest(folder), settings)
    return settings


def check_options(folder: Path, manifest: Manifest, settings: Settings) -> None:
    """Raises InputError for an option of the user's that fits none of the data set's scenes."""
    names = [name for name in manifest.checksums if Path(name).parent == Path(SCENE_FOLDER)]
    check_settings([TaskLine(name, name, str(folder / name)) for name in names], settings)


def files_of(folder: Path) -> list[Path]:
    return [folder / name for name in (MANIFEST, *read_manifest(folder).checksums)]


def stored_records(folder: Path, manifest: Manifest) -> Iterator[tuple[TaskLine, DemoRecord]]:
    if not manifest.complete:
        logger.warning("%s is unfinished; `demos generate --resume` finishes it", folder)
    for name in manifest.shards:
        yield from read_shard(folder, name)
