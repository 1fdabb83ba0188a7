"""`event.metadata`, read in every spelling since version 2.1 and written in that of 5.0."""

import dataclasses
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.worlds.thor.formats.builder import SceneBuilder, Vector, checked, position_of
from groundplan.worlds.thor.sim.alfred_task import Task
from groundplan.worlds.thor.sim.state import Api, State, Thing
from groundplan.worlds.thor.sim.tables import object_type, object_types, spelled_type
from groundplan.worlds.thor.sim.words import LIQUIDS, MARKS, PROPERTY_FOR

_PROPERTIES = (*PROPERTY_FOR.values(), "receptacle", "moveable", "isHeatSource", "isColdSource")
_FLAG_KEYS = {
    "isOpen": "open",
    "isToggled": "switched_on",
    "isDirty": "dirty",
    "isBroken": "broken",
    "isCooked": "cooked",
    "isSliced": "sliced",
    "isFilledWithLiquid": "filled",
    "isUsedUp": "used_up",
}
_OLDER_KEYS = {
    "ObjectTemperature": "temperature",
    "canChangeTempToHot": "isHeatSource",
    "canChangeTempToCold": "isColdSource",
}
_SWITCHES = (*_PROPERTIES, *_FLAG_KEYS, "isPickedUp")
_TEMPERATURES = ("RoomTemp", "Hot", "Cold")


class _Object(Struct, rename="camel"):
    object_id: str
    object_type: str
    position: Vector | None = None
    temperature: str | None = None
    fill_liquid: str | None = None
    parent_receptacle: str | None = None
    parent_receptacles: list[str] | None = None
    receptacle_object_ids: list[str] | None = None
    controlled_objects: list[str] | None = None


class _Held(Struct, rename="camel"):
    object_id: str


class _Extras(Struct):
    """What a state knows and metadata has no key for."""

    api: Api = "5.0"
    task: Task | None = None
    marks: dict[str, list[str]] = {}
    guesses: dict[str, tuple[str, ...]] = {}
    notes: tuple[str, ...] = ()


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
        scene.flag(held, "holding")
    name = (metadata.scene_name or name).removesuffix("_physics")
    extras = metadata.groundplan
    if extras is None:
        return scene.build(name, _api(metadata.objects[0]))
    for mark in MARKS:
        for marked in extras.marks.get(mark, ()):
            scene.require(marked, f"groundplan.marks.{mark}")
            scene.flag(marked, mark)
    if extras.task:
        extras.task.check(place)
    state = scene.build(name, extras.api, extras.task)
    return dataclasses.replace(state, guesses={**state.guesses, **extras.guesses}, notes=extras.notes)


def _add_object(scene: SceneBuilder, record: dict[str, Any], place: str) -> None:
    if not record.keys().isdisjoint(_OLDER_KEYS):
        record = {_OLDER_KEYS.get(key, key): value for key, value in record.items()}
    item = checked(record, _Object, place)
    switches = {
        key: value if isinstance(value, bool) else checked(value, bool, f"{place}.{key}")
        for key in _SWITCHES
        if (value := record.get(key)) is not None
    }
    kind = spelled_type(item.object_type)
    if kind not in object_types() and "pickupable" not in switches:
        known = suggest(kind, object_types())
        scene.notes.append(f"{item.object_id} lists no properties, and its type {kind!r} is unknown{known}")
    usual = object_type(kind).properties
    properties = frozenset(key for key in _PROPERTIES if switches.get(key, key in usual))
    flags = {flag for key, flag in _FLAG_KEYS.items() if switches.get(key)}
    if item.temperature:
        flags |= {_one_of(item.temperature, _TEMPERATURES, f"{place}.temperature")} - {"roomtemp"}
    liquid = _one_of(item.fill_liquid, LIQUIDS, f"{place}.fillLiquid") if item.fill_liquid else None

    name = item.object_id
    controls = tuple(item.controlled_objects or ())
    thing = Thing(kind, properties, position_of(name, item.position), controls)
    scene.add(name, thing, frozenset(flags), liquid)
    for parent in (*(item.parent_receptacles or ()), item.parent_receptacle):
        if parent:
            scene.put(name, parent)
    for child in item.receptacle_object_ids or ():
        scene.put(child, name)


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
    listed = [name for name, status in state.status.items() if status.flags]
    marks = {mark: [name for name in listed if mark in state.status[name].flags] for mark in MARKS}
    extras = _Extras(state.api, state.task, marks, dict(state.guesses), state.notes)
    held = [state.held] if state.held else []
    return {
        "sceneName": state.name,
        "objects": [_record(state, name, contents.get(name, [])) for name in listed],
        "inventoryObjects": [{"objectId": name, "objectType": state.things[name].type} for name in held],
        "groundplan": msgspec.to_builtins(extras),
    }


def _record(state: State, name: str, contents: list[str]) -> dict[str, Any]:
    thing, status = state.things[name], state.status[name]
    return {
        "objectId": name,
        "objectType": thing.type,
        "position": dict(zip("xyz", thing.position, strict=True)) if thing.position else None,
        **{key: key in thing.properties for key in _PROPERTIES},
        **{key: flag in status.flags for key, flag in _FLAG_KEYS.items()},
        "isPickedUp": "holding" in status.flags,
        "temperature": next((word for word in _TEMPERATURES if word.lower() in status.flags), "RoomTemp"),
        "fillLiquid": status.liquid,
        "parentReceptacles": list(status.parents) or None,
        "receptacleObjectIds": contents if "receptacle" in thing.properties else None,
        "controlledObjects": list(thing.controls) or None,
    }
