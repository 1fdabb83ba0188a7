"""report.html: tables, a cactus plot, and a scatter plot for each pair of planners.

This module works out where each point and tick lies, from 0 to 1 along its axis. The template draws them.
"""

import math
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from msgspec import Struct

from groundplan.harness.comparison.summary import CAUSES, SHORTEST_TIME, Table
from groundplan.io.outputs import write_file
from groundplan.io.templates import render_template

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_DASHES = ("", "7 3", "2 3")
_COUNT_TICKS = 8


class _TimeAxis(Struct, frozen=True):
    """A logarithmic axis from 10 ** lowest to 10 ** highest seconds."""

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
    """To three figures. The thresholds keep a value that would round up to 1000 from showing as 1e+03."""
    if seconds < 0.9995:
        return f"{seconds * 1000:.3g} ms"
    return f"{seconds:.3g} s" if seconds < 999 else f"{seconds:.6g} s"


def write_report(path: Path, table: Table, setup: dict[str, Any], templates: Path | None) -> None:
    axis = _TimeAxis.over([cell.seconds for row in table.rows for cell in row.cells if cell.is_solved])
    summary = table.summary()
    planners = [
        {
            "label": f"{config.name} (whole pipeline)" if config.is_pipeline else config.name,
            "colour": _COLOURS[column % len(_COLOURS)],
            "dashes": _DASHES[column // len(_COLOURS) % len(_DASHES)],
            "figures": summary[column],
            "curve": _cactus_curve(table, column, axis),
        }
        for column, config in enumerate(table.configs)
    ]
    step = max(1, math.ceil(len(table.rows) / _COUNT_TICKS))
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


def _cactus_curve(table: Table, column: int, axis: _TimeAxis) -> list[tuple[float, float]]:
    """A point for each solved task, quickest first: the share of all tasks solved by then, and the time."""
    times = sorted(cell.seconds for cell in table.solved_by(column))
    return [(round(count / len(table.rows), 4), axis.place(seconds)) for count, seconds in enumerate(times, 1)]


def _scatter(table: Table, pair: tuple[int, int], axis: _TimeAxis) -> dict[str, Any]:
    """A point for each task that either planner solved. A failure is None, and is drawn beyond the axis's end."""
    points = []
    for row in table.rows:
        cells = [row.cells[column] for column in pair]
        if any(cell.is_solved for cell in cells):
            points.append((row.id, *(axis.place(cell.seconds) if cell.is_solved else None for cell in cells)))
    return {"pair": pair, "points": points}


def _by_world(table: Table) -> list[dict[str, Any]]:
    worlds = []
    for name in sorted({row.world for row in table.rows}):
        rows = [row for row in table.rows if row.world == name]
        solved = [sum(row.cells[column].is_solved for row in rows) for column in range(len(table.configs))]
        worlds.append({"name": name, "tasks": len(rows), "solved": solved})
    return worlds
