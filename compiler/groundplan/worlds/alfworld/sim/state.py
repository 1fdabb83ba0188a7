"""A game, and a moment in it. Everything goes by the name that ALFWorld's texts give it, such as `apple 1`."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.worlds.alfworld.sim.commands import Dialect
from groundplan.worlds.alfworld.sim.words import AGENT_WORDS, FLAGS

_KNIVES = ("knife", "butterknife")


@dataclass(frozen=True)
class Game:
    """What no command changes. Objects and receptacles are in the order in which ALFWorld lists them."""

    dialect: Dialect
    task: str
    """The sentence that tells the agent what to do."""
    objects: Mapping[str, str]
    receptacles: Mapping[str, str]
    """The class of each. A receptacle is fixed furniture; a mug or a box is an object."""
    locations: Mapping[str, str]
    """Where each receptacle stands. Several may share a location, and the agent is then at all of them at once."""
    properties: frozenset[Fact]
    """Such as `("openable", "fridge 1")`, and `("nested", inner, outer)`, which shows only in `examine`."""
    can_contain: frozenset[tuple[str, str]]
    """Pairs of a receptacle's class and an object's."""
    why_not_counted: str | None = None
    """Why ALFWorld's benchmark leaves this game out, if it does."""
    file: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The JSON that it was read from."""

    def has(self, name: str) -> bool:
        return name in self.objects or name in self.receptacles

    def fits(self, item: str, receptacle: str) -> bool:
        return (self.receptacles.get(receptacle), self.objects.get(item)) in self.can_contain

    def is_knife(self, name: str) -> bool:
        return self.objects.get(name) in _KNIVES

    @cached_property
    def appliances(self) -> Mapping[str, Sequence[str]]:
        """The classes of receptacle that each of these verbs works with."""
        return {"clean": self.dialect.sinks, "heat": ("microwave",), "cool": ("fridge",)}

    @cached_property
    def receptacles_at(self) -> Mapping[str, Sequence[str]]:
        found: dict[str, list[str]] = {}
        for receptacle, location in self.locations.items():
            found.setdefault(location, []).append(receptacle)
        return found


class State(Struct, frozen=True):
    game: Game
    location: str
    held: str | None
    facts: frozenset[Fact]
    """With the words `inside`, `open`, `lies_at` and those of `FLAGS`.

    An object may be inside two receptacles, or none. The location that it `lies_at` is a fact of its own.
    """
    searched: frozenset[str] = frozenset()
    """The receptacles whose contents an answer has listed."""
    touched: frozenset[Fact] = frozenset()
    """The facts that the agent's commands have made true or false, and `at` for each location that it has left."""

    @classmethod
    def of(cls, game: Game, fluents: Collection[Fact]) -> "State":
        """From facts among which are one with `at`, and at most one with `holding`."""
        of_agent = {fact[0]: fact[1] for fact in fluents if fact[0] in AGENT_WORDS}
        others = frozenset(fact for fact in fluents if fact[0] not in of_agent)
        return cls(game, of_agent["at"], of_agent.get("holding"), others)

    def fluents(self) -> frozenset[Fact]:
        """The inverse of `of`."""
        hand = [("holding", self.held)] if self.held else []
        return self.facts.union([("at", self.location)], hand)

    @property
    def receptacles_here(self) -> Sequence[str]:
        return self.game.receptacles_at.get(self.location, ())

    def contents(self, receptacle: str) -> list[str]:
        facts = self.facts
        return [item for item in self.game.objects if ("inside", item, receptacle) in facts]

    def is_closed(self, name: str) -> bool:
        return ("openable", name) in self.game.properties and ("open", name) not in self.facts

    def is_near(self, name: str) -> bool:
        """Whether it is a receptacle at the agent's location, or is inside one."""
        if name in self.game.receptacles:
            return self.game.locations.get(name) == self.location
        return any(("inside", name, receptacle) in self.facts for receptacle in self.receptacles_here)

    def in_view(self) -> list[str]:
        """Every receptacle, what is in the hand, and the contents of the receptacles here that are not closed."""
        shown = [item for place in self.receptacles_here if not self.is_closed(place) for item in self.contents(place)]
        return list(dict.fromkeys([*self.game.locations, *filter(None, [self.held]), *shown]))

    def holds(self, fact: Fact) -> bool:
        word = fact[0]
        if word == "holding":
            return fact[1] == self.held
        if word == "near":
            return self.is_near(fact[1])
        if word == "closed":
            return self.is_closed(fact[1])
        return fact in self.facts

    def shown_facts(self) -> Iterator[Fact]:
        """The true facts in goal words. `near` is given for receptacles only."""
        yield from (("near", receptacle) for receptacle in self.receptacles_here)
        if self.held:
            yield "holding", self.held
        for receptacle in self.game.receptacles:
            if ("openable", receptacle) in self.game.properties:
                yield "closed" if self.is_closed(receptacle) else "open", receptacle
        yield from sorted(fact for fact in self.facts if fact[0] == "inside" or fact[0] in FLAGS)
