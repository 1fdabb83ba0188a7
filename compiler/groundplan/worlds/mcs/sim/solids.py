"""Upright boxes, cylinders, balls and ramps: the shapes that collision and sight are computed on.

Coordinates are Unity's. y is up, so a point of the floor is (x, z). Heading 0 faces +z and heading 90 faces +x.

Every solid is a footprint on the floor, turned about y only, between two heights. That makes most questions
two-dimensional: a point is taken into the solid's own frame (u to its right, v to its front), where the footprint is
an axis-aligned rectangle or a circle about the origin.
"""

from math import atan2, cos, degrees, dist, hypot, inf, radians, sin, sqrt

from msgspec import Struct

Vector = tuple[float, float, float]
Point2 = tuple[float, float]


def turned(vector: Vector, rotation: Vector) -> Vector:
    """The vector after Unity's Euler rotation: about z, then x, then y."""
    x, y, z = vector
    if rotation[2]:
        s, c = sin(radians(rotation[2])), cos(radians(rotation[2]))
        x, y = x * c - y * s, x * s + y * c
    if rotation[0]:
        s, c = sin(radians(rotation[0])), cos(radians(rotation[0]))
        y, z = y * c - z * s, y * s + z * c
    s, c = sin(radians(rotation[1])), cos(radians(rotation[1]))
    return x * c + z * s, y, z * c - x * s


def swung(point: Vector, pivot: Vector, angle: float) -> Vector:
    """The point after a turn to the right about the upright axis through the pivot."""
    return plus(pivot, turned(minus(point, pivot), (0, angle, 0)))


