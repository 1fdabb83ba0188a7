from dataclasses import replace

import pytest

import groundplan
from groundplan.instances.reading import read_instance
from groundplan.model.formula import show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.planning.tidiness import one_job_at_a_time
from groundplan.validation.replay import Run
from tests.support import APARTMENT

TIDY = Settings(tidy=True)


def verbs(actions):
    return [action["action"] if isinstance(action, dict) else action.split()[0] for action in actions]


def run_of(scene, goal):
    return Run(read_instance(scene, goal, TIDY), "builtin")


def test_the_tap_is_turned_off_before_the_delivery():
    goal = "rinsed(Plate) and on(Plate, CounterTop)"
    assert "ToggleObjectOff" not in verbs(groundplan.plan("thor/kitchen", goal).actions)
    assert verbs(groundplan.plan("thor/kitchen", goal, tidy=True).actions) == [
        *("PickupObject", "PutObject", "ToggleObjectOn", "ToggleObjectOff", "PickupObject", "PutObject")
    ]


def test_a_door_is_open_for_as_short_a_time_as_it_can_be():
    actions = verbs(groundplan.plan(APARTMENT, "inside(peach, fridge)", tidy=True).actions)
    assert actions[actions.index("[Open]") :][:3] == ["[Open]", "[PutIn]", "[Close]"]


def test_what_the_goal_asks_to_have_open_stays_open():
    assert verbs(groundplan.plan("thor/kitchen", "open(Fridge)", tidy=True).actions) == ["OpenObject"]


@pytest.mark.parametrize(
    ("scene", "goal"),
    [
        (APARTMENT, "inside(peach, fridge) and on(plate, bed)"),
        ("thor/kitchen", "cooled(Mug) and clean(Plate) and on(Mug, CounterTop)"),
        ("arena/heat_and_deliver", None),
        ("mcs/traversal", None),
    ],
)
def test_at_every_step_the_expert_gives_the_rest_of_the_demonstration(scene, goal):
    run, actions = run_of(scene, goal), groundplan.plan(scene, goal, tidy=True).actions
    for number, action in enumerate(actions):
        assert plan_instance(run.from_here(), TIDY).actions == actions[number:]
        assert run.step(action).ok
    assert plan_instance(run.from_here(), TIDY).actions == []


def test_after_a_detour_the_expert_closes_what_the_agent_opened():
    run = run_of("thor/kitchen", "holding(Plate)")
    run.play(groundplan.plan("thor/kitchen", "open(Fridge) and holding(Plate)").actions)
    assert plan_instance(run.from_here(), replace(TIDY, tidy=False)).actions == []
    assert verbs(plan_instance(run.from_here(), TIDY).actions) == ["CloseObject"]


def test_the_whole_scene_is_left_tidy_too():
    assert verbs(groundplan.plan("thor/kitchen", "rinsed(Plate)", tidy=True, whole_scene=True).actions)[-1:] == [
        "ToggleObjectOff"
    ]


def test_a_plan_that_cannot_be_tidy_says_so(caplog):
    result = groundplan.plan("thor/kitchen", "rinsed(Plate)", tidy=True, avoid="switch_off", timeout=4)
    assert verbs(result.actions)[-1] == "ToggleObjectOn"
    assert "no plan was found that also puts back switched_off(" in caplog.text


@pytest.mark.parametrize(
    "goal",
    [
        "on(apple, bed) and on(plum, bed) and on(peach, bed)",
        "inside(apple, garbagecan) and inside(plum, garbagecan) and closed(garbagecan)",
    ],
)
def test_nothing_is_carried_away_from_where_it_is_to_go(goal):
    actions = [action.split() for action in groundplan.plan(APARTMENT, goal, tidy=True).actions]
    destination, in_hand, is_there = next(words[-1] for words in actions if words[0].startswith("[Put")), 0, False
    for verb, *_, last in actions:
        in_hand += (verb == "[Grab]") - verb.startswith("[Put")
        if verb == "[Walk]":
            assert not (is_there and in_hand)
            is_there = last == destination


@pytest.mark.parametrize(
    ("second", "first_job"),
    [
        ("clean(plate.30) and on(plate.30, sofa.89)", "inside(peach.75, closet.140)"),
        ("clean(plate.30) and on(plate.31, sofa.89)", "inside(peach.75, closet.140) and clean(plate.30)"),
    ],
)
def test_a_state_begins_a_job_only_if_its_object_is_also_to_be_placed(second, first_job):
    goal = read_instance(APARTMENT, f"inside(peach.75, closet.140) and {second}", TIDY).goal
    staged = one_job_at_a_time(goal, about_agent=())
    assert (show(staged.first), staged.rest) == (first_job, goal)
