import pytest

import groundplan
from groundplan.deadline import OutOfTimeError, check_time, until
from groundplan.missions import read_mission
from groundplan.pddl.problem import Problem
from groundplan.pddl.slicing import slices
from groundplan.settings import Settings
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
    with until(0), pytest.raises(OutOfTimeError):
        problem.pddl(dialect)


def test_running_out_of_time_while_slicing_is_giving_up():
    result = groundplan.plan(APARTMENT, "on(peach, bed)", timeout=1e-6)
    assert (result.status, result.reason) == ("gave_up", "the time limit was reached")
