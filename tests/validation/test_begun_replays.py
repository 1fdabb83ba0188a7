"""The gate goes on from a replay that has been begun only if that is the start of its own."""

import pytest

import groundplan
from groundplan.instances.reading import read_instance
from groundplan.model.program import Program
from groundplan.options import Settings
from groundplan.validation.blame import RejectedError
from groundplan.validation.gate import validated
from groundplan.validation.replay import Run
from tests.support import APARTMENT

GOAL = "on(peach.75, sofa.89)"


@pytest.fixture
def instance():
    return read_instance(APARTMENT, GOAL, Settings())


@pytest.fixture(scope="module")
def actions():
    return groundplan.plan(APARTMENT, GOAL).actions


def test_the_start_of_the_same_replay_is_continued(instance, actions):
    begun = Run(instance, "builtin").play(actions[:2])
    result, run = validated(instance, Program(actions), "builtin", begun=begun)
    assert run is begun and run.actions == result.actions == actions


def test_a_run_of_other_actions_vouches_for_nothing(instance, actions):
    begun = Run(instance, "builtin").play(actions)
    with pytest.raises(RejectedError):
        validated(instance, Program(actions[:-1]), "builtin", begun=begun)


def test_nor_does_a_run_toward_another_goal(instance, actions):
    begun = Run(instance.with_goal("holding(peach.75)"), "builtin").play(actions[:2])
    with pytest.raises(RejectedError):
        validated(instance, Program(actions[:2]), "builtin", begun=begun)


def test_nor_does_a_run_from_another_state(instance):
    begun = Run(instance.changed([GOAL]), "builtin")
    with pytest.raises(RejectedError):
        validated(instance, Program([]), "builtin", begun=begun)
