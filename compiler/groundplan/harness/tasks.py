"""Task lists, and whatever else can stand for one."""

import json
import os
from collections import OrderedDict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.instances.paths import is_main_file, locate, scene_file
from groundplan.instances.reading import instance_of, pick, read_entries
from groundplan.io.documents import Document, PathLike, encodable, json_cause
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.runtime.bundles import FileBundle
from groundplan.worlds.world import Entry, World

TaskSource: TypeAlias = PathLike | Sequence[Mapping[str, Any]]

_SCENES_KEPT = 8
_REMARKS = (b"#", b"//", b"```")


class Line(Struct, frozen=True):
    """One record of a JSON Lines file, or the reason why it is not one."""

    number: int
    place: str
    fields: dict[str, Any]
    error: str | None = None

    @property
    def id(self) -> str | int:
        given = self.fields.get("id")
        if isinstance(given, float) and given.is_integer():
            return int(given)
        return given if isinstance(given, str | int) else str(self.number) if given is None else str(given)


class TaskLine(Struct, frozen=True):
    id: str | int
    place: str
    scene: Any = None
    """An absolute path, or the scene itself."""
    selector: str | None = None
    goal: Any = None
    changes: Any = None
    family: str | None = None
    error: str | None = None
    instruction: str | None = None
    bundle: FileBundle | None = None
    """The scene's files, for a worker on another machine."""


def read_lines(source: PathLike | Sequence[Any], what: str) -> list[Line]:
    """The records of a JSON Lines file or a JSON array. A broken line spoils only itself."""
    if not isinstance(source, str | os.PathLike):
        rows = Document.of([row.to_dict() if hasattr(row, "to_dict") else row for row in source], what).json
        return [_line(number, f"{what}[{number - 1}]", row) for number, row in enumerate(rows, 1)]
    return lines_of(Document.read(source))


def lines_of(document: Document) -> list[Line]:
    numbered = enumerate(map(bytes.strip, document.data.splitlines()), 1)
    texts = [(number, text) for number, text in numbered if text and not text.startswith(_REMARKS)]
    if texts and _opens_one_value(texts[0][1], len(texts)):
        rows = document.json if isinstance(document.json, list) else [document.json]
        return [_line(number, f"{document.place}, record {number}", row) for number, row in enumerate(rows, 1)]
    lines = [_decoded(number, f"{document.place}, line {number}", text) for number, text in texts]
    if lines and all(line.error for line in lines):
        raise InputError(lines[0].error)
    return lines


def _opens_one_value(first: bytes, line_count: int) -> bool:
    """Whether the file is an array or an indented object, as against JSON Lines whose first line is bad."""
    return first in (b"[", b"{") or (first.startswith(b"[") and (line_count == 1 or first.endswith((b"{", b"},"))))


def _decoded(number: int, place: str, text: bytes) -> Line:
    try:
        return _line(number, place, msgspec.json.decode(text))
    except (msgspec.MsgspecError, RecursionError):
        pass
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
    """A task list, a data set, or a file or folder of scenes that carry their own goals."""
    if not isinstance(source, str | os.PathLike):
        return [_task(line, Path.cwd()) for line in read_lines(source, "tasks")]
    path, selector = locate(source)
    path = scene_file(path)
    if not os.path.isdir(path):
        tasks = _tasks_in_file(path, path.stem, settings)
        return [task for task in tasks if selector in (None, task.selector, str(task.id))]
    tasks = list(_tasks_in_folder(path, path, settings))
    if not tasks:
        raise InputError(f"{path}: holds no task list and no scene")
    return tasks


def is_task_list_file(source: PathLike) -> bool:
    path = locate(source)[0]
    try:
        return _is_task_list(lines_of(Document.read(path)), path)
    except InputError:
        return False


def is_task_collection(source: PathLike) -> bool:
    """Whether the path is a task list or a folder of scenes, as against one scene."""
    return os.path.isdir(scene_file(locate(source)[0])) or is_task_list_file(source)


