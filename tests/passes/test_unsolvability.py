"""Each test fails if one check is taken out that keeps an incomplete search from claiming `unsolvable`."""

from dataclasses import replace

import pytest

import groundplan
from groundplan.options import Settings
from groundplan.passes import relevance, selection, slicing
from tests.support import APARTMENT, instance_of


@pytest.mark.parametrize("limit", ["_MAX_DEPTH", "_MAX_WORK"])
def test_a_relevance_analysis_that_was_cut_short_proves_nothing(monkeypatch, limit):
    monkeypatch.setattr(relevance, limit, 0)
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
    instance = instance_of("count(2, on(book, bed))")
    with_unknowns = instance.rules(Settings())
    rules = replace(with_unknowns, unknowns=())

    def is_exhaustive(rules, relaxations):
        return slicing.whole(instance.scene, rules, instance.goal, relaxations).is_exhaustive

    assert is_exhaustive(rules, rules.relaxations)
    assert not is_exhaustive(rules, rules.relaxations[:-1])
    assert not is_exhaustive(with_unknowns, rules.relaxations)
    monkeypatch.setattr(slicing, "_MAX_GOAL_CASES", 1)
    assert not is_exhaustive(rules, rules.relaxations)
