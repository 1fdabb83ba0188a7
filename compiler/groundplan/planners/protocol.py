"""What every planner is given and gives back."""

from typing import TYPE_CHECKING, Protocol, runtime_checkable

from msgspec import Struct

from groundplan.errors import InputError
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
    seconds: float | None = None
    """The planner's own wall time, without that of its adapter."""
    configuration: str | None = None
    """Exactly what ran, in the planner's own terms."""
    is_irreducible: bool = False
    """It is known that no action can be left out of the plan."""


class UnsupportedError(InputError):
    """The planner cannot read this task, or lacks a feature that the task needs."""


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


@runtime_checkable
class ReadsText(Planner, Protocol):
    """A planner that reads PDDL, and so can be compared with others on one text. All but `auto` are."""

    configuration: str

    def text_of(self, problem: Problem) -> "Pddl | None":
        """The PDDL that it is given for a problem. None if that is strips, and the task is too large for it."""

    def solve_text(self, pddl: "Pddl") -> Search:
        """As `solve`, for PDDL from anywhere. Raises UnsupportedError if it cannot read that."""

    def time_alone(self, seconds: float) -> float:
        """Gives the planner itself so many seconds. Returns how many it may take together with its adapter."""
