"""Which objects a mission has and where each is, once its patch is laid over the building.

The hard part is identity. A mission calls the microwave `Microwave_01_1` where the building has `Microwave_01_10000`,
and means the same one. So a declared object may *claim* a fixture of its type, and then stands in its place. A removed
entry claims one in the same way, and deletes it. The fixtures that are left are added under their own ids.

Whatever is assumed on the way is recorded as a guess about its object, and whatever is mended as a note.
"""

from collections.abc import Iterable, Mapping
from itertools import chain, count

from groundplan.worlds.arena.formats.cdf import Declaration, Patch
from groundplan.worlds.arena.sim.layout import Building
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, SPAWNED, controls, has, type_of

FIRST_DEFAULT_NUMBER = 10000
"""Arena numbers the building's own furniture from here up."""


class Inventory:
    def __init__(self, patch: Patch, building: Building, mentioned: Iterable[str], seen: Mapping[str, str]) -> None:
        """`mentioned` are the ids in goals and guards, which may name fixtures that nothing declares.

        `seen` has the room of each object that a running Arena has reported.
        """
        self.patch, self.building, self._seen = patch, building, seen
        self.objects = dict(patch.declared)
        self.ids: dict[str, str] = {}
        """The id in this mission of each fixture of the building that it keeps."""
        self.guessed_aspects: set[tuple[str, str]] = set()
        self._usual_rooms = building.fixtures()
        for entry in patch.declared.values():
            self._add_undeclared(entry.holder)
        for name in mentioned:
            if not has(name, "pickupable"):
                self._add_undeclared(name)
        self.named = frozenset(self.objects)
        """The objects that the mission itself speaks of, before the building's are added."""
        self._mend_hand()
        self._mend_containment()
        self._inherit_rooms()
        self._add_fixtures()
        self._add_levers()
        self.rooms = {name: self._room(name) for name, entry in self.objects.items() if not entry.holder}

    def guess(self, name: str, text: str, aspect: str | None = None) -> None:
        """`aspect` is what is guessed of the object's start state, if anything: "room" or a goal word."""
        if aspect:
            self.guessed_aspects.add((aspect, name))
        if text not in self.objects[name].guesses:
            self.objects[name].guesses += (text,)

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

    def _add_undeclared(self, name: str | None) -> None:
        if name and name not in self.objects and name not in self.patch.absent and SPAWNED not in name:
            self.objects[name] = Declaration()
            self.guess(name, f"{name} is not declared, and is taken to be part of the building")

    def _mend_hand(self) -> None:
        """Leaves in the robot's one hand the first item that is said to be there and that can be picked up."""
        held = [name for name, entry in self.objects.items() if entry.flags.get("holding")]
        kept = next((name for name in held if has(name, "pickupable")), None)
        for name in (name for name in held if name != kept):
            cause = f"the robot holds {kept}" if has(name, "pickupable") else "it cannot be picked up"
            self.patch.notes.append(f"{name} is said to be in the robot's hand, but {cause}; it is taken not to be")
            del self.objects[name].flags["holding"]

    def _mend_containment(self) -> None:
        """Drops holders that are not in the scene, and breaks each cycle at what is most like furniture."""
        for name, entry in self.objects.items():
            if entry.holder and entry.holder not in self.objects:
                self.patch.notes.append(f"{name} is said to be in {entry.holder}, which is not in the scene")
                entry.holder = None
        for name, entry in self.objects.items():
            path, holder = [name], entry.holder
            while holder and holder not in path:
                path.append(holder)
                holder = self.objects[holder].holder
            if holder:
                cycle = path[path.index(holder) :]
                base = min(cycle, key=lambda one: (has(one, "pickupable"), not has(one, "receptacle")))
                self.objects[base].holder = None
                self.patch.notes.append(f"{base} is said to be inside itself; it is taken to stand alone")

    def _inherit_rooms(self) -> None:
        """Furniture with no room of its own takes that of something in it."""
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
            if claimed := self._claim(name, self.objects[self.outermost(name)].room, unclaimed):
                self.ids[claimed] = name
        # A removed entry deletes the fixture that it claims, and a wildcard all of its type that are still unclaimed.
        for name, room in sorted(self.patch.absent.items(), key=lambda entry: entry[1] is None):
            if name.endswith("*"):
                unclaimed.pop(name.rstrip("_*"), None)
            else:
                self._claim(name, room, unclaimed)
        for fixture in chain(*unclaimed.values()):
            self.ids[fixture] = fixture
            self._add_undeclared(fixture)

    def _claim(self, name: str, room: str | None, unclaimed: dict[str, list[str]]) -> str | None:
        """Takes out of `unclaimed` the fixture that this id stands for, if there is one.

        That is the building's only machine of the type, wherever it is. Or, for an id with a low number, it is a
        fixture with a default number, in the same room if a room is given.
        """
        if name in self._usual_rooms:
            return None
        kind = type_of(name)
        is_only_one = sum(type_of(fixture) == kind for fixture in self._usual_rooms) == 1
        is_machine = has(name, "toggleable") or has(name, "powerable")
        for fixture in unclaimed.get(kind, ()):
            is_renaming = _has_default_number(fixture) and not _has_default_number(name)
            if (is_only_one and is_machine) or (is_renaming and room in (None, self._usual_rooms[fixture])):
                unclaimed[kind].remove(fixture)
                return fixture
        return None

    def _add_levers(self) -> None:
        """Gives each fuse box a lever, unless it has one or is said to be empty."""
        ids = (f"{LEVER}_{number}" for number in count(FIRST_DEFAULT_NUMBER))
        fitted = [self.objects[lever].holder for lever in self.of_type(LEVER)]
        for box in sorted(name for name in self.objects if type_of(name) in FUSE_BOXES):
            if box not in fitted and not self.objects[box].flags.get("emptied"):
                lever = next(name for name in ids if name not in self.objects)
                self.objects[lever] = Declaration(holder=box)
                self.guess(lever, lever_guess(lever, box))

    def _room(self, name: str) -> str:
        """The room of an object that is in no other."""
        entry, kind = self.objects[name], type_of(name)
        if entry.flags.get("holding"):
            return self.patch.start
        if name in self.building.doors:
            one, other = self.building.doors[name]
            self.guess(name, f"{name} is taken to join {one} and {other}", aspect="room")
            return one
        if room := self._seen.get(name) or entry.room:
            return room
        # The guess is the room of the fixture that it claims, else of one of its type, else the robot's.
        own = [fixture for fixture, used in self.ids.items() if used == name]
        alike = own or [fixture for fixture in self._usual_rooms if type_of(fixture) == kind]
        room = self._usual_rooms[alike[0]] if alike else self.patch.start
        # A monitor or button goes with its machine, if there is only one.
        if kind in controls() and len(machines := self.of_type(controls()[kind].machine)) == 1:
            room = self.objects[machines[0]].room or room
        self.guess(name, room_guess(name, room), aspect="room")
        return room


def room_guess(name: str, room: str) -> str:
    return f"{name} is taken to be in {room}"


def lever_guess(lever: str, box: str) -> str:
    return f"Arena's id for the lever in {box} is not published; {lever} stands for it"


def _has_default_number(name: str) -> bool:
    return len(name.rpartition("_")[2]) >= len(str(FIRST_DEFAULT_NUMBER))
