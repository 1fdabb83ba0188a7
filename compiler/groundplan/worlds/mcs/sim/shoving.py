"""`MoveObject` and `RotateObject`: an object is displaced by a fixed amount, and pushes what is in its way.

Neither action is physics in MCS. The object goes to its new pose at once, with its load. A loose object that it would
then overlap goes along by the same amount, if that object is a tool or is no heavier. Anything else in the way, the
performer included, obstructs the whole action. Nothing rolls on afterwards.
"""

from collections.abc import Callable, Iterator
from math import hypot

from groundplan.worlds.kit import Refusal
from groundplan.worlds.mcs.sim import placing
from groundplan.worlds.mcs.sim.body import HEIGHT, Pose
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.solids import Solid, Vector, minus, penetration, plus, swung, turned

SHIFT = 0.1
"""How far `MoveObject` moves an object, along a diagonal too."""
TWIST = 5.0
"""The degrees by which `RotateObject` turns one."""
_BODY = 0.206
"""The performer's radius, as recordings show it to a moved object."""
_TOUCH = 0.004
"""Solids that overlap by less than this only touch."""
_UNDERFOOT = 0.02
"""A solid that rises less than this above an object's underside is not in its way."""
_PERFORMER = "the performer"


def shift_of(heading: float, lateral: float, straight: float) -> Vector:
    """The displacement that `MoveObject` gives. `lateral` is to the performer's right, and `straight` ahead of it."""
    share = SHIFT / (hypot(lateral, straight) or 1)
    return turned((lateral * share, 0, straight * share), (0, heading, 0))


def moved(layout: Layout, pose: Pose, name: str, shift: Vector) -> Layout:
    after = placing.shifted(layout, [name, *layout.load(name)], shift)
    return _resolved(layout, after, pose, name, lambda _: shift)


def rotated(layout: Layout, pose: Pose, name: str, angle: float) -> Layout:
    pivot = layout.placements[name].position
    after = placing.revolved(layout, [name, *layout.load(name)], pivot, angle)
    return _resolved(layout, after, pose, name, lambda point: minus(swung(point, pivot, angle), point))


def _resolved(before: Layout, after: Layout, pose: Pose, mover: str, shift_at: Callable[[Vector], Vector]) -> Layout:
    """With all that the mover runs into pushed along, and all that this runs into. Raises a Refusal if one is stuck.

    `shift_at` gives the displacement of the mover at a point of the room.
    """
    displaced = [mover]
    for name in displaced:  # it grows on the way
        for part, solid in list(_collisions(before, after, pose, name)):
            other = solid.owner
            if other in displaced:
                continue
            if not gives_way(before, other, mover):
                raise Refusal(f"{other} is in the way of {name}", status="OBSTRUCTED")
            shift = plus(shift_at(solid.centre), _glance(part, solid))
            after = placing.shifted(after, [other, *after.load(other)], shift)
            displaced.append(other)
    return placing.settled(after, displaced)


def _collisions(before: Layout, after: Layout, pose: Pose, name: str) -> Iterator[tuple[Solid, Solid]]:
    """Each part of the object with each solid that it is now deeper in than it was."""
    own = {name, *before.things[name].children, *before.load(name), *before.supports(name)}
    solids = [
        Solid(_PERFORMER, pose.x, pose.z, _BODY, _BODY, pose.feet, pose.feet + HEIGHT, shape="round"),
        *before.room.walls,
    ]
    for other, figure in before.figures.items():
        if other not in own and before.placements[other].relation != "inside":
            solids += figure.bars or figure.colliders
    for was, part in zip(before.figures[name].parts, after.figures[name].parts, strict=True):
        for solid in solids:
            is_level = solid.top > part.bottom + _UNDERFOOT and solid.bottom < part.top - _UNDERFOOT
            if not is_level or solid.distance(part.x, part.z) > part.radius:
                continue
            depth = penetration(part, solid)
            if depth > _TOUCH and depth > penetration(was, solid) + _TOUCH:
                yield part, solid


def gives_way(layout: Layout, name: str, mover: str) -> bool:
    """Whether the mover pushes the object along, and is not obstructed by it."""
    thing = layout.things.get(name)
    if thing is None or not thing.moveable or layout.placements[name].kinematic:
        return False
    return thing.is_tool or thing.mass <= layout.things[mover].mass


def _glance(part: Solid, struck: Solid) -> Vector:
    """The further displacement of a ball that is struck by a corner and not by a side: away from that corner."""
    u, v = part.local(struck.x, struck.z)
    if struck.shape != "ball" or abs(u) <= part.half_x or abs(v) <= part.half_z:
        return 0.0, 0.0, 0.0
    x, z = part.nearest(struck.x, struck.z)
    share = SHIFT / hypot(struck.x - x, struck.z - z)
    return (struck.x - x) * share, 0.0, (struck.z - z) * share
