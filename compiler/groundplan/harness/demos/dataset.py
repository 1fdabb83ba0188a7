"""A data set's folder. The manifest is written last and lists only finished files, so a kill loses one round."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from hashlib import blake2b
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.harness.demos.making import Made
from groundplan.harness.demos.records import Record
from groundplan.harness.demos.splits import SPLITS
from groundplan.harness.fingerprints import checksum
from groundplan.io.documents import Document
from groundplan.io.outputs import write_file

FORMAT = "groundplan-demonstrations"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
RECORDS_PER_ROUND = 500
"""Each round writes one shard for each split."""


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
    failures: dict[str, int] = {}
    attempts: int = 0
    world_options: dict[str, Any] = {}
    checksums: dict[str, str] = {}
    """The SHA-256 of every scene and shard, by its path in the folder."""

    @property
    def shards(self) -> list[str]:
        return [name for split in SPLITS for name in self.checksums if name.startswith(f"{split}/")]


def read_manifest(folder: Path) -> Manifest:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder}: not a data set: it has no {MANIFEST}")
    document = Document.read(folder / MANIFEST)
    if not isinstance(document.json, dict) or document.json.get("format") != FORMAT:
        raise InputError(f"{document.place}: not the manifest of a groundplan data set")
    if document.json.get("version") != FORMAT_VERSION:
        raise InputError(f"{document.place}: this groundplan reads version {FORMAT_VERSION} of the format")
    try:
        manifest = msgspec.convert(document.json, Manifest)
    except msgspec.ValidationError as error:
        raise InputError(f"{document.place}: damaged: {error}") from None
    for name in manifest.checksums:
        if ".." in Path(name).parts or Path(name).is_absolute():
            raise InputError(f"{document.place}: lists {name}, which is outside the data set")
    return manifest


def read_shard(folder: Path, name: str) -> Iterator[tuple[str, Record]]:
    """Each record with its place."""
    document, decoder = Document.read(folder / name), msgspec.json.Decoder(Record)
    for number, line in enumerate(document.data.splitlines(), 1):
        try:
            yield f"{document.place}, line {number}", decoder.decode(line)
        except msgspec.MsgspecError as error:
            raise InputError(f"{document.place}, line {number}: not a demonstration: {error}") from None


class Writer:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self._folder, self.manifest = folder, manifest
        self._pending: list[Record] = []
        # On disk, so that memory does not grow with the count.
        self._seen = sqlite3.connect("")
        self._seen.execute("create table seen (key blob primary key, split text) without rowid")

    def close(self) -> None:
        self._seen.close()

    def remember(self, record: Record, pair: str) -> str | None:
        """Notes the record, or says why it cannot be taken."""
        pair_key, own_key = (_digest(value) for value in (pair, [record.scene, record.changes, record.goal]))
        try:
            earlier = self._seen.execute("select split from seen where key = ?", [pair_key]).fetchone()
            if earlier and earlier[0] != record.split:  # two families made the same goal, and one is held out
                return "in_another_split"
            is_new = self._seen.execute("insert or ignore into seen values (?, '')", [own_key]).rowcount
            self._seen.execute("insert or ignore into seen values (?, ?)", [pair_key, record.split])
        except sqlite3.Error as error:
            raise InputError(f"the temporary folder cannot be written: {error}") from None
        return None if is_new else "duplicate"

    def add(self, made: Made) -> bool:
        """Whether it gave a new record."""
        manifest, record = self.manifest, made.record
        refusal = record and self.remember(record, made.pair)
        manifest.attempts += 1
        for cause in [*made.failures, *([refusal] if isinstance(refusal, str) else [])]:
            manifest.failures[cause] = manifest.failures.get(cause, 0) + 1
        if record is None or refusal:
            return False
        manifest.count += 1
        self._pending.append(replace(record, id=record.id or f"{record.family}-{manifest.count:06}"))
        if len(self._pending) == RECORDS_PER_ROUND:
            self.save()
        return True

    def add_file(self, name: str, data: bytes) -> None:
        write_file(self._folder / name, data, durable=True)
        self.manifest.checksums[name] = checksum(data)

    def save(self) -> None:
        manifest, records, self._pending = self.manifest, self._pending, []
        for split in SPLITS:
            if own := [record for record in records if record.split == split]:
                name = f"{split}/{(manifest.count - 1) // RECORDS_PER_ROUND:05}.jsonl"
                self.add_file(name, msgspec.json.Encoder().encode_lines(own))
        splits = Counter(manifest.splits) + Counter(record.split for record in records)
        manifest.splits = {split: splits[split] for split in SPLITS}
        manifest.families = dict(
            sorted((Counter(manifest.families) + Counter(record.family for record in records)).items())
        )
        manifest.failures, manifest.checksums = (
            dict(sorted(manifest.failures.items())),
            dict(sorted(manifest.checksums.items())),
        )
        write_file(self._folder / MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)) + b"\n", durable=True)


def _digest(value: object) -> bytes:
    return blake2b(msgspec.json.encode(value), digest_size=12).digest()
