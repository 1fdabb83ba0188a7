"""The free space: where the performer's centre may be, at each height that it can get to.

This is the configuration space of a disc. Each barrier's outline is grown by the clearance to be kept, and the result
is cut out of the floor. The performer can then be treated as a point, and any line within what is left can be walked.

Platforms make the room a stack of *layers*, one for each height. There are two ways between layers. A *descent* is a
straight step off an edge, which cannot be undone. A *climb* is a straight walk along a ramp, which can be taken either
way. Layers that are higher than both the performer and every ramp are left out.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, pairwise
from math import ceil, copysign, dist
from threading import get_ident

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from groundplan.worlds.mcs.sim.body import HEIGHT, STEP_UP, Pose
from groundplan.worlds.mcs.sim.figures import Figure
from groundplan.worlds.mcs.sim.layout import FLOOR, Layout, tile
from groundplan.worlds.mcs.sim.solids import Point2, Solid

EDGE_MARGIN = 0.15
"""How far a route on a platform stays from its edge."""
_EDGE_SPACING = 0.12
_DESCENT_SPACING = 0.3
_MOST_DESCENTS = 40
"""For each side of a platform."""
_STEEPEST_CLIMB = 1.001
"""45 degrees: the steepest ramp that a recording shows to be climbed."""
_OCTAGON = 1.083
"""The radius of the regular octagon that holds a circle of radius 1."""
_TINY = 1e-3


class Spot(Struct, frozen=True, order=True):
    """A point of a layer. `level` is the layer's height."""

    level: float
    x: float
    z: float

    @property
    def point(self) -> Point2:
        return self.x, self.z


class Corner(Struct, frozen=True):
    """A corner of an obstacle, which juts into the free space."""

    spot: Spot
    sides: tuple[Point2, Point2]
    """The two that meet in it, as vectors."""


class Region:
    """Where a point may be, at one height."""

    def __init__(self, area: BaseGeometry, level: float = 0.0) -> None:
        self.level, self.area = level, area.simplify(_TINY / 10)
        self.roomy = _grown(self.area, _TINY)
        """A hair wider than `area`, so that it holds a line along the boundary."""
        shapely.prepare(self.roomy)

    def holds(self, point: Point2) -> bool:
        return bool(shapely.contains_xy(self.roomy, *point))

    def held(self, points: Sequence[Point2]) -> list[Point2]:
        """Those that it holds."""
        return list(compress(points, shapely.contains_xy(self.roomy, points))) if points else []

    def holds_line(self, start: Point2, end: Point2) -> bool:
        return start == end or bool(shapely.covers(self.roomy, shapely.linestrings([start, end])))

    def nearest(self, point: Point2) -> Point2:
        """The point itself if the area holds it, or else the area's nearest. The area must not be empty."""
        if self.holds(point):
            return point
        x, z = shapely.shortest_line(self.area, shapely.Point(point)).coords[0]
        return x, z

    @cached_property
    def corners(self) -> list[Corner]:
        found = []
        for ring in rings(self.area):
            for index, (x, z) in enumerate(ring):
                before, after = ((u - x, v - z) for u, v in (ring[index - 1], ring[(index + 1) % len(ring)]))
                if before[0] * after[1] - before[1] * after[0] > 0:  # the boundary turns right, around an obstacle
                    found.append(Corner(Spot(self.level, x, z), (before, after)))
        return found


class _Storey(Struct, frozen=True):
    """All of a layout that bears on the free space at one height."""

    level: float
    half_x: float
    half_z: float
    barriers: tuple[Solid, ...]
    platforms: tuple[Solid, ...]


class Layer(Region):
    """The free space at one height: on the floor, whose level is 0, or on the tops of platforms."""

    def __init__(self, storey: _Storey, clearance: float, rounded: bool) -> None:
        level, self.barriers, self.platforms = storey.level, storey.barriers, storey.platforms
        self.blocked = shapely.union_all([_kept_clear(solid, clearance, rounded) for solid in self.barriers])
        if level:
            # Each platform is grown by a hair, so that those which touch become one surface.
            self.surface = shapely.union_all([_grown(outline(solid), _TINY) for solid in self.platforms])
        else:
            self.surface = shapely.box(-storey.half_x, -storey.half_z, storey.half_x, storey.half_z)
        inner = _grown(self.surface, -EDGE_MARGIN) if level else self.surface
        super().__init__(inner.difference(self.blocked), level)

    @cached_property
    def pieces(self) -> list[BaseGeometry]:
        """The area's connected parts. Each is grown by a hair, so that it holds the spots on its boundary."""
        return [part.buffer(0.002) for part in shapely.get_parts(self.area) if not part.is_empty]


