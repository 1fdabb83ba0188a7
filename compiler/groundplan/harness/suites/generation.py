"""`suite`: writes tasks.jsonl, with so many tasks of each family and size, and a witness for each.

Every task has its own stream of random numbers, seeded by its family, size and number. So it is the same whatever
else is asked for, and whichever worker draws it.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import FaultError, InputError, logger, suggest
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, check_settings
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.suites.drawing import Drawn, TaskDrawer
from groundplan.harness.suites.families import Family, check_worlds, load_families
from groundplan.harness.tasks import InstanceReader, TaskLine, read_tasks
from groundplan.instances.reading import SceneSource
from groundplan.io.documents import Document
from groundplan.io.outputs import FileNamer, Guard, rows_with, write_file
from groundplan.io.resources import SCENES
from groundplan.options import Settings, several
from groundplan.runtime.executor import Executor

TASKS, WITNESSES, SCENE_FOLDER = "tasks.jsonl", "witnesses.jsonl", "scenes"

_DRAWS_PER_TASK = 8
_is_suite = rows_with("id", "scene", "goal", "family", "size", "seed")


@dataclass(frozen=True)
class Request:
    scenes: Sequence[TaskLine]
    sizes: Sequence[int]
    count: int
    seed: int
    family_files: tuple[Document, ...]
    family_names: Sequence[str]
    """Empty for all."""

    def __post_init__(self) -> None:
        if not self.sizes or self.count < 1:
            raise InputError("a suite needs at least one size, and a count of at least 1")


def read_scenes(sources: SceneSource | Sequence[SceneSource], settings: Settings) -> list[TaskLine]:
    """Every scene of the files, folders and dicts. Of a task list, each of its scenes once."""
    scenes: dict[bytes, TaskLine] = {}
    for number, source in enumerate([sources] if isinstance(sources, Mapping) else several(sources), 1):
        listed = source if isinstance(source, str | os.PathLike) else [{"id": f"scene-{number}", "scene": source}]
        for line in read_tasks(listed, settings):
            if line.error:
                raise InputError(line.error)
            scenes.setdefault(_identity(line), line)
    if not scenes:
        raise InputError("there is no scene to draw tasks on")
    return list(scenes.values())


def _identity(scene: TaskLine) -> bytes:
    return msgspec.json.encode([scene.scene, scene.selector])


class _Order(Struct, frozen=True):
    """One task to be drawn."""

    id: str
    family: Family
    size: int
    seed: str
    scenes: Sequence[TaskLine]
    """Those that suit the family. A task that has to be drawn again takes the next."""
    turn: int
    draw: int = 0

    @property
    def scene(self) -> TaskLine:
        return self.scenes[(self.turn + self.draw) % len(self.scenes)]


class _DrawJob(TaskJob):
    def __call__(self, order: _Order) -> Drawn | None:
        instance = self.instances.scene(order.scene)
        drawer = TaskDrawer(instance, fitted(self.settings, instance.world))
        return drawer.draw(order.family, order.size, Random(f"{order.seed} {order.draw}"))

    def lost(self, order: _Order) -> Drawn | None:
        raise FaultError(f"{order.id}: {WORKER_DIED}")


def generate_suite(
    request: Request, out: Path, settings: Settings, executor: Executor, guard: Guard, on_progress: OnProgress | None
) -> list[dict[str, Any]]:
    """Returns the lines of tasks.jsonl."""
    check_settings(request.scenes, settings)
    reader = InstanceReader(settings)
    orders = _orders(request, reader, settings)
    with guard.folder(out):
        guard.check(out / TASKS, _is_suite)
        earlier = _scene_copies_in(out)
        guard.check(out / WITNESSES, is_own=earlier is not None)
        drawn = _draw_all(orders, _DrawJob(settings, executor), executor, on_progress)

        scenes, tasks, witnesses = _SceneNames(reader), [], []
        for order, task in drawn:
            changes = {"changes": {"add": task.changes}} if task.changes else {}
            labels = {"family": order.family.name, "size": order.size, "seed": request.seed}
            tasks.append({"id": order.id, "scene": scenes.name_of(order.scene), "goal": task.goal} | changes | labels)
            witnesses.append({"id": order.id, "actions": task.witness})

        for name in scenes.copies:
            guard.check(out / name, is_own=name in (earlier or ()))
        write_file(out / TASKS, msgspec.json.Encoder().encode_lines(tasks))  # first, since it vouches for the rest
        write_file(out / WITNESSES, msgspec.json.Encoder().encode_lines(witnesses))
        for name, content in scenes.copies.items():
            write_file(out / name, content)
    return tasks


def _orders(request: Request, reader: InstanceReader, settings: Settings) -> list[_Order]:
    suited = _scenes_by_family(request, reader, settings)
    has_several_worlds = len({world for world, _ in suited}) > 1
    orders, digits = [], max(2, len(str(max(request.sizes))))
    for (world, family), scenes in suited.items():
        for turn, (size, number) in enumerate(product(request.sizes, range(1, request.count + 1))):
            name = f"{world}-{family.name}" if has_several_worlds else family.name
            seed = f"{request.seed} {world} {family.name} {size} {number}"
            orders.append(_Order(f"{name}-{size:0{digits}}-{number}", family, size, seed, scenes, turn))
    return orders


def _scenes_by_family(
    request: Request, reader: InstanceReader, settings: Settings
) -> dict[tuple[str, Family], list[TaskLine]]:
    """For each world and family, the scenes that have the objects for it."""
    suited: dict[tuple[str, Family], list[TaskLine]] = {}
    names: dict[str, None] = {}
    worlds: dict[str, None] = {}
    lacks: dict[tuple[str, Family], str] = {}
    for scene in request.scenes:
        instance = reader.scene(scene)
        world, drawer = instance.world, TaskDrawer(instance, fitted(settings, instance.world))
        worlds[world.name] = None
        families = load_families(world.spec, request.family_files)
        if not families:
            raise InputError(f"{scene.place}: the world {world.name} has no suite.yaml; give one as --families")
        for family in families:
            names[family.name] = None
            if family.name in request.family_names or not request.family_names:
                scenes = suited.setdefault((world.name, family), [])
                if lack := drawer.lack(family):
                    lacks[world.name, family] = lack
                else:
                    scenes.append(scene)
    check_worlds(request.family_files, worlds)
    for name in request.family_names:
        if name not in names:
            raise InputError(f"unknown family {name!r}{suggest(name, names)}")
    if not any(suited.values()):
        wanted = ", ".join(request.family_names or names)
        raise InputError(f"no scene has the objects for any of the families {wanted}; {next(iter(lacks.values()))}")
    for world_name, family in (key for key, scenes in suited.items() if not scenes):
        lack = lacks[world_name, family]
        logger.warning(
            "no %s scene has the objects for the family %s, which is left out; %s", world_name, family.name, lack
        )
    return {key: scenes for key, scenes in suited.items() if scenes}


def _draw_all(
    orders: Sequence[_Order], job: _DrawJob, executor: Executor, on_progress: OnProgress | None
) -> list[tuple[_Order, Drawn]]:
    """A task whose draw fails, or repeats another task, is drawn again."""
    done: dict[str, tuple[_Order, Drawn]] = {}
    seen, pending = set(), list(orders)
    for draw in range(_DRAWS_PER_TASK):
        pending = [replace(order, draw=draw) for order in pending if order.id not in done]
        tasks = reporting(executor.map(job, pending), len(orders), on_progress, done=len(done))
        for task, order in zip(tasks, pending, strict=True):
            if task and (key := (_identity(order.scene), task.goal, *task.changes)) not in seen:
                seen.add(key)
                done[order.id] = order, task
    if not done:
        raise InputError("no task could be drawn: no subgoal of these families has a plan in these scenes")
    if missing := [order.id for order in orders if order.id not in done]:
        logger.warning("left out, since %d draws gave no new task with a plan: %s", _DRAWS_PER_TASK, ", ".join(missing))
    return [done[order.id] for order in orders if order.id in done]


class _SceneNames:
    """What tasks.jsonl calls each scene. A bundled one keeps its name. Others are copied, so that a suite can move."""

    def __init__(self, reader: InstanceReader) -> None:
        self._reader, self._namer = reader, FileNamer()
        self._names: dict[bytes, str] = {}
        self.copies: dict[str, bytes] = {}

    def name_of(self, scene: TaskLine) -> str:
        key = _identity(scene)
        if key not in self._names:
            self._names[key] = self._bundled_name(scene) or self._copy(scene)
        return self._names[key]

    def _bundled_name(self, scene: TaskLine) -> str | None:
        if not isinstance(scene.scene, str) or not Path(scene.scene).is_relative_to(SCENES):
            return None
        return Path(scene.scene).relative_to(SCENES).with_suffix("").as_posix()

    def _copy(self, scene: TaskLine) -> str:
        name, instance = f"{SCENE_FOLDER}/{self._namer.claim(str(scene.id))}.json", self._reader.scene(scene)
        self.copies[name] = msgspec.json.encode(instance.world.to_document(instance.scene.state)) + b"\n"
        return name


def _scene_copies_in(folder: Path) -> set[str] | None:
    """The scenes that an earlier suite in this folder names. None if the folder has no suite."""
    path = folder / TASKS
    if not (path.is_file() and path.stat().st_size and _is_suite(path)):
        return None
    return {str(msgspec.json.decode(line)["scene"]) for line in path.read_bytes().splitlines()}
