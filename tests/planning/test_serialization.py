"""What each part of a staged goal is asked for."""

import pytest

import groundplan
from groundplan.model.formula import show
from groundplan.planning.widening import WideningSearch
from tests.support import APARTMENT


@pytest.fixture
def searched(monkeypatch):
    """The goals that are searched for, in order."""
    goals, solve = [], WideningSearch.solve
    monkeypatch.setattr(
        WideningSearch, "solve", lambda self, scene, goal: goals.append(show(goal)) or solve(self, scene, goal)
    )
    return goals


def test_what_an_earlier_stage_has_settled_stays_out_of_the_last_part(searched):
    goal = "on(plate.30, sofa.89) then on(plate.30, sofa.89) and on(peach.75, sofa.89)"
    assert groundplan.plan(APARTMENT, goal).status == "solved"
    assert searched == ["on(plate.30, sofa.89)", "on(peach.75, sofa.89)"]


def test_a_part_that_would_undo_a_settled_state_is_planned_again_with_it(searched):
    shut_in = "inside(peach.75, closet.140) and closed(closet.140)"
    result = groundplan.plan(APARTMENT, f"{shut_in} then closed(closet.140) and on(peach.75, sofa.89)")
    assert searched[1:] == ["on(peach.75, sofa.89)", "on(peach.75, sofa.89) and closed(closet.140)"]
    assert [line.split()[0] for line in result.actions].count("[Close]") == 2


def test_a_class_is_one_instance_in_all_stages(searched):
    assert groundplan.plan(APARTMENT, "on(plate, sofa.89) then inside(plate, closet.140)").status == "solved"
    plate = searched[0].removeprefix("on(").partition(",")[0]
    assert searched == [f"on({plate}, sofa.89)", f"inside({plate}, closet.140)"]
