"""Edits of a state that no action makes, such as the varied start of a demonstration.

An edit brings its consequences: switching a fuse box off cuts the power of its circuit, and an item that is moved takes
its contents along.
"""

from collections.abc import Iterable

from groundplan.errors import InputError
from groundplan.model.facts import Fact, show_fact
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim import machines
from groundplan.worlds.arena.sim.state import Mission, WorkingState
from groundplan.worlds.arena.sim.tables import has, type_of
from groundplan.worlds.arena.sim.words import FLAGS, LIQUIDS, NEGATED_FLAGS, PROPERTY_OF, WORDS


def edited(state: Mission, added: Iterable[Fact], removed: Iterable[Fact]) -> Mission:
    working = state.working_state()
    for facts, value in ((removed, False), (added, True)):
        for fact in facts:
            if not _edit(working, fact, value):
                raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()} in this mission")
    machines.update_moods(working)
    return state.at(working, state.has_looked)


def _edit(state: WorkingState, fact: Fact, value: bool) -> bool:
    """Gives the fact this truth value. Returns whether that was possible."""
    if WORDS.get(fact[0]) != len(fact) - 1 or fact[1] not in state.room:
        return False
    if (fact in state.facts) == value:
        return True
    word, name, *rest = fact
    if word in ("on", "inside"):
        return _move(state, word, name, rest[0], value)
    if name == AGENT:
        return False
    if word in NEGATED_FLAGS:
        word, value = NEGATED_FLAGS[word], not value
    if word == "holding" and not value and has(name, "pickupable"):
        state.detach(name)
    elif word == "holding" and not state.held and has(name, "pickupable"):
        state.hold(name)
    elif word == "near" and state.base(name) != state.held:
        state.stand(state.room[name if value else AGENT], beside=name if value else None)
    elif word in ("filled", "filled_with") and has(name, "fillable") and set(rest) <= set(LIQUIDS):
        liquid = rest[0] if rest else "water"
        state.fill(name, liquid if value else None)
    elif word == "colored" and value and rest[0] in state.layout.of_type("color"):
        state.paint(name, rest)
    elif word == "switched_on" and (has(name, "toggleable") or type_of(name) == "PortalGenerator"):
        _switch(state, name, value)
    elif word in FLAGS and word != "consumed" and (word not in PROPERTY_OF or has(name, PROPERTY_OF[word])):
        state.set_flag(word, name, value)
    else:
        return False
    return True


def _switch(state: WorkingState, name: str, value: bool) -> None:
    if box := machines.fuse_box_of(state, name):
        machines.flip_circuit(state, box)
    elif name in state.layout.mounts:  # a button on a machine does not show whether the machine is on
        machines.switch(state, name, value)
    else:
        machines.switch(state, state.layout.machines.get(name, name), value)


def _move(state: WorkingState, word: str, name: str, place: str, value: bool) -> bool:
    is_room = place in state.layout.exits
    if is_room and (word == "on" or not value):  # nothing is on a room, and everything is in one
        return False
    if not value:
        state.detach(name)
    elif is_room and name == AGENT:
        state.stand(place)
    elif not has(name, "pickupable"):
        return False
    elif is_room:
        state.detach(name)
        state.relocate(name, place)
    elif has(place, "receptacle") and place in state.room and place not in state.with_contents(name):
        state.put(name, place)
    else:
        return False
    return True
