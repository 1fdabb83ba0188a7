"""Shortest routes through the free space, on a visibility graph.

A shortest route among polygons is a chain of straight legs that bends only at corners which jut into the free space,
and each leg is tangent to the obstacle there. So the graph's nodes are those corners, the start and the ends of the
descents and climbs. Its edges are the clear, tangent lines between them, and the descents and climbs themselves. Every
edge also pays for one turn, so that few legs are preferred to many.

There are hundreds of possible ends and the caller usually wants only the first few, so the ends are not nodes.
Dijkstra's algorithm gives the distance to each node, and the last legs are then tested as they are needed.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from math import dist, hypot
from typing import TYPE_CHECKING

import numpy as np
import shapely
from numpy.typing import NDArray

from groundplan.worlds.mcs.encoding.free_space import FreeSpace, Region, Spot
from groundplan.worlds.mcs.sim.solids import Point2

if TYPE_CHECKING:
    from networkx import DiGraph

_TURN_COST = 0.3
"""The distance that is walked in the steps that a usual turn takes."""
_FIRST_BATCH, _LARGEST_BATCH = 32, 512
"""How many last legs are tested in one call to shapely. The first is small, as it often has all that is wanted."""

Points = NDArray[np.float64]


def routes(space: FreeSpace, start: Spot, ends: Sequence[Spot]) -> Iterator[list[Spot]]:
    """A route from the start to each end that has one, shortest first."""
    waiting = sorted(ends, key=lambda end: hypot(start.x - end.x, start.z - end.z), reverse=True)
    layer = space.layers[start.level]
    # While the nearest end is in plain sight, no graph is needed.
    while waiting and waiting[-1].level == start.level and layer.holds_line(start.point, waiting[-1].point):
        yield [start, waiting.pop()]
    if not waiting:
        return
    lengths, paths = _paths_from(_visibility_graph(space, [start]), start)
    for node, end in _last_legs(space, lengths, waiting):
        yield [*paths[node], end]


def route_within(region: Region, start: Point2, end: Point2) -> list[Point2] | None:
    """The shortest route between two points of one region, if there is any."""
    import networkx

    if region.holds_line(start, end):
        return [start, end]
    first, last = Spot(region.level, *start), Spot(region.level, *end)
    graph: DiGraph[Spot] = networkx.DiGraph()
    graph.add_node(first)
    _add_lines(graph, region, [first, last])
    route = _paths_from(graph, first)[1].get(last)
    return [spot.point for spot in route] if route else None


class RouteLengths:
    """The lengths of the shortest routes among a few stops, with what their turns cost. One graph serves them all."""

    def __init__(self, space: FreeSpace, stops: Callable[[], Iterable[Spot]]) -> None:
        """`stops` is called when a route first has to bend."""
        self._space, self._stops = space, stops
        self._lengths: dict[Spot, dict[Spot, float]] = {}

    def between(self, start: Spot, end: Spot) -> float | None:
        """None if no route leads there."""
        layer = self._space.layers.get(start.level)
        if layer and end.level == start.level and layer.holds_line(start.point, end.point):
            return dist(start.point, end.point)
        if start not in self._lengths:
            self._lengths[start], _ = _paths_from(self._graph, start)
        length = self._lengths[start].get(end)
        return None if length is None else length - _TURN_COST  # the first leg follows no bend

    @cached_property
    def _graph(self) -> "DiGraph[Spot]":
        return _visibility_graph(self._space, self._stops())


def _paths_from(graph: "DiGraph[Spot]", start: Spot) -> tuple[dict[Spot, float], dict[Spot, list[Spot]]]:
    """For each node that can be reached, the length of the shortest route to it, and that route."""
    import networkx

    return networkx.single_source_dijkstra(graph, start)  # type: ignore[return-value]


def _visibility_graph(space: FreeSpace, starts: Iterable[Spot]) -> "DiGraph[Spot]":
    import networkx

    graph: DiGraph[Spot] = networkx.DiGraph()
    graph.add_nodes_from(starts)
    graph.add_weighted_edges_from(
        (a, b, dist(a.point, b.point) + _TURN_COST) for a, b in (*space.descents, *space.climbs)
    )
    stops = list(graph)
    for layer in space.layers.values():
        _add_lines(graph, layer, [stop for stop in stops if stop.level == layer.level])
    return graph


def _add_lines(graph: "DiGraph[Spot]", region: Region, stops: list[Spot]) -> None:
    lines = [(a, b, hypot(a.x - b.x, a.z - b.z) + _TURN_COST) for a, b in _visibility_edges(region, stops)]
    graph.add_weighted_edges_from(edge for a, b, cost in lines for edge in ((a, b, cost), (b, a, cost)))


def _visibility_edges(layer: Region, stops: list[Spot]) -> Iterator[tuple[Spot, Spot]]:
    """The clear, tangent lines among the stops and the layer's corners."""
    if not stops:
        return
    # A stop's sides are zero, so every line is tangent there.
    spots = [*stops, *(corner.spot for corner in layer.corners)]
    sides = [((0.0, 0.0), (0.0, 0.0))] * len(stops) + [corner.sides for corner in layer.corners]
    points, edges = _points(spots), np.array(sides)
    rays = points[None, :] - points[:, None]  # rays[i, j] leads from node i to node j
    # A line is tangent at node i if it does not pass between i's two sides: their cross products agree in sign.
    one, other = (rays[..., 0] * edges[:, None, side, 1] - rays[..., 1] * edges[:, None, side, 0] for side in (0, 1))
    is_tangent = one * other >= -1e-6
    first, second = np.nonzero(np.triu(is_tangent & is_tangent.T, 1))  # tangent at both ends, and each pair once
    clear = _is_clear(layer, points[first], points[second])
    yield from ((spots[a], spots[b]) for a, b in zip(first[clear].tolist(), second[clear].tolist(), strict=True))


