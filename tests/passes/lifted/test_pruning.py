import re

import pytest

import groundplan
from tests.support import APARTMENT, bare_fast_downward, instance_of, needs_fast_downward


def actions(domain):
    return re.findall(r"\(:action (\S+)", domain)


@pytest.mark.parametrize("dialect", ["derived", "adl"])
def test_only_what_the_goal_depends_on_is_left(dialect):
    compiled = groundplan.compile(APARTMENT, "switched_on(tv)", dialect=dialect, prune=True)
    assert actions(compiled.domain) == ["walk", "switch-on", "switch-off"]
    assert not {"facing", "next-to", "plugged-out"} & set(re.findall(r"\(([\w-]+)", compiled.domain))
    assert ("(:derived" in compiled.domain) <= (dialect == "derived")


def test_the_preferences_are_applied():
    """The simulator would let CookObject stand in for the stove."""

    def domain(**options):
        return groundplan.compile("thor/kitchen", "cooked(Potato)", dialect="derived", **options).domain

    assert "cook-without-heat" in actions(domain())
    assert {"cook", "cook-without-heat"}.isdisjoint(actions(domain(prune=True)))


@needs_fast_downward
def test_a_whole_scene_keeps_every_choice_and_nothing_that_only_frees_the_hand(tmp_path):
    compiled = groundplan.compile("thor/kitchen", "inside(Plate, Cabinet)", prune=True, whole_scene=True, out=tmp_path)
    problem, scene = compiled.problem.read_text(), instance_of("true", "thor/kitchen").scene
    assert len(re.findall(r"\(may-put plate\S* cabinet", problem)) == len(scene.by_class["Cabinet"]) > 1
    assert "tomato" not in problem
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path)).status == "solved"


def test_an_impossible_goal_still_gives_pddl_that_declares_its_objects():
    goal = "closed(KitchenCounterSink_01_10000) and dirty(FoodPlate_01_1)"
    assert groundplan.to_unified_planning("arena/stocked_office", goal).problem.goals


@needs_fast_downward
def test_the_default_planner_takes_the_pruned_form_of_a_task_that_is_too_large_to_ground(monkeypatch, tmp_path):
    monkeypatch.setattr("groundplan.passes.slice_actions._MAX_EFFECTS", 0)
    result = groundplan.plan(APARTMENT, "on(keys, bed)", keep_pddl=tmp_path)
    domain = (tmp_path / "domain.pddl").read_text()
    assert (result.status, result.planner) == ("solved", "fast-downward")
    assert "(:derived" in domain and "pruned for one task" in domain


@needs_fast_downward
@pytest.mark.parametrize("dialect", ["derived", "adl"])
def test_a_count_in_an_earlier_stage_survives_on_a_whole_scene(tmp_path, dialect):
    goal = "at_least(2, on(apple, sofa), on(duck, sofa), near(sofa)) then holding(apple)"
    groundplan.compile("mcs/playroom", goal, dialect=dialect, prune=True, whole_scene=True, out=tmp_path)
    assert groundplan.translate(tmp_path, bare_fast_downward(tmp_path)).status == "solved"
