import pytest

from groundplan.instances.reading import read_scene
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.planning.solving import plan_instance
from tests.shared_data import shared_path
from tests.support import APARTMENT, needs_official
from tests.worlds.virtualhome.reached_goals import SETTINGS, reached_goal
from tests.worlds.virtualhome.walks import random_walk


@needs_official
@pytest.mark.parametrize(
    ("scene", "count"), [(None, 30), ("vh1_scenes/TrimmedTestScene2_graph.json", 6), ("wah/init_graph.json", 6)]
)
def test_goals_that_a_random_walk_reached_are_solved(scene, count):
    instance = read_scene(shared_path("virtualhome", scene) if scene else APARTMENT, SETTINGS)
    assert {plan_instance(reached_goal(instance, seed), SETTINGS).status for seed in range(count)} == {"solved"}


def test_the_invariants_behind_proofs_hold_in_the_simulator():
    instance = read_scene(APARTMENT, SETTINGS)
    rules, start, simulator = instance.rules(SETTINGS), instance.scene.facts, instance.simulator("builtin")
    predicates = {pattern[0] for mutex in rules.mutex_groups for pattern in mutex.patterns} - {"contained"}
    for number, _ in enumerate(random_walk(simulator, 7, 600)):
        if number % 6 == 0:  # `contained` is left out: a graph does not say which of its INSIDE edges were poured
            scene = instance.world.scene(simulator.snapshot())
            initial, groups = InitialStateIndex(rules, (), scene.facts, scene.objects), {}
            for fact in (fact for predicate in predicates for fact in scene.facts.all(predicate)):
                for group in initial.mutex_groups(fact):
                    groups.setdefault(group, []).append(fact)
            assert [facts for facts in groups.values() if facts[1:] and not all(fact in start for fact in facts)] == []
