"""What both judges offer around the verbs."""

import pytest

from groundplan.worlds.virtualhome.sim.official import OfficialSimulator
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from tests.worlds.virtualhome.homes import APARTMENT, edges, needs_official, node, read_file, read_value, small_home
from tests.worlds.virtualhome.walks import random_walk

pytestmark = pytest.mark.parametrize("judge", [GraphSimulator, pytest.param(OfficialSimulator, marks=needs_official)])


def home_with(nodes=(), more_edges=""):
    home = small_home()
    return read_value({"nodes": [*home["nodes"], *nodes], "edges": home["edges"] + edges(more_edges)})


def test_an_outcome_lists_the_event_and_the_changes(judge):
    simulator = judge(home_with())
    simulator.step("[Walk] <cup> (5)")
    outcome = simulator.step("<char0> [grab] <cup> (1.5)")
    assert (outcome.status, outcome.events) == ("ok", (("grab", "cup.5"),))
    assert outcome.added == (("holding_right", "cup.5"),)
    assert outcome.removed == (("on", "cup.5", "table.4"),)


def test_the_changes_of_each_step_account_for_all_the_facts(judge):
    simulator = judge(home_with())
    facts = set(simulator.facts())
    for _, outcome in random_walk(simulator, seed=1, steps=150):
        assert facts.issuperset(outcome.removed) and facts.isdisjoint(outcome.added)
        facts = facts.difference(outcome.removed).union(outcome.added)
        assert sorted(facts) == simulator.facts()
    assert all(map(simulator.holds, facts))


def test_copies_and_snapshots_go_their_own_way_and_remember_where_things_came_from(judge):
    start = home_with()
    simulator = judge(start)
    simulator.step("[Walk] <cup> (5)")
    simulator.step("[Grab] <cup> (5)")
    forks = [simulator.copy(), judge(simulator.snapshot())]
    simulator.step("[Drop] <cup> (5)")
    for fork in forks:
        assert fork.step("[PutObjBack] <cup> (5)").ok
        assert fork.holds(("on", "cup.5", "table.4"))
    assert not simulator.holds(("on", "cup.5", "table.4"))
    assert start.facts() == home_with().facts()


def test_two_characters_act_at_once_and_all_or_nothing(judge):
    simulator = judge(home_with([node(30, "character")], "30 INSIDE 3"))
    assert simulator.step("[Walk] <cup> (5)|[Walk] <shirt> (23)").ok
    failed = simulator.step("<char0> [Grab] <cup> (5)|<char1> [Grab] <knife> (8)")
    assert not failed.ok and not failed.unmet
    assert not simulator.holds(("holding", "cup.5"))
    assert "two things to do at once" in simulator.step("<char1> [Grab] <shirt> (23)|<char1> [Sleep]").reason
    assert simulator.step("<char1> [Grab] <shirt> (23)").ok
    assert simulator.step("<char1> [PutOn] <shirt> (23)").ok
    assert simulator.holds(("on", "shirt.23", "character.30"))
    assert not simulator.step("[PutOff] <shirt> (23)").ok
    assert simulator.step("<char1> [PutOff] <shirt> (23)").ok


@pytest.mark.parametrize("step", ["[Walk] <a> (40)", "[Find] <a> (42)", "[Watch] <a> (40)", "[Watch] <a> (42)"])
def test_an_object_in_a_cycle_or_in_no_room_fails_the_step(judge, step):
    lost = [node(node_id, "curtain", "LOOKABLE") for node_id in (40, 41, 42)]
    assert not judge(home_with(lost, "40 INSIDE 41, 41 INSIDE 40")).step(step).ok


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("[Stir] <cup> (5)", "unknown verb"),
        ("[Walk] <cup> (99)", "no node 99"),
        ("<char1> [Walk] <cup> (5)", "only one character"),
        ("", "empty"),
        ({"action": "Walk"}, "expected a line"),
    ],
)
def test_a_malformed_step_fails_without_raising(judge, action, reason):
    assert reason in judge(home_with()).step(action).reason


def test_a_state_unknown_to_the_simulator_survives_a_step(judge):
    simulator = judge(home_with([node(40, "pan", states="HEATED DIRTY")], "40 INSIDE 2"))
    assert simulator.step("[Walk] <pan> (40)").ok and simulator.step("[Wash] <pan> (40)").ok
    assert simulator.snapshot().nodes[40].states == {"HEATED", "CLEAN"}


def test_an_earlier_seat_does_not_count_when_the_present_one_is_picked_up(judge):
    simulator = judge(read_file(APARTMENT))
    for step in "Walk sofa 89", "Sit sofa 89", "StandUp", "Walk chair 78", "Sit chair 78", "Grab chair 78":
        verb, *thing = step.split()
        assert simulator.step(f"[{verb}]" + (" <{}> ({})".format(*thing) if thing else "")).ok
    assert simulator.holds(("seated",)) and simulator.holds(("on", "agent", "sofa.89"))
    assert not simulator.holds(("sitting", "sofa.89")) and not simulator.holds(("sitting", "chair.78"))
    assert all(simulator.step(line).ok for line in ("[StandUp]", "[Walk] <sofa> (89)", "[Sit] <sofa> (89)"))
    assert simulator.holds(("sitting", "sofa.89"))
