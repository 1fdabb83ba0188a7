"""From the name that a user gives to the file that it means."""

import os
from pathlib import Path

from groundplan.io.documents import Document, PathLike
from groundplan.io.resources import SCENES
from groundplan.worlds.registry import WorldChoice, installed_worlds, spec_of


def locate(source: PathLike) -> tuple[Path, str | None]:
    """The file that a name means, and what follows its `#`. A missing file may be one of the bundled scenes."""
    # A `#` may also be part of the file's own name, so that reading is tried first.
    splits: list[tuple[str, str | None]] = [(os.fspath(source), None)]
    name, _, selector = os.fspath(source).rpartition("#")
    if name:
        splits.append((name, selector))
    for text, key in splits:
        if os.path.exists(Path(text)):
            return Path(text), key
    for text, key in splits:
        relative = text.removeprefix("scenes/")
        for path in (SCENES / (relative + suffix) for suffix in ("", ".json", ".jsonl")):
            if "/" in relative and os.path.exists(path) and path.is_relative_to(SCENES):
                return path, key
    return Path(source), None


def scene_file(path: Path, world: WorldChoice | None = None) -> Path:
    """The path itself, or for a scene that is kept as a folder, its main file.

    A folder may have the main files of two worlds. That of the chosen one is then taken, or else that of the first.
    """
    if os.path.isdir(path):
        for name in _main_files(world):
            if (path / name).is_file():
                return path / name
    return path


def is_main_file(path: Path) -> bool:
    """Whether the file stands for its whole folder."""
    return path.name in _main_files() and path.is_file()


def is_of_another_world(path: Path, world: WorldChoice | None) -> bool:
    """Whether a world was chosen, and this folder is a scene only for some other one."""
    file = scene_file(path, world)
    return world is not None and file != path and file.name != spec_of(world).main_file


def has_scene_suffix(path: Path) -> bool:
    """Whether a file in a folder of scenes is to be read, going by its name."""
    return path.suffix.lower() in (".json", ".jsonl", *(Path(name).suffix for name in _main_files()))


def _main_files(first: WorldChoice | None = None) -> list[str]:
    specs = [*([] if first is None else [spec_of(first)]), *installed_worlds().values()]
    return [spec.main_file for spec in specs if spec.main_file]


def program_document(source: PathLike) -> Document:
    """A recording may be kept with its scene, and be named as that is. The world finds the scene's own in it."""
    path = locate(source)[0]
    return Document.read(Path(source) if path.is_relative_to(SCENES) else scene_file(path)).without_fence()
