"""One moment of a THOR scene, and the goal-word facts that are true of it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.scene import AGENT
from groundplan.worlds.thor.sim.alfred_task import Task
from groundplan.worlds.thor.sim.tables import object_type
from groundplan.worlds.thor.sim.words import FLAGS, LIQUID_TYPE, LIQUIDS, OPPOSITES, PLACE_WORDS, PROPERTY_FOR

Api: TypeAlias = Literal["5.0", "2.1"]
Position: TypeAlias = tuple[float, float, float]


class Thing(Struct, frozen=True):
    """What no action changes about an object."""

    type: str
    properties: frozenset[str]
    """Metadata flags, such as `pickupable` and `isHeatSource`."""
    position: Position | None = None
    """Where it was when the scene was read."""
    controls: tuple[str, ...] = ()
    """A knob's burners."""
    controller: str | None = None
    """A burner's knob."""
    basin: str | None = None
    """Where a faucet's water runs."""
    source: str | None = None
    """The whole that a piece is cut from."""

    def has(self, trait: str) -> bool:
        return trait in object_type(self.type).traits

    def can_be(self, flag: str) -> bool:
        if flag == "switched_on" and self.controller:
            return True
        return flag not in PROPERTY_FOR or PROPERTY_FOR[flag] in self.properties

    @property
    def can_come_or_go(self) -> bool:
        """Whether its being `present` is worth saying."""
        return self.source is not None or "sliceable" in self.properties or self.has("shatters")

    @property
    def place_word(self) -> str:
        """The word in which facts about its contents are shown."""
        return "inside" if self.has("hollow") else "on"


class Status(Struct, frozen=True):
    """What actions change. A piece yet to be cut, or a whole that is cut or shattered, is not `present`."""

    flags: frozenset[str] = frozenset()
    parents: tuple[str, ...] = ()
    liquid: str | None = None
    """None for a filled object means that the metadata does not name the liquid."""


@dataclass(frozen=True)
class State:
    name: str
    api: Api
    things: Mapping[str, Thing]
    status: Mapping[str, Status]
    guesses: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """For an object, what the reader had to assume."""
    notes: tuple[str, ...] = ()
    """What the user should be told about the scene as a whole."""
    task: Task | None = None

    @cached_property
    def objects(self) -> Mapping[str, str]:
        """The type of everything that a goal can name. The surest pieces of a whole come first."""
        types = {name: thing.type for name, thing in self.things.items()}
        return {AGENT: "Agent", **types, **dict.fromkeys(LIQUIDS, LIQUID_TYPE)}

    @cached_property
    def held(self) -> str | None:
        return next((name for name, status in self.status.items() if "holding" in status.flags), None)

    @cached_property
    def goal(self) -> Formula | None:
        """ALFRED's success rule for the trial's task."""
        return self.task.goal(self.things) if self.task else None

    def holds(self, fact: Fact) -> bool:
        return holds(self.things, self.status, fact)

    def facts(self) -> list[Fact]:
        return [fact for name, status in self.status.items() for fact in facts_of(self.things, name, status)]


def holds(things: Mapping[str, Thing], statuses: Mapping[str, Status], fact: Fact) -> bool:
    status = statuses.get(fact[1]) if len(fact) > 1 else None
    if status is None:
        return False
    word = fact[0]
    if len(fact) == 3:
        if word in PLACE_WORDS:
            return fact[2] in status.parents
        return word == "filled_with" and status.liquid == fact[2]
    if word in OPPOSITES:
        return len(fact) == 2 and _lacks(things[fact[1]], status, OPPOSITES[word])
    return len(fact) == 2 and word in status.flags


def _lacks(thing: Thing, status: Status, flag: str) -> bool:
    return flag not in status.flags and "present" in status.flags and thing.can_be(flag)


def facts_of(things: Mapping[str, Thing], name: str, status: Status) -> Iterator[Fact]:
    """The facts about one object, each placement in the one word that suits its receptacle."""
    for parent in status.parents:
        yield things[parent].place_word, name, parent
    for flag in FLAGS:
        if flag in status.flags and (flag != "present" or things[name].can_come_or_go):
            yield flag, name
    for word, flag in OPPOSITES.items():
        if _lacks(things[name], status, flag):
            yield word, name
    if status.liquid:
        yield "filled_with", name, status.liquid
