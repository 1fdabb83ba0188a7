"""What the core asks of a simulator that runs outside groundplan."""

from typing import Protocol, TypeVar

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction

State_co = TypeVar("State_co", covariant=True)


class Report(Struct, frozen=True):
    """What came of one native action, which may have several events."""

    done: tuple[Fact, ...]
    failed: tuple[Fact, ...] = ()
    reason: str | None = None


class Connection(Protocol[State_co]):
    @property
    def state(self) -> State_co:
        """The scene as the simulator gave it after the last action."""

    def perform(self, action: NativeAction) -> Report: ...
