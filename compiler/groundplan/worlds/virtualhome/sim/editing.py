"""Makes facts in goal words true or false in a scene graph, with no action, and keeps the graph plausible.

A state replaces its opposite. An object that is given a place leaves its former place, and what it carries moves to
the new room with it. One change can therefore undo another, so the changes are made in a fixed order, made again, and
checked at the end.
"""

from collections.abc import Iterable
from itertools import filterfalse
from typing import NoReturn

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.kit import transitive
from groundplan.worlds.virtualhome.sim import words
from groundplan.worlds.virtualhome.sim.draft import Draft

# Named hands are filled before "either hand", and nearness is set once everything has moved.
_PHASE = {"holding": 1, "near": 2, "next_to": 2}


def edit(draft: Draft, added: Iterable[Fact], removed: Iterable[Fact]) -> None:
    added, removed = list(added), list(removed)
    for fact in added + removed:
        _check(draft, fact)
    editor = _Editor(draft)
    for fact in removed:
        editor.make_false(fact, removed)
    in_order = sorted(added, key=lambda fact: _PHASE.get(fact[0], 0))
    for fact in filterfalse(draft.holds, in_order):
        editor.make_true(fact)
    if not removed and all(map(draft.holds, added)):
        return
    # Again, because a move may undo an earlier addition that was true of the old place.
    for fact in filterfalse(draft.holds, in_order):
        editor.make_true(fact)
    for fact in removed:  # an addition may have brought one back
        editor.make_false(fact, removed)
    for fact in filterfalse(draft.holds, added):
        _refuse(fact, "another of the changes contradicts it")


def _check(draft: Draft, fact: Fact) -> None:
    word, *names = fact
    if word not in words.WORDS:
        _refuse(fact, f"unknown word {word!r}{suggest(word, words.WORDS)}")
    if of_agent := words.CHARACTER_WORDS.get(word):
        _refuse(fact, f"only the first character's hands and posture can, by {of_agent}")
    if len(names) != words.WORDS[word]:
        _refuse(fact, f"{word} takes {words.WORDS[word]} object(s)")
    for name in names:
        if name not in draft.ids:
            _refuse(fact, f"the scene has no {name}{suggest(name, draft.ids)}")


def _refuse(fact: Fact, cause: str) -> NoReturn:
    raise InputError(f"{show_fact(fact)} cannot be set: {cause}")


class _Editor:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._moved: set[int] = set()

    def make_false(self, fact: Fact, removed: list[Fact]) -> None:
        draft, agent = self._draft, self._draft.agent
        if not draft.holds(fact):
            return
        word, objects = self._read(fact)
        if word in words.STATE_WORDS:
            draft.leave_states(objects[0], words.STATE_WORDS[word])
            opposite = words.OPPOSITE[words.STATE_WORDS[word]]
            if (words.WORD_OF_STATE[opposite], fact[1]) not in removed:
                draft.enter_state(objects[0], opposite)
        elif word in words.EDGE_WORDS:
            draft.unlink(objects[0], words.EDGE_WORDS[word], objects[1])
        elif word in words.POSTURE_WORDS:
            draft.leave_states(agent, words.POSTURE_WORDS[word])
        elif word in words.RESTING_WORDS:
            draft.leave_states(agent, words.RESTING_WORDS[word])
            draft.unlink(agent, "ON", objects[0])
        elif word == "wearing":
            draft.unlink(objects[0], "ON", agent)
            draft.forget(objects[0])
        else:  # held, in either hand or in a named one
            draft.set_down(agent, objects[0])

    def make_true(self, fact: Fact) -> None:
        """For a fact that is false."""
        draft, agent = self._draft, self._draft.agent
        word, objects = self._read(fact)
        if word in words.STATE_WORDS:
            draft.enter_state(objects[0], words.STATE_WORDS[word])
        elif word in words.POSTURE_WORDS:
            draft.enter_state(agent, words.POSTURE_WORDS[word])
        elif word in words.RESTING_WORDS:
            draft.enter_state(agent, words.RESTING_WORDS[word])
            self._place(fact, agent, "ON", objects[0])
            draft.note_present_seat(agent, objects[0])
        elif word in ("on", "inside"):
            self._place(fact, objects[0], words.EDGE_WORDS[word], objects[1])
        elif word == "wearing":
            self._place(fact, objects[0], "ON", agent)
        elif word == "next_to":
            draft.bring_close(objects[0], objects[1:])
        elif word in words.EDGE_WORDS:
            draft.link(objects[0], words.EDGE_WORDS[word], objects[1])
        else:
            self._hand_over(fact, objects[0])

    def _read(self, fact: Fact) -> tuple[str, list[int]]:
        """The word and its nodes. `near` and `facing` become the words for their edges, with the agent first."""
        word, objects = fact[0], [self._draft.ids[name] for name in fact[1:]]
        if word in ("near", "facing"):
            return words.WORD_FOR_ANYONE[word], [self._draft.agent, *objects]
        return word, objects

    def _hand_over(self, fact: Fact, thing: int) -> None:
        draft, agent = self._draft, self._draft.agent
        self._move(fact, thing, agent)
        hand = words.AGENT_EDGE_WORDS.get(fact[0]) or draft.free_hand(agent)
        if hand is None or draft.targets(agent, hand):
            _refuse(fact, "the agent has no hand free for it")
        draft.link(agent, hand, thing)

    def _place(self, fact: Fact, thing: int, relation: str, place: int) -> None:
        self._move(fact, thing, place)
        self._draft.link(thing, relation, place)

    def _move(self, fact: Fact, thing: int, place: int) -> None:
        """Take a thing from where it was, and bring it and its load to the place's room."""
        draft = self._draft
        if thing in draft.rooms or thing == place:
            _refuse(fact, f"{draft.names[thing]} cannot be put there")
        load, room = self._load(thing), draft.room_of(place)
        if thing not in self._moved:  # only once, so that an edit can give one object two places
            self._moved.add(thing)
            for relation in ("ON", "INSIDE"):
                draft.unlink_targets(thing, relation)
            for hand in words.HANDS:
                for holder in draft.sources(thing, hand):
                    draft.unlink(holder, hand, thing)
            draft.isolate(thing, "CLOSE")
            draft.bring_close(thing, load[1:])
            draft.forget(thing)
        if place not in draft.rooms:
            draft.bring_close(thing, [place])
        if room is not None:
            for item in load:
                for old in draft.rooms.intersection(draft.targets(item, "INSIDE")) - {room}:
                    draft.unlink(item, "INSIDE", old)
                draft.link(item, "INSIDE", room)

    def _load(self, thing: int) -> list[int]:
        """The thing, then whatever is on it, in it or in its hands, at any depth."""
        draft = self._draft

        def carried_by(item: int) -> list[int]:
            carried = draft.sources(item, "ON") + draft.sources(item, "INSIDE") + draft.held_by(item)
            return [node for node in carried if node not in draft.rooms]

        return [thing, *transitive(thing, carried_by)]
