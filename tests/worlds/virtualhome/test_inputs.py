"""What users bring, from the public functions to the answer."""

import json

import pytest

import groundplan
from groundplan import InputError
from tests.shared_data import shared_path
from tests.worlds.virtualhome.homes import APARTMENT, edges, node, small_home

TV_ON = ["[Walk] <tv> (21)", "[SwitchOn] <tv> (21)"]


def with_more(nodes, links):
    home = small_home()
    return {"nodes": home["nodes"] + nodes, "edges": home["edges"] + edges(links)}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Watch TV\nI turn it on.\n\n\n[WALK] <television> (1.21)\n[SWITCHON] <television> (1.21)\n",
        "```\nStep 1: <char0> [walk] <tv> (21) [1]\n2. <char0> [switchon] <tv> (21) [2]\n```",
        '{"WALK": ["sofa", "20"], "WALK": ["tv", "21"], "SWITCHON": ["tv", "21"]}',
        json.dumps(["[Find] <TELEVISION> (1)", "[SwitchOn] <television> (1)"], indent=1),
    ],
)
def test_a_program_file_is_judged_however_it_is_spelled_and_saved(text, encoding, tmp_path):
    (tmp_path / "program").write_text(text, encoding, newline="\r\n")
    assert groundplan.validate(small_home(), tmp_path / "program", "switched_on(tv)").passed


def test_a_bar_makes_one_step_of_two_characters():
    home = with_more([node(40, "character")], "40 INSIDE 2")
    for line in "<char0> [walk] <cup> (5)|<char1> [walk] <tv> (21)", "[walk] <cup> (1) | [walk] <tv> (1)":
        verdict = groundplan.validate(home, [line], "near(cup) and inside(character.40, bedroom)")
        assert (verdict.passed, verdict.statuses) == (True, ["ok"])


def test_an_unknown_verb_and_a_far_sofa_are_failed_steps():
    verdict = groundplan.validate(small_home(), [*TV_ON, "[Stir] <cup> (1)"])
    assert verdict.reason.startswith("step 3: unknown verb [Stir]; nearest: Sit")
    verdict = groundplan.validate(small_home(), ["[Sit] <sofa> (20)"])
    assert verdict.reason == "step 1: the agent is not close to sofa.20"


@pytest.mark.parametrize("wrapper", ["%s", '{"graph": %s}', '{"init_unity_graph": %s}', "[%s]", "[true, %s]"])
def test_a_scene_plans_however_it_is_wrapped_spelled_and_saved(wrapper, tmp_path):
    text = json.dumps(small_home(), indent=1).replace('"OFF"', '"off"').replace(": 21,", ': "21",')
    (tmp_path / "scene.json").write_text(wrapper % text, "utf-16", newline="\r\n")
    assert groundplan.plan(tmp_path / "scene.json", "switched_on(tv)").actions == TV_ON


@pytest.mark.parametrize(
    ("nodes", "links"),
    [
        ([node(40, "character")], ""),
        ([node(40, "bedroom", category="Rooms")], ""),
        ([node(40, "curtain"), node(41, "curtain")], "40 INSIDE 41, 41 INSIDE 40"),
        ([], "21 ON 20, 21 ON 24, 21 INSIDE 20, 21 INSIDE 27"),
        ([node(40, "oven", "CAN_OPEN", "HEATED ON"), {"id": 41, "class_name": "x", "bounding_box": None}], ""),
    ],
)
def test_a_quirk_of_the_graph_does_not_stop_a_plan(nodes, links):
    assert groundplan.plan(with_more(nodes, links), "switched_on(tv)").actions == TV_ON


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n".join([json.dumps(small_home())] * 3), "holds 3 scenes; pick one as"),
        (json.dumps(with_more([], "5 ON 99")), "names node 99, which is not in the scene"),
        (json.dumps(with_more([node(5, "bowl")], "")), "id 5 is on two different nodes"),
        (json.dumps(small_home())[:500], "the JSON is cut off"),
    ],
    ids=["several", "edge", "id", "cut"],
)
def test_an_unusable_scene_exits_with_2_and_the_cause(text, message, cli, tmp_path):
    (tmp_path / "scene.json").write_text(text)
    code, _, error = cli("plan", tmp_path / "scene.json", "--goal", "switched_on(tv)")
    assert code == 2
    assert message in error


def test_two_lights_are_two_objects():
    home = with_more([node(40, "lamp", "HAS_SWITCH", "OFF")], "40 INSIDE 3")
    actions = groundplan.plan(home, "count(2, switched_on(lamp))").actions
    assert len({line for line in actions if "SwitchOn" in line}) == 2


def test_a_lamp_is_plugged_in_only_if_it_is_unplugged():
    assert groundplan.plan(small_home(), "switched_on(lamp)").actions[1] == "[PlugIn] <lamp> (22)"
    home = with_more([node(40, "lamp", "HAS_SWITCH HAS_PLUG", "OFF")], "40 INSIDE 3")
    assert groundplan.plan(home, "switched_on(lamp.40)").actions == ["[Walk] <lamp> (40)", "[SwitchOn] <lamp> (40)"]


def test_a_goal_that_is_true_needs_no_step():
    assert groundplan.plan(small_home(), "closed(fridge)").actions == []


@pytest.mark.parametrize(("goal", "reason"), [("dirty(sofa)", "no action makes"), ("holding(sofa)", "grabbable")])
def test_an_impossible_goal_names_the_fact_and_the_reason(goal, reason):
    result = groundplan.plan(small_home(), goal)
    assert result.status == "unsolvable"
    assert "(sofa.20) cannot be reached" in result.reason
    assert reason in result.reason


@pytest.mark.parametrize(("name", "message"), [("bowl", "no 'bowl'; nearest"), ("frige", "nearest: fridge")])
def test_a_missing_object_gets_the_nearest_names(name, message):
    with pytest.raises(InputError, match=message):
        groundplan.plan(small_home(), f"inside(apple, {name})")


def test_the_graph_wins_over_the_object_table():
    home = with_more([node(40, "sofa", "GRABBABLE")], "40 INSIDE 3")
    assert groundplan.plan(home, "holding(sofa)").actions[-1] == "[Grab] <sofa> (40)"


def test_a_plan_goes_round_what_is_avoided_and_starts_after_earlier_steps():
    first = groundplan.plan(APARTMENT, "holding(cupcake)", avoid="grab(cupcake.72)")
    assert first.actions[-1] == "[Grab] <cupcake> (73)"
    assert groundplan.plan(small_home(), "switched_on(tv)", after=["[Walk] <cup> (5)", TV_ON[0]]).actions == TV_ON[1:]


@pytest.mark.parametrize("name", ["and", "a|b", "x-y.z", "café au lait", "a)", "<b>", "Cup"])
def test_any_name_goes_through_a_plan_and_back(name):
    home, goal = with_more([node(40, name, "GRABBABLE")], "40 INSIDE 3"), f'holding("{name}.40") and holding(cup.5)'
    assert groundplan.validate(home, groundplan.plan(home, goal).actions, goal).passed


def test_the_watch_and_help_episodes_own_goal_is_planned():
    result = groundplan.plan(shared_path("virtualhome", "wah/episode_read_book.json"))
    assert result.actions[-1] == "[Sit] <sofa> (95)"
