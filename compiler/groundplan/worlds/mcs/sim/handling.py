"""The actions on objects. Each raises a `Refusal` with MCS's status, or gives its effect and its event.

The checks are in MCS's order, because the first that fails decides the status. An effect is a function that makes the
next state, so that the legal actions can be listed without paying for that.
"""

import re
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.worlds.kit import Refusal
from groundplan.worlds.mcs.sim import agents, placing, shoving, sight
from groundplan.worlds.mcs.sim.actions import Action
from groundplan.worlds.mcs.sim.body import Pose, blocks
from groundplan.worlds.mcs.sim.layout import FLOOR, Layout
from groundplan.worlds.mcs.sim.solids import bearing, turned
from groundplan.worlds.mcs.sim.state import State
from groundplan.worlds.mcs.sim.things import Thing

Effect = Callable[[], State]
Done = tuple[Effect, Fact]

ROOM_PART = re.compile(r"floor\d*|ceiling|wall_(front|back|left|right)")
_FALL = 0.049
"""How far an object falls in the first step, which is a tenth of a second."""


def pickup(state: State, action: Action) -> Done:
    held = state.history.held
    if (name := state.name_of(action.words.get("objectId", ""))) in held:
        raise Refusal(f"{name} is already in the hand", (("holding", name), False), status="FAILED")
    if held and state.action_set.is_early:
        raise Refusal(f"the hand already holds {held[0]}", (("holding", held[0]), False), status="HAND_IS_FULL")
    thing = _reached(state, action, "pickupable")
    return lambda: state.with_in_hand(thing.id), ("pickup", thing.id)


def drop(state: State, action: Action) -> Done:
    name = _held(state, action)
    return lambda: _dropped(state, name), (action.verb, name)


def _dropped(state: State, name: str) -> State:
    layout = placing.dropped(state.layout, name, state.pose, state.action_set.eye_height)
    fall = state.pose.feet + state.action_set.eye_height - placing.HAND_BELOW_EYE - layout.figures[name].box.centre[1]
    state = state.with_released(name, layout)
    return replace(state, history=replace(state.history, last_drop=(name, state.step, fall)))


def put(state: State, action: Action) -> Done:
    name = _held(state, action)
    target, _ = _addressed(state, action, "receptacleObject")
    if target in state.layout.things and (gate := state.layout.shut_gate(target)):
        raise Refusal(f"{gate} is closed", (("open", gate), True), status="OBSTRUCTED")
    receptacle = _reached(state, action, "receptacle", "receptacleObject").id
    spot = placing.room_for(state.layout, name, receptacle, state.pose)
    if spot is None:
        raise Refusal(f"{receptacle} has no room for {name} within reach", status="OBSTRUCTED")
    return lambda: state.with_released(name, placing.rested(state.layout, name, *spot)), ("put", name, receptacle)


def open_or_close(state: State, action: Action) -> Done:
    thing = _reached(state, action, "openable")
    name, opening = thing.id, action.verb == "open"
    placement = state.layout.placements[name]
    if opening and placement.locked:
        raise Refusal(f"{name} is locked", (("locked", name), False), status="IS_LOCKED")
    if placement.opened == opening:
        status, word = ("IS_OPENED_COMPLETELY", "open") if opening else ("IS_CLOSED_COMPLETELY", "closed")
        raise Refusal(f"{name} is already {word}", ((word, name), False), status=status)
    layout = placing.with_opened(state.layout, name, opening)
    if opening and thing.type == "separate_container":  # its lid goes up on the side that is away from the performer
        away = bearing(state.pose.point, (placement.position[0], placement.position[2])) - placement.rotation[1]
        layout = layout.updated([name], hinge=round(away / 90) % 4)
    if _touches(layout, name, state.pose) and not _touches(state.layout, name, state.pose):
        raise Refusal(f"the performer stands in the way of {name}", status="OBSTRUCTED")
    state = replace(state, layout=layout)
    return lambda: _after_opening(state, thing) if opening else state, (action.verb, name)


def _touches(layout: Layout, name: str, pose: Pose) -> bool:
    return any(blocks(solid, pose.x, pose.z, pose.feet) for solid in layout.figures[name].colliders)


def _after_opening(state: State, opened: Thing) -> State:
    """Some scenes let the performer open one thing only, or things in one order only."""
    setup, layout = state.setup, state.layout
    if setup.is_rationed(opened):
        names = [it.id for it in layout.things.values() if setup.is_rationed(it) and it is not opened]
        layout = layout.updated(names, locked=True)
    history = replace(state.history, opened=(*state.history.opened, opened.id))
    order = setup.config.goal.open_order
    if order and history.triggered_at is None:
        if history.opened == order:
            history = replace(history, triggered_at=state.step + 1)
        elif history.opened != order[: len(history.opened)]:
            history = replace(history, over=f"{opened.id} was opened out of the demonstrated order")
    return replace(state, layout=layout, history=history)


def apply_force(state: State, action: Action) -> Done:
    """The status is MCS's, but with no dynamics here the object stays where it is."""
    return lambda: state, (action.verb, _reached(state, action, "moveable").id)


