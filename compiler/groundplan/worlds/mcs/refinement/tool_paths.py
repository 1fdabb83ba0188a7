"""Paths along which a tool pushes or pulls an object into reach.

A path has two parts. The *transfer* brings the tool up to the object without touching it: a slide, one turn, and
another slide. In the *stroke*, a side of the tool then moves squarely against the object, in a straight line, until the
object is near the floor that the performer can walk on. Any side will do, so one search covers pushing with an end,
sweeping with a flank and pulling with the inside of a hook.

The slides are found in the tool's configuration space. At one heading, the tool's origin may be wherever the tool is
clear of the obstacles and some part of it is within the performer's grasp. Both sets are Minkowski sums with the
tool's shape, so they are polygons, and routes through them are found as the performer's own are.

The performer's body is left out here. `hauling` finds out whether it can follow a path.
"""

from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise, product
from math import dist, remainder

import numpy as np
import shapely
from msgspec import Struct
from shapely.affinity import rotate, translate
from shapely.geometry.base import BaseGeometry

from groundplan.worlds.mcs.encoding.free_space import Region, barriers_at, footprint, layer_of, outline, rings
from groundplan.worlds.mcs.encoding.places import Place
from groundplan.worlds.mcs.encoding.routes import route_within
from groundplan.worlds.mcs.refinement.motion_goals import MARGINS
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.shoving import SHIFT, TWIST
from groundplan.worlds.mcs.sim.solids import Point2, Solid, turned

_GRASP = 0.75
"""How far from the performer's free space the tool may be."""
_FETCHED = 0.6
"""How near to that space a stroke brings the object, at the least."""
_FOLLOW_THROUGH = (0.5, 0.2, 0.0)
"""How much further it goes. The first that there is room for is taken."""
_CLEARANCE = 0.08
"""Between the tool and an obstacle. MCS's guide rails leave 0.1."""
_RUN_UP = 0.25
"""The gap between the tool and the object where a stroke begins."""
_INSET = 0.45
"""How far from the end of a long side the object is met."""
_PIVOT_SPACING = 0.75
_MOST_PIVOTS = 3
_TURN_COST = 0.05
"""The distance that the tool slides in the steps that one degree of a turn takes."""


class Waypoint(Struct, frozen=True):
    """A pose of the tool. `turn` is in degrees to the right of the heading that it has at first."""

    point: Point2
    turn: float


class _Pad(Struct, frozen=True):
    """A point of an outline at which things may meet, with the outward normal there."""

    point: Point2
    normal: Point2


class _Stroke(Struct, frozen=True):
    start: Waypoint
    direction: Point2
    length: float

    def end(self, further: float) -> Point2:
        return _along(self.start.point, self.direction, self.length + further)


