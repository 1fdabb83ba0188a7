from random import Random

import pytest

import groundplan
from groundplan.options import Settings
from groundplan.planning.pipeline import plan_instance
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, instance_of, real_games
from tests.worlds.alfworld.walks import random_play

SEARCHER = Settings(searcher=True)


def shuffled(instance, rng):
    """With every object that is somewhere put somewhere else."""
    game = instance.scene.state.game
    items = dict.fromkeys(fact[1] for fact in instance.simulator("builtin").facts() if fact[0] == "inside")
    return instance.changed([f'inside("{item}", "{rng.choice(list(game.locations))}")' for item in items])


def turns(instance):
    """Each command of the searcher, with the answer to it."""
    simulator, result = instance.simulator("builtin"), plan_instance(instance, SEARCHER)
    assert result.status == "solved", result.reason
    return [(command, simulator.step(command).ok and simulator.observation()) for command in result.actions]


def assert_honest(one, other):
    """Two runs may part only after an answer that differs. Returns how many commands they had to share."""
    shared = 0
    for (command, answer), (other_command, other_answer) in zip(one, other, strict=False):
        assert command == other_command
        shared += 1
        if answer != other_answer:
            break
    return shared


@pytest.mark.parametrize(
    ("game", "goal"),
    [(KITCHEN, None), (BEDROOM, None), (KITCHEN, "sliced(apple)"), (BEDROOM, "count(2, on(pen, garbagecan))")],
)
def test_moving_one_object_changes_no_step_before_the_difference_is_seen(game, goal):
    rng, shared = Random(0), []
    for _ in range(2):
        instance = shuffled(instance_of(game, goal), rng)
        original = turns(instance)
        # What is handled last is mostly seen late, so that the runs have many steps in common.
        item = next(" ".join(each.split()[1:3]) for each, _ in reversed(original) if each.startswith(("take", "use")))
        for place in rng.sample(list(instance.scene.state.game.locations), 3):
            shared.append(assert_honest(original, turns(instance.changed([f'inside("{item}", "{place}")']))))
    assert max(shared) > 3


def test_real_games_are_searched_honestly():
    for path in real_games("new_dialect")[::4]:
        instance = instance_of(path)
        assert assert_honest(turns(instance), turns(shuffled(instance, Random(1)))) > 0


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


def test_a_failed_search_ends_with_the_oracles_proof():
    result = groundplan.plan(KITCHEN, "inside(knife, fridge)", searcher=True)
    assert (result.status, result.expert) == ("unsolvable", "searcher")


def test_it_gives_up_where_only_the_oracle_knows_the_way():
    result = groundplan.plan(KITCHEN, "cold(apple_2) and holding(apple_2)", searcher=True, avoid="cool")
    assert result.status == "gave_up" and "the oracle has one" in result.reason


def test_a_world_without_beliefs_has_no_searcher():
    with pytest.raises(groundplan.InputError, match="thor has no searcher"):
        groundplan.plan("thor/kitchen", "holding(Apple)", searcher=True)
