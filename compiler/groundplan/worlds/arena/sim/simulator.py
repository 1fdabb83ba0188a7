"""A symbolic model of Arena that runs action JSON and answers in the manual's error codes."""

import copy
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, Self

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.actions import Action, default_motions, format_step, parse_action
from groundplan.worlds.arena.sim.interactions import interact
from groundplan.worlds.arena.sim.machines import update_moods
from groundplan.worlds.arena.sim.navigation import go_to_object, go_to_room, room_at
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import INTERACTIONS, UNSUPPORTED, VERBS
from groundplan.worlds.kit import Delta, Refusal

_VIEWPOINTS = tuple("12345678")


class ArenaSimulator:
    name = "builtin"

    def __init__(self, mission: Mission) -> None:
        self._mission = mission
        self._state = mission.indexed
        """Shared with the mission until the first step. Many simulators are only asked what holds."""
        self._has_looked = mission.has_looked

    def step(self, action: NativeAction) -> Outcome:
        if self._state is self._mission.indexed:
            self._state = self._state.copy()
        intent = None
        try:
            parsed = parse_action(action)
            verb, target = parsed.verb, parsed.target
            if verb in ("goto_room", "goto_point"):
                verb, target = "goto_room", self._room(parsed)
            if verb in VERBS and target in self._state.layout.objects:
                intent = verb, target
            if parsed.held is not None and parsed.held != self._state.held:
                unmet = ("holding", parsed.held), True
                raise Refusal(f"the robot does not hold {parsed.held}", unmet, status="ObjectNotPickedUp")
            events = self._run(verb, target)
        except Refusal as refusal:
            return refusal.outcome(intent, self._changes())
        self._has_looked = events == (("look_around",),)
        return Outcome(True, "ActionSuccessful", None, events, *self._changes())

    def holds(self, fact: Fact) -> bool:
        return fact in self._state.facts

    def facts(self) -> Iterable[Fact]:
        """Leaves out `present`, and `on`, which `inside` repeats."""
        return sorted(fact for fact in self._state.facts if fact[0] not in ("present", "on"))

    def snapshot(self) -> Mission:
        return self._mission.at(self._state.copy(), self._has_looked)

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._state = self._state.copy()
        return twin

    def legal_actions(self) -> list[dict[str, Any]]:
        """Motions have their default amounts. A Goto names a room or an object, and not a viewpoint or a position."""
        events = [*self._legal_walks(), *self._legal_interactions()]
        return [*default_motions(), *(format_step(event, held=self._state.held) for event in events)]

    def in_view(self) -> list[str]:
        state, here = self._state, self._state.room[AGENT]
        return [
            name
            for name in self._present()
            if here in state.layout.doors.get(name, (state.room[name],))
            and not any(state.is_("closed", holder) for holder in state.holders(name))
        ]

    def _present(self) -> list[str]:
        return sorted(self._state.room.keys() - {AGENT})

    def _legal_walks(self) -> Iterator[Fact]:
        for room in self._state.layout.exits:
            with suppress(Refusal):
                go_to_room(self._state.copy(), room)
                yield "goto_room", room
        for name in self._present():
            with suppress(Refusal):
                room_at(self._state, name)
                yield "goto", name

    def _legal_interactions(self) -> Iterator[Fact]:
        """Each is tried on a copy. One that is refused changes nothing, so the copy serves until one succeeds."""
        trial = self._state.copy()
        for name in self._present():
            if not trial.is_("near", name):
                yield "highlight", name
                continue
            for verb in INTERACTIONS:
                with suppress(Refusal):
                    interact(trial, verb, name)
                    trial = self._state.copy()
                    yield verb, name

    def _changes(self) -> Delta:
        update_moods(self._state)
        return self._state.journal.take()

    def _run(self, verb: str, target: str) -> tuple[Fact, ...]:
        """Carries out the action, and returns its events."""
        if verb == "goto_room":
            go_to_room(self._state, target)
        elif verb == "goto":
            target = self._object(target)
            go_to_object(self._state, target)
        elif verb in INTERACTIONS:
            target = self._object(target)
            interact(self._state, verb, target)
        elif verb == "throw":
            raise Refusal("where a thrown object lands is not modelled", status=UNSUPPORTED)
        elif (verb, target) == ("look", "Around"):
            return (("look_around",),)
        else:
            return ()  # the model has no geometry, so moving, turning and talking change nothing
        return ((verb, target),)

    def _room(self, action: Action) -> str:
        room, rooms = action.target, self._state.layout.exits
        if action.verb == "goto_point":
            room, _, number = room.rpartition("_")
            if number not in _VIEWPOINTS:
                raise Refusal(f"{action.target} is not a viewpoint, such as Lab1_8", status="UnsupportedNavigation")
        if room not in rooms:
            raise Refusal(f"there is no room {room}{suggest(room, rooms)}", status="UnsupportedNavigation")
        return room

    def _object(self, name: str) -> str:
        state = self._state
        if state.is_("present", name):
            return name
        if name.lower() == "stickynote":  # the one class name that Arena takes in place of an instance
            notes = [n for n in state.layout.of_type("StickyNote") if state.room.get(n) == state.room[AGENT]]
            if notes:
                return min(notes, key=lambda note: not state.is_("near", note))
        if state.is_("consumed", name):
            raise Refusal(f"{name} no longer exists", (("present", name), True), status="InvalidObjectClass")
        raise Refusal(f"there is no object {name}{suggest(name, state.room)}", status="InvalidObjectClass")
