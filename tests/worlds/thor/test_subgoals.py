"""ALFRED's `high_pddl` plans as programs, and its goal conditions as partial credit."""

import json

import pytest

import groundplan
from tests.worlds.thor import rooms
from tests.worlds.thor.rooms import act, write_room
from tests.worlds.thor.support import Play, load
from tests.worlds.thor.trials import write_trial


def goto(name):
    return {"action": "GotoLocation", "location": f"loc|{rooms.LOCATIONS[name]}"}


def by_class(text):
    return [{"action": name, "args": classes} for name, *classes in map(str.split, text.split(";"))]


HEAT_AN_EGG = [
    goto(rooms.FRIDGE),
    act("PickupObject", rooms.EGG),
    goto(rooms.MICROWAVE),
    act("HeatObject", rooms.MICROWAVE),
    goto(rooms.FAR_SHELF),
    act("PutObject", rooms.EGG, receptacleObjectId=rooms.FAR_SHELF),
    {"action": "End", "value": 1},
]


@pytest.mark.parametrize("navigation", ["teleport", "steps", "none"])
def test_a_trial_with_only_subgoals_is_its_own_program(tmp_path, navigation):
    plan = {"high_pddl": [{"planner_action": step} for step in HEAT_AN_EGG]}
    trial = write_room(tmp_path, "pick_heat_then_place_in_recep", plan, object_target="Egg")
    verdict = groundplan.validate(trial, trial / "traj_data.json", strict=True, navigation=navigation)
    assert verdict.passed
    fetching = [step.read_as["action"] for step in verdict.steps if json.loads(step.written) == HEAT_AN_EGG[1]]
    assert fetching == ["OpenObject", "PickupObject", "CloseObject"]


def test_a_subgoal_does_not_travel_by_itself(tmp_path):
    trial = write_room(tmp_path, "pick_heat_then_place_in_recep", object_target="Egg")
    assert groundplan.validate(trial, HEAT_AN_EGG[1:]).passed
    assert groundplan.validate(trial, HEAT_AN_EGG[1:], strict=True).failure == "needs visible"


def test_classes_are_read_in_the_goals_favour(tmp_path):
    once = "GotoLocation countertop; PickupObject apple; GotoLocation shelf; PutObject apple shelf"
    trial = write_room(tmp_path, "pick_two_obj_and_place")
    assert groundplan.validate(trial, by_class(f"{once}; {once}; NoOp"), strict=True).passed
    assert groundplan.validate(trial, by_class(once), strict=True).goal_share == 0.5


@pytest.mark.parametrize(
    ("step", "failure"),
    [
        ("BoilObject apple", "unknown verb"),
        ("PickupObject banana", "absent object"),
        ("PutObject egg shelf", "object not held"),
        ("ToggleObject", "wrong number of arguments"),
    ],
)
def test_a_bad_subgoal_fails_in_its_place(tmp_path, step, failure):
    verdict = groundplan.validate(write_room(tmp_path), by_class(f"PickupObject apple; {step}"))
    assert (verdict.failed_step, verdict.failure) == (2, failure)


@pytest.mark.parametrize(
    ("task_type", "params", "shares"),
    [
        (
            "pick_cool_then_place_in_recep",
            {},
            {
                "pick_up Apple:1; put Apple:1 CounterTop": 1 / 3,
                "close Fridge": 2 / 3,
                "pick_up Apple; put Apple CounterTop": 1,
            },
        ),
        (
            "pick_and_place_with_movable_recep",
            {"mrecep_target": "Box"},
            {"pick_up Apple; put Apple Box": 1 / 3, "pick_up Box; put Box CounterTop": 1},
        ),
        (
            "pick_two_obj_and_place",
            {"object_sliced": True},
            {
                "pick_up Knife; slice Apple; put Knife Pan": 2 / 4,
                "pick_up AppleSliced; put AppleSliced CounterTop": 3 / 4,
                "pick_up AppleSliced:1; put AppleSliced:1 CounterTop:1": 3 / 4,
            },
        ),
        (
            "look_at_obj_in_light",
            {"toggle_target": "DeskLamp", "object_sliced": True},
            {"switch_on DeskLamp": 1 / 3, "pick_up Knife; slice Apple": 2 / 3},
        ),
    ],
)
def test_partial_credit_is_the_share_of_alfreds_goal_conditions(tmp_path, task_type, params, shares):
    trial = write_trial(tmp_path, task_type, **params)
    play, episode, program = Play(load(trial)), groundplan.Episode(trial), []
    for text, share in shares.items():
        program += play.steps(text)
        assert [episode.step(step).progress for step in play.steps(text)][-1] == pytest.approx(share)
        assert groundplan.validate(trial, program).goal_share == round(share, 4)