def _last_legs(space: FreeSpace, lengths: dict[Spot, float], ends: list[Spot]) -> Iterator[tuple[Spot, Spot]]:
    """Each end that can be reached, with the node to come from, in order of the whole route's length.

    Testing that a leg is clear is the costly part. So all pairs of a node and an end on one level are sorted by the
    length that the route would have. The first clear pair for an end is then its best, and its others are skipped.
    """
    nodes = list(lengths)
    sources, targets = _points(nodes), _points(ends)
    # totals[i, j] is the length of the route to end j by way of node i.
    totals = np.linalg.norm(sources[:, None] - targets[None, :], axis=2) + np.array([*lengths.values()])[:, None]
    levels = np.array([end.level for end in ends])
    froms, tos = np.nonzero(np.array([node.level for node in nodes])[:, None] == levels)
    order = np.argsort(totals[froms, tos].round(6), kind="stable")
    is_waiting = np.ones(len(ends), dtype=bool)
    size = _FIRST_BATCH
    while len(order):
        batch, order, size = order[:size], order[size:], min(2 * size, _LARGEST_BATCH)
        batch = batch[is_waiting[tos[batch]]]
        clear = np.zeros(len(batch), dtype=bool)
        for level, layer in space.layers.items():
            own = levels[tos[batch]] == level
            clear[own] = _is_clear(layer, sources[froms[batch[own]]], targets[tos[batch[own]]])
        for pair in batch[clear]:
            if is_waiting[tos[pair]]:
                is_waiting[tos[pair]] = False
                yield nodes[froms[pair]], ends[tos[pair]]


def _points(spots: Sequence[Spot]) -> Points:
    return np.array([(spot.x, spot.z) for spot in spots], dtype=np.float64)


def _is_clear(layer: Region, starts: Points, ends: Points) -> NDArray[np.bool_]:
    """For each start and its end, whether the line between them stays in the free space."""
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    return np.asarray(shapely.covers(layer.roomy, lines) | (starts == ends).all(axis=1))
