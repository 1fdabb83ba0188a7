"""Estimates of the steps that it takes to walk from one object to another. They are the costs of the rules' `walk`.

Each object gets one *anchor*: the free spot nearest to its side that faces the start. A distance is the length of the
shortest route between two anchors, in strides, plus the steps of the turn before it.

Routes go round walls, furniture, holes and lava, and through doors, open or not. They ignore what can be picked up, and
an object that a plan moves keeps its first anchor. Where no route is found, the straight line is taken: a distance
only ranks plans, and never rules one out.
"""

from functools import cache
from math import ceil, dist, remainder

from groundplan.model.scene import AGENT
from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot
from groundplan.worlds.mcs.encoding.routes import RouteLengths
from groundplan.worlds.mcs.sim.body import EARLY_STRIDE, NOMINAL_RADIUS, STEP_UP, STRIDE, Pose
from groundplan.worlds.mcs.sim.solids import bearing
from groundplan.worlds.mcs.sim.state import State

_DEGREES_PER_TURN = 10
"""In the latest action set. In the early one, any turn is one step."""


class Distances:
    def __init__(self, state: State) -> None:
        self._layout, self._start = state.layout, state.pose
        self._is_early = state.action_set.is_early
        self._stride = EARLY_STRIDE if self._is_early else STRIDE
        passable = [name for name, thing in state.layout.things.items() if thing.pickupable or thing.is_door]
        bare = state.layout.updated(passable, shown=False)
        self._space = FreeSpace(bare, state.pose.feet, NOMINAL_RADIUS, rounded=False)
        self.steps = cache(self._steps)
        """From one object to another. `agent` stands for where the performer starts."""
        self._anchor = cache(self._find_anchor)
        self._lengths = RouteLengths(self._space, lambda: map(self._anchor, [AGENT, *state.layout.things]))

    def _steps(self, origin: str, target: str) -> int:
        start, end = self._anchor(origin), self._anchor(target)
        length = self._lengths.between(start, end)
        if length is None:
            length = dist(start.point, end.point)
        return ceil(length / self._stride) + self._steps_to_turn(origin, start, end)

    def _steps_to_turn(self, origin: str, start: Spot, end: Spot) -> int:
        """At least 1. The performer's heading is known only at the start, and elsewhere a right angle is assumed."""
        if self._is_early or start == end:
            return 1
        degrees = 90.0
        if origin == AGENT:
            degrees = abs(remainder(bearing(start.point, end.point) - self._start.heading, 360))
        return 1 + round(degrees / _DEGREES_PER_TURN)

    def _find_anchor(self, name: str) -> Spot:
        pose = self._start
        if figure := self._layout.figures.get(self._holder_of(name)):
            levels_below = (level for level in self._space.layers if level <= figure.box.bottom + STEP_UP)
            pose = Pose(*figure.box.nearest(pose.x, pose.z), feet=next(levels_below, 0.0))
        return self._space.spot_of(pose) or Spot(pose.feet, pose.x, pose.z)

    def _holder_of(self, name: str) -> str:
        """What one walks to for the object: the container that it is in, the agent that has it, or else itself."""
        placement = self._layout.placements.get(name)
        if placement and placement.bearer:
            return placement.bearer
        if placement and placement.support and placement.relation == "inside":
            return self._holder_of(placement.support)
        return name
