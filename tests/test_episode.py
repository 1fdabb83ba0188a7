import pytest

from groundplan import Episode
from tests.support import APARTMENT


def test_a_step_reports_its_changes_and_the_progress():
    episode = Episode(APARTMENT, "open(closet) and switched_on(tv)")
    episode.step("[Walk] <closet> (140)")
    feedback = episode.step("<char0> [open] <closet> (140)")
    assert (feedback.ok, feedback.status, feedback.goal_met, feedback.progress) == (True, "ok", False, 0.5)
    assert (feedback.changes.added, feedback.changes.removed) == (("open(closet.140)",), ("closed(closet.140)",))
    assert feedback.unmet == ("switched_on(tv.98)",)


@pytest.mark.parametrize("action", ["[Open] <closet> (140)", "[Stir] <pot> (1)", "", "hello", None, 7, {"a": []}])
def test_a_bad_step_changes_nothing_and_does_not_raise(action):
    episode = Episode(APARTMENT)
    before, feedback = episode.observe(), episode.step(action)
    assert not feedback.ok and feedback.reason and not feedback.changes
    assert episode.observe() == before


def test_the_expert_keeps_what_history_has_earned():
    episode = Episode(APARTMENT, "did(drink, cup) then on(cup, bed)")
    for line in "[Walk] <cup> (165)", "[Grab] <cup> (165)", "[Drink] <cup> (165)":
        episode.step(line)
    assert episode.expert().actions == ["[Walk] <bed> (129)", "[PutBack] <cup> (165) <bed> (129)"]


def test_following_the_expert_a_step_at_a_time_reaches_the_goal():
    episode = Episode(APARTMENT, "count(3, inside(plate, fridge)) and closed(fridge) then sitting(sofa)")
    for _ in range(len(episode.expert().actions)):
        if not episode.goal_met:
            assert episode.step(episode.expert().actions[0]).ok
    assert episode.goal_met


def test_a_copy_goes_its_own_way():
    episode = Episode(APARTMENT, "did(walk, bed)")
    twin = episode.copy()
    twin.step("[Walk] <bed> (129)")
    assert twin.goal_met and not episode.goal_met
    assert twin.observe().startswith("agent: inside bedroom.126")
    assert episode.observe().startswith("agent: inside livingroom.84")
