"""THOR's object actions, after its PhysicsRemoteFPSAgentController. Each checks all before it changes any."""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from groundplan.errors import suggest
from groundplan.model.facts import Fact
from groundplan.worlds.thor.sim import interactions
from groundplan.worlds.thor.sim.stage import Stage
from groundplan.worlds.thor.sim.tables import may_place, object_type
from groundplan.worlds.thor.sim.words import LIQUIDS, PROPERTY_FOR

Step: TypeAlias = Mapping[str, Any]


class RefusalError(Exception):
    """THOR would answer with `lastActionSuccess` false."""

    def __init__(self, reason: str, *unmet: tuple[Fact, bool]) -> None:
        super().__init__(reason)
        self.unmet = unmet


class MalformedError(RefusalError):
    """The step cannot be understood, and THOR's client would raise."""


def perform(stage: Stage, verb: str, step: Step) -> Fact:
    """Carry out one step and return its event."""
    if verb == "put":
        return _put(stage, step)
    if verb in ("drop", "throw"):
        held = _held(stage)
        if verb == "throw":
            _number(step, "moveMagnitude")
        stage.move(held, stage.floor())
        return verb, held
    name = _target(stage, step, "objectId")
    if verb == "fill":
        return verb, name, _fill(stage, name, step)
    _ACTIONS[verb](stage, name, step)
    return verb, name


def _target(stage: Stage, step: Step, key: str) -> str:
    name = step.get(key)
    if not isinstance(name, str):
        raise MalformedError(f"{step['action']} needs an {key}, as text")
    if name not in stage.things:
        raise RefusalError(f"no object has the id {name}{suggest(name, stage.things)}")
    if not stage.has(name, "present"):
        flags = stage.status[name].flags
        cause = "has been sliced" if "sliced" in flags else "is shattered" if flags else "has not been cut yet"
        raise RefusalError(f"{name} {cause}", (("present", name), True))
    if not step.get("forceAction") and (hider := stage.hider(name)):
        raise RefusalError(f"{name} is out of sight in {hider}, which is closed", (("open", hider), True))
    return name


def _number(step: Step, key: str, default: float | None = None) -> float:
    value = step.get(key, default)
    if not isinstance(value, int | float):
        raise MalformedError(f"{step['action']} needs a number for {key}")
    return value


def _held(stage: Stage) -> str:
    if stage.held is None:
        raise RefusalError("the agent is holding nothing")
    return stage.held


def _need_property(stage: Stage, name: str, capability: str) -> None:
    if not stage.can(name, capability):
        raise RefusalError(f"{name} lacks the property {capability}")


def _need_change(stage: Stage, name: str, flag: str, value: bool) -> None:
    """The object must be able to have the flag, and must not be as wanted already."""
    _need_property(stage, name, PROPERTY_FOR[flag])
    if stage.has(name, flag) == value:
        how = "already" if value else "not"
        raise RefusalError(f"{name} is {how} {flag.replace('_', ' ')}", ((flag, name), not value))


def _pick_up(stage: Stage, name: str, _: Step) -> None:
    _need_property(stage, name, "pickupable")
    if stage.held:
        raise RefusalError(f"the agent is already holding {stage.held}", (("holding", stage.held), False))
    stage.take(name)


def _put(stage: Stage, step: Step) -> Fact:
    names_both = "receptacleObjectId" in step
    receptacle = _target(stage, step, "receptacleObjectId" if names_both else "objectId")
    if names_both and step.get("objectId") != stage.held and "objectId" in step:
        wanted = _target(stage, step, "objectId")
        raise RefusalError(f"the agent is not holding {wanted}", (("holding", wanted), True))
    held = _held(stage)
    _need_property(stage, receptacle, "receptacle")
    if receptacle == held or held in stage.surroundings(receptacle):
        raise RefusalError(f"{held} cannot be put into itself or its own contents")
    thing, held_type = stage.things[receptacle], stage.things[held].type
    if thing.has("open_to_put") and stage.is_closed(receptacle):
        raise RefusalError(f"{receptacle} is closed", (("open", receptacle), True))
    if slot := object_type(thing.type).only_takes:
        if held_type not in slot:
            raise RefusalError(f"{receptacle} takes only {' or '.join(slot)}, not {held_type}")
        for other in stage.children(receptacle):
            if stage.things[other].type in slot:
                occupied = thing.place_word, other, receptacle
                raise RefusalError(f"{receptacle} already holds {other}", (occupied, False))
    elif not step.get("forceAction") and not may_place(held_type, thing.type):
        raise RefusalError(f"the placement table does not let {held_type} go to {thing.type} unless forced")
    stage.move(held, (receptacle,))
    interactions.settle(stage, held)
    return "put", held, receptacle


