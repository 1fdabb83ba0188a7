"""Goals that random walks have reached are never called unsolvable, and nearly all are solved.

`python -m tests.worlds.mcs.test_soundness COUNT [FIRST_SEED]` tries more of them, on MCS's own scenes too if present.
"""

import random
import sys
from collections import Counter
from itertools import count, islice

from groundplan.errors import FaultError, InputError
from groundplan.model.formula import show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.mcs.sim.words import VERBS
from tests.shared_data import WORLDS
from tests.worlds.mcs.variants import BUNDLED
from tests.worlds.mcs.walks import instance_of, random_walk
from tests.worlds.reached_goals import reached_goal

_NO_STEP = ("INVALID_ACTION", "NOT_ALLOWED", "SCENE_OVER")


def reached_goals(scenes, first_seed=0):
    """Each with its seed and scene. Only the simulator's verbs are banned, and not the path finder's directions."""
    for seed in count(first_seed):
        chance = random.Random(seed)
        path = chance.choice(chance.choice(scenes))
        instance = instance_of(path)
        walk = [(action, outcome) for action, outcome, _ in random_walk(instance, chance, chance.randint(5, 40))]
        # A refused action takes a step too, which scripts count.
        program = [action if outcome.ok else "Pass" for action, outcome in walk if outcome.status not in _NO_STEP]
        has_acted = any(outcome.events for _, outcome in walk)
        if has_acted and (reached := reached_goal(instance, program, seed, bannable=VERBS)):
            yield seed, path, reached


def statuses(goals, settings):
    """Counts the answers by status, and prints each that is no plan."""
    counts = Counter()
    for seed, path, instance in goals:
        try:
            result = plan_instance(instance, settings)
            status, reason = result.status, result.reason
        except FaultError as error:
            status, reason = "rejected", error
        counts[status] += 1
        if status != "solved":
            print(f"seed {seed}, {path.name}: {show(instance.goal)}\n    {status}: {reason}", flush=True)
    return counts


def test_goals_reached_by_random_walks_are_solved():
    assert statuses(islice(reached_goals([BUNDLED]), 12), Settings(planner="auto:quick")) == {"solved": 12}


def _real_scenes():
    """Those that can be read and acted in."""
    for path in sorted((WORLDS / "mcs" / "data" / "scenes").glob("*/*.json")):
        try:
            state = instance_of(path).scene.state
        except InputError:
            continue
        if state.layout.things and not state.setup.goal.watch_only:
            yield path


if __name__ == "__main__":
    number, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    collections = [paths for paths in (BUNDLED, list(_real_scenes())) if paths]
    print(dict(statuses(islice(reached_goals(collections, first), number), Settings())))