def move(state: State, action: Action) -> Done:
    """With neither `lateral` nor `straight`, the object goes straight ahead."""
    name, numbers = _reached(state, action, "moveable").id, action.numbers
    lateral = numbers.get("lateral", 0)
    shift = shoving.shift_of(state.pose.heading, lateral, numbers.get("straight", 0 if lateral else 1))
    return _shoving(state, shoving.Shove(name, shift)), ("move", name)


def rotate(state: State, action: Action) -> Done:
    name = _reached(state, action, "moveable").id
    angle = -shoving.TWIST if action.words.get("clockwise", "").lower() == "false" else shoving.TWIST
    return _shoving(state, shoving.Shove(name, angle=angle)), ("rotate", name)


def _shoving(state: State, shove: shoving.Shove) -> Effect:
    shoves = shoving.knock_ons(state.layout, state.pose, shove)
    return lambda: replace(state, layout=shoving.applied(state.layout, shoves))


def interact(state: State, action: Action) -> Done:
    name = _reached(state, action, "agent").id
    layout = agents.spoken_to(state.layout, name, state.pose, state.step)
    return lambda: replace(state, layout=layout), ("interact", name)


def _held(state: State, action: Action) -> str:
    """The object to let go of: the one that the action names, or else the first in the hand."""
    held, given = state.history.held, action.words.get("objectId")
    if given:
        name = _named(state, given)
        if name not in held:
            raise Refusal(f"{name} is not in the hand", (("holding", name), True), status="NOT_HELD")
        return name
    if not held:
        raise Refusal("the hand is empty", status="NOT_HELD")
    return held[0]


def _named(state: State, given: str) -> str:
    """The object or part of the room that an id stands for. An attached lid stands for its container."""
    name = state.name_of(given)
    if name is None:
        if ROOM_PART.fullmatch(given):
            return given
        raise Refusal(f"no object has the id {given!r}{suggest(given, state.setup.names)}", status="NOT_OBJECT")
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
        raise Refusal(f"{action.name} needs {key}Id", status="NOT_OBJECT")
    return sight.first_hit(state.layout, sight.camera(pose, state.action_set.eye_height), direction)


def _reached(state: State, action: Action, trait: str, key: str = "object") -> Thing:
    """The object of the action, once it is found to be in view, in reach and of the right sort."""
    name, distance = _addressed(state, action, key)
    thing = state.layout.things.get(name)
    if thing is None and name != FLOOR and distance is not None and distance > sight.REACH:
        raise Refusal(f"the action points at {name}, which is out of reach", status="OUT_OF_REACH")
    if thing and not is_at_hand(state, name, is_pointed_at=distance is not None):
        raise _unseen(state, name)
    if thing is None or not (thing.is_agent if trait == "agent" else getattr(thing, trait)):
        article = {"agent": "an ", "receptacle": "a "}.get(trait, "")
        parts = ", ".join(thing.children) if thing and trait == "openable" else ""
        hint = f"; address one of {parts}" if parts else ""
        raise Refusal(f"{name} is not {article}{trait}{hint}", status=f"NOT_{trait.upper()}")
    return thing


def is_at_hand(state: State, name: str, is_pointed_at: bool = False) -> bool:
    """Whether the object is in view and in reach. One that a ray has met is in view, however far off that point is."""
    layout, pose = state.layout, state.pose
    if is_pointed_at and name in layout.figures and not state.action_set.is_early:
        return layout.figures[name].distance(pose.x, pose.z) <= sight.REACH
    if name not in state.sightings:
        eye_height = state.action_set.eye_height
        state.sightings[name] = any(sight.can_reach(it, pose, eye_height, name) for it in _layouts_seen(state, name))
    return state.sightings[name]


def _layouts_seen(state: State, name: str) -> Iterator[Layout]:
    """A dropped object is at once where it will land. MCS has it fall for some steps, so it is seen there too."""
    yield state.layout
    if state.history.last_drop and state.history.last_drop[0] == name:
        _, step, fall = state.history.last_drop
        if (height := fall - _FALL * (state.step - step) ** 2) > 0:
            yield placing.shifted(state.layout, [name], (0, height, 0))


def _unseen(state: State, name: str) -> Refusal:
    """Why the object is not in view and in reach."""
    layout, pose = state.layout, state.pose
    hidden = "OBSTRUCTED" if state.action_set.is_early else "NOT_VISIBLE"
    if name not in layout.figures:
        placement = layout.placements[name]
        if placement.bearer:
            return Refusal(f"{name} is held by {placement.bearer}", status=hidden)
        return Refusal(f"{name} is being carried" if placement.carried else f"{name} is hidden", status=hidden)
    figure, eye = layout.figures[name], sight.camera(pose, state.action_set.eye_height)
    is_close = any(part.distance_3d(eye) <= sight.REACH for part in figure.parts)
    status = hidden if is_close else "OUT_OF_REACH"
    if (distance := figure.distance(pose.x, pose.z)) > sight.REACH:
        return Refusal(f"{name} is {distance:.2f} away, and the reach is 1", (("near", name), True), status=status)
    if gate := layout.shut_in_by(name):
        return Refusal(f"{name} is shut in {gate}", (("open", gate), True), status=status)
    return Refusal(f"the part of {name} that is within reach is out of view or behind something", status=status)
