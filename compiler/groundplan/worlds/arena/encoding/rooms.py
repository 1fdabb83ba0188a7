"""Which rooms are joined to which, as facts for the rules."""

from collections.abc import Callable, Iterator
from operator import add

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.board import Board
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.navigation import is_live
from groundplan.worlds.arena.sim.tables import SPAWNED


def room_facts(board: Board) -> Iterator[Fact]:
    layout, start = board.layout, board.room[AGENT]
    electrified = {puddle.door for name, puddle in layout.puddles.items() if is_live(board, name)}
    clear = {door for door in layout.doors if board.is_("open", door)} - electrified
    lasting = clear - set(layout.security_doors)
    homes = _homes(board)

    yield "here", start
    yield from (("room", room) for room in layout.exits)
    yield from (("home", name, room) for name, rooms in homes.items() for room in rooms)
    yield from (("lies_in", name, room) for name, room in board.room.items() if name != AGENT)
    yield from (("reached", room) for room in _joined(layout, start, clear.__contains__))
    yield from (("security_door", door) for door in layout.security_doors)
    for door, side in _easiest_ways(board, electrified, lasting):
        yield from (("way_in", door, room) for room in _joined(layout, side, lasting.__contains__))
    for door, sides in layout.doors.items():
        yield "door", door
        yield from (("opens_onto", door, r) for side in sides for r in _joined(layout, side, lasting.__contains__))
    for button in filter(board.room.__contains__, layout.of_type("Security_Button")):
        nearby = _joined(layout, board.room[button], lasting.__contains__)
        yield from (("past_security", button, room) for room in layout.exits if room not in nearby)
    for name, puddle in layout.puddles.items():
        dry = _joined(layout, start, puddle.door.__ne__)
        yield from (("wets", name, cord) for cord in puddle.cords)
        for other, rooms in homes.items():
            if other in (name, puddle.door) or dry.isdisjoint(rooms):
                yield "past_puddle", other, name


def _easiest_ways(board: Board, electrified: set[str], lasting: set[str]) -> Iterator[tuple[str, str]]:
    """The doors by which to enter more and more rooms, each with its far side. The least troublesome come first."""
    layout = board.layout

    def trouble(way: tuple[str, str]) -> tuple[int, ...]:
        """The electrified, the locked and the shut doors on the whole way from the robot."""
        door = way[0]
        is_shut = not board.is_("open", door)
        before = min(seen[side] for side in layout.doors[door] if side in seen)
        return tuple(map(add, before, (door in electrified, is_shut and board.is_("locked", door), is_shut)))

    def may_open(door: str) -> bool:
        return board.is_("open", door) or not board.is_("locked", door) or door in layout.security_doors

    seen: dict[str, tuple[int, ...]] = dict.fromkeys(
        _joined(layout, board.room[AGENT], lasting.__contains__), (0, 0, 0)
    )
    while ways := [
        (door, side)
        for door, sides in layout.doors.items()
        for side in sides
        if side not in seen and not seen.keys().isdisjoint(sides) and may_open(door)
    ]:
        door, side = min(ways, key=trouble)
        seen |= dict.fromkeys(_joined(layout, side, lasting.__contains__), trouble((door, side)))
        yield door, side


def _homes(board: Board) -> dict[str, tuple[str, ...]]:
    layout = board.layout
    homes: dict[str, tuple[str, ...]] = {room: (room,) for room in layout.exits}
    for name in layout.objects:
        if room := board.room.get(name) or board.room.get(name.partition(SPAWNED)[0]):
            homes[name] = layout.doors.get(name, (room,))
    return homes


def _joined(layout: Layout, start: str, is_passable: Callable[[str], bool]) -> set[str]:
    # Run some twenty times for each state, on eight rooms: importing networkx would cost more than the plan.
    found, frontier = {start}, [start]
    while frontier:
        for room, door in layout.exits[frontier.pop()]:
            if room not in found and (door is None or is_passable(door)):
                found.add(room)
                frontier.append(room)
    return found
