"""An object's figure: the solids that it has where it stands, with lids, drawers, doors and platform lips.

The tables give one bounding box for each type, and one box cannot serve every purpose. An open chest stops the
performer like a block, yet its contents can be seen from above. So a figure has separate solids to reach for, to
collide with, and to block the view.
"""

from collections.abc import Iterator
from math import cos, isclose, radians, sin

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.mcs.sim.config import Lips
from groundplan.worlds.mcs.sim.solids import Solid, Vector, plus, times, turned
from groundplan.worlds.mcs.sim.tables import Area, Child
from groundplan.worlds.mcs.sim.things import Placement, Thing

PANEL = 0.01
"""Half the thickness of a side, bottom, lid or back."""
CONTAINER_WALL = 0.03
DRAWER_TRAVEL = 0.75
"""The share of its depth by which a drawer comes out."""
LIP_WIDTH = 0.1
LIP_HEIGHT = 0.25
TOOL_GIVE = 0.025
"""How much nearer than to a wall the performer can walk to a tool."""


class Figure(Struct, frozen=True):
    box: Solid
    """The object itself, whose surface the performer must see and reach."""
    colliders: tuple[Solid, ...]
    occluders: tuple[Solid, ...]
    areas: tuple[tuple[str, Solid], ...] = ()
    """Where it takes objects, each with its relation: "on" or "inside"."""
    bars: tuple[Solid, ...] = ()
    """For a tool, its shaft and any hook. They need not fill its box."""

    @property
    def parts(self) -> tuple[Solid, ...]:
        """The solids that the object is made of."""
        return self.bars or (self.box,)

    def distance(self, x: float, z: float) -> float:
        """From a point of the floor to the nearest part."""
        return min(bar.distance(x, z) for bar in self.bars) if self.bars else self.box.distance(x, z)


def figure_of(thing: Thing, placement: Placement) -> Figure:
    if thing.child:
        return _component(thing, thing.child, placement)
    form = thing.form
    if thing.is_door and placement.opened:  # swung a quarter turn about its hinge
        width, height, thickness = form.size
        hinge = width / 2 if form.shape == "door" else -width / 2
        leaf = _solid(thing, placement, (hinge, form.centre[1], width / 2), (thickness, height, width))
        return Figure(leaf, (leaf,), (leaf,))
    box = _shaped(_solid(thing, placement, form.centre, form.size), thing, placement)
    if thing.is_tool:
        return _tool(thing, placement, box)
    areas = tuple((area.relation, _solid(thing, placement, area.centre, area.size)) for area in form.areas)
    if areas and areas[0][0] == "inside":
        return _container(thing, placement, box, form.areas[0], areas[0][1])
    solids = (box, *_lips(box, thing.config.lips)) if thing.config.lips else (box,)
    return Figure(box, solids, solids, areas)


def back_panel(box: Solid) -> Solid:
    """The side of the box that is opposite its front, as a thin solid."""
    return _slab(box, 0, -box.half_z, box.half_x, PANEL)


def _tool(thing: Thing, placement: Placement, box: Solid) -> Figure:
    """A hook is an L: a shaft along the right side of its box, and a head across the front."""
    bars: tuple[Solid, ...] = (box,)
    if thing.form.shape == "hook":
        whole, hundredths = thing.type.split("_")[2:4]
        half_width = float(f"{whole}.{hundredths}") / 2
        across, along = half_width * placement.scale[0], half_width * placement.scale[2]
        shaft = _slab(box, box.half_x - across, 0, across, box.half_z)
        bars = shaft, _slab(box, 0, box.half_z - along, box.half_x, along)
    colliders = tuple(replace(bar, half_x=bar.half_x - TOOL_GIVE, half_z=bar.half_z - TOOL_GIVE) for bar in bars)
    return Figure(box, colliders, bars, bars=bars)


def _container(thing: Thing, placement: Placement, box: Solid, area: Area, cavity: Solid) -> Figure:
    areas = (("inside", cavity),)
    if not thing.openable:
        return Figure(box, (box,), tuple(_walls(cavity)), areas)
    # A published box includes the room that the lid swings into, which is behind the container.
    form = thing.form
    depth = min(form.size[2], area.size[2] + 2 * CONTAINER_WALL)
    centre = (form.centre[0], form.centre[1], area.centre[2])
    body = _solid(thing, placement, centre, (form.size[0], form.size[1], depth))
    if not placement.opened:
        return Figure(body, (body,), (body,), areas)
    if thing.type == "separate_container":
        return Figure(body, (body,), (*_walls(cavity), *_separate_lid(body, placement.hinge)), areas)
    # The raised lid stands on the back wall, and is as high as the cavity is deep.
    spare = max(box.half_z - body.half_z, 0.0)
    swept = _slab(body, 0, -spare / 2, body.half_x, body.half_z + spare / 2)
    lid = replace(back_panel(cavity), bottom=cavity.top, top=cavity.top + 2 * cavity.half_z)
    return Figure(body, (swept,), (*_walls(cavity), lid), areas)


