"""How objects come to rest, are lifted, and find room in a receptacle. Nothing bounces or rolls.

There is no physics. A loose object falls at once, straight down, onto the highest surface under its centre, and
records that surface's owner as its *support*. The goal words `on` and `inside` are read from that record. An object's
*load*, which is all that it supports directly or not, moves with it.
"""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot, inf

from msgspec.structs import replace

from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS, Pose
from groundplan.worlds.mcs.sim.figures import figure_of
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.solids import Point2, Solid, Vector, clamp, gap, minus, plus, swung, turned

HAND_AHEAD = 0.24
HAND_BELOW_EYE = 0.18
_SLACK = 1e-3
_RESTING_GAP = 0.05
"""An object that cannot fall still rests on a surface that is less than this far below it."""
_SPREAD = (0.0, -1.0, 1.0, -0.5, 0.5)
"""Along each axis, the offsets at which a free spot in a receptacle is sought."""


def box_of(layout: Layout, name: str) -> Solid:
    """The object's box; for one that is out of the room, where it last stood."""
    return (layout.figures.get(name) or figure_of(layout.things[name], layout.placements[name])).box


def shifted(layout: Layout, names: Iterable[str], offset: Vector, **fields: bool) -> Layout:
    """With the objects moved by the offset, and these fields of their placements set."""
    before = {name: layout.placements[name] for name in names}
    moved = {name: replace(it, position=plus(it.position, offset), **fields) for name, it in before.items()}
    return layout.changed(moved) if moved else layout


def revolved(layout: Layout, names: Iterable[str], pivot: Vector, angle: float) -> Layout:
    """With the objects turned to the right, as one body, about the upright axis through the pivot."""
    moved = {}
    for name in names:
        it = layout.placements[name]
        moved[name] = replace(it, position=swung(it.position, pivot, angle), rotation=plus(it.rotation, (0, angle, 0)))
    return layout.changed(moved) if moved else layout


def settled(layout: Layout, names: Iterable[str]) -> Layout:
    """With each of the objects, lowest first, fallen onto what is under its centre."""
    present = [name for name in names if name in layout.figures and not layout.things[name].child]
    for name in sorted(present, key=lambda name: layout.figures[name].box.bottom):
        thing, placement, box = layout.things[name], layout.placements[name], layout.figures[name].box
        if thing.config.structure and not thing.moveable:
            continue
        load = layout.load(name)
        ground = layout.room.ground(box.x, box.z), "", ""
        level, relation, support = max([ground, *_surfaces(layout, box, {name, *thing.children, *load})])
        if (thing.moveable or thing.config.physics) and not placement.kinematic:
            layout = rested(layout, name, (box.x, level, box.z), relation, support)
        elif relation == "inside" or box.bottom - level < _RESTING_GAP:
            layout = layout.updated([name], relation=relation, support=support)
        elif placement.support:
            layout = layout.updated([name], relation="", support="")
    return layout


def _surfaces(layout: Layout, box: Solid, ignored: set[str]) -> Iterator[tuple[float, str, str]]:
    """The surfaces under the box's centre. Each is a height, the relation that it would give, and its owner."""
    x, middle, z = box.centre
    for name, figure in layout.figures.items():
        if name in ignored or figure.distance(x, z) > _SLACK:
            continue
        is_caught = False
        for relation, area in figure.areas:
            if relation == "inside":  # a container catches what is smaller than it, unless that lands on its lid or rim
                is_shut_out = middle > figure.box.top and (layout.shut_gate(name) or not _fits(box, area))
                is_over = middle > figure.box.bottom and not is_shut_out and box.radius < figure.box.radius
            else:
                is_over = area.bottom <= middle and area.distance(x, z) <= _SLACK
            if is_over:
                is_caught = True
                yield area.bottom, relation, name
        is_above = middle >= figure.box.top if figure.areas else middle > figure.box.top_at(x, z)
        # A container does not come to rest on its own contents.
        if is_above and not is_caught and figure.colliders and figure.box.bottom < box.bottom:
            yield figure.box.top_at(x, z), "on", name


def rested(layout: Layout, name: str, spot: Vector, relation: str, support: str) -> Layout:
    """With the middle of the object's underside at `spot`, and its load moved along."""
    box = box_of(layout, name)
    offset = minus(spot, (box.x, box.bottom, box.z))
    resting = replace(layout.placements[name], carried=False, relation=relation, support=support)
    if hypot(*offset) < 1e-9 and resting == layout.placements[name]:
        return layout
    layout = shifted(layout, layout.load(name), offset, carried=False)
    return layout.changed({name: replace(resting, position=plus(resting.position, offset))})


def lifted(layout: Layout, name: str) -> Layout:
    """With the object in the hand. A receptacle brings its load; from anything else the load falls."""
    load = layout.load(name)
    layout = layout.updated([name], carried=True, kinematic=False, bearer="", relation="", support="")
    if layout.things[name].receptacle:
        return shifted(layout, load, (0, 0, 0), carried=True)
    return settled(layout, load)


def dropped(layout: Layout, name: str, pose: Pose, eye_height: float) -> Layout:
    """With the held object released straight ahead, short of any wall, and fallen."""
    box = box_of(layout, name)
    hand = (pose.x, pose.feet + eye_height - HAND_BELOW_EYE, pose.z)
    ahead = turned((0, 0, HAND_AHEAD + 2 * box.half_z), (0, pose.heading, 0))
    # The share of the way ahead that no obstacle cuts off.
    free = min(1.0, *(solid.entry(hand, plus(hand, ahead)) for solid in layout.obstacles))
    distance = max(free * (HAND_AHEAD + 2 * box.half_z) - box.half_z, 0.0)
    x, y, z = plus(hand, turned((0, 0, distance), (0, pose.heading, 0)))
    return settled(rested(layout, name, (x, y - (box.top - box.bottom) / 2, z), "", ""), [name])


