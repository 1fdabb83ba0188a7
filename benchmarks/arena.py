"""Arena's figures: `python -m benchmarks.arena builder|games|actions [COUNT] [FIRST_SEED]`.

- `builder`: plans the bundled, official and recorded missions and COUNT generated ones, and passes every action through
  Arena's own request builder. It needs ../shared.
- `games`: the processor time of COUNT game missions in which a machine undoes a fact, or several things are made.
- `actions`: the time that `legal_actions` takes along random walks.
"""

import argparse
import json
import logging
import os
import statistics
import time
from collections.abc import Iterator
from typing import Any

import groundplan
from groundplan.io.resources import SCENES
from tests.shared_data import WORLDS
from tests.worlds.arena.acceptance import faults_in
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.hard_games import hard_mission
from tests.worlds.arena.missions import interactions, load
from tests.worlds.arena.walks import random_walk

DATA = WORLDS / "arena" / "data"
MOST_SECONDS = 3


def processor_seconds() -> float:
    """Including those of outside planners."""
    return sum(os.times()[:4])


def recordings(name: str) -> list[dict[str, Any]]:
    return list(json.loads((DATA / "trajectories" / f"{name}.json").read_text()).values())


def missions(seeds: range) -> Iterator[tuple[str, list[Any]]]:
    for label, folder in ("bundled", SCENES / "arena"), ("official", DATA / "cdf" / "official"):
        yield label, [json.loads(path.read_text()) for path in sorted(folder.glob("*.json"))]
    yield (
        "data set",
        [run["CDF"] for name in ("ground_truth_5", "evalai_sample_no_actions") for run in recordings(name)],
    )
    yield "generated", [game_mission(seed, goals=1 + seed % 5) for seed in seeds]


def builder(seeds: range) -> None:
    for label, cdfs in missions(seeds):
        plans = [(cdf, actions) for cdf in cdfs if (actions := groundplan.plan(cdf).actions) is not None]
        faults = [fault for cdf, actions in plans for fault in faults_in(actions, load(cdf))]
        total = sum(len(actions) for _, actions in plans)
        print(f"{label}: {len(plans)} of {len(cdfs)} solved; {len(faults)} faults in {total} actions", *faults[:3])
    for run in recordings("ground_truth_5"):
        passed, ours = groundplan.validate(run["CDF"], run["actions"]).passed, groundplan.plan(run["CDF"]).actions or []
        counts = [f"{len(interactions(each))} interactions in {len(each)} actions" for each in (run["actions"], ours)]
        print(f"recording: {'valid' if passed else 'INVALID'}, {counts[0]}; planned, {counts[1]}")


def games(seeds: range) -> None:
    groundplan.plan("arena/toggle")  # loads the rules
    seconds, solved = [], 0
    for seed in seeds:
        mission, started = hard_mission(seed), processor_seconds()
        result = groundplan.plan(mission)
        seconds.append(processor_seconds() - started)
        solved += result.status == "solved"
        if result.status != "solved" or seconds[-1] > MOST_SECONDS:
            print(f"seed {seed}: {result.status} in {seconds[-1]:.1f} s: {mission['task_description']}", flush=True)
    print(f"{solved} of {len(seeds)} solved; median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s")


def actions(seeds: range) -> None:
    seconds = []
    for seed in seeds:
        for _, _, simulator in random_walk(load(hard_mission(seed)), seed, interactions=10):
            started = time.process_time()
            simulator.legal_actions()
            seconds.append(time.process_time() - started)
    median, slow = (1000 * statistics.quantiles(seconds, n=100)[index] for index in (49, 98))
    print(f"legal_actions in {len(seconds)} states: median {median:.1f} ms, 99th percentile {slow:.1f} ms")


if __name__ == "__main__":
    measures = {"builder": (builder, 500), "games": (games, 200), "actions": (actions, 20)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("count", type=int, nargs="?")
    parser.add_argument("first_seed", type=int, nargs="?", default=0)
    arguments = parser.parse_args()
    logging.disable(logging.WARNING)
    measure, usual_count = measures[arguments.measure]
    measure(range(arguments.first_seed, arguments.first_seed + (arguments.count or usual_count)))
