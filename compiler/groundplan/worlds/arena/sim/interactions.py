"""The object interactions of the manual's property table. Each checks all its preconditions, then has its effects."""

from collections.abc import Callable
from functools import partial

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim import machines
from groundplan.worlds.arena.sim.navigation import is_live
from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, SINK, accepts, has, has_room, type_of
from groundplan.worlds.arena.sim.words import UNSUPPORTED
from groundplan.worlds.kit import Refusal


def interact(state: WorkingState, verb: str, target: str) -> None:
    if verb == "highlight":  # the robot only glances at the object
        return
    _check_reach(state, target)
    if verb in ("scan", "examine"):
        state.set_flag("scanned" if verb == "scan" else "examined", target)
    elif is_live(state, target):
        raise Refusal(f"{target} is live", (("powered", target), False), status="KilledByHazard")
    else:
        _HANDLERS[verb](state, target)


def _check_reach(state: WorkingState, target: str) -> None:
    if not state.is_("near", target):
        room, here = state.room[target], state.room[AGENT]
        unmet = (("near", target), True)
        # From a door, the room beyond it is close enough but behind a wall, which has another error code.
        for neighbour, door in state.layout.exits[here]:
            if neighbour == room and door and state.is_("near", door) and target not in state.layout.doors:
                raise Refusal(f"{target} is behind the wall of {room}", unmet, status="TargetInaccessible")
        reason = f"{target} is out of reach: go to {state.base(target)} in {room} first"
        raise Refusal(reason, unmet, status="TargetOutOfRange")
    for holder in state.holders(target):
        if state.is_("closed", holder):
            raise Refusal(f"{target} is shut in {holder}", (("open", holder), True), status="TargetInaccessible")
        if type_of(holder) == "GravityPad":
            reason = f"{target} is on the ceiling while {holder} is on"
            state.require(("switched_on", holder), False, reason, "TargetOutOfRange")


def _require_property(name: str, prop: str) -> None:
    if not has(name, prop):
        description = "a receptacle" if prop == "receptacle" else prop
        raise Refusal(f"{name} is not {description}", status=UNSUPPORTED)


def _held(state: WorkingState, purpose: str) -> str:
    if state.held is None:
        raise Refusal(f"the robot holds nothing to {purpose}", status="ObjectNotPickedUp")
    return state.held


def _pickup(state: WorkingState, item: str) -> None:
    _require_property(item, "pickupable")
    if state.held:
        state.require(("holding", state.held), False, f"the robot already holds {state.held}", "AlreadyHoldingObject")
    state.require(("awaiting_dispense", item), False, f"{item} is not dispensed yet", "TargetInaccessible")
    for holder in state.holders(item):
        if type_of(holder) == "Embiggenator":
            state.require(("switched_on", holder), False, f"{item} cannot be taken while {holder} is on")
    state.hold(item)


def _place(state: WorkingState, holder: str) -> None:
    item = _held(state, "place")
    _require_property(holder, "receptacle")
    if holder in state.with_contents(item):
        raise Refusal(f"{holder} is in the robot's hand", status=UNSUPPORTED)
    if has(holder, "openable"):
        state.require(("open", holder), True, f"{holder} is closed", "ReceptacleIsClosed")
    if not accepts(holder, item):
        raise Refusal(f"{holder} does not take a {type_of(item)}", status=UNSUPPORTED)
    contents = state.contents(holder)
    if not has_room(holder, contents, item):
        unmet = [(("inside", other, holder), False) for other in contents]
        raise Refusal(f"{holder} is full: it holds {', '.join(contents)}", *unmet, status="ReceptacleIsFull")
    machines.check_guard(state, holder)
    state.put(item, holder)
    kind, holder_kind = type_of(item), type_of(holder)
    if has(holder, "infectable") and kind in ("Floppy_Virus", "Floppy_AntiVirus"):
        state.set_flag("infected", holder, kind == "Floppy_Virus")
        if kind == "Floppy_Virus" and holder_kind == "V_Monitor_Laser" and holder in state.layout.machines:
            machines.switch(state, state.layout.machines[holder], False)
    elif holder_kind == "Embiggenator" or (holder_kind in FUSE_BOXES and kind == LEVER):
        # Switching the holder to the state that it has passes that state on to the new item.
        machines.switch(state, holder, state.is_("switched_on", holder))


def _open_or_close(state: WorkingState, target: str, to_open: bool) -> None:
    _require_property(target, "openable")
    state.require(("locked", target), False, f"{target} is locked")
    state.require(("open", target), not to_open, f"{target} is already {'open' if to_open else 'closed'}")
    state.set_flag("open", target, to_open)
    if not to_open and type_of(target) == "FridgeUpper_02" and state.is_("powered", target):
        machines.chill(state, target)


def _break(state: WorkingState, target: str) -> None:
    _require_property(target, "breakable")
    if type_of(state.held or "") != "Hammer":
        raise Refusal("the robot holds no hammer", status="ObjectNotPickedUp")
    state.set_flag("broken", target)


def _pour(state: WorkingState, target: str) -> None:
    source = _held(state, "pour")
    _require_property(target, "fillable")
    pair = type_of(source), type_of(target)
    if pair == ("Cereal_Box_01", "Bowl_01"):
        state.set_flag("has_cereal", target)
    elif pair == ("CoffeeBeans_01", "CoffeeMaker_01"):
        state.set_flag("has_beans", target)
    else:
        state.require(("filled", source), True, f"{source} holds nothing that pours into {target}")
        if type_of(target) != SINK:  # a sink drains
            state.require(("filled", target), False, f"{target} is already full")
            state.fill(target, state.liquid(source))
        state.fill(source, None)


def _under_tap(state: WorkingState, sink: str, purpose: str, prop: str) -> str:
    """The held item, which must have the property, at a sink whose tap is running."""
    item = _held(state, purpose)
    if type_of(sink) != SINK:
        raise Refusal(f"{sink} is not a sink: {purpose.title()} names the sink", status=UNSUPPORTED)
    _require_property(item, prop)
    state.require(("switched_on", sink), True, f"the tap of {sink} is off")
    return item


def _fill(state: WorkingState, sink: str) -> None:
    vessel = _under_tap(state, sink, "fill", "fillable")
    state.require(("filled", vessel), False, f"{vessel} is already full")
    state.fill(vessel, "water")


def _clean(state: WorkingState, sink: str) -> None:
    item = _under_tap(state, sink, "clean", "dirtyable")
    state.require(("dirty", item), True, f"{item} is already clean")
    state.set_flag("dirty", item, False)


_HANDLERS: dict[str, Callable[[WorkingState, str], None]] = {
    "pickup": _pickup,
    "place": _place,
    "open": partial(_open_or_close, to_open=True),
    "close": partial(_open_or_close, to_open=False),
    "toggle": machines.toggle,
    "break": _break,
    "pour": _pour,
    "fill": _fill,
    "clean": _clean,
}
