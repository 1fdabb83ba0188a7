"""What an agent is shown."""

from random import Random

import pytest

from groundplan import Episode
from groundplan_warehouse import Warehouse
from tests.support import APARTMENT, WAREHOUSE


def after(*actions, scene=APARTMENT, **options):
    episode = Episode(scene, partial=True, **options)
    assert all(episode.step(action).ok for action in actions)
    return episode


def test_a_partial_view_has_no_other_room_and_nothing_that_is_shut_away():
    text = after("[Walk] <fridge> (5)").observe()
    assert "fridge.5: closed" in text and "sofa.89" in text and "bedroom.126: not visited yet" in text
    assert "bed.129" not in text and "chicken.9" not in text


def test_what_comes_into_view_is_told_and_remembered():
    episode = after("[Walk] <closet> (140)")
    assert "towel.145: clean, inside closet.140" in episode.step("[Open] <closet> (140)").observation
    episode.step("[Close] <closet> (140)")
    episode.step("[Walk] <sofa> (89)")
    assert "towel.145: clean, inside closet.140" in episode.observe()


def test_a_room_that_was_passed_through_is_remembered_though_nobody_asked_there():
    episode = Episode(APARTMENT)
    episode.step("[Walk] <bed> (129)")
    episode.step("[Walk] <sofa> (89)")
    assert "pillow.130" in episode.observe(partial=True)


def test_what_happens_out_of_sight_is_learned_on_looking():
    steps = "open(fridge 1)", "pick_up(egg 1)", "open(microwave 1)", "put(egg 1, microwave 1)", "close(microwave 1)"
    episode = after(*steps, "switch_on(microwave 1)", "switch_off(microwave 1)", scene="thor/kitchen", compact=True)

    def egg(**view):
        return next(line for line in episode.observe(**view).splitlines() if line.startswith("  egg 1"))

    assert egg() != egg(partial=False)
    episode.step("open(microwave 1)")
    assert egg() == egg(partial=False)


@pytest.mark.parametrize(
    ("scene", "here", "there"),
    [
        (APARTMENT, "inside(apple.10, fridge.5)", "inside(apple.10, closet.140)"),
        ("thor/kitchen", "inside(Apple, Fridge)", "inside(Apple, Microwave)"),
        ("arena/heat_and_deliver", "inside(Bowl_01_1, FridgeLower_02_10000)", "inside(Bowl_01_1, Microwave_01_10000)"),
    ],
)
def test_nothing_that_an_agent_is_told_depends_on_where_an_unseen_object_is(scene, here, there):
    one, other = (Episode(scene, changes=[place], partial=True) for place in (here, there))
    assert one.observe(partial=False) != other.observe(partial=False)
    random = Random(1)
    for _ in range(12):
        assert (one.observe(), one.legal_actions()) == (other.observe(), other.legal_actions())
        action = random.choice([action for action in one.legal_actions() if "Open" not in str(action)])
        assert one.step(action).observation == other.step(action).observation


def test_a_refusal_does_not_say_where_an_unseen_object_is():
    episode = after("[Walk] <fridge> (5)")
    feedback = episode.step("[Grab] <chicken> (9)")
    assert "fridge.5" in feedback.reason and "fridge" not in feedback.observation


def test_a_misspelling_is_told_without_the_unseen_objects_that_are_like_it():
    feedback = Episode("thor/kitchen", partial=True).step({"action": "PickupObject", "objectId": "Tomato|1"})
    assert "nearest: Tomato" in feedback.reason
    assert feedback.observation == "Failed: no object has the id Tomato|1"


def test_partial_legal_actions_name_only_what_was_seen():
    episode = after()
    assert "[Walk] <bed> (129)" in episode.legal_actions(partial=False)
    assert "[Walk] <bed> (129)" not in episode.legal_actions()
    assert {"[Walk] <bedroom> (126)", "[Walk] <sofa> (89)"} <= set(episode.legal_actions())


def test_a_simulator_with_no_sight_of_its_own_shows_the_agents_room():
    episode = after(scene=WAREHOUSE, world=Warehouse)
    seen = {entry["name"]: entry["room"] for entry in episode.state()["objects"]}
    here = episode.state()["agent"]["room"]
    assert seen == {each["name"]: here for each in episode.state(partial=False)["objects"] if each["room"] == here}
    assert len(seen) < len(episode.state(partial=False)["objects"])


def test_colours_are_seen_with_their_objects():
    assert "colored" in after(scene="arena/heat_and_deliver").observe()


def test_a_compact_view_has_no_coordinates_and_every_usable_object():
    episode = Episode("thor/kitchen")
    text = episode.observe(compact=True)
    assert "  apple 1: inside bowl 1" in text and "sinkbasin 1" in text
    assert "|" not in text and "tomatosliced" not in text
    assert len(text) < len(episode.observe()) / 2


def test_colours_and_liquids_keep_their_own_words():
    mission = Episode("arena/heat_and_deliver", changes=["filled_with(Bowl_01_1, water)"])
    line = next(line for line in mission.observe(compact=True).splitlines() if line.startswith("  bowl 1:"))
    assert "colored white" in line and "filled_with water" in line
