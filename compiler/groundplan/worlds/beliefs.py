"""What a world must offer for `--searcher`, the expert that acts only on what its agent has seen."""

from collections.abc import Mapping, Sequence
from typing import Generic, Protocol, runtime_checkable

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction
from groundplan.model.scene import State


class Belief(Struct, Generic[State], frozen=True):
    """A scene as its agent knows it. Two states that have looked the same to the agent must give equal beliefs."""

    known: State
    """It has all the scene's objects, but one that has not been seen is nowhere."""
    guesses: Mapping[str, Sequence[Fact]]
    """For each unseen object, the places where it may yet be, the likeliest first.

    Each is a fact that `World.edited` can make true, with the place last: `("inside", "egg 1", "fridge 1")`.
    """


@runtime_checkable
class TracksBeliefs(Protocol[State]):
    """The world's states remember what the agent has seen."""

    def belief(self, state: State) -> Belief[State]: ...

    def step_to_search(self, known: State, place: str) -> NativeAction:
        """The next step toward seeing what is in the place. It must run in any state that fits what is known."""
