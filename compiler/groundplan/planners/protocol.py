"""What every planner is given and gives back."""

from typing import TYPE_CHECKING, Protocol

from msgspec import Struct

from groundplan.model.results import Status
from groundplan.model.rule import Action
from groundplan.pddl.problem import Problem
from groundplan.runtime.budget import Stop

if TYPE_CHECKING:
    from groundplan.pddl.views import Pddl


class Search(Struct, frozen=True):
    """`unsolvable` speaks of the one problem that the planner was given."""

    status: Status
    planner: str
    plan: tuple[Action, ...] = ()
    reason: str | Stop | None = None
    expansions: int | None = None
    peak_memory: int | None = None
    """In bytes, for a planner in other processes."""
    pddl: "Pddl | None" = None
    """The text that a planner in other processes was given."""


class Planner(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def dialect(self) -> str | None:
        """None if the planner chooses for each problem."""

    @property
    def is_in_process(self) -> bool:
        """If so, it checks its limits only between expansions."""

    def solve(self, problem: Problem) -> Search:
        """Searches within the budget in force.

        Raises InputError if the planner is not installed, and BudgetExceededError if the time runs out while the
        problem is ground or rendered for it.
        """
