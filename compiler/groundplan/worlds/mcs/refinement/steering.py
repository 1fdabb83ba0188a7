"""Turns a route into the moves, turns and looks of either action set, tracking the exact pose."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from math import atan2, ceil, degrees, dist, floor

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.mcs.encoding.terrain import Spot, Terrain, is_at
from groundplan.worlds.mcs.sim.actions import MOVES
from groundplan.worlds.mcs.sim.body import STRIDE, Pose, walk
from groundplan.worlds.mcs.sim.simulator import EARLY_STRIDE
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.state import State

TURN = 10
_ARRIVED = 0.075
"""Some point of a lattice of strides is this near to any spot."""
_PASSED = 0.13
"""A corner is only passed, and lies on the edge of the free area, where the lattice has fewer points."""
_SIDLE = 0.6
"""A leg shorter than this is not worth a turn: the performer steps sideways or back."""
_SPARE_POSES = 300


class Motion(Struct, frozen=True):
    """Actions, and the pose that they end in."""

    pose: Pose
    actions: tuple[str, ...] = ()

    def then(self, pose: Pose, *actions: str) -> "Motion":
        return Motion(pose, (*self.actions, *actions))


def bearing(pose: Pose, point: Point2) -> float:
    return degrees(atan2(point[0] - pose.x, point[1] - pose.z))


def facing(motion: Motion, heading: float, tilt: float, is_early: bool) -> Motion:
    """The motion, then turns and looks to as near these angles as the action set allows."""
    pose = motion.pose
    turn, nod = (heading - pose.heading + 180) % 360 - 180, min(max(tilt, -85), 85) - pose.tilt
    if is_early:
        turn, nod = round(turn, 2), round(nod)
        parameters = [f"{key}={value:g}" for key, value in (("rotation", turn), ("horizon", nod)) if value]
        actions = [",".join(["RotateLook", *parameters])] if parameters else []
    else:
        turn, nod = TURN * round(turn / TURN), TURN * round(nod / TURN)
        actions = ["RotateRight" if turn > 0 else "RotateLeft"] * (abs(turn) // TURN)
        actions += ["LookDown" if nod > 0 else "LookUp"] * (abs(nod) // TURN)
    return motion.then(replace(pose, heading=(pose.heading + turn) % 360, tilt=pose.tilt + nod), *actions)


class Steering:
    """Follows routes, never coming nearer than `clearance` to a barrier unless it is already nearer."""

    def __init__(self, state: State, terrain: Terrain, clearance: float) -> None:
        self._state, self._terrain, self._clearance = state, terrain, clearance

    def follow(self, route: Sequence[Spot]) -> Motion | None:
        motion: Motion | None = Motion(self._state.pose)
        for before, spot in pairwise([route[0], *route]):
            if motion and self._state.action_set.is_early:
                motion = self._exact_leg(motion, before, spot)
            elif motion:
                motion = self._lattice_leg(motion, before, spot, _ARRIVED if spot is route[-1] else _PASSED)
        return motion

    def _exact_leg(self, motion: Motion, before: Spot, spot: Spot) -> Motion | None:
        """An early turn is by any angle and an early move of any length."""
        left = floor(100 * dist((motion.pose.x, motion.pose.z), spot.point) / EARLY_STRIDE + 0.5)
        if left:
            motion = facing(motion, bearing(motion.pose, spot.point), motion.pose.tilt, is_early=True)
        barriers = self._barriers(motion.pose, before, spot)
        for done in range(0, left, 100):
            amount = min(left - done, 100) / 100
            pose = walk(self._state.layout, motion.pose, 0, EARLY_STRIDE * amount)
            if isinstance(pose, Solid) or not self._is_safe(motion.pose, pose, barriers):
                return None
            motion = motion.then(pose, f"MoveAhead,amount={amount:g}")
        return motion if is_at(motion.pose, spot.level) else None

    def _lattice_leg(self, motion: Motion, before: Spot, spot: Spot, tolerance: float) -> Motion | None:
        """Headings come in tens of degrees, so side steps keep the performer on the line: a best-first search."""
        start = motion.pose.x, motion.pose.z
        length = dist(start, spot.point)
        if length >= _SIDLE or before.level != spot.level:
            motion = facing(motion, bearing(motion.pose, spot.point), motion.pose.tilt, is_early=False)
        barriers = self._barriers(motion.pose, before, spot)
        numbers, seen = count(), {_key(motion.pose)}
        frontier = [(0.0, next(numbers), motion)]
        for _ in range(2 * ceil(length / STRIDE) + _SPARE_POSES):
            if not frontier:
                break
            here = heappop(frontier)[2]
            if dist((here.pose.x, here.pose.z), spot.point) <= tolerance and is_at(here.pose, spot.level):
                return here
            for move, pose in self._moves(here.pose, (before.level, spot.level)):
                if _key(pose) not in seen and self._is_safe(here.pose, pose, barriers):
                    seen.add(_key(pose))
                    point = pose.x, pose.z
                    rank = dist(point, spot.point) + 0.5 * _off_line(point, start, spot.point)
                    heappush(frontier, (round(rank, 6), next(numbers), here.then(pose, move)))
        return None

    def _moves(self, pose: Pose, levels: tuple[float, float]) -> Iterator[tuple[str, Pose]]:
        for move, angle in MOVES.items():
            after = walk(self._state.layout, pose, angle)
            if isinstance(after, Pose) and any(is_at(after, level) for level in levels):
                yield move, after

    def _barriers(self, pose: Pose, before: Spot, spot: Spot) -> dict[float, list[Solid]]:
        """By level, those that the leg passes. The platform that it steps off is none."""
        decks = self._terrain.decks
        left = decks[before.level].platforms
        return {
            level: [
                solid
                for solid in decks[level].barriers
                if _off_line((solid.x, solid.z), (pose.x, pose.z), spot.point) < solid.radius + 2 and solid not in left
            ]
            for level in (before.level, spot.level)
        }

    def _is_safe(self, before: Pose, after: Pose, barriers: dict[float, list[Solid]]) -> bool:
        solids = next((solids for level, solids in barriers.items() if is_at(after, level)), None)
        return solids is not None and all(
            (distance := solid.distance(after.x, after.z)) >= self._clearance
            or distance >= solid.distance(before.x, before.z) - 1e-9
            for solid in solids
        )


def _key(pose: Pose) -> tuple[int, int, int]:
    return round(pose.x * 100), round(pose.z * 100), round(pose.feet * 10)


def _off_line(point: Point2, start: Point2, end: Point2) -> float:
    """The distance from the point to the segment."""
    (x, z), (dx, dz) = (point[0] - start[0], point[1] - start[1]), (end[0] - start[0], end[1] - start[1])
    share = min(max((x * dx + z * dz) / (dx * dx + dz * dz or 1), 0), 1)
    return dist((x, z), (dx * share, dz * share))