@lru_cache(maxsize=256)
def edge_near(layer: Layer, solid: Solid, distance: float) -> tuple[Point2, ...]:
    """Points of the layer's boundary near the solid. If it is in or behind something, one gets no nearer to it."""
    edge = layer.area.boundary.intersection(outline(solid).buffer(distance)) if layer.area else layer.area
    return tuple((x, z) for x, z in shapely.get_coordinates(shapely.segmentize(edge, _EDGE_SPACING)).tolist())


def layer_of(layout: Layout, level: float, clearance: float, rounded: bool) -> Layer:
    """Most steps, and most tasks in one scene, leave the barriers as they are. So recent layers are kept."""
    platforms = tuple(it for it in _flat_solids(layout) if level and same_level(it.top, level))
    storey = _Storey(level, layout.room.half_x, layout.room.half_z, tuple(barriers_at(layout, level)), platforms)
    return _layer(storey, clearance, rounded, get_ident())


@lru_cache(maxsize=128)
def _layer(storey: _Storey, clearance: float, rounded: bool, thread: int) -> Layer:
    """Threads must not share a prepared geometry, so each has its own."""
    return Layer(storey, clearance, rounded)


@lru_cache(maxsize=2048)
def _kept_clear(solid: Solid, clearance: float, rounded: bool) -> BaseGeometry:
    """Square corners give routes fewer turns; rounded ones let them through diagonal gaps."""
    return outline(solid).buffer(clearance, quad_segs=3, join_style="round" if rounded else "mitre")


class FreeSpace:
    """The layers for a performer at the height `feet`, with every barrier grown by `clearance`."""

    def __init__(self, layout: Layout, feet: float, clearance: float, rounded: bool) -> None:
        self._clearance, self._ramps = clearance, ramps_of(layout)
        self.layers = {level: layer_of(layout, level, clearance, rounded) for level in _levels(layout, feet)}
        """Highest first."""

    def layer_at(self, level: float) -> Layer | None:
        return next((layer for layer in self.layers.values() if same_level(layer.level, level)), None)

    def spot_of(self, pose: Pose) -> Spot | None:
        """The free spot that is nearest to the pose, at its height. A pose may be nearer to a barrier than a route."""
        layer = self.layer_at(pose.feet)
        if layer is None or layer.area.is_empty:
            return None
        return Spot(layer.level, *layer.nearest(pose.point))

    @cached_property
    def descents(self) -> list[tuple[Spot, Spot]]:
        """Straight steps off a platform, each from a free spot on it to a free spot below."""
        found = []
        for layer in list(self.layers.values())[:-1]:  # the last is the floor
            below = [other for other in self.layers.values() if other.level < layer.level]
            for inner, outer in _crossings(layer.surface, self._clearance + 0.02):
                landing = next((other for other in below if other.holds(outer)), None)
                if landing and layer.holds(inner) and not layer.blocked.intersects(shapely.LineString([inner, outer])):
                    found.append((Spot(layer.level, *inner), Spot(landing.level, *outer)))
        return found

    @cached_property
    def climbs(self) -> dict[tuple[Spot, Spot], Solid]:
        """Straight walks between a free spot at a ramp's foot and one past its top, up and down, each with its ramp."""
        found = {}
        for ramp in self._ramps:
            lower, upper = self.layer_at(ramp.bottom), self.layer_at(ramp.top)
            if lower is None or upper is None or lower is upper:
                continue
            barriers = [outline(solid) for solid in barriers_beside(ramp, lower, upper)]
            for foot, head in _lanes(ramp, self._clearance + 0.02):
                is_clear = min(shapely.distance(shapely.LineString([foot, head]), barriers)) >= self._clearance
                if is_clear and lower.holds(foot) and upper.holds(head):
                    low, high = Spot(lower.level, *foot), Spot(upper.level, *head)
                    found[low, high] = found[high, low] = ramp
        return found


def ramps_of(layout: Layout) -> list[Solid]:
    """Those that can be climbed."""
    return [solid for solid in layout.obstacles if 0 < abs(solid.slope) <= _STEEPEST_CLIMB]


