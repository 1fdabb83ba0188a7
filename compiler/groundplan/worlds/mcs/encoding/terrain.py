"""Where the performer's centre may be: the free area at each height, and the edges that it can step off."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from math import ceil, dist

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from groundplan.worlds.mcs.sim.body import HEIGHT, STEP_UP, Pose
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.room import FLOOR, HOLE_DEPTH
from groundplan.worlds.mcs.sim.solids import Point2, Solid

EDGE_MARGIN = 0.15
"""How far a route on a platform stays from its edge."""
_EDGE_SPACING = 0.12
_DESCENT_SPACING = 0.3
_MOST_DESCENTS = 40
"""For each side of a platform."""
_TINY = 1e-3


class Spot(Struct, frozen=True, order=True):
    level: float
    x: float
    z: float

    @property
    def point(self) -> Point2:
        return self.x, self.z


class Deck:
    """The floor, or the tops of the platforms of one height."""

    def __init__(self, layout: Layout, level: float, clearance: float, rounded: bool) -> None:
        self.level = level
        self.barriers = list(_barriers(layout, level))
        self.platforms = [it for it in _flat_solids(layout) if level and abs(it.top - level) <= STEP_UP]
        # Square corners give routes fewer turns; rounded ones let them through diagonal gaps.
        outlines = [outline(solid) for solid in self.barriers]
        self.blocked = shapely.union_all(
            shapely.buffer(outlines, clearance, quad_segs=3, join_style="round" if rounded else "mitre")
        )
        room = layout.room
        self.surface: BaseGeometry = shapely.box(-room.half_x, -room.half_z, room.half_x, room.half_z)
        inner: BaseGeometry = self.surface
        if level:
            self.surface = shapely.union_all([_grown(outline(solid), _TINY) for solid in self.platforms])
            inner = _grown(self.surface, -EDGE_MARGIN)
        self.area = inner.difference(self.blocked).simplify(_TINY / 10)
        self.roomy = _grown(self.area, _TINY)
        """A hair wider than `area`, so that it holds a line along the boundary."""
        shapely.prepare(self.roomy)

    def holds(self, point: Point2) -> bool:
        return bool(shapely.contains_xy(self.roomy, *point))

    def edge_near(self, solid: Solid, distance: float) -> list[Point2]:
        """Points along the area's boundary: as near as one gets to a thing that is in or behind another."""
        edge = self.area.boundary.intersection(outline(solid).buffer(distance)) if self.area else self.area
        return [(x, z) for x, z in shapely.get_coordinates(shapely.segmentize(edge, _EDGE_SPACING)).tolist()]


class Terrain:
    """The decks at and below a height, with everything on them grown by `clearance`."""

    def __init__(self, layout: Layout, feet: float, clearance: float, rounded: bool) -> None:
        self._clearance = clearance
        self.decks = {level: Deck(layout, level, clearance, rounded) for level in _levels(layout, feet)}
        """Highest first."""

    def spot_of(self, pose: Pose) -> Spot | None:
        """The free spot that is nearest to the pose, at its height."""
        deck = next((deck for deck in self.decks.values() if is_at(pose, deck.level)), None)
        if deck is None or deck.area.is_empty:
            return None
        if deck.holds((pose.x, pose.z)):
            return Spot(deck.level, pose.x, pose.z)
        x, z = shapely.shortest_line(deck.area, shapely.Point(pose.x, pose.z)).coords[0]
        return Spot(deck.level, x, z)

    @cached_property
    def descents(self) -> list[tuple[Spot, Spot]]:
        """Straight steps off a platform, each from a free spot on it to a free spot below."""
        found = []
        for deck in self.decks.values():
            below = [other for other in self.decks.values() if other.level < deck.level]
            for inner, outer in _crossings(deck.surface, self._clearance + 0.02) if below else ():
                landing = next((other for other in below if other.holds(outer)), None)
                if landing and deck.holds(inner) and not deck.blocked.intersects(shapely.LineString([inner, outer])):
                    found.append((Spot(deck.level, *inner), Spot(landing.level, *outer)))
        return found


def is_at(pose: Pose, level: float) -> bool:
    return abs(pose.feet - level) <= STEP_UP


def outline(solid: Solid) -> shapely.Polygon:
    if solid.shape == "box":
        return shapely.Polygon(solid.corners())
    octagon = 1.083 * solid.half_x  # the one that holds the circle
    return shapely.Point(solid.x, solid.z).buffer(octagon, quad_segs=2)


def rings(area: BaseGeometry) -> Iterator[list[Point2]]:
    """Each boundary of the area, with the area on its left. The first point is not repeated."""
    for part in shapely.get_parts(shapely.orient_polygons(area)):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            for ring in part.exterior, *part.interiors:
                yield [(x, z) for x, z in ring.coords[:-1]]


def _grown(area: BaseGeometry, distance: float) -> BaseGeometry:
    return area.buffer(distance, join_style="mitre")


def _is_fixed(layout: Layout, solid: Solid) -> bool:
    return solid.owner not in layout.things or not layout.things[solid.owner].moveable


def _flat_solids(layout: Layout) -> Iterable[Solid]:
    return (it for it in layout.obstacles if it.owner in layout.things and not it.slope and it.shape != "ball")


def _levels(layout: Layout, feet: float) -> list[float]:
    if feet < -STEP_UP:  # a hole cannot be left
        return []
    levels = [feet] if feet > STEP_UP else []
    tops = {solid.top for solid in _flat_solids(layout) if layout.things[solid.owner].config.structure}
    for top in sorted(tops, reverse=True):
        if levels and STEP_UP < top < levels[-1] - STEP_UP:
            levels.append(top)
    return [*levels, 0.0]


def _barriers(layout: Layout, level: float) -> Iterator[Solid]:
    """What a body at this height must keep clear of. It walks over a mat, but not over a toy."""
    for solid in *layout.obstacles, *layout.light:
        underfoot = level + (STEP_UP if _is_fixed(layout, solid) else _TINY)
        if solid.owner != FLOOR and solid.top > underfoot and solid.bottom < level + HEIGHT + STEP_UP:
            yield solid
    if not level:
        yield from layout.room.lava
        yield from (Solid("a hole", x, z, 0.5, 0.5, -HOLE_DEPTH, 0.0) for x, z in sorted(layout.room.holes))


def _crossings(surface: BaseGeometry, beyond: float) -> Iterator[tuple[Point2, Point2]]:
    """Pairs of points that face each other across the surface's edge."""
    within = EDGE_MARGIN + 0.01
    for ring in rings(surface.simplify(2 * _TINY)):
        for (x0, z0), (x1, z1) in pairwise([*ring, ring[0]]):
            length = dist((x0, z0), (x1, z1))
            count = min(ceil(length / _DESCENT_SPACING), _MOST_DESCENTS) | 1
            out_x, out_z = (z1 - z0) / length, (x0 - x1) / length
            for index in range(count):
                share = (index + 0.5) / count
                x, z = x0 + (x1 - x0) * share, z0 + (z1 - z0) * share
                yield (x - out_x * within, z - out_z * within), (x + out_x * beyond, z + out_z * beyond)
