"""The actions on objects, with their checks in MCS's order."""

import re
from math import hypot

from msgspec.structs import replace

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.worlds.mcs.sim import placing, sight
from groundplan.worlds.mcs.sim.actions import Action
from groundplan.worlds.mcs.sim.body import blocks
from groundplan.worlds.mcs.sim.room import FLOOR
from groundplan.worlds.mcs.sim.solids import turned
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.things import Thing

Done = tuple[State, Fact]
"""The state after an action, and its event."""

_ROOM_PART = re.compile(r"floor\d*|ceiling|wall_(front|back|left|right)")
_OFFER_AHEAD, _OFFER_HEIGHT = 0.4, 0.7


class Refused(Exception):
    """A step fails, with MCS's status for it."""

    def __init__(self, status: str, reason: str, *unmet: tuple[Fact, bool]) -> None:
        self.status, self.reason, self.unmet = status, reason, unmet


def pickup(state: State, action: Action) -> Done:
    held = state.progress.held
    if (name := state.setting.ids.get(action.words.get("objectId", ""))) in held:
        raise Refused("FAILED", f"{name} is already in the hand", (("holding", name), False))
    if held and state.action_set.is_early:
        raise Refused("HAND_IS_FULL", f"the hand already holds {held[0]}", (("holding", held[0]), False))
    thing = _reached(state, action, "pickupable")
    return state.with_in_hand(thing.id), ("pickup", thing.id)


def drop(state: State, action: Action) -> Done:
    name = _held(state, action)
    layout = placing.dropped(state.layout, name, state.pose, state.action_set.eye_height)
    return state.with_released(name, layout), (_verb(action), name)


def put(state: State, action: Action) -> Done:
    name = _held(state, action)
    target, _ = _addressed(state, action, "receptacleObject")
    if target in state.layout.things and (gate := state.layout.shut_gate(target)):
        raise Refused("OBSTRUCTED", f"{gate} is closed", (("open", gate), True))
    receptacle = _reached(state, action, "receptacle", "receptacleObject").id
    layout = placing.placed(state.layout, name, receptacle, state.pose)
    if layout is None:
        raise Refused("OBSTRUCTED", f"{receptacle} has no room for {name} within reach")
    return state.with_released(name, layout), ("put", name, receptacle)


def open_or_close(state: State, action: Action) -> Done:
    thing, verb, pose = _reached(state, action, "openable"), _verb(action), state.pose
    name, opening = thing.id, verb == "open"
    place = state.layout.places[name]
    if opening and place.locked:
        raise Refused("IS_LOCKED", f"{name} is locked", (("locked", name), False))
    if place.opened == opening:
        status, word = ("IS_OPENED_COMPLETELY", "open") if opening else ("IS_CLOSED_COMPLETELY", "closed")
        raise Refused(status, f"{name} is already {word}", ((word, name), False))
    layout = placing.with_opened(state.layout, name, opening)
    was_in, is_in = (
        any(blocks(solid, pose.x, pose.z, pose.feet) for solid in it.figures[name].colliders)
        for it in (state.layout, layout)
    )
    if is_in and not was_in:
        raise Refused("OBSTRUCTED", f"the performer stands in the way of {name}")
    state = replace(state, layout=layout)
    return _after_opening(state, thing) if opening else state, (verb, name)


def _after_opening(state: State, opened: Thing) -> State:
    """Some scenes let the performer open one thing only, or things in one order only."""
    config, layout = state.setting.config, state.layout
    if config.restrict_open_objects or (config.restrict_open_doors and opened.is_door):
        rest = (it for it in layout.things.values() if it.openable and it is not opened)
        names = [it.id for it in rest if config.restrict_open_objects or it.is_door]
        layout = layout.changed({name: replace(layout.places[name], locked=True) for name in names})
    progress = replace(state.progress, opened=(*state.progress.opened, opened.id))
    order = config.goal.open_order
    if order and progress.triggered_at is None:
        if progress.opened == order:
            progress = replace(progress, triggered_at=state.step + 1)
        elif progress.opened != order[: len(progress.opened)]:
            progress = replace(progress, over=f"{opened.id} was opened out of the demonstrated order")
    return replace(state, layout=layout, progress=progress)


def apply_force(state: State, action: Action) -> Done:
    """The status is MCS's, but with no dynamics here the object stays where it is."""
    return state, (_verb(action), _reached(state, action, "moveable").id)


