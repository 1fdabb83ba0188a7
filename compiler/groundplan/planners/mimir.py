"""pymimir, a lifted planner. It runs in a process of its own, because its compiled code heeds none of our limits."""

import re
from importlib.util import find_spec
from pathlib import Path

from groundplan.errors import InputError
from groundplan.pddl.problem import Problem
from groundplan.planners import mimir_worker as worker
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError, python_script
from groundplan.runtime.budget import Stop


class Mimir(ExternalPlanner):
    def __init__(self, name: str, configuration: str, optimal: bool, dialect: str | None) -> None:
        if configuration not in ("", "optimal"):
            raise InputError(f"{name}: expected pymimir or pymimir:optimal")
        super().__init__(name, dialect, optimal or configuration == "optimal")
        self.configuration = "lifted astar_eager, blind" if self.optimal else "lifted gbfs_eager, FF heuristic"

    def default_dialect(self, problem: Problem) -> str:
        """Derived, unless the user's templates would then have no effect."""
        overridden = problem.overridden_dialects
        return problem.default_dialect if overridden and "derived" not in overridden else "derived"

    def search(self, folder: Path, dialect: str) -> int | None:
        if find_spec("pymimir") is None:
            raise InputError("pymimir is not installed: pip install pymimir")
        quality = "optimal" if self.optimal else "any"
        finished = self.run(python_script(worker, quality, DOMAIN, PROBLEM, PLAN), folder)
        match finished.exit_code:
            case 0:
                return int(re.findall(r"Expanded (\d+) state", finished.output)[-1])
            case worker.UNSOLVABLE:
                raise NoPlanError("unsolvable")
            case worker.NO_MEMORY:
                raise NoPlanError("gave_up", Stop.MEMORY)
        raise self.crash(finished)
