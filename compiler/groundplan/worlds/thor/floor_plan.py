"""A THOR scene from above, with its x to the right and its z upward. A state has positions, but no sizes or walls."""

from groundplan.worlds.capabilities import FloorPlan, Shape
from groundplan.worlds.thor.sim.state import State


def floor_plan_of(state: State) -> FloorPlan | None:
    shapes = []
    for name, thing in state.things.items():
        if thing.position and thing.type != "Floor":  # a floor's position is only the scene's origin
            is_portable = "pickupable" in thing.properties or thing.source is not None
            shapes.append(Shape([(thing.position.x, thing.position.z)], "portable" if is_portable else "object", name))
    # Made-up metadata may give every object the same position.
    return FloorPlan(shapes) if len({shape.points[0] for shape in shapes}) > 1 else None
