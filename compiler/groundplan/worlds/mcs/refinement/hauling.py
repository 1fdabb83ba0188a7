"""Takes a tool along a path, with `MoveObject` and `RotateObject`, while the performer keeps up with it.

`MoveObject` has eight directions, set by the performer's heading. The one is taken that ends nearest to a point a
little way ahead on the path, so the tool keeps within half a move of the line.

Before each action the performer must have the tool in view and in reach, and be out of its way. Mostly it is so
already, or after a step or two. Only otherwise is a route sought to a new grip. Everything is run in a rollout, so the
actions are known to work.
"""

from collections.abc import Iterator
from itertools import islice, pairwise, product
from math import ceil, dist

from groundplan.worlds.mcs.encoding.free_space import barriers_at
from groundplan.worlds.mcs.encoding.places import Place
from groundplan.worlds.mcs.encoding.rollout import Rollout
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS, Use
from groundplan.worlds.mcs.refinement.motion_search import Work, find_motion
from groundplan.worlds.mcs.refinement.steering import Corridor, Motion, lattice_key
from groundplan.worlds.mcs.refinement.tool_paths import ToolPaths, Waypoint
from groundplan.worlds.mcs.sim.actions import MOVES
from groundplan.worlds.mcs.sim.body import Pose, walk
from groundplan.worlds.mcs.sim.shoving import SHIFT, TWIST, shift_of
from groundplan.worlds.mcs.sim.solids import Point2
from groundplan.worlds.mcs.sim.state import State

_MOST_PATHS = 8
_MOST_STEPS = 3
"""How far the performer goes to keep its grip, before it looks for a new one."""
_LOOK_AHEAD = 1.2 * SHIFT
_DIRECTIONS = [pair for pair in product((0, -1, 1), repeat=2) if any(pair)]
"""As `lateral` and `straight`."""


def fetched(state: State, tool: str, name: str, place: Place, work: Work) -> list[str] | None:
    """Actions with the tool after which the object can be handled from the place, if any are found."""
    if tool not in state.layout.figures or name not in state.layout.figures:
        return None
    handling = Use(name, f"PushObject,objectId={state.setup.ids[name]}")
    for path in islice(ToolPaths(state.layout, tool, name, place), _MOST_PATHS):
        haul = _Haul(state, tool, place, work)
        if haul.follow(path) and find_motion(haul.rollout.state, handling, place, work):
            return haul.rollout.actions
        if work.is_spent:
            break
    return None


class _Slide(Use):
    """One `MoveObject`, in the direction that is nearest to `wanted`."""

    def __init__(self, tool: str, tool_id: str, wanted: Point2) -> None:
        super().__init__(tool, f"MoveObject,objectId={tool_id}")
        self._wanted = wanted

    def action_at(self, pose: Pose) -> str:
        lateral, straight = min(_DIRECTIONS, key=lambda pair: dist(shift_of(pose.heading, *pair)[::2], self._wanted))
        return f"{self._action},lateral={lateral},straight={straight}"


class _Haul:
    def __init__(self, state: State, tool: str, place: Place, work: Work) -> None:
        self.rollout = Rollout(state)
        self._tool, self._id, self._place, self._work = tool, state.setup.ids[tool], place, work
        self._margins = MARGINS[0]
        """Those of the present grip."""

    def follow(self, path: list[Waypoint]) -> bool:
        legs = pairwise(path)
        return all(self._turn(end.turn - start.turn) and self._slide(start.point, end.point) for start, end in legs)

    def _turn(self, angle: float) -> bool:
        twist = Use(self._tool, f"RotateObject,objectId={self._id},clockwise={angle > 0}")
        return all(self._act(twist) for _ in range(round(abs(angle) / TWIST)))

    def _slide(self, start: Point2, end: Point2) -> bool:
        length = dist(start, end)
        if length < SHIFT / 2:
            return True
        along_x, along_z = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        for _ in range(2 * ceil(length / SHIFT) + 2):
            x, _, z = self.rollout.state.layout.placements[self._tool].position
            done = (x - start[0]) * along_x + (z - start[1]) * along_z
            if done > length - SHIFT / 2:
                return True
            ahead = done + _LOOK_AHEAD
            wanted = start[0] + along_x * ahead - x, start[1] + along_z * ahead - z
            if not self._act(_Slide(self._tool, self._id, wanted)):
                break
        return False

    def _act(self, goal: Use) -> bool:
        state = self.rollout.state
        self._work.count_try(goal)
        for steps in self._few_steps() if state.pose.feet == self._place.level else ():
            if motion := goal.finish_as_facing(state, steps, self._margins):
                return self.rollout.perform(motion.actions)
        motion = find_motion(state, goal, self._place, self._work)
        if motion is None:
            return False
        there = Motion(motion.pose)
        self._margins = next((it for it in MARGINS if goal.finish_as_facing(state, there, it)), MARGINS[-1])
        return self.rollout.perform(motion.actions)

    def _few_steps(self) -> Iterator[Motion]:
        """Standing still, and then each pose that is a few safe steps away, nearest first."""
        layout, pose = self.rollout.state.layout, self.rollout.state.pose
        motions, seen = [Motion(pose)], {lattice_key(pose)}
        yield motions[0]
        near = [solid for solid in barriers_at(layout, pose.feet) if solid.distance(pose.x, pose.z) < 1]
        corridor = Corridor({pose.feet: near}, self._margins.clearance)
        for motion in motions:  # it grows on the way
            for move, direction in MOVES.items() if len(motion.actions) < _MOST_STEPS else ():
                after = walk(layout, motion.pose, direction)
                if isinstance(after, Pose) and lattice_key(after) not in seen and corridor.allows(motion.pose, after):
                    seen.add(lattice_key(after))
                    motions.append(motion.then(after, move))
                    yield motions[-1]
