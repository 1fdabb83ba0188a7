"""The judge. It is written from how the warehouse works, and knows nothing of rules.yaml."""

from copy import copy
from typing import Self

from msgspec.structs import replace

from groundplan.worlds import AGENT, Fact, NativeAction, Outcome
from groundplan.worlds.kit import Refusal, difference
from groundplan_warehouse.state import State


def after(state: State, verb: str, name: str) -> State:
    """The state after one command, such as `lift fish`. Raises a Refusal if it cannot be carried out."""
    if verb == "go":
        if not state.is_next_door(name):
            raise Refusal(f"no corridor leads from {state.robot} to {name}")
        if state.shutters.get(name) == "closed":
            raise Refusal(f"the shutter of {name} is closed", (("closed", name), False))
        return replace(state, robot=name)
    if verb == "lift":
        if state.load:
            raise Refusal(f"the fork already holds {state.load}", (("holding", state.load), False))
        if state.crates.get(name) != state.robot:
            raise Refusal(f"there is no crate {name} in {state.robot}", (("inside", AGENT, state.robot), False))
        return replace(state, crates=state.crates | {name: None})
    if verb == "drop":
        if state.load != name:
            raise Refusal(f"the fork does not hold {name}", (("holding", name), True))
        return replace(state, crates=state.crates | {name: state.robot})
    if verb in ("open", "close"):
        if name not in state.shutters or not state.is_next_door(name):
            raise Refusal(f"no shutter of {name} is in front of the robot")
        return replace(state, shutters=state.shutters | {name: "open" if verb == "open" else "closed"})
    raise Refusal(f"{verb!r} is no command: expected go, lift, drop, open or close")


class WarehouseSimulator:
    name = "builtin"

    def __init__(self, state: State) -> None:
        self._state = state

    def step(self, action: NativeAction) -> Outcome:
        verb, _, name = str(action).partition(" ")
        before = self._state
        try:
            self._state = after(before, verb, name)
        except Refusal as refusal:
            return refusal.outcome(intent=(verb, name))
        added, removed = difference(before.facts(), self._state.facts())
        return Outcome(True, "ok", events=((verb, name),), added=added, removed=removed)

    def holds(self, fact: Fact) -> bool:
        return fact in self._state.facts()

    def facts(self) -> list[Fact]:
        return self._state.facts()

    def snapshot(self) -> State:
        return self._state

    def copy(self) -> Self:
        return copy(self)  # a state is never changed, so the copies can share it
