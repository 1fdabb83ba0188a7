"""What planners in other processes share: a folder of their own with the PDDL, and the reading of a plan."""

import math
import sys
from abc import ABC, abstractmethod
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.io.outputs import check_room, move_file, scratch_folder, write_file
from groundplan.model.results import Status
from groundplan.pddl.problem import Problem
from groundplan.pddl.views import Pddl
from groundplan.planners.protocol import Search
from groundplan.planners.texts import has_costs
from groundplan.runtime.budget import Stop, current_budget
from groundplan.runtime.processes import Finished, StartError, run_command

DOMAIN, PROBLEM, PLAN = "domain.pddl", "problem.pddl", "plan"

_NOT_RUN = "not run, since the goal holds at the start"
_ADAPTER_SECONDS = 120
"""Where a planner is timed alone, how long its adapter may take besides, as unified-planning does to read a task."""


class NoPlanError(Exception):
    def __init__(self, status: Status, reason: str | None = None) -> None:
        self.status, self.reason = status, reason


class ExternalPlanner(ABC):
    is_in_process = False

    def __init__(self, name: str, dialect: str | None, optimal: bool) -> None:
        self.name, self.dialect, self.optimal = name, dialect, optimal
        self.configuration = name
        """What is run. An adapter that chooses for each task sets this as it does."""
        self._peak_memory, self._seconds, self._own_limit = 0, 0.0, math.inf

    def time_alone(self, seconds: float) -> float:
        self._own_limit = seconds
        return seconds + _ADAPTER_SECONDS

    def seconds_for_process(self) -> float:
        """How long the next process may run. Its time is the planner's own."""
        return self._own_limit - self._seconds

    def default_dialect(self, problem: Problem) -> str:
        """The dialect to read where the user has named none."""
        return problem.default_dialect

    def reads_costs(self, dialect: str) -> bool:
        return has_costs(dialect, self.optimal)

    def text_of(self, problem: Problem) -> Pddl | None:
        dialect = self.dialect or self.default_dialect(problem)
        if dialect == "strips" and problem.strips is None:
            return None
        return problem.pddl(dialect, costs=self.reads_costs(dialect))

    @abstractmethod
    def search(self, folder: Path, dialect: str) -> int | None:
        """Leaves a plan in the folder and returns the expansions if known, or raises NoPlanError."""

    def solve(self, problem: Problem) -> Search:
        pddl = self.text_of(problem)
        if pddl is None:
            return Search("gave_up", self.name, reason=Stop.SIZE)
        if pddl.dialect == "strips" and problem.strips and not problem.strips.goal & ~problem.strips.init:
            # Several planners crash on an empty goal.
            return Search("solved", self.name, expansions=0, pddl=pddl, seconds=0, configuration=_NOT_RUN)
        return self.solve_text(pddl)

    def solve_text(self, pddl: Pddl) -> Search:
        self._peak_memory, self._seconds = 0, 0.0
        search, peak_memory = self._solve(pddl), self._peak_memory or None
        return replace(
            search, peak_memory=peak_memory, pddl=pddl, seconds=self._seconds, configuration=self.configuration
        )

    def _solve(self, pddl: Pddl) -> Search:
        # Fast Downward and SymK write fixed file names, so each call gets its own folder.
        with scratch_folder() as folder:
            write_file(folder / DOMAIN, pddl.domain)
            write_file(folder / PROBLEM, pddl.problem)
            try:
                expansions = self.search(folder, pddl.dialect)
            except NoPlanError as failure:
                check_room(folder)
                return Search(failure.status, self.name, reason=failure.reason)
            text = (folder / PLAN).read_text(encoding="utf-8", errors="replace")
        try:
            return Search("solved", self.name, tuple(pddl.legend.read_plan(text, "its plan")), expansions=expansions)
        except InputError as error:
            return Search("error", self.name, reason=f"{self.name} wrote no readable plan: {error}")

    def run(self, command: Sequence[str], folder: Path, stdin: str | None = None) -> Finished:
        try:
            with current_budget().limited_to(self.seconds_for_process(), None).in_force():
                finished = run_command(command, folder, stdin)
        except StartError as error:
            raise NoPlanError("error", f"{self.name} cannot be started: {error}") from None
        self._peak_memory = max(self._peak_memory, finished.usage.peak_memory)
        self._seconds += finished.seconds
        if finished.usage.exceeded:
            raise NoPlanError("gave_up", finished.usage.exceeded)
        return finished

    def crash(self, finished: Finished) -> NoPlanError:
        return NoPlanError("error", f"{self.name} failed with exit code {finished.exit_code}: {finished.last_words()}")


def python_script(module: ModuleType, *arguments: str) -> list[str]:
    """The command that runs a worker. `-P` keeps its folder, which has a pyperplan.py, off the import path."""
    return [sys.executable, "-P", str(module.__file__), *arguments]


def keep_best_plan(folder: Path) -> bool:
    """Moves a plan to the agreed name from where planners tend to write one. Anytime planners number theirs."""
    for stem in PLAN, "sas_plan", f"{PROBLEM}.soln":
        numbered = sorted(folder.glob(f"{stem}.[0-9]*"), key=lambda path: (len(path.name), path.name))
        for path in (folder / stem, *numbered[-1:]):
            if path.is_file():
                move_file(path, folder / PLAN)
                return True
    return False
