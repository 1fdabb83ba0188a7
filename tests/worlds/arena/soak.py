"""Longer runs than the tests make: `python -m tests.worlds.arena.soak games|walks FIRST_SEED COUNT`."""

import random
import statistics
import sys
from collections import Counter

import groundplan
from groundplan.model.facts import show_fact
from groundplan.worlds.arena.formats.saved_state import to_document
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.missions import load
from tests.worlds.arena.walks import random_walk


def games(seed):
    return game_mission(seed), None


def walks(seed):
    """Up to three of the changes that one walk makes, from where another has left a game mission."""

    def walked(state, interactions):
        steps = list(random_walk(state, seed, interactions))
        return steps[-1][2].snapshot() if steps else state

    start = walked(load(game_mission(seed, goals=3)), 1 + seed % 20)
    end, rng = walked(start, 30), random.Random(seed)
    changes = [
        fact for fact in sorted(start.facts ^ end.facts) if all(name in start.layout.objects for name in fact[1:])
    ]
    chosen = rng.sample(changes, min(len(changes), rng.randint(1, 3)))
    text = " and ".join(f"not {show_fact(fact)}" if fact in start.facts else show_fact(fact) for fact in chosen)
    return to_document(start), text or "true"


if __name__ == "__main__":
    make, first, count = {"games": games, "walks": walks}[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3])
    results = []
    for seed in range(first, first + count):
        scene, goal = make(seed)
        results.append(result := groundplan.plan(scene, goal, timeout=5))
        if result.status != "solved":
            print(seed, goal, result.status, result.reason, flush=True)
    seconds = [result.seconds for result in results]
    print(dict(Counter(result.status for result in results)), f"median {statistics.median(seconds):.2f} s", end=", ")
    print(f"longest {max(seconds):.2f} s")
