"""Changes to a start state, given as facts in goal words. No appliance reacts to an edit.

The goal language has already checked each fact's word and its number of objects.
"""

from collections.abc import Iterable

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.thor.sim.mutable_state import MutableState
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.words import LIQUIDS, OPPOSITES, PLACE_WORDS, PROPERTY_FOR


def edit(start: State, added: Iterable[Fact], removed: Iterable[Fact]) -> State:
    state = MutableState(start)
    changes = [(fact, False) for fact in removed] + [(fact, True) for fact in added]
    # Cutting comes first, so that the other edits may name the pieces.
    changes.sort(key=lambda change: change[0][0] not in ("sliced", "broken"))
    for fact, value in changes:
        _check_names(state, fact)
        if state.holds(fact) != value and (obstacle := _apply(state, fact, value)):
            raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()}: {obstacle}")
    for fact, value in changes:
        if state.holds(fact) != value:
            raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()}: another edit undoes it")
    return state.snapshot()


def _check_names(state: MutableState, fact: Fact) -> None:
    """A goal may also name the agent, or a liquid in any position. An edit may not."""
    for position, name in enumerate(fact[1:], 1):
        known = LIQUIDS if fact[0] == "filled_with" and position == 2 else state.things
        if name not in known:
            raise InputError(f"{show_fact(fact)}: the scene has no {name!r}{suggest(name, known)}")


def _apply(state: MutableState, fact: Fact, value: bool) -> str | None:
    """Makes the edit, or returns what is in its way."""
    word, name = fact[:2]
    if word == "present" or not state.has(name, "present"):
        return f"{name} appears or disappears only by slicing or breaking"
    if word in PLACE_WORDS:
        return _place(state, name, fact[2], value)
    if word in OPPOSITES:
        word, value = OPPOSITES[word], not value
    flag = "filled" if word == "filled_with" else word
    if not state.things[name].can_be(flag):
        return f"{name} lacks the property {PROPERTY_FOR[flag]}"
    if not value and flag == "holding":
        state.drop(name)
    elif flag == "holding":
        if state.held:
            return f"the agent is already holding {state.held}"
        state.take(name)
    elif value and flag in ("sliced", "broken"):
        state.destroy(name, flag)
    elif value and flag == "filled":
        state.fill(name, fact[2] if word == "filled_with" else "water")
    elif flag == "switched_on":
        if value and state.has(name, "broken"):
            return f"{name} is broken"
        state.set_flag(state.things[name].controller or name, flag, value)
    else:
        state.set_flag(name, flag, value)
    return None


def _place(state: MutableState, name: str, receptacle: str, value: bool) -> str | None:
    if not value:
        state.set_parents(name, (parent for parent in state.status[name].parents if parent != receptacle))
    elif not state.can(name, "pickupable"):
        return f"{name} lacks the property pickupable"
    elif not (state.can(receptacle, "receptacle") and state.has(receptacle, "present")):
        return f"{receptacle} is not a receptacle"
    elif name == receptacle or name in state.surroundings(receptacle):
        return f"{name} would be inside itself"
    else:
        state.move(name, (receptacle,))
    return None
