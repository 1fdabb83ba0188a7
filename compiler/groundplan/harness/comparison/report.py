"""report.html. This module places the marks of the plots; the template draws them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from groundplan.harness.comparison.summary import CAUSES, SHORTEST_TIME, Table
from groundplan.io.outputs import write_file
from groundplan.io.templates import render_template

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("", "7 3", "2 3")


@dataclass(frozen=True)
class _TimeAxis:
    """Logarithmic, from 0 to 1 over whole decades."""

    lowest: int
    highest: int

    @classmethod
    def over(cls, seconds: Sequence[float]) -> "_TimeAxis":
        powers = [math.log10(max(value, SHORTEST_TIME)) for value in seconds] or [0.0]
        lowest = math.floor(min(powers))
        return cls(lowest, max(math.ceil(max(powers)), lowest + 1))

    def place(self, seconds: float) -> float:
        return round((math.log10(max(seconds, SHORTEST_TIME)) - self.lowest) / (self.highest - self.lowest), 4)

    def ticks(self) -> list[tuple[float, str]]:
        return [(self.place(10.0**power), duration(10.0**power)) for power in range(self.lowest, self.highest + 1)]


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.{3 if seconds < 999 else 6}g} s"


def write_report(path: Path, table: Table, setup: dict[str, Any], templates: Path | None) -> None:
    axis = _TimeAxis.over([cell.seconds for row in table.rows for cell in row.cells if cell.cause is None])
    summary = table.summary()
    planners = [
        {
            "label": contender.label,
            "colour": _COLOURS[index % len(_COLOURS)],
            "dashes": _DASHES[index // len(_COLOURS) % len(_DASHES)],
            "figures": summary[index],
            "curve": _curve(table, index, axis),
        }
        for index, contender in enumerate(table.contenders)
    ]
    step = max(1, math.ceil(len(table.rows) / 8))
    values = {
        "planners": planners,
        "rows": table.rows,
        "common": len(table.common),
        "causes": [cause for cause in CAUSES if any(figures[cause] for figures in summary)],
        "time_ticks": axis.ticks(),
        "count_ticks": [(count / max(len(table.rows), 1), count) for count in range(0, len(table.rows) + 1, step)],
        "scatters": [_scatter(table, pair, axis) for pair in combinations(range(len(planners)), 2)],
        "worlds": _by_world(table),
        "setup": setup,
        "duration": duration,
    }
    write_file(path, render_template("report.html.j2", values, templates))


def _curve(table: Table, index: int, axis: _TimeAxis) -> list[tuple[float, float]]:
    times = sorted(row.cells[index].seconds for row in table.rows if row.cells[index].cause is None)
    return [(round(count / len(table.rows), 4), axis.place(seconds)) for count, seconds in enumerate(times, 1)]


def _scatter(table: Table, pair: tuple[int, int], axis: _TimeAxis) -> dict[str, Any]:
    """A failure has no place on the axis, and is drawn beyond its end."""
    points = [
        (row.id, *(axis.place(row.cells[index].seconds) if row.cells[index].cause is None else None for index in pair))
        for row in table.rows
    ]
    return {"pair": pair, "points": [point for point in points if point[1:] != (None, None)]}


def _by_world(table: Table) -> list[dict[str, Any]]:
    worlds = []
    for name in sorted({row.world for row in table.rows}):
        rows = [row for row in table.rows if row.world == name]
        solved = [sum(row.cells[index].cause is None for row in rows) for index in range(len(table.contenders))]
        worlds.append({"name": name, "tasks": len(rows), "solved": solved})
    return worlds
