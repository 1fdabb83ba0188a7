"""Any engine of unified-planning. It runs in a process of its own, because engines ignore time limits."""

import os
import sys
from pathlib import Path

from groundplan.errors import InputError
from groundplan.planners import unified_worker as worker
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError

_WITH_OPTIMAL_TWIN = ("symk", "enhsp", "fast-downward", "pyperplan")


def install_command(engine: str) -> str:
    return f"pip install up-{engine.removesuffix('-opt').removesuffix('-any')}"


class UnifiedPlanning(ExternalPlanner):
    def __init__(self, name: str, engine: str, optimal: bool, dialect: str | None) -> None:
        super().__init__(name, dialect)
        if not engine:
            raise InputError(f"{name}: expected an engine's name, as in up:symk")
        self._engine = f"{engine}-opt" if optimal and engine in _WITH_OPTIMAL_TWIN else engine
        self._optimal = optimal

    def search(self, folder: Path, dialect: str) -> int | None:
        arguments = [self._engine, "optimal" if self._optimal else "any", DOMAIN, PROBLEM, PLAN]
        # -P keeps the worker's folder, which has a pyperplan.py of its own, off the import path.
        finished = self.run([sys.executable, "-P", os.fspath(worker.__file__), *arguments], folder)
        match finished.exit_code:
            case 0:
                return None
            case worker.UNSOLVABLE:
                raise NoPlanError("unsolvable")
            case worker.GAVE_UP:
                raise NoPlanError("gave_up", f"{self.name} gave up: {finished.last_words()}")
            case worker.MISSING:
                is_published = self._engine.split("-")[0] in worker.PUBLISHED
                hint = f"; try: {install_command(self._engine)}" if is_published else ""
                raise InputError(f"unified-planning has no engine {self._engine!r} ({finished.last_words()}){hint}")
            case worker.UNSUPPORTED:
                raise InputError(f"{self.name} {finished.last_words()}; fast-downward can")
        raise self.crash(finished)
