"""The room from above: MCS's x to the right and its z upward."""

from collections.abc import Iterator
from math import cos, sin, tau

from groundplan.worlds.capabilities import FloorPlan, Shape
from groundplan.worlds.mcs.sim.body import HEIGHT
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.state import State

_SIDES_OF_A_CIRCLE = 16
_TALLEST_PLATFORM = 2.0
_NARROWEST_PLATFORM = 0.5


def floor_plan_of(state: State) -> FloorPlan:
    room, pose = state.layout.room, state.pose
    shapes = [
        Shape(_rectangle(0, 0, room.half_x, room.half_z), "floor"),
        *(Shape(lava.corners(), "lava") for lava in room.lava),
        *(Shape(_rectangle(x, z, 0.5, 0.5), "hole") for x, z in sorted(room.holes)),
        *_objects(state),
    ]
    return FloorPlan(shapes, (pose.x, pose.z, pose.heading))


def _objects(state: State) -> Iterator[Shape]:
    """Lowest first, so that a load is drawn over what bears it. Machinery overhead would hide the floor."""
    layout = state.layout
    for name, figure in sorted(layout.figures.items(), key=lambda item: item[1].box.bottom):
        thing, box = layout.things[name], figure.box
        if thing.child and not figure.colliders:
            continue
        if thing.is_door or thing.moveable or not thing.config.structure:
            yield Shape(_outline(box), "object", name)
        elif box.bottom < state.pose.feet + HEIGHT:
            is_platform = box.top <= _TALLEST_PLATFORM and 2 * min(box.half_x, box.half_z) >= _NARROWEST_PLATFORM
            yield Shape(_outline(box), "platform" if is_platform else "wall", name)


def _rectangle(x: float, z: float, half_x: float, half_z: float) -> list[Point2]:
    return Solid("", x, z, half_x, half_z, 0, 0).corners()


def _outline(solid: Solid) -> list[Point2]:
    if solid.shape == "box":
        return solid.corners()
    angles = (tau * side / _SIDES_OF_A_CIRCLE for side in range(_SIDES_OF_A_CIRCLE))
    return [solid.world(solid.half_x * cos(angle), solid.half_x * sin(angle)) for angle in angles]
