"""Plans for the bundled scenes. `groundplan.plan` raises if the simulator rejects one."""

import random
from pathlib import Path

import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.instances.reading import read_scene
from groundplan.io.documents import Document
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from tests.shared_data import shared_path
from tests.worlds.thor import sweeps
from tests.worlds.thor.support import own_scene, record, script
from tests.worlds.thor.trials import TASKS, write_trial

KITCHEN, BEDROOM = "thor/kitchen", "thor/bedroom"
CASES = Path(__file__).parents[2] / "cases"


def kitchen_without(*kinds):
    document = write_metadata(own_scene("kitchen"))
    gone = {record["objectId"] for record in document["objects"] if record["objectType"] in kinds}
    keys = "objectId", "objectType", "isDirty"
    records = [{key: record[key] for key in keys} for record in document["objects"] if record["objectId"] not in gone]
    return {"objects": records}


@pytest.mark.parametrize(
    ("scene", "goal", "expected"),
    [
        (KITCHEN, "holding(egg)", "open Fridge; pick_up Egg"),
        (KITCHEN, "filled_with(mug, coffee)", "open Cabinet; pick_up Mug; put CoffeeMachine; switch_on CoffeeMachine"),
        (KITCHEN, "clean(plate)", "pick_up Plate; put SinkBasin; switch_on Faucet"),
        (KITCHEN, "sliced(bread)", "open Drawer; pick_up Knife; slice Bread"),
        (KITCHEN, "not empty(bowl) and filled_with(bowl, wine)", "pick_up WineBottle; fill Bowl"),
        (KITCHEN, "not clean(pot)", "dirty Pot"),
        (KITCHEN, "broken(bowl) and on(apple, dining_table)", "break Bowl"),
        (KITCHEN, "switched_on(StoveBurner)", "switch_on StoveKnob"),
        (KITCHEN, "did(cook, potato) then did(throw, potato)", "cook Potato; pick_up Potato; throw"),
        (BEDROOM, "clean(bed)", "clean Bed"),
        (BEDROOM, "used_up(TissueBox)", "use_up TissueBox"),
        (BEDROOM, "on(box, bed) and inside(cd, box)", "pick_up Box; put Bed"),
        (BEDROOM, "switched_on(laptop) then broken(laptop)", "switch_on Laptop; break Laptop"),
        (BEDROOM, "did(push, desk)", "push Desk"),
    ],
)
def test_a_goal_gets_the_plan_that_a_person_would_make(scene, goal, expected):
    assert script(groundplan.plan(scene, goal)) == expected


@pytest.mark.parametrize(
    ("goal", "in_order"),
    [
        (sweeps.RECIPES["toast"], "pick_up Knife; slice Bread; pick_up BreadSliced; put Toaster; switch_on Toaster"),
        ("cooked(EggCracked)", "open Fridge; pick_up Egg; break Egg; switch_on StoveKnob"),
        (sweeps.RECIPES["potato"], "put SinkBasin; switch_on Faucet; put Plate"),
        ("filled(HousePlant)", "put SinkBasin; switch_on Faucet; fill HousePlant"),
        ("inside(egg, mug) and on(mug, plate) and inside(plate, microwave) and heated(egg)", "switch_on Microwave"),
        ("count(2, cooked(BreadSliced))", "put Toaster; pick_up BreadSliced; put Toaster"),
    ],
)
def test_a_recipe_uses_tools_and_needs_no_force(goal, in_order):
    result = groundplan.plan(KITCHEN, goal)
    steps = iter(script(result).split("; "))
    assert all(step in steps for step in in_order.split("; ")), script(result)
    assert not {"CookObject", "CleanObject"} & {step["action"] for step in result.actions}
    if "inside(egg, mug)" not in goal:  # which the placement table forbids
        simulator = ThorSimulator(own_scene("kitchen"))
        assert all(simulator.step({**step, "forceAction": False}).ok for step in result.actions)


@pytest.mark.parametrize(
    ("missing", "goal", "expected"),
    [
        (("Knife",), "holding(BreadSliced)", "slice Bread; pick_up BreadSliced"),
        (("Microwave", "StoveKnob"), "cooked(potato)", "cook Potato"),
        (("Faucet",), "clean(plate)", "clean Plate"),
        ((), "filled_with(bowl, coffee)", "fill Bowl"),
    ],
)
def test_a_direct_state_change_is_an_assumption_unless_it_is_allowed(missing, goal, expected):
    scene = kitchen_without(*missing)
    last_resort, allowed = groundplan.plan(scene, goal), groundplan.plan(scene, goal, direct=True)
    assert script(last_resort) == script(allowed) == expected
    assert ["--direct" in text for text in last_resort.assumptions] == [True]
    assert not allowed.assumptions
    refused = groundplan.plan(scene, goal, no_assumptions=True)
    assert refused.status == "gave_up" and "--direct" in refused.reason


def test_a_direct_state_change_stands_in_for_an_appliance_only_if_a_ban_rules_that_out():
    banned = groundplan.plan(KITCHEN, "cooked(potato)", avoid=["switch_on"])
    assert script(banned) == "cook Potato" and "--direct" in banned.assumptions[0]
    assert "cook" not in script(groundplan.plan(KITCHEN, "cooked(potato)", avoid=["switch_on(Toaster)"]))


