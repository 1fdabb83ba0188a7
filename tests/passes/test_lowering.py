"""The default planner searches the ground task in memory. These tests show it to be the rendered PDDL."""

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
    return Problem(cut(instance.scene, rules, instance.goal, rules.relaxations[:relaxations], 0))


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


@pytest.mark.parametrize(("goal", "relaxations"), CASES[1:3])
def test_the_ground_task_behaves_as_the_adl_says(goal, relaxations):
    lisp = pytest.importorskip("fast_downward.translate.pddl_parser.lisp_parser")
    problem = problem_of(goal, relaxations)
    pddl = problem.pddl("adl")
    model = _Interpreter(*(lisp.parse_nested_list(iter(text.splitlines())) for text in (pddl.domain, pddl.problem)))
    names = {start[0]: name for name, (start, _) in pddl.legend.actions.items()}
    objects = {name: pddl_name for pddl_name, name in pddl.legend.objects.items()}

    def moves(state):
        calls = {
            each.action: (names[each.action[0]], [objects[x] for x in each.action[1:]])
            for each in problem.ground.actions
        }
        return {
            key: lambda call=call: model.apply(state, *call)
            for key, call in calls.items()
            if model.allows(state, *call)
        }

    def truth_of(state, fact):
        return tuple(name_of(fact)) in state if all(name in objects for name in fact[1:]) else None

    for applicable, offered, _ in walk_together(problem.ground, model.init, moves, truth_of, 2):
        assert applicable.keys() == offered.keys()


class _Interpreter:
    """PDDL's semantics, straight from the parsed text."""

    def __init__(self, domain, problem):
        sections = {part[0]: part[1:] for part in [*domain[2:], *problem[2:]]}
        self.objects = [*sections[":constants"][::3], *sections[":objects"][::3]]
        self.init = frozenset(map(tuple, sections[":init"]))
        self.actions = {
            part[1]: dict(zip(part[2::2], part[3::2], strict=True)) for part in domain if part[0] == ":action"
        }

    def allows(self, state, name, arguments):
        action = self.actions[name]
        return self.holds(state, action[":precondition"], dict(zip(action[":parameters"], arguments, strict=False)))

    def apply(self, state, name, arguments):
        action = self.actions[name]
        changes = list(
            self.effects(state, action[":effect"], dict(zip(action[":parameters"], arguments, strict=False)))
        )
        return state - {fact for fact, value in changes if not value} | {fact for fact, value in changes if value}

    def bindings(self, variables, binding):
        if variables[0] == "-":
            yield binding
        else:
            for name in self.objects:
                yield from self.bindings(variables[1:], {**binding, variables[0]: name})

    def holds(self, state, node, binding):
        match node:
            case ["and", *parts]:
                return all(self.holds(state, part, binding) for part in parts)
            case ["or", *parts]:
                return any(self.holds(state, part, binding) for part in parts)
            case ["not", body]:
                return not self.holds(state, body, binding)
            case ["exists", variables, body]:
                return any(self.holds(state, body, each) for each in self.bindings(variables, binding))
        fact = tuple(binding.get(word, word) for word in node)
        return fact[1] == fact[2] if fact[0] == "=" else fact in state

    def effects(self, state, node, binding):
        match node:
            case ["and", *parts]:
                for part in parts:
                    yield from self.effects(state, part, binding)
            case ["forall", variables, body]:
                for each in self.bindings(variables, binding):
                    yield from self.effects(state, body, each)
            case ["when", condition, body]:
                if self.holds(state, condition, binding):
                    yield from self.effects(state, body, binding)
            case ["not", atom]:
                yield tuple(binding.get(word, word) for word in atom), False
            case _:
                yield tuple(binding.get(word, word) for word in node), True
