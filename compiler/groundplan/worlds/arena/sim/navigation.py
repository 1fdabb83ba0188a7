"""Getting from room to room, past doors and puddles."""

from collections import deque
from collections.abc import Callable

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.board import Board, Refusal
from groundplan.worlds.arena.sim.tables import type_of

_Route = list[tuple[str, str | None]]
"""Each room entered, with the door that leads into it."""


def is_live(board: Board, name: str) -> bool:
    """Whether touching the object electrocutes the robot."""
    if puddle := board.layout.puddles.get(name):
        return any(is_live(board, cord) for cord in puddle.cords)
    is_bare_wire = type_of(name) == "Broken_Cord_01" and board.is_("switched_on", name)
    return board.is_("powered", name) and (is_bare_wire or board.is_("sparking", name))


def go_to_room(board: Board, room: str) -> None:
    """The one refusal that changes the state: when a door is shut, the robot walks up to it."""
    here = board.room[AGENT]
    for entered, door in _route(board, (room,)):
        _check_puddle(board, door)
        if door and not board.is_("open", door):
            board.stand(here, door)
            reason = f"{door} is closed, so the robot stopped there, short of {room}"
            raise Refusal("AlternateNavigationUsed", reason, (("open", door), True))
        here = entered
    board.stand(room)


def go_to_object(board: Board, name: str) -> None:
    base = board.base(name)
    if base == board.held:
        return
    here = board.room[AGENT]
    for entered, door in _route(board, board.layout.doors.get(base) or (board.room[base],)):
        _check_puddle(board, door)
        if door:
            board.require(("open", door), True, f"{door} shuts the way to {name}", "UnsupportedNavigation")
        here = entered
    _check_puddle(board, base)
    if mover := board.layout.obstacles.get(base):
        reason = f"{base} is blocked until {mover} is raised"
        board.require(("switched_on", mover), True, reason, "UnsupportedNavigation")
    board.stand(here, base)


def _live_puddle(board: Board, place: str | None) -> str | None:
    for name, puddle in board.layout.puddles.items():
        if place in (name, puddle.door) and is_live(board, name):
            return name
    return None


def _check_puddle(board: Board, place: str | None) -> None:
    if name := _live_puddle(board, place):
        puddle = board.layout.puddles[name]
        unmet = [(("powered", cord), False) for cord in puddle.cords if is_live(board, cord)]
        raise Refusal("KilledByHazard", f"{name}, in front of {puddle.door}, is electrified", *unmet)


def _route(board: Board, goals: tuple[str, ...]) -> _Route:
    """A safe and open route if there is one, else the one whose obstacle is most worth reporting."""
    preferences: tuple[Callable[[str], bool], ...] = (
        lambda door: board.is_("open", door) and not _live_puddle(board, door),
        lambda door: board.is_("open", door),
        lambda door: board.is_("open", door) or not board.is_("locked", door),
        lambda door: True,
    )
    for passable in preferences:
        # Several of these run per step on a graph of eight rooms, too often to build a networkx view.
        routes: dict[str, _Route] = {board.room[AGENT]: []}
        frontier = deque(routes)
        while frontier:
            room = frontier.popleft()
            if room in goals:
                return routes[room]
            for neighbour, door in board.layout.exits[room]:
                if neighbour not in routes and (door is None or passable(door)):
                    routes[neighbour] = [*routes[room], (neighbour, door)]
                    frontier.append(neighbour)
    raise Refusal("UnsupportedNavigation", f"the building has no way from {board.room[AGENT]} to {goals[0]}")
