"""What every planner is given and gives back."""

import time
from typing import Protocol

from msgspec import Struct

from groundplan.model.results import Status
from groundplan.model.rule import Action
from groundplan.pddl.problem import Problem


class Limits(Struct, frozen=True):
    deadline: float
    """On the clock of `time.monotonic`."""
    memory: int | None = None
    """In bytes, over all of a planner's processes."""

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()


class Search(Struct, frozen=True):
    """`unsolvable` speaks of the one problem that the planner was given."""

    status: Status
    planner: str
    plan: tuple[Action, ...] = ()
    reason: str | None = None
    expansions: int | None = None
    peak_memory: int | None = None
    """In bytes, for a planner in other processes."""


OUT_OF_TIME = "the time limit was reached"
OUT_OF_MEMORY = "the memory limit was reached"
OUT_OF_NODES = "the budget of search nodes was spent"


class Planner(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def dialect(self) -> str | None:
        """None if the planner chooses for each problem."""

    @property
    def is_in_process(self) -> bool:
        """If so, it checks its limits only between expansions."""

    def solve(self, problem: Problem, limits: Limits) -> Search:
        """Raises InputError if the planner is not installed."""
