"""What each machine does when it is toggled."""

from collections.abc import Callable

from groundplan.worlds.arena.sim.board import Board, Refusal
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, controls, has, products, type_of
from groundplan.worlds.arena.sim.words import MOODS

LASER_PARTS = ("Laser_Tip", "Laser_CircuitBoard", "Laser_ControlPanel")
TESTER = "TAMPrototypeHead_01"


def toggle(board: Board, target: str) -> None:
    kind = type_of(target)
    if kind in FUSE_BOXES or kind in _REMOTE:
        raise Refusal("UnsupportedAction", f"{target} is worked by its monitor, button or lever")
    if not has(target, "toggleable"):
        raise Refusal("UnsupportedAction", f"{target} is not toggleable")
    if kind in controls() and target not in board.layout.machines:
        raise Refusal("UnsupportedAction", f"{target} has no machine to work")
    machine = board.layout.machines.get(target, target)
    for device in (target, machine):
        if has(device, "powerable"):
            board.require(("powered", device), True, f"{device} has no power", "ObjectUnpowered")
        check_guard(board, device)
    board.require(("overloaded", target), False, f"{target} is overloaded", "ObjectOverloaded")
    _BEHAVIOURS.get(type_of(machine), _flip)(board, machine, target)


def check_guard(board: Board, name: str) -> None:
    guard = board.layout.guards.get(name)
    if guard is not None and not board.satisfies(guard):
        raise Refusal("UnsupportedAction", f"the mission's condition for using {name} is not met")


def heat(board: Board, holder: str) -> None:
    for item in board.contents(holder):
        if has(item, "heatable"):
            board.mark("hot", item)
            if type_of(item) == "Floppy_Virus":
                board.mark("broken", item)


def chill(board: Board, holder: str) -> None:
    for item in board.contents(holder):
        if has(item, "chillable"):
            board.mark("cold", item)


def switch(board: Board, machine: str, value: bool) -> None:
    """Leave a machine on or off, along with the monitor or lever that shows its state."""
    board.mark("switched_on", machine, value)
    for control, worked in board.layout.machines.items():
        if worked == machine and not controls()[type_of(control)].mounted:
            board.mark("switched_on", control, value)
    for item in board.contents(machine):
        if type_of(machine) == "Embiggenator":
            board.mark("enlarged", item, value)
        elif type_of(machine) in FUSE_BOXES and type_of(item) == LEVER:
            board.mark("switched_on", item, value)


def flip_circuit(board: Board, box: str) -> None:
    switch(board, box, not board.is_("switched_on", box))
    for device in board.layout.circuits.get(box, ()):
        was_powered = board.is_("powered", device)
        board.mark("powered", device, not was_powered)
        if was_powered:
            board.mark("overloaded", device, False)
            board.mark("sparking", device, False)


def update_moods(board: Board) -> None:
    for tester in board.layout.of_type(TESTER):
        if cause := _mood_override(board, tester):
            _set_mood(board, tester, "happy" if cause == "music" else None)


def _mood_override(board: Board, tester: str) -> str | None:
    if not board.is_("powered", tester):
        return None
    room, layout = board.room.get(tester), board.layout
    for light in layout.of_type("LightSwitch_01"):
        if board.room.get(light) == room and not board.is_("switched_on", light):
            return "darkness"
    for radio in layout.of_type("Radio_01"):
        if board.room.get(radio) == room and board.is_("switched_on", radio):
            return "music"
    return None


def _set_mood(board: Board, tester: str, mood: str | None) -> None:
    """No mood at all stands for one that is not known."""
    for each in MOODS:
        board.mark(each, tester, each == mood)


def _pulse(board: Board, machine: str, control: str) -> None:
    """Arena resets a momentary toggle before the action returns, so `activated` records it."""
    board.mark("activated", control)
    board.mark("activated", machine)


def _flip(board: Board, machine: str, control: str) -> None:
    switch(board, machine, not board.is_("switched_on", machine))


def _load(board: Board, machine: str) -> tuple[str, ...]:
    if not board.contents(machine) and machine not in board.layout.stocked:
        raise Refusal("UnsupportedAction", f"{machine} is empty")
    return board.contents(machine)


def _require_shut(board: Board, machine: str) -> None:
    board.require(("closed", machine), True, f"{machine} does not run with its door open")


def _microwave(board: Board, machine: str, control: str) -> None:
    _require_shut(board, machine)
    heat(board, machine)
    _pulse(board, machine, control)


def _toaster(board: Board, machine: str, control: str) -> None:
    heat(board, machine)
    for item in board.contents(machine):
        if has(item, "cookable"):
            board.mark("cooked", item)
    _pulse(board, machine, control)


