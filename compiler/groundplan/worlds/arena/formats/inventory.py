"""Which objects a mission has and where each is, once its patch is laid over the building."""

from collections.abc import Iterable
from itertools import count

from groundplan.worlds.arena.formats.cdf import Declaration, Patch
from groundplan.worlds.arena.sim.building import Building
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, SPAWNED, controls, has, type_of

FIRST_DEFAULT_NUMBER = 10000


class Census:
    def __init__(self, patch: Patch, building: Building, mentioned: Iterable[str]) -> None:
        """`mentioned` are the ids in goals and guards, which may name fixtures that nothing declares."""
        self.patch, self.building = patch, building
        self.objects = dict(patch.declared)
        self.guesses = {name: list(entry.guesses) for name, entry in patch.declared.items()}
        self.notes = list(patch.notes)
        self.ids: dict[str, str] = {}
        """The id in this mission of each fixture of the building that it keeps."""
        self._usual_rooms = building.fixtures()
        for entry in patch.declared.values():
            self._assume(entry.holder)
        for name in mentioned:
            if not has(name, "pickupable"):
                self._assume(name)
        self.named = frozenset(self.objects)
        self._untangle()
        self._inherit_rooms()
        self._add_fixtures()
        self._add_levers()
        self.rooms = {name: self._room(name) for name, entry in self.objects.items() if not entry.holder}

    def guess(self, name: str, text: str) -> None:
        if text not in (guesses := self.guesses.setdefault(name, [])):
            guesses.append(text)

    def of_type(self, kind: str) -> list[str]:
        return [name for name in self.objects if type_of(name) == kind]

    def outermost(self, name: str) -> str:
        while holder := self.objects[name].holder:
            name = holder
        return name

    def room_of(self, name: str) -> str:
        return self.rooms[self.outermost(name)]

    def partner(self, name: str, kind: str) -> str | None:
        """The object of this type that goes with `name`: one in its room if possible."""
        return min(self.of_type(kind), key=lambda o: self.room_of(o) != self.room_of(name), default=None)

    def _assume(self, name: str | None) -> None:
        if name and name not in self.objects and name not in self.patch.absent and SPAWNED not in name:
            self.objects[name] = Declaration()
            self.guess(name, f"{name} is not declared, and is taken to be part of the building")

    def _untangle(self) -> None:
        for name, entry in self.objects.items():
            if entry.holder and entry.holder not in self.objects:
                self.notes.append(f"{name} is said to be in {entry.holder}, which is not in the scene")
                entry.holder = None
        for name, entry in self.objects.items():
            chain, holder = [name], entry.holder
            while holder and holder not in chain:
                chain.append(holder)
                holder = self.objects[holder].holder
            if holder:
                cycle = chain[chain.index(holder) :]
                base = min(cycle, key=lambda one: (has(one, "pickupable"), not has(one, "receptacle")))
                self.objects[base].holder = None
                self.notes.append(f"{base} is said to be inside itself; it is taken to stand alone")

    def _inherit_rooms(self) -> None:
        for name, entry in self.objects.items():
            outermost = self.objects[self.outermost(name)]
            outermost.room = outermost.room or entry.room

    def _add_fixtures(self) -> None:
        unclaimed: dict[str, list[str]] = {}
        for fixture in self._usual_rooms:
            if fixture in self.objects:
                self.ids[fixture] = fixture
            elif fixture not in self.patch.absent:
                unclaimed.setdefault(type_of(fixture), []).append(fixture)
        # Objects with a room choose first, since the others can stand anywhere.
        for name in sorted(self.objects, key=lambda name: self.objects[name].room is None):
            candidates = unclaimed.get(type_of(name), [])
            if claimed := self._claim(name, self.objects[self.outermost(name)].room, candidates):
                candidates.remove(claimed)
                self.ids[claimed] = name
        self._strike_absent(unclaimed)
        for fixture in (fixture for fixtures in unclaimed.values() for fixture in fixtures):
            self.ids[fixture] = fixture
            self._assume(fixture)

    def _strike_absent(self, unclaimed: dict[str, list[str]]) -> None:
        """A removed entry deletes the fixture that it would claim, and a wildcard all that are not named."""
        for name, room in sorted(self.patch.absent.items(), key=lambda entry: entry[1] is None):
            candidates = unclaimed.get(type_of(name), [])
            if name.endswith("*"):
                unclaimed.pop(name.rstrip("_*"), None)
            elif claimed := self._claim(name, room, candidates):
                candidates.remove(claimed)

    def _claim(self, name: str, room: str | None, candidates: list[str]) -> str | None:
        if name in self._usual_rooms:
            return None
        kind = type_of(name)
        is_only_one = sum(type_of(fixture) == kind for fixture in self._usual_rooms) == 1
        is_machine = has(name, "toggleable") or has(name, "powerable")
        for fixture in candidates:
            is_renaming = _has_default_number(fixture) and not _has_default_number(name)
            if (is_only_one and is_machine) or (is_renaming and room in (None, self._usual_rooms[fixture])):
                return fixture
        return None

    def _add_levers(self) -> None:
        ids = (f"{LEVER}_{number}" for number in count(FIRST_DEFAULT_NUMBER))
        fitted = [self.objects[lever].holder for lever in self.of_type(LEVER)]
        for box in sorted(name for name in self.objects if type_of(name) in FUSE_BOXES):
            if box not in fitted and not self.objects[box].flags.get("emptied"):
                lever = next(name for name in ids if name not in self.objects)
                self.objects[lever] = Declaration(holder=box)
                self.guess(lever, f"Arena's id for the lever in {box} is not published; {lever} stands for it")

    def _room(self, name: str) -> str:
        entry, kind = self.objects[name], type_of(name)
        if entry.flags.get("holding"):
            return self.patch.start
        if name in self.building.doors:
            one, other = self.building.doors[name]
            self.guess(name, f"{name} is taken to join {one} and {other}")
            return one
        if entry.room:
            return entry.room
        own = [fixture for fixture, used in self.ids.items() if used == name]
        alike = own or [fixture for fixture in self._usual_rooms if type_of(fixture) == kind]
        room = self._usual_rooms[alike[0]] if alike else self.patch.start
        if kind in controls() and len(machines := self.of_type(controls()[kind].machine)) == 1:
            room = self.objects[machines[0]].room or room
        self.guess(name, f"{name} is taken to be in {room}")
        return room


def _has_default_number(name: str) -> bool:
    return len(name.rpartition("_")[2]) >= len(str(FIRST_DEFAULT_NUMBER))
