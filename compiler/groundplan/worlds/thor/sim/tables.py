"""What domains/thor/ says about each type of object."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from groundplan.io.resources import read_table


class ObjectType(Struct, frozen=True):
    """A row of objects.csv, whose header explains the columns."""

    properties: frozenset[str] = frozenset()
    traits: frozenset[str] = frozenset()
    only_takes: tuple[str, ...] = ()
    starts: frozenset[str] = frozenset()
    piece: str = ""
    sure_pieces: tuple[str, ...] = ()
    other_pieces: tuple[str, ...] = ()


_UNKNOWN = ObjectType()


@cache
def object_types() -> Mapping[str, ObjectType]:
    return {
        row["type"]: ObjectType(
            properties=frozenset(row["properties"].split()),
            traits=frozenset(row["traits"].split()),
            only_takes=tuple(row["only_takes"].split()),
            starts=frozenset(row["starts"].split()),
            piece=row["piece"],
            sure_pieces=tuple(row["sure_pieces"].split()),
            other_pieces=tuple(row["other_pieces"].split()),
        )
        for row in read_table("thor", "objects")
    }


def object_type(name: str) -> ObjectType:
    return object_types().get(name, _UNKNOWN)


def spelled_type(name: str) -> str:
    """The table's spelling of a type typed with other case, spacing or punctuation. Any other is kept."""
    if name in object_types():
        return name
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", name)).lower()
    return next((known for known in object_types() if known.lower() == letters), name)


@cache
def _placements() -> Mapping[str, frozenset[str]]:
    return {row["type"]: frozenset(row["receptacles"].split()) for row in read_table("thor", "placements")}


def may_place(held_type: str, receptacle_type: str) -> bool:
    """Whether PutObject allows this pair without `forceAction`."""
    if slot := object_type(receptacle_type).only_takes:
        return held_type in slot
    allowed = _placements().get(held_type)
    return allowed is None or receptacle_type in allowed


@cache
def _asset_families() -> Mapping[str, str]:
    families = {name.lower(): name for name in object_types()}
    for row in read_table("thor", "assets"):
        families.update((family.replace("_", ""), row["type"]) for family in row["families"].split())
    return families


def asset_type(asset_id: str) -> str | None:
    """The type of a ProcTHOR asset, such as AlarmClock for `Alarm_Clock_12`."""
    family = re.split(r"\d", asset_id, maxsplit=1)[0]
    return _asset_families().get(family.replace("_", "").lower())
