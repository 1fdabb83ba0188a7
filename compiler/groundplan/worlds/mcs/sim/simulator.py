"""Replays MCS action strings on the scene's geometry.

A step has three parts. The action is *admitted* if it parses and the scene allows it at this step. It is then
*performed*, which may fail. Either way the clock *ticks*: scripts run, agents act, and lava takes its toll.
"""

from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import product
from math import hypot
from typing import Self

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.program import ANYTHING, NativeAction, Outcome
from groundplan.worlds.kit import Delta, Refusal, difference
from groundplan.worlds.mcs.sim import agents, body, handling, placing, sight
from groundplan.worlds.mcs.sim.actions import MOVES, TURNS, Action, parse_action
from groundplan.worlds.mcs.sim.layout import FLOOR
from groundplan.worlds.mcs.sim.script import ridden, scripted, turntables_under
from groundplan.worlds.mcs.sim.solids import Solid
from groundplan.worlds.mcs.sim.state import State

_HANDLERS: dict[str, Callable[[State, Action], handling.Done]] = {
    "PickupObject": handling.pickup,
    "PutObject": handling.put,
    "DropObject": handling.drop,
    "ThrowObject": handling.drop,
    "OpenObject": handling.open_or_close,
    "CloseObject": handling.open_or_close,
    "MoveObject": handling.move,
    "RotateObject": handling.rotate,
    "InteractWithAgent": handling.interact,
} | {f"{verb}Object": handling.apply_force for verb in ("Push", "Pull", "Torque")}

_SETTINGS = {
    "RotateLook": [f"{key}={angle}" for key in ("rotation", "horizon") for angle in (10, -10)],
    "RotateObject": ["clockwise=True", "clockwise=False"],
    "MoveObject": [f"lateral={x},straight={z}" for x, z in product((-1, 0, 1), repeat=2) if x or z],
}
"""The parameters with which legal actions are listed. Any other parameter is left at its default."""


class McsSimulator:
    name = "builtin"

    def __init__(self, state: State) -> None:
        self._state = state

    def step(self, action: NativeAction) -> Outcome:
        before = self._state
        try:
            admitted = _admitted(before, action)
        except Refusal as refusal:  # MCS never sends these to Unity, so they take no step
            return refusal.outcome()
        try:
            after, events = _performed(before, admitted)
            outcome = Outcome(True, "SUCCESSFUL", events=events)
        except Refusal as refusal:
            after, outcome = before, refusal.outcome(_intent(before, admitted))
        self._state = _ticked(after, before.pose)
        added, removed = _changes(before, self._state)
        return replace(outcome, added=added, removed=removed) if added or removed else outcome

    def legal_actions(self) -> list[str]:
        return [action for action in dict.fromkeys(_candidates(self._state)) if _is_accepted(self._state, action)]

    def in_view(self) -> list[str]:
        state, layout = self._state, self._state.layout
        eye = sight.camera(state.pose, state.action_set.eye_height)
        carried = (name for name in layout.carried if not layout.shut_in_by(name))
        return [*carried, *(name for name in layout.figures if sight.is_in_sight(layout, eye, name))]

    def holds(self, fact: Fact) -> bool:
        return self._state.holds(fact)

    def facts(self) -> Iterable[Fact]:
        return list(self._state.facts_about(self._state.layout.placements))

    def snapshot(self) -> State:
        return self._state

    def copy(self) -> Self:
        return copy(self)


def performed(state: State, action: str) -> State | None:
    """The state after the action, or None if it fails. No time passes, and `action_list` is not consulted."""
    try:
        return _performed(state, parse_action(action, state.action_set))[0]
    except (Refusal, InputError):
        return None


def stepped(state: State, action: str) -> State:
    """The state one step later, with no account of what changed. Raises Refusal if the action fails."""
    return _ticked(_performed(state, _admitted(state, action))[0], state.pose)


def _candidates(state: State) -> Iterator[str]:
    """Every action that might be accepted. Only an object that is held, or is in view and in reach, is worth trying."""
    ids, nearby = state.setup.ids, state.layout.around(state.pose.x, state.pose.z).names
    held = [ids[name] for name in state.history.held]
    at_hand = [ids[name] for name in nearby if handling.is_at_hand(state, name)]
    for name in state.action_set.actions:
        if name == "PutObject":
            actions = [f"{name},objectId={item},receptacleObjectId={base}" for item, base in product(held, at_hand)]
        elif name in _HANDLERS:
            actions = [f"{name},objectId={it}" for it in (held if _HANDLERS[name] is handling.drop else at_hand)]
        else:
            actions = [] if name == "EndHabituation" else [name]
        for action in actions:
            yield from (f"{action},{each}" for each in _SETTINGS[name]) if name in _SETTINGS else [action]
    yield from map(str, state.allowed(state.step))  # the scene may ask for parameters of its own


def _is_accepted(state: State, text: str) -> bool:
    try:
        action = _admitted(state, text)
        _HANDLERS.get(action.name, _performed)(state, action)
    except Refusal:
        return False
    return True


