"""`demos generate`."""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.files import Document, FileNamer
from groundplan.harness.crew import Crew
from groundplan.harness.demos.dataset import MANIFEST, Manifest, Writer, read_manifest, read_shard
from groundplan.harness.demos.making import SCENE_FOLDER, Attempt, Brief, Maker
from groundplan.harness.demos.recipes import load_recipes
from groundplan.harness.demos.sampling import DIFFICULTIES, Stage
from groundplan.harness.demos.sources import SceneStore, family_scenes, given_attempts, sampled_attempts, scene_label
from groundplan.harness.demos.splits import SPLITS, Splitter, signature
from groundplan.harness.fingerprints import checksum, settings_fingerprint, tasks_fingerprint
from groundplan.harness.progress import OnProgress
from groundplan.harness.tasks import MissionReader, TaskLine
from groundplan.missions import logger
from groundplan.model.formula import TRUE
from groundplan.model.vocabulary import fold
from groundplan.planners import make_planner
from groundplan.planners.catalogue import installed_version
from groundplan.settings import Settings
from groundplan.version import VERSION

_CHUNK = 8
_FRUITLESS_ATTEMPTS = 300
"""After so many attempts in a row without a new record, the goals are taken to have run out."""


@dataclass(frozen=True)
class Request:
    sources: Sequence[TaskLine]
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
        if (self.count or 0) < 0 or self.near_misses < 0:
            raise InputError("a count cannot be negative")
        if self.difficulty not in DIFFICULTIES:
            raise InputError(f"the difficulty must be one of {', '.join(DIFFICULTIES)}, found {self.difficulty!r}")
        if len(self.shares) != len(SPLITS) or not all(share >= 0 for share in self.shares) or not sum(self.shares):
            raise InputError("the splits must be three shares for train, validation and test, such as 80,10,10")

    def fingerprint(self, settings: Settings) -> dict[str, Any]:
        values = vars(self) | {
            "sources": tasks_fingerprint(self.sources),
            "excluded": tasks_fingerprint(self.excluded) if self.excluded else None,
            "family_files": [checksum(document.data) for document in self.family_files],
            "settings": settings_fingerprint(settings),
        }
        fingerprint: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(values))
        return fingerprint


def generate(
    request: Request,
    folder: Path,
    settings: Settings,
    crew: Crew,
    resume: bool,
    force: bool,
    on_progress: OnProgress | None,
) -> Manifest:
    make_planner(settings.planner, settings.optimal, settings.dialect)
    reader = MissionReader(settings)
    if not request.own_goals:
        _check_sampling(request, reader, settings)
    excluded = frozenset(_signatures(request.excluded, reader))
    manifest = _opened(request, folder, settings, resume, force)
    if manifest.complete:
        return manifest
    with closing(Writer(folder, manifest)) as writer:
        writer.save()
        _keep_option_files(writer, settings)
        store = SceneStore(folder, writer)
        attempts: Iterable[Attempt]
        if request.own_goals:
            scenes, attempts = [], given_attempts(request.sources, reader, store)
        else:
            copies = (store.keep(reader.scene(source), source) for source in request.sources)
            scenes = list({copy.id: copy for copy in copies}.values())
            attempts = sampled_attempts(
                family_scenes((_stage(scene, reader, request, settings) for scene in scenes), request.weights)
            )
        splitter = _splitter(request, reader, store)
        brief = Brief(
            request.seed,
            request.difficulty,
            request.near_misses,
            request.family_files,
            splitter,
            excluded,
            list(map(crew.packed, scenes)),
        )
        _recall(writer, folder, reader)
        writer.save()
        left = (_packed(attempt, crew) for attempt in islice(attempts, manifest.attempts, None))
        _collect(writer, crew.map(Maker(settings, crew, brief), left, _CHUNK), request, on_progress)
        manifest.complete, manifest.ran_out = True, manifest.count < (request.count or 0)
        writer.save()
    return manifest


def _packed(attempt: Attempt, crew: Crew) -> Attempt:
    return msgspec.structs.replace(attempt, task=crew.packed(attempt.task)) if attempt.task else attempt


