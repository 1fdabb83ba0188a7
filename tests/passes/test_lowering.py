"""The default planner searches the ground task in memory. These tests show it to be the rendered strips."""

import random

import pytest
from pyperplan import grounding
from pyperplan.pddl.parser import Parser

from groundplan.options import Settings
from groundplan.passes.slicing import cut
from groundplan.pddl.problem import Problem
from groundplan.planners.registry import make_planner
from tests.support import instance_of

CASES = [
    ("on(keys, bed) and closed(cabinet)", 0),
    ("holding(apple.74) and sitting(chair.146) and did(eat, apple.74)", 1),
    ("inside(milk, cup.95) and inside(agent, bedroom) and not near(bed)", 2),
    ("(switched_on(tv) then open(closet)) and near(pillow.90)", 3),
]


def problem_of(goal, relaxations):
    instance = instance_of(goal)
    rules = instance.rules(Settings())
    return Problem(
        cut(instance.scene, rules, instance.goal, rules.relaxations[:relaxations], 0).task(instance.scene, rules)
    )


def test_conditions_that_are_kept_apart_mean_the_same_as_their_product(monkeypatch):
    def shortest_plans(most_clauses):
        monkeypatch.setattr("groundplan.passes.grounding._MAX_PRODUCT", most_clauses)
        problem = problem_of("sitting(chair.146) and holding(apple.74)", 2)
        assert any(action.side_conditions for action in problem.ground.actions) == (most_clauses == 1)
        assert make_planner("auto").solve(problem).status == "solved"
        return [len(make_planner(name, optimal=True).solve(problem).plan) for name in ("auto", "pyperplan:bfs")]

    assert shortest_plans(1) == shortest_plans(10**6) != [0, 0]


def walk_together(task, start, moves, truth_of, seed):
    """Random walks, checking in each state that both sides offer the same useful actions and agree on the facts."""
    chance = random.Random(seed)
    for _ in range(8):
        ours, theirs = task.init, start
        for _ in range(15):
            offered = moves(theirs)
            applicable = {each.action: each for each in task.actions if each.is_applicable(ours)}
            assert offered.keys() & {each.action for each in task.actions} <= applicable.keys()
            yield applicable, offered, ours
            action = chance.choice(sorted(applicable.keys() & offered.keys()))
            ours, theirs = task.successor(ours, applicable[action]), offered[action]()
            for index, fact in enumerate(task.atoms.facts):
                if ours >> 2 * index & 3 and (truth := truth_of(theirs, fact)) is not None:
                    assert truth == bool(ours >> 2 * index & 1), (action, fact)


def name_of(fact):
    words = [word.replace("_", "-").replace(".", "-").replace(":", "-") for word in fact]
    return ["is-" + words[0] if words[0] in ("at", "open") else words[0], *words[1:]]


@pytest.mark.parametrize(("goal", "relaxations"), CASES)
def test_the_ground_task_behaves_as_pyperplan_reads_the_strips(goal, relaxations):
    problem = problem_of(goal, relaxations)
    pddl = problem.pddl("strips")
    parser = Parser(None)
    parser.domInput, parser.probInput = pddl.domain, pddl.problem
    domain = parser.parse_domain(read_from_file=False)
    parsed = grounding.ground(parser.parse_problem(domain, read_from_file=False), False, False)

    def moves(state):
        successors = parsed.get_successor_states(state)
        return {pddl.legend.actions[op.name.strip("()")][0]: lambda after=after: after for op, after in successors}

    def truth_of(state, fact):
        text = f"({' '.join([name_of(fact)[0].replace('is-open', 'open'), *name_of(fact)[1:]])})"
        return text in state if text in parsed.facts else None

    positive_needs = {literal.fact for literal in problem.strips.facts.values() if literal.positive}
    for applicable, offered, state in walk_together(problem.ground, parsed.initial_state, moves, truth_of, 1):
        for action in applicable.keys() - offered.keys():  # STRIPS leaves out a case that adds nothing of use
            gained = problem.ground.successor(state, applicable[action]) & ~state
            assert not positive_needs & {
                fact for n, fact in enumerate(problem.ground.atoms.facts) if gained >> 2 * n & 1
            }
