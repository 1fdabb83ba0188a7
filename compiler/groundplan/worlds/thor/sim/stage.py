"""A scene in motion: the changes that actions and edits are made of, with no checks."""

import dataclasses
from collections.abc import Iterable

from msgspec.structs import replace

from groundplan.worlds.thor.sim.state import State, Status


class Stage:
    __slots__ = ("before", "held", "start", "status", "things")

    def __init__(self, state: State) -> None:
        self.start = state
        self.things = state.things
        self.status = dict(state.status)
        self.held = state.held
        self.before: dict[str, Status] = {}
        """What each changed object was when this was last cleared."""

    def copy(self) -> "Stage":
        twin = Stage.__new__(Stage)
        twin.start, twin.things, twin.held = self.start, self.things, self.held
        twin.status, twin.before = dict(self.status), {}
        return twin

    def snapshot(self) -> State:
        return dataclasses.replace(self.start, status=dict(self.status))

    def has(self, name: str, flag: str) -> bool:
        return flag in self.status[name].flags

    def can(self, name: str, capability: str) -> bool:
        return capability in self.things[name].properties

    def is_closed(self, name: str) -> bool:
        return self.can(name, "openable") and not self.has(name, "open")

    def children(self, name: str) -> list[str]:
        """The portable objects directly in or on it."""
        return [
            child for child, status in self.status.items() if name in status.parents and self.can(child, "pickupable")
        ]

    def contents(self, name: str) -> list[str]:
        """Its children, and theirs."""
        found = self.children(name) if self.can(name, "receptacle") else []
        for child in found:
            if self.can(child, "receptacle"):
                found += [inner for inner in self.children(child) if inner not in found]
        return found

    def surroundings(self, name: str) -> list[str]:
        """The receptacles that have it among their contents, innermost first."""
        found = list(self.status[name].parents) if self.can(name, "pickupable") else []
        for parent in found:
            if self.can(parent, "pickupable"):
                found += [outer for outer in self.status[parent].parents if outer not in found]
        return found

    def hider(self, name: str) -> str | None:
        """The closed container that keeps it out of sight, if any."""
        for inner in (name, *self.surroundings(name)):
            if self.can(inner, "pickupable"):
                walls = [parent for parent in self.status[inner].parents if self.things[parent].has("hides")]
                # An object can overlap two drawers, and then either shows it.
                if walls and all(map(self.is_closed, walls)):
                    return walls[0]
        return None

    def floor(self) -> tuple[str, ...]:
        """Where a dropped object lands. In a house of several floors that is not known."""
        floors = tuple(name for name, thing in self.things.items() if thing.type == "Floor")
        return floors if len(floors) == 1 else ()

    def _store(self, name: str, status: Status) -> None:
        self.before.setdefault(name, self.status[name])
        self.status[name] = status

    def mark(self, name: str, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        status = self.status[name]
        self._store(name, replace(status, flags=status.flags.difference(remove).union(add)))

    def switch(self, name: str, flag: str, value: bool) -> None:
        """Set a flag, and what goes with it: a knob's burners, the other temperature, the liquid."""
        if not value:
            self.mark(name, remove=[flag])
        else:
            self.mark(name, [flag], ("hot", "cold") if flag in ("hot", "cold") else ())
        if flag == "switched_on":
            for burner in self.things[name].controls:
                self.mark(burner, [flag] if value else [], [flag])
        elif flag == "filled" and not value:
            self._store(name, replace(self.status[name], liquid=None))

    def fill(self, name: str, liquid: str) -> None:
        status = self.status[name]
        self._store(name, replace(status, flags=status.flags | {"filled"}, liquid=liquid))

    def set_parents(self, name: str, parents: Iterable[str]) -> None:
        self._store(name, replace(self.status[name], parents=tuple(sorted(set(parents)))))

    def move(self, name: str, parents: tuple[str, ...]) -> None:
        """Take it from where it is, the hand included. Its contents come along."""
        if carried := self.contents(name):
            for inner in carried:
                kept = [parent for parent in self.status[inner].parents if parent == name or parent in carried]
                self.set_parents(inner, kept)
        if self.held == name:
            self.held = None
            self.mark(name, remove=["holding"])
        self.set_parents(name, parents)

    def take(self, name: str) -> None:
        self.move(name, ())
        self.mark(name, ["holding"])
        self.held = name

    def destroy(self, name: str, flag: str) -> None:
        """Slice or break it. Its pieces and contents end up where it was."""
        if self.held == name:
            self.move(name, self.floor())
            self._spill(name)
        self.mark(name, [flag], ["switched_on"])
        if flag == "broken" and not self.things[name].has("shatters"):
            return
        whole = self.status[name]
        for piece, thing in self.things.items():
            if thing.source == name:
                inherited = whole.flags & {"cooked"} if thing.can_be("cooked") else frozenset()
                self._store(piece, Status(inherited | {"present"}, whole.parents))
        self._spill(name)
        self._store(name, Status(whole.flags - {"present", "filled"}))

    def _spill(self, name: str) -> None:
        for child in self.children(name):
            others = [parent for parent in self.status[child].parents if parent != name]
            self.set_parents(child, (*others, *self.status[name].parents))
