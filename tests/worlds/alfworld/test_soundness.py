"""The rules allow what the simulator does, and what it can reach is never called unsolvable.

For a longer run: `python -m tests.worlds.alfworld.test_soundness COUNT [FIRST_SEED]`. It takes real games too.
"""

import logging
import sys
from functools import cache
from itertools import count, islice, product
from random import Random

import pytest

from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from tests.shared_data import WORLDS
from tests.worlds.alfworld.games import BEDROOM, KITCHEN, game_file, instance_of
from tests.worlds.alfworld.walks import random_command
from tests.worlds.reached_goals import reached_goal, report_statuses
from tests.worlds.rule_machine import RuleMachine, leaks

_start = cache(instance_of)


def test_only_preferences_look_at_the_goal():
    assert leaks(instance_of().rules(Settings())) == []


@pytest.mark.parametrize(("game", "dialect"), [(KITCHEN, "new"), (BEDROOM, "old")])
def test_the_rules_and_the_simulator_agree_at_every_step_of_a_walk(game, dialect):
    instance, rng = instance_of(game_file(game, dialect=dialect)), Random(5)
    machine, simulator, vocabulary = RuleMachine(instance), instance.simulator("builtin"), instance.world.vocabulary
    game = instance.scene.state.game

    def every(arities):
        pairs = [*product(game.objects, [*game.receptacles, *filter(game.is_knife, game.objects)])]
        names = {0: [()], 1: [(name,) for name in (*game.objects, *game.receptacles)], 2: pairs}
        return [(word, *each) for word, arity in arities.items() for each in names[arity]]

    events, facts = every(vocabulary.verbs), every(vocabulary.words)
    for step in range(120):
        if step % 6 == 0:
            allowed = [event for event in events if next(machine.actions_for(event), None)]
            assert sorted(map(game.dialect.command, allowed)) == simulator.legal_actions()
            assert list(filter(machine.holds, facts)) == list(filter(simulator.holds, facts))
        for event in simulator.step(random_command(simulator, rng)).events:
            machine.apply(*next(machine.actions_for(event)))


def reached_goals(groups, first_seed):
    """Yields (label, instance). The groups of games are equally likely."""
    for seed in count(first_seed):
        rng = Random(seed)
        game = rng.choice(rng.choice(groups))
        simulator = _start(game).simulator("builtin")
        commands = (random_command(simulator, rng) for _ in range(rng.randint(5, 40)))
        if instance := reached_goal(_start(game), [each for each in commands if simulator.step(each).ok], seed):
            yield f"seed {seed}, {game}", instance


def test_goals_that_walks_reach_are_solved_with_the_unused_verbs_banned():
    goals = islice(reached_goals([(KITCHEN, BEDROOM)], 0), 30)
    results = {label: plan_instance(instance, Settings.of(timeout=120)) for label, instance in goals}
    assert {label: result.reason for label, result in results.items() if result.status != "solved"} == {}


def main(total, first_seed=0):
    logging.disable(logging.WARNING)  # that a game does not count
    groups = [(KITCHEN, BEDROOM), sorted((WORLDS / "alfworld" / "data").glob("*/*/*/game.tw-pddl"))]
    report_statuses(islice(reached_goals([group for group in groups if group], first_seed), total))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
