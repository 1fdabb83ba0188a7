"""Reads the object entries of a CDF (Arena's challenge definition format), checks them and gives them one spelling.

A CDF does not describe a whole scene. It is a patch: it declares objects, and removes others, in a furnished building.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.worlds.arena.sim.tables import object_types, type_of
from groundplan.worlds.arena.sim.words import LIQUIDS, STATE_KEYS

_Shape = TypeVar("_Shape")

FLAG_WORDS = {key.lower(): word for key, word in STATE_KEYS.items()} | {"ispickedup": "holding"}
"""The goal word for each true-or-false key, by the key in lower case."""

_ENTRY_FLAGS = FLAG_WORDS | {
    "isnear": "near",
    "blacklist": "absent",
    "removed": "absent",
    "isempty": "emptied",
    "removeinitialcontaineditems": "emptied",
}
"""An object entry may also have these keys, which no goal can test."""


class _Object(Struct, rename="camel"):
    name: str
    state: list[dict[str, Any]] | None = None
    location: list[dict[str, str]] | None = None
    room_location: list[str] | str | None = None
    condition: dict[str, Any] | None = None
    colors: list[str] | None = None
    color: str | None = None
    yesterday_state: str | None = None
    guesses: list[str] | None = None


class _Scene(Struct):
    required_objects: list[_Object]
    start: list[str] | str = msgspec.field(name="roomLocation")


class _Cdf(Struct):
    scene: _Scene


@dataclass
class Declaration:
    """All that a mission says of one object."""

    flags: dict[str, bool] = field(default_factory=dict)
    liquid: str | None = None
    """Empty if the object is said to hold nothing, and None if nothing is said."""
    colors: tuple[str, ...] = ()
    holder: str | None = None
    room: str | None = None
    guard: object = None
    """The `USE` condition, not yet parsed."""
    yesterday: str | None = None
    """The type in its `yesterdayState`."""
    off_circuit: bool = False
    guesses: tuple[str, ...] = ()
    """What had to be assumed of it. A saved state brings these along, and `Inventory` adds more."""
    is_saved: bool = False
    """Whether the entry is from a saved state, which lists the building's fixtures as well as the mission's objects."""


@dataclass
class Patch:
    """What a mission changes in the building."""

    start: str
    declared: dict[str, Declaration] = field(default_factory=dict)
    absent: dict[str, str | None] = field(default_factory=dict)
    """The ids and wildcards that are removed or blacklisted, each with its room if it has one."""
    notes: list[str] = field(default_factory=list)


def convert(value: object, shape: type[_Shape], place: str) -> _Shape:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {error}") from None


def boolean(value: object, place: str) -> bool:
    text = str(value).strip().lower()
    if text not in ("true", "false"):
        raise InputError(f'{place}: expected "true" or "false", found {value!r}')
    return text == "true"


def liquid(value: object, place: str) -> str:
    """The liquid's name, or an empty string for none."""
    text = str(value).strip().lower()
    if text not in (*LIQUIDS, "none", "false", ""):
        raise InputError(f"{place}: expected Water, Milk, Coffee or None, found {value!r}")
    return text if text in LIQUIDS else ""


def known_id(name: str, place: str) -> str:
    if name in object_types():
        raise InputError(f"{place}: {name!r} is a type, and an object has a number too, as in {name}_1")
    if not type_of(name):
        nearest = suggest(name.rstrip("0123456789").rstrip("_"), object_types())
        raise InputError(f"{place}: {name!r} is not an Arena type followed by _<number>{nearest}")
    return name


def read_patch(cdf: object, rooms: Iterable[str], place: str) -> Patch:
    scene = convert(cdf, _Cdf, place).scene
    by_folded = {room.lower(): room for room in rooms}
    start = _room(scene.start, by_folded, f"{place}: scene.roomLocation")
    if start is None:
        raise InputError(f"{place}: scene.roomLocation names no room for the robot to start in")
    patch = Patch(start)
    for entry in scene.required_objects:
        where = f"{place}: object {entry.name}"
        earlier = patch.declared.get(entry.name)
        own = Declaration()
        _read_states(entry, own, where, patch.notes)
        # An item that a machine consumed is saved as Removed, but goals can still name it.
        if own.flags.get("absent") and not own.flags.get("consumed"):
            patch.absent[entry.name] = _room(entry.room_location, by_folded, where)
            continue
        if earlier:
            patch.notes.append(f"{entry.name} is declared more than once; the entries are merged")
            _read_states(entry, earlier, where, [])
        declaration = patch.declared[known_id(entry.name, place)] = earlier or own
        declaration.room = _room(entry.room_location, by_folded, where) or declaration.room
        _read_fields(entry, declaration, where, patch.notes)
    patch.absent = {name: room for name, room in patch.absent.items() if name not in patch.declared}
    return patch


def _room(names: list[str] | str | None, rooms: Mapping[str, str], place: str) -> str | None:
    """The first room named, in the building's spelling. `rooms` has the rooms by their lower case."""
    listed = [names] if isinstance(names, str) else names
    for name in listed or ():
        if name.lower() in rooms:
            return rooms[name.lower()]
        if name not in ("", "BlankRoom"):
            raise InputError(f"{place}: there is no room {name!r}{suggest(name, rooms.values())}")
    return None


def _read_states(entry: _Object, declaration: Declaration, place: str, notes: list[str]) -> None:
    for key, value in (pair for state in entry.state or () for pair in state.items()):
        folded = key.lower()
        if folded in _ENTRY_FLAGS:
            word, is_set = _ENTRY_FLAGS[folded], boolean(value, f"{place}: {key}")
            if is_set or word not in ("absent", "emptied"):  # each of these has two keys, and either will do
                declaration.flags[word] = is_set
        elif folded == "isfilled":
            declaration.liquid = liquid(value, f"{place}: {key}")
        elif folded == "circuitid":
            declaration.off_circuit = str(value) == "-1"
        elif folded not in ("unique", "text"):
            notes.append(f"the state {key} of {entry.name} is not known, and is ignored")


def _read_fields(entry: _Object, declaration: Declaration, place: str, notes: list[str]) -> None:
    if holders := [name for location in entry.location or () for name in location]:
        declaration.holder = known_id(holders[0], f"{place}: location")
    colors = (color.lower() for color in entry.colors or [entry.color or ""])
    declaration.colors = tuple(c for c in colors if c not in ("", "none")) or declaration.colors
    for verb, expression in (entry.condition or {}).items():
        if verb.upper() == "USE":
            declaration.guard = expression
        else:
            notes.append(f"the {verb} condition of {entry.name} is not known, and is ignored")
    if former := entry.yesterday_state:
        is_type = former in object_types()  # or else it is an id
        declaration.yesterday = former if is_type else type_of(known_id(former, f"{place}: yesterdayState"))
    declaration.guesses += tuple(entry.guesses or ())
    declaration.is_saved = entry.guesses is not None
