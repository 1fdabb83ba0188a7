"""A ProcTHOR house, which names assets and leaves their properties to the object table."""

import re
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from groundplan.io.resources import read_table
from groundplan.worlds.thor.formats.builder import SceneBuilder, checked, position_in_id
from groundplan.worlds.thor.sim.geometry import Position
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.tables import object_type, object_types


class _Object(Struct, rename="camel"):
    id: str
    asset_id: str = ""
    position: Position | None = None
    children: "list[_Object] | None" = None
    openable: bool | None = None
    openness: float | None = None
    is_on: bool | None = None
    is_dirty: bool | None = None


class _Room(Struct):
    id: str


class _House(Struct):
    rooms: list[_Room]
    objects: list[_Object]
    doors: list[_Object] | None = None
    windows: list[_Object] | None = None


def read_house(value: object, place: str, name: str) -> State:
    house = checked(value, _House, place)
    scene = SceneBuilder(place)
    scene.notes.append("a house file omits built-in drawers, basins and faucets; the live event.metadata has them")
    for room in house.rooms:
        scene.add_typical(room.id, "Floor", None)
    for item in house.objects + (house.doors or []) + (house.windows or []):
        _add(scene, item)
    return scene.build(name, "5.0")


def _add(scene: SceneBuilder, item: _Object) -> None:
    kind = asset_type(item.asset_id)
    if kind is None:
        prefix = item.id.partition("|")[0]
        kind = asset_type(prefix) or prefix
        scene.guess(item.id, f"its asset {item.asset_id!r} is unknown, so its type is taken from its id")
    is_open = None if item.openness is None else item.openness > 0
    position = item.position or position_in_id(item.id)
    scene.add_typical(item.id, kind, position, open=is_open, switched_on=item.is_on, dirty=item.is_dirty)
    # What the house says of this one object overrides what the table says of its type.
    properties = object_type(kind).properties
    if item.children:
        properties |= {"receptacle"}
    if item.openable is False:
        properties -= {"openable"}
        scene.status[item.id] = replace(scene.status[item.id], flags=scene.status[item.id].flags - {"open"})
    scene.things[item.id] = replace(scene.things[item.id], properties=properties)
    for child in item.children or ():
        _add(scene, child)
        scene.put(child.id, item.id)


@cache
def _asset_families() -> dict[str, str]:
    """The type of each family of assets. A family is an assetId up to its first digit, in lower case without `_`."""
    families = {name.lower(): name for name in object_types()}
    for row in read_table("thor", "assets"):
        families.update((family.replace("_", ""), row["type"]) for family in row["families"].split())
    return families


def asset_type(asset_id: str) -> str | None:
    """The type of a ProcTHOR asset, such as AlarmClock for `Alarm_Clock_12`."""
    family = re.split(r"\d", asset_id, maxsplit=1)[0]
    return _asset_families().get(family.replace("_", "").lower())
