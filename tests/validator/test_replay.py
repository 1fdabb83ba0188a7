import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.validator.replay import InvalidPlanError, cost_of
from groundplan.validator.tasks import read_task
from tests.validator.tasks import CIRCUIT, ROADS, TWO_LAMPS, trip


def cost(domain, problem, plan):
    task = read_task(Document("d.pddl", domain.encode()), Document("p.pddl", problem.encode()))
    return cost_of(task, [tuple(step.split()) for step in plan.split(",") if step])


def test_derived_predicates_conditional_effects_and_costs():
    assert cost(CIRCUIT, TWO_LAMPS, "flip a,flip b,look,flip b") == 13


def test_lamps_that_only_feed_each_other_are_not_lit():
    assert cost(CIRCUIT, TWO_LAMPS, "flip a,flip b,look,flip a") == 10


def test_a_fact_that_is_deleted_and_added_ends_up_true():
    assert cost(ROADS, trip(2), "drive t0 t0,drive t0 t1") == 2


def test_a_type_may_follow_its_dash_without_a_space():
    assert cost(ROADS.replace("- town", "-town"), trip(2).replace("- town", "-town"), "drive t0 t1") == 1


def test_numeric_fluents():
    domain = """(define (domain tank) (:functions (fuel) (used))
      (:action burn :precondition (>= (fuel) 2) :effect (and (decrease (fuel) 2) (increase (used) (/ (fuel) 2)))))"""
    problem = """(define (problem p) (:domain tank) (:init (= (fuel) 5) (= (used) 0))
      (:goal (< (fuel) 2)) (:metric minimize (used)))"""
    assert cost(domain, problem, "burn,burn") == 4
    with pytest.raises(InvalidPlanError, match="step 3"):
        cost(domain, problem, "burn,burn,burn")


@pytest.mark.parametrize(
    ("plan", "reason"),
    [
        ("flip b,look", r"step 2, \(look\): its precondition does not hold"),
        ("flip a,flip b,look", r"the goal is not met: \(not \(lit far\)\)"),
        ("flip a,look,flip a", r"the goal is not met: \(seen far\)"),
        ("flip far", "far is not of the type switch"),
        ("flip a b", "no action flip of 2"),
    ],
)
def test_a_wrong_plan_is_rejected(plan, reason):
    with pytest.raises(InvalidPlanError, match=reason):
        cost(CIRCUIT, TWO_LAMPS, plan)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("(effort ?s))))", "(effort ?s)))", r"d.pddl, line 10: the bracket of \(:action flip"),
        ("(lit ?m)))))", "(lit ?m))))))", r"d.pddl, line 18: this closing bracket"),
        ("(when (lit ?n)", "(when (lid ?n)", "d.pddl, line 18: unknown predicate 'lid'"),
        ("(seen ?n)))", "(seen ?k)))", r"d.pddl, line 18: unknown variable '\?k'"),
        ("(seen ?n)))", "(lit ?n)))", "d.pddl, line 18: lit is a derived predicate"),
        (":parameters (?s - switch)", ":parameters (?s - swich)", "d.pddl, line 11: unknown type 'swich'"),
        ("(closed ?s) (lit ?m)", "(not (lit ?m))", "d.pddl, line 9: the derived predicate lit depends on its own neg"),
        ("(lit ?m)", "(imply (lit ?m) (seen ?m))", "d.pddl, line 9: the derived predicate lit depends on its own neg"),
        (":precondition", ":precond", "d.pddl, line 17: expected :parameters"),
        ("(:action look", "(:durative-action look", "d.pddl, line 15: :durative-action is not supported"),
        ("(wire near far b)", "(wire near far)", "p.pddl, line 3: wire takes 3"),
        ("(seen far)", "(seen fur)", "p.pddl, line 5: unknown object 'fur'"),
        ("(:domain circuit)", "(:domain blocks)", "p.pddl, line 1: this is a problem of the domain 'blocks'"),
        (TWO_LAMPS, "; nothing", "p.pddl, line 1: the file is empty"),
    ],
)
def test_malformed_pddl_is_refused_with_its_line(right, wrong, message):
    with pytest.raises(InputError, match=message):
        cost(CIRCUIT.replace(right, wrong), TWO_LAMPS.replace(right, wrong), "")


def test_no_lost_word_or_bracket_crashes_the_reader():
    tokens = CIRCUIT.partition("\n")[2].replace("(", " ( ").replace(")", " ) ").split()
    refused = 0
    for place in range(len(tokens)):
        try:
            cost(" ".join(tokens[:place] + tokens[place + 1 :]), TWO_LAMPS, "flip a,flip b,look,flip b")
        except (InputError, InvalidPlanError):
            refused += 1
    assert refused > 0.9 * len(tokens)
