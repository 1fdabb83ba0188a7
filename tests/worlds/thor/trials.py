"""A small ALFRED trial, and a task of each type with a near miss and the steps that complete it."""

import json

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
