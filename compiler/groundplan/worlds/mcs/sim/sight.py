"""Whether the performer can see and reach an object, and what a ray from the camera meets.

MCS acts on an object only if it is visible and near. Visibility is sampled here, at a fixed set of points on the
object's surface. One point is enough if it is within reach along the floor, lies in the camera's field of view, and
has a line to the camera that no occluder cuts.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product
from math import cos, hypot, inf, radians, sin, tan

from groundplan.worlds.mcs.sim.body import Pose
from groundplan.worlds.mcs.sim.figures import back_panel
from groundplan.worlds.mcs.sim.layout import FLOOR, Layout
from groundplan.worlds.mcs.sim.solids import Solid, Vector, plus, times, turned

REACH = 1.0
IMAGE_WIDTH, IMAGE_HEIGHT = 600, 400
_HALF_UP = tan(radians(42.5 / 2))
"""Half the height of the view at a depth of 1. The vertical field of view is 42.5 degrees."""
_HALF_ACROSS = _HALF_UP * IMAGE_WIDTH / IMAGE_HEIGHT
_SKIN = 0.999
"""A sight line stops just short of its point, so that a surface which touches the point does not hide it."""
_RAY_LENGTH = 1000.0

# The sample points of a cube and a sphere that reach from -1 to 1, highest first.
_GRID = sorted(product((0.0, 1.0, -1.0, 0.5, -0.5), repeat=3), key=lambda point: -point[1])
_ON_BOX = [point for point in _GRID if max(map(abs, point)) == 1]
_ON_BALL = [(u / (r := hypot(u, y, v)), y / r, v / r) for u, y, v in _ON_BOX]


def camera(pose: Pose, eye_height: float) -> Vector:
    return pose.x, pose.feet + eye_height, pose.z


def can_reach(layout: Layout, pose: Pose, eye_height: float, name: str) -> bool:
    """Whether some point of the object is within reach, within the camera's field and not hidden."""
    figure = layout.figures.get(name)
    if figure is None or figure.distance(pose.x, pose.z) > REACH:
        return False
    eye = camera(pose, eye_height)
    points = (point for part in figure.parts for point in _points_in_view(part, pose, eye))
    first = next(points, None)
    if first is None or layout.shut_in_by(name):
        return False
    around = layout.around(pose.x, pose.z)
    occluders = [*around.walls, *_occluders(layout, name, around.names)]
    return _is_any_unhidden(eye, chain([first], points), occluders)


def is_in_sight(layout: Layout, eye: Vector, name: str) -> bool:
    """Whether some point of the object could be seen from the eye, at any distance and in any direction."""
    figure = layout.figures.get(name)
    if figure is None or layout.shut_in_by(name):
        return False
    occluders = [*layout.room.walls, *_occluders(layout, name, layout.figures)]
    return _is_any_unhidden(eye, (point for part in figure.parts for point in _grid_points(part)), occluders)


def _is_any_unhidden(eye: Vector, points: Iterable[Vector], occluders: list[Solid]) -> bool:
    for point in points:
        index = next((index for index, solid in enumerate(occluders) if solid.entry(eye, point) < _SKIN), None)
        if index is None:
            return True
        occluders.insert(0, occluders.pop(index))  # it is likely to hide the next point too
    return False


def pixel_direction(pose: Pose, column: float, row: float) -> Vector:
    """The direction through a pixel, counted from the image's top left."""
    across, up = (2 * column / IMAGE_WIDTH - 1) * _HALF_ACROSS, (1 - 2 * row / IMAGE_HEIGHT) * _HALF_UP
    return turned((across, up, 1.0), (pose.tilt, pose.heading, 0.0))


def first_hit(layout: Layout, eye: Vector, direction: Vector) -> tuple[str, float]:
    """What a ray meets first, and how far away that is along the floor."""
    stretch = _RAY_LENGTH / (hypot(*direction) or 1)
    ray = times(direction, (stretch, stretch, stretch))
    hits = [(inf, FLOOR)]  # each is a share of the ray's length, with what is met there
    if ray[1] < 0:
        hits.append((-eye[1] / ray[1], FLOOR))
    elif ray[1] > 0:
        hits.append(((layout.room.height - eye[1]) / ray[1], "ceiling"))
    solids = [*layout.room.walls]
    for name, figure in layout.figures.items():
        # A shut drawer or door hides nothing, but it can be pointed at.
        solids += figure.occluders or ((figure.box,) if layout.things[name].openable else ())
    end = plus(eye, ray)
    share, name = min([*hits, *((solid.entry(eye, end), solid.owner) for solid in solids)])
    return name, share * hypot(ray[0], ray[2])


def _points_in_view(box: Solid, pose: Pose, eye: Vector) -> Iterator[Vector]:
    """The sample points that are within reach and in the camera's field, whether hidden or not."""
    sin_h, cos_h = sin(radians(pose.heading)), cos(radians(pose.heading))
    sin_t, cos_t = sin(radians(pose.tilt)), cos(radians(pose.tilt))
    for point in _surface_points(box, pose, eye):
        x, y, z = point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]
        if x * x + z * z <= REACH * REACH:
            # Into the camera's frame: undo the heading, then the tilt.
            ahead, across = x * sin_h + z * cos_h, x * cos_h - z * sin_h
            depth, up = ahead * cos_t - y * sin_t, ahead * sin_t + y * cos_t
            if abs(up) <= depth * _HALF_UP and abs(across) <= depth * _HALF_ACROSS:
                yield point


@lru_cache(maxsize=256)
def _grid_points(box: Solid) -> list[Vector]:
    middle, half_y = box.centre[1], (box.top - box.bottom) / 2
    points = []
    for u, y, v in _ON_BALL if box.shape == "ball" else _ON_BOX:
        x, z = box.world(u * box.half_x, v * box.half_z)
        if box.shape == "round":
            x, z = box.nearest(x, z)
        points.append((x, middle + y * half_y, z))
    return points


def _surface_points(box: Solid, pose: Pose, eye: Vector) -> Iterator[Vector]:
    """A grid over the surface and, as that is coarse on a large object, points along the line of sight."""
    yield from _grid_points(box)
    if box.shape != "ball":
        for distance in (0.0, 0.5 * REACH, 0.75 * REACH, 0.99 * REACH):
            ahead_x, _, ahead_z = turned((0, 0, distance), (0, pose.heading, 0))
            x, z = box.nearest(pose.x + ahead_x, pose.z + ahead_z)
            sighted = eye[1] - hypot(x - pose.x, z - pose.z) * tan(radians(pose.tilt))
            yield x, min(max(sighted, box.bottom), box.top), z


def _occluders(layout: Layout, target: str, names: Iterable[str]) -> Iterator[Solid]:
    """The solids of these objects that may hide the target."""
    centre = layout.figures[target].box.centre
    components = (layout.things[name].child for name in (target, *layout.supports(target)))
    is_in_drawer = any(child and child.kind != "shelf" for child in components)
    for name in names:
        if name == target or target in layout.supports(name):  # an object's load does not hide it
            continue
        thing, figure = layout.things[name], layout.figures[name]
        is_furniture = thing.form.children or any(relation == "on" for relation, _ in figure.areas)
        if is_furniture and not is_in_drawer and figure.box.distance_3d(centre) < 1e-9:
            # On a seat or a shelf, or under a table: within the furniture's box, but in plain view.
            if thing.form.shape == "backed" and not thing.child:
                yield back_panel(figure.box)
        else:
            yield from figure.occluders
