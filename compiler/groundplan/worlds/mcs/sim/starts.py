"""Where the performer can be set down when a start state is edited."""

from collections.abc import Iterator
from math import atan2, cos, degrees, hypot, radians, sin, sqrt

from groundplan.worlds.mcs.sim.body import HEIGHT, Pose
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.solids import Solid

_CLEARANCE = 0.42
_DISTANCES = (0.8, 0.6, 0.45)


def poses_around(layout: Layout, box: Solid, tilt: float) -> Iterator[Pose]:
    """Poses on free floor beside the box, looking its way. Those in front of it come first."""
    for distance in _DISTANCES:
        for angle in range(0, 360, 30):
            across, along = sin(radians(angle)), cos(radians(angle))
            x, z = box.world((box.half_x + distance) * across, (box.half_z + distance) * along)
            if _is_free(layout, x, z):
                heading = round(degrees(atan2(box.x - x, box.z - z)), -1) % 360
                yield Pose(round(x, 2), round(z, 2), 0.0, heading, tilt)


def _is_free(layout: Layout, x: float, z: float) -> bool:
    room = layout.room
    if abs(x) > room.half_x or abs(z) > room.half_z:
        return False
    if any(hypot(x - i, z - j) < _CLEARANCE + sqrt(0.5) for i, j in room.holes):
        return False
    standing = (solid for solid in (*layout.obstacles, *layout.light) if solid.top > 0 and solid.bottom < HEIGHT)
    return all(solid.distance(x, z) >= _CLEARANCE for solid in (*standing, *room.lava))
