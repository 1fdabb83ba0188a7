"""The furnished building that a mission patches, read from a file that a user can replace."""

from collections.abc import Iterable
from functools import cache
from itertools import chain

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document, PathLike
from groundplan.io.resources import DOMAINS
from groundplan.worlds.arena.sim.layout import Building
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, object_types, type_of

VERSION = 1


def read_building(path: PathLike | None) -> Building:
    return _bundled() if path is None else _read(Document.read(path))


@cache
def _bundled() -> Building:
    return _read(Document.read(DOMAINS / "arena" / "building.yaml"))


def _read(document: Document) -> Building:
    import yaml

    try:
        value = yaml.load(document.text, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
        if isinstance(value, dict) and value.get("version") != VERSION:
            raise InputError(f"{document.place}: expected `version: {VERSION}`, found {value.get('version')}")
        building = msgspec.convert(value, Building)
    except (yaml.YAMLError, ValueError, msgspec.ValidationError) as error:
        raise InputError(f"{document.place}: not a building: {error}") from None
    _check(building, document.place)
    return building


def _check(building: Building, place: str) -> None:
    """Every name must be a valid id, be listed once, and refer to something of the right kind."""

    def require(field: str, names: Iterable[str], noun: str, known: Iterable[str]) -> None:
        for name in names:
            if name not in known:
                raise InputError(f"{place}: {field}: {name} is not {noun}{suggest(name, known)}")

    fixtures = building.fixtures()
    listed = list(chain(building.doors, *building.rooms.values()))
    for name in fixtures:
        if not type_of(name):
            raise InputError(f"{place}: {name} is not <type>_<number>{suggest(name, object_types())}")
        if listed.count(name) > 1:
            raise InputError(f"{place}: {name} is listed twice")
    require("doors", chain(*building.doors.values()), "a room", building.rooms)
    require("passages", chain(*building.passages), "a room", building.rooms)
    require("circuits", chain(*building.circuits.values()), "a room", building.rooms)
    require("security_doors", building.security_doors, "a door", building.doors)
    require("circuits", building.circuits, "a fuse box", [f for f in fixtures if type_of(f) in FUSE_BOXES])
    require("obstacles", [*building.obstacles, *building.obstacles.values()], "a fixture", fixtures)
    require("running", building.running, "a fixture", fixtures)
    for name, puddle in building.puddles.items():
        require("puddles", [name, *puddle.cords], "a fixture", fixtures)
        require("puddles", [puddle.door], "a door", building.doors)
