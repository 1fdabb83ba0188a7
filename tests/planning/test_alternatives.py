import json

import pytest

import groundplan
from tests.support import APARTMENT


def programs(scene, goal, count):
    results = groundplan.plan(scene, goal, plans=count)
    assert all(groundplan.validate(scene, result.actions, goal).passed for result in results)
    lengths = [len(result.actions) for result in results]
    assert lengths == sorted(lengths)
    return [result.actions for result in results]


def test_other_objects():
    grabs = [step for program in programs(APARTMENT, "on(plate, bed)", 3) for step in program if "[Grab]" in step]
    assert len(grabs) == len(set(grabs)) == 3


def test_other_orders():
    first, second = programs(APARTMENT, "switched_on(tv) and open(closet)", 5)
    assert first == second[2:] + second[:2]


def test_other_means():
    found = programs("thor/kitchen", "cooked(Potato)", 3)
    assert {"Microwave", "StoveKnob"} <= {program[-1]["objectId"].partition("|")[0] for program in found}


def test_another_way_to_walk_is_no_other_program():
    assert programs(APARTMENT, "switched_on(tv)", 3) == [groundplan.plan(APARTMENT, "switched_on(tv)").actions]


def test_delivering_a_thing_only_to_take_it_back_is_no_other_order():
    assert list(map(len, programs("alfworld/kitchen", None, 3))) == [6, 7]


def test_passing_by_early_is_no_other_order():
    takes_first, lights_first = programs("alfworld/bedroom", None, 3)
    assert (takes_first[-1], lights_first[1]) == ("use desklamp 1", "use desklamp 1")


def test_with_no_plan_the_one_result_says_why():
    assert [result.status for result in groundplan.plan(APARTMENT, "holding(sofa)", plans=2)] == ["unsolvable"]


def test_the_command_prints_each_program(cli, tmp_path):
    arguments = "plan", APARTMENT, "--goal", "holding(cupcake)", "--plans", 2
    assert len(cli(*arguments, "--html", tmp_path / "page.html")[1].split("\n\n")) == 2
    assert [json.loads(line)["status"] for line in cli(*arguments, "--json")[1].splitlines()] == ["solved"] * 2
    with pytest.raises(groundplan.InputError, match="plans must be"):
        groundplan.plan(APARTMENT, "holding(cupcake)", plans=0)
