"""Reads task lists, and turns their tasks into instances.

A task list is JSON Lines or a JSON array. A data set can stand for one, and so can a file or folder of scenes that
carry their own goals. Reading has three stages: text to `Line`, `Line` to `TaskLine`, and `TaskLine` to `Instance`.
What is wrong with one line is carried along in its `error` and raised at the last stage, so it fails only that task.
"""

import json
import math
import os
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, TypeAlias, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError, logger, suggest
from groundplan.instances.instance import Instance
from groundplan.instances.paths import has_scene_suffix, is_main_file, is_of_another_world, locate, scene_file
from groundplan.instances.reading import instance_of, pick, read_entries
from groundplan.io.arguments import NUMBER
from groundplan.io.documents import Document, PathLike, encodable, json_cause
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.runtime.bundles import FileBundle

TaskSource: TypeAlias = PathLike | Sequence[PathLike] | Sequence[Mapping[str, Any]]

_SCENES_KEPT = 8
_SceneFile = tuple[str, Path | None]
"""The user's name for it, and a worker's copy."""
_COMMENT_STARTS = (b"#", b"//", b"```")
_MAIN_LIST = "tasks.jsonl"
_BESIDE_MAIN_LIST = ("witnesses.jsonl", "left-out.jsonl")
"""`suite` and `fetch` write one of these with the list. Their folders hold no other tasks."""


class Line(Struct, frozen=True):
    """One record of a JSON Lines file, or the reason why it is not one."""

    number: int
    place: str
    fields: dict[str, Any]
    error: str | None = None

    @property
    def has_id(self) -> bool:
        return self.fields.get("id") is not None

    @property
    def id(self) -> str | int:
        given = self.fields.get("id")
        if isinstance(given, float) and given.is_integer():
            return int(given)
        if given is None:
            return str(self.number)
        return given if isinstance(given, str | int) else str(given)


class TaskLine(Struct, frozen=True):
    """A task as it is listed, with its scene and goal not yet read. This is what a worker is sent."""

    id: str | int
    place: str
    scene: Any = None
    """An absolute path, or the scene itself."""
    selector: str | None = None
    """Which scene of the file: what follows `#` in its name."""
    goal: Any = None
    changes: Any = None
    family: str | None = None
    error: str | None = None
    instruction: str | None = None
    bundle: FileBundle | None = None
    """The scene's files, for a worker on another machine."""
    is_numbered: bool = False
    """Whether the task was listed with no id, so that its id is the number of its line."""
    spare_id: str | None = None
    """For an id that the user did not choose: the one to take if another task has the same."""
    size: float | None = None
    """Where the task stands in its family. The tasks of a suite have one."""

    def asks_the_same_as(self, other: "TaskLine") -> bool:
        parts = ("scene", "selector", "goal", "changes")
        return all(getattr(self, part) == getattr(other, part) for part in parts)


def read_lines(source: PathLike | Sequence[Any], what: str) -> list[Line]:
    """The records of a JSON Lines file or a JSON array. A broken line spoils only itself."""
    if not isinstance(source, str | os.PathLike):
        rows = Document.of([row.to_dict() if hasattr(row, "to_dict") else row for row in source], what).json
        return [_line(number, f"{what}[{number - 1}]", row) for number, row in enumerate(rows, 1)]
    return _lines_of(Document.read(source))


def _lines_of(document: Document) -> list[Line]:
    numbered = enumerate(map(bytes.strip, document.data.splitlines()), 1)
    texts = [(number, text) for number, text in numbered if text and not text.startswith(_COMMENT_STARTS)]
    if texts and _opens_one_value(texts[0][1], len(texts)):
        rows = document.json if isinstance(document.json, list) else [document.json]
        return [_line(number, f"{document.place}, record {number}", row) for number, row in enumerate(rows, 1)]
    lines = [_decoded(number, f"{document.place}, line {number}", text) for number, text in texts]
    if lines and all(line.error for line in lines):
        raise InputError(lines[0].error)
    return lines


def _opens_one_value(first: bytes, line_count: int) -> bool:
    """Whether the file is an array or an indented object, as against JSON Lines whose first line is bad."""
    opens_array = first.startswith(b"[") and (line_count == 1 or first.endswith((b"{", b"},")))
    return opens_array or first in (b"[", b"{")


def _decoded(number: int, place: str, text: bytes) -> Line:
    with suppress(msgspec.MsgspecError, RecursionError):
        return _line(number, place, msgspec.json.decode(text))
    # The standard library is slower, but it reads NaN and half a surrogate pair, and gives the column of an error.
    try:
        return _line(number, place, encodable(json.loads(text.decode().lstrip("\ufeff"))))
    except json.JSONDecodeError as error:
        return Line(number, place, {}, f"{place}, column {error.colno}: {json_cause(error)}")
    except (ValueError, RecursionError):
        return Line(number, place, {}, f"{place}: too deeply nested, or a number is too long")


