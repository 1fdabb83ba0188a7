import re

import pytest

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.model.formula import FALSE
from groundplan.options import Settings
from groundplan.worlds.virtualhome.sim.unity import UNITY_VERBS
from tests.support import APARTMENT_TASKS
from tests.worlds.virtualhome.homes import APARTMENT, needs_official, small_home

JUDGES = ["builtin", pytest.param("official", marks=needs_official)]
FULL_HANDS = ["[Walk] <table> (4)", "[Grab] <cup> (5)", "[Grab] <knife> (8)", "[Walk] <tv> (21)"]


def test_the_bundled_tasks_get_unity_lines_that_the_graph_simulator_accepts_too():
    results = groundplan.solve(APARTMENT_TASKS, target="unity")
    solved = [result for result in results if result.status == "solved"]
    assert len(solved) >= 8
    refused = [result for result in results if result not in solved and result.id != "impossible"]
    assert all("which Unity does not run" in result.reason for result in refused)
    assert all(re.fullmatch(r"<char0> \[\w+\]( <\w+> \(\d+\))*", line) for one in solved for line in one.actions)
    verdicts = groundplan.score(APARTMENT_TASKS, [result.to_dict() for result in solved])
    assert sum(verdict.passed for verdict in verdicts) == len(solved)


def test_the_overlay_and_the_judge_agree_on_the_verbs():
    settings = Settings.of(target="unity")
    rules = read_scene(APARTMENT, settings).rules(settings).rules.values()
    assert {event[0] for rule in rules if rule.requires != FALSE for event in rule.emits} == UNITY_VERBS


def test_a_hand_is_freed_before_a_switch_is_pressed():
    assert len(groundplan.plan(small_home(), "switched_on(tv)", after=FULL_HANDS).actions) == 1
    actions = groundplan.plan(small_home(), "switched_on(tv)", after=FULL_HANDS, target="unity").actions
    assert any("[PutBack]" in line for line in actions)


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ("clean(cup)", "does it with [Wash], which Unity does not run"),
        ("switched_on(lamp)", "does it with [PlugIn], which Unity does not run"),
        ("on(cup, tv)", "needs surface(tv.21), which is not so; only Unity is so strict"),
        ("inside(knife, cup)", "needs container(cup.5)"),
    ],
)
def test_a_goal_for_the_graph_simulator_alone_says_so(goal, reason):
    result = groundplan.plan(small_home(), goal, target="unity")
    assert result.status == "unsolvable"
    assert reason in result.reason


@pytest.mark.parametrize("simulator", JUDGES)
@pytest.mark.parametrize(
    ("last", "reason"),
    [
        ("[SwitchOn] <tv> (21)", "no free hand"),
        ("[Touch] <tv> (21)", "no free hand"),
        ("[PutBack] <cup> (5) <tv> (21)", "lacks the property SURFACES"),
        ("[PutIn] <cup> (5) <tv> (21)", "lacks the property CONTAINERS"),
        ("[Drop] <cup> (5)", "Unity does not run [Drop]"),
    ],
)
def test_both_judges_enforce_unitys_rules_when_asked(last, reason, simulator):
    assert groundplan.validate(small_home(), [*FULL_HANDS, last], simulator=simulator).executable
    verdict = groundplan.validate(small_home(), [*FULL_HANDS, last], simulator=simulator, target="unity")
    assert verdict.failed_step == 5
    assert reason in verdict.reason


def test_two_characters_may_walk_to_one_object_but_not_both_handle_it():
    program = ["[Walk] <tv> (21)|[Walk] <tv> (21)", "[Touch] <tv> (21)|[Touch] <tv> (21)"]
    assert groundplan.validate(small_home(), program, agents=2).executable
    assert (
        "step 2: two characters handle tv.21"
        in groundplan.validate(small_home(), program, agents=2, target="unity").reason
    )


def test_a_line_that_unity_would_skip_is_pointed_out(caplog):
    groundplan.validate(small_home(), ["<char0> [Walk] <tv> (21)", "[Walk] <cup> (5)"], target="unity")
    assert "step 2: Unity silently skips a line without <charN>" in caplog.text