class ToolPaths:
    def __init__(self, layout: Layout, tool: str, name: str, place: Place) -> None:
        """`name` is the object to be fetched, and `place` where the performer is to stay."""
        self._layout, self._tool, self._name = layout, tool, name
        x, _, z = layout.placements[tool].position
        self._origin = x, z
        self._object = footprint(layout.figures[name])
        bare = layout.updated([tool, name, *layout.load(tool), *layout.load(name)], shown=False)
        pieces = shapely.get_parts(layer_of(bare, 0.0, MARGINS[1].route, rounded=False).area)
        self._floor = shapely.union_all([piece for piece in pieces if piece.intersects(place.area)])
        self._grasped = self._floor.buffer(_GRASP, quad_segs=2)
        self._obstacles = shapely.union_all([outline(it) for it in barriers_at(bare, 0.0) if it.owner != "lava"])
        self._region, self._needed = cache(self._find_region), cache(self._find_needed)

    def __iter__(self) -> Iterator[list[Waypoint]]:
        """The paths, by an estimate of their steps. Each begins with the tool's present pose."""
        for stroke in sorted(self._strokes(), key=self._estimate):
            end = self._end_of(stroke)
            if end and (transfer := self._transfer(stroke.start)):
                yield [*transfer, Waypoint(end, stroke.start.turn)]

    def _strokes(self) -> Iterator[_Stroke]:
        """Those that would bring the object near, whether or not the tool can make them."""
        figures = self._layout.figures
        for turn in self._turns():
            for pad in (pad for bar in figures[self._tool].parts for pad in _pads(bar)):
                direction = _turned(pad.normal, turn)
                arm = _turned((pad.point[0] - self._origin[0], pad.point[1] - self._origin[1]), turn)
                if (needed := self._needed((round(direction[0], 6), round(direction[1], 6)))) is None:
                    continue
                for contact in self._contacts(direction):
                    start = _along(_along(contact, direction, -_RUN_UP), arm, -1)
                    yield _Stroke(Waypoint(start, turn), direction, _RUN_UP + needed)

    def _turns(self) -> list[float]:
        """None, and those that bring the tool square or diagonal to the room, or square to the object."""
        placements = self._layout.placements
        heading, other = placements[self._tool].rotation[1], placements[self._name].rotation[1]
        wanted = [heading, *range(0, 360, 45), *(other + quarter for quarter in range(0, 360, 90))]
        return list(dict.fromkeys(TWIST * round(remainder(each - heading, 360) / TWIST) for each in wanted))

    def _contacts(self, direction: Point2) -> Iterator[Point2]:
        """The points of the object that squarely face a side which moves in this direction."""
        for part in self._layout.figures[self._name].parts:
            if part.shape != "box":
                yield _along((part.x, part.z), direction, -part.half_x)
            else:
                yield from (pad.point for pad in _pads(part) if np.dot(pad.normal, direction) < -0.99)

    def _find_needed(self, direction: Point2) -> float | None:
        """How far the object must go in this direction to come near the floor. None if something stops it first."""
        farthest = 2 * (self._layout.room.half_x + self._layout.room.half_z)
        distance = 0.0
        while distance < farthest:
            there = translate(self._object, *_along((0, 0), direction, distance))
            gap, room = there.distance(self._floor), there.distance(self._obstacles)
            if gap <= _FETCHED:
                return distance
            if not room:
                return None
            distance += max(min(gap - _FETCHED, room), SHIFT / 2)  # nothing can happen any sooner
        return None

    def _estimate(self, stroke: _Stroke) -> float:
        """A slanting stroke counts double, since a small error then moves its end a long way along an edge."""
        slant = 2 if min(map(abs, stroke.direction)) > 0.1 else 1
        return dist(self._origin, stroke.start.point) + _TURN_COST * abs(stroke.start.turn) + slant * stroke.length

    def _end_of(self, stroke: _Stroke) -> Point2 | None:
        """Where the tool ends the stroke, if it stays clear and within grasp all the way."""
        region = self._region(stroke.start.turn, False)
        for further in _FOLLOW_THROUGH:
            there = translate(self._object, *_along((0, 0), stroke.direction, stroke.length + further - _RUN_UP))
            is_fetched = there.distance(self._floor) <= _FETCHED and there.distance(self._obstacles) > _CLEARANCE
            if is_fetched and region.roomy.covers(shapely.LineString([stroke.start.point, stroke.end(further)])):
                return stroke.end(further)
        return None

    def _transfer(self, goal: Waypoint) -> list[Waypoint] | None:
        before, after = self._region(0.0, True), self._region(goal.turn, True)
        if before.area.is_empty or not after.holds(goal.point):
            return None
        start = before.nearest(self._origin)  # the tool may lie nearer to an obstacle than a path goes
        for pivot in islice(self._pivots(start, goal), _MOST_PIVOTS):
            first, second = route_within(before, start, pivot), route_within(after, pivot, goal.point)
            if first and second:
                slides = [Waypoint(point, 0.0) for point in (self._origin, *first)]
                return [*slides, *(Waypoint(point, goal.turn) for point in second)]
        return None

    def _pivots(self, start: Point2, goal: Waypoint) -> Iterator[Point2]:
        """Points at which the tool has room for its turn and stays within grasp, by the detour that they take."""
        if not goal.turn:
            yield start
            return
        before, after = self._region(0.0, True), self._region(goal.turn, True)
        turns = np.linspace(0, goal.turn, round(abs(goal.turn) / TWIST) + 1)
        shapes = [shapely.union_all(self._bars(turn)) for turn in turns]
        swept = shapely.union_all(shapes).buffer(2 * _CLEARANCE, quad_segs=1)
        blocked = self._obstacles.union(self._object)
        room = self._layout.room
        xs, zs = (np.arange(-half, half, _PIVOT_SPACING).tolist() for half in (room.half_x, room.half_z))
        points = [start, goal.point, *product(xs, zs)]
        for point in sorted(points, key=lambda point: round(dist(start, point) + dist(point, goal.point), 6)):
            is_free = before.holds(point) and after.holds(point) and not translate(swept, *point).intersects(blocked)
            if is_free and all(translate(shape, *point).intersects(self._floor) for shape in shapes[1:-1]):
                yield point

    def _bars(self, turn: float) -> list[BaseGeometry]:
        """The tool's bars after the turn, with its origin at (0, 0)."""
        bars = self._layout.figures[self._tool].parts
        return [rotate(translate(outline(bar), -self._origin[0], -self._origin[1]), -turn, (0, 0)) for bar in bars]

    def _find_region(self, turn: float, avoids_object: bool) -> Region:
        """Where the tool's origin may be after the turn."""
        room, bars = self._layout.room, self._bars(turn)
        if avoids_object:
            touching = _touching(self._object, bars).buffer(2 * _CLEARANCE, join_style="mitre")
            return Region(self._region(turn, False).area.difference(touching))
        inside = shapely.box(-room.half_x, -room.half_z, room.half_x, room.half_z)
        blocked = _touching(self._obstacles, bars).buffer(_CLEARANCE, join_style="mitre")
        return Region(_touching(self._grasped, bars).intersection(inside).difference(blocked))


def _touching(area: BaseGeometry, bars: list[BaseGeometry]) -> BaseGeometry:
    """The shifts after which some bar meets the area. That is the Minkowski sum of the area and the mirrored bars.

    For a convex bar it is the area shifted by one corner, together with what the bar covers along each edge.
    """
    edges = np.array([edge for ring in rings(area) for edge in pairwise([*ring, ring[0]])]).reshape(-1, 2, 1, 2)
    pieces: list[BaseGeometry] = []
    for bar in bars:
        corners = -shapely.get_coordinates(bar)[:4]
        pieces.append(translate(area, *corners[0]))
        pieces.extend(shapely.convex_hull(shapely.linestrings((edges + corners).reshape(-1, 8, 2))))
    return shapely.union_all(pieces, grid_size=1e-6)


def _pads(bar: Solid) -> Iterator[_Pad]:
    """The middle of each side, and a point towards either end of a long one."""
    for start, end in pairwise([*bar.corners(), bar.corners()[0]]):
        length = dist(start, end)
        along = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        offsets = (length / 2, _INSET, length - _INSET) if length > 3 * _INSET else (length / 2,)
        yield from (_Pad(_along(start, along, offset), (along[1], -along[0])) for offset in offsets)


def _along(point: Point2, direction: Point2, distance: float) -> Point2:
    return point[0] + direction[0] * distance, point[1] + direction[1] * distance


def _turned(vector: Point2, angle: float) -> Point2:
    x, _, z = turned((vector[0], 0, vector[1]), (0, angle, 0))
    return x, z