def _separate_lid(container: Solid, hinge: int | None) -> Iterator[Solid]:
    """The raised lid, upright on one side of the container. There is none until one is attached and opened."""
    if hinge is not None:
        right, front = container.half_x, container.half_z
        u, v = ((0.0, front), (right, 0.0), (0.0, -front), (-right, 0.0))[hinge % 4]
        side = _slab(container, u, v, PANEL if u else container.half_x, PANEL if v else container.half_z)
        yield replace(side, bottom=container.top, top=container.top + 2 * abs(u + v))


def _component(thing: Thing, child: Child, placement: Placement) -> Figure:
    (x, y, z), size = child.area.centre, child.area.size
    if child.kind != "shelf":  # its face stands just proud of the furniture's front
        z = thing.form.centre[2] + (thing.form.size[2] - size[2]) / 2 + PANEL
    is_out = child.kind == "drawer" and placement.opened
    travel = DRAWER_TRAVEL * size[2] if is_out else 0.0
    box = _solid(thing, placement, (x, y, z + travel), size)
    areas = ((child.area.relation, box),) if thing.receptacle else ()
    # Except for a drawer that is out, the furniture's own box does the blocking and the hiding.
    return Figure(box, (box,), tuple(_walls(box)), areas) if is_out else Figure(box, (), (), areas)


def _solid(thing: Thing, placement: Placement, centre: Vector, size: Vector) -> Solid:
    """A box of the object's own frame, in the room. A tipped one becomes its upright bounding box."""
    x, y, z = plus(placement.position, turned(times(centre, placement.scale), placement.rotation))
    width, height, depth = times(size, placement.scale)
    pitch, yaw, roll = placement.rotation
    if pitch or roll:
        edges = [turned(edge, (pitch, 0, roll)) for edge in ((width, 0, 0), (0, height, 0), (0, 0, depth))]
        width, height, depth = (sum(abs(edge[axis]) for edge in edges) for axis in range(3))
    angle = radians(yaw)
    return Solid(thing.id, x, z, width / 2, depth / 2, y - height / 2, y + height / 2, sin(angle), cos(angle))


def _shaped(box: Solid, thing: Thing, placement: Placement) -> Solid:
    """The bounding box as a ball, cylinder or ramp, if the type is one and its scale and rotation keep it so."""
    shape, height = thing.form.shape, box.top - box.bottom
    pitch, _, roll = placement.rotation
    if shape == "ball" and len(set(placement.scale)) == 1:
        radius, middle = thing.form.size[0] * placement.scale[0] / 2, box.centre[1]
        return replace(box, shape="ball", half_x=radius, half_z=radius, bottom=middle - radius, top=middle + radius)
    if shape in ("round", "ball", "turntable") and not pitch and not roll and isclose(box.half_x, box.half_z):
        return replace(box, shape="round")
    if shape == "ramp" and not pitch and not roll:
        return replace(box, slope=height / (2 * box.half_z))
    if thing.type == "cube" and pitch % 90 and not roll:  # a leaning board is a ramp too
        # Whether it rises to its front depends on the way that it leans, and on which side is the long one.
        rises = (pitch % 180 < 90) == (placement.scale[1] > placement.scale[2])
        return replace(box, slope=(height if rises else -height) / (2 * box.half_z))
    return box


def _slab(frame: Solid, u: float, v: float, half_x: float, half_z: float) -> Solid:
    """A box centred on (u, v) of another solid's frame, with that solid's heading and heights."""
    x, z = frame.world(u, v)
    return Solid(frame.owner, x, z, half_x, half_z, frame.bottom, frame.top, frame.sin, frame.cos)


def _walls(cavity: Solid) -> Iterator[Solid]:
    """The four sides and the bottom."""
    for side in (-1, 1):
        yield _slab(cavity, side * (cavity.half_x + PANEL), 0, PANEL, cavity.half_z)
        yield _slab(cavity, 0, side * (cavity.half_z + PANEL), cavity.half_x, PANEL)
    yield replace(cavity, bottom=cavity.bottom - 2 * PANEL, top=cavity.bottom - PANEL)


def _lips(platform: Solid, lips: Lips) -> Iterator[Solid]:
    """A solid for each stretch of lip between the gaps."""
    rim, half = replace(platform, bottom=platform.top, top=platform.top + LIP_HEIGHT), LIP_WIDTH / 2
    for side, sign in (("front", -1), ("back", 1), ("left", -1), ("right", 1)):
        if not getattr(lips, side):
            continue
        gaps = sorted((gap.low, gap.high) for gap in lips.gaps.get(side, ()))
        ends = [0.0, *(end for gap in gaps for end in gap), 1.0]
        for low, high in zip(ends[::2], ends[1::2], strict=True):
            middle, share = low + high - 1, high - low  # `middle` runs from -1 to 1 along the edge
            if share > 0 and side in ("front", "back"):
                yield _slab(rim, middle * rim.half_x, sign * (rim.half_z - half), share * rim.half_x, half)
            elif share > 0:
                yield _slab(rim, sign * (rim.half_x - half), middle * rim.half_z, half, share * rim.half_z)
