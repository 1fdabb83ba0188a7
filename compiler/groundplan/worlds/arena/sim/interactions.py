"""The object interactions of the manual's property table."""

from collections.abc import Callable

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim import machines
from groundplan.worlds.arena.sim.board import Board, Refusal
from groundplan.worlds.arena.sim.navigation import is_live
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, accepts, has, has_room, type_of

SINK = "KitchenCounterSink_01"


def interact(board: Board, verb: str, target: str) -> None:
    if verb == "highlight":  # the robot only glances at the object
        return
    _check_reach(board, target)
    if verb in ("scan", "examine"):
        board.mark("scanned" if verb == "scan" else "examined", target)
    elif is_live(board, target):
        raise Refusal("KilledByHazard", f"{target} is live", (("powered", target), False))
    else:
        _HANDLERS[verb](board, target)


def _check_reach(board: Board, target: str) -> None:
    if not board.is_("near", target):
        room, here = board.room[target], board.room[AGENT]
        unmet = (("near", target), True)
        for neighbour, door in board.layout.exits[here]:
            if neighbour == room and door and board.is_("near", door) and target not in board.layout.doors:
                raise Refusal("TargetInaccessible", f"{target} is behind the wall of {room}", unmet)
        reason = f"{target} is out of reach: go to {board.base(target)} in {room} first"
        raise Refusal("TargetOutOfRange", reason, unmet)
    for holder in board.holders(target):
        if board.is_("closed", holder):
            raise Refusal("TargetInaccessible", f"{target} is shut in {holder}", (("open", holder), True))


def _need(name: str, prop: str) -> None:
    if not has(name, prop):
        raise Refusal("UnsupportedAction", f"{name} is not {'a ' * (prop == 'receptacle')}{prop}")


def _held(board: Board, purpose: str) -> str:
    if board.held is None:
        raise Refusal("ObjectNotPickedUp", f"the robot holds nothing to {purpose}")
    return board.held


def _pickup(board: Board, item: str) -> None:
    _need(item, "pickupable")
    if board.held:
        reason = f"the robot already holds {board.held}"
        raise Refusal("AlreadyHoldingObject", reason, (("holding", board.held), False))
    board.require(("awaiting_dispense", item), False, f"{item} is not dispensed yet", "TargetInaccessible")
    for holder in board.holders(item):
        if type_of(holder) in ("GravityPad", "Embiggenator"):
            board.require(("switched_on", holder), False, f"{item} cannot be taken while {holder} is on")
    board.hold(item)


def _place(board: Board, holder: str) -> None:
    item = _held(board, "place")
    _need(holder, "receptacle")
    if holder in board.with_contents(item):
        raise Refusal("UnsupportedAction", f"{holder} is in the robot's hand")
    if has(holder, "openable"):
        board.require(("open", holder), True, f"{holder} is closed", "ReceptacleIsClosed")
    if not accepts(holder, item):
        raise Refusal("UnsupportedAction", f"{holder} does not take a {type_of(item)}")
    contents = board.contents(holder)
    if not has_room(holder, contents, item):
        unmet = [(("inside", other, holder), False) for other in contents]
        raise Refusal("ReceptacleIsFull", f"{holder} is full: it holds {', '.join(contents)}", *unmet)
    machines.check_guard(board, holder)
    board.put(item, holder)
    kind, holder_kind = type_of(item), type_of(holder)
    if has(holder, "infectable") and kind in ("Floppy_Virus", "Floppy_AntiVirus"):
        board.mark("infected", holder, kind == "Floppy_Virus")
        if kind == "Floppy_Virus" and holder_kind == "V_Monitor_Laser" and holder in board.layout.machines:
            machines.switch(board, board.layout.machines[holder], False)
    elif holder_kind == "Embiggenator" or (holder_kind in FUSE_BOXES and kind == LEVER):
        machines.switch(board, holder, board.is_("switched_on", holder))


def _swing(board: Board, target: str, to_open: bool) -> None:
    _need(target, "openable")
    board.require(("locked", target), False, f"{target} is locked")
    board.require(("open", target), not to_open, f"{target} is already {'open' if to_open else 'closed'}")
    board.mark("open", target, to_open)
    if not to_open and type_of(target) == "FridgeUpper_02" and board.is_("powered", target):
        machines.chill(board, target)


def _break(board: Board, target: str) -> None:
    _need(target, "breakable")
    if type_of(board.held or "") != "Hammer":
        raise Refusal("ObjectNotPickedUp", "the robot holds no hammer")
    board.mark("broken", target)


def _pour(board: Board, target: str) -> None:
    source = _held(board, "pour")
    _need(target, "fillable")
    pair = type_of(source), type_of(target)
    if pair == ("Cereal_Box_01", "Bowl_01"):
        board.mark("has_cereal", target)
    elif pair == ("CoffeeBeans_01", "CoffeeMaker_01"):
        board.mark("has_beans", target)
    else:
        board.require(("filled", source), True, f"{source} holds nothing that pours into {target}")
        if pair[1] != SINK:  # a sink drains
            board.require(("filled", target), False, f"{target} is already full")
            board.fill(target, board.liquid(source))
        board.fill(source, None)


def _under_tap(board: Board, sink: str, purpose: str, prop: str) -> str:
    item = _held(board, purpose)
    if type_of(sink) != SINK:
        raise Refusal("UnsupportedAction", f"{sink} is not a sink: {purpose.title()} names the sink")
    _need(item, prop)
    board.require(("switched_on", sink), True, f"the tap of {sink} is off")
    return item


def _fill(board: Board, sink: str) -> None:
    vessel = _under_tap(board, sink, "fill", "fillable")
    board.require(("filled", vessel), False, f"{vessel} is already full")
    board.fill(vessel, "water")


def _clean(board: Board, sink: str) -> None:
    item = _under_tap(board, sink, "clean", "dirtyable")
    board.require(("dirty", item), True, f"{item} is already clean")
    board.mark("dirty", item, False)


_HANDLERS: dict[str, Callable[[Board, str], None]] = {
    "pickup": _pickup,
    "place": _place,
    "open": lambda board, target: _swing(board, target, True),
    "close": lambda board, target: _swing(board, target, False),
    "toggle": machines.toggle,
    "break": _break,
    "pour": _pour,
    "fill": _fill,
    "clean": _clean,
}
