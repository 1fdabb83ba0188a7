"""Makes goal-word facts true or false in a scene graph, keeping it one that a home could be in.

A state displaces its opposite, and a thing that is given a place leaves the one that it had.
"""

from collections.abc import Iterable

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.words import (
    AGENT_EDGE_WORDS,
    CHARACTER_WORDS,
    EDGE_WORDS,
    HANDS,
    OPPOSITE,
    POSTURE_WORDS,
    RESTING_WORDS,
    STATE_WORDS,
    WORDS,
)

# Named hands are filled before "either hand", and nearness is set once everything has moved.
_TURN = {"holding": 1, "near": 2, "next_to": 2}


def edit(draft: Draft, added: Iterable[Fact], removed: Iterable[Fact]) -> None:
    added, removed = list(added), list(removed)
    for fact in added + removed:
        _check(draft, fact)
    editor = _Editor(draft)
    for fact in removed:
        editor.make_false(fact, removed)
    # Twice, because a move may undo an earlier addition that was true of the old place.
    for fact in sorted(added, key=lambda fact: _TURN.get(fact[0], 0)) * 2:
        editor.make_true(fact)
    for fact in removed:  # an addition may have brought one back
        editor.make_false(fact, removed)
    for fact in added:
        if not draft.holds(fact):
            raise InputError(f"{show_fact(fact)} cannot be set: another of the changes contradicts it")


def _check(draft: Draft, fact: Fact) -> None:
    word, *names = fact
    problem = f"{show_fact(fact)} cannot be set"
    if word not in WORDS:
        raise InputError(f"{problem}: unknown word {word!r}{suggest(word, WORDS)}")
    if word in CHARACTER_WORDS:
        raise InputError(f"{problem}: only the first character's hands and posture can, by {CHARACTER_WORDS[word]}")
    if len(names) != WORDS[word]:
        raise InputError(f"{problem}: {word} takes {WORDS[word]} object(s)")
    for name in names:
        if name not in draft.ids:
            raise InputError(f"{problem}: the scene has no {name}{suggest(name, draft.ids)}")


class _Editor:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._moved: set[int] = set()

    def make_false(self, fact: Fact, removed: list[Fact]) -> None:
        draft, agent, word = self._draft, self._draft.agent, fact[0]
        if not draft.holds(fact):
            return
        objects = [draft.ids[name] for name in fact[1:]]
        if word in STATE_WORDS:
            state, opposite = STATE_WORDS[word], OPPOSITE[STATE_WORDS[word]]
            draft.set_states(objects[0], draft.nodes[objects[0]].states - {state})
            if draft.state_facts(objects[0], [opposite])[0] not in removed:
                draft.enter_state(objects[0], opposite)
        elif word in EDGE_WORDS:
            draft.unlink(objects[0], EDGE_WORDS[word], objects[1])
        elif word in POSTURE_WORDS:
            draft.set_states(agent, draft.nodes[agent].states - {POSTURE_WORDS[word]})
        elif word in RESTING_WORDS:
            draft.set_states(agent, draft.nodes[agent].states - {RESTING_WORDS[word]})
            draft.unlink(agent, "ON", objects[0])
        elif word in ("near", "facing"):
            draft.unlink(agent, AGENT_EDGE_WORDS[word], objects[0])
        else:
            if word == "wearing":
                draft.unlink(objects[0], "ON", agent)
            else:
                draft.let_go(agent, objects[0])
            draft.forget(objects[0])

    def make_true(self, fact: Fact) -> None:
        draft, agent, word = self._draft, self._draft.agent, fact[0]
        objects = [draft.ids[name] for name in fact[1:]]
        if draft.holds(fact):
            return
        if word in STATE_WORDS:
            draft.enter_state(objects[0], STATE_WORDS[word])
        elif word in POSTURE_WORDS:
            draft.enter_state(agent, POSTURE_WORDS[word])
        elif word in RESTING_WORDS:
            draft.enter_state(agent, RESTING_WORDS[word])
            self._place(fact, agent, "ON", objects[0])
        elif word in ("on", "inside"):
            self._place(fact, objects[0], EDGE_WORDS[word], objects[1])
        elif word == "wearing":
            self._place(fact, objects[0], "ON", agent)
        elif word == "next_to":
            draft.bring_close(objects[0], objects[1:])
        elif word == "near":
            draft.bring_close(agent, objects)
        elif word == "facing":
            draft.link(agent, "FACING", objects[0])
        elif word in EDGE_WORDS:
            draft.link(objects[0], EDGE_WORDS[word], objects[1])
        else:
            self._hand_over(fact, objects[0])

    def _hand_over(self, fact: Fact, thing: int) -> None:
        draft, agent = self._draft, self._draft.agent
        self._move(fact, thing, agent)
        hand = AGENT_EDGE_WORDS.get(fact[0]) or draft.free_hand(agent)
        if hand is None or draft.targets(agent, hand):
            raise InputError(f"{show_fact(fact)} cannot be set: the agent has no hand free for it")
        draft.link(agent, hand, thing)

    def _place(self, fact: Fact, thing: int, relation: str, place: int) -> None:
        self._move(fact, thing, place)
        self._draft.link(thing, relation, place)

    def _move(self, fact: Fact, thing: int, place: int) -> None:
        """Take a thing from where it was, and bring it and its load to the place's room."""
        draft = self._draft
        if thing in draft.rooms or thing == place:
            raise InputError(f"{show_fact(fact)} cannot be set: {draft.names[thing]} cannot be put there")
        load, room = self._load(thing), draft.room_of(place)
        if thing not in self._moved:
            self._moved.add(thing)
            for relation in ("ON", "INSIDE"):
                draft.unlink_targets(thing, relation)
            for hand in HANDS:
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
        draft, load, seen = self._draft, [thing], {thing, *self._draft.rooms}
        for item in load:
            for carried in draft.sources(item, "ON") + draft.sources(item, "INSIDE") + draft.held_by(item):
                if carried not in seen:
                    seen.add(carried)
                    load.append(carried)
        return load
