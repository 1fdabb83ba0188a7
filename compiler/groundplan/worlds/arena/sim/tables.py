"""What the tables in domains/arena say of each object type."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from msgspec import Struct

from groundplan.io.resources import read_table

SPAWNED = "_Spawned_"
FUSE_BOXES = ("FuseBox_01", "FuseBox_02")
LEVER = "FuseBox_01_Lever"


class ObjectType(Struct, frozen=True):
    readable_name: str
    properties: frozenset[str]
    colors: tuple[str, ...]


class Anchor(Struct, frozen=True):
    only: frozenset[str]
    refuses: frozenset[str]

    def accepts(self, kind: str) -> bool:
        return kind in self.only if self.only else kind not in self.refuses


class Control(Struct, frozen=True):
    machine: str
    mounted: bool
    shelf: str
    color: str


@cache
def object_types() -> Mapping[str, ObjectType]:
    return {
        row["type"]: ObjectType(
            row["readable_name"], frozenset(row["properties"].split()), tuple(row["colors"].split())
        )
        for row in read_table("arena", "objects")
    }


@cache
def anchors() -> Mapping[str, tuple[Anchor, ...]]:
    """Each receptacle's anchor points, the choosiest first."""
    found: dict[str, list[Anchor]] = {}
    for row in read_table("arena", "anchors"):
        anchor = Anchor(frozenset(row["only"].split()), frozenset(row["refuses"].split()))
        found.setdefault(row["receptacle"], []).extend([anchor] * int(row["count"]))
    return {
        kind: tuple(sorted(points, key=lambda point: (not point.only, -len(point.refuses))))
        for kind, points in found.items()
    }


@cache
def controls() -> Mapping[str, Control]:
    return {
        row["control"]: Control(row["machine"], bool(row["mounted"]), row["shelf"], row["color"])
        for row in read_table("arena", "controls")
    }


@cache
def products() -> Mapping[str, str]:
    return {row["cartridge"]: row["product"] for row in read_table("arena", "cartridges")}


@lru_cache(maxsize=4096)
def type_of(name: str) -> str:
    """The type in an id such as `Bowl_01_1` or `Printer_3D_1_Spawned_Hammer_1`; empty if there is none."""
    kind, _, number = name.rpartition(SPAWNED)[2].rpartition("_")
    kind = kind.rstrip("_")
    return kind if number.isdecimal() and kind in object_types() else ""


def has(name: str, prop: str) -> bool:
    """Whether the object's type has one of the manual's properties, spelt in lower case."""
    kind = type_of(name)
    return bool(kind) and prop in object_types()[kind].properties


def spawned_id(machine: str, kind: str, number: int) -> str:
    return f"{machine}{SPAWNED}{kind}_{number}"


def accepts(receptacle: str, item: str) -> bool:
    """Whether the receptacle, when empty, would take the item."""
    points = anchors().get(type_of(receptacle))
    return points is None or any(point.accepts(type_of(item)) for point in points)


def has_room(receptacle: str, contents: Iterable[str], item: str) -> bool:
    points = anchors().get(type_of(receptacle))
    if points is None:
        return True
    free = list(points)
    for kind in map(type_of, contents):
        if free:  # a mission may start with an item where no anchor would take it
            free.remove(next((point for point in free if point.accepts(kind)), free[-1]))
    return any(point.accepts(type_of(item)) for point in free)
