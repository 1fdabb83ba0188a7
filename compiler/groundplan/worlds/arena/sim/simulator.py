"""A symbolic model of Arena that runs action JSON and answers in the manual's error codes."""

import copy
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.actions import Action, parse_action
from groundplan.worlds.arena.sim.board import Refusal
from groundplan.worlds.arena.sim.interactions import interact
from groundplan.worlds.arena.sim.machines import update_moods
from groundplan.worlds.arena.sim.navigation import go_to_object, go_to_room
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import INTERACTIONS

_VIEWPOINTS = tuple("12345678")


class ArenaSimulator:
    name = "builtin"

    def __init__(self, mission: Mission) -> None:
        self._mission = mission
        self._board = mission.board()
        self._has_looked = mission.has_looked

    def step(self, action: NativeAction) -> Outcome:
        try:
            events = self._run(parse_action(action))
        except Refusal as refusal:
            return Outcome(
                False, refusal.status, refusal.reason, (), *self._changes(), refusal.unmet, self._intent(action)
            )
        return Outcome(True, "ActionSuccessful", None, events, *self._changes())

    def holds(self, fact: Fact) -> bool:
        return fact in self._board.facts

    def facts(self) -> Iterable[Fact]:
        """Leaves out `present`, and `on`, which `inside` repeats."""
        return sorted(fact for fact in self._board.facts if fact[0] not in ("present", "on"))

    def snapshot(self) -> Mission:
        return replace(self._mission, facts=frozenset(self._board.facts), has_looked=self._has_looked)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._board = self._board.copy()
        return twin

    def _intent(self, native: NativeAction) -> Fact | None:
        try:
            action = parse_action(native)
            if action.verb in ("goto_room", "goto_point"):
                return "goto_room", self._room(action)
        except Refusal:
            return None
        is_aimed = action.verb == "goto" or action.verb in INTERACTIONS
        return (action.verb, action.target) if is_aimed and action.target in self._mission.objects else None

    def _changes(self) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        update_moods(self._board)
        return self._board.take_changes()

    def _run(self, action: Action) -> tuple[Fact, ...]:
        verb = action.verb
        if verb in ("goto_room", "goto_point"):
            room = self._room(action)
            go_to_room(self._board, room)
            self._has_looked = False
            return (("goto_room", room),)
        if verb == "throw":
            raise Refusal("UnsupportedAction", "where a thrown object lands is not modelled")
        if verb == "goto" or verb in INTERACTIONS:
            target = self._object(action.target)
            if verb == "goto":
                go_to_object(self._board, target)
            else:
                interact(self._board, verb, target)
            return ((verb, target),)
        self._has_looked |= action.target == "Around"
        # The model has no geometry, so moving, turning and talking change nothing.
        return (("look_around",),) if action.target == "Around" else ()

    def _room(self, action: Action) -> str:
        room, rooms = action.target, self._board.layout.exits
        if action.verb == "goto_point":
            room, _, number = room.rpartition("_")
            if number not in _VIEWPOINTS:
                raise Refusal("UnsupportedNavigation", f"{action.target} is not a viewpoint, such as Lab1_8")
        if room not in rooms:
            raise Refusal("UnsupportedNavigation", f"there is no room {room}{suggest(room, rooms)}")
        return room

    def _object(self, name: str) -> str:
        board = self._board
        if board.is_("present", name):
            return name
        if name.lower() == "stickynote":  # the one class name that Arena takes in place of an instance
            notes = [n for n in board.layout.of_type("StickyNote") if board.room.get(n) == board.room[AGENT]]
            if notes:
                return min(notes, key=lambda note: not board.is_("near", note))
        if board.is_("consumed", name):
            raise Refusal("InvalidObjectClass", f"{name} no longer exists", (("present", name), True))
        raise Refusal("InvalidObjectClass", f"there is no object {name}{suggest(name, board.room)}")
