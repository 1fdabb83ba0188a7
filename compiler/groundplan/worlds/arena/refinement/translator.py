"""Turns a plan's events into action JSON, and adds whatever travel a step lacks.

It walks as the experts in Arena's recordings do: Goto the room if it is another, Look Around, Goto the furniture. The
bundled rules plan their own travel, so their plans gain only the Look Around before each Goto to an object. Other plans
may have interactions only, as from a user's rule or a folder that an earlier release compiled. To know where things
are, it carries out each event on a working state, with the simulator's own functions.

The rules only approximate the capacity of large receptacles, and guards. If an event fails on one of those, or the way
to it is cut off, InfeasibleError has the core plan again without it. Any other failure is a fault of the plan, and is
passed on for the replay to report.
"""

from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.arena.sim.actions import format_step, held_after
from groundplan.worlds.arena.sim.interactions import interact
from groundplan.worlds.arena.sim.navigation import go_to_object, go_to_room
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.kit import Refusal
from groundplan.worlds.world import InfeasibleError

_LOOK_AROUND = ("look_around",)


class _Leg(NamedTuple):
    """One event of the plan, with the walk that leads to it."""

    step: int
    events: list[Fact]


def translate(steps: Sequence[Sequence[Fact]], scene: Scene[Mission]) -> list[list[dict[str, Any]]]:
    events = [(index, event) for index, step in enumerate(steps) for event in step]
    legs = _Walker(scene.state).follow(events)
    groups: list[list[dict[str, Any]]] = [[] for _ in steps]
    held = scene.state.indexed.held
    for number, (step, event) in enumerate([(leg.step, event) for leg in legs for event in leg.events]):
        groups[step].append(format_step(event, number, held))
        held = held_after(event[0], event[-1], held)
    return groups


class _Walker:
    """Keeps track of where the robot and everything else is."""

    def __init__(self, mission: Mission) -> None:
        self._state = mission.working_state()
        self._has_looked = mission.has_looked

    def follow(self, events: Sequence[tuple[int, Fact]]) -> list[_Leg]:
        legs: list[_Leg] = []
        for position, (index, event) in enumerate(events):
            if event[0] == "close" and event[1] in self._state.layout.doors:
                return legs + self._shut_door(index, event, events[position + 1 :])
            legs.append(_Leg(index, self._carry_out(event)))
        return legs

    def _shut_door(self, index: int, event: Fact, rest: Sequence[tuple[int, Fact]]) -> list[_Leg]:
        """Shuts it from the nearer side, and backtracks to try each side if the rest of the plan is then cut off."""
        objections = []
        for side in (None, *self._state.layout.doors[event[1]]):
            twin = copy(self)
            twin._state = self._state.copy()
            try:
                return [_Leg(index, twin._carry_out(event, side)), *twin.follow(rest)]
            except InfeasibleError as objection:
                objections.append(objection)
        raise objections[0]

    def _carry_out(self, event: Fact, side: str | None = None) -> list[Fact]:
        """The walk to the event's target, by way of the room `side` if that is given, and then the event."""
        events = self._with_walk(event, side)
        self._has_looked = event == _LOOK_AROUND
        return events

    def _with_walk(self, event: Fact, side: str | None) -> list[Fact]:
        verb, state = event[0], self._state
        if verb in ("look_around", "highlight"):
            return [event]
        target = event[1]
        try:
            if verb == "goto_room":
                go_to_room(state, target)
                return [event]
            if not state.is_("present", target):
                return [event]  # the plan is wrong, and it is for the replay to say so
            if verb == "goto":
                return self._approach(target)
            walk = self._approach(state.base(target), side) if side or not state.is_("near", target) else []
        except Refusal as refusal:
            raise InfeasibleError(event, refusal.reason) from None
        try:
            interact(state, verb, target)
        except Refusal as refusal:
            # In a mission with guards, any refusal may be a guard's.
            if refusal.status == "ReceptacleIsFull" or state.layout.guards:
                raise InfeasibleError(event, refusal.reason) from None
        return [*walk, event]

    def _approach(self, target: str, side: str | None = None) -> list[Fact]:
        state = self._state
        start = state.room[AGENT]
        if side:
            go_to_room(state, side)
        go_to_object(state, target)
        room = state.room[AGENT]
        walk: list[Fact] = [("goto_room", room)] if room != start else []
        if room != start or not self._has_looked:
            walk.append(_LOOK_AROUND)
        return [*walk, ("goto", target)]
