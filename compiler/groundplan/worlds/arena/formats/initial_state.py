"""Turns a mission's inventory into its layout and its starting facts.

The building speaks of fixtures by their default ids, so its doors, circuits and puddles are put into the mission's ids
here. A CDF does not say which monitor works which machine; they are paired by type and room.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any

from groundplan.model.facts import Fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.inventory import Inventory
from groundplan.worlds.arena.formats.wildcards import most_placed
from groundplan.worlds.arena.sim import machines, tables
from groundplan.worlds.arena.sim.layout import Layout, Puddle
from groundplan.worlds.arena.sim.state import WorkingState
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, controls, products, type_of
from groundplan.worlds.arena.sim.words import FLAGS, LIQUIDS

COPIES = 3
"""How many of each product goals can name, unless the mission asks for more. The simulator has no limit."""


def build_layout(inventory: Inventory, mentioned: Collection[str], source: Mapping[str, Any]) -> Layout:
    building, ids, entries = inventory.building, inventory.ids, inventory.objects
    worked = {}
    for name in entries:
        if (control := controls().get(type_of(name))) and (machine := inventory.partner(name, control.machine)):
            worked[name] = machine
    carrots = inventory.of_type("Carrot_01")
    yesterday = {name: former for name in carrots if (former := entries[name].yesterday)}
    colors = {color for kind in tables.object_types().values() for color in kind.colors}
    colors.update(color for entry in entries.values() for color in entry.colors)
    # These four add guesses, so they come before the guesses are collected.
    circuits, stocked = dict(_circuits(inventory)), frozenset(_stocked(inventory, worked))
    _guess_flags(inventory)
    obstacles = {ids[a]: ids[b] for a, b in building.obstacles.items() if a in ids and b in ids}
    _guess_obstacles(inventory, obstacles)
    return Layout(
        objects={
            AGENT: AGENT,
            **dict.fromkeys(building.rooms, "room"),
            **{name: type_of(name) for name in sorted(entries)},
            **{name: type_of(name) for name in _spawnable(inventory, yesterday, mentioned, source)},
            **dict.fromkeys(LIQUIDS, "liquid"),
            **dict.fromkeys(sorted(colors), "color"),
        },
        doors={ids[door]: sides for door, sides in building.doors.items() if door in ids},
        passages=(*building.passages, *(sides for door, sides in building.doors.items() if door not in ids)),
        security_doors=tuple(ids[door] for door in building.security_doors if door in ids),
        circuits=circuits,
        puddles={
            ids[name]: Puddle(ids.get(puddle.door, puddle.door), tuple(ids[c] for c in puddle.cords if c in ids))
            for name, puddle in building.puddles.items()
            if name in ids
        },
        obstacles=obstacles,
        machines=dict(sorted(worked.items())),
        shelves={
            ray: shelf
            for name, ray in worked.items()
            if (kind := controls()[type_of(name)].shelf) and (shelf := inventory.partner(ray, kind))
        },
        mounts=dict(sorted(_mounts(inventory, worked))),
        yesterday=yesterday,
        stocked=stocked,
        guesses={name: entries[name].guesses for name in sorted(entries) if entries[name].guesses},
        guessed_aspects=frozenset(inventory.guessed_aspects),
        notes=tuple(inventory.patch.notes),
        source=source,
        building=building,
    )


def _circuits(inventory: Inventory) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each fuse box with the devices in the rooms that it feeds."""
    devices = [name for name, entry in inventory.objects.items() if tables.uses_power(name) and not entry.off_circuit]
    for fixture, rooms in inventory.building.circuits.items():
        if box := inventory.ids.get(fixture):
            inventory.guess(box, f"{box} is taken to feed {', '.join(rooms)}")
            yield box, tuple(sorted(name for name in devices if inventory.room_of(name) in rooms))


