"""The scene encoding: a mission as facts in the predicates of the rules, which domains/arena/rules.yaml explains.

The simulator's own facts pass through. Added to them are those that the rules cannot work out. The ones that no step
changes come from `fixed`, and all states of a mission share them. Routes and circuits are worked out when a rule asks.
The others are listed for the first state only. Any other state is given by how it differs from that.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import chain
from weakref import WeakKeyDictionary

from groundplan.model.facts import Fact, Facts, Relation, by_predicate
from groundplan.model.formula import terms
from groundplan.model.scene import AGENT, Objects, Scene
from groundplan.model.vocabulary import fold
from groundplan.worlds.arena.encoding.fixed import fixed_facts
from groundplan.worlds.arena.encoding.guards import guard_facts
from groundplan.worlds.arena.encoding.rooms import ROUTE_PREDICATES, route_facts
from groundplan.worlds.arena.encoding.whereabouts import touched_by, whereabouts
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.state import Mission, WorkingState
from groundplan.worlds.arena.sim.tables import object_types, type_of
from groundplan.worlds.arena.sim.words import ROBOT

_MACHINE_PREDICATES = ("feeds", "starves", "sells")
_SPOKEN_ROOMS = {"robotics_lab": "Lab1", "quantum_lab": "Lab2", "managers_office": "SmallOffice"}


class _Baseline:
    """What the states of a mission share: all that is fixed, and the facts of the first state, with their indexes."""

    def __init__(self, first: Mission, state: WorkingState) -> None:
        layout = first.layout
        self.objects, self.aliases = Objects(layout.objects), _aliases(layout.objects)
        self.fixed = by_predicate(fixed_facts(layout))
        self.fixed_facts = Facts(self.fixed.__getitem__)
        self.own, self.situation = first.facts, _situation(first, state)
        self.whereabouts = {name: whereabouts(state, name) for name in layout.objects.keys() | state.room.keys()}
        self.changing_facts = Facts.of(chain(self.own, self.situation, *self.whereabouts.values()))


_baselines: WeakKeyDictionary[Layout, _Baseline] = WeakKeyDictionary()
"""Each is kept for as long as some state of its mission is."""


def scene_of(state: Mission) -> Scene[Mission]:
    layout, working = state.layout, state.indexed
    if layout not in _baselines:
        _baselines[layout] = _Baseline(state, working)
    baseline = _baselines[layout]
    facts = baseline.fixed_facts.extended(_Departure(state, working, baseline).of)
    return Scene(state, baseline.objects, facts, baseline.aliases, _Guesses(working), layout.notes)


class _Departure:
    """How one state departs from the baseline."""

    def __init__(self, mission: Mission, state: WorkingState, baseline: _Baseline) -> None:
        self._mission, self._state, self._baseline = mission, state, baseline

    def of(self, predicate: str) -> Relation | None:
        """None for a fixed predicate."""
        if predicate in self._baseline.fixed:
            return None
        if predicate in ROUTE_PREDICATES:
            return self._routes.relations[predicate]
        if predicate in _MACHINE_PREDICATES:
            return self._machine_facts.relations[predicate]
        return self._baseline.changing_facts.relations[predicate].flipping(self._changes.get(predicate, ()))

    @cached_property
    def _routes(self) -> Facts:
        return route_facts(self._state)

    @cached_property
    def _machine_facts(self) -> Facts:
        return Facts.of(_machines(self._state))

    @cached_property
    def _changes(self) -> Mapping[str, list[Fact]]:
        state, baseline = self._state, self._baseline
        own = self._mission.facts ^ baseline.own
        moves = [whereabouts(state, name) ^ baseline.whereabouts.get(name, set()) for name in touched_by(own, state)]
        return by_predicate(chain(own, _situation(self._mission, state) ^ baseline.situation, *moves))


def _situation(mission: Mission, state: WorkingState) -> set[Fact]:
    """The facts that are worked out afresh for each state."""
    facts = {("here", state.room[AGENT]), *guard_facts(state)}
    if state.held is None:
        facts.add(("hand_free",))
    facts.update([("beside", name) for name in state.near])
    facts.update([("in_mission", name) for name in (terms(mission.goal) if mission.goal else ())])
    facts.update([("starts_present", fact[2]) for fact in state.facts if fact[0] == "filled_with"])
    return facts


def _machines(state: WorkingState) -> Iterator[Fact]:
    for box, devices in state.layout.circuits.items():
        is_on = state.is_("switched_on", box)
        for device in devices:
            yield "feeds" if state.is_("powered", device) == is_on else "starves", box, device
    for machine in state.layout.of_type("VendingMachine_01"):
        yield from (("sells", machine, item) for item in state.contents(machine))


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