@pytest.mark.parametrize(
    ("goal", "avoid", "witness", "expected"),
    [
        (
            "sliced(Tomato)",
            ["pick_up(Tomato)"],
            "thor_slice_tomato.json",
            "open Drawer; pick_up Knife; open Fridge; slice Tomato",
        ),
        ("on(Apple, Floor)", ["put", "drop"], "thor_throw.json", "pick_up Apple; throw"),
    ],
)
def test_a_ban_on_the_usual_way_leaves_the_others(goal, avoid, witness, expected):
    assert groundplan.validate(KITCHEN, CASES / witness, goal).goal_met
    steps = script(groundplan.plan(KITCHEN, goal, avoid=avoid))
    assert sorted(steps.split("; ")) == sorted(expected.split("; "))


def test_the_contents_of_a_shattered_mug_are_in_both_places_that_it_was_in():
    mug = record("Mug|1", parentReceptacles=["CounterTop|1", "Shelf|1"])
    scene = [mug, record("CounterTop|1"), record("Shelf|1"), record("Fork|1")]
    result = groundplan.plan(scene, "on(Fork, CounterTop) and on(Fork, Shelf)")
    assert script(result) == "pick_up Fork; put Mug; break Mug"


def test_a_door_that_only_a_partial_open_could_close_is_no_proof():
    assert groundplan.plan(BEDROOM, "closed(Box)", avoid=["close"]).status == "gave_up"


@pytest.mark.parametrize(
    "goal",
    [
        "cooked(apple)",
        "on(apple, toaster)",
        "hot(apple) and cold(apple)",
        "holding(apple) and holding(mug)",
        "sliced(apple) and holding(apple)",
        "count(2, inside(BreadSliced, toaster))",
        "open(microwave) and switched_on(microwave)",
    ],
)
def test_an_impossible_goal_is_proved_so(goal):
    assert groundplan.plan(KITCHEN, goal).status == "unsolvable"


@pytest.mark.parametrize("name", ["kitchen", "bedroom"])
def test_what_a_random_walk_reaches_is_planned(name):
    instance = read_scene(f"thor/{name}", sweeps.DIRECT)
    results = [plan_instance(sweeps.walk_goal(instance, seed), sweeps.DIRECT) for seed in range(25)]
    assert [result.reason for result in results if result.status != "solved"] == []


@pytest.mark.parametrize(("task_type", "params"), [task[:2] for task in TASKS])
def test_a_trials_folder_is_planned_for_version_2_1(tmp_path, task_type, params):
    result = groundplan.plan(write_trial(tmp_path, task_type, **params).parent)
    assert (result.status, result.api) == ("solved", "AI2-THOR 2.1")
    assert all("receptacleObjectId" in step for step in result.actions if step["action"] == "PutObject")


def test_an_alfred_task_is_a_goal_for_any_scene():
    task = {"task_type": "pick_and_place_simple", "pddl_params": {"object_target": "Pen", "parent_target": "Bed"}}
    result = groundplan.plan(BEDROOM, task)
    assert (script(result), result.api) == ("pick_up Pen; put Bed", "AI2-THOR 5.0")
    with pytest.raises(InputError, match="ALFRED task"):
        groundplan.plan(BEDROOM, {"object_target": "Pen"})


def test_alfreds_trials_are_walked_in_no_more_actions_than_the_experts_take():
    trials = sorted(shared_path("thor", "alfred/trials").iterdir())[::7]  # benchmarks/alfred.py takes them all
    settings = Settings.of(navigation="steps", strict=True)
    results = [plan_instance(read_scene(trial, settings).with_goal(None), settings) for trial in trials]
    assert [result.status for result in results] == ["solved"] * 24
    experts = [Document.read(trial / "traj_data.json").json["plan"]["low_actions"] for trial in trials]
    assert sum(len(result.actions) for result in results) <= sum(map(len, experts))


def test_tasks_of_every_type_are_solved_with_other_targets():
    instances = [read_scene(KITCHEN, sweeps.SETTINGS), read_scene(BEDROOM, sweeps.SETTINGS)]
    variants = [each for instance in instances for each in sweeps.alfred_variants(instance, random.Random(0))]
    assert len({variant.scene.state.task.task_type for variant in variants}) == 7
    assert {plan_instance(variant, sweeps.SETTINGS).status for variant in variants} == {"solved"}


def test_the_recipes_are_solved_in_ithor_kitchens():
    for number in 1, 17, 28:
        scene = shared_path("thor", f"metadata/scenes/FloorPlan{number}.json")
        assert {groundplan.plan(scene, goal).status for goal in sweeps.RECIPES.values()} == {"solved"}


@pytest.mark.parametrize(
    "goal",
    [
        "not cold(egg) and holding(egg)",
        "hot(potato) then not hot(potato) and holding(potato)",
        "filled(mug) and not filled_with(mug, water) and holding(mug)",
        "filled(mug) and not filled_with(mug, water) and not filled_with(mug, coffee) and holding(mug)",
    ],
)
def test_a_negative_goal_is_reached_without_force(goal):
    result, simulator = groundplan.plan(KITCHEN, goal), ThorSimulator(own_scene("kitchen"))
    assert all(simulator.step({**step, "forceAction": False}).ok for step in result.actions), script(result)