def _admitted(state: State, text: NativeAction) -> Action:
    if not isinstance(text, str):
        raise Refusal("an MCS action is a string, such as PickupObject,objectId=ball", status="INVALID_ACTION")
    try:
        action = parse_action(text, state.action_set)
    except InputError as error:
        raise Refusal(str(error), status="INVALID_ACTION") from None
    if action.name == "EndScene":
        return action
    if state.last_step is not None and state.step >= state.last_step:
        raise Refusal(f"the scene ends after step {state.last_step}", status="SCENE_OVER")
    if state.history.over:
        raise Refusal(f"the scene is over: {state.history.over}", status="SCENE_OVER")
    allowed = state.allowed(state.step)
    entry = next((entry for entry in allowed if entry.allows(action)), None)
    if allowed and entry is None:
        raise Refusal(f"step {state.step + 1} allows only {' or '.join(map(str, allowed))}", status="NOT_ALLOWED")
    if action.name != "EndHabituation":
        return action
    if entry is None:
        raise Refusal("EndHabituation is allowed only where the scene lists it", status="NOT_ALLOWED")
    return entry  # the scene's entry says where the performer is taken


def _performed(state: State, action: Action) -> tuple[State, tuple[Fact, ...]]:
    name = action.name
    if name in MOVES:
        return _moved(state, action), ()
    if name in _HANDLERS:
        effect, event = _HANDLERS[name](state, action)
        return effect(), (event,)
    if name in TURNS or name == "RotateLook":
        return replace(state, pose=_turned(state.pose, action)), ()
    if name == "EndHabituation":
        return replace(state, pose=_teleported(state, action)), ()
    if name == "EndScene":
        return replace(state, history=replace(state.history, over="EndScene was called")), ()
    return state, ()


def _ticked(state: State, stood: body.Pose) -> State:
    """The state one step later. A turntable carries the performer if it `stood` on it before its action."""
    step, layout, pose, history = state.step + 1, state.layout, state.pose, state.history
    due = [(config, step - start) for config, start, _ in state.running_scripts()]
    if due and (layout := scripted(layout, due)) is not state.layout:
        turntables = turntables_under(state.layout, stood, (config.id for config, _ in due))
        pose = body.stand(layout, ridden(state.layout, layout, pose, turntables))
    layout = agents.advanced(layout, state.setup.agents, pose, step)
    if body.is_on_lava(layout, pose):
        history = replace(history, lava_steps=history.lava_steps + 1)
        if history.lava_steps > state.setup.lava_allowance:
            history = replace(history, over="the performer stepped on lava")
    return State(state.setup, layout, pose, step, history)


def _intent(state: State, action: Action) -> Fact | None:
    """The event that a failed action would have been. None for a move, or an object given by pixel or direction."""
    thing, target = (state.name_of(action.words.get(key, "")) for key in ("objectId", "receptacleObjectId"))
    if action.verb == "put":
        return ("put", thing or ANYTHING, target) if target else None
    if action.verb in ("drop", "throw"):
        return action.verb, thing or ANYTHING
    return (action.verb, thing) if thing and action.name in _HANDLERS else None


def _moved(state: State, action: Action) -> State:
    length, layout, start = body.STRIDE, state.layout, state.pose
    if state.action_set.is_early:
        amount = action.numbers.get("amount", 0.5)
        length = body.EARLY_STRIDE * (amount if 0 <= amount <= 1 else 0.5)
    pose = body.walk(layout, start, MOVES[action.name], length)
    if isinstance(pose, Solid):
        obstacle = "the side of the hole" if pose.owner == FLOOR else pose.owner
        raise Refusal(f"{obstacle} is in the way", status="OBSTRUCTED")
    # A light object that is ahead is shoved by as much as the body overlaps it, and by no more than the move.
    for solid in body.touched(layout, pose):
        dx, dz = pose.x - start.x, pose.z - start.z
        if (solid.x - start.x) * dx + (solid.z - start.z) * dz > 0:
            share = min((body.RADIUS - solid.distance(pose.x, pose.z)) / hypot(dx, dz), 1.0)
            layout = placing.shoved(layout, solid.owner, dx * share, dz * share)
    return replace(state, pose=pose, layout=layout)


def _turned(pose: body.Pose, action: Action) -> body.Pose:
    by_parameters = action.numbers.get("rotation", 0.0), action.numbers.get("horizon", 0.0)
    turn, nod = TURNS.get(action.name, by_parameters)
    tilt = pose.tilt + nod
    if abs(tilt) > 90 + 1e-9:
        if action.name == "RotateLook":
            tilt = 0.0
        elif nod:
            raise Refusal("the head tilts no further than 90 degrees", status="CANNOT_ROTATE")
    return body.Pose(pose.x, pose.z, pose.feet, (pose.heading + turn) % 360, tilt)


def _teleported(state: State, entry: Action) -> body.Pose:
    pose, numbers = state.pose, entry.numbers
    if "xPosition" in numbers and "zPosition" in numbers:
        pose = body.stand(state.layout, replace(pose, x=numbers["xPosition"], z=numbers["zPosition"]))
    if "yRotation" in numbers:
        pose = replace(pose, heading=numbers["yRotation"] % 360, tilt=0.0)
    return pose


def _changes(before: State, after: State) -> Delta:
    """Compares only the facts about the performer, and about the objects whose placements were replaced."""
    if after.layout is before.layout:
        if after.pose.point == before.pose.point:
            return (), ()
        return difference(before.performer_facts, after.performer_facts)
    placements = before.layout.placements
    names = [name for name, placement in after.layout.placements.items() if placement is not placements[name]]
    return difference(before.facts_about(names), after.facts_about(names))