def _line(number: int, place: str, row: object) -> Line:
    if isinstance(row, dict):
        return Line(number, place, row)
    return Line(number, place, {}, f"{place}: expected a JSON object, found {str(row)[:40]!r}")


def read_tasks(source: TaskSource, settings: Settings) -> list[TaskLine]:
    """The tasks of a task list, a data set, or a file or folder of scenes. `NAME#ID` and `NAME#2` pick one.

    A list of such names stands for the tasks of them all.
    """
    if isinstance(source, str | os.PathLike):
        return _tasks_named(source, settings)
    if names := paths_in(source):
        return _told_apart([task for name in names for task in _tasks_named(name, settings)])
    return _told_apart([_task(line, Path.cwd(), "tasks") for line in read_lines(source, "tasks")])


def paths_in(source: object) -> Sequence[PathLike]:
    """The members of a list of paths. Empty for anything else, such as a list of tasks."""
    is_paths = isinstance(source, list | tuple) and all(isinstance(each, str | os.PathLike) for each in source)
    return cast("Sequence[PathLike]", source) if is_paths else ()


def _tasks_named(source: PathLike, settings: Settings) -> list[TaskLine]:
    path, selector = locate(source)
    path = scene_file(path, settings.world)
    if not os.path.isdir(path):
        tasks = _tasks_in_file(path, path.stem, settings)
    elif not (tasks := list(_tasks_in_folder(path, path, settings))):
        raise InputError(f"{path}: holds no task list and no scene")
    tasks = _told_apart(tasks)
    return tasks if selector is None else _picked(tasks, selector, path)


def _told_apart(tasks: list[TaskLine]) -> list[TaskLine]:
    """Mends the repeated ids that came from scene files or line numbers. Those that the user chose are reported."""
    uses = Counter(str(task.id) for task in tasks)
    tasks = [replace(task, id=task.spare_id) if task.spare_id and uses[str(task.id)] > 1 else task for task in tasks]
    if clash := id_clash(tasks):
        logger.warning("%s, so their answers can be told apart only by their order", clash)
    return tasks


def id_clash(tasks: Sequence[TaskLine]) -> str | None:
    """Names two different tasks that have one id, if there are any. 7 and "7" are one id."""
    first: dict[str, TaskLine] = {}
    for task in tasks:
        earlier = first.setdefault(str(task.id), task)
        if earlier is not task and not earlier.asks_the_same_as(task):
            return f"two different tasks have the id {task.id!r} ({earlier.place} and {task.place})"
    return None


def _picked(tasks: Sequence[TaskLine], selector: str, path: Path) -> list[TaskLine]:
    """The tasks with this id, or else the one with this number."""
    by_id = [task for task in tasks if str(task.id) == selector]
    by_number = [task for number, task in enumerate(tasks, 1) if str(number) == selector]
    if not (by_id or by_number):
        nearest = suggest(selector, [str(task.id) for task in tasks])
        raise InputError(f"{path}: has no task {selector!r} among its {len(tasks)}{nearest}")
    return by_id or by_number


def is_task_list_file(source: PathLike) -> bool:
    path = locate(source)[0]
    try:
        return _task_list_in(Document.read(path), path) is not None
    except InputError:
        return False


def is_task_collection(source: PathLike) -> bool:
    """Whether the path is a task list or a folder of scenes, as against one scene."""
    return os.path.isdir(scene_file(locate(source)[0])) or is_task_list_file(source)


def _tasks_in_folder(folder: Path, root: Path, settings: Settings) -> Iterator[TaskLine]:
    """A scene with no id of its own is named by its path below `root`."""
    if (folder / "manifest.json").is_file():
        for shard in sorted(folder.glob("*/*.jsonl")):
            yield from _tasks_in_file(shard, shard.stem, settings)
        return
    if (folder / _MAIN_LIST).is_file() and any((folder / name).is_file() for name in _BESIDE_MAIN_LIST):
        yield from _tasks_in_file(folder / _MAIN_LIST, folder.name, settings)
        return
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        file = scene_file(path, settings.world)
        name = path.relative_to(root).with_suffix("" if path.is_file() else path.suffix).as_posix()
        if file.is_dir():
            yield from _tasks_in_folder(path, root, settings)
        elif has_scene_suffix(file) and not is_of_another_world(path, settings.world):
            try:
                yield from _tasks_in_file(file, name, settings)
            except InputError as error:
                yield TaskLine(name, str(file), error=str(error))


