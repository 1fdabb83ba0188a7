import re

import pytest

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.model.formula import FALSE
from groundplan.options import Settings
from groundplan.worlds.virtualhome.sim.unity import UNITY_VERBS
from tests.shared_data import shared_path
from tests.support import APARTMENT_TASKS
from tests.worlds.virtualhome.homes import APARTMENT, edges, needs_official, node, small_home

JUDGES = ["builtin", pytest.param("official", marks=needs_official)]
FULL_HANDS = ["[Walk] <table> (4)", "[Grab] <cup> (5)", "[Grab] <knife> (8)", "[Walk] <tv> (21)"]


def home():
    scene = small_home()
    scene["nodes"].append(node(40, "radio", "GRABBABLE HAS_SWITCH CAN_OPEN READABLE", "OFF CLOSED"))
    scene["nodes"].append(node(41, "chest", "CAN_OPEN", "OPEN"))
    scene["edges"] += edges("40 INSIDE 3, 41 INSIDE 3")
    return scene


def program(steps):
    """Lines from text such as "Walk tv|Walk sofa, Touch tv"."""
    ids = {each["class_name"]: each["id"] for each in home()["nodes"]}

    def command(character, verb, *names):
        return f"<char{character}> [{verb}]" + "".join(f" <{name}> ({ids[name]})" for name in names)

    return ["|".join(command(n, *part.split()) for n, part in enumerate(step.split("|"))) for step in steps.split(",")]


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
        ("wearing(shirt)", "does it with [PutOn], which Unity does not run"),
        ("holding(water)", "needs marked_grabbable(water.9), which is not so; only Unity is so strict"),
    ],
)
def test_a_goal_for_the_graph_simulator_alone_says_so(goal, reason):
    result = groundplan.plan(small_home(), goal, target="unity")
    assert result.status == "unsolvable"
    assert reason in result.reason


@pytest.mark.parametrize(("goal", "lacking"), [("on(cup, tv)", "SURFACES"), ("inside(knife, cup)", "CONTAINERS")])
def test_a_place_without_the_property_is_used_on_a_listed_assumption(goal, lacking):
    result = groundplan.plan(small_home(), goal, target="unity")
    assert len(result.actions) == 4
    assert [f"lacks the property {lacking}" in text for text in result.assumptions] == [True]
    assert groundplan.plan(small_home(), goal, target="unity", no_assumptions=True).status == "gave_up"


def test_a_place_with_the_property_is_preferred():
    result = groundplan.plan(small_home(), "on(towel, window) or (on(towel, plate) and open(window))", target="unity")
    assert "<char0> [PutBack] <towel> (16) <plate> (12)" in result.actions
    assert result.assumptions == []


def test_an_apple_goes_on_a_wall_shelf_of_a_real_scene():
    scene = shared_path("virtualhome", "wah/init_graph.json")
    assert groundplan.plan(scene, "on(apple, wallshelf)", target="unity").status == "solved"


@pytest.mark.parametrize(
    ("goal", "expected"),
    [
        ("did(look_at, tv)", "Walk tv, TurnTo tv, LookAt tv"),
        ("sitting(sofa) then did(watch, tv)", "Walk tv, Walk sofa, Sit sofa, Watch tv"),
        ("holding(radio) and switched_on(radio)", "Walk radio, SwitchOn radio, Grab radio"),
        ("did(read, book)", "Walk book, Grab book, Read book"),
        ("closed(chest)", "Walk chest, TurnTo chest, Close chest"),
        ("on(towel, fridge)", "Walk towel, Grab towel, Walk fridge, Put towel fridge"),
    ],
)
def test_plans_keep_to_unitys_rules(goal, expected):
    actions = groundplan.plan(home(), goal, target="unity", optimal=True).actions
    assert ", ".join(" ".join(re.findall(r"[a-zA-Z]+", line)[1:]) for line in actions) == expected


@pytest.mark.parametrize("goal", ["did(watch, cup)", "did(drink, towel)"])
def test_what_only_the_graph_simulator_refuses_is_not_called_impossible(goal):
    result = groundplan.plan(small_home(), goal, target="unity")
    assert result.status == "gave_up"
    assert "the graph simulator, which also judges the plan" in result.reason


