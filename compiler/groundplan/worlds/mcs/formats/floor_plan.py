"""Where things are, for people to see: a floor plan, with MCS's x to the right and its z upward, and coordinates."""

from collections.abc import Iterator
from math import cos, sin, tau

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.capabilities import FloorPlan, Shape
from groundplan.worlds.mcs.sim.body import HEIGHT
from groundplan.worlds.mcs.sim.layout import tile
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.state import State

_SIDES_OF_A_CIRCLE = 16
_TALLEST_PLATFORM = 2.0
_NARROWEST_PLATFORM = 0.5


def positions_of(state: State) -> Iterator[Fact]:
    pose = state.pose
    yield "at", AGENT, f"x={pose.x:.2f} y={pose.feet:.2f} z={pose.z:.2f} heading={pose.heading:g} tilt={pose.tilt:g}"
    for name, placement in state.layout.placements.items():
        if figure := state.layout.figures.get(name):
            yield "at", name, f"x={figure.box.x:z.2f} y={figure.box.bottom:z.2f} z={figure.box.z:z.2f}"
        elif placement.bearer:
            yield "held_by", name, placement.bearer


def floor_plan_of(state: State) -> FloorPlan:
    room, pose = state.layout.room, state.pose
    shapes = [Shape(Solid("", 0, 0, room.half_x, room.half_z, 0, 0).corners(), "floor")]
    shapes += [Shape(lava.corners(), "lava") for lava in room.lava]
    shapes += [Shape(tile("", cell).corners(), "hole") for cell in sorted(room.holes)]
    return FloorPlan([*shapes, *_objects(state)], (pose.x, pose.z, pose.heading))


def _objects(state: State) -> Iterator[Shape]:
    """Lowest first, so that each is drawn over what it rests on. Structures overhead are left out."""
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


def _outline(solid: Solid) -> list[Point2]:
    if solid.shape == "box":
        return solid.corners()
    angles = (tau * side / _SIDES_OF_A_CIRCLE for side in range(_SIDES_OF_A_CIRCLE))
    return [solid.world(solid.half_x * cos(angle), solid.half_x * sin(angle)) for angle in angles]