def shoved(layout: Layout, name: str, dx: float, dz: float) -> Layout:
    """With the object pushed along the floor. Only the room's walls stop it."""
    box, room = layout.figures[name].box, layout.room
    x, z = clamp(box.x + dx, room.half_x - box.half_x), clamp(box.z + dz, room.half_z - box.half_z)
    return settled(shifted(layout, [name, *layout.load(name)], (x - box.x, 0, z - box.z)), [name])


def cleared(layout: Layout, pose: Pose) -> Layout:
    """With the light objects that start at the performer's feet pushed out from under its body."""
    for solid in layout.around(pose.x, pose.z).light:
        dx, dz = solid.x - pose.x, solid.z - pose.z
        overlap = NOMINAL_RADIUS - solid.distance(pose.x, pose.z)
        if overlap > 0 and abs(solid.bottom - pose.feet) < _SLACK and (length := hypot(dx, dz)):
            layout = shoved(layout, solid.owner, dx * overlap / length, dz * overlap / length)
    return layout


def with_opened(layout: Layout, name: str, opened: bool) -> Layout:
    """With the object open or closed. A drawer takes its contents along."""
    after = layout.updated([name], opened=opened)
    if not layout.things[name].child:
        return after
    return shifted(after, after.load(name), minus(box_of(after, name).centre, box_of(layout, name).centre))


def room_for(layout: Layout, name: str, receptacle: str, pose: Pose | None) -> tuple[Vector, str, str] | None:
    """A spot for the object in or on the receptacle, as `rested` takes it; None if none is within reach of the pose."""
    box, thing = box_of(layout, name), layout.things[receptacle]
    others = [layout.figures[other].box for other in layout.load(receptacle) if other in layout.figures]
    for relation, area in _areas(layout, receptacle):
        # A shelf may be too low for the object. An area of height 0 has no limit.
        is_low = relation == "on" and 0 < area.top - area.bottom < box.top - box.bottom and _is_roofed(layout, area)
        if is_low or (pose and area.distance(pose.x, pose.z) > REACH):
            continue
        if relation == "inside" and not _fits(box, area, has_lid=thing.gate is not None):
            continue
        for x, z in _spots(box, area, pose if relation == "on" else None):
            there = replace(box, x=x, z=z, bottom=area.bottom, top=area.bottom + box.top - box.bottom)
            if not any(_overlap(there, other) for other in others):
                return (x, area.bottom, z), relation, area.owner
    return None


def is_too_full(layout: Layout, name: str, container: str) -> bool:
    """Whether it has no room for the object from any pose. The spots in a container do not depend on the pose."""
    has_surface = any(relation == "on" for relation, _ in _areas(layout, container))
    return not has_surface and room_for(layout, name, container, None) is None


def _areas(layout: Layout, receptacle: str) -> Sequence[tuple[str, Solid]]:
    """Where things can be put: the receptacle's own areas, or else its open shelves, or else its top."""
    thing, figure = layout.things[receptacle], layout.figures[receptacle]
    shelves = [child for child in thing.children if not layout.things[child].gate]
    if areas := figure.areas or [area for shelf in shelves for area in layout.figures[shelf].areas]:
        return areas
    top = replace(figure.box, bottom=figure.box.top, shape="box")
    # A platform takes things anywhere on its top, and a block or a plate only in the middle.
    return [("on", top if thing.config.structure else replace(top, half_x=0.0, half_z=0.0))]


def _is_roofed(layout: Layout, area: Solid) -> bool:
    """Whether the furniture goes on above the area, as it does above a lower shelf."""
    return area.top < layout.figures[layout.things[area.owner].config.id].box.top - 0.05


def _fits(box: Solid, cavity: Solid, has_lid: bool = False) -> bool:
    """Whether the object goes in, turned whichever way suits."""
    height = cavity.top - cavity.bottom if has_lid else inf
    space = sorted((2 * cavity.half_x, 2 * cavity.half_z, height))
    needed = sorted((2 * box.half_x, 2 * box.half_z, box.top - box.bottom))
    return all(need <= have + _SLACK for need, have in zip(needed, space, strict=True))


def _spots(box: Solid, area: Solid, pose: Pose | None) -> list[Point2]:
    """Spots for the object's centre: nearest to the pose first, or else the middle first."""
    margin = max(box.half_x, box.half_z)
    free_x, free_z = max(area.half_x - margin, 0.0), max(area.half_z - margin, 0.0)
    offsets = [(u, v) for v in _SPREAD for u in _SPREAD]
    if pose is None:
        return [area.world(u * free_x, v * free_z) for u, v in offsets]
    near_u, near_v = area.local(pose.x, pose.z)
    near_u, near_v = clamp(near_u, free_x), clamp(near_v, free_z)
    pitch = 4 * margin + 0.04  # half of it is a little more than the object's width
    spots = [area.world(clamp(near_u + u * pitch, free_x), clamp(near_v + v * pitch, free_z)) for u, v in offsets]
    return sorted(spots, key=lambda spot: hypot(spot[0] - pose.x, spot[1] - pose.z))


def _overlap(a: Solid, b: Solid) -> bool:
    return a.bottom < b.top - _SLACK and b.bottom < a.top - _SLACK and gap(a, b) == 0
