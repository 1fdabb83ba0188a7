"""Writes a mission for Arena: a CDF in the shape of its own, with only the objects that one program needs.

Those are the objects that the goal and the program name, what they lie on, the parts of their machines, and what every
mission of Arena's sets: the doors, the cords and the robotic arm. The CDF is then read back, and must give those
objects the same state and let the program run. Where it does not, others matter too, such as a fuse box that is off.
They are found by declaring everything, and then leaving out each object that the check can do without.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

from groundplan.errors import InputError
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import terms
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.formats.cdf_shape import Json, completed
from groundplan.worlds.arena.formats.inventory import room_guess
from groundplan.worlds.arena.formats.missions import read_mission
from groundplan.worlds.arena.sim.actions import parse_action
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, anchors, has, object_types, type_of, uses_power
from groundplan.worlds.arena.sim.words import ARENA_KEYS, OPPOSITES

_ALWAYS_DECLARED = ("Door_01", "Broken_Cord_01", "RoboticArm_01")
_KEPT_STATES = ("Unique", "text", "circuitId")
_UNSAID = ("near", "has_beans")
"""Arena has no key for these. They matter only if the program then fails."""


def written_cdf(start: Mission, goals: Json, named: Iterable[str], program: Sequence[Any], place: str) -> Json:
    """`goals` has the CDF's goals and conditions, and `named` the objects in them."""
    writer = _MissionWriter(start, goals, program, place)
    needed = writer.needed(named)
    if not writer.fault(needed, needed):
        return writer.cdf(needed)
    declared = writer.with_holders(name for name in start.layout.objects if ("present", name) in start.facts)
    if fault := writer.fault(declared, needed):
        raise InputError(f"{place}: a CDF has no way to say how this starts: {fault}")
    for name in sorted(declared - needed):
        if not writer.fault(declared - {name}, needed):
            declared.remove(name)
    return writer.cdf(writer.with_holders(declared))


class _MissionWriter:
    def __init__(self, start: Mission, goals: Json, program: Sequence[Any], place: str) -> None:
        self._start, self._state, self._layout = start, start.working_state(), start.layout
        self._goals, self._program, self._place = goals, program, place
        self._originals = {entry["name"]: entry for entry in start.layout.source["scene"]["required_objects"]}

    def needed(self, named: Iterable[str]) -> set[str]:
        layout, targets = self._layout, {parse_action(action).target for action in self._program}
        names = {*named, *targets, *(name for kind in _ALWAYS_DECLARED for name in layout.of_type(kind))}
        names.update([layout.machines[name] for name in names if name in layout.machines])
        names.update([layout.shelves[name] for name in names if name in layout.shelves])
        names.update([term for name in names if name in layout.guards for term in terms(layout.guards[name])])
        return self.with_holders([*names, self._state.held or AGENT])

    def with_holders(self, names: Iterable[str]) -> set[str]:
        """Those of the names that are objects of the scene, and all that they are in."""
        objects = [name for name in names if name != AGENT and name in self._state.room]
        return {*objects, *(holder for name in objects for holder in self._state.holders(name))}

    def fault(self, declared: Collection[str], needed: Collection[str]) -> str | None:
        """How a CDF with these objects differs from the start, in the needed objects or in running the program."""
        mission = read_mission(self.cdf(declared), self._layout.building, self._place)
        for fact in sorted(mission.facts ^ self._start.facts):
            if fact[1] in needed and fact[0] not in _UNSAID:
                return f"it would {'lack' if fact in self._start.facts else 'have'} {show_fact(fact)}"
        written, original = ArenaSimulator(mission), ArenaSimulator(self._start)
        for number, action in enumerate(self._program, 1):
            if not (outcome := written.step(action)).ok:
                return f"step {number} would fail, since {outcome.reason}"
            if _about(needed, outcome.added) != _about(needed, original.step(action).added):
                return f"step {number} would have other effects"
        return None

    def cdf(self, declared: Collection[str]) -> Json:
        source = self._layout.source
        entries = [self._entry(name, declared) for name in sorted(declared)]
        entries += [entry for name, entry in self._originals.items() if name not in self._layout.objects]
        scene = {**source["scene"], "roomLocation": [self._state.room[AGENT]], "required_objects": entries}
        return completed({**source, "scene": scene, **self._goals})

    def _entry(self, name: str, declared: Collection[str]) -> Json:
        state, original = self._state, self._originals.get(name, {})
        colors = [color for color in self._layout.of_type("color") if ("colored", name, color) in state.facts]
        has_usual_colors = set(colors) == set(object_types()[type_of(name)].colors)
        return {
            **{key: value for key, value in original.items() if key not in ("color", "guesses")},
            "name": name,
            "state": [{key: value} for key, value in self._states(name, declared)],
            "location": [{state.holder[name]: "in"}] if name in state.holder else [],
            "roomLocation": [state.room[name]] if self._has_known_room(name) else [],
            "colors": [] if has_usual_colors else [color.title() for color in colors],
        }

    def _has_known_room(self, name: str) -> bool:
        """A fixture's room is not written where it is only a guess, since Arena would move the fixture there."""
        if name in self._state.holder or name == self._state.held:
            return False
        is_guessed = room_guess(name, self._state.room[name]) in self._layout.guesses.get(name, ())
        return has(name, "pickupable") or not (is_guessed or name in self._layout.doors)

    def _states(self, name: str, declared: Collection[str]) -> Iterator[tuple[str, Any]]:
        state, kind = self._state, type_of(name)
        original = {
            key: value for each in self._originals.get(name, {}).get("state") or () for key, value in each.items()
        }
        yield from ((key, original[key]) for key in _KEPT_STATES if key in original)
        for key, word in ARENA_KEYS.items():
            if self._is_stated(word, name):
                yield key, str(state.is_(word, name)).lower()
        if state.held == name:
            yield "isPickedUp", "true"
        if state.liquid(name) or kind == "MilkCarton_01":
            yield "isFilled", str(state.liquid(name)).title()
        if self._is_emptied(name, declared):
            yield "isEmpty", "true"

    def _is_stated(self, word: str, name: str) -> bool:
        """A flag is stated if it is true, and if it is false where Arena might start it true."""
        state = self._state
        if word == "powered":  # which goes without saying if it agrees with the fuse box
            box = next((box for box, devices in self._layout.circuits.items() if name in devices), None)
            return uses_power(name) and state.is_(word, name) != (box is None or state.is_("switched_on", box))
        if word in ("open", "switched_on"):
            return state.is_(word, name) or state.is_(OPPOSITES[word], name)
        return state.is_(word, name)

    def _is_emptied(self, name: str, declared: Collection[str]) -> bool:
        """Whether Arena is to put nothing of its own in it. Clutter would take up the one place in a machine."""
        kind, contents = type_of(name), self._state.contents(name)
        if kind in FUSE_BOXES:  # a lever that is not declared is Arena's own
            return all(lever in declared for lever in contents)
        takes_one = len(anchors().get(kind, ())) == 1 and not has(name, "pickupable")
        return (takes_one or kind == "Printer_3D") and name not in self._layout.stocked


def _about(names: Collection[str], facts: Iterable[Fact]) -> set[Fact]:
    return {fact for fact in facts if fact[1] in names}
