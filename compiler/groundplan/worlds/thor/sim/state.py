"""One moment of a THOR scene, as an immutable value.

Each object has a `Thing`, which no action changes, and a `Status`, which actions do. The set of objects never changes
either: the pieces that slicing can make are listed from the start, and the flag `present` says which objects exist.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from groundplan.worlds.thor.sim.geometry import Ground, Pose, Position, Site
from groundplan.worlds.thor.sim.tables import object_type
from groundplan.worlds.thor.sim.words import PROPERTY_FOR

Api: TypeAlias = Literal["5.0", "2.1"]


class Thing(Struct, frozen=True):
    """What no action changes about an object."""

    type: str
    properties: frozenset[str]
    """From the metadata, such as `pickupable` and `isHeatSource`."""
    position: Position | None = None
    """Where it was when the scene was read."""
    controls: tuple[str, ...] = ()
    """A knob's burners."""
    controller: str | None = None
    """A burner's knob."""
    basin: str | None = None
    """Where a faucet's water runs."""
    source: str | None = None
    """The whole that a piece is cut from."""

    def has(self, trait: str) -> bool:
        """Whether objects.csv gives its type this trait, such as `hides` or `shatters`."""
        return trait in object_type(self.type).traits

    def can_be(self, flag: str) -> bool:
        if flag == "switched_on" and self.controller:  # a burner has no switch of its own, but its knob lights it
            return True
        return flag not in PROPERTY_FOR or PROPERTY_FOR[flag] in self.properties

    @property
    def is_door(self) -> bool:
        """Whether it is furniture that hides its contents behind a door, as a fridge or a drawer does."""
        return self.has("hides") and "openable" in self.properties and "pickupable" not in self.properties

    @property
    def place_word(self) -> str:
        """The goal word that suits it as a receptacle: inside a bowl, but on a plate."""
        return "inside" if self.has("hollow") else "on"


class Status(Struct, frozen=True):
    """What actions change. A piece yet to be cut, or a whole that is cut or shattered, is not `present`."""

    flags: frozenset[str] = frozenset()
    parents: tuple[str, ...] = ()
    """The receptacles that it is directly in or on, sorted. It has several where they overlap."""
    liquid: str | None = None
    """None for a filled object means that the metadata does not name the liquid."""
    site: Site | None = None
    """None in a scene without poses, and for what is carried or is not present."""


class AlfredTask(Struct, frozen=True):
    """A trial's `task_type` and `pddl_params`."""

    task_type: str
    object_target: str
    parent_target: str = ""
    mrecep_target: str = ""
    toggle_target: str = ""
    object_sliced: bool = False


@dataclass(frozen=True)
class State:
    name: str
    api: Api
    things: Mapping[str, Thing]
    status: Mapping[str, Status]
    guesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For an object, what the reader had to assume."""
    notes: tuple[str, ...] = ()
    """What the user should be told about the scene as a whole."""
    task: AlfredTask | None = None
    """With a task, ALFRED's rule applies that slicing needs a knife."""
    pose: Pose | None = None
    """The agent's. It is known, and so is the ground, only in an ALFRED trial that lists poses."""
    ground: Ground | None = None

    @cached_property
    def held(self) -> str | None:
        return next((name for name, status in self.status.items() if "holding" in status.flags), None)

    @cached_property
    def floor(self) -> tuple[str, ...]:
        """The parents of a dropped object. It has none in a house with a floor for each room, as rooms are unknown."""
        floors = tuple(name for name, thing in self.things.items() if thing.type == "Floor")
        return floors if len(floors) == 1 else ()

    @cached_property
    def listed_poses(self) -> tuple[Pose, ...]:
        sites = [status.site for status in self.status.values() if status.site]
        return tuple(sorted({pose for site in sites for pose in (*site.poses, *site.doubtful)}))

    def is_present(self, name: str) -> bool:
        return "present" in self.status[name].flags
