"""From the results of the trials to the figures of a comparison.

The table has a row for each task and a column for each planner. A task is *counted* unless it is bad, or has no plan,
or is a slice of groundplan's for which nobody has found one. The others are reported apart, and blame no planner.

A mean over each planner's own solved tasks would favour one that solves only the easy tasks. So the `common_` figures
are taken over the tasks that all of them solved.
"""

import csv
import io
import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from statistics import fmean, geometric_mean, median
from typing import Any

from msgspec import Struct

from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.results import FORMAT_VERSION, TrialResult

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
    cost: float | None = None

    @classmethod
    def of(cls, repeats: Sequence[TrialResult]) -> "Cell":
        seconds = median(result.seconds for result in repeats)
        memory = max((result.peak_memory_mib for result in repeats if result.peak_memory_mib), default=None)
        if failures := [result for result in repeats if result.status != "solved"]:
            return cls(failures[0].cause, failures[0].reason, seconds, None, memory)
        length = median(result.length or 0 for result in repeats)
        cost = median((result.length or 0) if result.cost is None else result.cost for result in repeats)
        return cls(None, None, seconds, length, memory, cost)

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
    family: str | None
    size: float | None
    solvability: str | None
    """`solvable`, `unsolvable`, `undecided` or `bad_task`. None for a task of the user's that no planner decided."""
    finding: str | None
    """Why it is not counted."""

    @classmethod
    def of(cls, results: Sequence[TrialResult], configs: Sequence[PlannerConfig]) -> "Row":
        def first(field: str) -> Any:
            return next(filter(None, (getattr(result, field) for result in results)), None)

        objects = min((result.slice.objects for result in results if result.slice), default=None)
        cells = [Cell.of([result for result in results if result.planner == config.name]) for config in configs]
        world = first("world") or "unreadable"
        return cls(results[0].id, world, objects, cells, first("family"), first("size"), *_solvability(results))

    @property
    def is_counted(self) -> bool:
        return self.solvability in ("solvable", None)

    @property
    def best_cost(self) -> float | None:
        return min((cell.cost for cell in self.cells if cell.cost is not None), default=None)


def _solvability(results: Sequence[TrialResult]) -> tuple[str | None, str | None]:
    """What is known of a task, from freezing it and from all its runs. A validated plan outweighs all else."""
    if any(result.solvability == "solvable" or result.status == "solved" for result in results):
        return "solvable", None
    for verdict in "bad_task", "unsolvable", "undecided":
        for result in results:
            if verdict in (result.cause, result.solvability):
                return verdict, result.finding if verdict == result.solvability else result.reason
    return None, None


class Table:
    def __init__(self, configs: Sequence[PlannerConfig], results: Sequence[TrialResult], time_limit: float) -> None:
        """The results of one task must stand together."""
        self.configs, self.results, self.time_limit = configs, results, time_limit
        self.rows = [Row.of(list(own), configs) for _, own in groupby(results, key=lambda result: result.task_number)]
        self.counted = [row for row in self.rows if row.is_counted]
        # A planner that solved nothing, say for not being installed, would leave no task in common.
        able = [column for column in range(len(configs)) if self.solved_by(column)]
        self.common = [row for row in self.rows if able and all(row.cells[column].is_solved for column in able)]
        self.older_runs = sum(result.format < FORMAT_VERSION for result in results)

    def solved_by(self, column: int) -> list[Cell]:
        return [row.cells[column] for row in self.rows if row.cells[column].is_solved]

    def groups(self) -> dict[tuple[str, str | None], list[Row]]:
        """The counted tasks, by world and family."""
        groups: dict[tuple[str, str | None], list[Row]] = {}
        for row in self.counted:
            groups.setdefault((row.world, row.family), []).append(row)
        return dict(sorted(groups.items(), key=lambda group: group[0][0]))

    def summary(self) -> list[dict[str, Any]]:
        """The rows of summary.csv, one for each planner."""
        return [self._figures(column, config) for column, config in enumerate(self.configs)]

    def _figures(self, column: int, config: PlannerConfig) -> dict[str, Any]:
        solved = [row for row in self.rows if row.cells[column].is_solved]
        common = self.common if solved else []
        causes = Counter(row.cells[column].cause for row in self.rows)

        def over(
            rows: Sequence[Row], statistic: Callable[[list[float]], float], field: str, digits: int
        ) -> float | None:
            values = [value for row in rows if (value := getattr(row.cells[column], field)) is not None]
            return round(statistic(values), digits) if values else None

        return {
            "planner": config.name,
            "measures": "whole pipeline" if config.is_pipeline else "planner alone",
            "tasks": len(self.rows),
            "solved": len(solved),
            "coverage": round(len(solved) / len(self.counted), 4) if self.counted else None,
            "median_seconds": over(solved, median, "seconds", 4),
            "common_tasks": len(common),
            "common_geomean_seconds": over(common, _geometric_mean, "seconds", 4),
            "common_mean_length": over(common, fmean, "length", 2),
            "common_quality": round(fmean(_quality(row, column) for row in common), 4) if common else None,
            "peak_memory_mib": over(solved, max, "peak_memory_mib", 1),
            **{cause: causes[cause] for cause in CAUSES},
            "counted_tasks": len(self.counted),
            "ipc_satisficing": round(math.fsum(_quality(row, column) for row in solved), 4),
            "ipc_agile": round(math.fsum(_agility(row.cells[column].seconds, self.time_limit) for row in solved), 4),
            "common_median_seconds": over(common, median, "seconds", 4),
            "common_peak_memory_mib": over(common, max, "peak_memory_mib", 1),
        }


def _geometric_mean(seconds: list[float]) -> float:
    return geometric_mean(max(value, SHORTEST_TIME) for value in seconds)


def _quality(row: Row, column: int) -> float:
    """The score of the IPC's satisficing track: the cost of the best plan that any planner found, over this one's."""
    cost = row.cells[column].cost
    return max(row.best_cost or 0, 0) / cost if cost and cost != row.best_cost else 1


def _agility(seconds: float, limit: float) -> float:
    """The score of the agile track of IPC 2018: 1 within a second, then falling logarithmically to 0 at the limit."""
    if seconds <= 1:
        return 1
    return 1 - math.log(seconds) / math.log(limit) if seconds < limit else 0


def as_csv(rows: Sequence[dict[str, Any]]) -> str:
    """Planner names begin with their family, so no cell can read as a spreadsheet formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
