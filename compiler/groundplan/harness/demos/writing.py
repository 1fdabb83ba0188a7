"""Writes a data set's folder, in such a way that an interrupted run can be resumed.

Records are written in rounds, each with one shard for each split. The manifest is written last, and lists only finished
files, so a kill loses one round at most. A resumed run reads the finished shards back, to know what would be a
duplicate, and goes on from the manifest's count of attempts.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import repeat
from pathlib import Path

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.demos.attempts import DemoResult
from groundplan.harness.demos.card import card_text
from groundplan.harness.demos.dataset import (
    CARD,
    FORMAT_VERSION,
    MANIFEST,
    SCENE_FOLDER,
    DemoRecord,
    Manifest,
    read_manifest,
    read_shard,
)
from groundplan.harness.demos.request import Request, scene_label
from groundplan.harness.demos.splits import SPLITS, signature
from groundplan.harness.demos.variety import Tally, shape
from groundplan.harness.fingerprints import checksum
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.io.outputs import FileNamer, Guard, is_draft, write_file
from groundplan.model.formula import TRUE
from groundplan.options import Settings
from groundplan.planners.catalogue import installed_version
from groundplan.version import VERSION
from groundplan.worlds.registry import portable
from groundplan.worlds.spec import WorldSpec

RECORDS_PER_ROUND = 500
_SHARDS = "[0-9]" * 5 + ".jsonl"


def open_folder(request: Request, folder: Path, settings: Settings, resume: bool, guard: Guard) -> Manifest:
    """The manifest to go on from: a new one, or that of the run to resume.

    With `--force`, the files that the old manifest lists are deleted, and no others.
    """
    versions = {name: version for name in ("pyperplan", "up-fast-downward") if (version := installed_version(name))}
    versions, options = {"groundplan": VERSION, **versions}, request.fingerprint(settings)
    manifest = Manifest(seed=request.seed, requested=request.count, versions=versions, options=options)
    for path in folder / MANIFEST, *(path for split in SPLITS for path in (folder / split).glob(_SHARDS)):
        guard.check(path, is_own=True)
    if not (folder / MANIFEST).exists():
        if not all(map(is_draft, folder.iterdir())):
            raise InputError(f"{folder}: is not empty and is not a data set; choose another --out")
    elif guard.force:
        old = read_manifest(folder)
        guard.delete(folder, [*old.checksums, *([CARD] if _checksum_of_card(folder) == old.card_checksum else [])])
    elif resume:
        manifest = read_manifest(folder)
        if differing := [key for key in options | manifest.options if manifest.options.get(key) != options.get(key)]:
            raise InputError(f"{folder}: was begun with a different {', '.join(differing)}; --resume needs the same")
        if not manifest.complete and manifest.version < FORMAT_VERSION:
            logger.warning("%s: an earlier groundplan began it; its records stay, and new ones follow them", folder)
            manifest.version = FORMAT_VERSION
    else:
        raise InputError(f"{folder}: holds a data set; --resume goes on with it, and --force replaces it")
    guard.delete_drafts(folder)
    return manifest


def _checksum_of_card(folder: Path) -> str:
    return checksum((folder / CARD).read_bytes()) if (folder / CARD).is_file() else ""


class DatasetWriter:
    def __init__(self, folder: Path, manifest: Manifest, guard: Guard) -> None:
        self._folder, self.manifest, self._guard = folder, manifest, guard
        self._pending: list[DemoRecord] = []
        self._failures: list[str] = []
        """Those of this round."""
        self._scene_namer = FileNamer()
        self._scenes_by_checksum: dict[str, TaskLine] = {}
        self._last_scene: tuple[object, TaskLine] | None = None
        self._worlds: dict[str, WorldSpec] = {}
        self._tally = Tally(keeps_instructions_apart=bool(manifest.options.get("held_out_wordings")))

    def close(self) -> None:
        self._tally.close()

    def add_world_options(self, settings: Settings) -> None:
        """A file that a world option names is part of every start state, so the data set gets its own copy."""
        namer = FileNamer()
        for name, value in portable(settings.world_options, settings.world).items():
            if isinstance(value, str | Path) and Path(value).is_file():
                names = (f"{SCENE_FOLDER}/options/{namer.claim(file)}" for file in repeat(Path(value).name))
                value = self._add_copy(names, Path(value).read_bytes())
            self.manifest.world_options[name] = value

    def add_scene(self, instance: Instance, task: TaskLine) -> TaskLine:
        """Copies the scene in, unless an equal one is there. Returns the copy, as a task whose id is its file name."""
        state = instance.scene.state
        self._worlds[instance.world.name] = instance.world.spec
        if self._last_scene and self._last_scene[0] is state:  # the tasks on one scene mostly come in a row
            return self._last_scene[1]
        data = msgspec.json.encode(instance.world.to_document(state))
        if (digest := checksum(data)) not in self._scenes_by_checksum:
            names = (f"{SCENE_FOLDER}/{self._scene_namer.claim(label)}.json" for label in repeat(scene_label(task)))
            name = Path(self._add_copy(names, data)).name
            path = (self._folder / SCENE_FOLDER / name).absolute()
            self._scenes_by_checksum[digest] = TaskLine(name, task.place, str(path))
            for note in instance.scene.notes:
                logger.warning("%s: %s", name, note)
        self._last_scene = state, self._scenes_by_checksum[digest]
        return self._scenes_by_checksum[digest]

    def read_back(self, reader: InstanceReader) -> None:
        """Notes the records that an interrupted run wrote, so that none of them is taken again."""
        for name in self.manifest.shards:
            if checksum(Document.read(self._folder / name).data) != self.manifest.checksums[name]:
                raise InputError(f"{self._folder / name}: has changed since it was written, so the run cannot go on")
            for task, record in read_shard(self._folder, name):
                goal = reader.read(replace(task, changes=None)).goal or TRUE
                self._tally.admit(record, f"{Path(record.scene).name} {signature(goal)}", shape(goal))

    def add(self, result: DemoResult) -> bool:
        """Counts the attempt, and returns whether it gave a new record."""
        manifest, record = self.manifest, result.record
        manifest.attempts += 1
        self._failures += result.failures
        if record is None:
            return False
        if refusal := self._tally.admit(record, result.pair, result.shape):
            self._failures.append(refusal)
            return False
        manifest.count += 1
        self._pending.append(replace(record, id=record.id or f"{record.family}-{manifest.count:06}"))
        if len(self._pending) == RECORDS_PER_ROUND:
            self.save()
        return True

    def save(self) -> None:
        """Ends a round: writes the pending records, and then the manifest."""
        self._write_pending()
        self._write_manifest()

    def finish(self, templates: Path | None) -> None:
        """Ends the last round, with the card. A README.md of the user's is left as it is."""
        manifest = self.manifest
        manifest.ran_out = manifest.count < (manifest.requested or 0)
        self._write_pending()
        manifest.variety = self._tally.variety()  # only now, since it takes a look at every record
        card = card_text(manifest, self._tally, self._worlds.values(), templates).encode()
        if (self._folder / CARD).exists() and _checksum_of_card(self._folder) != checksum(card):
            logger.warning("%s: is not groundplan's own text, so no card is written", self._folder / CARD)
        else:
            write_file(self._folder / CARD, card, durable=True)
            manifest.card_checksum = checksum(card)
        manifest.complete = True
        self._write_manifest()

    def _write_pending(self) -> None:
        manifest, records, self._pending = self.manifest, self._pending, []
        earlier_rounds = len({Path(name).name for name in manifest.shards})
        for split in SPLITS:
            own = [record for record in records if record.split == split]
            manifest.splits[split] = manifest.splits.get(split, 0) + len(own)
            if own:
                self._add_file(f"{split}/{earlier_rounds:05}.jsonl", msgspec.json.Encoder().encode_lines(own))
        manifest.failures, self._failures = _counted(manifest.failures, self._failures), []
        manifest.families = _counted(manifest.families, (record.family for record in records))
        manifest.checksums = dict(sorted(manifest.checksums.items()))

    def _write_manifest(self) -> None:
        text = msgspec.json.format(msgspec.json.encode(self.manifest)) + b"\n"
        write_file(self._folder / MANIFEST, text, durable=True)

    def _add_copy(self, names: Iterable[str], data: bytes) -> str:
        """Writes the data under the first name that no file of the user's has, and returns that name."""

        def is_free(name: str) -> bool:
            path = self._folder / name
            if self._guard.is_input(path):
                return False
            # An interrupted run may have written the copy and not yet listed it.
            return (
                name in self.manifest.checksums or not path.exists() or (path.is_file() and path.read_bytes() == data)
            )

        name = next(filter(is_free, names))
        self._add_file(name, data)
        return name

    def _add_file(self, name: str, data: bytes) -> None:
        write_file(self._folder / name, data, durable=True)
        self.manifest.checksums[name] = checksum(data)


def _counted(counts: dict[str, int], more: Iterable[str]) -> dict[str, int]:
    """The counts with these occurrences added, sorted by name."""
    total = Counter(counts)
    total.update(more)
    return dict(sorted(total.items()))
