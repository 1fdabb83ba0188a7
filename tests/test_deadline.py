import pytest

import groundplan
from groundplan.deadline import OutOfTimeError, check_time, until
from groundplan.missions import read_mission
from groundplan.pddl.problem import Problem
from groundplan.pddl.slicing import slices
from groundplan.pipeline import solved_slice
from groundplan.search import steps_of
from groundplan.settings import Settings
from groundplan.vouching import program_of
from tests.support import APARTMENT


def first_slice():
    mission = read_mission(APARTMENT, "on(peach, bed)", Settings())
    return next(slices(mission.scene, mission.rules(Settings()), mission.goal))


def test_slicing_stops_at_the_deadline():
    with until(0), pytest.raises(OutOfTimeError):
        first_slice()
    check_time()


@pytest.mark.parametrize("dialect", ["strips", "adl"])
def test_rendering_stops_at_the_deadline(dialect):
    problem = Problem(first_slice())
    assert problem.strips  # lowered in time, so that it is rendering that stops
    with until(0), pytest.raises(OutOfTimeError):
        problem.pddl(dialect)


def test_path_finding_stops_at_the_deadline():
    mission = read_mission("mcs/ball_in_chest", None, Settings())
    rules = mission.rules(Settings())
    steps = steps_of(solved_slice(mission, rules, Settings()).plan, rules)
    with until(0), pytest.raises(OutOfTimeError):
        program_of(mission, steps)


def test_running_out_of_time_while_slicing_is_giving_up():
    result = groundplan.plan(APARTMENT, "on(peach, bed)", timeout=1e-6)
    assert (result.status, result.reason) == ("gave_up", "the time limit was reached")
