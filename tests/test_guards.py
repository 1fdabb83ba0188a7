"""Each test fails if one check is taken out that keeps a wrong answer from leaving."""

from dataclasses import replace

import pytest

import groundplan
from groundplan import repairing
from groundplan.pddl import regression, selection, slicing
from groundplan.settings import Settings
from groundplan.worlds.virtualhome import team
from tests.support import APARTMENT, mission_of


def test_a_wrong_schedule_for_several_agents_does_not_leave(monkeypatch):
    schedule = team.schedule
    monkeypatch.setattr(team, "schedule", lambda *arguments: schedule(*arguments)[1:])
    with pytest.raises(groundplan.FaultError, match="simulator rejected"):
        groundplan.plan(APARTMENT, "on(peach, bed) and on(magazine, desk)", agents=2)


def test_a_wrong_repair_does_not_leave(monkeypatch):
    monkeypatch.setattr(repairing, "_lead_up", lambda *arguments: [])
    with pytest.raises(groundplan.FaultError, match="simulator rejected"):
        groundplan.repair(APARTMENT, ["[Open] <closet> (140)"])


@pytest.mark.parametrize("limit", ["_MAX_DEPTH", "_MAX_WORK"])
def test_a_relevance_analysis_that_was_cut_short_proves_nothing(monkeypatch, limit):
    monkeypatch.setattr(regression, limit, 0)
    result = groundplan.plan(APARTMENT, "on(peach, bed)")
    assert result.status == "gave_up"
    assert "cut short" in result.reason


def test_a_goal_selection_that_was_cut_short_proves_nothing(monkeypatch):
    # The cheapest alternative clashes with the rest, and the limit falls before the other is tried.
    goal = "open(closet) and (closed(closet) or on(peach, bed))"
    statuses = set()
    for limit in range(1, 12):
        monkeypatch.setattr(selection, "_MAX_WORK", limit)
        statuses.add(groundplan.plan(APARTMENT, goal).status)
    assert statuses == {"gave_up", "solved"}


def test_a_search_is_exhaustive_only_if_nothing_was_left_out(monkeypatch):
    mission = mission_of("count(2, on(book, bed))")
    with_unknowns = mission.rules(Settings())
    rules = replace(with_unknowns, unknowns=())

    def is_exhaustive(rules, liberties):
        return slicing.whole(mission.scene, rules, mission.goal, liberties).is_exhaustive

    assert is_exhaustive(rules, rules.liberties)
    assert not is_exhaustive(rules, rules.liberties[:-1])
    assert not is_exhaustive(with_unknowns, rules.liberties)
    monkeypatch.setattr(slicing, "_MAX_GOAL_CASES", 1)
    assert not is_exhaustive(rules, rules.liberties)
