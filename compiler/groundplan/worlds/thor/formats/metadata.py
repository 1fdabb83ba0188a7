"""`event.metadata`, read in every spelling since version 2.1 and written in that of 5.0.

A written file has one more key, `groundplan`, for what the metadata cannot say. With it, a state reads back unchanged.
"""

import dataclasses
import re
import unicodedata
from typing import Any

from msgspec import UNSET, Struct, UnsetType, to_builtins
from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.worlds.thor.formats.alfred_task import check_task
from groundplan.worlds.thor.formats.builder import SceneBuilder, checked, position_in_id
from groundplan.worlds.thor.sim.geometry import Cell, Ground, Pose, Position, Site
from groundplan.worlds.thor.sim.state import AlfredTask, Api, State, Thing
from groundplan.worlds.thor.sim.tables import object_type, object_types
from groundplan.worlds.thor.sim.words import FLAGS, HISTORY_FLAGS, LIQUIDS, PROPERTY_FOR

_PROPERTIES = (*PROPERTY_FOR.values(), "receptacle", "moveable", "isHeatSource", "isColdSource")
_FLAG_KEYS = {flag.key: word for word, flag in FLAGS.items() if flag.key}
_OLDER_KEYS = {
    "ObjectTemperature": "temperature",
    "canChangeTempToHot": "isHeatSource",
    "canChangeTempToCold": "isColdSource",
}
_BOOLEAN_KEYS = (*_PROPERTIES, *_FLAG_KEYS, "isPickedUp")
_TEMPERATURES = ("RoomTemp", "Hot", "Cold")


class _Object(Struct, rename="camel"):
    object_id: str
    object_type: str
    position: Position | None = None
    temperature: str | None = None
    fill_liquid: str | None = None
    parent_receptacle: str | None = None
    parent_receptacles: list[str] | None = None
    receptacle_object_ids: list[str] | None = None
    controlled_objects: list[str] | None = None


class _Held(Struct, rename="camel"):
    object_id: str


class _Poses(Struct):
    agent: Pose
    height: float
    reachable: list[Cell]
    trodden: list[Cell]
    sites: dict[str, Site]


class _Extras(Struct):
    """What a state knows and metadata has no key for."""

    api: Api = "5.0"
    task: AlfredTask | None = None
    marks: dict[str, list[str]] = {}
    """The objects that have each of ALFRED's history flags."""
    guesses: dict[str, tuple[str, ...]] = {}
    notes: tuple[str, ...] = ()
    poses: _Poses | UnsetType = UNSET


class _Metadata(Struct, rename="camel"):
    objects: list[dict[str, Any]]
    scene_name: str | None = None
    inventory_objects: list[_Held] | None = None
    groundplan: _Extras | None = None


def read_metadata(value: object, place: str, name: str) -> State:
    metadata = checked(value, _Metadata, place)
    if not metadata.objects:
        raise InputError(f"{place}: the scene has no objects")
    scene = SceneBuilder(place)
    for number, record in enumerate(metadata.objects):
        _add_object(scene, record, f"{place}, objects[{number}]")
    if held := _held(metadata):
        scene.require(held, "inventoryObjects")
        scene.add_flag(held, "holding")
    name = (metadata.scene_name or name).removesuffix("_physics")
    extras = metadata.groundplan
    if extras is None:
        return scene.build(name, _api(metadata.objects[0]))
    for flag in HISTORY_FLAGS:
        for flagged in extras.marks.get(flag, ()):
            scene.require(flagged, f"groundplan.marks.{flag}")
            scene.add_flag(flagged, flag)
    if extras.task:
        check_task(extras.task, place)
    state = scene.build(name, extras.api, extras.task)
    for guessed in extras.guesses:  # only once it is built does the scene have the pieces that are yet to be cut
        scene.require(guessed, "groundplan.guesses")
    state = dataclasses.replace(state, guesses={**state.guesses, **extras.guesses}, notes=extras.notes)
    return state if extras.poses is UNSET else _with_poses(state, extras.poses, scene)


def _with_poses(state: State, poses: _Poses, scene: SceneBuilder) -> State:
    status = dict(state.status)
    for name, site in poses.sites.items():
        scene.require(name, "groundplan.poses.sites")
        status[name] = replace(status[name], site=site)
    ground = Ground(poses.height, frozenset(poses.reachable), frozenset(poses.trodden))
    return dataclasses.replace(state, status=status, pose=poses.agent, ground=ground)


