"""What a judge must offer, and what it may offer besides. A judge knows nothing of rules, PDDL or planners."""

from collections.abc import Iterable, Sequence
from typing import Protocol, Self, TypeVar, runtime_checkable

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


@runtime_checkable
class ListsActions(Protocol):
    """For `Episode.legal_actions`. Without it, every verb is tried on every object."""

    def legal_actions(self) -> Sequence[NativeAction]:
        """The actions that `step` would accept now, each in one spelling, in a fixed order."""


@runtime_checkable
class HasSight(Protocol):
    """For partial observations. Without it, the agent sees what is in its room and not shut away."""

    def in_view(self) -> Iterable[str]:
        """The objects that the agent could see from where it is, if it looked around."""


@runtime_checkable
class Narrates(Protocol):
    """The simulator is a text game. An episode shows its texts and hands it commands exactly as they are."""

    def observation(self) -> str:
        """Its answer to the last command, accepted or not. Before the first, its opening text."""
