"""The part of a mission that no action changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from groundplan.model.formula import Formula
from groundplan.worlds.arena.sim.building import Puddle


@dataclass(frozen=True, eq=False)
class Layout:
    objects: Mapping[str, str]
    """The type of each name, including "agent", rooms, liquids, colours and objects yet to be made."""
    doors: Mapping[str, tuple[str, str]]
    passages: tuple[tuple[str, str], ...]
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
    notes: tuple[str, ...]
    source: Mapping[str, Any]
    """The CDF as it was read."""
    guards: Mapping[str, Formula] = field(default_factory=dict)
    """What must hold before an object is toggled or has something placed in it."""

    def of_type(self, kind: str) -> tuple[str, ...]:
        return self._instances.get(kind, ())

    @cached_property
    def _instances(self) -> Mapping[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for name, kind in self.objects.items():
            found[kind] = (*found.get(kind, ()), name)
        return found

    @cached_property
    def exits(self) -> Mapping[str, list[tuple[str, str | None]]]:
        """For each room, its neighbours and the door to each, if there is one."""
        found: dict[str, list[tuple[str, str | None]]] = {room: [] for room in self.of_type("room")}
        for door, (one, other) in [*((None, pair) for pair in self.passages), *self.doors.items()]:
            found[one].append((other, door))
            found[other].append((one, door))
        return found

    @cached_property
    def parts(self) -> Mapping[str, list[str]]:
        found: dict[str, list[str]] = {}
        for part, whole in self.mounts.items():
            found.setdefault(whole, []).append(part)
        return found
