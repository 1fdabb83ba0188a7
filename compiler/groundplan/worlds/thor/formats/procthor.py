"""A ProcTHOR house, which names assets and leaves their properties to the object table."""

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.thor.formats.builder import SceneBuilder, Vector, checked, position_of
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.tables import asset_type, object_type


class _Object(Struct, rename="camel"):
    id: str
    asset_id: str = ""
    position: Vector | None = None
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
    position = position_of(item.id, item.position)
    scene.add_typical(item.id, kind, position, open=is_open, switched_on=item.is_on, dirty=item.is_dirty)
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
