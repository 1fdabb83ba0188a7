"""What each machine does when it is toggled.

The robot toggles a control, which is a monitor, a button or the machine itself. A momentary machine, such as the
microwave, does its work and is off again. Any other stays as it is switched. docs/arena.md says which behaviours are
documented and which are inferred.
"""

from collections.abc import Callable

from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, controls, has, products, type_of
from groundplan.worlds.arena.sim.words import MOODS, UNSUPPORTED
from groundplan.worlds.kit import Refusal

LASER_PARTS = ("Laser_Tip", "Laser_CircuitBoard", "Laser_ControlPanel")
TESTER = "TAMPrototypeHead_01"
_REMOTE = ("Laser", "FreezeRay", "GravityPad", "Embiggenator", "PortalGenerator", "ColorChangerStation")
"""The machines that cannot be toggled directly."""


def toggle(state: WorkingState, target: str) -> None:
    kind = type_of(target)
    if kind in FUSE_BOXES or kind in _REMOTE:
        raise Refusal(f"{target} is worked by its monitor, button or lever", status=UNSUPPORTED)
    if not has(target, "toggleable"):
        raise Refusal(f"{target} is not toggleable", status=UNSUPPORTED)
    if kind in controls() and target not in state.layout.machines:
        raise Refusal(f"{target} has no machine to work", status=UNSUPPORTED)
    machine = state.layout.machines.get(target, target)
    for device in (target, machine):
        if has(device, "powerable"):
            state.require(("powered", device), True, f"{device} has no power", "ObjectUnpowered")
        check_guard(state, device)
    state.require(("overloaded", target), False, f"{target} is overloaded", "ObjectOverloaded")
    if type_of(machine) in ("Microwave_01", "YesterdayMachine_01"):
        state.require(("closed", machine), True, f"{machine} does not run with its door open")

    is_running_ray = type_of(machine) in ("Laser", "FreezeRay") and state.is_("switched_on", machine)
    if type_of(machine) in _MOMENTARY and not is_running_ray:
        _MOMENTARY[type_of(machine)](state, machine, target)
        # Arena resets a momentary toggle before the action returns, so `activated` records it.
        state.set_flag("activated", target)
        state.set_flag("activated", machine)
    elif box := fuse_box_of(state, machine):
        flip_circuit(state, box)
    else:
        if type_of(machine) == "Embiggenator":
            _load(state, machine)
        switch(state, machine, not state.is_("switched_on", machine))


def check_guard(state: WorkingState, name: str) -> None:
    guard = state.layout.guards.get(name)
    if guard is not None and not state.satisfies(guard):
        raise Refusal(f"the mission's condition for using {name} is not met", status=UNSUPPORTED)


def heat(state: WorkingState, holder: str) -> None:
    for item in state.contents(holder):
        if has(item, "heatable"):
            state.set_flag("hot", item)
            if type_of(item) == "Floppy_Virus":
                state.set_flag("broken", item)


def chill(state: WorkingState, holder: str) -> None:
    for item in state.contents(holder):
        if has(item, "chillable"):
            state.set_flag("cold", item)


def switch(state: WorkingState, machine: str, value: bool) -> None:
    """Leaves a machine on or off, along with the monitor or lever that shows its state."""
    state.set_flag("switched_on", machine, value)
    for control, worked in state.layout.machines.items():
        if worked == machine and not controls()[type_of(control)].mounted:
            state.set_flag("switched_on", control, value)
    for item in state.contents(machine):
        if type_of(machine) == "Embiggenator":
            state.set_flag("enlarged", item, value)
        elif type_of(machine) in FUSE_BOXES and type_of(item) == LEVER:
            state.set_flag("switched_on", item, value)


def fuse_box_of(state: WorkingState, name: str) -> str | None:
    """The object itself if it is a fuse box, and the box that it is fitted in if it is a lever."""
    box = state.holder.get(name, "") if type_of(name) == LEVER else name
    return box if type_of(box) in FUSE_BOXES else None


def flip_circuit(state: WorkingState, box: str) -> None:
    """Inverts the power of each device on the circuit, even of one that started at odds with its fuse box."""
    switch(state, box, not state.is_("switched_on", box))
    for device in state.layout.circuits.get(box, ()):
        was_powered = state.is_("powered", device)
        state.set_flag("powered", device, not was_powered)
        if was_powered:
            state.set_flag("overloaded", device, False)
            state.set_flag("sparking", device, False)


def update_moods(state: WorkingState) -> None:
    """Applies darkness and music to the emotion testers. Any step may change those, so this follows each one."""
    for tester in state.layout.of_type(TESTER):
        if cause := _mood_override(state, tester):
            _set_mood(state, tester, "happy" if cause == "music" else None)


