"""Where things are: in words, and from above, with x to the right and z upward. A state has no sizes or walls."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.capabilities import FloorPlan, Shape
from groundplan.worlds.thor.sim.geometry import CELL_METRES, Cell
from groundplan.worlds.thor.sim.state import State


def positions_of(state: State) -> Iterator[Fact]:
    """What an agent that travels needs to know: its pose, and where to stand for each object.

    An object that is seen from the same pose as its receptacle is left out.
    """
    yield "at", AGENT, str(state.pose)
    poses = {name: status.site.best_pose for name, status in state.status.items() if status.site}
    for name, pose in poses.items():
        status = state.status[name]
        if pose is None and status.site and not status.parents:
            yield "at", name, f"x {status.site.position.x:z.2f}, z {status.site.position.z:z.2f}"
        elif pose is not None and pose not in map(poses.get, status.parents):
            yield "seen_from", name, str(pose)


def floor_plan_of(state: State, travels: bool) -> FloorPlan | None:
    """For an agent that travels, the plan is of this very moment. Otherwise it is of when the scene was read."""
    if travels and state.pose and state.ground:
        return FloorPlan([*_floor(state.ground.reachable), *_objects_now(state)], state.pose[:3])
    shapes = []
    for name, thing in state.things.items():
        if thing.position and thing.type != "Floor":  # a floor's position is only the scene's origin
            shapes.append(Shape([(thing.position.x, thing.position.z)], _kind(state, name), name))
    # Made-up metadata may give every object the same position.
    return FloorPlan(shapes) if len({shape.points[0] for shape in shapes}) > 1 else None


def _kind(state: State, name: str) -> Literal["portable", "object"]:
    return "portable" if "pickupable" in state.things[name].properties else "object"


def _objects_now(state: State) -> Iterator[Shape]:
    """What is carried has no site, and is where the agent is."""
    assert state.pose is not None
    for name, status in state.status.items():
        if state.is_present(name) and state.things[name].type != "Floor":
            spot = status.site.position if status.site else state.pose
            yield Shape([(spot.x, spot.z)], _kind(state, name), name)


@lru_cache(maxsize=4)
def _floor(cells: frozenset[Cell]) -> list[Shape]:
    """The outline of the cells on which the agent can stand, and of the furniture that they surround."""
    if not cells:
        return []
    import shapely

    def square(x: int, z: int) -> shapely.Polygon:
        left, bottom = (x - 0.5) * CELL_METRES, (z - 0.5) * CELL_METRES
        return shapely.box(left, bottom, left + CELL_METRES, bottom + CELL_METRES)

    shapes = []
    for region in shapely.get_parts(shapely.union_all([square(*cell) for cell in sorted(cells)]).simplify(0)):
        shapes.append(Shape(list(region.exterior.coords)[:-1], "floor"))
        shapes += [Shape(list(island.coords)[:-1], "object") for island in region.interiors]
    return shapes
