"""The state of a mission, in two forms.

`Mission` is immutable, and is what the core holds. `WorkingState` is what a step changes: the same facts, with indexes
of what is where and a journal of the changes. Its methods keep facts that depend on each other in agreement, such as
`open` and `closed`, or the rooms of a plate and of the food on it. They check no preconditions.

There is no geometry. The robot is `near` the furniture that it last went to, all that is on it, and what it carries.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from groundplan.model.facts import Fact
from groundplan.model.formula import And, AtLeast, Formula, Literal, Or, needed
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.tables import has, object_types, spawned_id, type_of
from groundplan.worlds.arena.sim.words import LIQUIDS, OPPOSITES, PROPERTY_OF, UNSUPPORTED
from groundplan.worlds.kit import Journal, Refusal


@dataclass(frozen=True)
class Mission:
    """A mission at one moment."""

    layout: Layout
    facts: frozenset[Fact]
    """Every true fact, in goal words."""
    goal: Formula | None
    """The mission's own goal as Arena seems to judge it, each atom latching by itself."""
    cautious_goal: Formula | None
    """A variant that implies `goal` and is planned for first. `formats.goals` explains it."""
    has_looked: bool = False
    """Whether the last action was a Look Around. A plan that starts with a Goto need not look again."""

    def working_state(self) -> "WorkingState":
        """A new copy, which the caller may change."""
        return self.indexed.copy()

    def at(self, state: "WorkingState", has_looked: bool) -> "Mission":
        """The same mission at another moment. It takes over the state's indexes, so that is not to be changed again."""
        mission = Mission(self.layout, frozenset(state.facts), self.goal, self.cautious_goal, has_looked)
        vars(mission)["indexed"] = state
        return mission

    @cached_property
    def indexed(self) -> "WorkingState":
        """For callers that only read it."""
        return WorkingState(self.layout, self.facts)


class WorkingState:
    def __init__(self, layout: Layout, facts: Iterable[Fact] = ()) -> None:
        self.layout = layout
        self.facts = set(facts)
        self.journal = Journal()
        # Sorted, so that the order of the indexes does not vary with the hash seed.
        spatial = sorted([fact for fact in self.facts if fact[0] in {"on", "inside", "holding", "near"}])
        self.holder = {fact[1]: fact[2] for fact in spatial if fact[0] == "on"}
        """The receptacle that each item is directly in or on."""
        self.room = {fact[1]: fact[2] for fact in spatial if fact[0] == "inside" and fact[2] in layout.exits}
        """The room of the robot and of every object that is present."""
        self.held = next((fact[1] for fact in spatial if fact[0] == "holding"), None)
        self.near = frozenset(fact[1] for fact in spatial if fact[0] == "near")
        self._contents: dict[str, tuple[str, ...]] = {}
        for item, holder in self.holder.items():
            self._contents[holder] = (*self.contents(holder), item)

    def copy(self) -> "WorkingState":
        twin = copy.copy(self)
        twin.facts, twin.holder, twin.room = set(self.facts), dict(self.holder), dict(self.room)
        twin._contents, twin.journal = dict(self._contents), Journal()
        return twin

    def is_(self, word: str, name: str) -> bool:
        return (word, name) in self.facts

    def satisfies(self, formula: Formula) -> bool:
        if isinstance(formula, Literal):
            return (formula.fact in self.facts) == formula.positive
        assert isinstance(formula, And | Or | AtLeast), "a guard speaks only of the present state"
        return sum(map(self.satisfies, formula.parts)) >= needed(formula)

    def require(self, fact: Fact, value: bool, reason: str, status: str = UNSUPPORTED) -> None:
        """Refuses the step unless the fact has this truth value."""
        if (fact in self.facts) != value:
            raise Refusal(reason, (fact, value), status=status)

    def contents(self, name: str) -> tuple[str, ...]:
        return self._contents.get(name, ())

    def with_contents(self, name: str) -> list[str]:
        """The object and all that is in it, depth first. A step reports its changes in this order."""
        found = [name]
        for item in self._contents.get(name, ()):
            found += self.with_contents(item)
        return found

    def holders(self, name: str) -> Iterator[str]:
        """What the object is in, from the inside out."""
        while name in self.holder:
            name = self.holder[name]
            yield name

    def liquid(self, name: str) -> str | None:
        return next((liquid for liquid in LIQUIDS if ("filled_with", name, liquid) in self.facts), None)

    def write(self, fact: Fact, value: bool) -> None:
        if (fact in self.facts) != value:
            (self.facts.add if value else self.facts.remove)(fact)
            self.journal.flipped(fact, value)

    def set_flag(self, word: str, name: str, value: bool = True) -> None:
        """Also sets the word for its opposite. Heat and cold end each other."""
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
        """Gives the object these colours or, with none, those of its type."""
        wanted = tuple(colors) or object_types()[type_of(name)].colors
        for color in self.layout.of_type("color"):
            self.write(("colored", name, color), color in wanted)

    def create(self, name: str) -> None:
        """A new object has its usual colours, and is closed, off and clean where those apply."""
        self.set_flag("present", name)
        self.paint(name)
        for word, prop in PROPERTY_OF.items():
            if has(name, prop):
                self.set_flag(word, name, False)

    def spawn(self, machine: str, kind: str) -> None:
        """Makes a product in the machine, with the first id that has never been used."""
        number = 1
        while self.is_("present", name := spawned_id(machine, kind, number)) or self.is_("consumed", name):
            number += 1
        self.create(name)
        self.put(name, machine)

    def consume(self, item: str) -> None:
        """Takes the item out of the world. It keeps its flags, so that destroying it mends nothing."""
        for name in self.with_contents(item):
            self.detach(name)
            self.write(("inside", name, self.room.pop(name)), False)
            self.set_flag("present", name, False)
            self.set_flag("consumed", name)
            self.set_near(self.near - {name})

    def detach(self, item: str) -> None:
        """Takes the item out of the hand or its receptacle, and leaves it in the room."""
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
        moved = self.with_contents(item)
        for name in moved:
            self.enter(name, room)
        if is_near != self.is_("near", item):
            self.set_near(self.near.union(moved) if is_near else self.near.difference(moved))

    def enter(self, name: str, room: str) -> None:
        if (before := self.room.get(name)) == room:
            return
        if before:
            self.write(("inside", name, before), False)
        self.room[name] = room
        self.write(("inside", name, room), True)

    def stand(self, room: str, beside: str | None = None) -> None:
        """Puts the robot in a room, within reach of one piece of furniture and all that is on it."""
        in_reach = self.with_contents(self.held) if self.held else []
        for name in (AGENT, *in_reach):
            self.enter(name, room)
        if beside is not None:
            for part in self.layout.with_parts(self.base(beside)):
                in_reach += self.with_contents(part)
        self.set_near(in_reach)

    def base(self, name: str) -> str:
        """The furniture that the robot stands at to reach the object."""
        while name in self.holder:
            name = self.holder[name]
        return self.layout.mounts.get(name, name)

    def set_near(self, names: Iterable[str]) -> None:
        before, self.near = self.near, frozenset(names)
        for name in sorted(before ^ self.near):
            self.write(("near", name), name in self.near)
