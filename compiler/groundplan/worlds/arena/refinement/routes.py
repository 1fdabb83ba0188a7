"""Route optimisation. The rules do not count walking, so a planner may order its steps in a zigzag.

This is hill climbing on the number of actions. A neighbour of a plan differs from it in one of four ways: a scan or
examination is dropped, a hands-free step is moved, an item is set down on another surface, or another sink is used.
Neighbours are made without regard to preconditions. The shorter ones are put to `works`, the shortest first, and the
first that works becomes the plan.
"""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace as amend

from groundplan.model.program import Step
from groundplan.model.scene import Scene
from groundplan.worlds.arena.refinement.translator import Location, locations_along
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import SINK, type_of
from groundplan.worlds.arena.sim.words import HANDS_FREE

_POWER_RULES = ("cut_power", "restore_power")
_DISK_RULES = ("insert_disk", "infect_laser")
_MAX_TRIALS = 150
_SURFACES_PER_ROOM = 2

_Route = list[tuple[Step, Location]]
"""Each step of a plan, with where it is done."""
_Change = tuple[Step, Step | None]
"""Identifies a change, so that it is not tried again: the step, and the one that it now precedes or has become."""


def with_shorter_routes(
    steps: Sequence[Step], scene: Scene[Mission], works: Callable[[Sequence[Step]], bool]
) -> Sequence[Step]:
    tried: set[_Change] = set()
    candidates = _shorter_neighbours(steps, scene, tried)
    while candidates:
        change, route = candidates.pop(0)
        tried.add(change)
        if len(tried) > _MAX_TRIALS:
            break
        if works(trial := [step for step, _ in route]):
            steps, candidates = trial, _shorter_neighbours(trial, scene, tried)
    return steps


def _shorter_neighbours(
    steps: Sequence[Step], scene: Scene[Mission], tried: Container[_Change]
) -> list[tuple[_Change, _Route]]:
    start, *locations = locations_along([step.events for step in steps], scene.state)
    route = list(zip(steps, locations, strict=True))
    length = _length(start, route)
    untried = [(change, other) for change, other in _neighbours(route, scene) if change not in tried]
    shorter = [(change, other) for change, other in untried if _length(start, other) < length]
    return sorted(shorter, key=lambda neighbour: _length(start, neighbour[1]))


def _length(start: Location, route: _Route) -> int:
    """In actions: another room costs a Goto and a Look, and other furniture a Goto."""
    walks = pairwise([start, *(location for _, location in route)])
    return len(route) + sum(2 * (one.room != other.room) + (one != other) for one, other in walks)


def _neighbours(route: _Route, scene: Scene[Mission]) -> Iterator[tuple[_Change, _Route]]:
    for index, (step, location) in enumerate(route):
        if len(step.events) != 1:
            continue
        event, before, after = step.events[0], route[:index], route[index + 1 :]
        if event[0] in ("scan", "examine"):  # a later step may have met the same goal in another way
            yield (step, step), before + after
        if event[0] == "toggle" and type_of(event[1]) == SINK:
            yield from _at_other_sinks(step, route, scene.state)
        if event[0] in HANDS_FREE:
            rest = before + after
            for position in _other_positions(route, index):
                successor = rest[position][0] if position < len(rest) else None
                yield (step, successor), [*rest[:position], (step, location), *rest[position:]]
        elif event[0] == "place" and ("surface", event[1]) in scene.facts:
            adjacent = before[-1:] + after[:1]
            for room in dict.fromkeys(near.room for _, near in adjacent):
                for surface in _surfaces(room, scene)[:_SURFACES_PER_ROOM]:
                    other = amend(step, events=(("place", surface),))
                    yield (step, other), [*before, (other, Location(room, surface)), *after]


def _other_positions(route: _Route, index: int) -> Iterator[int]:
    """The later and then the earlier positions that the step at `index` may move to."""
    step, location = route[index]
    for positions in range(index + 1, len(route)), reversed(range(index)):
        for position in positions:
            passed_step, passed_location = route[position]
            if passed_location == location:  # steps at one piece of furniture mostly depend on each other
                break
            if step.rule in _POWER_RULES and passed_step.rule in _DISK_RULES:
                break  # the simulator would let a disk work without power, which no source confirms
            yield position


def _at_other_sinks(tap: Step, route: _Route, mission: Mission) -> Iterator[tuple[_Change, _Route]]:
    """For each sink, the route with every step at the sink of `tap` done there."""

    def moved(step: Step, sink: str) -> Step:
        return amend(step, events=((step.events[0][0], sink),))

    used, rooms = tap.events[0][1:], mission.working_state().room
    for sink in mission.layout.of_type(SINK):
        there = Location(rooms[sink], sink)
        other = [(moved(step, sink), there) if step.events[0][1:] == used else (step, at) for step, at in route]
        yield (tap, moved(tap, sink)), other


def _surfaces(room: str, scene: Scene[Mission]) -> list[str]:
    """The room's surfaces with space to spare. Those that rest on no guess come first."""
    in_room = [name for _, name, _ in scene.facts.about("home", 2, room)]
    surfaces = [name for name in in_room if ("surface", name) in scene.facts and ("roomy", name) in scene.facts]
    return sorted(surfaces, key=lambda name: (name in scene.guesses, name))