def _ray(board: Board, machine: str, control: str) -> None:
    if board.is_("switched_on", machine):
        switch(board, machine, False)
        return
    is_laser = type_of(machine) == "Laser"
    fitted = [type_of(part) for part in board.contents(machine)]
    if is_laser and (missing := [part for part in LASER_PARTS if part not in fitted]):
        raise Refusal("UnsupportedAction", f"{machine} is not assembled: it lacks {', '.join(missing)}")
    if shelf := board.layout.shelves.get(machine):
        (heat if is_laser else chill)(board, shelf)
    _pulse(board, machine, control)


def _time_machine(board: Board, machine: str, control: str) -> None:
    _require_shut(board, machine)
    for item in _load(board, machine):
        if former := board.layout.yesterday.get(item):
            board.consume(item)
            board.spawn(machine, former)
        else:
            board.mark("broken", item, False)
            board.mark("eaten", item, False)
            board.paint(item)
    _pulse(board, machine, control)


def _color_changer(board: Board, machine: str, control: str) -> None:
    for item in _load(board, machine):
        board.paint(item, [controls()[type_of(control)].color])
    _pulse(board, machine, control)


def _carrot_machine(board: Board, machine: str, control: str) -> None:
    for item in _load(board, machine):
        board.consume(item)
        board.spawn(machine, "Carrot_01")
    _pulse(board, machine, control)


def _printer(board: Board, machine: str, control: str) -> None:
    contents = _load(board, machine)
    cartridge = next((item for item in contents if type_of(item) in products()), None)
    for item in contents:
        if item != cartridge:
            board.require(("inside", item, machine), False, f"{item} is in the output of {machine}")
    if cartridge:
        board.spawn(machine, products()[type_of(cartridge)])
    _pulse(board, machine, control)


def _coffee_maker(board: Board, machine: str, control: str) -> None:
    board.require(("filled", machine), True, f"{machine} has no water")
    vessel = next((item for item in board.contents(machine) if has(item, "fillable")), None)
    if vessel is None:
        raise Refusal("UnsupportedAction", f"{machine} has no pot, mug or bowl in it")
    if board.liquid(machine) == "water" and board.is_("has_beans", machine) and not board.liquid(vessel):
        board.fill(machine, None)
        board.fill(vessel, "coffee")
    _pulse(board, machine, control)


def _coffee_unmaker(board: Board, machine: str, control: str) -> None:
    if board.liquid(machine) == "coffee" and not board.contents(machine):
        board.fill(machine, None)
        board.spawn(machine, "CoffeeBeans_01")
    _pulse(board, machine, control)


def _embiggenator(board: Board, machine: str, control: str) -> None:
    _load(board, machine)
    _flip(board, machine, control)


def _vending_machine(board: Board, machine: str, control: str) -> None:
    waiting = [item for item in board.contents(machine) if board.is_("awaiting_dispense", item)]
    if not waiting:
        raise Refusal("UnsupportedAction", f"{machine} has nothing to dispense")
    for item in waiting:
        board.mark("awaiting_dispense", item, False)
    _pulse(board, machine, control)


def _lever(board: Board, lever: str, control: str) -> None:
    box = board.holder.get(lever, "")
    if type_of(box) in FUSE_BOXES:
        flip_circuit(board, box)
    else:
        _flip(board, lever, control)


def _security_button(board: Board, button: str, control: str) -> None:
    for door in board.layout.security_doors:
        board.mark("open", door, not board.is_("open", door))
    _pulse(board, button, control)


def _emotion_tester(board: Board, tester: str, control: str) -> None:
    if cause := _mood_override(board, tester):
        raise Refusal("UnsupportedAction", f"{cause} overrides the mood of {tester}")
    _set_mood(board, tester, None)
    _pulse(board, tester, control)


_Behaviour = Callable[[Board, str, str], None]

_MOMENTARY: dict[str, _Behaviour] = {
    "Microwave_01": _microwave,
    "Toaster_02": _toaster,
    "Laser": _ray,
    "FreezeRay": _ray,
    "YesterdayMachine_01": _time_machine,
    "ColorChangerStation": _color_changer,
    "EAC_Machine": _carrot_machine,
    "Printer_3D": _printer,
    "CoffeeMaker_01": _coffee_maker,
    "CoffeeUnMaker_01": _coffee_unmaker,
    "VendingMachine_01": _vending_machine,
    "Security_Button": _security_button,
    "FireAlarm_01": _pulse,
    TESTER: _emotion_tester,
}
_BEHAVIOURS: dict[str, _Behaviour] = {**_MOMENTARY, "Embiggenator": _embiggenator, LEVER: _lever}
_REMOTE = ("Laser", "FreezeRay", "GravityPad", "Embiggenator", "PortalGenerator", "ColorChangerStation")


def is_momentary(kind: str) -> bool:
    """Whether objects of this type are on for an instant only when they are worked."""
    return (controls()[kind].machine if kind in controls() else kind) in _MOMENTARY