def _mounts(inventory: Inventory, worked: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Each button with its machine, and each freezer with its fridge, unless the mission has them apart."""
    pairs = [(name, machine) for name, machine in worked.items() if controls()[type_of(name)].mounted]
    for freezer in inventory.of_type("FridgeUpper_02"):
        if fridge := inventory.partner(freezer, "FridgeLower_02"):
            pairs.append((freezer, fridge))
    for part, whole in pairs:
        if not inventory.objects[part].holder and inventory.room_of(part) == inventory.room_of(whole):
            yield part, inventory.outermost(whole)


def _stocked(inventory: Inventory, worked: Mapping[str, str]) -> Iterator[str]:
    """The machines taken to run empty. Recorded missions run the printer and the colour changer in that way."""
    pressed = [machine for name, machine in worked.items() if name in inventory.patch.declared]
    stations = [machine for machine in pressed if type_of(machine) == "ColorChangerStation"]
    # The manual wants a cartridge, so a mission that supplies one means it to be put in.
    printers = [] if any(map(inventory.of_type, products())) else inventory.of_type("Printer_3D")
    for machine in (*printers, *stations):
        if not inventory.objects[machine].flags.get("emptied"):
            inventory.guess(machine, f"{machine} is taken to run with nothing declared in it")
            yield machine


def _guess_flags(inventory: Inventory) -> None:
    """Sets the flags that the mission leaves open and no source settles."""

    def assume(names: Iterable[str], word: str, value: bool, text: str) -> None:
        for name in names:
            if word not in inventory.objects[name].flags:
                inventory.objects[name].flags[word] = value
                inventory.guess(name, f"{name} is taken to {text}", aspect=word)

    assume(inventory.of_type("Door_01"), "open", False, "start closed")
    assume(inventory.of_type("Broken_Cord_01"), "switched_on", False, "start off")
    running = {inventory.ids[fixture] for fixture in inventory.building.running if fixture in inventory.ids}
    assume(running - inventory.named, "switched_on", True, "start on")
    if not inventory.of_type("CoffeeBeans_01"):
        assume(inventory.of_type("CoffeeMaker_01"), "has_beans", True, "hold beans, since the mission supplies none")


def _guess_obstacles(inventory: Inventory, obstacles: Mapping[str, str]) -> None:
    """A mission that declares the robotic arm or the forklift may have put it in the way of anything in its room."""
    for blocked, machine in obstacles.items():
        entry = inventory.patch.declared.get(machine)
        if entry is None or entry.is_saved:
            continue
        if "switched_on" not in entry.flags:
            inventory.guess(machine, f"{machine} is taken to start lowered", aspect="switched_on")
        room = inventory.room_of(machine)
        for name in (name for name in inventory.objects if name != machine and inventory.room_of(name) == room):
            if inventory.outermost(name) == machine:
                inventory.guess(name, f"{name} is taken to be within reach on {machine}, raised or not")
            elif not entry.flags.get("switched_on"):
                inventory.guess(name, f"{machine}, while it is lowered, is taken to be in the way of {blocked} only")


def _spawnable(
    inventory: Inventory, yesterday: Mapping[str, str], mentioned: Collection[str], source: Mapping[str, Any]
) -> Iterator[str]:
    """The ids of the products that machines may make. A planner needs every object named in advance."""
    made = {
        "Printer_3D": {kind: COPIES for cartridge, kind in products().items() if inventory.of_type(cartridge)},
        "EAC_Machine": {"Carrot_01": COPIES},
        "CoffeeUnMaker_01": {"CoffeeBeans_01": COPIES},
        "YesterdayMachine_01": dict(Counter(sorted(yesterday.values()))),
    }
    for machine in sorted(inventory.objects):
        for kind, copies in made.get(type_of(machine), {}).items():
            prefix = f"{machine}{tables.SPAWNED}{kind}_"
            named = sum(name.startswith(prefix) for name in mentioned)
            existing = sum(name.startswith(prefix) for name in inventory.objects)
            for number in range(1, max(copies, named, existing + 1, most_placed(kind, source)) + 1):
                yield tables.spawned_id(machine, kind, number)


def initial_facts(inventory: Inventory, layout: Layout) -> frozenset[Fact]:
    state, entries = WorkingState(layout), inventory.objects.items()
    state.enter(AGENT, inventory.patch.start)
    for name in inventory.objects:
        state.create(name)
        state.enter(name, inventory.room_of(name))
        _set_flags(state, inventory, name)
    for name, entry in entries:
        if entry.flags.get("holding"):
            state.hold(name)
        elif entry.holder:
            state.put(name, entry.holder)
            if type_of(entry.holder) == "VendingMachine_01":
                state.set_flag("awaiting_dispense", name, entry.flags.get("awaiting_dispense", True))
    _set_switches(state, inventory)
    state.stand(inventory.patch.start)
    state.set_near(name for name, entry in entries if entry.flags.get("near") or state.is_("near", name))
    for name, entry in entries:
        if entry.flags.get("consumed") and name in state.room:
            state.consume(name)
    machines.update_moods(state)
    return frozenset(state.facts)


def _set_flags(state: WorkingState, inventory: Inventory, name: str) -> None:
    """The defaults of its type, and then what the mission says."""
    entry, kind = inventory.objects[name], type_of(name)
    if tables.uses_power(name):
        state.set_flag("powered", name)
    if kind in (*FUSE_BOXES, "LightSwitch_01", "PortalGenerator"):
        state.set_flag("switched_on", name, kind != "PortalGenerator")
    for word, value in entry.flags.items():
        # Clearing a flag that is not set would add its opposite, such as `closed` to something that cannot open.
        if word in FLAGS and (value or state.is_(word, name)):
            state.set_flag(word, name, value)
    if entry.liquid or (entry.liquid is None and kind == "MilkCarton_01"):
        state.fill(name, entry.liquid or "milk")
    if entry.colors:
        state.paint(name, entry.colors)


def _set_switches(state: WorkingState, inventory: Inventory) -> None:
    """Makes each machine agree with its monitor, and each circuit with its fuse box."""
    for control, machine in state.layout.machines.items():
        is_running = state.is_("switched_on", control) or state.is_("switched_on", machine)
        if is_running and not controls()[type_of(control)].mounted:
            machines.switch(state, machine, True)
    for box, devices in state.layout.circuits.items():
        levers = [item for item in state.contents(box) if type_of(item) == LEVER]
        is_on = all(inventory.objects[name].flags.get("switched_on", True) for name in (box, *levers))
        machines.switch(state, box, is_on)
        for device in devices:
            state.set_flag("powered", device, inventory.objects[device].flags.get("powered", is_on))
