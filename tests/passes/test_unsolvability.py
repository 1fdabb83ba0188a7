"""Each test fails if one check is taken out that keeps an incomplete search from claiming `unsolvable`."""

import pytest

import groundplan
from groundplan.passes import relevance, selection
from groundplan_warehouse import Warehouse
from tests.support import APARTMENT, WAREHOUSE


@pytest.mark.parametrize("limit", ["_MAX_DEPTH", "_MAX_WORK"])
def test_a_relevance_analysis_that_was_cut_short_proves_nothing(monkeypatch, limit):
    monkeypatch.setattr(relevance, limit, 0)
    result = groundplan.plan(APARTMENT, "on(peach, bed)")
    assert result.status == "gave_up"
    assert "cut short" in result.reason


def test_a_relevance_analysis_that_fills_the_stack_proves_nothing(monkeypatch):
    def without_end(*arguments):
        return without_end(*arguments)

    monkeypatch.setattr(relevance.RelevanceAnalysis, "_apply", without_end)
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


SEALING = """
version: 1
world: warehouse
predicates:
  sealed(r): the shutter of r can never be raised again
rules:
  open(here, there): {like: "open(here, there)", requires: not sealed(there)}
  close(here, there): {like: "close(here, there)", effects: sealed(there)}
"""


def test_a_search_that_finds_no_plan_is_no_proof(tmp_path):
    (tmp_path / "rules.yaml").write_text(SEALING)
    options = {"world": Warehouse, "rules": tmp_path / "rules.yaml", "whole_scene": True}
    assert groundplan.plan(WAREHOUSE, "closed(store) then open(store)", **options).status == "gave_up"


def test_an_unknown_mechanism_casts_doubt_only_on_what_depends_on_it(tmp_path):
    (tmp_path / "rules.yaml").write_text("unknown:\n  - {facts: dirty(x), because: dust settles}\n")

    def answer(goal):
        return groundplan.plan(APARTMENT, goal, rules=tmp_path / "rules.yaml")

    assert (answer("dirty(bed)").status, answer("dirty(bed) or holding(sofa)").status) == ("gave_up", "gave_up")
    assert "dust settles" in answer("dirty(bed)").reason
    assert answer("dirty(bed) and holding(sofa)").status == "unsolvable"
    assert "grabbable" in answer("dirty(bed) and holding(sofa)").reason
