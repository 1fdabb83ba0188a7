import json

import pytest

from groundplan import InputError
from groundplan.worlds import Document, Vocabulary
from groundplan.worlds.kit import SYNONYMS, Journal, Refusal, difference, json_program, listed_steps, transitive

OPEN, SHUT, HELD = ("open", "box"), ("closed", "box"), ("holding", "cup")


def test_a_refusal_becomes_a_failed_outcome():
    outcome = Refusal("it is shut", (OPEN, True), status="BLOCKED").outcome(("take", "cup"))
    assert (outcome.ok, outcome.status, outcome.reason) == (False, "BLOCKED", "it is shut")
    assert (outcome.unmet, outcome.intent, outcome.added) == (((OPEN, True),), ("take", "cup"), ())


def test_a_journal_agrees_with_the_difference_of_the_states():
    journal = Journal()
    for fact, value in (HELD, True), (SHUT, False), (OPEN, True), (HELD, False):
        journal.flipped(fact, value)
    assert journal.take() == difference([SHUT], [OPEN]) == ((OPEN,), (SHUT,))
    assert journal.take() == ((), ())


def test_containment_is_followed_nearest_first_and_round_circles():
    inside = {"pea": ["cup"], "cup": ["box", "tray"], "box": ["room", "pea"], "tray": ["room"], "room": []}
    assert transitive("pea", inside.get) == ["cup", "box", "tray", "room"]


@pytest.mark.parametrize("steps", [[], ["a", {"b": 1}]])
def test_steps_are_found_in_a_list_or_a_result(steps):
    for text in json_program(steps), json.dumps({"id": 1, "actions": steps}):
        assert [step for _, step in listed_steps(Document("p.json", text.encode()), "steps")] == steps


def test_what_holds_no_steps_is_refused_with_its_place():
    with pytest.raises(InputError, match=r"p\.json: expected a list of moves"):
        listed_steps(Document("p.json", b'{"moves": []}'), "a list of moves")


def test_a_synonym_counts_only_for_a_word_that_the_world_has():
    vocabulary = Vocabulary({"inside": 2}, {}, SYNONYMS)
    assert (vocabulary.word("in", 2), vocabulary.word("holds", 1)) == ("inside", None)
