"""The warehouse behind groundplan's `World`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from groundplan import InputError
from groundplan.worlds import (
    AGENT,
    Document,
    Entry,
    Fact,
    Facts,
    Formula,
    NativeAction,
    Scene,
    Vocabulary,
    World,
    WorldSpec,
)
from groundplan.worlds.kit import SYNONYMS, ProgramItem, checked_step, listed_steps
from groundplan_warehouse.sim import WarehouseSimulator
from groundplan_warehouse.state import State


class Warehouse(World[State]):
    spec = WorldSpec(name="warehouse", folder=Path(__file__).parent, markers=(b'"corridors"',))
    vocabulary = Vocabulary(
        words={"inside": 2, "holding": 1, "open": 1, "closed": 1},
        verbs={"go": 1, "lift": 1, "drop": 1, "open": 1, "close": 1},
        synonyms=SYNONYMS,
    )
    simulators = {"builtin": WarehouseSimulator}

    def entries(self, document: Document) -> list[Entry[State]]:
        try:
            state = msgspec.convert(document.json, State)
        except msgspec.ValidationError as error:
            raise InputError(f"{document.place}: not a warehouse: {error}") from None
        for room in [state.robot, *state.shutters, *filter(None, state.crates.values())]:
            if room not in state.rooms:
                raise InputError(f"{document.place}: no corridor leads to the room {room!r}")
        if list(state.crates.values()).count(None) > 1:
            raise InputError(f"{document.place}: the fork holds one crate, so only one can be in no room")
        return [Entry(read=lambda: state, goal=lambda state: state.goal)]

    def to_document(self, state: State) -> Any:
        return msgspec.to_builtins(state)

    def scene(self, state: State) -> Scene[State]:
        objects = {AGENT: "robot", **dict.fromkeys(state.rooms, "room"), **dict.fromkeys(state.crates, "crate")}
        layout: list[Fact] = [("room", room) for room in state.rooms]
        layout += [("crate", crate) for crate in state.crates]
        layout += [("shutter", room) for room in state.shutters]
        layout += [("joined", *ends) for corridor in state.corridors for ends in (corridor, corridor[::-1])]
        return Scene(state, objects, Facts.of([*layout, *state.facts()]))

    def translate(self, steps: Sequence[Sequence[Fact]], scene: Scene[State]) -> list[list[str]]:
        return [[" ".join(event) for event in events] for events in steps]

    def format_program(self, actions: Sequence[NativeAction], scene: Scene[State]) -> str:
        return "".join(f"{action}\n" for action in actions)

    def read_program(
        self, program: Document | list[Any], scene: Scene[State], goal: Formula | None
    ) -> list[ProgramItem]:
        if isinstance(program, Document) and not program.text.lstrip().startswith(("[", "{")):
            commands = [line.strip() for line in program.text.splitlines() if line.strip()]
        else:
            commands = [str(step) for _, step in listed_steps(program, "a list of commands")]
        verbs = self.vocabulary.verbs
        return [checked_step(command, tuple(command.split(" ", 1)), verbs, scene.objects) for command in commands]

    def edited(self, state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
        if list(removed):
            raise InputError("a warehouse is edited by adding facts, each of which displaces the old one")
        for word, name, *rest in added:
            if word == "inside" and name == AGENT and rest[0] in state.rooms:
                state = replace(state, robot=rest[0])
            elif word == "inside" and name in state.crates and rest[0] in state.rooms:
                state = replace(state, crates=state.crates | {name: rest[0]})
            elif word in ("open", "closed") and name in state.shutters:
                state = replace(state, shutters=state.shutters | {name: "open" if word == "open" else "closed"})
            else:
                raise InputError(f"{word}({', '.join([name, *rest])}) cannot be set at the start")
        return state
