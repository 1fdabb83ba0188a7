"""The part of a mission that no action changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct

from groundplan.model.formula import Formula
from groundplan.worlds.arena.sim.tables import object_types, type_of


class Puddle(Struct, frozen=True, forbid_unknown_fields=True):
    """It lies in front of a door, and any of its cords can electrify it."""

    door: str
    cords: tuple[str, ...]


class Building(Struct, frozen=True, forbid_unknown_fields=True):
    """The fields are explained in domains/arena/building.yaml."""

    version: int
    rooms: dict[str, tuple[str, ...]]
    doors: dict[str, tuple[str, str]] = {}
    passages: tuple[tuple[str, str], ...] = ()
    security_doors: tuple[str, ...] = ()
    circuits: dict[str, tuple[str, ...]] = {}
    puddles: dict[str, Puddle] = {}
    obstacles: dict[str, str] = {}
    running: tuple[str, ...] = ()

    def fixtures(self) -> dict[str, str]:
        """Each fixture's room. A door counts as being in the first of its two."""
        placed = {name: room for room, names in self.rooms.items() for name in names}
        return placed | {door: sides[0] for door, sides in self.doors.items()}


@dataclass(frozen=True, eq=False)
class Layout:
    objects: Mapping[str, str]
    """The type of each name, including "agent", rooms, liquids, colours and objects yet to be made."""
    doors: Mapping[str, tuple[str, str]]
    passages: tuple[tuple[str, str], ...]
    """Pairs of rooms with no door between them."""
    security_doors: tuple[str, ...]
    circuits: Mapping[str, tuple[str, ...]]
    """The devices that each fuse box feeds."""
    puddles: Mapping[str, Puddle]
    obstacles: Mapping[str, str]
    """For a fixture, the machine that must be on before it can be approached."""
    machines: Mapping[str, str]
    """The machine that each monitor or button works."""
    shelves: Mapping[str, str]
    """The shelf that each ray points at."""
    mounts: Mapping[str, str]
    """For a fixture, the one it is part of. Going to either brings both in reach."""
    yesterday: Mapping[str, str]
    """The type that the time machine turns each carrot into."""
    stocked: frozenset[str]
    """Machines taken to hold unlisted clutter, so that they run when seemingly empty."""
    guesses: Mapping[str, tuple[str, ...]]
    """For an object, what the reader had to assume of it."""
    guessed_aspects: frozenset[tuple[str, str]]
    """The guesses about the start state, each as "room" or a goal word, with its object."""
    notes: tuple[str, ...]
    source: Mapping[str, Any]
    """The CDF as it was read."""
    building: Building
    """What the CDF is a patch on, with the default ids of its fixtures."""
    guards: Mapping[str, Formula] = field(default_factory=dict)
    """What must hold before an object is toggled or has something placed in it."""

    def of_type(self, kind: str) -> tuple[str, ...]:
        return self._by_type.get(kind, ())

    def having(self, prop: str) -> Sequence[str]:
        """The objects whose type has one of the manual's properties, spelt in lower case."""
        return self._by_property.get(prop, ())

    def with_parts(self, fixture: str) -> list[str]:
        """The fixture and all that is mounted on it."""
        return [fixture, *(part for part, whole in self.mounts.items() if whole == fixture)]

    @cached_property
    def _by_type(self) -> Mapping[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, kind in self.objects.items():
            found[kind] = (*found.get(kind, ()), name)
        return found

    @cached_property
    def _by_property(self) -> Mapping[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in filter(type_of, self.objects):
            for prop in object_types()[type_of(name)].properties:
                found.setdefault(prop, []).append(name)
        return found

    @cached_property
    def exits(self) -> Mapping[str, list[tuple[str, str | None]]]:
        """For each room, its neighbours and the door to each, if there is one."""
        found: dict[str, list[tuple[str, str | None]]] = {room: [] for room in self.of_type("room")}
        for door, (one, other) in [*((None, pair) for pair in self.passages), *self.doors.items()]:
            found[one].append((other, door))
            found[other].append((one, door))
        return found