def _collect(writer: Writer, answers: Iterator[Any], request: Request, on_progress: OnProgress | None) -> None:
    manifest, fruitless = writer.manifest, 0
    target = len(request.sources) if request.count is None else request.count
    try:
        while manifest.count < target and (request.own_goals or fruitless < _FRUITLESS_ATTEMPTS):
            if on_progress:
                on_progress(manifest.count, target)
            if (made := next(answers, None)) is None:
                break
            if made.complaint:
                logger.warning("%s", made.complaint)
            fruitless = 0 if writer.add(made) else fruitless + 1
    finally:
        getattr(answers, "close", lambda: None)()  # stops the workers
    if on_progress:
        on_progress(manifest.count, target)


def _stage(scene: TaskLine, reader: MissionReader, request: Request, settings: Settings) -> Stage:
    mission = reader.scene(scene)
    return Stage(mission, load_recipes(mission.world.name, request.family_files), settings)


def _check_sampling(request: Request, reader: MissionReader, settings: Settings) -> None:
    """Whatever is wrong with the input is said before anything is written."""
    families: set[str] = set()
    classes: set[str] = set()
    for source in request.sources:
        if source.error:
            raise InputError(source.error)
        stage = _stage(source, reader, request, settings)
        stage.mission.simulator(settings.simulator)
        families.update(stage.recipes.families)
        classes.update(stage.mission.scene.instances)
    for name in [*request.weights.keys() - {"*"}, *request.held_out_families]:
        if name not in families:
            raise InputError(f"unknown family {name!r}{suggest(name, families)}")
    for name in request.held_out_classes:
        if fold(name) not in map(fold, classes):
            raise InputError(f"no scene has the class {name!r}{suggest(name, classes)}")
    for name in request.held_out_scenes:
        _scenes_named(name, request.sources)


def _scenes_named(name: str, sources: Sequence[TaskLine]) -> list[TaskLine]:
    def spellings(task: TaskLine) -> set[str]:
        return {scene_label(task), *([Path(task.scene).name, task.scene] if isinstance(task.scene, str) else [])}

    found = [task for task in sources if spellings(task) & {name, str(Path(name).absolute())}]
    if not found:
        raise InputError(f"no scene to hold out is called {name!r}{suggest(name, map(scene_label, sources))}")
    return found


def _splitter(request: Request, reader: MissionReader, store: SceneStore) -> Splitter:
    held_out = [task for name in request.held_out_scenes for task in _scenes_named(name, request.sources)]
    missions = (
        reader.read(msgspec.structs.replace(task, changes=None)) if request.own_goals else reader.scene(task)
        for task in held_out
    )
    train, validation, test = request.shares
    return Splitter(
        (train, validation, test),
        request.seed,
        frozenset(str(store.keep(mission, task).id) for mission, task in zip(missions, held_out, strict=True)),
        frozenset(request.held_out_families),
        frozenset(map(fold, request.held_out_classes)),
    )


def _signatures(tasks: Sequence[TaskLine], reader: MissionReader) -> Iterator[str]:
    for task in tasks:
        mission = reader.read(task)
        yield signature(mission.goal or TRUE, mission.scene.objects)


def _opened(request: Request, folder: Path, settings: Settings, resume: bool, force: bool) -> Manifest:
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


def _keep_option_files(writer: Writer, settings: Settings) -> None:
    """A file that a world option names is part of every start state, so the data set needs its own copy."""
    namer = FileNamer()
    for name, value in settings.world_options.items():
        if isinstance(value, str | Path) and Path(value).is_file():
            copy = f"{SCENE_FOLDER}/options/{namer.claim(Path(value).name)}"
            writer.add_file(copy, Path(value).read_bytes())
            value = copy
        writer.manifest.world_options[name] = value


def _recall(writer: Writer, folder: Path, reader: MissionReader) -> None:
    """Reads back what an interrupted run wrote, so that none of it is made again."""
    for name in writer.manifest.shards:
        if checksum(Document.read(folder / name).data) != writer.manifest.checksums[name]:
            raise InputError(f"{folder / name}: has changed since it was written, so the run cannot go on")
        for place, record in read_shard(folder, name):
            scene = Path(record.scene).name
            mission = reader.read(TaskLine(record.id, place, str(folder / SCENE_FOLDER / scene), goal=record.goal))
            writer.remember(record, f"{scene} {signature(mission.goal or TRUE)}")
