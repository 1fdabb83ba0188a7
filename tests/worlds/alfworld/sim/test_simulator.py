import pickle
from random import Random

import pytest

import groundplan
from groundplan.worlds.kit import difference
from tests.shared_data import shared_path
from tests.support import read_rows
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, instance_of
from tests.worlds.alfworld.recording import TRANSCRIPTS, replayed
from tests.worlds.alfworld.walks import every_command, random_command


def test_the_bundled_games_play_as_in_the_official_environment():
    transcripts = read_rows(TRANSCRIPTS)
    assert any(step["won"] for transcript in transcripts for step in transcript["steps"])
    for transcript in transcripts:
        assert replayed(instance_of(transcript["game"]), transcript) == transcript


def test_real_games_play_in_an_episode_as_in_the_official_environment():
    path = shared_path("alfworld", "transcripts.jsonl")
    transcripts = read_rows(path)
    assert len(transcripts) == 32
    for transcript in transcripts:
        episode = groundplan.Episode(path.parent / transcript["game"])
        assert (episode.observe(), episode.legal_actions()) == (transcript["intro"], transcript["admissible"])
        for step in transcript["steps"]:
            feedback = episode.step(step["command"])
            shown = feedback.observation, episode.legal_actions(), feedback.goal_met
            assert shown == (step["observation"], step["admissible"], step["won"])


def test_the_old_dialect_has_its_own_put_and_arrival_and_no_help():
    episode = groundplan.Episode(game_file(dialect="old"))
    commands = ["help", "go to garbagecan 1", "take egg 2 from garbagecan 1", "move egg 2 to garbagecan 1"]
    answers = [episode.step(command) for command in [*commands, "put egg 2 in/on garbagecan 1"]]
    assert [answer.observation for answer in answers] == [
        "Nothing happens.",
        "You arrive at loc 6. On the garbagecan 1, you see a egg 2.",
        "You pick up the egg 2 from the garbagecan 1.",
        "Nothing happens.",
        "You put the egg 2 in/on the garbagecan 1.",
    ]
    assert answers[3].reason == "this game is in the old dialect, which says 'put egg 2 in/on garbagecan 1'"


@pytest.mark.parametrize(("game", "dialect"), [(KITCHEN, "new"), (BEDROOM, "old")])
def test_the_legal_actions_are_those_that_brute_force_finds(game, dialect):
    simulator, rng = instance_of(game_file(game, dialect=dialect)).simulator("builtin"), Random(3)
    commands = every_command(simulator.snapshot().game)
    for _ in range(20):
        assert simulator.legal_actions() == sorted(each for each in commands if simulator.copy().step(each).ok)
        for _ in range(3):
            simulator.step(random_command(simulator, rng))


def test_an_outcome_has_exactly_the_facts_that_changed():
    simulator, rng = instance_of().simulator("builtin"), Random(1)
    for _ in range(400):
        before = list(simulator.facts())
        outcome = simulator.step(random_command(simulator, rng))
        expected = difference(before, list(simulator.facts()))
        assert list(map(sorted, (outcome.added, outcome.removed))) == list(map(sorted, expected))
    assert pickle.loads(pickle.dumps(simulator.snapshot())) == simulator.snapshot()


def test_what_is_shut_away_or_elsewhere_is_not_in_view():
    simulator = instance_of().simulator("builtin")

    def objects_after(command):
        assert simulator.step(command).ok
        return set(simulator.in_view()) & simulator.snapshot().game.objects.keys()

    assert objects_after("go to fridge 1") == set()
    assert objects_after("open fridge 1") == {"apple 2", "egg 1"}
    objects_after("take egg 1 from fridge 1")
    assert objects_after("go to garbagecan 1") == {"egg 1", "egg 2"}


def test_a_refused_step_is_blamed_on_an_earlier_one_and_repaired():
    program = ["go to fridge 1", "open fridge 1", "close fridge 1", "take egg 1 from fridge 1"]
    reason = groundplan.validate(KITCHEN, program).reason
    assert reason.startswith('step 4: fridge 1 is closed; step 3, close("fridge 1"), made')
    assert groundplan.repair(KITCHEN, program).actions[:5] == [*program[:3], "open fridge 1", program[3]]


@pytest.mark.parametrize(
    ("changes", "gone"),
    [
        (['inside("mug 2", "fridge 1")'], [("inside", "mug 2", "countertop 1"), ("inside", "mug 2", "sinkbasin 1")]),
        (["holding(egg_1)"], [("inside", "egg 1", "fridge 1")]),
        (["hot(apple_2)"], [("cold", "apple 2")]),
        (["open(fridge_1)"], [("closed", "fridge 1")]),
        ({"remove": ["closed(fridge_1)", "cold(apple_2)"]}, [("closed", "fridge 1"), ("cold", "apple 2")]),
    ],
)
def test_an_edit_displaces_what_it_contradicts(changes, gone):
    before, after = (list(instance_of(changes=each).simulator("builtin").facts()) for each in (None, changes))
    assert list(difference(before, after)[1]) == gone


@pytest.mark.parametrize("text", ["open(cabinet_2)", "hot(knife_1)", "inside(egg_1, bowl_1)", "holding(fridge_1)"])
def test_an_edit_that_no_game_allows_is_refused(text):
    with pytest.raises(groundplan.InputError, match="cannot be made true"):
        instance_of(changes=[text])
