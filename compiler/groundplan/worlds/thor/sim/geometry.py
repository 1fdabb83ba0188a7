"""Where the agent stands, where things are, and what a camera sees from a pose. Only ALFRED's trials give poses."""

import math
from typing import NamedTuple, TypeAlias

from msgspec import Struct

# ALFRED's gen/constants.py.
CELL_METRES = 0.25
TURN_DEGREES = 90
LOOK_DEGREES = 15
LOWEST_HORIZON = 60
SIGHT_METRES = 1.5
_EYE_METRES = 1.576
_HALF_PICTURE_DEGREES = 30

# An object has a size, so part of it can show when its centre is outside the picture.
_EDGE_DEGREES = 45
_ON_THE_FLOOR_METRES = 0.1

Cell: TypeAlias = tuple[int, int]
"""Its x and z, in quarter metres."""


class Position(Struct, frozen=True):
    """In metres. The floor is the plane of x and z, and y is the height."""

    x: float
    y: float
    z: float


class Pose(NamedTuple):
    x: float
    z: float
    rotation: float
    """In degrees, clockwise from the z axis."""
    horizon: float
    """In degrees below level."""

    @property
    def cell(self) -> Cell:
        return round(self.x / CELL_METRES), round(self.z / CELL_METRES)

    def __str__(self) -> str:
        return f"x {self.x + 0:g}, z {self.z + 0:g}, rotation {self.rotation:g}, horizon {self.horizon:g}"


class Site(Struct, frozen=True, omit_defaults=True):
    """Where an object is. One that has been put somewhere has the site of its receptacle."""

    position: Position
    poses: tuple[Pose, ...] = ()
    """The poses that are listed for it, best first."""
    doubtful: tuple[Pose, ...] = ()
    """Also listed, but its centre is not in the picture. A trial lists one pose for all that lies on a long counter."""

    @property
    def best_pose(self) -> Pose | None:
        return next(iter(self.poses or self.doubtful), None)

    def is_seen_from(self, pose: Pose) -> bool:
        """Walls and other objects are unknown, so nothing is ever in the way."""
        if pose in self.poses or pose in self.doubtful:
            return True
        if self.position.y < _ON_THE_FLOOR_METRES:
            # Furniture has its position at its foot, which says nothing of how far down to look.
            level = Position(self.position.x, _EYE_METRES, self.position.z)
            return _is_within(_EDGE_DEGREES, level, pose._replace(horizon=0))
        return _is_within(_EDGE_DEGREES, self.position, pose)


class Ground(Struct, frozen=True):
    """Where the agent is known to be able to stand. That guides a route, and is too incomplete to judge one."""

    height: float
    """The y of a standing agent."""
    reachable: frozenset[Cell] = frozenset()
    """From ALFRED's layout of the floor plan, if that was read."""
    trodden: frozenset[Cell] = frozenset()
    """Where the trial's expert walked."""


def is_in_picture(position: Position, pose: Pose) -> bool:
    return _is_within(_HALF_PICTURE_DEGREES, position, pose)


def _is_within(degrees: float, position: Position, pose: Pose) -> bool:
    """Whether the point is near enough, and at most this far from the camera's axis, both sideways and up or down."""
    east, up, north = position.x - pose.x, position.y - _EYE_METRES, position.z - pose.z
    if math.hypot(east, north) > SIGHT_METRES:
        return False
    yaw, pitch = math.radians(pose.rotation), math.radians(pose.horizon)
    ahead = east * math.sin(yaw) + north * math.cos(yaw)
    sideways = east * math.cos(yaw) - north * math.sin(yaw)
    depth = ahead * math.cos(pitch) - up * math.sin(pitch)
    above = ahead * math.sin(pitch) + up * math.cos(pitch)
    return max(abs(sideways), abs(above)) <= depth * math.tan(math.radians(degrees))
