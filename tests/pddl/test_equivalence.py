"""The default planner searches the ground task in memory. These tests show every lifted text to be that task."""

import heapq
import random
from itertools import count

import pytest
from msgspec.structs import replace

from benchmarks.pddl import SCENES
from groundplan.options import Settings
from groundplan.passes.initial_state import task_facts
from groundplan.pddl.problem import Problem
from groundplan.planners.registry import make_planner
from groundplan.planning.compilation import task_to_export
from tests.pddl.generated_tasks import generated_instances
from tests.pddl.translator import TranslatedTask
from tests.support import instance_of

FORMS = [("derived", True), ("adl", True), ("derived", False), ("adl", False)]
HARD_GOALS = [
    ("virtualhome/apartment", "on(keys, bed) and closed(cabinet)"),
    ("virtualhome/apartment", "holding_left(apple.74) and sitting(chair.146) and did(eat, apple.74)"),
    ("virtualhome/apartment", "(switched_on(tv) then open(closet)) and near(pillow.90) and not near(bed)"),
    ("thor/kitchen", "filled_with(Mug, coffee) and cooked(BreadSliced)"),
    ("arena/print_hammer_and_break", None),
    ("mcs/locked_chest", None),
]


def check_form(instance, dialect, prune, folder, seed=0):
    task, attempt = task_to_export(instance, Settings())
    if (dialect, prune) == ("derived", False):  # it has no preferences
        facts = task_facts(instance.scene, task.rules, task.worded_goal, task.rules.relaxations)
        task = replace(task, facts=facts, relaxations=task.rules.relaxations)
    problem = Problem(task, prune=prune)
    text = TranslatedTask(problem.pddl(dialect), folder)
    _walk_together(problem.ground, text, attempt.plan, prune, random.Random(seed))
    if prune:
        plan = make_planner("auto", optimal=True).solve(problem)
        costs = [
            task.rules.rules[step[0]].cost_of(step, task.facts) for step in plan.plan if step[0] in task.rules.rules
        ]
        assert _cheapest(text) == (sum(costs) if plan.status == "solved" else None)


def _walk_together(ground, text, plan, is_pruned, chance):
    """Random walks from states along the plan. Both sides must offer the same actions, and agree on the goal."""
    by_name = {action.action: action for action in ground.actions}
    # A pruned text may leave out more than grounding does. An unpruned one leaves out only dominated rules.
    compared = {name for name in by_name if (name in text.actions if is_pruned else name[0] in text.rules)}
    for length in [*chance.sample(range(len(plan)), min(3, len(plan))), len(plan)]:
        ours, theirs, forced = ground.init, text.init, [step for step in plan[:length] if step in compared]
        for _ in range(length + 6):
            offered = text.successors(theirs)
            applicable = {name for name in compared if by_name[name].is_applicable(ours)}
            # The translator leaves out an action that changes nothing.
            changing = {name for name in applicable if ground.successor(ours, by_name[name]) != ours}
            assert changing <= offered.keys() & compared <= applicable
            assert ground.is_goal(ours) == text.is_goal(theirs)
            if not (choices := sorted(applicable & offered.keys())):
                break
            step = forced.pop(0) if forced and forced[0] in choices else chance.choice(choices)
            ours, theirs = ground.successor(ours, by_name[step]), offered[step][0]


def _cheapest(text):
    """By Dijkstra's algorithm."""
    order, closed = count(), set()
    frontier = [(0, next(order), text.init)]
    while frontier:
        cost, _, state = heapq.heappop(frontier)
        if text.is_goal(state):
            return cost
        if state not in closed:
            closed.add(state)
            for successor, more in text.successors(state).values():
                heapq.heappush(frontier, (cost + more, next(order), successor))


@pytest.mark.parametrize("world", SCENES)
def test_the_lifted_texts_of_generated_goals_behave_as_the_ground_task(world, tmp_path):
    for number, instance in enumerate(generated_instances(world, 4, tmp_path / "tasks")):
        for dialect, prune in FORMS if number == 0 else FORMS[:2]:
            check_form(instance, dialect, prune, tmp_path)


@pytest.mark.parametrize(("scene", "goal"), HARD_GOALS)
def test_pruning_keeps_the_cheapest_plan_of_an_intricate_goal(scene, goal, tmp_path):
    check_form(instance_of(goal, scene), "derived", True, tmp_path)