def plus(a: Vector, b: Vector) -> Vector:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Vector, b: Vector) -> Vector:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def times(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


def clamp(value: float, limit: float) -> float:
    """The number from -limit to limit that is nearest to the value. `min` and `max` are too slow here."""
    if value > limit:
        return limit
    return -limit if value < -limit else value


def bearing(start: Point2, end: Point2) -> float:
    """The heading, in degrees, that faces from one point to another."""
    return degrees(atan2(end[0] - start[0], end[1] - start[1]))


def distance_to_segment(point: Point2, start: Point2, end: Point2) -> float:
    x, z = point[0] - start[0], point[1] - start[1]
    dx, dz = end[0] - start[0], end[1] - start[1]
    share = (x * dx + z * dz) / (dx * dx + dz * dz or 1)
    if share <= 0:
        return hypot(x, z)
    if share >= 1:
        return hypot(x - dx, z - dz)
    return hypot(x - dx * share, z - dz * share)


class Solid(Struct, frozen=True):
    owner: str
    """The id of the object, or the name of the part of the room, that it belongs to."""
    x: float
    z: float
    half_x: float
    half_z: float
    bottom: float
    top: float
    sin: float = 0.0
    cos: float = 1.0
    """The sine and cosine of its heading."""
    shape: str = "box"
    """"box", or "round" (an upright cylinder) or "ball", whose radius is `half_x`."""
    slope: float = 0.0
    """For a ramp, the rise for each unit along its own +z."""

    @property
    def centre(self) -> Vector:
        return self.x, (self.bottom + self.top) / 2, self.z

    @property
    def radius(self) -> float:
        """The radius of a circle about the centre that holds the whole footprint."""
        return hypot(self.half_x, self.half_z)

    def local(self, x: float, z: float) -> Point2:
        """A point of the room, in the solid's own frame."""
        x, z = x - self.x, z - self.z
        return x * self.cos - z * self.sin, x * self.sin + z * self.cos

    def world(self, u: float, v: float) -> Point2:
        """A point of the solid's own frame, in the room."""
        return self.x + u * self.cos + v * self.sin, self.z - u * self.sin + v * self.cos

    def corners(self) -> list[Point2]:
        """The outline of the bounding box, from above."""
        u, v = self.half_x, self.half_z
        return [self.world(-u, -v), self.world(u, -v), self.world(u, v), self.world(-u, v)]

    def nearest(self, x: float, z: float) -> Point2:
        """The point of the footprint that is nearest to (x, z)."""
        u, v = self.local(x, z)
        if self.shape == "box":
            return self.world(clamp(u, self.half_x), clamp(v, self.half_z))
        share = self.half_x / max(hypot(u, v), self.half_x)
        return self.world(u * share, v * share)

    def distance(self, x: float, z: float) -> float:
        """From (x, z) to the footprint; 0 within it. Nothing is called more often, so `local` is written out."""
        x, z = x - self.x, z - self.z
        if self.shape != "box":
            return max(hypot(x, z) - self.half_x, 0.0)
        beside = abs(x * self.cos - z * self.sin) - self.half_x
        beyond = abs(x * self.sin + z * self.cos) - self.half_z
        if beside <= 0:
            return beyond if beyond > 0 else 0.0
        return hypot(beside, beyond) if beyond > 0 else beside

    def distance_3d(self, point: Vector) -> float:
        if self.shape == "ball":
            return max(dist(point, self.centre) - self.half_x, 0.0)
        x, y, z = point
        return hypot(self.distance(x, z), max(self.bottom - y, y - self.top, 0.0))

    def top_at(self, x: float, z: float) -> float:
        """The height of the top over (x, z). A ramp is as high as `top` at its upper end only."""
        if not self.slope:
            return self.top
        return self.top + self.slope * clamp(self.local(x, z)[1], self.half_z) - abs(self.slope) * self.half_z

    def entry(self, start: Vector, end: Vector) -> float:
        """How far along the segment, from 0 to 1, it first meets the solid; infinite if it misses.

        This is Cyrus-Beck clipping. A box or ramp is the intersection of six half-spaces, and each cuts a piece off
        one end of the segment. Whatever is left is inside. A cylinder counts as its bounding box.
        """
        if self.shape == "ball":
            return self._ball_entry(start, end)
        (u0, v0), (u1, v1) = self.local(start[0], start[2]), self.local(end[0], end[2])
        y0, y1 = start[1], end[1]
        level = self.top - abs(self.slope) * self.half_z  # the height of the top face over the centre
        first, last = 0.0, 1.0
        for before, after in (  # how far outside each face the two ends are
            (y0 - level - self.slope * v0, y1 - level - self.slope * v1),
            (u0 - self.half_x, u1 - self.half_x),
            (-u0 - self.half_x, -u1 - self.half_x),
            (v0 - self.half_z, v1 - self.half_z),
            (-v0 - self.half_z, -v1 - self.half_z),
            (self.bottom - y0, self.bottom - y1),
        ):
            if before > 0:
                if after > 0:
                    return inf
                first = max(first, before / (before - after))
            elif after > 0:
                last = min(last, before / (before - after))
        return first if first <= last else inf

    def _ball_entry(self, start: Vector, end: Vector) -> float:
        """The lesser root of the quadratic equation for a point of the segment that is on the sphere."""
        ray, offset = minus(end, start), minus(self.centre, start)
        length_squared, along = sum(times(ray, ray)), sum(times(ray, offset))
        discriminant = along * along - length_squared * (sum(times(offset, offset)) - self.half_x**2)
        if discriminant < 0 or not length_squared or along + sqrt(discriminant) < 0:
            return inf
        first = max((along - sqrt(discriminant)) / length_squared, 0.0)
        return first if first <= 1 else inf


def gap(a: Solid, b: Solid) -> float:
    """The distance between the outlines of two bounding boxes, from above; 0 if they overlap.

    Two rectangles are apart exactly if a side of one separates them (the separating axis theorem). The shortest line
    between them then ends at a corner of one or the other.
    """
    b_from_a = [a.local(x, z) for x, z in b.corners()]
    a_from_b = [b.local(x, z) for x, z in a.corners()]
    if not (_is_separated(a, b_from_a) or _is_separated(b, a_from_b)):
        return 0.0
    views = (a, b_from_a), (b, a_from_b)
    return min(hypot(u - clamp(u, box.half_x), v - clamp(v, box.half_z)) for box, points in views for u, v in points)


def _is_separated(box: Solid, points: list[Point2]) -> bool:
    """Whether the points, given in the box's frame, all lie beyond the same side of it."""
    us, vs = zip(*points, strict=True)
    return bool(min(us) > box.half_x or max(us) < -box.half_x or min(vs) > box.half_z or max(vs) < -box.half_z)


def penetration(a: Solid, b: Solid) -> float:
    """How deep two footprints are in each other: the shortest shift that would part them. Negative if they are apart.

    For two rectangles that is the least of their overlaps along the four directions of their sides.
    """
    if b.shape != "box":
        return b.half_x - a.distance(b.x, b.z)
    if a.shape != "box":
        return a.half_x - b.distance(a.x, a.z)
    overlaps = []
    for box, other in (a, b), (b, a):
        us, vs = zip(*(box.local(x, z) for x, z in other.corners()), strict=True)
        overlaps += [box.half_x - min(us), max(us) + box.half_x, box.half_z - min(vs), max(vs) + box.half_z]
    return float(min(overlaps))
