"""THOR's object actions, after its PhysicsRemoteFPSAgentController.

Each action makes all its checks before it changes anything, so a refused step leaves the state as it was. A refusal
has the status `failed` where THOR would answer with `lastActionSuccess` false, and `invalid` where the step cannot be
understood and THOR's client would raise.
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, TypeAlias

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.worlds.kit import Refusal
from groundplan.worlds.thor.sim import interactions
from groundplan.worlds.thor.sim.mutable_state import MutableState
from groundplan.worlds.thor.sim.tables import may_place, object_type
from groundplan.worlds.thor.sim.words import LIQUIDS, PROPERTY_FOR

Step: TypeAlias = Mapping[str, Any]


def perform(state: MutableState, verb: str, step: Step) -> Fact:
    """Carries out one step and returns its event."""
    if verb == "put":
        return _put(state, step)
    if verb in ("drop", "throw"):
        held = _held(state)
        if verb == "throw":
            _number(step, "moveMagnitude")
        state.move(held, state.start.floor)
        return verb, held
    name = _target(state, step, "objectId")
    if verb == "fill":
        return verb, name, _fill(state, name, step)
    _ACTIONS[verb](state, name, step)
    return verb, name


def _target(state: MutableState, step: Step, key: str) -> str:
    """The object that the step names under `key`. It must be present, and in sight unless the step is forced."""
    name = step.get(key)
    if not isinstance(name, str):
        raise Refusal(f"{step['action']} needs an {key}, as text", status="invalid")
    if name not in state.things:
        raise Refusal(f"no object has the id {name}{suggest(name, state.things)}")
    absent = ("present", name), True
    if not state.status[name].flags:  # only a piece that has yet to be cut has no flag at all
        raise Refusal(f"{name} has not been cut yet", absent)
    if not state.has(name, "present"):
        cause = "has been sliced" if state.has(name, "sliced") else "is shattered"
        raise Refusal(f"{name} {cause}", absent)
    if not step.get("forceAction") and (container := state.hidden_by(name)):
        raise Refusal(f"{name} is out of sight in {container}, which is closed", (("open", container), True))
    return name


def _number(step: Step, key: str, default: float | None = None) -> float:
    value = step.get(key, default)
    if not isinstance(value, int | float):
        raise Refusal(f"{step['action']} needs a number for {key}", status="invalid")
    return value


def _held(state: MutableState) -> str:
    if state.held is None:
        raise Refusal("the agent is holding nothing")
    return state.held


def _require_property(state: MutableState, name: str, capability: str) -> None:
    if not state.can(name, capability):
        raise Refusal(f"{name} lacks the property {capability}")


def _require_change(state: MutableState, name: str, flag: str, value: bool) -> None:
    """The object must be able to have the flag, and must not be as wanted already."""
    _require_property(state, name, PROPERTY_FOR[flag])
    if state.has(name, flag) == value:
        how = "already" if value else "not"
        raise Refusal(f"{name} is {how} {flag.replace('_', ' ')}", ((flag, name), not value))


def _pick_up(state: MutableState, name: str, _: Step) -> None:
    _require_property(state, name, "pickupable")
    if state.held:
        raise Refusal(f"the agent is already holding {state.held}", (("holding", state.held), False))
    state.take(name)


def _put(state: MutableState, step: Step) -> Fact:
    names_both = "receptacleObjectId" in step  # as version 2.1 does; 5.0 names only the receptacle, in objectId
    receptacle = _target(state, step, "receptacleObjectId" if names_both else "objectId")
    if names_both and "objectId" in step and step["objectId"] != state.held:
        wanted = _target(state, step, "objectId")
        raise Refusal(f"the agent is not holding {wanted}", (("holding", wanted), True))
    held = _held(state)
    _require_property(state, receptacle, "receptacle")
    if receptacle == held or held in state.surroundings(receptacle):
        raise Refusal(f"{held} cannot be put into itself or its own contents")
    thing, held_type = state.things[receptacle], state.things[held].type
    if thing.has("open_to_put") and state.is_closed(receptacle):
        raise Refusal(f"{receptacle} is closed", (("open", receptacle), True))
    if slot_types := object_type(thing.type).only_takes:
        if held_type not in slot_types:
            raise Refusal(f"{receptacle} takes only {' or '.join(slot_types)}, not {held_type}")
        for other in state.children(receptacle):
            if state.things[other].type in slot_types:
                occupied = thing.place_word, other, receptacle
                raise Refusal(f"{receptacle} already holds {other}", (occupied, False))
    elif not step.get("forceAction") and not may_place(held_type, thing.type):
        raise Refusal(f"the placement table does not let {held_type} go to {thing.type} unless forced")
    state.move(held, (receptacle,))
    interactions.after_change(state, held)
    return "put", held, receptacle


def _push_or_pull(state: MutableState, name: str, step: Step) -> None:
    """Changes nothing. Where the object slides to is physics, so it is taken to keep its receptacle."""
    _number(step, "moveMagnitude")
    if not state.can(name, "pickupable"):
        _require_property(state, name, "moveable")
    _require_not_held(state, name)


def _require_not_held(state: MutableState, name: str) -> None:
    if state.held == name:
        raise Refusal(f"{name} is in the agent's hand", (("holding", name), False))


def _open(state: MutableState, name: str, step: Step) -> None:
    # Version 2.1 calls the amount moveMagnitude, and reads its 0 as not given.
    openness = _number(step, "openness", step.get("moveMagnitude") or 1)
    if not 0 <= openness <= 1:
        raise Refusal(f"openness must be between 0 and 1, not {openness}")
    _require_property(state, name, "openable")
    if openness and state.things[name].type == "Microwave" and state.has(name, "switched_on"):
        raise Refusal(f"{name} cannot be opened while it is on", (("switched_on", name), False))
    state.set_flag(name, "open", openness > 0)


def _close(state: MutableState, name: str, _: Step) -> None:
    _require_property(state, name, "openable")
    state.set_flag(name, "open", False)
    interactions.after_closing(state, name)


def _require_own_switch(state: MutableState, name: str, value: bool) -> None:
    if knob := state.things[name].controller:
        raise Refusal(f"{name} is controlled by {knob}")
    _require_change(state, name, "switched_on", value)


def _switch_on(state: MutableState, name: str, _: Step) -> None:
    _require_own_switch(state, name, True)
    if state.has(name, "broken"):
        raise Refusal(f"{name} is broken", (("broken", name), False))
    if state.things[name].type == "Microwave" and state.has(name, "open"):
        raise Refusal(f"{name} cannot run while it is open", (("open", name), False))
    state.set_flag(name, "switched_on", True)
    interactions.after_switching_on(state, name)
    interactions.after_change(state, name)


def _switch_off(state: MutableState, name: str, _: Step) -> None:
    _require_own_switch(state, name, False)
    state.set_flag(name, "switched_on", False)


def _slice(state: MutableState, name: str, _: Step) -> None:
    _require_property(state, name, "sliceable")
    _require_not_held(state, name)
    if state.start.task and not (state.held and state.things[state.held].has("knife")):
        knives = [knife for knife, thing in state.things.items() if thing.has("knife")]
        # Any knife would do, so the first stands for them all.
        unmet = [(("holding", knife), True) for knife in knives[:1]]
        raise Refusal("ALFRED slices only with a knife in hand", *unmet)
    _destroy(state, name, "sliced")


def _break(state: MutableState, name: str, _: Step) -> None:
    _require_change(state, name, "broken", True)
    _destroy(state, name, "broken")


def _destroy(state: MutableState, name: str, flag: str) -> None:
    state.destroy(name, flag)
    for changed in list(state.before):  # the object, its pieces and what it held
        interactions.after_change(state, changed)


def _clean(state: MutableState, name: str, _: Step) -> None:
    _require_property(state, name, "dirtyable")
    # The real stream may miss what lies in the basin, so careful programs clean it anyway.
    if not interactions.is_under_water(state, name):
        _require_change(state, name, "dirty", False)
    state.set_flag(name, "dirty", False)


def _fill(state: MutableState, name: str, step: Step) -> str:
    liquid = str(step.get("fillLiquid")).lower()
    if liquid not in LIQUIDS:
        raise Refusal(f"fillLiquid must be one of {', '.join(LIQUIDS)}", status="invalid")
    # As with cleaning, a program may fill what the running water has filled already.
    is_water_again = liquid == state.status[name].liquid == "water"
    if not (is_water_again and interactions.is_under_water(state, name)):
        _require_change(state, name, "filled", True)
    state.fill(name, liquid)
    return liquid


def _change_directly(flag: str, value: bool, state: MutableState, name: str, _: Step) -> None:
    _require_change(state, name, flag, value)
    state.set_flag(name, flag, value)
    interactions.after_change(state, name)


_ACTIONS: dict[str, Callable[[MutableState, str, Step], None]] = {
    "pick_up": _pick_up,
    "push": _push_or_pull,
    "pull": _push_or_pull,
    "open": _open,
    "close": _close,
    "switch_on": _switch_on,
    "switch_off": _switch_off,
    "slice": _slice,
    "break": _break,
    "clean": _clean,
    "cook": partial(_change_directly, "cooked", True),
    "dirty": partial(_change_directly, "dirty", True),
    "empty": partial(_change_directly, "filled", False),
    "use_up": partial(_change_directly, "used_up", True),
}
