"""Which goals are known not to hold at one moment."""

import pytest

from groundplan.model.formula import FALSE, TRUE, Literal, all_of, any_of
from groundplan.worlds.arena.formats.contradictions import is_contradictory

BOWLS = [f"Bowl_01_{number}" for number in range(1, 13)]
HOT_OR_BROKEN = [any_of([Literal(("hot", bowl)), Literal(("broken", bowl))]) for bowl in BOWLS]


def test_a_goal_is_satisfiable_if_only_its_last_choice_is():
    assert not is_contradictory(all_of([*HOT_OR_BROKEN, *(Literal(("cold", bowl)) for bowl in BOWLS)]))


def test_one_clash_refutes_any_number_of_choices():
    assert is_contradictory(all_of([*HOT_OR_BROKEN, *(Literal(("holding", bowl)) for bowl in BOWLS[:2])]))


def test_a_goal_that_is_too_large_to_decide_is_taken_to_be_satisfiable():
    last = [any_of(Literal(("holding", bowl)) for bowl in three) for three in (BOWLS[:3], BOWLS[3:6])]
    assert is_contradictory(all_of(last))
    assert not is_contradictory(all_of([*HOT_OR_BROKEN, *last]))


def test_the_constants():
    assert (is_contradictory(FALSE), is_contradictory(TRUE)) == (True, False)


@pytest.mark.parametrize(("second", "clashes"), [("white", False), ("red", True)])
def test_two_colours_clash_unless_the_type_has_both(second, clashes):
    assert is_contradictory(all_of(Literal(("colored", "CandyBar_01_1", k)) for k in ("blue", second))) == clashes
