"""Shortest routes over a terrain, on the graph of the corners that see each other."""

from collections.abc import Iterator, Sequence
from math import dist

import numpy as np
import shapely
from numpy.typing import NDArray

from groundplan.worlds.mcs.encoding.terrain import Deck, Spot, Terrain, rings

_TURN_COST = 0.3
"""The distance that is walked in the steps that a usual turn takes."""
_BATCH = 512

Points = NDArray[np.float64]


def routes(terrain: Terrain, start: Spot, ends: Sequence[Spot]) -> Iterator[list[Spot]]:
    """A route from the start to each end that has one, shortest first."""
    waiting = sorted(ends, key=lambda end: dist(start.point, end.point), reverse=True)
    deck = terrain.decks[start.level]
    # While the nearest end is in plain sight, no graph is needed.
    while waiting and waiting[-1].level == start.level and _is_clear(deck, _points([start]), _points(waiting[-1:]))[0]:
        yield [start, waiting.pop()]
    if not waiting:
        return
    lengths, paths = _paths_from(terrain, start)
    for corner, end in _last_legs(terrain, lengths, waiting):
        yield [*paths[corner], end]


def _paths_from(terrain: Terrain, start: Spot) -> tuple[dict[Spot, float], dict[Spot, list[Spot]]]:
    import networkx

    graph: networkx.DiGraph[Spot] = networkx.DiGraph()
    graph.add_node(start)
    graph.add_weighted_edges_from((a, b, dist(a.point, b.point) + _TURN_COST) for a, b in terrain.descents)
    stops = list(graph)
    for deck in terrain.decks.values():
        for a, b in _sight_lines(deck, [stop for stop in stops if stop.level == deck.level]):
            cost = dist(a.point, b.point) + _TURN_COST
            graph.add_weighted_edges_from([(a, b, cost), (b, a, cost)])
    return networkx.single_source_dijkstra(graph, start)  # type: ignore[return-value]


def _sight_lines(deck: Deck, stops: list[Spot]) -> Iterator[tuple[Spot, Spot]]:
    """Clear lines among the stops and the corners. A shortest route only ever grazes a corner."""
    if not stops:
        return
    spots, sides = list(stops), [((0.0, 0.0), (0.0, 0.0))] * len(stops)
    for ring in rings(deck.area):
        for index, (x, z) in enumerate(ring):
            before, after = ((u - x, v - z) for u, v in (ring[index - 1], ring[(index + 1) % len(ring)]))
            if before[0] * after[1] - before[1] * after[0] > 0:
                spots.append(Spot(deck.level, x, z))
                sides.append((before, after))
    points, edges = _points(spots), np.array(sides)
    rays = points[None, :] - points[:, None]
    left, right = (rays[..., 0] * edges[:, None, side, 1] - rays[..., 1] * edges[:, None, side, 0] for side in (0, 1))
    grazes = left * right >= -1e-6
    first, second = np.nonzero(np.triu(grazes & grazes.T, 1))
    clear = _is_clear(deck, points[first], points[second])
    yield from ((spots[a], spots[b]) for a, b in zip(first[clear], second[clear], strict=True))


def _last_legs(terrain: Terrain, lengths: dict[Spot, float], ends: list[Spot]) -> Iterator[tuple[Spot, Spot]]:
    """For each end, the corner to come from. Sight lines are costly, so the shortest candidates are tested first."""
    corners = list(lengths)
    sources, targets = _points(corners), _points(ends)
    totals = np.linalg.norm(sources[:, None] - targets[None, :], axis=2) + np.array([*lengths.values()])[:, None]
    levels = np.array([end.level for end in ends])
    froms, tos = np.nonzero(np.array([corner.level for corner in corners])[:, None] == levels)
    order = np.argsort(totals[froms, tos].round(6), kind="stable")
    is_open = np.ones(len(ends), dtype=bool)
    for offset in range(0, len(order), _BATCH):
        batch = order[offset : offset + _BATCH]
        batch = batch[is_open[tos[batch]]]
        clear = np.zeros(len(batch), dtype=bool)
        for level, deck in terrain.decks.items():
            own = levels[tos[batch]] == level
            clear[own] = _is_clear(deck, sources[froms[batch[own]]], targets[tos[batch[own]]])
        for pair in batch[clear]:
            if is_open[tos[pair]]:
                is_open[tos[pair]] = False
                yield corners[froms[pair]], ends[tos[pair]]


def _points(spots: Sequence[Spot]) -> Points:
    return np.array([spot.point for spot in spots], dtype=np.float64)


def _is_clear(deck: Deck, starts: Points, ends: Points) -> NDArray[np.bool_]:
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    return np.asarray(shapely.covers(deck.roomy, lines) | (starts == ends).all(axis=1))
