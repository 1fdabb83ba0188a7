"""From the results of the trials to the figures of a comparison.

The table has a row for each task and a column for each planner. A mean over each planner's own solved tasks would
favour one that solves only the easy tasks. So the `common_` figures are taken over the tasks that all of them solved.
"""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from statistics import fmean, geometric_mean, median
from typing import Any

from msgspec import Struct

from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.trials import TrialResult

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
    def of(cls, repeats: Sequence[TrialResult]) -> "Cell":
        seconds = median(result.seconds for result in repeats)
        memory = max((result.peak_memory_mib for result in repeats if result.peak_memory_mib), default=None)
        if failures := [result for result in repeats if result.status != "solved"]:
            return cls(failures[0].cause, failures[0].reason, seconds, None, memory)
        return cls(None, None, seconds, median(result.length or 0 for result in repeats), memory)

    @property
    def is_solved(self) -> bool:
        return self.cause is None


class Row(Struct, frozen=True):
    """One task. The report's template is given rows and cells, so the names of their fields are released."""

    id: str | int | None
    world: str
    objects: int | None
    cells: list[Cell]
    """One for each planner, in the order in which they were named."""

    @classmethod
    def of(cls, results: Sequence[TrialResult], configs: Sequence[PlannerConfig]) -> "Row":
        objects = min((result.slice.objects for result in results if result.slice), default=None)
        cells = [Cell.of([result for result in results if result.planner == config.name]) for config in configs]
        return cls(results[0].id, results[0].world or "unreadable", objects, cells)


class Table:
    def __init__(self, configs: Sequence[PlannerConfig], results: Sequence[TrialResult]) -> None:
        """The results of one task must stand together."""
        self.configs = configs
        self.rows = [Row.of(list(own), configs) for _, own in groupby(results, key=lambda result: result.task_number)]
        # A planner that solved nothing, say for not being installed, would leave no task in common.
        able = [column for column in range(len(configs)) if self.solved_by(column)]
        self.common = [row for row in self.rows if able and all(row.cells[column].is_solved for column in able)]

    def solved_by(self, column: int) -> list[Cell]:
        return [row.cells[column] for row in self.rows if row.cells[column].is_solved]

    def summary(self) -> list[dict[str, Any]]:
        """The rows of summary.csv, one for each planner."""
        return [self._figures(column, config) for column, config in enumerate(self.configs)]

    def _figures(self, column: int, config: PlannerConfig) -> dict[str, Any]:
        cells, solved = [row.cells[column] for row in self.rows], self.solved_by(column)
        common = self.common if solved else []
        causes = Counter(cell.cause for cell in cells)
        lengths = [row.cells[column].length or 0 for row in common]
        times = [max(row.cells[column].seconds, SHORTEST_TIME) for row in common]
        return {
            "planner": config.name,
            "measures": "whole pipeline" if config.is_pipeline else "planner alone",
            "tasks": len(cells),
            "solved": len(solved),
            "coverage": round(len(solved) / len(cells), 4) if cells else None,
            "median_seconds": round(median(cell.seconds for cell in solved), 4) if solved else None,
            "common_tasks": len(common),
            "common_geomean_seconds": round(geometric_mean(times), 4) if common else None,
            "common_mean_length": round(fmean(lengths), 2) if common else None,
            "common_quality": round(fmean(_quality(row, column) for row in common), 4) if common else None,
            "peak_memory_mib": max((cell.peak_memory_mib for cell in cells if cell.peak_memory_mib), default=None),
            **{cause: causes[cause] for cause in CAUSES},
        }


def _quality(row: Row, column: int) -> float:
    """The IPC quality score: the length of the shortest plan that any planner found, over this planner's."""
    shortest = min(cell.length for cell in row.cells if cell.length is not None)
    length = row.cells[column].length
    return shortest / length if length else 1


def as_csv(rows: Sequence[dict[str, Any]]) -> str:
    """Planner names begin with their family, so no cell can read as a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
