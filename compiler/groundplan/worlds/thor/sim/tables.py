"""What domains/thor/ says about each type of object."""

from collections.abc import Mapping
from functools import cache

from msgspec import Struct, convert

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
    return {row["type"]: _read_row(row) for row in read_table("thor", "objects")}


def _read_row(row: Mapping[str, str]) -> ObjectType:
    lists = {column: row[column].split() for column in ObjectType.__struct_fields__}
    return convert({**lists, "piece": row["piece"]}, ObjectType)  # the one field that is not a list


def object_type(name: str) -> ObjectType:
    return object_types().get(name, _UNKNOWN)


@cache
def _placements() -> Mapping[str, frozenset[str]]:
    return {row["type"]: frozenset(row["receptacles"].split()) for row in read_table("thor", "placements")}


def may_place(held_type: str, receptacle_type: str) -> bool:
    """Whether PutObject allows this pair without `forceAction`."""
    if slot := object_type(receptacle_type).only_takes:
        return held_type in slot
    allowed = _placements().get(held_type)
    return allowed is None or receptacle_type in allowed
