"""The fields of a scene config that bear on the simulation, typed and checked. Others are ignored."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

from groundplan.errors import InputError
from groundplan.worlds.mcs.sim.solids import Vector

LARGEST = 1e9
Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Name = Annotated[str, Meta(min_length=1)]


class _Camel(Struct, frozen=True, rename="camel"):
    """A part of the config whose keys are in camel case."""


class Point(_Camel, frozen=True):
    x: Number = 0.0
    y: Number = 0.0
    z: Number = 0.0

    @property
    def vector(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def factors(self) -> Vector:
        """As a scale: MCS reads a missing, zero or negative component as 1."""
        x, y, z = (value if value > 0 else 1.0 for value in self.vector)
        return x, y, z


class Transform(_Camel, frozen=True):
    """A pose; in a scripted list, one that takes effect at `step_begin`."""

    step_begin: int = 0
    position: Point = Point()
    rotation: Point = Point()
    scale: Point = Point()


class Span(_Camel, frozen=True):
    """A change that is made at each step of a range."""

    step_begin: int = 0
    step_end: int = 0
    vector: Point = Point()
    size: Point = Point()
    repeat: bool = False
    step_wait: int = 0
    global_space: bool = False
    """Whether a move is along the room's axes, and not the object's own."""
    relative: bool = False
    """Whether a force is along the object's own axes, and not the room's."""

    def covers(self, step: int) -> bool:
        """Whether the change is made at this step. With `repeat`, the range begins again after `step_wait` steps."""
        length = max(self.step_end - self.step_begin, 0) + 1
        since = step - self.step_begin
        if self.repeat and since > 0:
            since %= length + max(self.step_wait, 0)
        return 0 <= since < length


class OpenClose(_Camel, frozen=True):
    step: int = 0
    open: bool = False


class Gap(_Camel, frozen=True):
    low: Number = 0.0
    high: Number = 0.0


class Lips(_Camel, frozen=True):
    """Low walls along the edges of a platform. A gap's ends are shares of the edge's length, from 0 to 1."""

    front: bool = False
    back: bool = False
    left: bool = False
    right: bool = False
    gaps: dict[str, tuple[Gap, ...]] = field(default_factory=dict)


class LidAttachment(_Camel, frozen=True):
    step_begin: int = 0
    lid_attachment_obj_id: str = ""


class Gesture(_Camel, frozen=True):
    """An animation that a simulated agent plays."""

    id: str = ""
    step_begin: int = 0
    step_end: int = -1
    is_loop_animation: bool = False


class Leg(_Camel, frozen=True):
    end_point: Point = Point()


class Walk(_Camel, frozen=True):
    """The path of a simulated agent."""

    step_begin: int = 0
    repeat: bool = False
    sequence: tuple[Leg, ...] = ()


class ObjectConfig(_Camel, frozen=True):
    id: Name
    type: Name
    mass: Number = 0.0
    moveable: bool = False
    pickupable: bool = False
    receptacle: bool = False
    openable: bool = False
    opened: bool = False
    locked: bool = False
    structure: bool = False
    kinematic: bool = False
    physics: bool = False
    triggered_by: bool = False
    location_parent: str = ""
    associated_with_agent: str = ""
    null_parent: Transform | None = None
    lips: Lips | None = None
    lid_attachment: LidAttachment | None = None
    shows: tuple[Transform, ...] = ()
    hides: tuple[Transform, ...] = ()
    teleports: tuple[Transform, ...] = ()
    toggle_physics: tuple[Transform, ...] = ()
    moves: tuple[Span, ...] = ()
    rotates: tuple[Span, ...] = ()
    resizes: tuple[Span, ...] = ()
    forces: tuple[Span, ...] = ()
    torques: tuple[Span, ...] = ()
    open_close: tuple[OpenClose, ...] = ()
    ghosts: tuple[Span, ...] = ()
    shrouds: tuple[Span, ...] = ()
    seesaw: bool = False
    center_of_mass: Point | None = None
    actions: tuple[Gesture, ...] = ()
    agent_movement: Walk = Walk()


class Target(Struct, frozen=True):
    id: str | tuple[str, ...] = ()


class Metadata(Struct, frozen=True):
    category: str = ""
    target: Target = Target()
    targets: tuple[Target, ...] = ()
    target_1: Target = Target()
    target_2: Target = Target()
    relationship: tuple[str, ...] = ()
    pickup_number: int = 0


class GoalConfig(Struct, frozen=True):
    category: str = ""
    metadata: Metadata = Metadata()
    action_list: tuple[tuple[str | tuple[str, dict[str, Any]], ...], ...] = ()
    last_step: int = 0
    last_preview_phase_step: int = 0
    skip_preview_phase: bool = False
    open_order: tuple[str, ...] = field(default=(), name="triggeredByTargetSequence")


class Partition(_Camel, frozen=True):
    left_half: Number = 0.0
    right_half: Number = 0.0


class FloorTexture(_Camel, frozen=True):
    material: str = ""
    positions: tuple[Point, ...] = ()


class SceneConfig(_Camel, frozen=True):
    name: str | int = ""
    version: Number = 0
    performer_start: Transform = Transform()
    objects: tuple[ObjectConfig, ...] = ()
    goal: GoalConfig = GoalConfig()
    room_dimensions: Point = Point()
    holes: tuple[Point, ...] = ()
    lava: tuple[Point, ...] = ()
    floor_textures: tuple[FloorTexture, ...] = ()
    partition_floor: Partition = Partition()
    restrict_open_doors: bool = False
    restrict_open_objects: bool = False
    intuitive_physics: bool = False
    isometric: bool = False


def parse_config(raw: object, place: str) -> SceneConfig:
    try:
        return msgspec.convert(_without_nulls(raw), SceneConfig, strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: not a valid MCS scene: {error}") from None


def _without_nulls(value: object, depth: int = 8) -> object:
    """A null stands for a missing field. No field that is read lies deeper than `depth`."""
    if depth and isinstance(value, dict):
        return {key: _without_nulls(item, depth - 1) for key, item in value.items() if item is not None}
    if depth and isinstance(value, list):
        return [_without_nulls(item, depth - 1) for item in value]
    return value
