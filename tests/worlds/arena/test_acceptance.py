"""Printed programs are ones that Arena takes as they are."""

import json

import pytest

import groundplan
from groundplan.worlds.arena.sim.actions import format_step
from tests.worlds.arena.acceptance import faults_in
from tests.worlds.arena.exploration import bundled_mission
from tests.worlds.arena.missions import program
from tests.worlds.arena.planning import BOWL, KITCHEN
from tests.worlds.arena.solutions import SOLUTIONS

WITH_ENDS = {
    "fill_and_deliver": ("fill", "KitchenCounterSink_01_10000", "CoffeeMug_Yellow_1"),
    "clean_and_deliver": ("clean", "FoodPlate_01_1", "KitchenCounterSink_01_10000"),
    "pour_into_container": ("pour", "CoffeePot_01_1", BOWL),
    "break_object": ("break", "Hammer_1", "Trophy01_1"),
}


def ends(actions, verb):
    (target,) = [action[verb]["object"] for action in actions if verb in action]
    return verb, target["source"], target["destination"]


@pytest.mark.parametrize("name", WITH_ENDS)
def test_a_plan_names_both_ends_and_passes_arenas_request_builder(name):
    actions = groundplan.plan(f"arena/{name}").actions
    assert ends(actions, WITH_ENDS[name][0]) == WITH_ENDS[name]
    assert faults_in(actions, bundled_mission(name)) == []


def test_a_program_without_ends_or_looks_validates_though_arena_would_not_take_it():
    actions = program(SOLUTIONS["break_object"])
    assert groundplan.validate("arena/break_object", actions).passed
    assert len(faults_in(actions, bundled_mission("break_object"))) == 3


def test_repair_prints_the_ends_that_a_given_step_lacks(cli, tmp_path):
    (path := tmp_path / "program.json").write_text(json.dumps(program("break Trophy01_1")))
    code, printed, _ = cli("repair", "arena/break_object", path)
    assert (code, ends(json.loads(printed), "break")) == (0, WITH_ENDS["break_object"])


def test_repair_fetches_the_item_that_a_step_names():
    pour = format_step(("pour", "KitchenCounterSink_01_10000"), held="CoffeeMug_Boss_1")
    result = groundplan.repair("arena/stocked_office", [pour], goal="true")
    assert result.actions[-1] == pour


def test_the_ends_alone_are_read_and_must_name_the_held_item():
    def status(hammer):
        blow = {"type": "Break", "break": {"object": {"source": hammer, "destination": "Trophy01_1"}}}
        return groundplan.validate("arena/break_object", [*program("pickup Hammer_1; goto Trophy01_1"), blow]).statuses[
            -1
        ]

    assert [status("Hammer_1"), status("Hammer_2")] == ["ActionSuccessful", "ObjectNotPickedUp"]


def test_a_plan_does_not_look_again_when_the_robot_has_just_looked():
    after = [format_step(("look_around",))]
    assert [action["type"] for action in groundplan.plan(KITCHEN, "holding(bowl)", after=after).actions] == [
        "Goto",
        "Pickup",
    ]
