"""What the simulator can reach is never called unsolvable.

For a longer run: `python -m tests.worlds.thor.test_soundness COUNT [FIRST_SEED]`. It takes real scenes too, if present.
"""

import random
import sys
from functools import cache
from itertools import count, islice

import pytest

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.worlds.thor.sim.steps import format_step
from tests.shared_data import WORLDS
from tests.worlds.reached_goals import reached_goal, report_statuses
from tests.worlds.thor.walks import random_events

BUNDLED = ("thor/kitchen", "thor/bedroom")


@cache
def _scene(source, direct):
    return read_scene(source, Settings.of(direct=direct))


def _program(instance, rng):
    """A walk of 5 to 40 successful steps."""
    simulator = instance.simulator("builtin")
    steps = (format_step(event, instance.scene.state.api) for event in random_events(simulator, rng))
    return list(islice((step for step in steps if simulator.step(step).ok), rng.randint(5, 40)))


def reached_goals(scene_groups, first_seed):
    """Yields (label, instance). The groups of scenes are equally likely. A quarter of the goals have --direct."""
    for seed in count(first_seed):
        rng = random.Random(seed)
        source, direct = rng.choice(rng.choice(scene_groups)), rng.random() < 0.25
        start = _scene(source, direct)
        if instance := reached_goal(start, _program(start, rng), seed):
            yield f"seed {seed}, {source}, direct={direct}", instance


def test_goals_that_walks_reach_are_solved_with_the_unused_verbs_banned():
    goals = islice(reached_goals([BUNDLED], 0), 30)
    results = {label: plan_instance(instance, Settings.of(timeout=120)) for label, instance in goals}
    assert {label: result.reason for label, result in results.items() if result.status != "solved"} == {}


@pytest.mark.parametrize(
    "goal",
    [
        "inside(Tomato, Bowl) and broken(Bowl)",
        "empty(Mug) and filled_with(Mug, coffee)",
        "empty(WineBottle) and filled_with(WineBottle, water)",
    ],
)
def test_an_everyday_contradiction_is_proved(goal):
    assert groundplan.plan("thor/kitchen", goal).status == "unsolvable"


def main(total, first_seed=0):
    data = WORLDS / "thor" / "data"
    groups = [BUNDLED, sorted(data.glob("metadata/scenes/*.json")), sorted(data.glob("alfred/trials/*"))]
    report_statuses(islice(reached_goals([group for group in groups if group], first_seed), total))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
