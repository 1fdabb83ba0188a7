"""What the tables in domains/arena say of each object type.

An object's id is its type and a number, so the functions here need no mission. A receptacle has anchor points, each of
which holds one item. One with no anchors in the table has no known limit.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache

from msgspec import Struct

from groundplan.io.resources import read_table

SPAWNED = "_Spawned_"
FUSE_BOXES = ("FuseBox_01", "FuseBox_02")
LEVER = "FuseBox_01_Lever"
SINK = "KitchenCounterSink_01"


class ObjectType(Struct, frozen=True):
    readable_name: str
    properties: frozenset[str]
    colors: tuple[str, ...]


class Control(Struct, frozen=True):
    """A monitor or button. The fields are explained in domains/arena/controls.csv."""

    machine: str
    mounted: bool
    shelf: str
    color: str


@cache
def object_types() -> Mapping[str, ObjectType]:
    types = {}
    for row in read_table("arena", "objects"):
        properties, colors = row["properties"].split(), row["colors"].split()
        types[row["type"]] = ObjectType(row["readable_name"], frozenset(properties), tuple(colors))
    return types


@cache
def anchors() -> Mapping[str, Sequence[frozenset[str]]]:
    """Each receptacle's anchor points, the most restrictive first. A point is the set of types that it accepts."""
    found: dict[str, list[frozenset[str]]] = {}
    for row in sorted(read_table("arena", "anchors"), key=lambda row: (not row["only"], -len(row["refuses"].split()))):
        accepted = frozenset(row["only"].split()) or frozenset(object_types()).difference(row["refuses"].split())
        found.setdefault(row["receptacle"], []).extend([accepted] * int(row["count"]))
    return found


@cache
def controls() -> Mapping[str, Control]:
    return {
        row["control"]: Control(row["machine"], bool(row["mounted"]), row["shelf"], row["color"])
        for row in read_table("arena", "controls")
    }


@cache
def products() -> Mapping[str, str]:
    """The type that the printer makes from each type of cartridge."""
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


def uses_power(name: str) -> bool:
    return has(name, "powerable") or type_of(name) in FUSE_BOXES


def spawned_id(machine: str, kind: str, number: int) -> str:
    return f"{machine}{SPAWNED}{kind}_{number}"


def accepts(receptacle: str, item: str) -> bool:
    """Whether the receptacle, when empty, would take the item."""
    kind = type_of(receptacle)
    return kind not in anchors() or type_of(item) in _accepted_by(kind)


@cache
def _accepted_by(kind: str) -> frozenset[str]:
    return frozenset().union(*anchors()[kind])


def has_room(receptacle: str, contents: Iterable[str], item: str) -> bool:
    """Whether an anchor is left for the item once each of the contents has taken the first that accepts it."""
    if type_of(receptacle) not in anchors():
        return True
    free = list(anchors()[type_of(receptacle)])
    for kind in map(type_of, contents):
        if free:  # a mission may start with an item where no anchor would take it
            free.remove(next((point for point in free if kind in point), free[-1]))
    return any(type_of(item) in point for point in free)
