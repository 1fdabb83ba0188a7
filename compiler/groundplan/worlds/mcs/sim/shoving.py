"""`MoveObject` and `RotateObject`: an object is displaced by a fixed amount, and pushes what is in its way.

Neither action is physics in MCS. The object goes to its new pose at once, with its load. A loose object that it would
then overlap goes along by the same amount, if that object is a tool or is no heavier. Anything else in the way, the
performer included, obstructs the whole action. Nothing rolls on afterwards.
"""

from collections.abc import Iterator
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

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


class Shove(Struct, frozen=True):
    """A shift of one object, or a turn to the right about its origin."""

    name: str
    shift: Vector = (0.0, 0.0, 0.0)
    angle: float = 0.0


def knock_ons(layout: Layout, pose: Pose, shove: Shove) -> list[Shove]:
    """The shove, that of each object which it runs into, and so on. Raises a Refusal if one of them is obstructed."""
    shoves, pivot = [shove], layout.placements[shove.name].position
    for each in shoves:  # it grows on the way
        for part, solid in _collisions(layout, pose, each):
            if any(solid.owner == other.name for other in shoves):
                continue
            if not gives_way(layout, solid.owner, shove.name):
                raise Refusal(f"{solid.owner} is in the way of {each.name}", status="OBSTRUCTED")
            along = plus(shove.shift, minus(swung(solid.centre, pivot, shove.angle), solid.centre))
            shoves.append(Shove(solid.owner, plus(along, _glance(part, solid))))
    return shoves


def applied(layout: Layout, shoves: list[Shove]) -> Layout:
    """With each object displaced, along with its load, and come to rest."""
    for shove in shoves:
        names = [shove.name, *layout.load(shove.name)]
        if shove.angle:
            layout = placing.revolved(layout, names, layout.placements[shove.name].position, shove.angle)
        else:
            layout = placing.shifted(layout, names, shove.shift)
    return placing.settled(layout, [shove.name for shove in shoves])


def _collisions(layout: Layout, pose: Pose, shove: Shove) -> Iterator[tuple[Solid, Solid]]:
    """Each part of the object after the shove, with each solid that it is then deeper in than it was."""
    name, pivot = shove.name, layout.placements[shove.name].position
    performer = Solid(_PERFORMER, pose.x, pose.z, _BODY, _BODY, pose.feet, pose.feet + HEIGHT, shape="round")
    for was in layout.figures[name].parts:
        part = _displaced(was, pivot, shove)
        for solid in performer, *layout.solids_near(name):
            is_level = solid.top > part.bottom + _UNDERFOOT and solid.bottom < part.top - _UNDERFOOT
            if not is_level or solid.distance(part.x, part.z) > part.radius:
                continue
            depth = penetration(part, solid)
            if depth > _TOUCH and depth > penetration(was, solid) + _TOUCH:
                yield part, solid


def _displaced(solid: Solid, pivot: Vector, shove: Shove) -> Solid:
    x, _, z = plus(swung(solid.centre, pivot, shove.angle), shove.shift)
    sin, _, cos = turned((solid.sin, 0, solid.cos), (0, shove.angle, 0))
    return replace(solid, x=x, z=z, sin=sin, cos=cos)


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