def _shove(stage: Stage, name: str, step: Step) -> None:
    """Where it slides to is physics, so it keeps its receptacle."""
    _number(step, "moveMagnitude")
    if not stage.can(name, "pickupable"):
        _need_property(stage, name, "moveable")
    _need_out_of_hand(stage, name)


def _need_out_of_hand(stage: Stage, name: str) -> None:
    if stage.held == name:
        raise RefusalError(f"{name} is in the agent's hand", (("holding", name), False))


def _open(stage: Stage, name: str, step: Step) -> None:
    # Version 2.1 calls the amount moveMagnitude, and reads its 0 as not given.
    openness = _number(step, "openness", step.get("moveMagnitude") or 1)
    if not 0 <= openness <= 1:
        raise RefusalError(f"openness must be between 0 and 1, not {openness}")
    _need_property(stage, name, "openable")
    if openness and stage.things[name].type == "Microwave" and stage.has(name, "switched_on"):
        raise RefusalError(f"{name} cannot be opened while it is on", (("switched_on", name), False))
    stage.switch(name, "open", openness > 0)


def _close(stage: Stage, name: str, _: Step) -> None:
    _need_property(stage, name, "openable")
    stage.switch(name, "open", False)
    interactions.shut(stage, name)


def _need_own_switch(stage: Stage, name: str, value: bool) -> None:
    if knob := stage.things[name].controller:
        raise RefusalError(f"{name} is controlled by {knob}")
    _need_change(stage, name, "switched_on", value)


def _switch_on(stage: Stage, name: str, _: Step) -> None:
    _need_own_switch(stage, name, True)
    if stage.has(name, "broken"):
        raise RefusalError(f"{name} is broken", (("broken", name), False))
    if stage.things[name].type == "Microwave" and stage.has(name, "open"):
        raise RefusalError(f"{name} cannot run while it is open", (("open", name), False))
    stage.switch(name, "switched_on", True)
    interactions.start(stage, name)
    interactions.settle(stage, name)


def _switch_off(stage: Stage, name: str, _: Step) -> None:
    _need_own_switch(stage, name, False)
    stage.switch(name, "switched_on", False)


def _slice(stage: Stage, name: str, _: Step) -> None:
    _need_property(stage, name, "sliceable")
    _need_out_of_hand(stage, name)
    if stage.start.task and not (stage.held and stage.things[stage.held].has("knife")):
        knives = [knife for knife, thing in stage.things.items() if thing.has("knife")]
        unmet = [(("holding", knife), True) for knife in knives[:1]]
        raise RefusalError("ALFRED slices only with a knife in hand", *unmet)
    _destroy(stage, name, "sliced")


def _break(stage: Stage, name: str, _: Step) -> None:
    _need_change(stage, name, "broken", True)
    _destroy(stage, name, "broken")


def _destroy(stage: Stage, name: str, flag: str) -> None:
    stage.destroy(name, flag)
    for changed in list(stage.before):
        interactions.settle(stage, changed)


def _clean(stage: Stage, name: str, _: Step) -> None:
    _need_property(stage, name, "dirtyable")
    # The real stream may miss what lies in the basin, so careful programs clean it anyway.
    if not interactions.is_under_water(stage, name):
        _need_change(stage, name, "dirty", False)
    stage.switch(name, "dirty", False)


def _fill(stage: Stage, name: str, step: Step) -> str:
    liquid = str(step.get("fillLiquid")).lower()
    if liquid not in LIQUIDS:
        raise MalformedError(f"fillLiquid must be one of {', '.join(LIQUIDS)}")
    if not (liquid == stage.status[name].liquid == "water" and interactions.is_under_water(stage, name)):
        _need_change(stage, name, "filled", True)
    stage.fill(name, liquid)
    return liquid


def _direct_change(flag: str, value: bool) -> Callable[[Stage, str, Step], None]:
    def change(stage: Stage, name: str, _: Step) -> None:
        _need_change(stage, name, flag, value)
        stage.switch(name, flag, value)
        interactions.settle(stage, name)

    return change


_ACTIONS: dict[str, Callable[[Stage, str, Step], None]] = {
    "pick_up": _pick_up,
    "push": _shove,
    "pull": _shove,
    "open": _open,
    "close": _close,
    "switch_on": _switch_on,
    "switch_off": _switch_off,
    "slice": _slice,
    "break": _break,
    "clean": _clean,
    "cook": _direct_change("cooked", True),
    "dirty": _direct_change("dirty", True),
    "empty": _direct_change("filled", False),
    "use_up": _direct_change("used_up", True),
}
