"""Turns a plan's interactions into action JSON, walking as Arena's experts do: room, look around, furniture."""

from collections.abc import Sequence
from copy import copy
from itertools import count
from typing import Any, NamedTuple

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.program import format_step
from groundplan.worlds.arena.sim.board import Refusal
from groundplan.worlds.arena.sim.interactions import interact
from groundplan.worlds.arena.sim.navigation import go_to_object, go_to_room
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.world import InfeasibleError

_LOOK = ("look_around",)


class Spot(NamedTuple):
    room: str
    furniture: str | None


_Done = list[tuple[int, list[Fact], Spot]]
"""For each event: the number of its step, the walk with the event itself, and where the robot then is."""


def translate(steps: Sequence[Sequence[Fact]], mission: Mission) -> list[list[dict[str, Any]]]:
    """Raises InfeasibleError for what the rules only approximate: a way that has been cut, or a full shelf."""
    groups: list[list[dict[str, Any]]] = [[] for _ in steps]
    numbers = count()
    for index, events, _ in _walked(steps, mission):
        groups[index] += [format_step(event, next(numbers)) for event in events]
    return groups


def spots_of(steps: Sequence[Sequence[Fact]], mission: Mission) -> list[Spot]:
    """Where the robot is at the start and after each step."""
    last = {index: spot for index, _, spot in _walked(steps, mission)}
    return [Spot(mission.board().room[AGENT], None), *last.values()]


def _walked(steps: Sequence[Sequence[Fact]], mission: Mission) -> _Done:
    return _Walker(mission).follow([(index, event) for index, step in enumerate(steps) for event in step])


class _Walker:
    """Keeps track of where the robot and everything else is."""

    def __init__(self, mission: Mission) -> None:
        self._board = mission.board()
        self._spot = Spot(self._board.room[AGENT], None)
        self._has_looked = mission.has_looked

    def follow(self, events: Sequence[tuple[int, Fact]]) -> _Done:
        done: _Done = []
        for position, (index, event) in enumerate(events):
            if event[0] == "close" and event[1] in self._board.layout.doors:
                return done + self._shut_door(index, event, events[position + 1 :])
            done.append((index, self._carry_out(event), self._spot))
        return done

    def _shut_door(self, index: int, event: Fact, rest: Sequence[tuple[int, Fact]]) -> _Done:
        """From whichever side lets the rest of the plan go on."""
        objections = []
        for side in (None, *self._board.layout.doors[event[1]]):
            twin = copy(self)
            twin._board = self._board.copy()
            try:
                return [(index, twin._carry_out(event, side), twin._spot), *twin.follow(rest)]
            except InfeasibleError as objection:
                objections.append(objection)
        raise objections[0]

    def _carry_out(self, event: Fact, side: str | None = None) -> list[Fact]:
        verb, board = event[0], self._board
        if verb in ("look_around", "highlight"):
            return [event]
        target = event[1]
        try:
            if verb == "goto_room":
                go_to_room(board, target)
                self._spot, self._has_looked = Spot(target, None), False
                return [event]
            if not board.is_("present", target):
                return [event]  # the plan is wrong, and it is for the replay to say so
            if verb == "goto":
                return self._approach(target)
            walk = self._approach(board.base(target), side) if side or not board.is_("near", target) else []
        except Refusal as refusal:
            raise InfeasibleError(event, refusal.reason) from None
        try:
            interact(board, verb, target)
        except Refusal as refusal:
            if refusal.status == "ReceptacleIsFull" or board.layout.guards:
                raise InfeasibleError(event, refusal.reason) from None
        return [*walk, event]

    def _approach(self, target: str, side: str | None = None) -> list[Fact]:
        board = self._board
        start = board.room[AGENT]
        if side:
            go_to_room(board, side)
        go_to_object(board, target)
        room = board.room[AGENT]
        walk: list[Fact] = [("goto_room", room), _LOOK] if room != start else [] if self._has_looked else [_LOOK]
        self._spot, self._has_looked = Spot(room, board.base(target)), True
        return [*walk, ("goto", target)]
