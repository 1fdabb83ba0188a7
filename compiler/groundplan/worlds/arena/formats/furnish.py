"""Turns a mission's census into its layout and its starting facts."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.inventory import Census
from groundplan.worlds.arena.sim import machines
from groundplan.worlds.arena.sim.board import Board
from groundplan.worlds.arena.sim.building import Puddle
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.tables import (
    FUSE_BOXES,
    LEVER,
    SPAWNED,
    controls,
    has,
    object_types,
    products,
    spawned_id,
    type_of,
)
from groundplan.worlds.arena.sim.words import LIQUIDS, STATE_KEYS

COPIES = 3
"""How many of each product goals can name, unless the mission names more. The simulator has no limit."""

_STATE_WORDS = frozenset(STATE_KEYS.values())


def lay_out(census: Census, mentioned: Collection[str], source: Mapping[str, Any]) -> Layout:
    building, ids, entries = census.building, census.ids, census.objects
    worked = {
        name: machine
        for name in entries
        if (control := controls().get(type_of(name))) and (machine := census.partner(name, control.machine))
    }
    yesterday = {n: e.yesterday for n, e in entries.items() if e.yesterday and type_of(n) == "Carrot_01"}
    colors = {color for kind in object_types().values() for color in kind.colors}
    colors.update(color for entry in entries.values() for color in entry.colors)
    circuits, stocked = _circuits(census), frozenset(_stocked(census, worked))
    _guess_states(census)
    return Layout(
        objects={
            AGENT: AGENT,
            **dict.fromkeys(building.rooms, "room"),
            **{name: type_of(name) for name in sorted(entries)},
            **{name: type_of(name) for name in _spawnable(census, yesterday, mentioned)},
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
        obstacles={ids[a]: ids[b] for a, b in building.obstacles.items() if a in ids and b in ids},
        machines=dict(sorted(worked.items())),
        shelves={
            ray: shelf
            for name, ray in worked.items()
            if (kind := controls()[type_of(name)].shelf) and (shelf := census.partner(ray, kind))
        },
        mounts=dict(sorted(_mounts(census, worked))),
        yesterday=yesterday,
        stocked=stocked,
        guesses={name: tuple(texts) for name, texts in sorted(census.guesses.items()) if texts},
        notes=tuple(census.notes),
        source=source,
    )


def _circuits(census: Census) -> dict[str, tuple[str, ...]]:
    circuits = {}
    devices = sorted(
        name
        for name, entry in census.objects.items()
        if (has(name, "powerable") or type_of(name) in FUSE_BOXES) and not entry.off_circuit
    )
    for fixture, rooms in census.building.circuits.items():
        if box := census.ids.get(fixture):
            circuits[box] = tuple(name for name in devices if census.room_of(name) in rooms)
            census.guess(box, f"{box} is taken to feed {', '.join(rooms)}")
    return circuits


def _mounts(census: Census, worked: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    pairs = [(name, machine) for name, machine in worked.items() if controls()[type_of(name)].mounted]
    for freezer in census.of_type("FridgeUpper_02"):
        if fridge := census.partner(freezer, "FridgeLower_02"):
            pairs.append((freezer, fridge))
    for part, whole in pairs:
        if not census.objects[part].holder and census.room_of(part) == census.room_of(whole):
            yield part, census.outermost(whole)


def _stocked(census: Census, worked: Mapping[str, str]) -> Iterator[str]:
    """Recorded Toggle missions run the printer and a colour button with nothing declared in the machine."""
    pressed = [machine for name, machine in worked.items() if name in census.patch.declared]
    stations = [machine for machine in pressed if type_of(machine) == "ColorChangerStation"]
    # The manual wants a cartridge, so a mission that supplies one means it to be put in.
    printers = [] if any(map(census.of_type, products())) else census.of_type("Printer_3D")
    for machine in (*printers, *stations):
        if not census.objects[machine].flags.get("emptied"):
            census.guess(machine, f"{machine} is taken to run with nothing declared in it")
            yield machine


def _guess_states(census: Census) -> None:
    """Decide the states that the mission leaves open and no source settles."""

    def assume(name: str, word: str, value: bool, text: str) -> None:
        if word not in census.objects[name].flags:
            census.objects[name].flags[word] = value
            census.guess(name, f"{name} is taken to {text}")

    for name in census.of_type("Door_01"):
        assume(name, "open", False, "start closed")
    for name in census.of_type("Broken_Cord_01"):
        assume(name, "switched_on", False, "start off")
    for fixture in census.building.running:
        if fixture in census.ids and census.ids[fixture] not in census.named:
            assume(census.ids[fixture], "switched_on", True, "start on")
    if not census.of_type("CoffeeBeans_01"):
        for name in census.of_type("CoffeeMaker_01"):
            assume(name, "has_beans", True, "hold beans, since the mission supplies none")


def _spawnable(census: Census, yesterday: Mapping[str, str], mentioned: Collection[str]) -> Iterator[str]:
    made = {
        "Printer_3D": {kind: COPIES for cartridge, kind in products().items() if census.of_type(cartridge)},
        "EAC_Machine": {"Carrot_01": COPIES},
        "CoffeeUnMaker_01": {"CoffeeBeans_01": COPIES},
        "YesterdayMachine_01": dict(Counter(sorted(yesterday.values()))),
    }
    for machine in sorted(census.objects):
        for kind, copies in made.get(type_of(machine), {}).items():
            prefix = f"{machine}{SPAWNED}{kind}_"
            named = sum(name.startswith(prefix) for name in mentioned)
            existing = sum(name.startswith(prefix) for name in census.objects)
            for number in range(1, max(copies, named, existing + 1) + 1):
                yield spawned_id(machine, kind, number)


def set_up(census: Census, layout: Layout) -> Board:
    board = Board(layout)
    board.enter(AGENT, census.patch.start)
    for name in census.objects:
        board.create(name)
        board.enter(name, census.room_of(name))
        _set_states(board, census, name)
    for name, entry in census.objects.items():
        if entry.flags.get("holding") and board.held is None:
            board.hold(name)
        elif entry.holder:
            board.put(name, entry.holder)
            if type_of(entry.holder) == "VendingMachine_01":
                board.mark("awaiting_dispense", name, entry.flags.get("awaiting_dispense", True))
    _set_switches(board, census)
    board.stand(census.patch.start)
    board.set_near(n for n, e in census.objects.items() if e.flags.get("near") or board.is_("near", n))
    for name, entry in census.objects.items():
        if entry.flags.get("consumed") and name in board.room:
            board.consume(name)
    machines.update_moods(board)
    return board


def _set_states(board: Board, census: Census, name: str) -> None:
    entry, kind = census.objects[name], type_of(name)
    if has(name, "powerable") or kind in FUSE_BOXES:
        board.mark("powered", name)
    if kind in (*FUSE_BOXES, "LightSwitch_01", "PortalGenerator"):
        board.mark("switched_on", name, kind != "PortalGenerator")
    for word, value in entry.flags.items():
        if word in _STATE_WORDS and (value or board.is_(word, name)):
            board.mark(word, name, value)
    if entry.liquid or (entry.liquid is None and kind == "MilkCarton_01"):
        board.fill(name, entry.liquid or "milk")
    if entry.colors:
        board.paint(name, entry.colors)


def _set_switches(board: Board, census: Census) -> None:
    """Make each machine agree with its monitor, and each circuit with its fuse box."""
    for control, machine in board.layout.machines.items():
        is_running = board.is_("switched_on", control) or board.is_("switched_on", machine)
        if is_running and not controls()[type_of(control)].mounted:
            machines.switch(board, machine, True)
    for box, devices in board.layout.circuits.items():
        levers = [item for item in board.contents(box) if type_of(item) == LEVER]
        is_on = all(census.objects[name].flags.get("switched_on", True) for name in (box, *levers))
        machines.switch(board, box, is_on)
        for device in devices:
            board.mark("powered", device, census.objects[device].flags.get("powered", is_on))
