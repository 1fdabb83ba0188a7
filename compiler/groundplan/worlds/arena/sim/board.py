"""The changing facts of a mission, with the indexes and the journal that a step needs."""

import copy
from collections.abc import Iterable, Iterator

from groundplan.model.facts import Fact
from groundplan.model.formula import And, AtLeast, Formula, Literal, Or
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.tables import has, object_types, spawned_id, type_of
from groundplan.worlds.arena.sim.words import LIQUIDS, OPPOSITES

PROPERTY_OF = {"open": "openable", "switched_on": "toggleable", "dirty": "dirtyable"}


class Refusal(Exception):
    """A step that Arena refuses, with its error code. It is raised before the step changes anything."""

    def __init__(self, status: str, reason: str, *unmet: tuple[Fact, bool]) -> None:
        super().__init__(reason)
        self.status, self.reason, self.unmet = status, reason, unmet


class Board:
    def __init__(self, layout: Layout, facts: Iterable[Fact] = ()) -> None:
        self.layout = layout
        self.facts = set(facts)
        self.holder: dict[str, str] = {}
        self.room: dict[str, str] = {}
        self.held: str | None = None
        self._contents: dict[str, tuple[str, ...]] = {}
        self._near: tuple[str, ...] = ()
        self._journal: dict[Fact, bool] = {}
        for fact in sorted(fact for fact in self.facts if fact[0] in ("on", "inside", "holding", "near")):
            if fact[0] == "on":
                self.holder[fact[1]] = fact[2]
                self._contents[fact[2]] = (*self.contents(fact[2]), fact[1])
            elif fact[0] == "holding":
                self.held = fact[1]
            elif fact[0] == "near":
                self._near += (fact[1],)
            elif fact[2] in layout.exits:
                self.room[fact[1]] = fact[2]

    def copy(self) -> "Board":
        twin = copy.copy(self)
        twin.facts, twin.holder, twin.room = set(self.facts), dict(self.holder), dict(self.room)
        twin._contents, twin._journal = dict(self._contents), {}
        return twin

    def take_changes(self) -> tuple[tuple[Fact, ...], tuple[Fact, ...]]:
        """The facts added and removed since the last call."""
        journal, self._journal = self._journal, {}
        return (
            tuple(fact for fact, value in journal.items() if value),
            tuple(fact for fact, value in journal.items() if not value),
        )

    def is_(self, word: str, name: str) -> bool:
        return (word, name) in self.facts

    def satisfies(self, formula: Formula) -> bool:
        match formula:
            case Literal(fact, positive):
                return (fact in self.facts) == positive
            case And(parts):
                return all(map(self.satisfies, parts))
            case Or(parts):
                return any(map(self.satisfies, parts))
            case AtLeast(count, parts):
                return sum(map(self.satisfies, parts)) >= count
        raise ValueError("a guard speaks only of the present state")

    def require(self, fact: Fact, value: bool, reason: str, status: str = "UnsupportedAction") -> None:
        if (fact in self.facts) != value:
            raise Refusal(status, reason, (fact, value))

    def contents(self, name: str) -> tuple[str, ...]:
        return self._contents.get(name, ())

    def with_contents(self, name: str) -> Iterator[str]:
        yield name
        for item in self.contents(name):
            yield from self.with_contents(item)

    def holders(self, name: str) -> Iterator[str]:
        """What the object is in, from the inside out."""
        while name in self.holder:
            name = self.holder[name]
            yield name

    def liquid(self, name: str) -> str | None:
        return next((liquid for liquid in LIQUIDS if ("filled_with", name, liquid) in self.facts), None)

    def colors(self, name: str) -> list[str]:
        return [color for color in self.layout.of_type("color") if ("colored", name, color) in self.facts]

    def write(self, fact: Fact, value: bool) -> None:
        if (fact in self.facts) != value:
            (self.facts.add if value else self.facts.remove)(fact)
            if self._journal.pop(fact, None) is None:
                self._journal[fact] = value

    def mark(self, word: str, name: str, value: bool = True) -> None:
        """Set a state, along with the word for its opposite."""
        self.write((word, name), value)
        if word in OPPOSITES:
            self.write((OPPOSITES[word], name), not value)
        elif value and word in ("hot", "cold"):
            self.write(("cold" if word == "hot" else "hot", name), False)

    def fill(self, name: str, liquid: str | None) -> None:
        self.write(("filled", name), liquid is not None)
        for each in LIQUIDS:
            self.write(("filled_with", name, each), each == liquid)

    def paint(self, name: str, colors: Iterable[str] = ()) -> None:
        """Give the object these colours or, with none, those of its type."""
        wanted = tuple(colors) or object_types()[type_of(name)].colors
        for color in self.layout.of_type("color"):
            self.write(("colored", name, color), color in wanted)

    def create(self, name: str) -> None:
        self.mark("present", name)
        self.paint(name)
        for word, prop in PROPERTY_OF.items():
            if has(name, prop):
                self.mark(word, name, False)

    def spawn(self, machine: str, kind: str) -> None:
        number = 1
        while self.is_("present", name := spawned_id(machine, kind, number)) or self.is_("consumed", name):
            number += 1
        self.create(name)
        self.put(name, machine)

    def consume(self, item: str) -> None:
        """Take the item out of the world. It keeps its states, so that destroying it mends nothing."""
        for name in list(self.with_contents(item)):
            self.detach(name)
            self.write(("inside", name, self.room.pop(name)), False)
            self.mark("present", name, False)
            self.mark("consumed", name)
            self.set_near([other for other in self._near if other != name])

    def detach(self, item: str) -> None:
        if self.held == item:
            self.held = None
            self.write(("holding", item), False)
        elif holder := self.holder.pop(item, None):
            self._contents[holder] = tuple(other for other in self._contents[holder] if other != item)
            self.write(("on", item, holder), False)
            self.write(("inside", item, holder), False)

    def put(self, item: str, holder: str) -> None:
        self.detach(item)
        self.holder[item] = holder
        self._contents[holder] = tuple(sorted((*self.contents(holder), item)))
        self.write(("on", item, holder), True)
        self.write(("inside", item, holder), True)
        self.relocate(item, self.room[holder], self.is_("near", holder))

    def hold(self, item: str) -> None:
        self.detach(item)
        self.held = item
        self.write(("holding", item), True)
        self.relocate(item, self.room[AGENT], True)

    def relocate(self, item: str, room: str, is_near: bool = False) -> None:
        moved = list(self.with_contents(item))
        for name in moved:
            self.enter(name, room)
        if is_near != self.is_("near", item):
            self.set_near([name for name in self._near if name not in moved] + (moved if is_near else []))

    def enter(self, name: str, room: str) -> None:
        if name in self.room:
            self.write(("inside", name, self.room[name]), False)
        self.room[name] = room
        self.write(("inside", name, room), True)

    def stand(self, room: str, beside: str | None = None) -> None:
        """Put the robot in a room, within reach of one piece of furniture and all that is on it."""
        carried = list(self.with_contents(self.held)) if self.held else []
        for name in (AGENT, *carried):
            self.enter(name, room)
        if beside is not None:
            base = self.base(beside)
            for part in (base, *self.layout.parts.get(base, ())):
                carried += self.with_contents(part)
        self.set_near(carried)

    def base(self, name: str) -> str:
        """The furniture that the robot stands at to reach the object."""
        outermost = [name, *self.holders(name)][-1]
        return self.layout.mounts.get(outermost, outermost)

    def set_near(self, names: Iterable[str]) -> None:
        before, self._near = self._near, tuple(sorted(set(names)))
        for name in before:
            self.write(("near", name), name in self._near)
        for name in self._near:
            self.write(("near", name), True)
