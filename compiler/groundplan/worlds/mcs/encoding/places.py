"""The places of a scene, which are its connected pieces of floor, and the doors and drops between them."""

from collections.abc import Callable, Iterator
from itertools import permutations

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from groundplan.model.facts import Fact
from groundplan.worlds.mcs.encoding.terrain import Spot, Terrain, outline
from groundplan.worlds.mcs.sim.body import HEIGHT, NOMINAL_RADIUS, STEP_UP
from groundplan.worlds.mcs.sim.sight import REACH
from groundplan.worlds.mcs.sim.state import State

_BELOW, _ABOVE = 0.6, 1.9
"""How far below and above its feet the performer is planned to reach."""


class Place(Struct, frozen=True):
    level: float
    area: BaseGeometry

    def holds(self, spot: Spot) -> bool:
        return abs(spot.level - self.level) <= STEP_UP and bool(shapely.intersects_xy(self.area, spot.x, spot.z))


class Places:
    """Drawn with every door closed and without the things that can be carried off. The first is the performer's."""

    def __init__(self, state: State, name_of: Callable[[int], str]) -> None:
        self._layout = layout = state.layout
        self._doors = [name for name in layout.figures if layout.things[name].is_door]
        changes = {name: replace(layout.places[name], opened=False) for name in self._doors}
        changes |= {
            name: replace(it, shown=False) for name, it in layout.places.items() if layout.things[name].pickupable
        }
        self._bare = layout.changed(changes)
        self._terrain = terrain = Terrain(self._bare, state.pose.feet, NOMINAL_RADIUS, rounded=True)
        self._pieces = [
            Place(deck.level, piece.buffer(0.002))
            for deck in terrain.decks.values()
            for piece in shapely.get_parts(deck.area)
            if not piece.is_empty
        ]
        start = self._piece_at(terrain.spot_of(state.pose))
        if start is None:  # in a hole or on a slope
            start = len(self._pieces)
            self._pieces.append(Place(state.pose.feet, shapely.Point(state.pose.x, state.pose.z).buffer(0.01)))
        ways = list(dict.fromkeys(self._ways()))
        reached = [start]
        for piece in reached:
            reached += dict.fromkeys(to for _, origin, to in ways if origin == piece and to not in reached)
        names = {piece: name_of(number) for number, piece in enumerate(reached, 1)}
        self.by_name = {name: self._pieces[piece] for piece, name in names.items()}
        self.connections: list[Fact] = [(*way, names[a], names[b]) for way, a, b in ways if a in names]
        """`doorway(door, p, q)` and `above(p, q)`."""

    def within_reach(self, name: str) -> list[str]:
        """The places that come near enough to the object, whatever stands between."""
        box = self._layout.figures[name].box
        shape = outline(box)
        return [
            key
            for key, place in self.by_name.items()
            if box.top > place.level - _BELOW and box.bottom < place.level + _ABOVE
            if place.area.distance(shape) < REACH
        ]

    def _piece_at(self, spot: Spot | None) -> int | None:
        return next((index for index, piece in enumerate(self._pieces) if spot and piece.holds(spot)), None)

    def _ways(self) -> Iterator[tuple[Fact, int, int]]:
        for door in self._doors:
            box = self._bare.figures[door].box
            sides = [
                index
                for index, piece in enumerate(self._pieces)
                if box.bottom <= piece.level + STEP_UP and box.top > piece.level + HEIGHT / 2
                if piece.area.distance(outline(box)) < NOMINAL_RADIUS + 0.1
            ]
            for a, b in permutations(sides, 2):
                if self._pieces[a].level >= self._pieces[b].level:
                    yield ("doorway", door), a, b
        for top, bottom in self._terrain.descents:
            upper, lower = self._piece_at(top), self._piece_at(bottom)
            if upper is not None and lower is not None:
                yield ("above",), upper, lower
