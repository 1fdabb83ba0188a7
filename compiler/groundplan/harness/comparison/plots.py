"""The plots of a comparison: a cactus plot, time against size for each family, and a scatter plot for each pair.

This module works out where each point and tick lies, from 0 to 1 along its axis. templates/plot.svg.j2 draws them. A
failure has no time. It is None, and is drawn in a band beyond the axis's end, so that no plot leaves a task out.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median

from msgspec import Struct

from groundplan.harness.comparison.summary import SHORTEST_TIME, Cell, Row, Table

Ticks = list[tuple[float, str]]

_MOST_TICKS = 8
_MOST_MARKERS = 60
_LEAST_TICK_GAP = 0.06
_MARGIN = 0.04


class Point(Struct, frozen=True):
    x: float | None
    y: float | None
    label: str = ""


class Series(Struct, frozen=True):
    planner: int | None
    """Its column in the table. None for points that belong to two planners."""
    points: list[Point]
    line: list[tuple[float, float]]


class Plot(Struct, frozen=True):
    kind: str
    name: str
    """For its file."""
    title: str
    x_label: str
    y_label: str
    x_ticks: Ticks
    series: list[Series]
    pair: tuple[int, int] | None = None
    """The planners of a scatter plot, whose x is a time too."""


class TimeAxis(Struct, frozen=True):
    """A logarithmic axis from 10 ** lowest to 10 ** highest seconds. All plots share one, which has the time limit."""

    lowest: int
    highest: float
    limit: float

    @classmethod
    def of(cls, table: Table) -> "TimeAxis":
        seconds = [cell.seconds for row in table.rows for cell in row.cells if cell.is_solved]
        seconds += [table.time_limit] if table.time_limit < math.inf else []
        powers = [math.log10(max(value, SHORTEST_TIME)) for value in seconds] or [0.0]
        lowest = min(math.floor(min(powers)), math.floor(max(powers)) - 1)
        return cls(lowest, max(powers), table.time_limit)

    def place(self, seconds: float) -> float:
        return round((math.log10(max(seconds, SHORTEST_TIME)) - self.lowest) / (self.highest - self.lowest), 4)

    def place_of(self, cell: Cell) -> float | None:
        return self.place(cell.seconds) if cell.is_solved else None

    def ticks(self) -> Ticks:
        seconds = [10.0**power for power in range(self.lowest, math.floor(self.highest) + 1)]
        return [(self.place(value), duration(value)) for value in seconds[:: math.ceil(len(seconds) / _MOST_TICKS)]]


def duration(seconds: float) -> str:
    """To three figures. The thresholds keep a value that would round up to 1000 from showing as 1e+03."""
    if seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms"
    return f"{seconds:.3g} s" if seconds < 999 else f"{seconds:.6g} s"


def quantity(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def cactus(table: Table, axis: TimeAxis) -> Plot:
    """A point for each solved task, quickest first: how many are solved by then, and the time."""
    total, series = max(len(table.counted), 1), []
    for column in range(len(table.configs)):
        times = sorted(cell.seconds for cell in table.solved_by(column))
        line = [(round(count / total, 4), axis.place(seconds)) for count, seconds in enumerate(times, 1)]
        marked = line[:: -math.ceil(total / _MOST_MARKERS)]  # from the end, so that the last has a marker
        series.append(Series(column, [Point(*at) for at in marked], line))
    ticks = [(count / total, str(count)) for count in range(0, total + 1, math.ceil(total / _MOST_TICKS))]
    title = quantity(len(table.counted), "counted task")
    return Plot("cactus", "cactus", title, "tasks solved", "time", ticks, series)


def by_size(table: Table, axis: TimeAxis) -> Iterator[Plot]:
    """For each family, where tasks have sizes. Otherwise for each world, by the number of objects."""
    if any(row.size for row in table.counted):
        for (world, family), rows in table.groups().items():
            if sized := [(row.size, row) for row in rows if row.size]:
                yield _growth(", ".join(filter(None, [world, family])), "size", sized, axis)
        return
    for world in sorted({row.world for row in table.counted}):
        if sized := [(row.objects, row) for row in table.counted if row.world == world and row.objects]:
            yield _growth(world, "objects", sized, axis)


def _growth(group: str, measure: str, sized: Sequence[tuple[float, Row]], axis: TimeAxis) -> Plot:
    """A planner's line goes through its median time at each size, where a failure is slower than any time."""
    places = _logarithmic_places(sorted({size for size, _ in sized}))
    series = []
    for column in range(len(sized[0][1].cells)):
        points = [Point(places[size], axis.place_of(row.cells[column]), str(row.id)) for size, row in sized]
        medians = {x: median(_height(each) for each in points if each.x == x) for x in places.values()}
        series.append(Series(column, points, [(x, y) for x, y in medians.items() if y < math.inf]))
    ticks: Ticks = []
    for size, place in places.items():
        if not ticks or place - ticks[-1][0] >= _LEAST_TICK_GAP:
            ticks.append((place, f"{size:g}"))
    return Plot("size", f"size-{group}", f"{group}: {quantity(len(sized), 'task')}", measure, "time", ticks, series)


def _logarithmic_places(sizes: Sequence[float]) -> dict[float, float]:
    """The sizes are in ascending order."""
    if len(sizes) == 1:
        return {sizes[0]: 0.5}
    scale = (1 - 2 * _MARGIN) / math.log(sizes[-1] / sizes[0])
    return {size: round(_MARGIN + scale * math.log(size / sizes[0]), 4) for size in sizes}


def _height(point: Point) -> float:
    return math.inf if point.y is None else point.y


def scatters(table: Table, axis: TimeAxis, labels: Sequence[str]) -> Iterator[Plot]:
    for across, up in combinations(range(len(labels)), 2):
        points = [
            Point(axis.place_of(row.cells[across]), axis.place_of(row.cells[up]), str(row.id)) for row in table.counted
        ]
        neither = sum(point.x is None and point.y is None for point in points)
        yield Plot(
            kind="scatter",
            name=f"scatter-{across + 1}-{up + 1}",
            title=f"{quantity(len(points), 'task')}; both failed {neither}",
            x_label=labels[across],
            y_label=labels[up],
            x_ticks=axis.ticks(),
            series=[Series(None, points, [])],
            pair=(across, up),
        )
