"""What VirtualHome's `legal_actions()` and `in_view()` cost, and whether brute force finds the same actions.

    python -m benchmarks.virtualhome_actions SCENE...

Each scene is walked at random under each target. Times are CPU milliseconds. The first call indexes the scene's edges,
and is given apart.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from pathlib import Path

from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from tests.worlds.virtualhome.brute_force import accepted_acts, listed_acts
from tests.worlds.virtualhome.walks import random_walk

STEPS = 100
STEPS_BETWEEN_CHECKS = 50


def milliseconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return 1000 * (time.process_time() - started)


def measure(scene: Path, target: str) -> str:
    simulator = read_scene(scene, Settings.of(target=target)).simulator("builtin")
    first = milliseconds(simulator.legal_actions)
    listing, seeing, most_actions = [], [], 0
    for step, _ in enumerate(random_walk(simulator, seed=0, steps=STEPS), 1):
        listing.append(milliseconds(simulator.legal_actions))
        seeing.append(milliseconds(simulator.in_view))
        most_actions = max(most_actions, len(simulator.legal_actions()))
        if step % STEPS_BETWEEN_CHECKS == 0 and listed_acts(simulator) != accepted_acts(simulator):
            raise SystemExit(f"{scene}, target {target}: brute force finds other actions after step {step}")
    return (
        f"{scene.name} ({len(simulator.snapshot().nodes)} nodes), {target}: up to {most_actions} actions; "
        f"first {first:.1f}, median {statistics.median(listing):.1f}, most {max(listing):.1f}; "
        f"in_view {statistics.median(seeing):.1f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenes", type=Path, nargs="+")
    for scene in parser.parse_args().scenes:
        for target in ("graph", "unity"):
            print(measure(scene, target), flush=True)


if __name__ == "__main__":
    main()
