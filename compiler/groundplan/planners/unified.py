"""Any engine of unified-planning. It runs in a process of its own, because engines ignore time limits."""

import json
import math
from pathlib import Path

from groundplan.errors import InputError
from groundplan.pddl.problem import Problem
from groundplan.planners import unified_worker as worker
from groundplan.planners.catalogue import package_of_engine
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError, python_script
from groundplan.planners.protocol import Search, UnsupportedError
from groundplan.runtime.budget import Stop

_WITH_OPTIMAL_TWIN = ("symk", "enhsp", "fast-downward", "pyperplan")


def check_readable(dialect: str | None, reader: str) -> None:
    if dialect == "derived":
        raise UnsupportedError(
            f"{reader} cannot read the derived dialect: unified-planning has no derived predicates. "
            "Use adl or strips, or the planners fast-downward and pymimir, which have them"
        )


class _CostsRefusedError(UnsupportedError):
    """The engine reads no action costs."""


class UnifiedPlanning(ExternalPlanner):
    def __init__(self, name: str, engine: str, optimal: bool, dialect: str | None) -> None:
        super().__init__(name, dialect, optimal)
        check_readable(dialect, name)
        if not engine:
            raise InputError(f"{name}: expected an engine's name, as in up:symk")
        self._engine = f"{engine}-opt" if optimal and engine in _WITH_OPTIMAL_TWIN else engine
        self.configuration = f"the engine {self._engine} of unified-planning"
        self._has_refused_costs = False

    def seconds_for_process(self) -> float:
        """The worker is mostly adapter, and holds the engine to its limit itself."""
        return math.inf

    def default_dialect(self, problem: Problem) -> str:
        return "strips" if problem.default_dialect == "strips" else "adl"

    def reads_costs(self, dialect: str) -> bool:
        return super().reads_costs(dialect) and not self._has_refused_costs

    def solve(self, problem: Problem) -> Search:
        """Asking an engine what it supports takes as long as a search, so one that lacks costs is found by trying."""
        try:
            return super().solve(problem)
        except _CostsRefusedError:
            if self.optimal:
                raise UnsupportedError(
                    f"{self.name} reads no action costs, and this task's actions differ in cost, "
                    "so it cannot find a cheapest plan; fast-downward can"
                ) from None
            self._has_refused_costs = True
            return super().solve(problem)

    def search(self, folder: Path, dialect: str) -> int | None:
        check_readable(dialect, self.name)
        quality = "optimal" if self.optimal else "any"
        finished = self.run(
            python_script(worker, self._engine, quality, str(self._own_limit), DOMAIN, PROBLEM, PLAN), folder
        )
        if (folder / worker.REPORT).is_file():
            self._seconds, options = json.loads((folder / worker.REPORT).read_bytes())
            self.configuration = f"the engine {self._engine} of unified-planning{options and f': {options}'}"
        match finished.exit_code:
            case 0:
                return None
            case worker.UNSOLVABLE:
                raise NoPlanError("unsolvable")
            case worker.TIMED_OUT:
                raise NoPlanError("gave_up", Stop.TIME)
            case worker.GAVE_UP:
                raise NoPlanError("gave_up", f"{self.name} gave up: {finished.last_words()}")
            case worker.MISSING:
                is_published = self._engine.split("-")[0] in worker.PUBLISHED
                hint = f"; try: pip install {package_of_engine(self._engine)}" if is_published else ""
                raise InputError(f"unified-planning has no engine {self._engine!r} ({finished.last_words()}){hint}")
            case worker.NO_COSTS:
                raise _CostsRefusedError(f"{self.name} reads no action costs")
            case worker.UNSUPPORTED:
                raise UnsupportedError(f"{self.name} {finished.last_words()}; fast-downward can")
        raise self.crash(finished)
