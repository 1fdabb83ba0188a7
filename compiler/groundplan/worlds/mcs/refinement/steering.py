"""Turns a route into the moves, turns and looks of either action set, tracking the exact pose.

In the early set a turn is by any angle and a move of any length, so each leg is one turn and some moves ahead.

In the latest set a turn is 10 degrees and a move 0.1, ahead, back or sideways. After the turn, the poses that can be
reached form a square lattice that lies up to 5 degrees off the leg. A greedy best-first search finds a way along it:
mostly ahead, with a side step now and then to get back to the line.

Every move is made with the simulator's own `walk`, so the poses are the ones that a replay gives.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, islice, pairwise
from math import ceil, cos, dist, floor, radians, sin

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot, barriers_beside, same_level
from groundplan.worlds.mcs.sim.actions import MOVES
from groundplan.worlds.mcs.sim.body import EARLY_STRIDE, STRIDE, Pose, walk
from groundplan.worlds.mcs.sim.solids import Point2, Solid, bearing, clamp, distance_to_segment
from groundplan.worlds.mcs.sim.state import State

TURN = 10
_STEEPEST_LOOK = 85
_ARRIVED = 0.075
"""How near to a route's end the performer must come. Some point of the lattice is this near to any spot."""
_PASSED = 0.13
"""The same for a corner on the way. It lies on the edge of the free space, so fewer points near it are free."""
_SHORT_LEG = 0.6
"""A leg shorter than this is not worth a turn: the performer steps sideways or back."""
_EXTRA_EXPANSIONS = 300
"""The search of one leg expands this many poses, and two more for each stride of its length."""


class Motion(Struct, frozen=True):
    """Actions, and the pose that they end in."""

    pose: Pose
    actions: tuple[str, ...] = ()

    def then(self, pose: Pose, *actions: str) -> "Motion":
        return Motion(pose, (*self.actions, *actions))