@pytest.mark.parametrize("simulator", JUDGES)
@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("Walk table, Grab cup, Grab knife, Walk tv, SwitchOn tv", "no free hand"),
        ("Walk table, Grab cup, Grab knife, Walk tv, Touch tv", "no free hand"),
        ("Walk table, Grab cup, Grab knife, Walk chest, Close chest", "no free hand"),
        ("Walk radio, Grab radio, SwitchOn radio", "is holding radio.40, which in Unity stops [SwitchOn]"),
        ("Walk radio, SwitchOn radio, Grab radio, SwitchOff radio", "is holding radio.40"),
        ("Walk radio, Grab radio, Open radio", "is holding radio.40"),
        ("Walk radio, Open radio, Grab radio, Close radio", "is holding radio.40"),
        ("Walk radio, Grab radio, Walk radio", "is holding radio.40"),
        ("Walk radio, Grab radio, Find radio", "is holding radio.40"),
        ("Walk character", "is its own destination"),
        ("Walk shirt, Grab shirt, PutBack shirt character", "is its own destination"),
        ("Walk water, Grab water", "lacks the property GRABBABLE"),
        ("Walk table, Touch cup", "no earlier step of the agent names cup.5"),
        ("TurnTo tv", "not close to tv.21"),
        ("Walk fridge, TurnTo apple", "inside fridge.6, which is closed"),
        ("Walk sofa, Sit sofa, Watch tv", "no earlier step of the agent names tv.21"),
        ("Walk sofa, Sit sofa, StandUp, LookAt tv", "not close to tv.21"),
        ("Walk painting, Walk sofa, Sit sofa, PointAt painting", "the seat of the agent does not face painting.27"),
        ("Walk radio, Grab radio, Read radio", "is not a book"),
        ("Walk cup, Grab cup, Drop cup", "Unity does not run [Drop]"),
    ],
)
def test_both_judges_enforce_unitys_rules_when_asked(steps, reason, simulator):
    assert groundplan.validate(home(), program(steps), simulator=simulator).executable
    verdict = groundplan.validate(home(), program(steps), simulator=simulator, target="unity")
    assert verdict.failed_step == len(program(steps))
    assert reason in verdict.reason


def test_a_refused_program_is_repaired():
    broken = program("Walk sofa, Sit sofa, Watch tv")
    repaired = groundplan.repair(home(), broken, target="unity")
    assert groundplan.validate(home(), repaired.actions, "did(watch, tv)", target="unity").passed


def test_put_back_to_a_fridge_is_read_as_unity_reads_it(caplog):
    start = "Walk towel, Grab towel, Walk fridge, Open fridge"
    for verb, goal in ("Put", "on(towel, fridge)"), ("putback", "inside(towel, fridge)"):
        assert "as [PutIn]" not in caplog.text
        assert groundplan.validate(home(), program(f"{start}, {verb} towel fridge"), goal, target="unity").passed
    assert "step 5: Unity runs [PutBack] to a cabinet, dishwasher or fridge as [PutIn]" in caplog.text


def test_each_of_two_characters_puts_on_a_fridge_with_put():
    actions = groundplan.plan(home(), "on(towel, fridge) and on(book, fridge)", target="unity", agents=2).actions
    assert re.findall(r"\[Put\w*\]", " ".join(actions)) == ["[Put]", "[Put]"]


@pytest.mark.parametrize(("both", "is_refused"), [("Touch radio|Touch radio", False), ("Open radio|Grab radio", True)])
def test_two_characters_conflict_only_in_opening_closing_and_grabbing(both, is_refused):
    lines = program(f"Walk radio|Walk radio, {both}")
    verdict = groundplan.validate(home(), lines, agents=2, target="unity")
    assert ("step 2: two characters handle radio.40" in (verdict.reason or "")) == is_refused
    assert verdict.executable != is_refused


def test_a_line_that_unity_would_skip_is_pointed_out(caplog):
    groundplan.validate(small_home(), ["<char0> [Walk] <tv> (21)", "[Walk] <cup> (5)"], target="unity")
    assert "step 2: Unity silently skips a line without <charN>" in caplog.text
