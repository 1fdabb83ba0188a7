"""Each way out for a program is given a wrong one, and must stop it."""

import pytest

import groundplan
from groundplan.planning import repair
from groundplan.planning.agents import coordination
from groundplan.planning.translation import steps_of
from tests.support import APARTMENT


def test_a_plan_that_the_simulator_rejects_is_a_loud_fault(monkeypatch, cli):
    monkeypatch.setattr("groundplan.planning.pipeline.steps_of", lambda plan, rules: steps_of(plan[1:], rules))
    code, out, err = cli("plan", APARTMENT, "--goal", "open(closet)")
    assert (code, out) == (4, "")
    assert "BUG" in err


def test_a_wrong_schedule_for_several_agents_does_not_leave(monkeypatch):
    schedule = coordination.schedule
    monkeypatch.setattr(coordination, "schedule", lambda *arguments: schedule(*arguments)[1:])
    with pytest.raises(groundplan.FaultError, match="simulator rejected"):
        groundplan.plan(APARTMENT, "on(peach, bed) and on(magazine, desk)", agents=2)


def test_a_wrong_repair_does_not_leave(monkeypatch):
    monkeypatch.setattr(repair, "_lead_up", lambda *arguments: [])
    with pytest.raises(groundplan.FaultError, match="simulator rejected"):
        groundplan.repair(APARTMENT, ["[Open] <closet> (140)"])