def barriers_beside(ramp: Solid, *layers: Layer) -> list[Solid]:
    """What to keep clear of on a ramp between these layers: all their barriers but the ramp and what it leads onto."""
    underfoot = [ramp, *(platform for layer in layers for platform in layer.platforms)]
    return [solid for layer in layers for solid in layer.barriers if solid not in underfoot]


def same_level(a: float, b: float) -> bool:
    """Whether the performer can walk from one height to the other and back."""
    return abs(a - b) <= STEP_UP


@lru_cache(maxsize=2048)
def outline(solid: Solid) -> shapely.Polygon:
    """The footprint as a polygon. A round one becomes an octagon, which gives routes few corners to consider."""
    if solid.shape == "box":
        return shapely.Polygon(solid.corners())
    return shapely.Point(solid.x, solid.z).buffer(_OCTAGON * solid.half_x, quad_segs=2)


@lru_cache(maxsize=1024)
def footprint(figure: Figure) -> BaseGeometry:
    return shapely.union_all([outline(part) for part in figure.parts])


def rings(area: BaseGeometry) -> Iterator[list[Point2]]:
    """Each boundary of the area, with the area on its left. The first point is not repeated."""
    for part in shapely.get_parts(shapely.orient_polygons(area)):
        if isinstance(part, shapely.Polygon) and not part.is_empty:
            for ring in part.exterior, *part.interiors:
                yield [(x, z) for x, z in ring.coords[:-1]]


def _grown(area: BaseGeometry, distance: float) -> BaseGeometry:
    return area.buffer(distance, join_style="mitre")


def _flat_solids(layout: Layout) -> Iterable[Solid]:
    return (it for it in layout.obstacles if it.owner in layout.things and not it.slope and it.shape != "ball")


def _levels(layout: Layout, feet: float) -> list[float]:
    """The heights of the layers, highest first: the performer's own, the tops of structures, and the floor's."""
    if feet < -STEP_UP:  # a hole cannot be left
        return []
    levels = [feet] if feet > STEP_UP else []
    highest = max([feet, *(ramp.top + STEP_UP for ramp in ramps_of(layout))])
    tops = {solid.top for solid in _flat_solids(layout) if layout.things[solid.owner].config.structure}
    for top in sorted(tops, reverse=True):
        if top <= highest and not any(same_level(top, level) for level in (*levels, 0.0)):
            levels.append(top)
    return [*sorted(levels, reverse=True), 0.0]


def barriers_at(layout: Layout, level: float) -> Iterator[Solid]:
    """What a body at this height must keep clear of. It walks over a mat, but not over a toy."""
    for solid in *layout.obstacles, *layout.light:
        is_moveable = solid.owner in layout.things and layout.things[solid.owner].moveable
        underfoot = level + (_TINY if is_moveable else STEP_UP)
        if solid.owner != FLOOR and solid.top > underfoot and solid.bottom < level + HEIGHT + STEP_UP:
            yield solid
    if not level:
        yield from layout.room.lava
        yield from (tile("a hole", cell) for cell in sorted(layout.room.holes))


def _lanes(ramp: Solid, beyond: float) -> Iterator[tuple[Point2, Point2]]:
    """Pairs of points `beyond` the ramp's lower and upper ends, on lines along it: the middle, and one to each side."""
    uphill = copysign(ramp.half_z + beyond, ramp.slope)
    aside = max(ramp.half_x - 2 * beyond, 0.0)
    for u in dict.fromkeys((0.0, -aside, aside)):
        yield ramp.world(u, -uphill), ramp.world(u, uphill)


def _crossings(surface: BaseGeometry, beyond: float) -> Iterator[tuple[Point2, Point2]]:
    """Pairs of points across the surface's edge: one just inside the edge margin, and one `beyond` the edge."""
    within = EDGE_MARGIN + 0.01
    for ring in rings(surface.simplify(2 * _TINY)):
        for (x0, z0), (x1, z1) in pairwise([*ring, ring[0]]):
            length = dist((x0, z0), (x1, z1))
            wanted = min(ceil(length / _DESCENT_SPACING), _MOST_DESCENTS)
            count = wanted if wanted % 2 else wanted + 1  # an odd number has one in the middle of the side
            out_x, out_z = (z1 - z0) / length, (x0 - x1) / length  # the outward normal
            for index in range(count):
                share = (index + 0.5) / count
                x, z = x0 + (x1 - x0) * share, z0 + (z1 - z0) * share
                yield (x - out_x * within, z - out_z * within), (x + out_x * beyond, z + out_z * beyond)
