"""Pairwise reachability against the truth, which exhaustive search gives for small random rules."""

import random
from dataclasses import replace
from itertools import combinations

import pytest

import groundplan
from groundplan.io.documents import Document
from groundplan.model.facts import Facts
from groundplan.model.formula import Literal, all_of
from groundplan.model.scene import Scene
from groundplan.model.task import Task
from groundplan.model.vocabulary import Vocabulary
from groundplan.passes.ground_pairs import GroundPairs
from groundplan.passes.grounding import ground
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.pairwise import PairwiseReachability
from groundplan.rules.loading import load_rules
from groundplan_warehouse import Warehouse
from tests.support import WAREHOUSE
from tests.worlds.rule_machine import RuleMachine

OBJECTS = {"agent": "robot", "a": "thing", "b": "thing"}
FACTS = [(word, name) for word in "pqr" for name in OBJECTS]


def random_rules(chance):
    """Rules with disjunctions, quantifiers and conditional effects, which may disagree."""

    def literal(*variables):
        return f"{chance.choice(['', 'not '])}{chance.choice('pqr')}({chance.choice(variables)})"

    def condition():
        forms = [literal("x"), literal("x", "agent"), f"({literal('x')} or {literal('x', 'agent')})"]
        return chance.choice([*forms, f"exists(y, {literal('y')})", f"forall(y, {literal('y')} or y = x)"])

    def effect():
        return chance.choice(
            [literal("x"), literal("x", "agent"), f"forall(y, when({literal('x', 'y')}, {literal('y')}))"]
        )

    rules = [
        f"  act{n}(x):\n    emits: act(x)\n    requires: {condition()} and {condition()}\n"
        f"    effects: {effect()} and {effect()} and {effect()}\n"
        for n in range(4)
    ]
    text = "predicates: {p(x): p, q(x): q, r(x): r}\nrules:\n" + "".join(rules)
    return load_rules("random", Vocabulary({}, {"act": 1}), [Document("rules", text.encode())])


class Start:
    """As much of an instance as a RuleMachine reads."""

    def __init__(self, rules, facts):
        self.scene, self.rules = Scene(None, OBJECTS, Facts.of(facts)), lambda _: rules


def reachable_states(rules, start):
    states = [frozenset(start)]
    for state in states:
        for name in OBJECTS:
            for action in RuleMachine(Start(rules, state)).actions_for(("act", name)):
                machine = RuleMachine(Start(rules, state))
                machine.apply(*action)
                if (after := frozenset(filter(machine.facts.__contains__, FACTS))) not in states:
                    states.append(after)
    return states


def test_no_pair_of_a_reachable_state_is_called_mutex():
    proved = ruled_out = truly_mutex = 0
    for seed in range(40):
        chance = random.Random(seed)
        rules, start = random_rules(chance), chance.sample(FACTS, 4)
        states, facts = reachable_states(rules, start), Facts.of(start)
        prover = PairwiseReachability(InitialStateIndex(rules, (), facts, OBJECTS))
        literals = [Literal(fact, value) for fact in FACTS for value in (True, False)]
        possible = [each for each in literals if any((each.fact in state) == each.positive for state in states)]
        pairs = [pair for pair in combinations(possible, 2) if pair[0].fact != pair[1].fact]
        for pair in chance.sample(pairs, 25):
            is_reached = any(all((each.fact in state) == each.positive for each in pair) for state in states)
            task = Task(rules, OBJECTS, facts, tuple(OBJECTS), (), all_of(pair), all_of(pair), {}, ())
            lifted, grounded = prover.are_mutex(*pair), GroundPairs(ground(task)).rules_out_goal()
            assert not (is_reached and (lifted or grounded)), (seed, pair)
            proved, ruled_out, truly_mutex = proved + lifted, ruled_out + grounded, truly_mutex + (not is_reached)
    assert truly_mutex > 30
    assert min(proved, ruled_out) > truly_mutex / 2


@pytest.mark.parametrize(
    "goal",
    ["holding(fish) and holding(peas)", "inside(fish, dock) and inside(fish, office)", "open(store) and closed(store)"],
)
def test_mutexes_that_no_one_declared_are_derived(goal, tmp_path):
    rules = (Warehouse.spec.folder / "rules.yaml").read_text().partition("mutex_groups:")[0]
    (tmp_path / "rules.yaml").write_text(rules)
    world = type("Undeclared", (Warehouse,), {"spec": replace(Warehouse.spec, folder=tmp_path)})
    result = groundplan.plan(WAREHOUSE, goal, world=world)
    assert result.status == "unsolvable"
    assert "cannot both hold at once" in result.reason
