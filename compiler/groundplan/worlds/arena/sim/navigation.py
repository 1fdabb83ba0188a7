"""Getting from room to room, past doors and puddles.

A Goto finds its route by breadth-first search over the rooms, and then follows it a door at a time. If no route is both
open and safe, the search allows worse and worse doors, so that the refusal can name the door or puddle in the way.
"""

from collections.abc import Callable

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import type_of
from groundplan.worlds.kit import Refusal

_Route = list[tuple[str, str | None]]
"""Each room entered, with the door that leads into it."""


def is_live(state: WorkingState, name: str) -> bool:
    """Whether touching the object electrocutes the robot."""
    if puddle := state.layout.puddles.get(name):
        return any(is_live(state, cord) for cord in puddle.cords)
    if not state.is_("powered", name):
        return False
    return state.is_("sparking", name) or (type_of(name) == "Broken_Cord_01" and state.is_("switched_on", name))


def electrified_doors(state: WorkingState) -> list[str]:
    """Those that lie behind a live puddle."""
    return [puddle.door for name, puddle in state.layout.puddles.items() if is_live(state, name)]


def go_to_room(state: WorkingState, room: str) -> None:
    """The one refusal that changes the state: when a door is shut, the robot walks up to it."""
    here = state.room[AGENT]
    for entered, door in _route(state, (room,)):
        _check_puddle(state, door)
        if door and not state.is_("open", door):
            state.stand(here, door)
            reason = f"{door} is closed, so the robot stopped there, short of {room}"
            raise Refusal(reason, (("open", door), True), status="AlternateNavigationUsed")
        here = entered
    state.stand(room)


def go_to_object(state: WorkingState, name: str) -> None:
    if (base := state.base(name)) != state.held:
        state.stand(room_at(state, name), base)


def room_at(state: WorkingState, name: str) -> str:
    """The room in which a walk to the object ends. Raises Refusal if there is no safe way to it."""
    base, here = state.base(name), state.room[AGENT]
    if base == state.held:
        return here
    rooms = state.layout.doors.get(base) or (state.room[base],)  # a door is approached from either side
    for entered, door in _route(state, rooms):
        _check_puddle(state, door)
        if door:
            state.require(("open", door), True, f"{door} shuts the way to {name}", "UnsupportedNavigation")
        here = entered
    _check_puddle(state, base)
    if mover := state.layout.obstacles.get(base):
        reason = f"{base} is blocked until {mover} is raised"
        state.require(("switched_on", mover), True, reason, "UnsupportedNavigation")
    return here


def doors_on_way(state: WorkingState, room: str) -> list[str]:
    """Those that a Goto to the room leads through, in order."""
    return [door for _, door in _route(state, (room,)) if door]


def _check_puddle(state: WorkingState, place: str | None) -> None:
    """Refuses the step if this object is an electrified puddle, or a door behind one."""
    for name, puddle in state.layout.puddles.items():
        if place in (name, puddle.door) and is_live(state, name):
            unmet = [(("powered", cord), False) for cord in puddle.cords if is_live(state, cord)]
            raise Refusal(f"{name}, in front of {puddle.door}, is electrified", *unmet, status="KilledByHazard")


def _route(state: WorkingState, goals: tuple[str, ...]) -> _Route:
    """The shortest route to any of these rooms, under the strictest test of doors that leaves one."""
    if state.room[AGENT] in goals:
        return []
    electrified = electrified_doors(state)
    door_tests: tuple[Callable[[str], bool], ...] = (
        lambda door: state.is_("open", door) and door not in electrified,
        lambda door: state.is_("open", door),
        lambda door: state.is_("open", door) or not state.is_("locked", door),
        lambda door: True,
    )
    for passable in door_tests:
        # Several of these run per step on a graph of eight rooms, too often to build a networkx view.
        routes: dict[str, _Route] = {state.room[AGENT]: []}
        queue = list(routes)
        for room in queue:
            if room in goals:
                return routes[room]
            for neighbour, door in state.layout.exits[room]:
                if neighbour not in routes and (door is None or passable(door)):
                    routes[neighbour] = [*routes[room], (neighbour, door)]
                    queue.append(neighbour)
    raise Refusal(f"the building has no way from {state.room[AGENT]} to {goals[0]}", status="UnsupportedNavigation")
