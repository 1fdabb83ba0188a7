import json

import pytest

from groundplan.errors import InputError
from groundplan.worlds.thor.formats.metadata import write_metadata
from tests.worlds.thor.support import Play, is_met, load

TYPES = "CounterTop CounterTop Fridge Microwave Box DeskLamp Apple Apple Knife Pot Potato Pan"
IDS = [f"{kind}|-0{n % 10}.50|+0{n // 10}.90|+02.00" for n, kind in enumerate(TYPES.split())]
IDS += ["Sink|+05.00|+00.90|+00.00|SinkBasin", "Faucet|+05.10|+01.00|+00.00"]
APPLE, FRIDGE = IDS[6], IDS[2]


def write_trial(folder, task_type, steps=(), **params):
    problem = (
        f"(define (problem p) (:objects agent1 - agent Apple - object {' - object '.join(IDS)} - object "
        f"loc|1|-2|0|30 - location) (:init (inReceptacle {APPLE} {FRIDGE})) (:goal (and)))"
    ).replace(" - ", " ~ ")
    for character, escape in {"|": "_bar_", "-": "_minus_", "+": "_plus_", ".": "_dot_", "~": "-"}.items():
        problem = problem.replace(character, escape)
    (folder / "initial_state.pddl").write_text(problem)
    trial = {
        "task_type": task_type,
        "pddl_params": {"object_target": "Apple", "parent_target": "CounterTop", **params},
        "scene": {"floor_plan": "FloorPlan0", "dirty_and_empty": "clean" in task_type},
        "plan": {"low_actions": [{"api_action": step} for step in steps]},
    }
    (folder / "traj_data.json").write_text(json.dumps(trial))
    return folder / "traj_data.json"


DELIVER = "pick_up Apple; put Apple CounterTop"
TASKS = [
    ("pick_and_place_simple", {}, "pick_up Apple", "put Apple CounterTop:1"),
    ("pick_and_place_simple", {"object_target": "Pot"}, "pick_up Potato", "put Potato CounterTop"),
    (
        "pick_and_place_simple",
        {"object_sliced": True},
        f"{DELIVER}; pick_up Knife",
        "slice Apple",
    ),
    (
        "pick_two_obj_and_place",
        {},
        f"{DELIVER}; pick_up Apple:1; put Apple:1 CounterTop:1",
        "pick_up Apple; put Apple CounterTop:1",
    ),
    ("look_at_obj_in_light", {"toggle_target": "DeskLamp"}, "pick_up Apple", "switch_on DeskLamp"),
    (
        "pick_and_place_with_movable_recep",
        {"mrecep_target": "Box"},
        f"{DELIVER}; pick_up Apple:1; put Apple:1 Box",
        "pick_up Box; put Box CounterTop",
    ),
    (
        "pick_cool_then_place_in_recep",
        {},
        f"open Fridge; {DELIVER}",
        f"pick_up Apple; put Apple Fridge; close Fridge; {DELIVER}",
    ),
    (
        "pick_heat_then_place_in_recep",
        {},
        "pick_up Apple:1; put Apple:1 CounterTop; pick_up Apple; open Microwave; put Apple Microwave;"
        "close Microwave; switch_on Microwave",
        DELIVER,
    ),
    (
        "pick_clean_then_place_in_recep",
        {},
        f"switch_on Faucet; pick_up Apple; put Apple SinkBasin; switch_off Faucet; {DELIVER}",
        f"pick_up Apple; put Apple SinkBasin; switch_on Faucet; {DELIVER}",
    ),
]


@pytest.mark.parametrize(("task_type", "params", "nearly", "rest"), TASKS)
def test_a_task_is_met_by_alfreds_rule_and_not_by_a_near_miss(tmp_path, task_type, params, nearly, rest):
    play = Play(load(write_trial(tmp_path, task_type, **params)))
    assert not is_met(play.state.goal, play.do(nearly, force=True).simulator.holds)
    assert is_met(play.state.goal, play.do(rest, force=True).simulator.holds)
    end = play.simulator.snapshot()
    assert load(write_metadata(end)) == end


def test_with_exact_types_a_potato_is_not_a_pot(tmp_path):
    state = load(write_trial(tmp_path, "pick_and_place_simple", object_target="Pot"))
    goal = state.task.goal(state.things, exact_types=True)
    play = Play(state).do("pick_up Potato; put Potato CounterTop")
    assert not is_met(goal, play.simulator.holds)
    assert is_met(goal, play.do("pick_up Pot; put Pot CounterTop").simulator.holds)


def test_a_trial_starts_as_alfred_sets_it_up(tmp_path):
    play = Play(load(write_trial(tmp_path, "pick_clean_then_place_in_recep")))
    assert play.state.api == "2.1"
    assert play.wrong("inside Apple Fridge; closed Fridge; open Box; dirty Pan; not dirty Apple") == []
    assert "knife" in play.attempt("slice Potato").reason


def test_the_experts_ids_mend_those_of_the_pddl(tmp_path):
    settled, unlisted = APPLE.replace("+00.90", "+00.91"), "Mug|+01.00|+01.00|+01.00"
    steps = [{"action": "PickupObject", "objectId": name} for name in (f"{settled}|AppleSliced_1", unlisted)]
    state = load(write_trial(tmp_path, "pick_and_place_simple", steps))
    assert state.holds(("inside", settled, FRIDGE)) and APPLE not in state.objects
    assert "only the expert's plan" in state.guesses[unlisted][0]


def test_a_bad_trial_is_explained(tmp_path):
    with pytest.raises(InputError, match="nearest: pick_and_place_simple"):
        load(write_trial(tmp_path, "pick_and_place"))
    with pytest.raises(InputError, match="toggle_target"):
        load(write_trial(tmp_path, "look_at_obj_in_light"))
    trial, problem = write_trial(tmp_path, "pick_and_place_simple"), tmp_path / "initial_state.pddl"
    problem.write_text(problem.read_text()[:-40])
    with pytest.raises(InputError, match="cut off"):
        load(trial)
    problem.unlink()
    with pytest.raises(InputError, match=r"needs initial_state\.pddl"):
        load(trial)
