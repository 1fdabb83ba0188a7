"""Changes to a start state. Each added fact displaces those that it contradicts."""

from collections.abc import Iterable

from msgspec.structs import replace

from groundplan.errors import InputError
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.alfworld.sim.state import State
from groundplan.worlds.alfworld.sim.words import FLAGS

_OPPOSITES = {"hot": "cold", "cold": "hot"}


def edit(state: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
    for fact in removed:
        state = _without(state, fact)
    for fact in added:
        state = _with(state, fact)
    return state


def _with(state: State, fact: Fact) -> State:
    game = state.game
    match fact:
        case "inside", item, place if item in game.objects and place in game.locations:
            state = _nowhere(state, item)
            return replace(state, facts=state.facts | {fact, ("lies_at", item, game.locations[place])})
        case "holding", item if ("pickupable", item) in game.properties:
            if state.held not in (None, item):
                raise InputError(f"{show_fact(fact)} cannot be set: the hand holds {state.held}")
            return replace(_nowhere(state, item), held=item)
        case "near", place if place in game.locations:
            return replace(state, location=game.locations[place])
        case "open", place if ("openable", place) in game.properties:
            return replace(state, facts=state.facts | {fact})
        case "closed", place if ("openable", place) in game.properties:
            return replace(state, facts=state.facts - {("open", place)})
        case flag, item if (FLAGS.get(flag), item) in game.properties:
            return replace(state, facts=state.facts - {(_OPPOSITES.get(flag), item)} | {fact})
    raise InputError(f"{show_fact(fact)} cannot be made true in this game")


def _without(state: State, fact: Fact) -> State:
    if not state.holds(fact):
        return state
    match fact:
        case "inside", item, place:
            return replace(state, facts=state.facts - {fact, ("lies_at", item, state.game.locations.get(place))})
        case "holding", _:
            return replace(state, held=None)
        case "closed", place:
            return _with(state, ("open", place))
        case "near", _:
            raise InputError(f"{show_fact(fact)} cannot be removed: add `near` for another receptacle")
    return replace(state, facts=state.facts - {fact})


def _nowhere(state: State, item: str) -> State:
    """With the object in no place, and with no memory of where it was."""
    places = {fact for fact in state.facts | state.touched if fact[1] == item and fact[0] in ("inside", "lies_at")}
    held = None if state.held == item else state.held
    return replace(state, held=held, facts=state.facts - places, touched=state.touched - places)
