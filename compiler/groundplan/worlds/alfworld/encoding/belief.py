"""A game as its agent knows it, for the searcher.

From the texts, the agent knows every receptacle's name, the contents of those that have been listed to it, and what it
has done itself. From the admissible commands, it knows which receptacles share each location that it has been to, and
which of those have a door. It also knows which objects exist, and what their classes allow.

It does not know where any other object is, nor whether an object was cool, or the like, before it touched it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import cache

from msgspec import Struct

from groundplan.io.resources import read_table
from groundplan.model.facts import Fact
from groundplan.worlds.alfworld.sim.state import Game, State
from groundplan.worlds.beliefs import Belief

_BELONGS_THERE = 4.0
_CANNOT_BE_PUT_THERE = 0.01
"""Factors on the chance that an object is in a receptacle. A game may start with one where no command could put it."""
_START = "start"


class _Expectation(Struct, frozen=True):
    """A row of receptacles.csv, whose header explains the columns."""

    room: int = 3
    has_door: bool = False
    usually_holds: frozenset[str] = frozenset()


@cache
def _expectation(kind: str) -> _Expectation:
    for row in read_table("alfworld", "receptacles"):
        if row["class"] == kind:
            return _Expectation(int(row["room"]), row["has_door"] == "yes", frozenset(row["usually_holds"].split()))
    return _Expectation()


def belief_of(state: State) -> Belief[State]:
    game = state.game
    been_at = {state.location, *(fact[1] for fact in state.touched if fact[0] == "at")}
    visited = {place for place, location in game.locations.items() if location in been_at}
    known = _known_state(state, visited)
    seen = {fact[1] for fact in known.fluents() if fact[0] in ("inside", "holding")}
    unseen = [item for item in game.objects if item not in seen]
    by_class = {kind: _likeliest_first(known, visited, kind) for kind in {game.objects[item] for item in unseen}}
    guesses = {item: [("inside", item, place) for place in by_class[game.objects[item]]] for item in unseen}
    return Belief(known, guesses)


def step_to_search(known: State, place: str) -> str:
    if not known.is_near(place):
        return known.game.dialect.command(("go", place))
    return known.game.dialect.command(("open" if known.is_closed(place) else "examine", place))


def _known_state(state: State, visited: Collection[str]) -> State:
    game = state.game
    # A location is named after a receptacle, because its number depends on where unseen objects lie.
    renamed = {location: f"by {places[0]}" for location, places in game.receptacles_at.items() if places[0] in visited}
    locations = {place: renamed.get(location, f"by {place}") for place, location in game.locations.items()}

    facts = {fact for fact in state.facts if _is_known(state, visited, fact)}
    # An object is believed to lie where it was seen, unless the game has it elsewhere and so would refuse to slice it.
    placed = [(fact[1], game.locations.get(fact[2], "")) for fact in facts if fact[0] == "inside"]
    facts |= {("lies_at", item, renamed[at]) for item, at in placed if ("lies_at", item, at) in state.facts}
    return State(
        _known_game(game, visited, locations),
        location=renamed.get(state.location, _START),
        held=state.held,
        facts=frozenset(facts),
        searched=state.searched,
    )


def _is_known(state: State, visited: Collection[str], fact: Fact) -> bool:
    match fact:
        case "inside", _, place:
            return place in state.searched or fact in state.touched
        case "open", place:
            return place in visited
    return fact[0] != "lies_at" and fact in state.touched


def _known_game(game: Game, visited: Collection[str], locations: Mapping[str, str]) -> Game:
    def has_door(place: str) -> bool:
        if place in visited:
            return ("openable", place) in game.properties
        return _expectation(game.receptacles[place]).has_door

    of_classes = [fact for fact in game.properties if fact[0] not in ("openable", "nested")]
    doors = [("openable", place) for place in locations if has_door(place)]
    return replace(game, locations=locations, properties=frozenset([*of_classes, *doors]), file={})


def _likeliest_first(known: State, visited: Collection[str], kind: str) -> Sequence[str]:
    """The unsearched places, by the chance of finding such an object for each step spent.

    That order makes the expected number of steps to the find the least. Equal places go from number 1 up.
    """
    game = known.game

    def chance_for_a_step(place: str) -> float:
        expected = _expectation(game.receptacles[place])
        chance = expected.room * (_BELONGS_THERE if kind in expected.usually_holds else 1.0)
        if (game.receptacles[place], kind) not in game.can_contain:
            chance *= _CANNOT_BE_PUT_THERE
        # A place is mostly searched on the visit that reveals it, so going to a visited one is not counted.
        steps = 2 if known.is_closed(place) and place not in visited else 1
        return chance / steps

    places = [place for place in reversed(list(game.locations)) if place not in known.searched]
    return sorted(places, key=chance_for_a_step, reverse=True)
