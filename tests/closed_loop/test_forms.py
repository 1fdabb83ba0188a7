"""A prompt shows each action as the expert writes it, and none that the target cannot run."""

import json

import pytest

from groundplan import Episode
from tests.worlds.thor.rooms import write_room


def json_forms(episode):
    lines = episode.prompt().splitlines()
    return [json.loads(line.partition(" means ")[0]) for line in lines if line.startswith("{")]


@pytest.mark.parametrize("navigation", ["steps", "teleport", "none"])
def test_thor_forces_in_the_prompt_what_the_expert_forces(tmp_path, navigation):
    episode = Episode(write_room(tmp_path, "pick_and_place_simple", object_target="Egg"), navigation=navigation)
    keys = {form["action"]: form.keys() for form in json_forms(episode)}
    actions = episode.expert().actions
    assert actions and [step for step in actions if step.keys() != keys[step["action"]]] == []


def test_arena_names_both_ends_in_the_prompt_as_the_expert_does():
    episode = Episode("arena/print_hammer_and_break")
    [form] = [form["break"]["object"] for form in json_forms(episode) if "break" in form]
    assert form.keys() == episode.expert().actions[-1]["break"]["object"].keys() == {"name", "source", "destination"}


def test_a_verb_that_unity_lacks_is_not_offered_for_it():
    graph, unity = (Episode("virtualhome/apartment", target=target).prompt() for target in ("graph", "unity"))
    assert "[Wash] X" in graph and "[Wash]" not in unity and "[Grab] X" in unity


def test_several_characters_are_told_how_to_act_at_once():
    one, two = (Episode("virtualhome/apartment", agents=agents).prompt() for agents in (1, 2))
    assert "|<char1>" in two and "|<char1>" not in one
