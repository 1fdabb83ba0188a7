"""`to_unified_planning`, with the real engines."""

from importlib.util import find_spec

import pytest

import groundplan
from tests.planners.test_costs import DETOUR, HOME
from tests.support import needs_fast_downward, needs_official

PROGRAM = ["[Walk] <cup> (5)", "[Grab] <cup> (5)"]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    """Engines write into the current folder."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "detour.yaml").write_text(DETOUR)


def solve(task, engine):
    from unified_planning.shortcuts import OneshotPlanner

    with OneshotPlanner(name=engine) as planner:
        assert planner.supports(task.problem.kind)
        return planner.solve(task.problem).plan


@needs_fast_downward
@pytest.mark.parametrize(
    ("scene", "goal"),
    [(HOME, "on(cup, sofa)"), ("thor/kitchen", "inside(apple, fridge)"), ("arena/toggle", None), ("mcs/door", None)],
    ids=["virtualhome", "thor", "arena", "mcs"],
)
def test_an_engines_plan_translates_in_every_world(scene, goal):
    task = groundplan.to_unified_planning(scene, goal)
    plan = solve(task, "fast-downward")
    result = task.translate(plan)
    assert groundplan.validate(scene, result.actions, goal).passed
    assert groundplan.translate(groundplan.compile(scene, goal, prune=True), plan).actions == result.actions


@pytest.mark.skipif(not find_spec("up_symk"), reason="SymK is not installed")
def test_the_problem_has_the_costs():
    task = groundplan.to_unified_planning(HOME, "holding(cup)", rules="detour.yaml")
    assert task.translate(solve(task, "symk-opt")).actions == PROGRAM


def test_strips_has_costs_only_when_asked():
    def has_costs(**options):
        task = groundplan.to_unified_planning(HOME, "holding(cup)", rules="detour.yaml", dialect="strips", **options)
        return task.problem.kind.has_actions_cost()

    assert has_costs(optimal=True) and not has_costs()


@needs_official
def test_the_chosen_simulator_judges_a_plan_given_as_lines():
    task = groundplan.to_unified_planning(HOME, "near(cup)", dialect="strips", simulator="official")
    assert task.translate(["(walk-cup-5)"]).validated_by == "official"
    with pytest.raises(groundplan.InputError, match=r"plan must be .* found None"):
        task.translate(None)  # what an engine gives when it finds no plan


def test_derived_predicates_are_refused():
    with pytest.raises(groundplan.InputError, match="has no derived predicates"):
        groundplan.to_unified_planning(HOME, "holding(cup)", dialect="derived")
