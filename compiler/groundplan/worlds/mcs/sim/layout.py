"""The room, with its walls, holes and lava, and where every object is in it at one moment.

Each step asks what is near the performer, and the path finder tries thousands of steps in one layout. So the solids
that matter from within a 1 x 1 cell are listed the first time that the cell is asked about, and the list is kept.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from itertools import chain, product
from math import floor, hypot

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.mcs.sim.config import SceneConfig
from groundplan.worlds.mcs.sim.figures import Figure, figure_of
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.things import Placement, Thing

FLOOR = "floor"
HOLE_DEPTH = 3.0
_DEFAULT_SIZE = (10, 3, 10)
Cell = tuple[int, int]
_HALF_DIAGONAL = 0.71
"""No point of a cell is further than this from its centre."""
_TOUCHING = _HALF_DIAGONAL + 0.3  # a little more than the performer's radius
_IN_REACH = _HALF_DIAGONAL + 1.0  # its reach
_FARTHEST_SHOVE = 0.5


def cell_of(x: float, z: float) -> Cell:
    """The 1 x 1 floor cell, centred on whole numbers, that holds the point."""
    return floor(x + 0.5 + 1e-9), floor(z + 0.5 + 1e-9)


class Room(Struct, frozen=True):
    half_x: float
    half_z: float
    height: float
    walls: tuple[Solid, ...]
    holes: frozenset[Cell]
    rims: tuple[Solid, ...]
    """The floor cells around the holes, which bear or stop a body as a platform does."""
    lava: tuple[Solid, ...]

    def ground(self, x: float, z: float) -> float:
        return -HOLE_DEPTH if self.holes and cell_of(x, z) in self.holes else 0.0


def room_of(config: SceneConfig) -> Room:
    sizes = zip(config.room_dimensions.vector, _DEFAULT_SIZE, strict=True)
    width, height, depth = (given if given > 0 else default for given, default in sizes)
    x, z = width / 2, depth / 2
    walls = (
        Solid("wall_front", 0, z + 0.5, x + 1, 0.5, -HOLE_DEPTH, height),
        Solid("wall_back", 0, -z - 0.5, x + 1, 0.5, -HOLE_DEPTH, height),
        Solid("wall_left", -x - 0.5, 0, 0.5, z + 1, -HOLE_DEPTH, height),
        Solid("wall_right", x + 0.5, 0, 0.5, z + 1, -HOLE_DEPTH, height),
    )
    holes = frozenset(cell_of(hole.x, hole.z) for hole in config.holes)
    around = {(i + di, j + dj) for i, j in holes for di, dj in product((-1, 0, 1), repeat=2)}
    rims = tuple(tile(FLOOR, cell) for cell in sorted(around - holes))
    textured = [texture.positions for texture in config.floor_textures if "lava" in texture.material.lower()]
    lava = [tile("lava", cell_of(point.x, point.z)) for point in chain(config.lava, *textured)]
    # `partitionFloor` covers a share of each half of the room with lava, from the side wall inwards.
    for side, share in ((-1, config.partition_floor.left_half), (1, config.partition_floor.right_half)):
        if share > 0:
            lava.append(Solid("lava", side * x * (1 - share / 2), 0, x * share / 2, z, -HOLE_DEPTH, 0))
    return Room(x, z, height, walls, holes, rims, tuple(lava))


def tile(owner: str, cell: Cell) -> Solid:
    """One cell of the floor, as a solid whose top is at height 0."""
    return Solid(owner, cell[0], cell[1], 0.5, 0.5, -HOLE_DEPTH, 0.0)


class Surroundings(Struct, frozen=True):
    """All that a performer anywhere in one cell could touch or reach."""

    obstacles: tuple[Solid, ...]
    light: tuple[Solid, ...]
    lava: tuple[Solid, ...]
    names: tuple[str, ...]
    """The objects that may be within reach."""
    walls: tuple[Solid, ...]
    """Those of the room that may be."""


class Layout:
    """An immutable value. `changed` makes another, which shares the figures of what did not change."""

    def __init__(
        self, room: Room, things: Mapping[str, Thing], placements: Mapping[str, Placement], known: Mapping[str, Figure]
    ) -> None:
        """`known` has the figures that need not be worked out again."""
        self.room, self.things, self.placements = room, things, placements
        self.figures: Mapping[str, Figure] = {
            name: known.get(name) or figure_of(things[name], it) for name, it in placements.items() if it.in_room
        }
        """For each object that is in the room: not hidden, and in nobody's hand."""
        self._cells: dict[Cell, Surroundings] = {}
        self._solids_near: dict[str, list[Solid]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Layout) and (self.room, self.placements) == (other.room, other.placements)

    def changed(self, changes: Mapping[str, Placement]) -> "Layout":
        """With these placements. Child components follow their parents."""
        placements = {**self.placements, **changes}
        known = dict(self.figures)
        for name, placement in changes.items():
            known.pop(name, None)
            for child in self.things[name].children:
                own = placements[child]
                placements[child] = replace(placement, opened=own.opened, locked=own.locked, relation="", support="")
                known.pop(child, None)
        return Layout(self.room, self.things, placements, known)

    def updated(self, names: Iterable[str], **fields: object) -> "Layout":
        """With these fields set in the placements of these objects."""
        return self.changed({name: replace(self.placements[name], **fields) for name in names})

    @cached_property
    def obstacles(self) -> tuple[Solid, ...]:
        """What stops or bears the performer, at any height: walls, hole rims, fixed and heavy objects."""
        return (*self.room.walls, *self.room.rims, *self._colliders(light=False))

    @cached_property
    def light(self) -> tuple[Solid, ...]:
        """What the performer shoves aside by walking into it."""
        return tuple(self._colliders(light=True))

    @cached_property
    def carried(self) -> tuple[str, ...]:
        return tuple(name for name, placement in self.placements.items() if placement.carried)

    def _colliders(self, light: bool) -> Iterator[Solid]:
        for name, figure in self.figures.items():
            placement = self.placements[name]
            gives_way = self.things[name].is_light and not placement.kinematic
            if gives_way == light and placement.relation != "inside":
                yield from figure.colliders

    def around(self, x: float, z: float) -> Surroundings:
        cell = cell_of(x, z)
        found = self._cells.get(cell)
        if found is None:
            obstacles, light, lava = (
                tuple(solid for solid in solids if _is_within(solid, cell, _TOUCHING))
                for solids in (self.obstacles, self.light, self.room.lava)
            )
            names = tuple(name for name, it in self.figures.items() if _is_within(it.box, cell, _IN_REACH))
            walls = tuple(wall for wall in self.room.walls if _is_within(wall, cell, _IN_REACH))
            found = self._cells[cell] = Surroundings(obstacles, light, lava, names, walls)
        return found

    def neighbours(self, name: str, distance: float) -> list[str]:
        """The objects whose bounding circles come this near to that of the object, if that is in the room."""
        if name not in self.figures:
            return []
        box = self.figures[name].box
        x, z, limit = box.x, box.z, box.radius + distance
        return [other for other, u, v, radius in self._circles if hypot(u - x, v - z) <= limit + radius]

    @cached_property
    def _circles(self) -> list[tuple[str, float, float, float]]:
        return [(name, it.box.x, it.box.z, it.box.radius) for name, it in self.figures.items()]

    def solids_near(self, name: str) -> list[Solid]:
        """What the object could meet if it were shoved. That leaves out what it rests on and what rests on it."""
        if name not in self._solids_near:
            box = self.figures[name].box
            own = {name, *self.things[name].children, *self.load(name), *self.supports(name)}
            solids = [*self.room.walls]
            for other, figure in self.figures.items():
                if other not in own and self.placements[other].relation != "inside":
                    solids += figure.bars or figure.colliders
            limit = 1.1 * box.radius + _FARTHEST_SHOVE  # a turn moves the corners by less than a tenth of the radius
            self._solids_near[name] = [it for it in solids if _is_within(it, (box.x, box.z), limit)]
        return self._solids_near[name]

    def supports(self, name: str) -> Iterator[str]:
        """What the object rests on or in, what that rests on, and so on. A component rests on its parent."""
        for _ in self.placements:  # bounded, because the supports in a saved run may form a circle
            thing = self.things[name]
            name = thing.config.id if thing.child else self.placements[name].support
            if not name:
                return
            yield name

    def load(self, name: str) -> list[str]:
        """The objects that rest on or in this one, directly or not."""
        return [other for other, it in self.placements.items() if it.support and name in self.supports(other)]

    def shut_gate(self, receptacle: str) -> str | None:
        """The closed lid, drawer or door that keeps things from going into the receptacle."""
        gate = self.things[receptacle].gate
        return gate if gate and not self.placements[gate].opened else None

    def shut_in_by(self, name: str) -> str | None:
        """The closed lid, drawer or door that hides the object."""
        for item in (name, *self.supports(name)):
            placement = self.placements[item]
            if placement.relation == "inside" and (gate := self.shut_gate(placement.support)):
                return gate
        return None


def _is_within(solid: Solid, point: Point2, limit: float) -> bool:
    """Whether the solid is nearer than `limit` to the point. Two cheap tests rule out most solids first."""
    extent = solid.half_x + solid.half_z + limit
    return abs(solid.x - point[0]) < extent and abs(solid.z - point[1]) < extent and solid.distance(*point) < limit
