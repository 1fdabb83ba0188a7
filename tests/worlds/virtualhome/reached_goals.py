"""Goals that a random walk in the official simulator reached. For a long run:

python -m tests.worlds.virtualhome.reached_goals COUNT SCENE...
"""

import random
import sys
from collections import Counter

from groundplan.instances.reading import read_scene
from groundplan.model.formula import Literal, all_of, show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from tests.worlds.virtualhome.walks import random_walk

SETTINGS = Settings(simulator="official")


def reached_goal(instance, seed):
    """Up to six new facts of any kind. Some starts are where an earlier walk ended: seated, dressed, hands full."""
    chance = random.Random(seed)
    if chance.random() < 0.4:
        instance = read_scene(
            instance.world.to_document(_walked(instance, -seed, chance.randint(5, 40)).snapshot()), SETTINGS
        )
    before = set(instance.simulator("builtin").facts())
    new = sorted(set(_walked(instance, seed, chance.randint(10, 120)).facts()) - before)
    if seed % 2:  # nearness is most of what a walk changes, and would crowd out the rest
        new = [fact for fact in new if fact[0] != "near"]
    return instance.with_goal(all_of(map(Literal, chance.sample(new, min(6, len(new))))))


def _walked(instance, seed, steps):
    simulator = instance.simulator("official")
    for _ in random_walk(simulator, seed, steps):
        pass
    return simulator


if __name__ == "__main__":
    instances, statuses = [read_scene(path, SETTINGS) for path in sys.argv[2:]], Counter()
    for seed in range(int(sys.argv[1])):
        instance = reached_goal(instances[seed // 2 % len(instances)], seed)
        result = plan_instance(instance, SETTINGS)
        statuses[result.status] += 1
        if result.status != "solved":
            print(seed, show(instance.goal), result.reason, flush=True)
    print(dict(statuses))
