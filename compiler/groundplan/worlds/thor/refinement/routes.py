"""The two ways from one pose to another: a teleport, or ALFRED's moves, turns and looks.

A walk is a shortest path over cells and headings, by Dijkstra's algorithm, with the looks at its end. It keeps to the
layout's cells where it can. One start in five is not on them, so it may also go where the trial's expert went.
"""

import heapq
import math
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

from groundplan.worlds.thor.sim.geometry import CELL_METRES, LOOK_DEGREES, TURN_DEGREES, Cell, Ground, Pose
from groundplan.worlds.thor.sim.moves import ALFRED_MOVES, teleport_step

_Node: TypeAlias = tuple[int, int, int]
"""A cell, and a heading in quarter turns."""
_Distance: TypeAlias = tuple[int, int]
"""The moves onto cells that the layout lacks, and then all the steps."""

_AHEAD = ((0, 1), (1, 0), (0, -1), (-1, 0))
_LONGEST_GUESS_CELLS = 12
_TIE_BREAK_PER_METRE = 0.001


class Routes(Protocol):
    assumptions: tuple[str, ...]

    def length(self, start: Pose, end: Pose) -> float:
        """In steps. Infinite if no way is known."""

    def steps(self, start: Pose, end: Pose) -> list[dict[str, Any]]: ...


class Teleports:
    assumptions: tuple[str, ...] = ()

    def __init__(self, ground: Ground) -> None:
        self._height = ground.height

    def length(self, start: Pose, end: Pose) -> float:
        """Of two teleports, the shorter counts as a little less."""
        return 0 if start == end else 1 + _TIE_BREAK_PER_METRE * math.dist(start[:2], end[:2])

    def steps(self, start: Pose, end: Pose) -> list[dict[str, Any]]:
        return [] if start == end else [teleport_step(end, self._height)]


class Walks:
    def __init__(self, ground: Ground, listed: frozenset[Cell], start: Pose) -> None:
        """Without a layout, the cells of the listed poses and the expert's are all that is known."""
        self._teleports = Teleports(ground)
        self._preferred = ground.reachable or listed | ground.trodden
        known = self._preferred | ground.trodden
        way_in = _straight_to_nearest(start.cell, known)
        self._cells = known.union(way_in)
        self.assumptions: tuple[str, ...] = ()
        if not self._can_walk_from(start):
            self.assumptions = ("the agent starts between the cells or far from them, so its first move is a teleport",)
        elif len(way_in) > 1:
            self.assumptions = ("the agent starts off the known cells, and is taken to have a free way to the nearest",)

    def length(self, start: Pose, end: Pose) -> float:
        if not self._can_walk_from(start):
            return self._teleports.length(start, end)
        distance = self._distances_to(end).get(_node(start))
        if distance is None or not _is_on_grid(end):
            return math.inf
        return distance[1] + abs(end.horizon - start.horizon) // LOOK_DEGREES

    def steps(self, start: Pose, end: Pose) -> list[dict[str, Any]]:
        if not self._can_walk_from(start):
            return self._teleports.steps(start, end)
        distances, node, names = self._distances_to(end), _node(start), []
        while node != _node(end):
            onward = [(name, after) for name, after in _successors(node) if after in distances]
            name, node = min(onward, key=lambda move: _plus_step(distances[move[1]], node, move[1], self._preferred))
            names.append(name)
        looks = int(end.horizon - start.horizon) // LOOK_DEGREES
        names += ["LookDown" if looks > 0 else "LookUp"] * abs(looks)
        return [dict(ALFRED_MOVES[name]) for name in names]

    def _can_walk_from(self, pose: Pose) -> bool:
        """An earlier program may have left the agent between the cells, or far outside the room."""
        return _is_on_grid(pose) and pose.cell in self._cells

    def _distances_to(self, end: Pose) -> Mapping[_Node, _Distance]:
        return _distances_to(_node(end), self._cells, self._preferred)


def _node(pose: Pose) -> _Node:
    return *pose.cell, int(pose.rotation // TURN_DEGREES)


def _is_on_grid(pose: Pose) -> bool:
    return not (
        pose.x % CELL_METRES or pose.z % CELL_METRES or pose.rotation % TURN_DEGREES or pose.horizon % LOOK_DEGREES
    )


def _successors(node: _Node) -> Iterator[tuple[str, _Node]]:
    x, z, heading = node
    east, north = _AHEAD[heading]
    yield "MoveAhead", (x + east, z + north, heading)
    yield "RotateLeft", (x, z, (heading - 1) % 4)
    yield "RotateRight", (x, z, (heading + 1) % 4)


def _plus_step(distance: _Distance, before: _Node, after: _Node, preferred: frozenset[Cell]) -> _Distance:
    strays = before[:2] != after[:2] and after[:2] not in preferred
    return distance[0] + strays, distance[1] + 1


@lru_cache(maxsize=128)
def _distances_to(end: _Node, cells: frozenset[Cell], preferred: frozenset[Cell]) -> Mapping[_Node, _Distance]:
    """From every node that has a way to the end. The search runs backward from there."""
    distances: dict[_Node, _Distance] = {}
    frontier: list[tuple[_Distance, _Node]] = [((0, 0), end)]
    while frontier:
        distance, node = heapq.heappop(frontier)
        if node in distances:
            continue
        distances[node] = distance
        x, z, heading = node
        east, north = _AHEAD[heading]
        for before in (x - east, z - north, heading), (x, z, (heading - 1) % 4), (x, z, (heading + 1) % 4):
            if before not in distances and before[:2] in cells:
                heapq.heappush(frontier, (_plus_step(distance, before, node, preferred), before))
    return distances


def _straight_to_nearest(start: Cell, known: frozenset[Cell]) -> list[Cell]:
    """The unknown cells from the start to the nearest known one, along x and then along z. Empty if that is far."""
    x, z = start
    apart, (end_x, end_z) = min(((abs(x - cell[0]) + abs(z - cell[1]), cell) for cell in known), default=(0, start))
    way = []
    while (x, z) != (end_x, end_z) and apart <= _LONGEST_GUESS_CELLS:
        way.append((x, z))
        if x != end_x:
            x += 1 if x < end_x else -1
        else:
            z += 1 if z < end_z else -1
    return way
