"""The scene encoding: a mission as facts in the predicates of the rules, which domains/arena/rules.yaml explains.

The simulator's own facts pass through. Added to them are those that the rules cannot work out: what the tables say of
each type, how machines are connected, and the ids that their products will have. Nothing is built until it is read.
"""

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


def scene_of(state: Mission) -> Scene[Mission]:
    layout, facts = state.layout, Facts(_MissionFacts(state).of)
    return Scene(state, layout.objects, facts, _aliases(layout.objects), _guesses(state), layout.notes)


def absent_objects(scene: Scene[Mission]) -> list[str]:
    """Products yet to be made, and items that a machine has consumed."""
    return [name for name in scene.objects if type_of(name) and ("present", name) not in scene.state.facts]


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
    """For each object, what was guessed of it, of what it is in, of the machine that it works and of its obstacle."""
    state, layout, guesses = mission.working_state(), mission.layout, {}
    for name in state.room:
        related = [name, *state.holders(name), layout.machines.get(name, name), layout.obstacles.get(name, name)]
        if texts := dict.fromkeys(text for each in related for text in layout.guesses.get(each, ())):
            guesses[name] = tuple(texts)
    return guesses


@cache
def _roles() -> Mapping[str, frozenset[str]]:
    return {row["role"]: frozenset(row["types"].split()) for row in read_table("arena", "roles")}


class _MissionFacts:
    def __init__(self, mission: Mission) -> None:
        self._mission, self._layout, self._state = mission, mission.layout, mission.working_state()

    def of(self, predicate: str) -> Iterable[Fact]:
        if predicate in PROPERTIES:
            return [(predicate, name) for name in self._having(predicate)]
        if predicate in _roles():
            return [(predicate, name) for kind in _roles()[predicate] for name in self._layout.of_type(kind)]
        if predicate == "fixture":
            return [(predicate, name) for name in self._layout.objects if type_of(name) and not has(name, "pickupable")]
        return self._made_for() if predicate == "made_for" else self._derived.all(predicate)

    def _made_for(self) -> Iterator[Fact]:
        for role, devices in (
            ("cartridge", self._layout.of_type("Printer_3D")),
            ("laser_part", self._layout.of_type("Laser")),
            ("disk", self._having("infectable")),
        ):
            yield from (("made_for", item, device) for _, item in self.of(role) for device in devices)

    def _having(self, prop: str) -> list[str]:
        return [name for name in self._layout.objects if has(name, prop)]

    @cached_property
    def _derived(self) -> Facts:
        groups = self._items(), self._start(), self._spots(), self._anchors(), self._machines(), self._products()
        return Facts.of(chain(self._mission.facts, room_facts(self._state), guard_facts(self._state), *groups))

    def _items(self) -> Iterator[Fact]:
        state, goal = self._state, self._mission.goal
        if state.held is None:
            yield ("hand_free",)
        yield from (("beside", fact[1]) for fact in state.facts if fact[0] == "near")
        yield from (("in_mission", name) for name in (terms(goal) if goal else ()))
        for name in self._having("pickupable"):
            yield from (("usual_color", name, color) for color in object_types()[type_of(name)].colors)
            # A mission may put a thing on something that is no receptacle.
            if name in state.room and name != state.held and not has(state.holder.get(name, ""), "receptacle"):
                yield "loose", name

    def _start(self) -> Iterator[Fact]:
        """What there is at the start, and which of their facts the reader had to guess."""
        state = self._state
        for name in state.room.keys() - {AGENT}:
            yield "starts_present", name
            if state.contents(name):
                yield "starts_laden", name
        yield from (("starts_on", *pair) for pair in state.holder.items())
        yield from (("starts_present", fact[2]) for fact in state.facts if fact[0] == "filled_with")
        yield from ((f"guessed_{aspect}", name) for aspect, name in self._layout.guessed_aspects)

    def _spots(self) -> Iterator[Fact]:
        """Where the robot can stand, which fixtures it reaches from there, and what may be elsewhere later."""
        state = self._state
        for name in filter(type_of, self._layout.objects):
            if name not in state.room or (spot := state.base(name)) == state.held:
                yield "movable", name
                continue
            is_movable = any(has(each, "pickupable") for each in (name, *state.holders(name)))
            if is_movable:
                yield "movable", name
            if name == spot:
                yield "spot", name
            if name == spot or not is_movable:
                yield "fixed_at", name, spot

    def _anchors(self) -> Iterator[Fact]:
        items = self._having("pickupable")
        for holder in self._having("receptacle"):
            points, contents = anchors().get(type_of(holder), ()), self._state.contents(holder)
            fitting = [item for item in items if item != holder and accepts(holder, item)]
            yield from (("accepts", holder, item) for item in fitting)
            if len(points) in _CAPACITIES:
                yield _CAPACITIES[len(points)], holder
            elif points and len(contents) >= len(points):
                yield from (("crammed_with", holder, item) for item in contents)
            if not points or len(points) - len(contents) >= 2:
                yield "roomy", holder
            if points:
                fits_everywhere = frozenset.intersection(*set(points))
                yield from (("bulky", item, holder) for item in fitting if type_of(item) not in fits_everywhere)
        for point in anchors()["Laser"]:
            parts = [item for item in items if type_of(item) in point]
            yield from (("same_anchor", *pair) for pair in product(parts, parts))

    def _machines(self) -> Iterator[Fact]:
        state, layout = self._state, self._layout
        for name in self._having("toggleable"):
            if type_of(name) not in controls() and type_of(name) not in _roles()["remote"]:
                yield "works", name, name
        for name, machine in layout.machines.items():
            control = controls()[type_of(name)]
            yield "works", name, machine
            if control.color:
                yield "tints", name, control.color
            if not control.mounted:
                yield "shows", name, machine
        for box, devices in layout.circuits.items():
            for device in devices:
                agrees = state.is_("powered", device) == state.is_("switched_on", box)
                yield "feeds" if agrees else "starves", box, device
        for whole in set(layout.mounts.values()):
            yield from (("mounted", *pair) for pair in product(layout.with_parts(whole), repeat=2))
        for machine in layout.of_type("VendingMachine_01"):
            yield from (("sells", machine, item) for item in state.contents(machine))
        yield from (("aims", *pair) for pair in layout.shelves.items())
        yield from (("blocked_by", *pair) for pair in layout.obstacles.items())
        yield from (("stocked", machine) for machine in layout.stocked)

    def _products(self) -> Iterator[Fact]:
        """A machine numbers its products of each type in a series. `follows` makes a plan use the ids in order."""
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
            own_sources = [source for source, made in sources.items() if made == kind]
            yield from (("yields", *pair) for pair in product(own_sources, names))
