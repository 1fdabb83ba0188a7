"""Finds the THOR scenes in a document, whichever of the formats it is in."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from groundplan.errors import InputError
from groundplan.files import Document
from groundplan.worlds.thor.alfred import read_trial
from groundplan.worlds.thor.metadata import read_metadata
from groundplan.worlds.thor.procthor import read_house
from groundplan.worlds.thor.state import State


@dataclass(frozen=True)
class Entry:
    """A scene that is not checked or built until it is loaded."""

    name: str
    load: Callable[[], State]


def recognises(document: Document) -> bool:
    """Whether the JSON document looks like THOR's. It may still be malformed."""
    scenes = _scenes(document.json)
    return bool(scenes) and _entry(scenes[0], document.place, "", document.path) is not None


def read_scenes(document: Document) -> list[Entry]:
    """One entry for each event.metadata, recorded episode, ProcTHOR house or ALFRED trial."""
    scenes = _scenes(document.json)
    if not scenes:
        raise InputError(f"{document.place}: the list of scenes is empty")
    stem = document.path.stem if document.path else "scene"
    entries = []
    for number, value in enumerate(scenes, 1):
        several = len(scenes) > 1
        place = f"{document.place}, scene {number}" if several else document.place
        name = f"{stem}-{number}" if several else stem
        entry = _entry(value, place, name, document.path)
        if entry is None and not several:
            _refuse(place)
        entries.append(entry or Entry(name, partial(_refuse, place)))
    return entries


def _refuse(place: str) -> State:
    raise InputError(
        f"{place}: not an AI2-THOR scene; expected event.metadata (objects with an objectId), "
        "a ProcTHOR house (rooms and objects) or an ALFRED traj_data.json (task_type and pddl_params)"
    )


def _is_object(value: object) -> bool:
    return isinstance(value, dict) and "objectId" in value and "action" not in value


def _scenes(value: Any) -> list[Any]:
    if not isinstance(value, list):
        return [value]
    return [{"objects": value}] if value and _is_object(value[0]) else value


def _entry(value: Any, place: str, name: str, path: Path | None) -> Entry | None:
    if not isinstance(value, dict):
        return None
    if "task_type" in value or "pddl_params" in value:
        return Entry(str(value.get("task_id") or name), partial(read_trial, value, place, path))
    if "rooms" in value and "objects" in value:
        return Entry(name, partial(read_house, value, place, name))
    for wrapper in ("initial", "metadata"):
        if "objects" not in value and isinstance(value.get(wrapper), dict):
            value = value[wrapper]
    if _is_object(next(iter(value.values()), None)):
        value = {"objects": list(value.values())}
    objects = value.get("objects")
    if ("sceneName" in value and "objects" in value) or (
        isinstance(objects, list) and any(map(_is_object, objects))
    ):
        title = str(value.get("sceneName") or name).removesuffix("_physics")
        return Entry(title, partial(read_metadata, value, place, name))
    return None
