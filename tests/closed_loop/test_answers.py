"""What an agent may answer."""

import json

import pytest

from groundplan import Episode
from groundplan_warehouse import Warehouse
from tests.support import APARTMENT, WAREHOUSE, needs_official

APPLE = "Apple|+00.90|+00.84|+01.10"
PICK_UP = {"action": "PickupObject", "objectId": APPLE}


@pytest.mark.parametrize(
    "answer",
    [
        PICK_UP,
        json.dumps(PICK_UP),
        json.dumps([PICK_UP], indent=2),
        f"```json\n{json.dumps(PICK_UP)}\n```",
        f"I will take the apple first.\n{json.dumps(PICK_UP)}",
        PICK_UP | {"objectId": "apple 1"},
        '{"action": "PickupObject", "objectId": "Apple 1"}',
        "pick_up(apple 1)",
        "Pick up the apple 1.",
    ],
)
def test_one_action_in_any_notation(answer):
    assert Episode("thor/kitchen", "holding(Apple)").step(answer).goal_met


@pytest.mark.parametrize("answer", ["[Walk] plate 3", "[Walk] <plate 3>", "walk(plate 3)", "Walk to plate 3"])
def test_a_short_name_is_no_id_and_no_free_label(answer):
    episode = Episode(APARTMENT)
    third = [entry["name"] for entry in episode.state()["objects"] if entry["short_name"] == "plate 3"]
    assert f"near({third[0]})" in episode.step(answer).changes.added


@pytest.mark.parametrize("answer", ["[Walk] plate 99", "walk(plate 99)", "[Walk] <plate 99>", "{", "\ud83d", b"x"])
def test_what_names_nothing_fails(answer):
    feedback = Episode(APARTMENT).step(answer)
    assert not feedback.ok and feedback.observation.startswith("Failed: ")
    feedback.observation.encode()


def test_two_actions_are_not_one_step():
    feedback = Episode("thor/kitchen").step(json.dumps([PICK_UP, PICK_UP]))
    assert feedback.reason == "expected one action, found 2"


def test_an_answer_is_read_in_the_present_state():
    episode = Episode(APARTMENT, "holding(cup)")
    episode.step("[Walk] <cup> (165)")
    assert episode.step("grab(cup)").changes.added == ("holding_right(cup.165)",)


def test_a_world_that_lists_no_actions_has_them_found_by_trial():
    episode = Episode(WAREHOUSE, world=Warehouse)
    legal = episode.legal_actions()
    assert episode.expert_action() in legal
    assert all(episode.copy().step(action).ok for action in legal)
    assert not any(action.startswith("drop") for action in legal)


@needs_official
def test_the_official_simulator_has_the_same_legal_actions():
    assert Episode(APARTMENT, simulator="official").legal_actions() == Episode(APARTMENT).legal_actions()


@pytest.mark.parametrize("scene", ["virtualhome/apartment", "thor/kitchen", "arena/toggle", "mcs/playroom"])
def test_compact_legal_actions_do_what_the_native_ones_do(scene):
    episode = Episode(scene)
    pairs = list(zip(episode.legal_actions(), episode.legal_actions(compact=True), strict=True))
    for native, compact in pairs[:: 1 + len(pairs) // 25]:
        assert episode.copy().step(compact) == episode.copy().step(native)
        assert episode.copy().step(compact).ok


def test_the_prompt_gives_the_verbs_and_their_syntax():
    prompt = Episode(APARTMENT, "open(closet)").prompt()
    assert "[PutBack] X Y\n" in prompt and "the object kitchen.2 is written <kitchen> (2)" in prompt
    assert prompt.endswith("Task: open(closet)\n\nWrite the next action, or done if the task is finished.")


def test_the_prompt_has_the_reason_of_a_failed_step():
    episode = Episode(APARTMENT, "sitting(sofa)", compact=True)
    reply = episode.step("[Sit] sofa 1").observation
    assert "sofa 1" in reply and "sofa.89" not in reply
    assert f"[Sit] sofa 1\n  {reply}" in episode.prompt()


@pytest.mark.parametrize("name", ["bread 1", "Bread", "Bread|-01.40|+00.98|+00.40"])
def test_the_simulators_verb_may_stand_before_a_name_with_no_brackets(name):
    feedback = Episode("thor/kitchen", compact=True).step(f"PickupObject {name}")
    assert feedback.observation.startswith("OK.\nNow true: holding(bread 1)")
