"""Where every object is at one moment, with its solids indexed by floor cell.

Each step asks what is near the performer, and the path finder tries thousands of steps in one layout. So the solids
that matter from within a 1 x 1 cell are listed the first time that the cell is asked about, and the list is kept.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.mcs.sim.figures import Figure, figure_of
from groundplan.worlds.mcs.sim.room import Cell, Room, cell_of
from groundplan.worlds.mcs.sim.solids import Solid
from groundplan.worlds.mcs.sim.things import Placement, Thing

_HALF_DIAGONAL = 0.71
"""No point of a cell is further than this from its centre."""
_TOUCHING = _HALF_DIAGONAL + 0.3  # a little more than the performer's radius
_IN_REACH = _HALF_DIAGONAL + 1.0  # its reach


class Surroundings(Struct, frozen=True):
    """All that a performer anywhere in one cell could touch or reach."""

    obstacles: tuple[Solid, ...]
    light: tuple[Solid, ...]
    lava: tuple[Solid, ...]
    names: tuple[str, ...]
    """The objects that may be within reach."""


class Layout:
    """An immutable value. `changed` makes another, which shares the figures of what did not change."""

    def __init__(
        self, room: Room, things: Mapping[str, Thing], placements: Mapping[str, Placement], known: Mapping[str, Figure]
    ) -> None:
        """`known` has the figures that need not be worked out again."""
        self.room, self.things, self.placements = room, things, placements
        self.figures: Mapping[str, Figure] = {
            name: known.get(name) or figure_of(things[name], placement)
            for name, placement in placements.items()
            if placement.in_room
        }
        """For each object that is in the room: not hidden, and in nobody's hand."""
        self._cells: dict[Cell, Surroundings] = {}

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
            found = self._cells[cell] = Surroundings(obstacles, light, lava, names)
        return found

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
        return [
            other for other, placement in self.placements.items() if placement.support and name in self.supports(other)
        ]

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


def _is_within(solid: Solid, cell: Cell, limit: float) -> bool:
    """Whether the solid is nearer than `limit` to the cell's centre. Two cheap tests rule out most solids first."""
    extent = solid.half_x + solid.half_z + limit
    return abs(solid.x - cell[0]) < extent and abs(solid.z - cell[1]) < extent and solid.distance(*cell) < limit
