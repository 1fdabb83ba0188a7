"""The room's walls, holes and lava."""

from itertools import chain
from math import floor

from msgspec import Struct

from groundplan.worlds.mcs.sim.config import SceneConfig
from groundplan.worlds.mcs.sim.solids import Solid

FLOOR = "floor"
HOLE_DEPTH = 3.0
_DEFAULT_SIZE = (10, 3, 10)
Cell = tuple[int, int]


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
    around = {(i + di, j + dj) for i, j in holes for di in (-1, 0, 1) for dj in (-1, 0, 1)}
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
