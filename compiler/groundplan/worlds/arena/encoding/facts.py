"""The scene encoding: a mission as facts in the predicates of the rules, which domains/arena/rules.yaml explains.

The simulator's own facts pass through. Added to them are those that the rules cannot work out. The ones that no step
changes come from `fixed`, and all states of a mission share them.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

from groundplan.model.facts import Fact, Facts
from groundplan.model.formula import terms
from groundplan.model.scene import AGENT, Scene
from groundplan.model.vocabulary import fold
from groundplan.worlds.arena.encoding.fixed import CAPACITIES, fixed_facts
from groundplan.worlds.arena.encoding.guards import guard_facts
from groundplan.worlds.arena.encoding.rooms import room_facts
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.state import Mission, WorkingState
from groundplan.worlds.arena.sim.tables import anchors, has, object_types, type_of
from groundplan.worlds.arena.sim.words import ROBOT

_SPOKEN_ROOMS = {"robotics_lab": "Lab1", "quantum_lab": "Lab2", "managers_office": "SmallOffice"}

_shared: WeakKeyDictionary[Layout, tuple[Facts, Mapping[str, str]]] = WeakKeyDictionary()
"""A mission's fixed facts and its aliases. They are kept for as long as some state of it is."""


def scene_of(state: Mission) -> Scene[Mission]:
    layout = state.layout
    if layout not in _shared:
        _shared[layout] = fixed_facts(layout), _aliases(layout.objects)
    fixed, aliases = _shared[layout]
    working = state.working_state()
    facts = fixed.overlaid(_MissionFacts(state, working).of)
    return Scene(state, layout.objects, facts, aliases, _Guesses(working), layout.notes)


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


class _Guesses(Mapping[str, tuple[str, ...]]):
    """For an object, what was guessed of it, of what it is in, of the machine that it works and of its obstacle."""

    def __init__(self, state: WorkingState) -> None:
        self._state = state

    def __getitem__(self, name: str) -> tuple[str, ...]:
        state, layout = self._state, self._state.layout
        related = [name, *state.holders(name), layout.machines.get(name, name), layout.obstacles.get(name, name)]
        texts = [text for each in related for text in layout.guesses.get(each, ())]
        if not texts or name not in state.room:
            raise KeyError(name)
        return tuple(dict.fromkeys(texts))

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._state.room if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)


class _MissionFacts:
    def __init__(self, mission: Mission, state: WorkingState) -> None:
        self._mission, self._layout, self._state = mission, mission.layout, state

    def of(self, predicate: str) -> list[Fact] | None:
        """None if this state adds no fact of the predicate to the fixed ones."""
        return self._by_predicate.get(predicate)

    @cached_property
    def _by_predicate(self) -> Mapping[str, list[Fact]]:
        groups = self._items(), self._start(), self._spots(), self._anchors(), self._machines()
        found = defaultdict(list)
        for fact in chain(self._mission.facts, room_facts(self._state), guard_facts(self._state), *groups):
            found[fact[0]].append(fact)
        return found

    def _items(self) -> Iterator[Fact]:
        state, goal = self._state, self._mission.goal
        if state.held is None:
            yield ("hand_free",)
        yield from (("beside", fact[1]) for fact in state.facts if fact[0] == "near")
        yield from (("in_mission", name) for name in (terms(goal) if goal else ()))
        for name in self._layout.having("pickupable"):
            # A mission may put a thing on something that is no receptacle.
            if name in state.room and name != state.held and not has(state.holder.get(name, ""), "receptacle"):
                yield "loose", name

    def _start(self) -> Iterator[Fact]:
        state = self._state
        for name in state.room.keys() - {AGENT}:
            yield "starts_present", name
            if state.contents(name):
                yield "starts_laden", name
        yield from (("starts_on", *pair) for pair in state.holder.items())
        yield from (("starts_present", fact[2]) for fact in state.facts if fact[0] == "filled_with")

    def _spots(self) -> Iterator[Fact]:
        """Where the robot can stand, which fixtures it reaches from there, and what may be elsewhere later."""
        state, items = self._state, set(self._layout.having("pickupable"))
        for name in filter(type_of, self._layout.objects):
            if name not in state.room or (spot := state.base(name)) == state.held:
                yield "movable", name
                continue
            is_movable = name in items or not items.isdisjoint(state.holders(name))
            if is_movable:
                yield "movable", name
            if name == spot:
                yield "spot", name
            if name == spot or not is_movable:
                yield "fixed_at", name, spot

    def _anchors(self) -> Iterator[Fact]:
        for holder in self._layout.having("receptacle"):
            points, contents = anchors().get(type_of(holder), ()), self._state.contents(holder)
            if points and len(points) not in CAPACITIES and len(contents) >= len(points):
                yield from (("crammed_with", holder, item) for item in contents)
            if not points or len(points) - len(contents) >= 2:
                yield "roomy", holder

    def _machines(self) -> Iterator[Fact]:
        state, layout = self._state, self._layout
        for box, devices in layout.circuits.items():
            for device in devices:
                agrees = state.is_("powered", device) == state.is_("switched_on", box)
                yield "feeds" if agrees else "starves", box, device
        for machine in layout.of_type("VendingMachine_01"):
            yield from (("sells", machine, item) for item in state.contents(machine))