def _tasks_in_folder(folder: Path, root: Path, settings: Settings) -> Iterator[TaskLine]:
    if (folder / "manifest.json").is_file():
        for shard in sorted(folder.glob("*/*.jsonl")):
            yield from _tasks_in_file(shard, shard.stem, settings)
        return
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        name, file = (
            path.relative_to(root).with_suffix("" if path.is_file() else path.suffix).as_posix(),
            scene_file(path),
        )
        if file.is_dir():
            yield from _tasks_in_folder(path, root, settings)
        elif file.suffix.lower() in (".json", ".jsonl"):
            try:
                yield from _tasks_in_file(file, name, settings)
            except InputError as error:
                yield TaskLine(name, str(file), error=str(error))


def _tasks_in_file(path: Path, name: str, settings: Settings) -> list[TaskLine]:
    document = Document.read(path)
    try:
        lines = lines_of(document)
    except InputError:
        lines = None
    if lines is not None and _is_task_list(lines, path):
        return [_task(line, path.absolute().parent) for line in lines]
    _, entries = read_entries(document, settings)
    if is_main_file(path) and name == path.stem:
        name = path.absolute().parent.name
    return [
        TaskLine(
            entry.key or (f"{name}#{number}" if len(entries) > 1 else name),
            str(path),
            str(path.absolute()),
            str(number),
        )
        for number, entry in enumerate(entries, 1)
    ]


def _is_task_list(lines: list[Line], path: Path) -> bool:
    """Some worlds' scene files have a `scene` key too, but never one that holds text."""
    if any(isinstance(line.fields.get("scene"), str) for line in lines):
        return True
    return path.suffix == ".jsonl" and all({"id", "goal"} & line.fields.keys() or line.error for line in lines)


def _task(line: Line, folder: Path) -> TaskLine:
    fields = line.fields
    scene, selector, error = fields.get("scene"), None, line.error
    if isinstance(scene, str):
        path, selector = _locate_beside(scene, folder)
        scene = str(path.absolute())
    elif not isinstance(scene, dict | list):
        error = error or f'{line.place}: the task needs a "scene": the path of a scene file'
    family, instruction = fields.get("family") or fields.get("activity"), fields.get("instruction")
    return TaskLine(
        line.id,
        line.place,
        scene,
        selector,
        fields.get("goal"),
        fields.get("changes"),
        family and str(family),
        error,
        instruction if isinstance(instruction, str) else None,
    )


def _locate_beside(name: str, folder: Path) -> tuple[Path, str | None]:
    """Relative to the list; failing that, with Windows' separators, or as a bundled scene."""
    for candidate in folder / name, folder / name.replace("\\", "/"):
        path, selector = locate(candidate)
        if os.path.exists(path):
            return path, selector
    path, selector = locate(name)
    return (path, selector) if path.is_relative_to(SCENES) else (folder / name, None)


class InstanceReader:
    """Turns tasks into missions, reading a scene once for all the tasks on it."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._files: OrderedDict[str, tuple[World[Any], Sequence[Entry[Any]], dict[str | None, Instance]]] = (
            OrderedDict()
        )

    def read(self, task: TaskLine) -> Instance:
        if task.error:
            raise InputError(task.error)
        try:
            return self.scene(task).changed(task.changes).with_goal(task.goal)
        except InputError as error:
            raise InputError(str(error) if str(error).startswith(task.place) else f"{task.place}: {error}") from None

    def scene(self, task: TaskLine) -> Instance:
        if not isinstance(task.scene, str):
            world, entries = read_entries(Document.of(task.scene, "scene"), self._settings)
            return instance_of(world, pick(entries, None, "scene"))
        if task.scene not in self._files:
            document = Document.read(scene_file(task.bundle.unpack() if task.bundle else Path(task.scene)))
            document = replace(document, place=task.scene) if task.bundle else document
            self._files[task.scene] = (*read_entries(document, self._settings), {})
            if len(self._files) > _SCENES_KEPT:
                self._files.popitem(last=False)
        self._files.move_to_end(task.scene)
        world, entries, instances = self._files[task.scene]
        if task.selector not in instances:
            if len(instances) >= _SCENES_KEPT:
                instances.clear()
            instances[task.selector] = instance_of(world, pick(entries, task.selector, task.scene))
        return instances[task.selector]