def _tasks_in_file(path: Path, name: str, settings: Settings) -> list[TaskLine]:
    document = Document.read(path)
    if (lines := _task_list_in(document, path)) is not None:
        return [_task(line, path.absolute().parent, name) for line in lines]
    _, entries = read_entries(document, settings)
    if is_main_file(path) and name == path.stem:
        name = path.absolute().parent.name
    tasks = []
    for number, entry in enumerate(entries, 1):
        numbered = f"{name}#{number}" if len(entries) > 1 else name
        scene = str(path.absolute())
        tasks.append(TaskLine(entry.key or numbered, str(path), scene, selector=str(number), spare_id=numbered))
    return tasks


def _task_list_in(document: Document, path: Path) -> list[Line] | None:
    """The file's lines, or None if it is no task list."""
    try:
        lines = _lines_of(document)
    except InputError:
        return None
    # Some worlds' scene files have a `scene` key too, but never one that holds text.
    names_scenes = any(isinstance(line.fields.get("scene"), str) for line in lines)
    has_task_keys = all({"id", "goal"} & line.fields.keys() or line.error for line in lines)
    return lines if names_scenes or (path.suffix == ".jsonl" and has_task_keys) else None


def _task(line: Line, folder: Path, list_name: str) -> TaskLine:
    fields = line.fields
    scene, selector, error = fields.get("scene"), None, line.error
    if isinstance(scene, str):
        path, selector = _locate_beside(scene, folder)
        scene = str(path.absolute())
    elif not isinstance(scene, dict | list):
        error = error or f'{line.place}: the task needs a "scene": the path of a scene file'
    family, instruction = fields.get("family") or fields.get("activity"), fields.get("instruction")
    return TaskLine(
        id=line.id,
        place=line.place,
        scene=scene,
        selector=selector,
        goal=fields.get("goal"),
        changes=fields.get("changes"),
        family=family and str(family),
        error=error,
        instruction=instruction if isinstance(instruction, str) else None,
        is_numbered=not line.has_id,
        spare_id=None if line.has_id else f"{list_name}#{line.number}",
        size=size_in(fields),
    )


def size_in(fields: Mapping[str, Any]) -> float | None:
    """A `size` that is no positive number is some other tool's key, and is passed over as unknown keys are."""
    size: Any = fields.get("size")
    return size if NUMBER.accepts(size) and 0 < size < math.inf else None


def _locate_beside(name: str, folder: Path) -> tuple[Path, str | None]:
    """The scene that a list in `folder` names: a path from there, with either kind of slash, or a bundled scene."""
    for candidate in folder / name, folder / name.replace("\\", "/"):
        path, selector = locate(candidate)
        if os.path.exists(path):
            return path, selector
    path, selector = locate(name)
    return (path, selector) if path.is_relative_to(SCENES) else (folder / name, None)


class InstanceReader:
    """Turns tasks into instances. It keeps the last scene file, and a few that have come up again after others.

    Keeping every recent one would slow a list that has a scene for each task: memory that has just been freed is the
    quickest to fill.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._open_recurring = lru_cache(_SCENES_KEPT)(partial(_open_scene_file, settings))
        self._last: tuple[_SceneFile, Callable[[str | None], Instance]] | None = None
        self._recent: deque[_SceneFile] = deque(maxlen=_SCENES_KEPT)

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts with no scenes kept."""
        return InstanceReader, (self._settings,)

    def read(self, task: TaskLine) -> Instance:
        if task.error:
            raise InputError(task.error)
        try:
            return self.scene(task).changed(task.changes).with_goal(task.goal)
        except InputError as error:
            raise InputError(str(error) if str(error).startswith(task.place) else f"{task.place}: {error}") from None

    def scene(self, task: TaskLine) -> Instance:
        """The task's scene as its file has it, without the task's changes and goal."""
        if not isinstance(task.scene, str):
            world, entries = read_entries(Document.of(task.scene, "scene"), self._settings)
            return instance_of(world, pick(entries, None, "scene"), self._settings)
        local_copy = task.bundle.unpack() if task.bundle else None
        return self._open((task.scene, local_copy))(task.selector)

    def _open(self, file: _SceneFile) -> Callable[[str | None], Instance]:
        if self._last is None or self._last[0] != file:
            self._last = None
            if file in self._recent:
                self._recent.remove(file)
                self._last = file, self._open_recurring(*file)
            else:
                self._last = file, _open_scene_file(self._settings, *file)
            self._recent.append(file)
        return self._last[1]


def _open_scene_file(settings: Settings, name: str, local_copy: Path | None) -> Callable[[str | None], Instance]:
    """A function from a selector to that scene of the file, which keeps the last few scenes."""
    document = Document.read(scene_file(local_copy or Path(name), settings.world))
    if local_copy:  # messages name the user's file
        document = replace(document, place=name)
    world, entries = read_entries(document, settings)
    return lru_cache(_SCENES_KEPT)(lambda selector: instance_of(world, pick(entries, selector, name), settings))
