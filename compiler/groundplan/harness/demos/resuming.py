"""Begins a data set's folder, or takes up what an interrupted run left in it."""

import shutil
from pathlib import Path

from groundplan.errors import InputError
from groundplan.harness.demos.dataset import MANIFEST, Manifest, Writer, read_manifest, read_shard
from groundplan.harness.demos.making import SCENE_FOLDER
from groundplan.harness.demos.request import Request
from groundplan.harness.demos.splits import SPLITS, signature
from groundplan.harness.fingerprints import checksum
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.io.documents import Document
from groundplan.io.outputs import FileNamer
from groundplan.model.formula import TRUE
from groundplan.options import Settings
from groundplan.planners.catalogue import installed_version
from groundplan.version import VERSION


def open_folder(request: Request, folder: Path, settings: Settings, resume: bool, force: bool) -> Manifest:
    versions = {name: version for name in ("pyperplan", "up-fast-downward") if (version := installed_version(name))}
    versions = {"groundplan": VERSION, **versions}
    fresh = Manifest(
        seed=request.seed, requested=request.count, versions=versions, options=request.fingerprint(settings)
    )
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder}: is a file, and a folder is to be written there")
    if not (folder / MANIFEST).exists():
        if folder.exists() and any(path.suffix != ".part" for path in folder.iterdir()):
            raise InputError(f"{folder}: is not empty and is not a data set; choose another --out")
        kept = fresh
    elif force:
        read_manifest(folder)
        if any(
            isinstance(task.scene, str) and Path(task.scene).resolve().is_relative_to(folder.resolve())
            for task in request.sources
        ):
            raise InputError(f"{folder}: holds an input of this command; choose another --out")
        for name in (*SPLITS, SCENE_FOLDER):
            shutil.rmtree(folder / name, ignore_errors=True)
        kept = fresh
    elif not resume:
        raise InputError(f"{folder}: holds a data set; --resume goes on with it, and --force replaces it")
    else:
        kept = read_manifest(folder)
        if differing := [key for key, value in fresh.options.items() if kept.options.get(key) != value]:
            raise InputError(f"{folder}: was begun with a different {', '.join(differing)}; --resume needs the same")
    for draft in [*folder.glob(".*.part"), *folder.glob("*/.*.part")]:
        draft.unlink()
    return kept


def keep_option_files(writer: Writer, settings: Settings) -> None:
    """A file that a world option names is part of every start state, so the data set needs its own copy."""
    namer = FileNamer()
    for name, value in settings.world_options.items():
        if isinstance(value, str | Path) and Path(value).is_file():
            copy = f"{SCENE_FOLDER}/options/{namer.claim(Path(value).name)}"
            writer.add_file(copy, Path(value).read_bytes())
            value = copy
        writer.manifest.world_options[name] = value


def recall(writer: Writer, folder: Path, reader: InstanceReader) -> None:
    """Reads back what an interrupted run wrote, so that none of it is made again."""
    for name in writer.manifest.shards:
        if checksum(Document.read(folder / name).data) != writer.manifest.checksums[name]:
            raise InputError(f"{folder / name}: has changed since it was written, so the run cannot go on")
        for place, record in read_shard(folder, name):
            scene = Path(record.scene).name
            instance = reader.read(TaskLine(record.id, place, str(folder / SCENE_FOLDER / scene), goal=record.goal))
            writer.remember(record, f"{scene} {signature(instance.goal or TRUE)}")
