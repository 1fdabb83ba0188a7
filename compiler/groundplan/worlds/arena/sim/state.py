"""A mission at one moment: its layout, its facts and its goal."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from groundplan.errors import InputError
from groundplan.model.facts import Fact, show_fact
from groundplan.model.formula import Formula
from groundplan.model.scene import AGENT
from groundplan.worlds.arena.sim import machines
from groundplan.worlds.arena.sim.board import PROPERTY_OF, Board
from groundplan.worlds.arena.sim.layout import Layout
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER, has, object_types, type_of
from groundplan.worlds.arena.sim.words import LIQUIDS, OPPOSITES, STATE_KEYS, WORDS

_POSITIVE_OF = {opposite: word for word, opposite in OPPOSITES.items()}


@dataclass(frozen=True)
class Mission:
    layout: Layout
    facts: frozenset[Fact]
    """Every true fact, in goal words."""
    goal: Formula | None
    """The mission's own goal as Arena seems to judge it, each atom latching by itself."""
    cautious_goal: Formula | None
    """A goal that implies `goal` and is better to plan for: see `goals.GoalReader.goal`."""
    has_looked: bool = False
    """Whether the robot has looked around since its last Goto to a room. A plan from here need not look again."""

    @property
    def objects(self) -> Mapping[str, str]:
        return self.layout.objects

    @property
    def guesses(self) -> Mapping[str, tuple[str, ...]]:
        return self.layout.guesses

    @property
    def notes(self) -> tuple[str, ...]:
        return self.layout.notes

    def board(self) -> Board:
        """A working copy of the facts, indexed by room and by holder."""
        return self._board.copy()

    @cached_property
    def _board(self) -> Board:
        return Board(self.layout, self.facts)

    def edited(self, added: Iterable[Fact] = (), removed: Iterable[Fact] = ()) -> "Mission":
        board = self.board()
        for facts, value in ((removed, False), (added, True)):
            for fact in facts:
                is_well_formed = WORDS.get(fact[0]) == len(fact) - 1 and fact[1] in board.room
                if not (is_well_formed and ((fact in board.facts) == value or _edit(board, fact, value))):
                    raise InputError(f"{show_fact(fact)} cannot be made {str(value).lower()} in this mission")
        machines.update_moods(board)
        return replace(self, facts=frozenset(board.facts))

    def to_document(self) -> dict[str, Any]:
        """A CDF of this state. What Arena has no field for goes in extra keys, which this reader knows."""
        board, document = self._board, copy.deepcopy(dict(self.layout.source))
        scene = document["scene"]
        written = {entry["name"]: entry for entry in scene["required_objects"]}
        names = sorted(fact[1] for fact in self.facts if fact[0] in ("present", "consumed"))
        absent = [entry for name, entry in written.items() if name not in names]
        scene["roomLocation"] = [board.room[AGENT]]
        scene["required_objects"] = [_entry(board, name, written.get(name, {})) for name in names] + absent
        return document


def _entry(board: Board, name: str, written: Mapping[str, Any]) -> dict[str, Any]:
    kind, layout = type_of(name), board.layout
    stated_when_false = {word for word, opposite in OPPOSITES.items() if board.is_(opposite, name)}
    stated_when_false |= {"powered"} if has(name, "powerable") or kind in FUSE_BOXES else set()
    stated_when_false |= {"has_beans"} if kind == "CoffeeMaker_01" else set()
    stated_when_false |= {"awaiting_dispense"} if name in board.holder else set()
    flags = {
        key: board.is_(word, name)
        for key, word in STATE_KEYS.items()
        if board.is_(word, name) or word in stated_when_false
    }
    extras = {
        "isPickedUp": board.held == name,
        "isNear": board.is_("near", name),
        "Removed": board.is_("consumed", name),
        "isEmpty": kind in (*FUSE_BOXES, "Printer_3D", "ColorChangerStation") and name not in layout.stocked,
    }
    flags |= {key: True for key, value in extras.items() if value}
    state: list[dict[str, Any]] = [{key: str(value).lower()} for key, value in flags.items()]
    if has(name, "fillable") or board.liquid(name):
        state.append({"isFilled": str(board.liquid(name)).title()})
    for old in written.get("state") or ():
        state += [{key: old[key]} for key in ("Unique", "text", "circuitId") if key in old]
    colors = board.colors(name)
    return {
        **{key: value for key, value in written.items() if key != "color"},
        "name": name,
        "state": state,
        "location": [{board.holder[name]: "in"}] if name in board.holder else [],
        "roomLocation": [board.room[name]] if name in board.room else [],
        "colors": [] if set(colors) == set(object_types()[kind].colors) else [c.title() for c in colors],
        "guesses": list(layout.guesses.get(name, ())),
    }


def _edit(board: Board, fact: Fact, value: bool) -> bool:
    """Change a fact and whatever follows from it, or return False."""
    word, name = fact[:2]
    if word in ("on", "inside"):
        return _move(board, word, name, fact[2], value)
    if name == AGENT:
        return False
    if word in _POSITIVE_OF:
        word, value = _POSITIVE_OF[word], not value
    if word == "holding" and has(name, "pickupable") and not (value and board.held):
        (board.hold if value else board.detach)(name)
    elif word == "near" and board.base(name) != board.held:
        board.stand(board.room[name if value else AGENT], name if value else None)
    elif word in ("filled", "filled_with") and has(name, "fillable") and set(fact[2:]) <= set(LIQUIDS):
        board.fill(name, (*fact[2:], "water")[0] if value else None)
    elif word == "colored" and value and fact[2] in board.layout.of_type("color"):
        board.paint(name, fact[2:])
    elif word == "switched_on" and (has(name, "toggleable") or type_of(name) == "PortalGenerator"):
        _switch(board, name, value)
    elif word in STATE_KEYS.values() and word != "consumed":
        if word in PROPERTY_OF and not has(name, PROPERTY_OF[word]):
            return False
        board.mark(word, name, value)
    else:
        return False
    return True


def _switch(board: Board, name: str, value: bool) -> None:
    if type_of(name) == LEVER and type_of(board.holder.get(name, "")) in FUSE_BOXES:
        name = board.holder[name]
    if type_of(name) in FUSE_BOXES:
        machines.flip_circuit(board, name)
    else:
        machines.switch(board, name if name in board.layout.mounts else board.layout.machines.get(name, name), value)


def _move(board: Board, word: str, name: str, place: str, value: bool) -> bool:
    if place in board.layout.exits:
        if not value or word == "on" or not (name == AGENT or has(name, "pickupable")):
            return False
        if name == AGENT:
            board.stand(place)
        else:
            board.detach(name)
            board.relocate(name, place)
    elif not value:
        board.detach(name)
    elif has(name, "pickupable") and has(place, "receptacle") and place in board.room:
        if place in board.with_contents(name):
            return False
        board.put(name, place)
    else:
        return False
    return True
