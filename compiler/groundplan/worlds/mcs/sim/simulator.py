"""Replays MCS action strings on the scene's geometry."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from math import hypot
from typing import Self

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.program import ANYTHING, NativeAction, Outcome
from groundplan.worlds.mcs.sim import body, handling, placing
from groundplan.worlds.mcs.sim.actions import ACTION_SETS, MOVES, TURNS, Action, parse_action
from groundplan.worlds.mcs.sim.body import Pose
from groundplan.worlds.mcs.sim.handling import Done, Refused
from groundplan.worlds.mcs.sim.room import FLOOR
from groundplan.worlds.mcs.sim.script import scripted
from groundplan.worlds.mcs.sim.solids import Solid
from groundplan.worlds.mcs.sim.state import State

EARLY_STRIDE = 0.5
"""How far an early move goes with `amount=1`."""

_HANDLERS: dict[str, Callable[[State, Action], Done]] = {
    "PickupObject": handling.pickup,
    "PutObject": handling.put,
    "DropObject": handling.drop,
    "ThrowObject": handling.drop,
    "OpenObject": handling.open_or_close,
    "CloseObject": handling.open_or_close,
    "InteractWithAgent": handling.interact,
} | {f"{verb}Object": handling.apply_force for verb in ("Push", "Pull", "Torque", "Rotate", "Move")}


class McsSimulator:
    name = "builtin"

    def __init__(self, state: State) -> None:
        self._state = state

    @property
    def pose(self) -> Pose:
        return self._state.pose

    @property
    def reward(self) -> float:
        return self._state.reward

    def step(self, action: NativeAction) -> Outcome:
        before = self._state
        try:
            admitted = _admitted(before, action)
        except Refused as refusal:  # MCS never sends these to Unity, so they take no step
            return Outcome(False, refusal.status, refusal.reason)
        try:
            after, events = _performed(before, admitted)
            outcome = Outcome(True, "SUCCESSFUL", events=events)
        except Refused as refusal:
            after, outcome = (
                before,
                Outcome(False, refusal.status, refusal.reason, unmet=refusal.unmet, intent=_intent(before, admitted)),
            )
        self._state = after = self._ticked(after)
        added, removed = _changes(before, after)
        return replace(outcome, added=added, removed=removed) if added or removed else outcome

    def holds(self, fact: Fact) -> bool:
        return self._state.holds(fact)

    def facts(self) -> Iterable[Fact]:
        return list(self._state.facts_about(self._state.layout.places))

    def snapshot(self) -> State:
        return self._state

    def copy(self) -> Self:
        return copy(self)

    def _ticked(self, state: State) -> State:
        """Time passes after a failed action too."""
        step, layout, pose, progress = state.step + 1, state.layout, state.pose, state.progress
        due = []
        for config, last in state.setting.scripts:
            start = progress.triggered_at if config.triggered_by else 0
            if start is not None and step - start <= last:
                due.append((config, step - start))
        if due and (layout := scripted(layout, due)) is not state.layout:
            pose = body.stand(layout, pose)
        if body.is_on_lava(layout, pose):
            progress = replace(progress, lava_steps=progress.lava_steps + 1)
            if progress.lava_steps > state.setting.lava_allowance:
                progress = replace(progress, over="the performer stepped on lava")
        return State(state.setting, state.source, layout, pose, step, progress)


def performed(state: State, action: str) -> State | None:
    """The state after the action, with no time passed and whatever the step allows; None if it fails."""
    try:
        return _performed(state, _parsed(action, state.action_set.name))[0]
    except (Refused, InputError):
        return None


@lru_cache(maxsize=1024)
def _parsed(text: str, action_set: str) -> Action:
    return parse_action(text, ACTION_SETS[action_set])


def _admitted(state: State, text: NativeAction) -> Action:
    if not isinstance(text, str):
        raise Refused("INVALID_ACTION", "an MCS action is a string, such as PickupObject,objectId=ball")
    try:
        action = _parsed(text, state.action_set.name)
    except InputError as error:
        raise Refused("INVALID_ACTION", str(error)) from None
    if action.name == "EndScene":
        return action
    if state.last_step is not None and state.step >= state.last_step:
        raise Refused("SCENE_OVER", f"the scene ends after step {state.last_step}")
    if state.progress.over:
        raise Refused("SCENE_OVER", f"the scene is over: {state.progress.over}")
    allowed = state.allowed(state.step)
    entry = next((entry for entry in allowed if entry.allows(action)), None)
    if allowed and entry is None:
        raise Refused("NOT_ALLOWED", f"step {state.step + 1} allows only {' or '.join(map(str, allowed))}")
    if action.name != "EndHabituation":
        return action
    if entry is None:
        raise Refused("NOT_ALLOWED", "EndHabituation is allowed only where the scene lists it")
    return entry


def _performed(state: State, action: Action) -> tuple[State, tuple[Fact, ...]]:
    name = action.name
    if name in MOVES:
        return _moved(state, action), ()
    if name in _HANDLERS:
        state, event = _HANDLERS[name](state, action)
        return state, (event,)
    if name in TURNS or name == "RotateLook":
        return replace(state, pose=_turned(state.pose, action)), ()
    if name == "EndHabituation":
        return replace(state, pose=_teleported(state, action)), ()
    if name == "EndScene":
        return replace(state, progress=replace(state.progress, over="EndScene was called")), ()
    return state, ()


def _intent(state: State, action: Action) -> Fact | None:
    """None for a move, and for an object given by pixel or direction."""
    verb = action.name.removesuffix("Object").lower()
    thing, place = (state.setting.ids.get(action.words.get(key, "")) for key in ("objectId", "receptacleObjectId"))
    if verb == "put":
        return (verb, thing or ANYTHING, place) if place else None
    return (verb, thing or ANYTHING) if verb == "drop" or (thing and action.name in _HANDLERS) else None


def _moved(state: State, action: Action) -> State:
    length, layout, start = body.STRIDE, state.layout, state.pose
    if state.action_set.is_early:
        amount = action.numbers.get("amount", 0.5)
        length = EARLY_STRIDE * (amount if 0 <= amount <= 1 else 0.5)
    pose = body.walk(layout, start, MOVES[action.name], length)
    if isinstance(pose, Solid):
        raise Refused("OBSTRUCTED", f"{'the side of the hole' if pose.owner == FLOOR else pose.owner} is in the way")
    for solid in body.touched(layout, pose):
        dx, dz = pose.x - start.x, pose.z - start.z
        if (solid.x - start.x) * dx + (solid.z - start.z) * dz > 0:
            share = min((body.RADIUS - solid.distance(pose.x, pose.z)) / hypot(dx, dz), 1.0)
            layout = placing.shoved(layout, solid.owner, dx * share, dz * share)
    return replace(state, pose=pose, layout=layout)


def _turned(pose: Pose, action: Action) -> Pose:
    turn, nod = TURNS.get(action.name) or (
        action.numbers.get("rotation", 0.0),
        action.numbers.get("horizon", 0.0),
    )
    tilt = pose.tilt + nod
    if abs(tilt) > 90 + 1e-9:
        if action.name in TURNS and nod:
            raise Refused("CANNOT_ROTATE", "the head tilts no further than 90 degrees")
        tilt = 0.0 if action.name == "RotateLook" else tilt
    return Pose(pose.x, pose.z, pose.feet, (pose.heading + turn) % 360, tilt)


def _teleported(state: State, entry: Action) -> Pose:
    pose, numbers = state.pose, entry.numbers
    if "xPosition" in numbers and "zPosition" in numbers:
        pose = body.stand(state.layout, replace(pose, x=numbers["xPosition"], z=numbers["zPosition"]))
    if "yRotation" in numbers:
        pose = replace(pose, heading=numbers["yRotation"] % 360, tilt=0.0)
    return pose


def _changes(before: State, after: State) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
    names: list[str] = []
    if after.layout is not before.layout:
        places = before.layout.places
        names = [name for name, place in after.layout.places.items() if place is not places[name]]
    elif (after.pose.x, after.pose.z) == (before.pose.x, before.pose.z):
        return (), ()
    old, new = before.facts_about(names), after.facts_about(names)
    return tuple(fact for fact in new if fact not in old), tuple(fact for fact in old if fact not in new)
