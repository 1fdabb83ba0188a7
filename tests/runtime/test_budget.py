import pytest

import groundplan
from groundplan.options import Settings
from groundplan.passes.grounding import ground
from groundplan.passes.slicing import slices
from groundplan.pddl.problem import Problem
from groundplan.planning.compilation import task_to_export
from groundplan.planning.translation import program_of, steps_of
from groundplan.runtime.budget import Budget, BudgetExceededError, Stop, check_time, current_budget
from tests.support import APARTMENT, instance_of

SPENT = Budget(deadline=0)


def first_slice():
    instance = instance_of("on(peach, bed)")
    rules = instance.rules(Settings())
    return next(slices(instance.scene, rules, instance.goal)).task(instance.scene, rules)


def test_inner_work_never_outlasts_the_work_that_asked_for_it():
    with current_budget().limited_to(100, 7).in_force():
        outer = current_budget()
        assert outer.limited_to(1000, None).deadline == outer.deadline
        assert outer.share(0.25).seconds_left <= 25
        assert outer.share(0.25).memory == 7 << 20
    assert current_budget().memory is None


def test_a_search_stops_at_its_number_of_nodes():
    budget = current_budget().for_search(nodes=1)
    budget.count_expansion()
    with pytest.raises(BudgetExceededError) as exceeded:
        budget.count_expansion()
    assert exceeded.value.stop is Stop.NODES


def test_slicing_stops_at_the_deadline():
    with SPENT.in_force(), pytest.raises(BudgetExceededError):
        first_slice()
    check_time()


def test_grounding_that_runs_out_of_time_says_so_and_can_be_tried_again():
    problem = Problem(first_slice())
    with SPENT.in_force(), pytest.raises(BudgetExceededError) as exceeded:
        _ = problem.ground
    assert exceeded.value.stop is Stop.TIME
    assert problem.ground


@pytest.mark.parametrize("dialect", ["strips", "adl"])
def test_rendering_stops_at_the_deadline(dialect):
    problem = Problem(first_slice())
    assert problem.strips  # lowered in time, so that it is rendering that stops
    with SPENT.in_force(), pytest.raises(BudgetExceededError):
        problem.pddl(dialect)


def test_path_finding_stops_at_the_deadline():
    instance, untranslated = (instance_of(None, "mcs/ball_in_chest") for _ in range(2))
    task, attempt = task_to_export(instance, Settings())
    with SPENT.in_force(), pytest.raises(BudgetExceededError):
        program_of(untranslated, steps_of(attempt.plan, task.rules))


@pytest.mark.parametrize("goal", ["on(peach, bed)", "open(closet) then on(peach, bed)"])
def test_running_out_of_time_while_slicing_is_giving_up(goal):
    result = groundplan.plan(APARTMENT, goal, timeout=1e-6)
    assert (result.status, result.reason, type(result.reason)) == ("gave_up", "the time limit was reached", str)


def test_a_task_that_cannot_be_ground_in_time_blames_the_time_and_not_the_nodes(monkeypatch):
    def ground_too_late(task):
        with SPENT.in_force():
            return ground(task)

    monkeypatch.setattr("groundplan.pddl.problem.ground", ground_too_late)
    result = groundplan.plan(APARTMENT, "on(cup, bed)", whole_scene=True, planner="auto:quick")
    assert (result.status, result.reason) == ("gave_up", "the time limit was reached")
