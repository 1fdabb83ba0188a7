"""An object's fixed traits (`Thing`), and what changes about it in a run (`Placement`)."""

from collections.abc import Iterator

from msgspec import Struct

from groundplan.worlds.mcs.sim.config import ObjectConfig
from groundplan.worlds.mcs.sim.solids import Vector
from groundplan.worlds.mcs.sim.tables import FLAGS, Child, ObjectType, object_type

PERFORMER_MASS = 2.0


class Thing(Struct, frozen=True):
    """An object or a child component. A child shares its parent's `config` and `form`."""

    id: str
    type: str
    config: ObjectConfig
    form: ObjectType
    moveable: bool = False
    pickupable: bool = False
    receptacle: bool = False
    openable: bool = False
    child: Child | None = None

    @property
    def children(self) -> list[str]:
        return [] if self.child else [self.id + child.suffix for child in self.form.children]

    @property
    def gate(self) -> str | None:
        """The id of the lid, drawer or door that must be open before anything goes in or comes out."""
        if self.child and self.child.behind:
            return self.config.id + self.child.behind
        return self.id if self.openable else None

    @property
    def relation(self) -> str:
        """Whether what is put there is "on" or "inside" it."""
        areas = (self.child.area,) if self.child else self.form.areas
        return areas[0].relation if areas else "on"

    @property
    def mass(self) -> float:
        return self.config.mass or self.form.mass

    @property
    def is_light(self) -> bool:
        """Whether the performer shoves it aside, where a heavier object would block."""
        return self.moveable and self.mass <= PERFORMER_MASS

    @property
    def is_door(self) -> bool:
        return self.form.shape.endswith("door")

    @property
    def is_agent(self) -> bool:
        return self.type.startswith("agent_")

    @property
    def is_tool(self) -> bool:
        return self.type.startswith("tool_")

    @property
    def is_turntable(self) -> bool:
        return self.form.shape == "turntable"


class Turn(Struct, frozen=True):
    """A simulated agent's turn from one heading to another, of which `frames` steps have passed."""

    start: float
    end: float
    frames: int = 0


class Conduct(Struct, frozen=True, omit_defaults=True):
    """What a simulated agent is doing. `agents` has the phases, and how one leads to the next."""

    phase: str = "idle"
    frames: int = 0
    """The steps that the phase has lasted."""
    turn: Turn | None = None
    leg: int = 0
    """The index of the point of its path that it is heading for."""
    played: int = 0
    """The steps that it has played of its latest gesture."""
    offered: tuple[str, ...] = ()
    """What it holds out."""
    former_heading: float = 0.0
    """Where it faced before the performer spoke to it."""


class Placement(Struct, frozen=True, omit_defaults=True):
    position: Vector = (0.0, 0.0, 0.0)
    rotation: Vector = (0.0, 0.0, 0.0)
    scale: Vector = (1.0, 1.0, 1.0)
    shown: bool = False
    opened: bool = False
    locked: bool = False
    kinematic: bool = False
    """Unity's word for an object that gravity and collisions do not move."""
    carried: bool = False
    """In the performer's hand, or in or on something that is."""
    bearer: str = ""
    """The simulated agent that holds it."""
    relation: str = ""
    """"on" or "inside", when it rests on `support`."""
    support: str = ""
    hinge: int | None = None
    """For a container whose separate lid is up: the side that the lid stands on, in quarter turns from its front."""
    conduct: Conduct = Conduct()

    @property
    def in_room(self) -> bool:
        return self.shown and not self.carried and not self.bearer


def things_of(config: ObjectConfig, early: bool) -> Iterator[Thing]:
    """The object, then its child components. A scene's flag can add to the type's, but not take away."""
    form = object_type(config.type, early)
    moveable, pickupable, receptacle, openable = (getattr(config, f) or f in form.flags for f in FLAGS)
    openable = openable and not form.children  # the drawer opens, not the furniture
    yield Thing(config.id, config.type, config, form, moveable or pickupable, pickupable, receptacle, openable)
    for child in form.children:
        name, kind = config.id + child.suffix, f"{config.type}_{child.kind}"
        receptacle, openable = child.kind != "door", child.kind != "shelf"
        yield Thing(name, kind, config, form, receptacle=receptacle, openable=openable, child=child)
