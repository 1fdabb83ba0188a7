"""How the performer walks: what blocks it, what it climbs, and where it falls.

The performer is an upright capsule. Collision comes down to one number, the *resting level*: the height at which the
feet would be if the capsule's round end lay on a solid. A solid whose resting level is above the feet is in the way.
The same number carries the body up a ramp and lets it slide off an edge.

A move is made in strides of at most 0.1, less than the capsule's radius, so that it cannot pass through a thin wall.
"""

from collections.abc import Iterable
from math import ceil, cos, hypot, radians, sin, sqrt

from msgspec import Struct

from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.solids import Point2, Solid

RADIUS = 0.22
"""The nearest that recordings show the performer to a wall."""
NOMINAL_RADIUS = 0.251
"""The capsule's published radius, which is the safer one to plan with."""
HEIGHT = 1.23
STRIDE = 0.1
EARLY_STRIDE = 0.5
"""How far an early move goes with `amount=1`."""
STEP_UP = 0.101
"""A ledge no higher than this is walked onto, as the turntables of MCS's scenes are."""
STEEPEST = 1.2
"""The slope of the steepest ramp that can be climbed: 45 degrees can, 60 cannot."""
OVERHANG = 0.11
"""How far past an edge the performer's centre can be without slipping off."""
_TINY = 1e-6


class Pose(Struct, frozen=True):
    x: float
    z: float
    feet: float = 0.0
    """The height of the surface that it stands on."""
    heading: float = 0.0
    tilt: float = 0.0
    """Positive looks down."""

    @property
    def point(self) -> Point2:
        return self.x, self.z


def walk(layout: Layout, pose: Pose, direction: float, length: float = STRIDE) -> Pose | Solid:
    """The pose after a move at `direction` degrees right of the heading, or else the solid that blocks it."""
    angle = radians(pose.heading + direction)
    strides = max(ceil(length / STRIDE - _TINY), 1)
    dx, dz = sin(angle) * length / strides, cos(angle) * length / strides
    x, z, feet = pose.x, pose.z, pose.feet
    for _ in range(strides):
        x, z = x + dx, z + dz
        solids = layout.around(x, z).obstacles
        if not solids:
            feet = layout.room.ground(x, z)
            continue
        level = max([feet, *(_ramp_level(solid, x, z, feet) for solid in solids if solid.slope)])
        for solid in solids:
            if blocks(solid, x, z, level) and not _is_leaving(solid, (x - dx, z - dz), (x, z)):
                return solid
        x, z, feet = _land(layout, solids, x, z, level)
    return Pose(round(x, 9), round(z, 9), feet, pose.heading, pose.tilt)


def stand(layout: Layout, pose: Pose) -> Pose:
    """The pose after dropping onto whatever is under it."""
    x, z, feet = _land(layout, layout.around(pose.x, pose.z).obstacles, pose.x, pose.z, pose.feet)
    return Pose(x, z, feet, pose.heading, pose.tilt)


def blocks(solid: Solid, x: float, z: float, feet: float) -> bool:
    """Whether a body standing there would be in the solid."""
    if solid.top <= feet + STEP_UP or solid.bottom >= feet + HEIGHT:
        return False
    level = _resting_level(solid, x, z)
    return level is not None and level > feet + _TINY


def touched(layout: Layout, pose: Pose) -> list[Solid]:
    """The light objects that the body is in."""
    return [it for it in layout.around(pose.x, pose.z).light if blocks(it, pose.x, pose.z, pose.feet)]


def is_on_lava(layout: Layout, pose: Pose) -> bool:
    if not layout.room.lava or abs(pose.feet) > _TINY:
        return False
    return any(tile.distance(pose.x, pose.z) < _TINY for tile in layout.around(pose.x, pose.z).lava)


def _is_leaving(solid: Solid, before: Point2, after: Point2) -> bool:
    """A solid that already touches the body does not keep it from moving along it or away from it."""
    return _TINY < solid.distance(*before) <= solid.distance(*after) + _TINY


def _resting_level(solid: Solid, x: float, z: float) -> float | None:
    """The height of the feet with the capsule's round end resting on the solid; None if it is clear of it."""
    distance = solid.distance(x, z)
    if distance >= RADIUS - _TINY:
        return None
    top = solid.top
    if solid.slope:  # a sphere touches a slope uphill of its centre
        uphill = RADIUS * solid.slope / hypot(1, solid.slope)
        contact = solid.nearest(x + uphill * solid.sin, z + uphill * solid.cos)
        top, distance = solid.top_at(*contact), min(hypot(contact[0] - x, contact[1] - z), RADIUS)
    return top - RADIUS + sqrt(RADIUS**2 - distance**2)


def _ramp_level(ramp: Solid, x: float, z: float, feet: float) -> float:
    """The height that one stride onto the ramp leads to, or `feet` if the ramp is too steep or too high there."""
    level = _resting_level(ramp, x, z) if abs(ramp.slope) <= STEEPEST else None
    return level if level is not None and level <= feet + STRIDE * STEEPEST else feet


def _land(layout: Layout, solids: Iterable[Solid], x: float, z: float, level: float) -> tuple[float, float, float]:
    """The x, z and height at which a body comes to rest, if it is let down from `level` over (x, z)."""
    feet = layout.room.ground(x, z)
    edges = []
    for solid in solids:
        resting = _resting_level(solid, x, z)
        if resting is None or resting > level + STEP_UP:
            continue
        if solid.slope:
            feet = max(feet, resting)
        elif solid.top <= level + STEP_UP and solid.distance(x, z) <= OVERHANG:
            feet = max(feet, solid.top)
        else:
            edges.append(solid)
    for edge in sorted(edges, key=lambda solid: solid.distance(x, z)):
        if blocks(edge, x, z, feet):  # the body slides down the edge until it is clear of it
            near_x, near_z = edge.nearest(x, z)
            push = RADIUS / max(edge.distance(x, z), _TINY)
            x, z = near_x + (x - near_x) * push, near_z + (z - near_z) * push
    return x, z, feet
