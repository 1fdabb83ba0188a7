"""Which rooms are joined to which, as facts for the rules.

The rules do not model walking. They track which rooms are `reached`, and getting through a door adds all the rooms that
it opens onto. The graph searches for that are done here, on the start state.

A door is *clear* if it is open and has no live puddle in front of it. A *zone* is a set of rooms that are joined by
passages and by clear doors other than the security doors, which the security button may shut.
"""

from collections.abc import Container, Iterator, Mapping
from operator import add

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.navigation import is_live
from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import SPAWNED
from groundplan.worlds.kit import transitive


def room_facts(state: WorkingState) -> Iterator[Fact]:
    layout, start = state.layout, state.room[AGENT]
    electrified = {puddle.door for name, puddle in layout.puddles.items() if is_live(state, name)}
    clear = {door for door in layout.doors if state.is_("open", door)} - electrified
    zones = {room: _reachable(layout, room, clear.difference(layout.security_doors)) for room in layout.exits}
    homes = _homes(state)

    yield "here", start
    yield from (("room", room) for room in layout.exits)
    yield from (("home", name, room) for name, rooms in homes.items() for room in rooms)
    yield from (("lies_in", name, room) for name, room in state.room.items() if name != AGENT)
    yield from (("reached", room) for room in _reachable(layout, start, clear))
    yield from (("security_door", door) for door in layout.security_doors)
    yield from _easiest_ways_in(state, zones, electrified)
    for door, (one, other) in layout.doors.items():
        yield "door", door
        yield from (("opens_onto", door, room) for room in zones[one] | zones[other])
    for button in layout.of_type("Security_Button"):
        if button in state.room:
            yield from (("past_security", button, room) for room in zones.keys() - zones[state.room[button]])
    for name, puddle in layout.puddles.items():
        dry = _reachable(layout, start, layout.doors.keys() - {puddle.door})
        yield from (("wets", name, cord) for cord in puddle.cords)
        for other, rooms in homes.items():
            if other in (name, puddle.door) or dry.isdisjoint(rooms):
                yield "past_puddle", other, name


def _easiest_ways_in(state: WorkingState, zones: Mapping[str, set[str]], electrified: set[str]) -> Iterator[Fact]:
    """For each room, the last door on the cheapest way to it, by Dijkstra's algorithm over the zones.

    The cost of a way is its numbers of electrified, locked and shut doors, compared in that order.
    """
    doors, security_doors = state.layout.doors, state.layout.security_doors
    shut = {door for door in doors if not state.is_("open", door)}
    locked = {door for door in shut if state.is_("locked", door)}
    usable = [door for door in doors if door not in locked or door in security_doors]
    costs: dict[str, tuple[int, ...]] = dict.fromkeys(zones[state.room[AGENT]], (0, 0, 0))

    def cost_through(door: str) -> tuple[int, ...]:
        before = next(costs[side] for side in doors[door] if side in costs)
        return tuple(map(add, before, (door in electrified, door in locked, door in shut)))

    # A door is on the frontier if the cost of just one of its two sides is known.
    while frontier := [door for door in usable if (doors[door][0] in costs) != (doors[door][1] in costs)]:
        door = min(frontier, key=cost_through)
        far_side = next(side for side in doors[door] if side not in costs)
        costs |= dict.fromkeys(zones[far_side], cost_through(door))
        yield from (("way_in", door, room) for room in zones[far_side])


def _homes(state: WorkingState) -> dict[str, tuple[str, ...]]:
    """The rooms from which each object is approached. A door has two, and a product yet to be made its machine's."""
    layout = state.layout
    homes: dict[str, tuple[str, ...]] = {room: (room,) for room in layout.exits}
    for name in layout.objects:
        if room := state.room.get(name) or state.room.get(name.partition(SPAWNED)[0]):
            homes[name] = layout.doors.get(name, (room,))
    return homes


def _reachable(layout: Layout, start: str, doors: Container[str]) -> set[str]:
    """The rooms that can be walked to through passages and these doors."""

    def neighbours(room: str) -> list[str]:
        return [neighbour for neighbour, door in layout.exits[room] if door is None or door in doors]

    return {start, *transitive(start, neighbours)}