def interact(state: State, action: Action) -> Done:
    """A simulated agent holds out what it carries, towards the performer."""
    name, layout, pose = _reached(state, action, "agent").id, state.layout, state.pose
    body = layout.figures[name].box
    share = _OFFER_AHEAD / max(hypot(pose.x - body.x, pose.z - body.z), _OFFER_AHEAD)
    hand = body.x + (pose.x - body.x) * share, body.bottom + _OFFER_HEIGHT, body.z + (pose.z - body.z) * share
    offered = {
        other: replace(place, position=hand, bearer="", kinematic=True)
        for other, place in layout.places.items()
        if place.bearer == name
    }
    return replace(state, layout=layout.changed(offered)), ("interact", name)


def _verb(action: Action) -> str:
    return action.name.removesuffix("Object").lower()


def _held(state: State, action: Action) -> str:
    held, given = state.progress.held, action.words.get("objectId")
    if given:
        name = _named(state, given)
        if name not in held:
            raise Refused("NOT_HELD", f"{name} is not in the hand", (("holding", name), True))
        return name
    if not held:
        raise Refused("NOT_HELD", "the hand is empty")
    return held[0]


def _named(state: State, given: str) -> str:
    name = state.setting.ids.get(given)
    if name is None:
        if _ROOM_PART.fullmatch(given):
            return given
        raise Refused("NOT_OBJECT", f"no object has the id {given!r}{suggest(given, state.setting.ids)}")
    lid = state.layout.things[name].config.lid_attachment
    if lid and lid.step_begin <= state.step and lid.lid_attachment_obj_id in state.layout.things:
        return lid.lid_attachment_obj_id
    return name


def _addressed(state: State, action: Action, key: str) -> tuple[str, float | None]:
    """What the action names, by id, pixel or direction; for the last two, how far away the ray meets it."""
    if given := action.words.get(f"{key}Id"):
        return _named(state, given), None
    pose, numbers = state.pose, action.numbers
    if state.action_set.is_early:
        x, y, z = (numbers.get(f"{key}Direction{axis}", 0.0) for axis in "XYZ")
        direction = turned((x, y, z), (0, pose.heading, 0)) if x or y or z else None
    else:
        column, row = (numbers.get(f"{key}ImageCoords{axis}") for axis in "XY")
        direction = None if column is None or row is None else sight.pixel_direction(pose, column, row)
    if direction is None:
        raise Refused("NOT_OBJECT", f"{action.name} needs {key}Id")
    return sight.first_hit(state.layout, sight.camera(pose, state.action_set.eye_height), direction)


def _reached(state: State, action: Action, trait: str, key: str = "object") -> Thing:
    """The object of the action, once it is found to be in view, in reach and of the right sort."""
    name, distance = _addressed(state, action, key)
    thing = state.layout.things.get(name)
    if thing is None and name != FLOOR and distance is not None and distance > sight.REACH:
        raise Refused("OUT_OF_REACH", f"the action points at {name}, which is out of reach")
    if thing and not sight.can_reach(state.layout, state.pose, state.action_set.eye_height, name):
        raise _unseen(state, name)
    if thing is None or not (thing.is_agent if trait == "agent" else getattr(thing, trait)):
        article = {"agent": "an ", "receptacle": "a "}.get(trait, "")
        hint = (
            f"; address one of {', '.join(thing.children)}" if thing and thing.children and trait == "openable" else ""
        )
        raise Refused(f"NOT_{trait.upper()}", f"{name} is not {article}{trait}{hint}")
    return thing


def _unseen(state: State, name: str) -> Refused:
    layout, pose = state.layout, state.pose
    hidden = "OBSTRUCTED" if state.action_set.is_early else "NOT_VISIBLE"
    if name not in layout.figures:
        place = layout.places[name]
        where = f"is held by {place.bearer}" if place.bearer else "is being carried" if place.carried else "is hidden"
        return Refused(hidden, f"{name} {where}")
    box = layout.figures[name].box
    is_close = box.distance_3d(sight.camera(pose, state.action_set.eye_height)) <= sight.REACH
    status = hidden if is_close else "OUT_OF_REACH"
    if (distance := box.distance(pose.x, pose.z)) > sight.REACH:
        return Refused(status, f"{name} is {distance:.2f} away, and the reach is 1", (("near", name), True))
    if gate := layout.shut_in_by(name):
        return Refused(status, f"{name} is shut in {gate}", (("open", gate), True))
    return Refused(status, f"the part of {name} that is within reach is out of view or behind something")
