"""The places of a scene, which are its connected pieces of floor, and the doors and drops between them.

Places are all that the rules know of geometry. Within one the path finder can usually get anywhere, so the planner need
only decide which doors to open and when to step off a platform.

They are the connected components of the free space, drawn with every door closed and without the objects that can be
picked up. That is optimistic, and so is `within_reach`. What they promise wrongly, the path finder finds out.
"""

from collections.abc import Callable, Iterator
from itertools import permutations

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from groundplan.model.facts import Fact
from groundplan.worlds.kit import transitive
from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot, outline, same_level
from groundplan.worlds.mcs.sim.body import HEIGHT, NOMINAL_RADIUS, STEP_UP
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.solids import Solid
from groundplan.worlds.mcs.sim.state import State

_BELOW, _ABOVE = 0.6, 1.9
"""How far below and above its feet the performer is planned to reach."""


class Place(Struct, frozen=True):
    level: float
    area: BaseGeometry

    def holds(self, spot: Spot) -> bool:
        return same_level(spot.level, self.level) and bool(shapely.intersects_xy(self.area, spot.x, spot.z))

    def is_level_with(self, box: Solid) -> bool:
        """Whether the box is neither too high nor too low to be handled from here."""
        return box.top > self.level - _BELOW and box.bottom < self.level + _ABOVE

    def adjoins(self, door: Solid) -> bool:
        """Whether the door stands on this level, and the place comes up to it."""
        is_in_height = door.bottom <= self.level + STEP_UP and door.top > self.level + HEIGHT / 2
        return is_in_height and self.area.distance(outline(door)) < NOMINAL_RADIUS + 0.1


class Places:
    """Those that the performer can get to. The first is where it stands."""

    def __init__(self, state: State, name_of: Callable[[int], str]) -> None:
        self._layout = layout = state.layout
        self._doors = [name for name in layout.figures if layout.things[name].is_door]
        loose = [name for name, thing in layout.things.items() if thing.pickupable]
        self._bare = layout.updated(self._doors, opened=False).updated(loose, shown=False)
        self._space = space = FreeSpace(self._bare, state.pose.feet, NOMINAL_RADIUS, rounded=True)
        self._pieces: list[Place] = []
        for level, layer in space.layers.items():
            # Each is grown by a hair, so that it holds the spots on its boundary.
            self._pieces += [Place(level, it.buffer(0.002)) for it in shapely.get_parts(layer.area) if not it.is_empty]
        start = self._piece_at(space.spot_of(state.pose))
        if start is None:  # in a hole or on a slope
            start = len(self._pieces)
            self._pieces.append(Place(state.pose.feet, shapely.Point(state.pose.x, state.pose.z).buffer(0.01)))
        ways = list(dict.fromkeys(self._ways()))
        reached = [start, *transitive(start, lambda piece: [to for _, origin, to in ways if origin == piece])]
        names = {piece: name_of(number) for number, piece in enumerate(reached, 1)}
        self.by_name = {name: self._pieces[piece] for piece, name in names.items()}
        self.connections: list[Fact] = [(*way, names[a], names[b]) for way, a, b in ways if a in names]
        """`doorway(door, p, q)` and `above(p, q)`."""

    def within_reach(self, name: str) -> list[str]:
        """The places that come near enough to the object, whatever stands between.

        Height counts only for what can be handled. To be near anything else, it is enough to stand under or over it.
        """
        thing, box = self._layout.things[name], self._layout.figures[name].box
        is_handled = thing.moveable or thing.openable or thing.receptacle or thing.is_agent
        shape = outline(box)
        near = {key: place for key, place in self.by_name.items() if place.area.distance(shape) < REACH}
        return [key for key, place in near.items() if not is_handled or place.is_level_with(box)]

    def leads(self, start: str, end: str) -> bool:
        """Whether one can get from the first place to the second, with every door open."""
        return end in (
            start,
            *transitive(start, lambda place: [way[-1] for way in self.connections if way[-2] == place]),
        )

    def _piece_at(self, spot: Spot | None) -> int | None:
        return next((index for index, piece in enumerate(self._pieces) if spot and piece.holds(spot)), None)

    def _ways(self) -> Iterator[tuple[Fact, int, int]]:
        """Each way from one piece to another: the start of its fact, and the indexes of the two pieces."""
        for door in self._doors:
            sides = [index for index, piece in enumerate(self._pieces) if piece.adjoins(self._bare.figures[door].box)]
            for a, b in permutations(sides, 2):
                if self._pieces[a].level >= self._pieces[b].level:
                    yield ("doorway", door), a, b
        for top, bottom in self._space.descents:
            upper, lower = self._piece_at(top), self._piece_at(bottom)
            if upper is not None and lower is not None:
                yield ("above",), upper, lower