def _add_object(scene: SceneBuilder, record: dict[str, Any], place: str) -> None:
    if not record.keys().isdisjoint(_OLDER_KEYS):
        record = {_OLDER_KEYS.get(key, key): value for key, value in record.items()}
    item = checked(record, _Object, place)
    booleans = {key: record[key] for key in _BOOLEAN_KEYS if record.get(key) is not None}
    for key, value in booleans.items():
        if not isinstance(value, bool):  # such as 1 or "true"
            booleans[key] = checked(value, bool, f"{place}.{key}")
    kind = _spelled_type(item.object_type)
    if kind not in object_types() and "pickupable" not in booleans:
        known = suggest(kind, object_types())
        scene.notes.append(f"{item.object_id} lists no properties, and its type {kind!r} is unknown{known}")
    usual = object_type(kind).properties
    properties = frozenset(key for key in _PROPERTIES if booleans.get(key, key in usual))
    flags = {flag for key, flag in _FLAG_KEYS.items() if booleans.get(key)}
    if item.temperature:
        flags |= {_one_of(item.temperature, _TEMPERATURES, f"{place}.temperature")} - {"roomtemp"}
    liquid = _one_of(item.fill_liquid, LIQUIDS, f"{place}.fillLiquid") if item.fill_liquid else None

    name = item.object_id
    controls = tuple(item.controlled_objects or ())
    thing = Thing(kind, properties, item.position or position_in_id(name), controls)
    scene.add(name, thing, frozenset(flags), liquid)
    for parent in (*(item.parent_receptacles or ()), item.parent_receptacle):
        if parent:
            scene.put(name, parent)
    for child in item.receptacle_object_ids or ():
        scene.put(child, name)


def _spelled_type(name: str) -> str:
    """The table's spelling of a type, whatever its case, spacing or punctuation. An unknown type is left as it is."""
    if name in object_types():
        return name
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).lower()
    return next((known for known in object_types() if known.lower() == letters), name)


def _one_of(word: str, known: tuple[str, ...], place: str) -> str:
    if word.lower() not in map(str.lower, known):
        raise InputError(f"{place}: unknown value {word!r}{suggest(word, known)}")
    return word.lower()


def _held(metadata: _Metadata) -> str | None:
    if metadata.inventory_objects:
        return metadata.inventory_objects[0].object_id
    # The contents of a carried receptacle may count as picked up too, but they have a parent.
    carried = [record for record in metadata.objects if record.get("isPickedUp") is True]
    carried.sort(key=lambda record: bool(record.get("parentReceptacles")))
    return carried[0]["objectId"] if carried else None


def _api(record: dict[str, Any]) -> Api:
    """Only the early 2.x builds, whose PutObject names both objects, report `objectBounds`."""
    return "2.1" if "objectBounds" in record and "axisAlignedBoundingBox" not in record else "5.0"


def write_metadata(state: State) -> dict[str, Any]:
    contents: dict[str, list[str]] = {}
    for name, status in state.status.items():
        for parent in status.parents:
            contents.setdefault(parent, []).append(name)
    # A piece that has yet to be cut has no flags. It is left out, and the reader adds it again.
    listed = [name for name, status in state.status.items() if status.flags]
    history = {flag: [name for name in listed if flag in state.status[name].flags] for flag in HISTORY_FLAGS}
    extras = _Extras(state.api, state.task, history, dict(state.guesses), state.notes, _poses_of(state))
    held = [state.held] if state.held else []
    return {
        "sceneName": state.name,
        "objects": [_record(state, name, contents.get(name, [])) for name in listed],
        "inventoryObjects": [{"objectId": name, "objectType": state.things[name].type} for name in held],
        "groundplan": to_builtins(extras),
    }


def _poses_of(state: State) -> _Poses | UnsetType:
    if state.pose is None or state.ground is None:
        return UNSET
    sites = {name: status.site for name, status in state.status.items() if status.site}
    return _Poses(state.pose, state.ground.height, sorted(state.ground.reachable), sorted(state.ground.trodden), sites)


def _record(state: State, name: str, contents: list[str]) -> dict[str, Any]:
    thing, status = state.things[name], state.status[name]
    return {
        "objectId": name,
        "objectType": thing.type,
        "position": to_builtins(thing.position),
        **{key: key in thing.properties for key in _PROPERTIES},
        **{key: flag in status.flags for key, flag in _FLAG_KEYS.items()},
        "isPickedUp": "holding" in status.flags,
        "temperature": next((word for word in _TEMPERATURES if word.lower() in status.flags), "RoomTemp"),
        "fillLiquid": status.liquid,
        "parentReceptacles": list(status.parents) or None,
        "receptacleObjectIds": contents if "receptacle" in thing.properties else None,
        "controlledObjects": list(thing.controls) or None,
    }
