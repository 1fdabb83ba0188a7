"""A state that is changed in place: the facts that hold in it, and the changes that actions and edits are made of.

The changes check nothing, and no appliance reacts to them. Checks are in `preconditions` and `edits`, and reactions
in `interactions`. A `Status` is immutable and is replaced whole, so a copy of the state is a copy of one dict.

Only `pickupable` objects count as the contents of a receptacle. THOR also gives a toaster its counter as a parent,
but a receptacle neither hides such an object nor acts on it.
"""

import copy
import dataclasses
from collections.abc import Iterable, Iterator
from typing import Self

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.kit import transitive
from groundplan.worlds.thor.sim.geometry import LOWEST_HORIZON, Position, Site
from groundplan.worlds.thor.sim.mode import LAX, Mode
from groundplan.worlds.thor.sim.state import State, Status, Thing
from groundplan.worlds.thor.sim.words import FLAGS, OPPOSITES, PLACE_WORDS


class MutableState:
    def __init__(self, start: State, mode: Mode = LAX) -> None:
        self.start, self.mode = start, mode
        self.things = start.things
        self.status = dict(start.status)
        self.held = start.held
        self.pose = start.pose
        self.travels = mode.travels_in(start)
        self.before: dict[str, Status] = {}
        """For each object that the current step has written to, its status before the step."""

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.status, twin.before = dict(self.status), {}
        return twin

    def snapshot(self) -> State:
        return dataclasses.replace(self.start, status=dict(self.status), pose=self.pose)

    # Facts, in goal words

    def holds(self, fact: Fact) -> bool:
        match fact:
            case ("visible", name) if name in self.status:
                return self.has(name, "present") and not self.hidden_by(name) and not self.is_out_of_view(name)
            case (word, name) if name in self.status:
                if word in OPPOSITES:
                    return _lacks(self.things[name], self.status[name], OPPOSITES[word])
                return word in self.status[name].flags
            case (word, name, other) if name in self.status:
                if word in PLACE_WORDS:
                    return other in self.status[name].parents
                return word == "filled_with" and self.status[name].liquid == other
        return False

    def facts(self) -> Iterator[Fact]:
        for name, status in self.status.items():
            yield from self.facts_of(name, status)

    def facts_of(self, name: str, status: Status) -> Iterator[Fact]:
        """The facts worth showing about an object with this status. A placement is shown in one word, not both."""
        thing = self.things[name]
        for parent in status.parents:
            yield self.things[parent].place_word, name, parent
        for flag in FLAGS:
            if flag in status.flags and (flag != "present" or _can_appear_or_vanish(thing)):
                yield flag, name
        for word, flag in OPPOSITES.items():
            if _lacks(thing, status, flag):
                yield word, name
        if status.liquid:
            yield "filled_with", name, status.liquid

    # Questions

    def has(self, name: str, flag: str) -> bool:
        return flag in self.status[name].flags

    def can(self, name: str, capability: str) -> bool:
        """Whether it has this metadata property."""
        return capability in self.things[name].properties

    def is_closed(self, name: str) -> bool:
        return self.can(name, "openable") and not self.has(name, "open")

    def children(self, name: str) -> list[str]:
        """The pickupable objects directly in or on it."""
        placed = [child for child, status in self.status.items() if name in status.parents]
        return [child for child in placed if self.can(child, "pickupable")]

    def contents(self, name: str) -> list[str]:
        """Its children, their children, and so on."""
        return transitive(name, lambda outer: self.children(outer) if self.can(outer, "receptacle") else ())

    def surroundings(self, name: str) -> list[str]:
        """The receptacles that have it among their contents, innermost first."""
        return transitive(name, lambda inner: self.status[inner].parents if self.can(inner, "pickupable") else ())

    def hidden_by(self, name: str) -> str | None:
        """The closed container that keeps it out of sight, if any."""
        for inner in (name, *self.surroundings(name)):
            if self.can(inner, "pickupable"):
                containers = [parent for parent in self.status[inner].parents if self.things[parent].has("hides")]
                # An object can overlap two drawers, and then either shows it.
                if containers and all(map(self.is_closed, containers)):
                    return containers[0]
        return None

    def is_out_of_view(self, name: str) -> bool:
        """Whether the agent's pose does not show it. Only strict mode asks for that."""
        site = self.status[name].site
        return bool(self.mode.strict and self.travels and self.pose and site and not site.is_seen_from(self.pose))

    # Changes

    def _store(self, name: str, status: Status) -> None:
        self.before.setdefault(name, self.status[name])
        self.status[name] = status

    def change_flags(self, name: str, add: Iterable[str] = (), remove: Iterable[str] = ()) -> None:
        status = self.status[name]
        self._store(name, replace(status, flags=status.flags.difference(remove).union(add)))

    def set_flag(self, name: str, flag: str, value: bool) -> None:
        """Also changes what goes with the flag: a knob's burners, the other temperature, the liquid."""
        burners = self.things[name].controls if flag == "switched_on" else ()
        displaced = ("hot", "cold") if flag in ("hot", "cold") else ()
        for affected in (name, *burners):
            if value:
                self.change_flags(affected, add=[flag], remove=displaced)
            else:
                self.change_flags(affected, remove=[flag])
        if flag == "filled" and not value:
            self._store(name, replace(self.status[name], liquid=None))

    def fill(self, name: str, liquid: str) -> None:
        status = self.status[name]
        self._store(name, replace(status, flags=status.flags | {"filled"}, liquid=liquid))

    def set_parents(self, name: str, parents: Iterable[str]) -> None:
        self._store(name, replace(self.status[name], parents=tuple(sorted(set(parents)))))

    def move(self, name: str, parents: tuple[str, ...]) -> None:
        """Takes it from where it is, the hand included. Its contents come along, and leave all that stays behind."""
        carried = self.contents(name)
        for inner in carried:
            kept = [parent for parent in self.status[inner].parents if parent == name or parent in carried]
            self.set_parents(inner, kept)
        if self.held == name:
            self.held = None
            self.change_flags(name, remove=["holding"])
        self.set_parents(name, parents)
        site = self.status[parents[0]].site if parents else None
        self._set_site((name, *carried), site)

    def drop(self, name: str) -> None:
        """It lands on the floor, at the agent's feet."""
        self.move(name, self.start.floor)
        if self.pose:
            feet = Site(Position(self.pose.x, 0.0, self.pose.z), (self.pose._replace(horizon=LOWEST_HORIZON),))
            self._set_site((name, *self.contents(name)), feet)

    def _set_site(self, names: Iterable[str], site: Site | None) -> None:
        for name in names:
            self._store(name, replace(self.status[name], site=site))

    def take(self, name: str) -> None:
        self.move(name, ())
        self.change_flags(name, add=["holding"])
        self.held = name

    def destroy(self, name: str, flag: str) -> None:
        """Makes it `sliced` or `broken`. If it is then gone, its pieces and contents end up where it was."""
        if self.held == name:
            self.drop(name)
            self._spill(name)
        self.change_flags(name, add=[flag], remove=["switched_on"])
        if flag == "broken" and not self.things[name].has("shatters"):
            return
        whole = self.status[name]
        for piece, thing in self.things.items():
            if thing.source == name:
                inherited = whole.flags & {"cooked"} if thing.can_be("cooked") else frozenset()
                self._store(piece, Status(inherited | {"present"}, whole.parents, site=whole.site))
        self._spill(name)
        self._store(name, Status(whole.flags - {"present", "filled"}))

    def _spill(self, name: str) -> None:
        """Hands its children to its own parents."""
        for child in self.children(name):
            others = [parent for parent in self.status[child].parents if parent != name]
            self.set_parents(child, (*others, *self.status[name].parents))


def _lacks(thing: Thing, status: Status, flag: str) -> bool:
    """Whether the object is present and could have the flag, but does not."""
    return flag not in status.flags and "present" in status.flags and thing.can_be(flag)


def _can_appear_or_vanish(thing: Thing) -> bool:
    return thing.source is not None or "sliceable" in thing.properties or thing.has("shatters")
