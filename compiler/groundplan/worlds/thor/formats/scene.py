"""Finds the THOR scenes in a document, whichever of the formats it is in."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.alfred import read_trial
from groundplan.worlds.thor.formats.alfred_task import task_goal
from groundplan.worlds.thor.formats.metadata import read_metadata
from groundplan.worlds.thor.formats.procthor import read_house
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.world import Entry


def read_scenes(document: Document) -> list[Entry[State]]:
    """One entry for each event.metadata, recorded episode, ProcTHOR house or ALFRED trial."""
    stem = document.path.stem if document.path else "scene"
    if by_name := _scenes_by_name(document, stem):
        return by_name
    scenes = _scenes(document.json)
    if not scenes:
        raise InputError(f"{document.place}: the list of scenes is empty")
    if len(scenes) == 1:
        read, _ = _reader(scenes[0], document.place, stem, document.path) or _refuse(document.place)
        return [Entry(read, goal=task_goal)]
    # One bad scene among several is an error only if it is picked.
    entries = []
    for number, value in enumerate(scenes, 1):
        place = f"{document.place}, scene {number}"
        read, key = _reader(value, place, f"{stem}-{number}", document.path) or (partial(_refuse, place), None)
        entries.append(Entry(read, key, task_goal))
    return entries


def _scenes_by_name(document: Document, stem: str) -> list[Entry[State]]:
    """For a mapping from floor plans to scenes. Its keys are the scenes' ids. Empty for any other document."""
    mapping = document.json
    if not isinstance(mapping, dict) or _reader(mapping, document.place, stem, document.path):
        return []
    readers = {}
    for key, value in mapping.items():
        scene = {"objects": value} if isinstance(value, list) else value
        name = f"FloorPlan{key}" if key.isdigit() else key.removesuffix("_physics")
        readers[key] = _reader(scene, f"{document.place}, scene {key}", name, document.path)
    if not any(readers.values()):
        return []
    return [
        Entry(reader[0] if reader else partial(_refuse, f"{document.place}, scene {key}"), key, task_goal)
        for key, reader in readers.items()
    ]


def _refuse(place: str) -> NoReturn:
    raise InputError(
        f"{place}: not an AI2-THOR scene; expected event.metadata (objects with an objectId), "
        "a ProcTHOR house (rooms and objects) or an ALFRED traj_data.json (task_type and pddl_params)"
    )


def _is_object(value: object) -> bool:
    """Whether it is the metadata of one object. A step of a program has an objectId too."""
    return isinstance(value, dict) and "objectId" in value and "action" not in value


def _scenes(value: Any) -> list[Any]:
    if not isinstance(value, list):
        return [value]
    # A list is either the objects of one scene, or several scenes.
    return [{"objects": value}] if value and _is_object(value[0]) else value


def _reader(value: Any, place: str, name: str, path: Path | None) -> tuple[Callable[[], State], str | None] | None:
    """How to read the scene, and the id that it gives itself. None if it is in no known format."""
    if not isinstance(value, dict):
        return None
    if "task_type" in value or "pddl_params" in value:
        return partial(read_trial, value, place, path), str(value.get("task_id") or "") or None
    if "rooms" in value and "objects" in value:
        return partial(read_house, value, place, name), None
    for wrapper in ("initial", "metadata"):
        if "objects" not in value and isinstance(value.get(wrapper), dict):
            value = value[wrapper]
    if _is_object(next(iter(value.values()), None)):  # objects by their ids
        value = {"objects": list(value.values())}
    objects = value.get("objects")
    lists_objects = isinstance(objects, list) and any(map(_is_object, objects))
    if lists_objects or ("sceneName" in value and "objects" in value):
        title = str(value.get("sceneName") or "").removesuffix("_physics")
        return partial(read_metadata, value, place, name), title or None
    return None
