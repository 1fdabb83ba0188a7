"""Shortens the walks of a plan. The rules do not count them, so a planner may order its steps in a zigzag."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace as amend

from groundplan.model.program import Step
from groundplan.model.scene import Scene
from groundplan.worlds.arena.refinement.translator import Spot, spots_of
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import type_of

_HANDS_FREE = ("open", "close", "toggle", "scan", "examine")
_POWER_RULES = ("cut_power", "restore_power")
_DISK_RULES = ("insert_disk", "infect_laser")
_SINK = "KitchenCounterSink_01"
_MAX_TRIALS = 150

_Stop = tuple[Step, Spot]


def with_shorter_walks(
    steps: Sequence[Step], scene: Scene[Mission], works: Callable[[Sequence[Step]], bool]
) -> Sequence[Step]:
    """Makes one small change at a time, the best first, while that saves walking and the plan still works."""
    failed: set[tuple[Step, Step | None]] = set()
    for _ in range(_MAX_TRIALS):
        start, *spots = spots_of([step.events for step in steps], scene.state)
        stops = list(zip(steps, spots, strict=True))
        length = _length(start, stops)
        changes = [(_length(start, other), key, other) for key, other in _changes(stops, scene) if key not in failed]
        for _, key, other in sorted((change for change in changes if change[0] < length), key=lambda c: c[0]):
            failed.add(key)  # each is tried once
            if len(failed) > _MAX_TRIALS:
                return steps
            if works(trial := [step for step, _ in other]):
                steps = trial
                break
        else:
            break
    return steps


def _length(start: Spot, stops: Sequence[_Stop]) -> int:
    """In actions: another room costs a Goto and a Look, and other furniture a Goto."""
    walks = pairwise([start, *(spot for _, spot in stops)])
    return len(stops) + sum(2 * (one.room != other.room) + (one != other) for one, other in walks)


def _changes(stops: list[_Stop], scene: Scene[Mission]) -> Iterator[tuple[tuple[Step, Step | None], list[_Stop]]]:
    """Plans that differ by one step, each with a key: that step, and the one that it now precedes or has become."""
    for index, (step, spot) in enumerate(stops):
        if len(step.events) != 1:
            continue
        verb, before, after = step.events[0][0], stops[:index], stops[index + 1 :]
        if verb in ("scan", "examine"):  # a later step may have met the same goal in another way
            yield (step, step), before + after
        if verb == "toggle" and type_of(step.events[0][1]) == _SINK:
            yield from _at_other_sinks(step, stops, scene.state)
        if verb in _HANDS_FREE:
            rest = before + after
            for positions in range(index + 1, len(stops)), range(index - 1, -1, -1):
                for position in positions:
                    if stops[position][1] == spot:  # steps at one piece of furniture mostly depend on each other
                        break
                    if step.rule in _POWER_RULES and stops[position][0].rule in _DISK_RULES:
                        break  # the simulator would let a disk work without power, which no source confirms
                    successor = rest[position][0] if position < len(rest) else None
                    yield (step, successor), [*rest[:position], (step, spot), *rest[position:]]
        elif verb == "place" and ("surface", step.events[0][1]) in scene.facts:
            for room in dict.fromkeys(near.room for _, near in before[-1:] + after[:1]):
                for surface in _surfaces(room, scene)[:2]:
                    other = amend(step, events=(("place", surface),))
                    yield (step, other), [*before, (other, Spot(room, surface)), *after]


def _at_other_sinks(tap: Step, stops: list[_Stop], mission: Mission) -> Iterator[tuple[tuple[Step, Step], list[_Stop]]]:
    """All that is done at the sink whose tap this step turns, done at another."""

    def moved(step: Step, sink: str) -> Step:
        return amend(step, events=((step.events[0][0], sink),))

    used, rooms = tap.events[0][1:], mission.board().room
    for sink in mission.layout.of_type(_SINK):
        there = Spot(rooms[sink], sink)
        other = [(moved(step, sink), there) if step.events[0][1:] == used else (step, spot) for step, spot in stops]
        yield (tap, moved(tap, sink)), other


def _surfaces(room: str, scene: Scene[Mission]) -> list[str]:
    """Those that the mission declares come first, since they rest on no guess."""
    facts = scene.facts
    names = [name for _, name, _ in facts.about("home", 2, room) if ("surface", name) in facts]
    roomy = [name for name in names if ("roomy", name) in facts]
    return sorted(roomy, key=lambda name: (name in scene.guesses, name))
