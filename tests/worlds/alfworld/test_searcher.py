import re
from random import Random

import pytest

import groundplan
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, instance_of, real_games
from tests.worlds.alfworld.walks import random_play

SEARCHER = Settings(searcher=True)


def with_unseen_objects_moved(instance, commands, rng):
    """Every object that the answers to these commands do not mention goes to some place that they do not show."""
    simulator, game = instance.simulator("builtin"), instance.scene.state.game
    answers = "\n".join(simulator.observation() for command in commands if simulator.step(command).ok)
    unshown = [place for place in game.locations if not re.search(f"On the {place},|The {place} is open", answers)]
    unseen = [item for item in game.objects if not re.search(rf"\b{item}\b", answers)]
    return instance.changed([f'inside("{item}", "{rng.choice(unshown)}")' for item in unseen if unshown])


def assert_honest(instance):
    """Each step must follow from the answers before it. Moving what those left unseen may change only later steps."""
    rng, actions, runs = Random(0), plan_instance(instance, SEARCHER).actions, set()
    for count in range(0, len(actions), 2):
        other = plan_instance(with_unseen_objects_moved(instance, actions[:count], rng), SEARCHER).actions
        if len(other) > count:  # a move may also win the game sooner
            assert other[: count + 1] == actions[: count + 1]
        runs.add(tuple(other))
    assert len(runs) > 1


@pytest.mark.parametrize(
    ("game", "goal"),
    [(KITCHEN, None), (BEDROOM, None), (KITCHEN, "sliced(apple_2)"), (BEDROOM, "count(2, on(book, desk))")],
)
def test_moving_unseen_objects_changes_no_step_before_they_are_seen(game, goal):
    assert_honest(instance_of(game, goal))


def test_a_real_game_is_searched_honestly():
    assert_honest(instance_of(real_games("new_dialect")[2]))


@pytest.mark.parametrize(
    "difference",
    [
        ("(openable Cabinet_bar_b)", "(openable Cabinet_bar_a)"),
        ("(receptacleAtLocation Drawer_bar_a loc_bar_f)", "(receptacleAtLocation Drawer_bar_a loc_bar_e)"),
        ("(isCool Apple_bar_a)", "(isCool Egg_bar_a)"),
        ("(inReceptacle Egg_bar_b Fridge_bar_a)", ""),
    ],
    ids=["doors", "shared locations", "states", "what is nowhere"],
)
def test_a_belief_has_nothing_that_the_agent_was_not_shown(difference):
    def belief(game):
        instance = instance_of(game).after(["go to garbagecan 1", "take egg 2 from garbagecan 1"])
        return instance.world.belief(instance.scene.state)

    assert belief(game_file(KITCHEN, difference)) == belief(game_file(KITCHEN))


def test_it_looks_at_a_neighbour_before_it_takes_from_there():
    actions = groundplan.plan(BEDROOM, "holding(pen_2)", searcher=True).actions
    assert actions[-3:] == ["go to shelf 1", "examine shelf 2", "take pen 2 from shelf 2"]


def test_it_goes_on_from_any_state_and_remembers_what_was_seen():
    for seed in range(5):
        episode = groundplan.Episode(KITCHEN, searcher=True)
        for command in random_play(instance_of().simulator("builtin"), Random(seed), 12):
            episode.step(command)
        for command in episode.expert().actions:
            assert episode.step(command).ok
        assert episode.goal_met
    episode = groundplan.Episode(KITCHEN, searcher=True)
    episode.step("go to garbagecan 1"), episode.step("go to microwave 1")
    assert episode.expert().actions[:2] == ["go to garbagecan 1", "take egg 2 from garbagecan 1"]
    assert groundplan.plan(episode.scene(), searcher=True).actions == episode.expert().actions


def test_it_keeps_to_a_ban():
    result = groundplan.plan(KITCHEN, searcher=True, avoid="open(fridge)")
    assert "take egg 2 from garbagecan 1" in result.actions and "open fridge 1" not in result.actions


@pytest.mark.parametrize(
    ("game", "goal", "status"),
    [
        (BEDROOM, "inside(keychain, shelf_1) and holding(cellphone) and near(sidetable)", "solved"),
        (KITCHEN, "near(apple_2) and near(egg_1)", "solved"),
        (KITCHEN, "near(diningtable) and not cold(apple_2)", "gave_up"),
    ],
)
def test_it_does_not_go_round_in_circles_where_a_belief_meets_the_goal_and_the_game_does_not(game, goal, status):
    result = groundplan.plan(game, goal, searcher=True)
    assert result.status == status and "time" not in (result.reason or "")


def test_a_failed_search_ends_with_the_oracles_proof():
    result = groundplan.plan(KITCHEN, "inside(knife, fridge)", searcher=True)
    assert (result.status, result.expert) == ("unsolvable", "searcher")


def test_it_gives_up_where_only_the_oracle_knows_the_way():
    result = groundplan.plan(KITCHEN, "cold(apple_2) and holding(apple_2)", searcher=True, avoid="cool")
    assert result.status == "gave_up" and "the oracle has one" in result.reason


def test_a_world_without_beliefs_has_no_searcher():
    with pytest.raises(groundplan.InputError, match="thor has no searcher"):
        groundplan.plan("thor/kitchen", "holding(Apple)", searcher=True)


def test_options_that_the_searcher_cannot_honour_are_refused(tmp_path):
    for option in {"tidy": True}, {"keep_pddl": tmp_path / "kept"}:
        with pytest.raises(groundplan.InputError, match="searcher"):
            groundplan.plan(KITCHEN, searcher=True, **option)
