"""What `demos generate` was asked for, and its checks against the scenes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.harness.demos.recipes import load_recipes
from groundplan.harness.demos.sampling import DIFFICULTIES, Stage
from groundplan.harness.demos.sources import SceneStore, scene_label
from groundplan.harness.demos.splits import SPLITS, Splitter, signature
from groundplan.harness.fingerprints import checksum, settings_fingerprint, tasks_fingerprint
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.io.documents import Document
from groundplan.model.formula import TRUE
from groundplan.model.vocabulary import fold
from groundplan.options import Settings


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


def stage_of(scene: TaskLine, reader: InstanceReader, request: Request, settings: Settings) -> Stage:
    instance = reader.scene(scene)
    return Stage(
        instance, load_recipes(instance.world.spec.folder, instance.world.name, request.family_files), settings
    )


def check_sampling(request: Request, reader: InstanceReader, settings: Settings) -> None:
    """Whatever is wrong with the input is said before anything is written."""
    families: set[str] = set()
    classes: set[str] = set()
    for source in request.sources:
        if source.error:
            raise InputError(source.error)
        stage = stage_of(source, reader, request, settings)
        stage.instance.simulator(settings.simulator)
        families.update(stage.recipes.families)
        classes.update(stage.instance.scene.by_class)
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


def splitter_of(request: Request, reader: InstanceReader, store: SceneStore) -> Splitter:
    held_out = [task for name in request.held_out_scenes for task in _scenes_named(name, request.sources)]
    instances = (
        reader.read(msgspec.structs.replace(task, changes=None)) if request.own_goals else reader.scene(task)
        for task in held_out
    )
    train, validation, test = request.shares
    return Splitter(
        (train, validation, test),
        request.seed,
        frozenset(str(store.keep(instance, task).id) for instance, task in zip(instances, held_out, strict=True)),
        frozenset(request.held_out_families),
        frozenset(map(fold, request.held_out_classes)),
    )


def signatures(tasks: Sequence[TaskLine], reader: InstanceReader) -> Iterator[str]:
    for task in tasks:
        instance = reader.read(task)
        yield signature(instance.goal or TRUE, instance.scene.objects)
