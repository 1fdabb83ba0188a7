"""Edits a start state: makes facts true or false by moving things directly, with no step taken."""

from collections.abc import Iterable, Iterator
from itertools import product
from math import cos, hypot, radians, sin, sqrt

from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.mcs.sim import body, placing, relations
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.solids import Solid, bearing
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.words import WORDS

_CLEARANCE = 0.42
"""How far from any obstacle or hazard the performer is set down."""
_DISTANCES = (0.8, 0.6, 0.45)


def edited(state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
    for fact, value in [*((fact, False) for fact in removed), *((fact, True) for fact in added)]:
        if WORDS.get(fact[0]) != len(fact) - 1:
            raise InputError(f"{show_fact(fact)} is not a fact of MCS{suggest(fact[0], WORDS)}")
        for name in fact[1:]:
            if name not in state.layout.things:
                raise InputError(f"{show_fact(fact)}: no object {name!r}{suggest(name, state.layout.things)}")
        if state.holds(fact) != value:
            changed = _with(state, fact, value)
            if changed is None or changed.holds(fact) != value:
                raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()} in this scene")
            state = changed
    return state


def _with(state: State, fact: Fact, value: bool) -> State | None:
    """The state after the change that should give the fact this value, or None if there is no such change."""
    word, name, layout = fact[0], fact[1], state.layout
    thing, placement = layout.things[name], layout.placements[name]
    if word in ("open", "closed") and thing.openable:
        return replace(state, layout=placing.with_opened(layout, name, (word == "open") == value))
    if word == "locked" and thing.openable:
        return replace(state, layout=layout.updated([name], locked=value))
    if word == "near" and value and name in layout.figures:
        poses = _poses_around(layout, layout.figures[name].box, state.pose.tilt)
        pose = next((it for it in poses if relations.is_near(layout, it, name, state.action_set)), None)
        return replace(state, pose=pose) if pose else None
    if word not in ("holding", "on", "inside") or not (thing.moveable and placement.shown):
        return None
    if word == "holding" and value:
        is_hand_full = state.history.held and state.action_set.is_early
        return state.with_in_hand(name) if thing.pickupable and not is_hand_full else None
    layout = placing.lifted(layout, name)
    if not value:
        return state.with_released(name, placing.dropped(layout, name, state.pose, state.action_set.eye_height))
    if fact[2] not in layout.figures or not layout.things[fact[2]].receptacle:
        return None
    spot = placing.room_for(layout, name, fact[2], None)
    return state.with_released(name, placing.rested(layout, name, *spot)) if spot else None


def _poses_around(layout: Layout, box: Solid, tilt: float) -> Iterator[body.Pose]:
    """Poses on free floor beside the box, looking its way. At each distance, the one in front of it comes first."""
    for distance, angle in product(_DISTANCES, range(0, 360, 30)):
        across, along = sin(radians(angle)), cos(radians(angle))
        x, z = box.world((box.half_x + distance) * across, (box.half_z + distance) * along)
        if _is_free(layout, x, z):
            heading = round(bearing((x, z), (box.x, box.z)), -1) % 360
            yield body.Pose(round(x, 2), round(z, 2), 0.0, heading, tilt)


def _is_free(layout: Layout, x: float, z: float) -> bool:
    room = layout.room
    if abs(x) > room.half_x or abs(z) > room.half_z:
        return False
    if any(hypot(x - i, z - j) < _CLEARANCE + sqrt(0.5) for i, j in room.holes):  # the circle around each hole
        return False
    standing = (solid for solid in (*layout.obstacles, *layout.light) if solid.top > 0 and solid.bottom < body.HEIGHT)
    return all(solid.distance(x, z) >= _CLEARANCE for solid in (*standing, *room.lava))
