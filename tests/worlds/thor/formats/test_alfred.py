import pytest

from groundplan.errors import InputError
from groundplan.worlds.thor.formats.alfred_task import task_goal
from groundplan.worlds.thor.formats.metadata import write_metadata
from tests.worlds.thor.support import Play, is_met, load
from tests.worlds.thor.trials import APPLE, FRIDGE, TASKS, write_trial


@pytest.mark.parametrize(("task_type", "params", "nearly", "rest"), TASKS)
def test_a_task_is_met_by_alfreds_rule_and_not_by_a_near_miss(tmp_path, task_type, params, nearly, rest):
    play = Play(load(write_trial(tmp_path, task_type, **params)))
    goal = task_goal(play.state)
    assert not is_met(goal, play.do(nearly, force=True).simulator.holds)
    assert is_met(goal, play.do(rest, force=True).simulator.holds)
    end = play.simulator.snapshot()
    assert load(write_metadata(end)) == end


def test_with_exact_types_a_potato_is_not_a_pot(tmp_path):
    state = load(write_trial(tmp_path, "pick_and_place_simple", object_target="Pot"))
    goal = task_goal(state, exact_types=True)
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
    assert Play(state).simulator.holds(("inside", settled, FRIDGE)) and APPLE not in state.things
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
