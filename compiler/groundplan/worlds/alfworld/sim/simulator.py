"""The built-in judge: ALFWorld's text game, with its quirks. docs/alfworld.md lists those."""

from collections.abc import Iterable
from typing import Self

from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome, action_text
from groundplan.worlds.alfworld.sim import actions, texts
from groundplan.worlds.alfworld.sim.commands import event_in_any_dialect
from groundplan.worlds.alfworld.sim.state import State
from groundplan.worlds.kit import Refusal


class StateReader:
    """What both judges answer from their present state alone."""

    _state: State

    def in_view(self) -> list[str]:
        return self._state.in_view()

    def holds(self, fact: Fact) -> bool:
        return self._state.holds(fact)

    def facts(self) -> Iterable[Fact]:
        return self._state.shown_facts()

    def snapshot(self) -> State:
        return self._state


class AlfworldSimulator(StateReader):
    name = "builtin"

    def __init__(self, state: State) -> None:
        self._state = state
        self._answer: str | None = None

    def step(self, action: NativeAction) -> Outcome:
        command, before = action_text(action).strip(), self._state
        event = before.game.dialect.event(command)
        if event is None or actions.refusal(before, event):
            self._answer = texts.REFUSED
            return refused(before, command)
        self._state = actions.after(before, event)
        self._answer = texts.answer(event, self._state)
        return accepted(before, event, self._state)

    def observation(self) -> str:
        return texts.opening(self._state) if self._answer is None else self._answer

    def legal_actions(self) -> list[str]:
        """ALFWorld's admissible commands."""
        return sorted(map(self._state.game.dialect.command, actions.admissible(self._state)))

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # `copy.copy` takes several times as long, and an episode copies at each step
        twin.__dict__.update(self.__dict__)
        return twin


def accepted(before: State, event: Fact, now: State) -> Outcome:
    added, removed = actions.changes(before, now)
    return Outcome(True, "ok", events=(event,), added=added, removed=removed)


def refused(state: State, command: str) -> Outcome:
    """Why nothing happens, which the game itself never says."""
    dialect, event = state.game.dialect, event_in_any_dialect(command)
    if event is None:
        return Refusal(f"{command[:80]!r} is not spelled as any command of ALFWorld").outcome()
    for name in event[1:]:
        if not state.game.has(name):
            return Refusal(f"the game has no {name}").outcome()
    if event[0] in dialect.commands and dialect.command(event) != command:
        return Refusal(f"this game is in the {dialect.name} dialect, which says {dialect.command(event)!r}").outcome()
    return (actions.refusal(state, event) or Refusal("the command is not admissible")).outcome(intent=event)
