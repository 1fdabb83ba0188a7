"""The one budget: how much time, memory and search a piece of work may use, and why it stopped.

A budget is put in force for a block of code, and whatever runs inside reads it with `current_budget`. Deep passes
can thus watch the clock without each caller handing a limit down. A new budget is always derived from the one in
force, so inner work never outlasts the work that asked for it.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import StrEnum

from msgspec import Struct

_EXPANSIONS_PER_MEMORY_CHECK = 512


class Stop(StrEnum):
    """The limit that ended a piece of work. Code branches on the member, and users read its text."""

    TIME = "the time limit was reached"
    MEMORY = "the memory limit was reached"
    NODES = "the budget of search nodes was spent"
    SIZE = "the task has too many cases for the strips dialect; Fast Downward reads it in the adl dialect"


FINAL_STOPS = (Stop.MEMORY, Stop.NODES)
"""Those after which no wider slice is tried. A new stop also needs its cause in `harness.comparison`."""


class Share:
    """Every place where work gets only a part of the time that is left, and how large that part is."""

    STRICTER_GOAL = 0.25
    """A stricter variant of a goal may have no plan and no proof of that. It must leave time for the goal itself."""
    ESCALATION = 0.5
    """Fast Downward, on a slice that `auto` could not decide. The rest is kept for a wider slice."""
    REPAIR_STEP = 0.2
    """The steps that `repair` inserts before one given step."""
    REPAIR_ENDING = 0.5
    """The steps that `repair` adds after the last given one."""


class BudgetExceededError(Exception):
    def __init__(self, stop: Stop) -> None:
        super().__init__(stop)
        self.stop = stop


class TooLargeError(BudgetExceededError):
    """The task has too many cases to be written out ground. It may still be solved lifted."""

    def __init__(self, stop: Stop = Stop.SIZE) -> None:
        super().__init__(stop)


class Budget(Struct):
    deadline: float = math.inf
    """On the clock of `time.monotonic`."""
    memory: int | None = None
    """In bytes, over all of a planner's processes."""
    nodes: float = math.inf
    expansions: int = 0

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()

    def limited_to(self, seconds: float, mebibytes: int | None) -> "Budget":
        memory = self.memory if mebibytes is None else mebibytes << 20
        return Budget(min(self.deadline, time.monotonic() + seconds), memory)

    def share(self, fraction: float) -> "Budget":
        return self.limited_to(self.seconds_left * fraction, None)

    def for_search(self, nodes: float = math.inf) -> "Budget":
        """A budget with its own count of expansions. A limit in nodes gives the same answer on every machine."""
        return Budget(self.deadline, self.memory, nodes)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        token = _in_force.set(self)
        try:
            yield
        finally:
            _in_force.reset(token)

    def count_expansion(self) -> None:
        """Raises BudgetExceededError if a search in this process may not expand another node."""
        self.expansions += 1
        if self.expansions > self.nodes:
            raise BudgetExceededError(Stop.NODES)
        if time.monotonic() > self.deadline:
            raise BudgetExceededError(Stop.TIME)
        if self.memory and self.expansions % _EXPANSIONS_PER_MEMORY_CHECK == 0:
            import psutil

            if psutil.Process().memory_info().rss > self.memory:
                raise BudgetExceededError(Stop.MEMORY)


_UNLIMITED = Budget()
_in_force = ContextVar("budget", default=_UNLIMITED)


def current_budget() -> Budget:
    return _in_force.get()


def check_time() -> None:
    """Raises BudgetExceededError if the budget in force has no time left."""
    if time.monotonic() > _in_force.get().deadline:
        raise BudgetExceededError(Stop.TIME)
