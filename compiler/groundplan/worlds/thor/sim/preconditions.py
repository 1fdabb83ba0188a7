"""When THOR accepts an object action, after its PhysicsRemoteFPSAgentController, and what strict mode adds to that.

Nothing here changes the state, so a refused step leaves it as it was. A refusal has the status `failed` where THOR
would answer with `lastActionSuccess` false, and `invalid` where the step cannot be understood and THOR's client would
raise.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.worlds.kit import Refusal
from groundplan.worlds.thor.sim import interactions
from groundplan.worlds.thor.sim.geometry import Pose
from groundplan.worlds.thor.sim.mutable_state import MutableState
from groundplan.worlds.thor.sim.steps import Step, number, openness
from groundplan.worlds.thor.sim.tables import may_place, object_type
from groundplan.worlds.thor.sim.words import LIQUIDS


def checked_event(state: MutableState, verb: str, step: Step) -> Fact:
    """The event that the step is. Raises Refusal if it cannot run."""
    if verb in ("drop", "throw"):
        held = _held(state)
        if verb == "throw":
            number(step, "moveMagnitude")
        return verb, held
    if verb == "put":
        return _checked_put(state, step)

    name = _target(state, step, "objectId")
    if verb in ("push", "pull"):
        number(step, "moveMagnitude")
    if verb == "open" and not 0 <= openness(step) <= 1:
        raise Refusal(f"openness must be between 0 and 1, not {openness(step)}")
    if verb == "open" and openness(step) == 0:
        _require(state, "close", name)
        return verb, name
    arguments = (name, _liquid(step)) if verb == "fill" else (name,)
    _require(state, verb, *arguments)
    return verb, *arguments


def possible_events(state: MutableState) -> Iterator[Fact]:
    """The events of all forced steps that can run, object by object."""
    if state.held:
        yield "drop", state.held
        yield "throw", state.held
    for name, thing in state.things.items():
        if not _passes(_require_within_reach, state, name, True):
            continue
        for verb, (properties, condition) in _CONDITIONS.items():
            if thing.properties.isdisjoint(properties):
                continue
            if verb == "fill":
                yield from ((verb, name, liquid) for liquid in LIQUIDS if _passes(condition, state, name, liquid))
            elif _passes(condition, state, name):
                yield (verb, _held(state), name) if verb == "put" else (verb, name)


def _passes(check: Callable[..., None], *arguments: object) -> bool:
    try:
        check(*arguments)
    except Refusal:
        return False
    return True


# The arguments of a step


def _target(state: MutableState, step: Step, key: str) -> str:
    """The object that the step names under `key`, which must be within reach."""
    name = step.get(key)
    if not isinstance(name, str):
        raise Refusal(f"{step['action']} needs an {key}, as text", status="invalid")
    if name not in state.things:
        raise Refusal(f"no object has the id {name}{suggest(name, state.things)}")
    _require_within_reach(state, name, bool(step.get("forceAction")))
    return name


def _require_within_reach(state: MutableState, name: str, is_forced: bool) -> None:
    """It must be present and in sight. Force reaches through a closed door, except in strict mode."""
    absent = ("present", name), True
    if not state.status[name].flags:  # only a piece that has yet to be cut has no flag at all
        raise Refusal(f"{name} has not been cut yet", absent)
    if not state.has(name, "present"):
        cause = "has been sliced" if state.has(name, "sliced") else "is shattered"
        raise Refusal(f"{name} {cause}", absent)
    if (state.mode.strict or not is_forced) and (container := state.hidden_by(name)):
        raise Refusal(f"{name} is out of sight in {container}, which is closed", (("open", container), True))
    if state.is_out_of_view(name):
        raise Refusal(f"{name} is not in view from {state.pose}", (("visible", name), True))


def _held(state: MutableState) -> str:
    if state.held is None:
        raise Refusal("the agent is holding nothing")
    return state.held


def _liquid(step: Step) -> str:
    liquid = str(step.get("fillLiquid")).lower()
    if liquid not in LIQUIDS:
        raise Refusal(f"fillLiquid must be one of {', '.join(LIQUIDS)}", status="invalid")
    return liquid


def _checked_put(state: MutableState, step: Step) -> Fact:
    names_both = "receptacleObjectId" in step  # as version 2.1 does; 5.0 names only the receptacle, in objectId
    receptacle = _target(state, step, "receptacleObjectId" if names_both else "objectId")
    if names_both and "objectId" in step and step["objectId"] != state.held:
        wanted = _target(state, step, "objectId")
        raise Refusal(f"the agent is not holding {wanted}", (("holding", wanted), True))
    held = _held(state)
    _require(state, "put", receptacle)
    held_type, receptacle_type = state.things[held].type, state.things[receptacle].type
    if not step.get("forceAction") and not may_place(held_type, receptacle_type):
        raise Refusal(f"the placement table does not let {held_type} go to {receptacle_type} unless forced")
    return "put", held, receptacle


# What each verb asks of its target


def _require(state: MutableState, verb: str, name: str, *others: str) -> None:
    properties, condition = _CONDITIONS[verb]
    thing = state.things[name]
    if thing.controller and "toggleable" in properties:  # a burner has no switch, but there is more to say than that
        _require_own_switch(state, name)
    if thing.properties.isdisjoint(properties):
        raise Refusal(f"{name} lacks the property {properties[-1]}")
    condition(state, name, *others)


def _require_change(flag: str, value: bool, state: MutableState, name: str) -> None:
    if state.has(name, flag) == value:
        how = "already" if value else "not"
        raise Refusal(f"{name} is {how} {flag.replace('_', ' ')}", ((flag, name), not value))


def _require_not_held(state: MutableState, name: str) -> None:
    if state.held == name:
        raise Refusal(f"{name} is in the agent's hand", (("holding", name), False))


def _require_own_switch(state: MutableState, name: str) -> None:
    if knob := state.things[name].controller:
        raise Refusal(f"{name} is controlled by {knob}")


def _pick_up(state: MutableState, _: str) -> None:
    if state.held:
        raise Refusal(f"the agent is already holding {state.held}", (("holding", state.held), False))


def _put(state: MutableState, receptacle: str) -> None:
    held, thing = _held(state), state.things[receptacle]
    if receptacle == held or held in state.surroundings(receptacle):
        raise Refusal(f"{held} cannot be put into itself or its own contents")
    # THOR forgets to ask whether a safe is open.
    has_door = thing.has("open_to_put") or (state.mode.strict and thing.has("hides"))
    if has_door and state.is_closed(receptacle):
        raise Refusal(f"{receptacle} is closed", (("open", receptacle), True))
    if slot_types := object_type(thing.type).only_takes:
        if (held_type := state.things[held].type) not in slot_types:
            raise Refusal(f"{receptacle} takes only {' or '.join(slot_types)}, not {held_type}")
        for other in state.children(receptacle):
            if state.things[other].type in slot_types:
                occupied = thing.place_word, other, receptacle
                raise Refusal(f"{receptacle} already holds {other}", (occupied, False))


def _open(state: MutableState, name: str) -> None:
    if state.things[name].type == "Microwave" and state.has(name, "switched_on"):
        raise Refusal(f"{name} cannot be opened while it is on", (("switched_on", name), False))


def _switch_on(state: MutableState, name: str) -> None:
    _require_own_switch(state, name)
    _require_change("switched_on", True, state, name)
    if state.has(name, "broken"):
        raise Refusal(f"{name} is broken", (("broken", name), False))
    if state.things[name].type == "Microwave" and state.has(name, "open"):
        raise Refusal(f"{name} cannot run while it is open", (("open", name), False))
    if state.mode.strict and state.travels and state.pose and lacks_basin_in_view(state, name, state.pose):
        raise Refusal(f"ALFRED turns on a faucet only with a SinkBasin in view, and none is from {state.pose}")


def lacks_basin_in_view(state: MutableState, name: str, pose: Pose) -> bool:
    """Whether ALFRED would raise on switching it on: after any faucet it looks for the nearest visible SinkBasin."""
    if state.things[name].type != "Faucet":
        return False
    sites = [state.status[basin].site for basin, thing in state.things.items() if thing.type == "SinkBasin"]
    return not any(site and site.is_seen_from(pose) for site in sites)


def _switch_off(state: MutableState, name: str) -> None:
    _require_own_switch(state, name)
    _require_change("switched_on", False, state, name)


def _slice(state: MutableState, name: str) -> None:
    _require_not_held(state, name)
    if state.held and state.things[state.held].has("knife"):
        return
    is_cracked = state.things[name].type == "Egg"
    if state.start.task or (state.mode.needs_means and not is_cracked):
        knives = [knife for knife, thing in state.things.items() if thing.has("knife")]
        # Any knife would do, so the first stands for them all.
        unmet = [(("holding", knife), True) for knife in knives[:1]]
        raise Refusal(f"{'ALFRED' if state.start.task else 'strict mode'} slices only with a knife in hand", *unmet)


def _cook(state: MutableState, name: str) -> None:
    _require_change("cooked", True, state, name)
    if state.mode.needs_means and not interactions.is_cooking(state, name):
        raise Refusal(f"strict mode cooks only with heat, and {name} is in no running appliance that cooks it")


def _clean(state: MutableState, name: str) -> None:
    # The real stream may miss what lies in the basin, so careful programs clean it anyway.
    if interactions.is_under_water(state, name):
        return
    _require_change("dirty", False, state, name)
    # A bed or a mirror cannot be taken to the water.
    if state.mode.needs_means and state.can(name, "pickupable"):
        raise Refusal(f"strict mode cleans only with running water, and {name} is under none")


def _fill(state: MutableState, name: str, liquid: str) -> None:
    # As with cleaning, a program may fill what the running water has filled already.
    is_under_tap = liquid == "water" and interactions.is_under_water(state, name)
    if not (is_under_tap and state.status[name].liquid == "water"):
        _require_change("filled", True, state, name)
    is_poured = state.held is not None and state.status[state.held].liquid == liquid
    if state.mode.needs_means and not (is_under_tap or is_poured):
        raise Refusal(f"strict mode fills only from a source, and no {liquid} is in the hand or running onto {name}")


class _Condition(NamedTuple):
    properties: tuple[str, ...]
    """The target must have one of these."""
    check: Callable[..., None] = lambda state, name: None


_CONDITIONS = {
    "pick_up": _Condition(("pickupable",), _pick_up),
    "put": _Condition(("receptacle",), _put),
    "open": _Condition(("openable",), _open),
    "close": _Condition(("openable",)),
    "switch_on": _Condition(("toggleable",), _switch_on),
    "switch_off": _Condition(("toggleable",), _switch_off),
    "slice": _Condition(("sliceable",), _slice),
    "break": _Condition(("breakable",), partial(_require_change, "broken", True)),
    "cook": _Condition(("cookable",), _cook),
    "dirty": _Condition(("dirtyable",), partial(_require_change, "dirty", True)),
    "clean": _Condition(("dirtyable",), _clean),
    "fill": _Condition(("canFillWithLiquid",), _fill),
    "empty": _Condition(("canFillWithLiquid",), partial(_require_change, "filled", False)),
    "use_up": _Condition(("canBeUsedUp",), partial(_require_change, "used_up", True)),
    "push": _Condition(("pickupable", "moveable"), _require_not_held),
    "pull": _Condition(("pickupable", "moveable"), _require_not_held),
}
