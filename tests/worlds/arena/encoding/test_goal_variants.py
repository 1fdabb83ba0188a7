"""Which goal is planned for, and which is given up without a search."""

import pytest

import groundplan
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.missions import achieves, cdf, goal, load, thing
from tests.worlds.arena.planning import BOWL, KITCHEN, solved
from tests.worlds.arena.solutions import TABLE


@pytest.mark.parametrize("seed", [1, 2, 3, 5, 17])
def test_a_game_mission_of_five_goals_is_solved_in_both_goal_variants(seed):
    mission = game_mission(seed)
    result, state = groundplan.plan(mission), load(mission)
    assert len(mission["scene"]["required_objects"]) >= 35
    assert result.status == "solved", result.reason
    assert achieves(state, result.actions, state.cautious_goal)


@pytest.mark.parametrize("seed", range(6))
def test_a_game_mission_with_an_unknown_mechanism_is_given_up_by_name(seed):
    result = groundplan.plan(game_mission(seed, unknown=True))
    assert (result.status, result.actions) == ("gave_up", None)
    assert any(word in result.reason for word in ("dino_fed(Portal", "sad(TAM", "on_bullseye(Dart"))


def test_atoms_that_cannot_hold_together_latch_one_by_one():
    things = thing(BOWL, TABLE), thing("Bowl_01_2", TABLE), thing("MilkCarton_01_1", TABLE)
    plan = solved(cdf(*things, goals=[goal(f"{BOWL} isFilled=Milk", "Bowl_01_2 isFilled=Milk")]))
    assert sum(step.startswith("pour") for step in plan) == 2


def test_an_interaction_can_be_avoided_and_a_walk_cannot():
    assert "close FridgeUpper_02_10000" in solved(KITCHEN, "cold(bowl)", avoid="toggle(V_Monitor_FreezeRay)")
    assert groundplan.plan(KITCHEN, "cold(bowl)", avoid="goto_room(Lab1)").status == "gave_up"
