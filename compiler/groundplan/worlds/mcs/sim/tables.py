"""The object, child-component and area tables of domains/mcs/."""

from functools import cache

from msgspec import Struct

from groundplan.io.resources import read_table
from groundplan.worlds.mcs.sim.solids import Vector

FLAGS = ("moveable", "pickupable", "receptacle", "openable")


class Area(Struct, frozen=True):
    """The space in which a receptacle takes objects, in the receptacle's frame at scale 1."""

    relation: str
    centre: Vector
    size: Vector


class Child(Struct, frozen=True):
    """A child component: a drawer, door or shelf that MCS addresses by an id of its own."""

    suffix: str
    kind: str
    behind: str
    """For a shelf that a door shuts in, the suffix of that door."""
    area: Area


class ObjectType(Struct, frozen=True):
    shape: str
    flags: frozenset[str]
    mass: float
    size: Vector
    centre: Vector
    estimated: bool
    areas: tuple[Area, ...] = ()
    children: tuple[Child, ...] = ()


UNKNOWN = ObjectType("box", frozenset(), 1.0, (0.5, 0.5, 0.5), (0.0, 0.25, 0.0), estimated=True)


def is_early_type(name: str) -> bool:
    """Whether the type existed in 2020. An unknown type is taken to have."""
    return all(row["early"] == "1" for row in _rows("objects").get(name, ()))


@cache
def object_type(name: str, early: bool) -> ObjectType:
    if name not in _rows("objects"):
        return UNKNOWN
    (row,) = _rows("objects")[name]
    prefix = "early_" if early and row["early_moveable"] else ""
    size, centre = _vector(row, "size_"), _vector(row, "centre_")
    areas = [(area["child"], _area(area, centre[1] + size[1] / 2)) for area in _rows("areas").get(name, ())]
    # An area whose child component is not in this action set belongs to the object itself.
    children = {
        child["suffix"]: Child(child["suffix"], child["kind"], child["behind"], dict(areas)[child["suffix"]])
        for child in _rows("children").get(name, ())
        if child["early"] == "1" or not early
    }
    return ObjectType(
        shape=row["shape"],
        flags=frozenset(flag for flag in FLAGS if row[prefix + flag] == "1"),
        mass=float(row["mass"] or 1),
        size=size,
        centre=centre,
        estimated=row["estimated"] == "1",
        areas=tuple(area for suffix, area in areas if suffix not in children and area.relation != "none"),
        children=tuple(children.values()),
    )


@cache
def _rows(table: str) -> dict[str, list[dict[str, str]]]:
    by_type: dict[str, list[dict[str, str]]] = {}
    for row in read_table("mcs", table):
        by_type.setdefault(row["type"], []).append(row)
    return by_type


def _vector(row: dict[str, str], prefix: str) -> Vector:
    return float(row[prefix + "x"]), float(row[prefix + "y"]), float(row[prefix + "z"])


def _area(row: dict[str, str], owner_top: float) -> Area:
    """Some published areas rise above their owner, so each is cut off at its top."""
    width, height, depth = _vector(row, "size_")
    floor = min(float(row["floor_y"]), owner_top)
    height = min(height, owner_top - floor)
    return Area(row["relation"], (float(row["x"]), floor + height / 2, float(row["z"])), (width, height, depth))