def facing(motion: Motion, heading: float, tilt: float, is_early: bool) -> Motion:
    """The motion, then turns and looks to as near these angles as the action set allows."""
    pose = motion.pose
    turn = (heading - pose.heading + 180) % 360 - 180  # the shorter way round
    nod = clamp(tilt, _STEEPEST_LOOK) - pose.tilt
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

    def __init__(self, state: State, space: FreeSpace, clearance: float) -> None:
        self._state, self._space, self._clearance = state, space, clearance

    def follow(self, route: Sequence[Spot]) -> Motion | None:
        """None if a leg cannot be walked. The first leg leads from the pose to the route's start."""
        motion: Motion | None = Motion(self._state.pose)
        for before, spot in pairwise([route[0], *route]):
            if motion and self._state.action_set.is_early:
                motion = self._exact_leg(motion, before, spot)
            elif motion:
                motion = self._lattice_leg(motion, before, spot, _ARRIVED if spot is route[-1] else _PASSED)
        return motion

    def _exact_leg(self, motion: Motion, before: Spot, spot: Spot) -> Motion | None:
        # A move's `amount` is written with two decimals, so the leg is measured in hundredths of a full move.
        hundredths = floor(100 * dist(motion.pose.point, spot.point) / EARLY_STRIDE + 0.5)
        if hundredths:
            motion = facing(motion, bearing(motion.pose.point, spot.point), motion.pose.tilt, is_early=True)
        corridor = self._corridor(motion.pose, before, spot)
        for done in range(0, hundredths, 100):
            amount = min(hundredths - done, 100) / 100
            pose = walk(self._state.layout, motion.pose, 0, EARLY_STRIDE * amount)
            if isinstance(pose, Solid) or not corridor.allows(motion.pose, pose):
                return None
            motion = motion.then(pose, f"MoveAhead,amount={amount:g}")
        return motion if same_level(motion.pose.feet, spot.level) else None

    def _lattice_leg(self, motion: Motion, before: Spot, spot: Spot, tolerance: float) -> Motion | None:
        length = dist(motion.pose.point, spot.point)
        if length >= _SHORT_LEG or before.level != spot.level:
            motion = facing(motion, bearing(motion.pose.point, spot.point), motion.pose.tilt, is_early=False)
        corridor = self._corridor(motion.pose, before, spot)
        poses = self._nearest_first(motion, spot.point, corridor)
        for here in islice(poses, 2 * ceil(length / STRIDE) + _EXTRA_EXPANSIONS):
            if dist(here.pose.point, spot.point) <= tolerance and same_level(here.pose.feet, spot.level):
                return here
        return None

    def _nearest_first(self, start: Motion, end: Point2, corridor: "Corridor") -> Iterator[Motion]:
        """The motions to the lattice's poses, in the order of a greedy best-first search.

        A pose is ranked by its distance to the end, plus half its distance to the leg. Ties go to the older one.
        Evaluation is deferred: a move is ranked by where it should lead, and is made only when its turn comes.
        """
        origin, strides = start.pose.point, _strides(start.pose.heading)
        numbers, seen = count(), {lattice_key(start.pose)}
        frontier: list[tuple[float, int, Motion, str]] = []
        here: Motion | None = start
        while here:
            yield here
            for move, (dx, dz) in strides.items():
                point = here.pose.x + dx, here.pose.z + dz
                rank = dist(point, end) + 0.5 * distance_to_segment(point, origin, end)
                heappush(frontier, (round(rank, 6), next(numbers), here, move))
            here = None
            while frontier and here is None:
                _, _, before, move = heappop(frontier)
                pose = walk(self._state.layout, before.pose, MOVES[move])
                if isinstance(pose, Pose) and lattice_key(pose) not in seen and corridor.allows(before.pose, pose):
                    seen.add(lattice_key(pose))
                    here = before.then(pose, move)

    def _corridor(self, pose: Pose, before: Spot, spot: Spot) -> "Corridor":
        """What bears on the leg. The platform that it steps off is no barrier, nor the ramp that it takes."""
        layers, ramp = self._space.layers, self._space.climbs.get((before, spot))

        def matters(solid: Solid) -> bool:
            is_near = distance_to_segment((solid.x, solid.z), pose.point, spot.point) < solid.radius + 2
            return is_near and solid not in layers[before.level].platforms

        levels = before.level, spot.level
        if ramp:
            beside = list(filter(matters, barriers_beside(ramp, *(layers[level] for level in levels))))
            return Corridor(dict.fromkeys(levels, beside), self._clearance, ramp)
        return Corridor({level: list(filter(matters, layers[level].barriers)) for level in levels}, self._clearance)


class Corridor(Struct, frozen=True):
    """Where the performer may step during one leg."""

    barriers: dict[float, list[Solid]]
    """For each level of the leg, those that are near it."""
    clearance: float
    ramp: Solid | None = None

    def allows(self, before: Pose, after: Pose) -> bool:
        """Whether the move ends on a level of the leg, and keeps clear of each barrier or at least gets no nearer."""
        solids = next((solids for level, solids in self.barriers.items() if same_level(after.feet, level)), None)
        if self.ramp and abs(self.ramp.local(after.x, after.z)[0]) < self.ramp.half_x:
            solids = next(iter(self.barriers.values()))  # on a ramp, every height between the two will do
        if solids is None:
            return False
        for solid in solids:
            distance = solid.distance(after.x, after.z)
            if distance < self.clearance and distance < solid.distance(before.x, before.z) - 1e-9:
                return False
        return True


def _strides(heading: float) -> dict[str, Point2]:
    """What each move adds to x and z, if nothing is in its way."""
    angles = {move: radians(heading + direction) for move, direction in MOVES.items()}
    return {move: (STRIDE * sin(angle), STRIDE * cos(angle)) for move, angle in angles.items()}


def lattice_key(pose: Pose) -> tuple[int, int, int]:
    """The same for two poses at one point of the lattice, whatever the rounding errors on the way there."""
    return round(pose.x * 100), round(pose.z * 100), round(pose.feet * 10)
