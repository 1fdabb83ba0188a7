"""What a judge must offer. A judge knows nothing of rules, PDDL or planners."""

from collections.abc import Iterable
from typing import Protocol, Self, TypeVar

from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome

State_co = TypeVar("State_co", covariant=True)


class Simulator(Protocol[State_co]):
    """One run of one scene. Facts are in the goal language's words and object names."""

    @property
    def name(self) -> str:
        """How results name this judge."""

    def step(self, action: NativeAction) -> Outcome:
        """Run one native action. A malformed or refused one does not raise; its outcome says why."""

    def holds(self, fact: Fact) -> bool: ...

    def facts(self) -> Iterable[Fact]:
        """The true facts worth showing to a person, in a fixed order."""

    def snapshot(self) -> State_co:
        """The present state, hidden parts too: a simulator started from it goes on as this one would."""

    def copy(self) -> Self: ...
