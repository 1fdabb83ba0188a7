"""The places of a scene, which are its connected pieces of floor, and the doors, ramps and drops between them.

Places are all that the rules know of geometry. Within one the path finder can usually get anywhere, so the planner need
only decide which doors to open, which ramps to take and when to step off a platform.

They are the connected components of the free space, drawn with every door closed and without the objects that can be
picked up. That is optimistic, and so is `within_reach`. What they promise wrongly, the path finder finds out.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import compress, permutations

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from groundplan.model.facts import Fact
from groundplan.worlds.kit import transitive
from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Spot, footprint, layer_of, outline, same_level
from groundplan.worlds.mcs.sim.body import HEIGHT, NOMINAL_RADIUS, STEP_UP
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.solids import Point2, Solid
from groundplan.worlds.mcs.sim.state import State

_BELOW, _ABOVE = 0.6, 1.9
"""How far below and above its feet the performer is planned to reach."""


class Place(Struct, frozen=True):
    level: float
    area: BaseGeometry

    def holds(self, spot: Spot) -> bool:
        return same_level(spot.level, self.level) and bool(shapely.intersects_xy(self.area, spot.x, spot.z))

    def held(self, points: Sequence[Point2]) -> list[Point2]:
        """Those that it holds, at its own level."""
        return list(compress(points, shapely.intersects_xy(self.area, points))) if points else []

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
        self._pieces = [Place(level, piece) for level, layer in space.layers.items() for piece in layer.pieces]
        self._pieces += list(self._thresholds())
        start = self._piece_at(space.spot_of(state.pose))
        if start is None:  # in a hole or on a slope
            start = len(self._pieces)
            self._pieces.append(Place(state.pose.feet, shapely.Point(state.pose.x, state.pose.z).buffer(0.01)))
        ways = list(dict.fromkeys(self._ways()))
        reached = [start, *transitive(start, lambda piece: [to for _, origin, to in ways if origin == piece])]
        names = {piece: name_of(number) for number, piece in enumerate(reached, 1)}
        self.by_name = {name: self._pieces[piece] for piece, name in names.items()}
        self.connections: list[Fact] = [(*way, names[a], names[b]) for way, a, b in ways if a in names]
        """`doorway(door, p, q)`, `above(p, q)` and `ramp(p, q)`."""

    def within_reach(self, name: str) -> list[str]:
        """The places that come near enough to the object, whatever stands between.

        Height counts only for what can be handled. To be near anything else, it is enough to stand under or over it.
        """
        thing, box = self._layout.things[name], self._layout.figures[name].box
        is_handled = thing.moveable or thing.openable or thing.receptacle or thing.is_agent
        shape = footprint(self._layout.figures[name])
        near = {key: place for key, place in self.by_name.items() if place.area.distance(shape) < REACH}
        return [key for key, place in near.items() if not is_handled or place.is_level_with(box)]

    def within_range(self, name: str, tool: str) -> list[str]:
        """The places on the floor that the object is out of reach of, by no more than the tool's length."""
        shape, length = footprint(self._layout.figures[name]), 2 * self._layout.figures[tool].box.radius
        gaps = {key: place.area.distance(shape) for key, place in self.by_name.items() if not place.level}
        return [key for key, gap in gaps.items() if REACH <= gap < REACH + length]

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
        for predicate, legs in ("above", self._space.descents), ("ramp", self._space.climbs):
            for start, end in legs:
                origin, target = self._piece_at(start), self._piece_at(end)
                if origin is not None and target is not None:
                    yield (predicate,), origin, target

    def _thresholds(self) -> Iterator[Place]:
        """The floor in the doorway of each door that leads to no other piece. Something may be in reach from there."""
        for door in self._doors:
            box = self._bare.figures[door].box
            sides = [piece for piece in self._pieces if piece.adjoins(box)]
            if len(sides) == 1:
                opened = self._bare.updated([door], shown=False)
                layer = layer_of(opened, sides[0].level, NOMINAL_RADIUS, rounded=True)
                gained = layer.area.intersection(outline(box).buffer(2 * NOMINAL_RADIUS)).difference(sides[0].area)
                if not gained.is_empty:
                    yield Place(layer.level, gained.buffer(0.002))