def _mood_override(state: WorkingState, tester: str) -> str | None:
    """What in its room decides the tester's mood, if anything does."""
    if not state.is_("powered", tester):
        return None
    room, layout = state.room.get(tester), state.layout
    for light in layout.of_type("LightSwitch_01"):
        if state.room.get(light) == room and not state.is_("switched_on", light):
            return "darkness"
    for radio in layout.of_type("Radio_01"):
        if state.room.get(radio) == room and state.is_("switched_on", radio):
            return "music"
    return None


def _set_mood(state: WorkingState, tester: str, mood: str | None) -> None:
    """None stands for a mood that is not known."""
    for each in MOODS:
        state.write((each, tester), each == mood)


def _load(state: WorkingState, machine: str) -> tuple[str, ...]:
    """The contents of a machine that refuses to run empty."""
    if not state.contents(machine) and machine not in state.layout.stocked:
        raise Refusal(f"{machine} is empty", status=UNSUPPORTED)
    return state.contents(machine)


def _microwave(state: WorkingState, machine: str, control: str) -> None:
    heat(state, machine)


def _toaster(state: WorkingState, machine: str, control: str) -> None:
    heat(state, machine)
    for item in state.contents(machine):
        if has(item, "cookable"):
            state.set_flag("cooked", item)


def _ray(state: WorkingState, machine: str, control: str) -> None:
    is_laser = type_of(machine) == "Laser"
    fitted = [type_of(part) for part in state.contents(machine)]
    if is_laser and (missing := [part for part in LASER_PARTS if part not in fitted]):
        raise Refusal(f"{machine} is not assembled: it lacks {', '.join(missing)}", status=UNSUPPORTED)
    if shelf := state.layout.shelves.get(machine):
        effect = heat if is_laser else chill
        effect(state, shelf)


def _time_machine(state: WorkingState, machine: str, control: str) -> None:
    for item in _load(state, machine):
        if former := state.layout.yesterday.get(item):
            state.consume(item)
            state.spawn(machine, former)
        else:
            state.set_flag("broken", item, False)
            state.set_flag("eaten", item, False)
            state.paint(item)


def _color_changer(state: WorkingState, machine: str, control: str) -> None:
    for item in _load(state, machine):
        state.paint(item, [controls()[type_of(control)].color])


def _carrot_machine(state: WorkingState, machine: str, control: str) -> None:
    for item in _load(state, machine):
        state.consume(item)
        state.spawn(machine, "Carrot_01")


def _printer(state: WorkingState, machine: str, control: str) -> None:
    contents = _load(state, machine)
    cartridge = next((item for item in contents if type_of(item) in products()), None)
    for item in contents:
        if item != cartridge:
            state.require(("inside", item, machine), False, f"{item} is in the output of {machine}")
    if cartridge:
        state.spawn(machine, products()[type_of(cartridge)])


def _coffee_maker(state: WorkingState, machine: str, control: str) -> None:
    state.require(("filled", machine), True, f"{machine} has no water")
    vessel = next((item for item in state.contents(machine) if has(item, "fillable")), None)
    if vessel is None:
        raise Refusal(f"{machine} has no pot, mug or bowl in it", status=UNSUPPORTED)
    if state.liquid(machine) == "water" and state.is_("has_beans", machine) and not state.liquid(vessel):
        state.fill(machine, None)
        state.fill(vessel, "coffee")


def _coffee_unmaker(state: WorkingState, machine: str, control: str) -> None:
    if state.liquid(machine) == "coffee" and not state.contents(machine):
        state.fill(machine, None)
        state.spawn(machine, "CoffeeBeans_01")


def _vending_machine(state: WorkingState, machine: str, control: str) -> None:
    waiting = [item for item in state.contents(machine) if state.is_("awaiting_dispense", item)]
    if not waiting:
        raise Refusal(f"{machine} has nothing to dispense", status=UNSUPPORTED)
    for item in waiting:
        state.set_flag("awaiting_dispense", item, False)


def _security_button(state: WorkingState, button: str, control: str) -> None:
    for door in state.layout.security_doors:
        state.set_flag("open", door, not state.is_("open", door))


def _emotion_tester(state: WorkingState, tester: str, control: str) -> None:
    if cause := _mood_override(state, tester):
        raise Refusal(f"{cause} overrides the mood of {tester}", status=UNSUPPORTED)
    _set_mood(state, tester, None)


_MOMENTARY: dict[str, Callable[[WorkingState, str, str], None]] = {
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
    "FireAlarm_01": lambda state, alarm, control: None,
    TESTER: _emotion_tester,
}


def is_momentary(kind: str) -> bool:
    """Whether objects of this type are on for an instant only when they are worked."""
    machine = controls()[kind].machine if kind in controls() else kind
    return machine in _MOMENTARY
