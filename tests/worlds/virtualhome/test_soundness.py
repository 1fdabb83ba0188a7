"""The simulator layer of the rules says what the simulator does, so no reachable goal is called unsolvable.

For a long run of reached goals, which also uses the real scenes if they are there:

python -m tests.worlds.virtualhome.test_soundness COUNT [FIRST_SEED]
"""

import random
import sys
from collections import Counter
from itertools import count, islice

import pytest

from groundplan.errors import GroundplanError
from groundplan.instances.reading import read_scene
from groundplan.model.formula import all_of, conjuncts, is_ban, show
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from tests.shared_data import WORLDS, shared_path
from tests.support import instance_of
from tests.worlds.reached_goals import reached_goal
from tests.worlds.rule_machine import leaks
from tests.worlds.virtualhome.homes import APARTMENT, odd_home, small_home
from tests.worlds.virtualhome.rules_in_step import differences
from tests.worlds.virtualhome.walks import random_walk

REAL_SCENES = ("vh1_scenes/TrimmedTestScene2_graph.json", "wah/init_graph.json")
UNITY = Settings(world_options={"target": "unity"})


def walked_goal(instance, seed):
    """A goal that a walk of 5 to 40 successful steps reaches, with the verbs that it did not use banned."""
    chance = random.Random(seed)
    for attempt in count():
        walk = random_walk(instance.simulator("builtin"), f"{seed}/{attempt}", 10_000)
        program = list(islice((line for line, outcome in walk if outcome.ok), chance.randint(5, 40)))
        if reached := reached_goal(instance, program, seed):
            return reached


@pytest.mark.parametrize("settings", [Settings(), UNITY])
def test_only_preferences_look_at_the_goal(settings):
    assert leaks(read_scene(APARTMENT, settings).rules(settings)) == []


@pytest.mark.parametrize(
    ("scene", "settings", "walks"),
    [(small_home(), Settings(), 1), (odd_home(), Settings(), 8), (odd_home(), UNITY, 3), (APARTMENT, Settings(), 1)],
)
def test_the_rules_allow_and_do_what_the_simulator_does(scene, settings, walks):
    instance = read_scene(scene, settings)
    for seed in range(walks):
        assert differences(instance, seed, 200, settings) == []


@pytest.mark.parametrize("scene", REAL_SCENES)
def test_the_rules_follow_the_simulator_in_a_real_scene(scene):
    assert differences(read_scene(shared_path("virtualhome", scene), Settings()), 0, 60) == []


def test_reached_goals_are_solved_with_the_unused_verbs_banned():
    instance = read_scene(APARTMENT, Settings())
    assert {plan_instance(walked_goal(instance, seed), Settings()).status for seed in range(24)} == {"solved"}


@pytest.mark.parametrize("goal", ["near(kitchen)", "on(peach, kitchen)", "next_to(peach, kitchen)"])
def test_a_room_is_proved_to_be_out_of_reach(goal):
    assert plan_instance(instance_of(goal, APARTMENT), Settings()).status == "unsolvable"


def main(total, first_seed=0):
    paths = [APARTMENT, *(WORLDS / "virtualhome" / "data" / scene for scene in REAL_SCENES)]
    instances, statuses = [read_scene(path, Settings()) for path in paths if path.exists()], Counter()
    for seed in range(first_seed, first_seed + total):
        instance = walked_goal(instances[seed // 6 % len(instances)], seed)  # each scene gets all six forms of goal
        try:
            result = plan_instance(instance, Settings(timeout=10))
            status, reason = result.status, result.reason
        except GroundplanError as error:
            status, reason = "error", error
        statuses[status] += 1
        if status != "solved":
            wanted = all_of(part for part in conjuncts(instance.goal) if not is_ban(part))
            print(seed, status, show(wanted), reason, flush=True)
    print(dict(statuses))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
