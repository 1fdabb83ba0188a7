"""From runs to the figures of a comparison."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from statistics import fmean, geometric_mean, median
from typing import Any

from msgspec import Struct

from groundplan.harness.comparison.runs import Contender, Run

CAUSES = (
    "unsolvable",
    "timeout",
    "memory",
    "no_plan",
    "invalid_plan",
    "infeasible",
    "crash",
    "unsupported",
    "unavailable",
    "bad_task",
)

SHORTEST_TIME = 1e-4
"""Times are raised to this wherever a logarithm is taken."""


class Cell(Struct, frozen=True):
    """One planner on one task, over its repeats. It counts as solved only if every repeat was."""

    cause: str | None
    reason: str | None
    seconds: float
    length: float | None
    peak_memory_mib: float | None

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Cell":
        failed = next((run for run in runs if run.status != "solved"), None)
        return cls(
            failed.cause if failed else None,
            failed.reason if failed else None,
            median(run.seconds for run in runs),
            None if failed else median(run.length or 0 for run in runs),
            max((run.peak_memory_mib for run in runs if run.peak_memory_mib), default=None),
        )


class Row(Struct, frozen=True):
    id: str | int | None
    world: str
    objects: int | None
    cells: list[Cell]
    """In the order of the contenders."""


class Table:
    def __init__(self, contenders: Sequence[Contender], runs: Sequence[Run]) -> None:
        self.contenders = contenders
        by_task: dict[int, list[Run]] = {}
        for run in runs:
            by_task.setdefault(run.task_number, []).append(run)
        self.rows = [
            Row(
                own[0].id,
                own[0].world or "unreadable",
                min((run.slice.objects for run in own if run.slice), default=None),
                [Cell.of([run for run in own if run.planner == contender.name]) for contender in contenders],
            )
            for own in by_task.values()
        ]
        # A planner that solved nothing, say for not being installed, would leave nothing in common.
        able = [index for index in range(len(contenders)) if any(row.cells[index].cause is None for row in self.rows)]
        self.common = [row for row in self.rows if able and all(row.cells[index].cause is None for index in able)]

    def summary(self) -> list[dict[str, Any]]:
        return [self._figures(index, contender) for index, contender in enumerate(self.contenders)]

    def _figures(self, index: int, contender: Contender) -> dict[str, Any]:
        cells = [row.cells[index] for row in self.rows]
        solved = [cell for cell in cells if cell.cause is None]
        common = self.common if solved else []
        causes = Counter(cell.cause for cell in cells)
        best = [min(cell.length for cell in row.cells if cell.length is not None) for row in common]
        lengths = [row.cells[index].length or 0 for row in common]
        times = [max(row.cells[index].seconds, SHORTEST_TIME) for row in common]
        return {
            "planner": contender.name,
            "measures": "whole pipeline" if contender.is_pipeline else "planner alone",
            "tasks": len(cells),
            "solved": len(solved),
            "coverage": round(len(solved) / len(cells), 4) if cells else None,
            "median_seconds": round(median(cell.seconds for cell in solved), 4) if solved else None,
            "common_tasks": len(common),
            "common_geomean_seconds": round(geometric_mean(times), 4) if common else None,
            "common_mean_length": round(fmean(lengths), 2) if common else None,
            "common_quality": round(
                fmean(least / own if own else 1 for least, own in zip(best, lengths, strict=True)), 4
            )
            if common
            else None,
            "peak_memory_mib": max((cell.peak_memory_mib for cell in cells if cell.peak_memory_mib), default=None),
            **{cause: causes[cause] for cause in CAUSES},
        }


def as_csv(rows: Sequence[dict[str, Any]]) -> str:
    """Planner names begin with their family, so no cell can read as a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
