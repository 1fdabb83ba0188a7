"""A goal in PDDL means what its twin in the goal language does."""

import re

import pytest

from groundplan import InputError
from groundplan.goals.pddl_syntax import is_pddl
from tests.support import instance_of

HOME = instance_of(None)
STORED = "inside(peach, fridge) and closed(fridge)"


@pytest.mark.parametrize(
    ("pddl", "twin"),
    [
        ("(and (inside peach fridge) (closed fridge))", STORED),
        ("; why\n(:goal (AND(inside peach fridge)\n (closed fridge)))", STORED),
        ("(define (problem p) (:init (open fridge)) (:goal (and (inside peach fridge) (closed fridge))))", STORED),
        (["(inside peach fridge)", "(closed fridge)"], STORED),
        ("(switched-on tv-98)", "switched_on(tv.98)"),
        ("(not (is-open fridge))", "not open(fridge)"),
        ("(not (and (seated) (near tv)))", "not (seated and near(tv))"),
        ("(imply (open fridge.5) (or (seated) (near tv)))", "not open(fridge.5) or seated or near(tv)"),
        ("(forall (?p - plate) (on ?p bed))", "all(on(plate, bed))"),
        ("(exists (?p - plate) (and (clean ?p) (holding ?p)))", "clean(plate) and holding(plate)"),
        ("(and)", "true"),
    ],
)
def test_both_syntaxes_give_one_formula(pddl, twin):
    assert HOME.with_goal(pddl).goal == HOME.with_goal(twin).goal


def test_a_goal_file_may_be_fenced(tmp_path):
    (tmp_path / "goal").write_text("```pddl\n(and (inside peach fridge) (closed fridge))\n```\n")
    assert HOME.with_goal(tmp_path / "goal").goal == HOME.with_goal(STORED).goal


@pytest.mark.parametrize(
    "text",
    ["(open(fridge))", "(seated or near(tv))", "(not seated)", "(not (seated and near(tv)))", "(not (not seated))"],
)
def test_the_goal_language_in_brackets_is_not_taken_for_pddl(text):
    assert not is_pddl(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(and (open fridge)", "column 1: this '(' is never closed"),
        ("(open fridge))", "column 14: this ')' closes nothing"),
        ("(and (open frige))", "column 12: the scene has no 'frige'; nearest: fridge"),
        ("(and (opn fridge))", "column 6: unknown word 'opn'"),
        ("(open ?x)", "column 7: no quantifier declares ?x"),
        ("(exists (?x) (open ?x))", "column 9: ?x needs a class"),
        ("(and open fridge)", "column 6: expected a condition"),
        ("(and " * 99, "nested deeper than the limit"),
    ],
)
def test_an_error_names_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        HOME.with_goal(text)
