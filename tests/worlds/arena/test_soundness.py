"""Goals that a random walk reaches are planned, with the walk's unused interactions banned.

Longer runs: `python -m tests.worlds.arena.test_soundness COUNT [FIRST_SEED]`. They use the real missions too.
"""

import random
import sys
from collections import Counter

import pytest

from groundplan.errors import FaultError
from groundplan.model.formula import show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.arena.sim.words import INTERACTIONS
from tests.shared_data import WORLDS
from tests.worlds.arena.exploration import bundled_missions, instance_of, missions_in, random_program
from tests.worlds.reached_goals import reached_goal

REAL_MISSIONS = (
    "cdf/official/*.json",
    "trajectories/ground_truth_5.json",
    "trajectories/evalai_sample_no_actions.json",
)


def reached_instance(missions, seed):
    """Translation adds the travel, so only interactions can be banned.

    Half of the walks start where another has ended, so that the robot may hold something or have shut a door.
    """
    chance, instance = random.Random(seed), None
    while instance is None:
        start = instance_of(chance.choice(missions))
        if chance.random() < 0.5:
            start = start.after(random_program(start.scene.state, chance.random(), chance.randint(1, 20)))
        program = random_program(start.scene.state, chance.random(), chance.randint(5, 40))
        instance = reached_goal(start, program, seed, bannable=INTERACTIONS)
    return instance


@pytest.mark.parametrize("seed", range(12))
def test_a_reached_goal_is_solved(seed):
    result = plan_instance(reached_instance(bundled_missions(), seed), Settings())
    assert result.status == "solved", result.reason


def main(count, first_seed=0):
    paths = [path for pattern in REAL_MISSIONS for path in sorted((WORLDS / "arena" / "data").glob(pattern))]
    missions, statuses = [*bundled_missions(), *missions_in(paths)], Counter()
    for seed in range(first_seed, first_seed + count):
        instance = reached_instance(missions, seed)
        try:
            result = plan_instance(instance, Settings(planner="auto:quick", timeout=10))
            status, reason = result.status, result.reason
        except FaultError as error:
            status, reason = "rejected", error
        statuses[status] += 1
        if status != "solved":
            print(seed, status, show(instance.goal), reason, sep=" | ", flush=True)
    print(dict(statuses))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
