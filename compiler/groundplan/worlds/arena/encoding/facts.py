"""A mission as facts in the predicates of the rules."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property
from itertools import chain, pairwise, product

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import terms
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import fold
from groundplan.worlds.arena.encoding.guards import guard_facts
from groundplan.worlds.arena.encoding.rooms import room_facts
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import SPAWNED, accepts, anchors, controls, has, object_types, products, type_of
from groundplan.worlds.arena.sim.words import ROBOT

PROPERTIES = (
    *("pickupable", "openable", "breakable", "receptacle", "toggleable", "powerable", "dirtyable"),
    *("fillable", "heatable", "chillable", "cookable", "eatable", "infectable", "decor"),
)

_CAPACITIES = {1: "one_anchor", 2: "two_anchors", 3: "three_anchors", 4: "four_anchors"}
_SPOKEN_ROOMS = {"robotics_lab": "Lab1", "quantum_lab": "Lab2", "managers_office": "SmallOffice"}


def scene_of(mission: Mission) -> Scene[Mission]:
    facts = Facts(_MissionFacts(mission).of)
    return Scene(mission, mission.objects, facts, _aliases(mission.objects), _guesses(mission), mission.notes)


def _aliases(objects: Mapping[str, str]) -> dict[str, str]:
    """Readable names, and types without their numbers, wherever they mean one type of this mission."""
    kinds = [kind for kind in dict.fromkeys(objects.values()) if kind in object_types()]
    meanings: dict[str, set[str]] = {}
    for kind in kinds:
        for spelling in object_types()[kind].readable_name, kind.rstrip("0123456789"):
            meanings.setdefault(fold(spelling), set()).add(kind)
    taken = {"", *map(fold, chain(objects, kinds))}
    aliases = {word: min(found) for word, found in meanings.items() if len(found) == 1 and word not in taken}
    rooms = {spoken: room for spoken, room in _SPOKEN_ROOMS.items() if room in objects}
    return {**aliases, **rooms, "robot": AGENT, ROBOT: AGENT}


def _guesses(mission: Mission) -> dict[str, tuple[str, ...]]:
    """A step rests also on what was guessed of the furniture that it goes to and of the machine that it works."""
    board, layout, guesses = mission.board(), mission.layout, {}
    for name in board.room:
        related = [name, *board.holders(name), layout.machines.get(name, name), layout.obstacles.get(name, name)]
        if texts := dict.fromkeys(text for each in related for text in layout.guesses.get(each, ())):
            guesses[name] = tuple(texts)
    return guesses


@cache
def _roles() -> Mapping[str, frozenset[str]]:
    return {row["role"]: frozenset(row["types"].split()) for row in read_table("arena", "roles")}


class _MissionFacts:
    def __init__(self, mission: Mission) -> None:
        self._mission, self._layout, self._board = mission, mission.layout, mission.board()

    def of(self, predicate: str) -> Iterable[Fact]:
        if predicate in PROPERTIES:
            return [(predicate, name) for name in self._having(predicate)]
        if predicate in _roles():
            return [(predicate, name) for kind in _roles()[predicate] for name in self._layout.of_type(kind)]
        return self._purposes() if predicate == "made_for" else self._derived.all(predicate)

    def _purposes(self) -> Iterator[Fact]:
        of_type = self._layout.of_type
        devices = {
            "cartridge": of_type("Printer_3D"),
            "laser_part": of_type("Laser"),
            "disk": self._having("infectable"),
        }
        for role, own in devices.items():
            yield from (("made_for", fact[1], device) for fact in self.of(role) for device in own)

    def _having(self, prop: str) -> list[str]:
        return [name for name in self._layout.objects if has(name, prop)]

    @cached_property
    def _derived(self) -> Facts:
        board = self._board
        groups = self._items(), self._anchors(), self._machines(), self._products()
        return Facts.of(chain(self._mission.facts, room_facts(board), guard_facts(board), *groups))

    def _items(self) -> Iterator[Fact]:
        board, goal = self._board, self._mission.goal
        if board.held is None:
            yield ("hand_free",)
        yield from (("beside", fact[1]) for fact in board.facts if fact[0] == "near")
        yield from (("in_mission", name) for name in (terms(goal) if goal else ()))
        for name in self._having("pickupable"):
            yield from (("usual_color", name, color) for color in object_types()[type_of(name)].colors)
            # A mission may put a thing on something that is no receptacle.
            if name in board.room and name != board.held and not has(board.holder.get(name, ""), "receptacle"):
                yield "loose", name

    def _anchors(self) -> Iterator[Fact]:
        items = self._having("pickupable")
        for holder in self._having("receptacle"):
            points, contents = anchors().get(type_of(holder), ()), self._board.contents(holder)
            fitting = [item for item in items if item != holder and accepts(holder, item)]
            yield from (("accepts", holder, item) for item in fitting)
            if len(points) in _CAPACITIES:
                yield _CAPACITIES[len(points)], holder
            elif points and len(contents) >= len(points):
                yield from (("crammed_with", holder, item) for item in contents)
            if not points or len(points) - len(contents) >= 2:
                yield "roomy", holder
            if len(kinds := set(points)) > 1:
                yield from (("bulky", x, holder) for x in fitting if not all(p.accepts(type_of(x)) for p in kinds))
        for point in anchors()["Laser"]:
            parts = [item for item in items if point.accepts(type_of(item))]
            yield from (("same_anchor", *pair) for pair in product(parts, parts))

    def _machines(self) -> Iterator[Fact]:
        board, layout = self._board, self._layout
        for name in self._having("toggleable"):
            if control := controls().get(type_of(name)):
                if machine := layout.machines.get(name):
                    yield "works", name, machine
                    yield from [("tints", name, control.color)] if control.color else []
                    yield from [] if control.mounted else [("shows", name, machine)]
            elif type_of(name) not in _roles()["remote"]:
                yield "works", name, name
        for box, devices in layout.circuits.items():
            for device in devices:
                agrees = board.is_("powered", device) == board.is_("switched_on", box)
                yield "feeds" if agrees else "starves", box, device
        for whole, parts in layout.parts.items():
            yield from (("mounted", *pair) for pair in product([whole, *parts], repeat=2))
        for machine in layout.of_type("VendingMachine_01"):
            yield from (("sells", machine, item) for item in board.contents(machine))
        yield from (("aims", *pair) for pair in layout.shelves.items())
        yield from (("blocked_by", *pair) for pair in layout.obstacles.items())
        yield from (("stocked", machine) for machine in layout.stocked)

    def _products(self) -> Iterator[Fact]:
        layout = self._layout
        series: dict[tuple[str, str], list[str]] = {}
        for name, kind in layout.objects.items():
            if SPAWNED in name and type_of(name):
                series.setdefault((name.partition(SPAWNED)[0], kind), []).append(name)
        sources = {name: made for kind, made in products().items() for name in layout.of_type(kind)}
        sources.update(layout.yesterday)
        yield from (("has_past", carrot) for carrot in layout.yesterday)
        for (machine, kind), names in series.items():
            names.sort(key=lambda name: int(name.rpartition("_")[2]))
            yield from (("makes", machine, name) for name in names)
            yield from (("follows", later, earlier) for earlier, later in pairwise(names))
            yield from (("yields", source, name) for source, made in sources.items() if made == kind for name in names)
