"""A made-up ALFRED trial with poses. In the drawing, x is to the right, z is upward, and a cell is a quarter metre.

 far counter   apple 2        lamp
z = 8  . . . . . . . . . . . . .
       . . . . # # # # # . . . .   fridge, with an egg
       . . . . # # # # # . . . .   sink
z = 0  S . . . . . . . . . . . .   microwave
 near counter  apple 1
"""

import json

FLOOR_PLAN = "FloorPlan99"
CELLS = [(x, z) for x in range(13) for z in range(9) if not (4 <= x <= 8 and 2 <= z <= 6)]

FAR, NEAR = "CounterTop|+00.00|+00.90|+02.75", "CounterTop|+00.50|+00.90|-00.75"
FAR_APPLE, NEAR_APPLE = "Apple|+00.00|+00.95|+02.70", "Apple|+00.50|+00.95|-00.70"
FAR_SHELF, NEAR_SHELF = "Shelf|+01.50|+00.90|+02.75", "Shelf|+01.50|+00.90|-00.75"
FRIDGE, EGG = "Fridge|+03.75|+00.00|+01.50", "Egg|+03.80|+01.00|+01.50"
BASIN, FAUCET = "Sink|+03.75|+00.80|+00.75|SinkBasin", "Faucet|+03.90|+01.00|+00.75"
MICROWAVE, LAMP = "Microwave|+03.75|+01.00|+00.00", "DeskLamp|+03.00|+00.90|+02.75"
KNIFE, BOWL = "Knife|+00.60|+00.95|-00.70", "Bowl|+00.40|+00.95|-00.70"
HIDDEN_PEN = "Pen|+03.00|+00.95|-00.75"  # at the other end of the near counter from its pose
OUT_OF_REACH = "Desk|+09.00|+00.90|+09.75"

LOCATIONS = {
    FAR: "0|8|0|45",
    NEAR: "2|0|2|45",
    FAR_SHELF: "6|8|0|45",
    NEAR_SHELF: "6|0|2|45",
    FRIDGE: "12|6|1|30",
    BASIN: "12|3|1|45",
    MICROWAVE: "12|0|1|30",
    LAMP: "12|8|0|45",
    OUT_OF_REACH: "36|36|0|45",
}
PLACES = {FAR_APPLE: FAR, NEAR_APPLE: NEAR, KNIFE: NEAR, BOWL: NEAR, HIDDEN_PEN: NEAR, EGG: FRIDGE}


def write_room(folder, task_type="pick_and_place_simple", plan=None, start=(0, 0), layout=True, **params):
    """Returns the trial's folder. The layout goes where ALFRED's users have it: in a folder further up."""
    trial = folder / "trials" / task_type
    trial.mkdir(parents=True, exist_ok=True)
    facts = [f"(receptacleAtLocation {name} loc|{where})" for name, where in LOCATIONS.items()]
    for name, place in PLACES.items():
        facts += [f"(inReceptacle {name} {place})", f"(objectAtLocation {name} loc|{LOCATIONS[place]})"]
    objects = " ".join(f"{name} - object" for name in (*LOCATIONS, *PLACES, FAUCET))
    problem = f"(define (problem p) (:objects {objects}) (:init {' '.join(facts)}) (:goal (and)))"
    (trial / "initial_state.pddl").write_text(problem)
    init = {"action": "TeleportFull", "x": start[0] / 4, "y": 0.9, "z": start[1] / 4, "rotation": 90, "horizon": 30}
    document = {
        "task_type": task_type,
        "pddl_params": {"object_target": "Apple", "parent_target": "Shelf", **params},
        "scene": {"floor_plan": FLOOR_PLAN, "init_action": init},
        "plan": plan,
    }
    (trial / "traj_data.json").write_text(json.dumps(document))
    if layout:
        (folder / "layouts").mkdir(exist_ok=True)
        (folder / "layouts" / "reachable_cells.json").write_text(json.dumps({FLOOR_PLAN: CELLS}))
    return trial


def act(action, target, **keys):
    return {"action": action, "objectId": target, **keys}


def teleport_to(name):
    x, z, turns, horizon = map(int, LOCATIONS[name].split("|"))
    return {"action": "TeleportFull", "x": x / 4, "y": 0.9, "z": z / 4, "rotation": 90 * turns, "horizon": horizon}


def handled(actions):
    """The target of each object action."""
    return [step.get("receptacleObjectId", step["objectId"]) for step in actions if "objectId" in step]
