import pytest

from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.validation.replay import Run
from groundplan.worlds.virtualhome.encoding.goal_variants import goal_variants
from tests.support import APARTMENT, instance_of


@pytest.mark.parametrize("goal", ["next_to(fridge, agent)", "holding(cup.61) and not next_to(kitchentable, agent)"])
def test_an_edge_to_the_agent_is_planned_as_nearness(goal):
    instance = instance_of(goal, APARTMENT)
    (variant,) = goal_variants(instance.scene, instance.goal)
    result = plan_instance(instance.with_goal(variant), Settings())
    assert Run(instance, "builtin").play(result.actions).verdict().passed
