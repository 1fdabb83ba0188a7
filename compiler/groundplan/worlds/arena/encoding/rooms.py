"""Which rooms are joined to which, as facts for the rules.

One Goto leads through any number of doors, and a rule's condition cannot search a graph. So the searches are done here,
on the start state. They give a *usual route* between each two rooms. The rules test the doors on it as those are at
each moment, so they never allow a Goto that the simulator refuses. If a plan shuts a door on the usual route, the rules
know the ways round that begin with another door, and take any other way in several Gotos.
"""

from collections.abc import Mapping
from functools import lru_cache
from heapq import heappop, heappush
from operator import add

from groundplan.model.facts import Fact, Facts, by_predicate
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.navigation import electrified_doors
from groundplan.worlds.arena.sim.state import WorkingState

_Cost = tuple[int, ...]
_Route = tuple[str, ...]
"""The doors that it leads through."""
_Exits = tuple[tuple[str, str | None], ...]
"""A room's neighbours, each with the door to it, if there is one."""

ROUTE_PREDICATES = frozenset({"on_route", "opens_onto", "reached", "way_in"})


def route_facts(state: WorkingState) -> Facts:
    """Those of the `ROUTE_PREDICATES`."""
    exits = tuple([(room, tuple(ways)) for room, ways in state.layout.exits.items()])
    return _route_facts(exits, tuple(_door_costs(state).items()), state.room[AGENT])


@lru_cache(maxsize=256)
def _route_facts(exits: tuple[tuple[str, _Exits], ...], costs: tuple[tuple[str, _Cost], ...], start: str) -> Facts:
    """Cached with their indexes, because most missions have the one building, and few steps change a door."""
    routes, between_rooms = _routes(exits, costs)
    from_start: list[Fact] = [("reached", room) for room in routes.get(start, ())]
    from_start += [("way_in", door, room) for room, route in routes.get(start, {}).items() for door in route]
    return between_rooms.overlaid(by_predicate(from_start).get)


@lru_cache(maxsize=64)
def _routes(
    exits: tuple[tuple[str, _Exits], ...], costs: tuple[tuple[str, _Cost], ...]
) -> tuple[dict[str, dict[str, _Route]], Facts]:
    """The usual route from each room to each, and the facts that do not depend on where the robot starts."""
    routes = {origin: _cheapest_routes(dict(exits), origin, dict(costs)) for origin, _ in exits}
    facts: list[Fact] = []
    for origin, ways in exits:
        for room, route in routes[origin].items():
            facts += [("on_route", door, origin, room) for door in route]
            if not route:
                facts += [("opens_onto", door, room) for _, door in ways if door]
    return routes, Facts.of(facts)


def _door_costs(state: WorkingState) -> dict[str, _Cost]:
    """The obstacles at each door, the worst first. They are summed along a route, and compared in that order."""
    layout, costs = state.layout, {}
    electrified = electrified_doors(state)
    for door in layout.doors:
        is_shut = not state.is_("open", door)
        is_locked = is_shut and state.is_("locked", door)
        never_opens = is_locked and door not in layout.security_doors
        costs[door] = tuple(map(int, (never_opens, door in electrified, is_locked, is_shut, True)))
    return costs


def _cheapest_routes(exits: Mapping[str, _Exits], origin: str, costs: Mapping[str, _Cost]) -> dict[str, _Route]:
    """To each room that has one, by Dijkstra's algorithm. Importing networkx would take longer than most plans."""
    routes: dict[str, _Route] = {}
    frontier: list[tuple[_Cost, _Route, str]] = [((0, 0, 0, 0, 0), (), origin)]
    while frontier:
        cost, route, room = heappop(frontier)
        if room in routes:
            continue
        routes[room] = route
        for neighbour, door in exits[room]:
            if door is None:
                heappush(frontier, (cost, route, neighbour))
            else:
                heappush(frontier, (tuple(map(add, cost, costs[door])), (*route, door), neighbour))
    return routes
