"""The rules' requirements and effects, compared with the simulator a step at a time.

The rules leave travel to the translator, so each interaction is tried with a Goto before it. If the simulator refuses
that Goto, there is nothing to compare. The rules are told that every room is reached and no puddle is in the way,
since they declare both `unknown`. `test_soundness` covers the way through doors.

Longer runs: `python -m tests.worlds.arena.test_simulator_layer COUNT [FIRST_SEED]`.
"""

import sys
from collections import Counter
from copy import copy

import pytest

from groundplan.passes.initial_state import InitialStateIndex
from groundplan.worlds.arena.sim.tables import anchors, type_of
from groundplan.worlds.arena.sim.words import MOODS, WORDS
from tests.worlds.arena.exploration import Explorer, bundled_mission, bundled_missions, instance_of
from tests.worlds.arena.missions import mission, thing
from tests.worlds.arena.solutions import SOLUTIONS, TABLE
from tests.worlds.rule_machine import RuleMachine, leaks


class Comparison:
    def __init__(self, start, seed=0):
        self.explorer, self.rules_used = Explorer(start, seed), Counter()
        self._layout = start.layout
        self._machine = machine = RuleMachine(instance_of(start))
        self._start = InitialStateIndex(machine.rules, (), machine.facts, start.layout.objects)
        self._free_travel(machine)

    def walk(self, steps):
        """It ends early in a state that the rules do not claim to follow."""
        for event in self.explorer.events():
            if self.step(event) and ((steps := steps - 1) == 0 or self._is_beyond_the_rules()):
                return

    def step(self, event):
        """Checks the event, and takes it if the simulator allows it."""
        actions, outcomes, trial = self.explorer.attempt(event)
        is_allowed, last = outcomes[-1].ok, outcomes[-1]
        if not is_allowed and (len(outcomes) < len(actions) or event[0] in ("goto", "goto_room")):
            return False
        matches = list(self._machine.actions_for(event))
        if last.status == "ReceptacleIsFull" and len(anchors()[type_of(event[1])]) > 4:
            return False  # the translator finds this out
        assert bool(matches) == is_allowed, (event, last.reason, [rule.name for rule, _ in matches])
        if is_allowed:
            self.explorer.take(trial, outcomes)
            successors = [self._checked_successor(rule, binding, event, outcomes) for rule, binding in matches]
            self._machine = successors[0]
        return is_allowed

    def _checked_successor(self, rule, binding, event, outcomes):
        before, after = self._machine, copy(self._machine)
        after._changed = dict(before._changed)
        after.apply(rule, binding)
        if event[0] != "highlight":
            self._settle_side(before, after, event[1])
        self._free_travel(after)
        self.rules_used[rule.name] += 1
        changed = {fact for outcome in outcomes for fact in (*outcome.added, *outcome.removed)}
        for predicate, facts in after._changed.items():
            word = {"lies_in": "inside", "here": "inside"}.get(predicate, predicate)
            subject = ("agent",) if predicate == "here" else ()
            changed |= {(word, *subject, *fact[1:]) for fact in facts ^ before.facts.all(predicate)}
        changed |= {("near", name) for name in self._layout.objects}
        simulator = self.explorer.simulator
        compared = [fact for fact in sorted(changed) if self._is_compared(fact)]
        differing = [fact for fact in compared if after.holds(fact) != simulator.holds(fact)]
        assert not differing, (rule.name, binding, differing)
        self._check_mutex_groups(after)
        return after

    def _is_compared(self, fact):
        """Facts in goal words about named objects. The moods are `unknown`."""
        return fact[0] in WORDS and fact[0] not in MOODS and all(name in self._layout.objects for name in fact[1:])

    def _settle_side(self, before, after, target):
        """The side of a door that is met from afar is the translator's choice, so it is taken from the simulator."""
        sides = {("here", room) for room in self._layout.doors.get(target, ())}
        if sides and sides.isdisjoint(before.facts.all("here")):
            assert len(after.facts.all("here") & sides) == 1
            holds = self.explorer.simulator.holds
            after._changed["here"] = {side for side in sides if holds(("inside", "agent", side[1]))}

    def _check_mutex_groups(self, machine):
        members = {}
        for predicate in self._start.schemas.mutex_patterns:
            for fact in machine.facts.all(predicate):
                for group in self._start.mutex_groups(fact):
                    members.setdefault(group, []).append(fact)
        crowded = [facts for facts in members.values() if len(facts) > 1]
        assert [facts for facts in crowded if not all(fact in self._start.facts for fact in facts)] == []

    def _free_travel(self, machine):
        machine._changed |= {"reached": {("reached", room) for room in self._layout.exits}, "past_puddle": set()}
        machine._enter()

    def _is_beyond_the_rules(self):
        """Whether a product has no name in the scene, or something lies on a stack of plates."""
        facts = self.explorer.simulator.snapshot().facts
        on = {fact[1]: fact[2] for fact in facts if fact[0] == "on"}
        trays = {fact[1] for fact in self._machine.facts.all("pickupable")}
        is_stacked = any(on.get(holder) in trays for holder in on.values())
        return is_stacked or not self._layout.objects.keys() >= on.keys()


def compare_walk(seed, steps):
    missions = bundled_missions()
    comparison = Comparison(missions[seed % len(missions)], seed)
    comparison.walk(steps)
    return comparison.rules_used


def follow(comparison, script):
    for step in filter(str.strip, script.split(";")):
        verb, target = step.split()
        assert comparison.step((verb, target.rstrip("!"))), step


def test_only_preferences_look_at_the_goal():
    assert leaks(RuleMachine(instance_of(mission())).rules) == []


@pytest.mark.parametrize("seed", range(0, 25, 6))
def test_rules_and_simulator_agree_along_a_random_walk(seed):
    assert len(compare_walk(seed, 20)) >= 3


@pytest.mark.parametrize("name", SOLUTIONS)
def test_they_agree_along_a_written_solution_and_after_it(name):
    comparison = Comparison(bundled_mission(name), name)
    follow(comparison, SOLUTIONS[name])
    comparison.walk(1)


def test_they_agree_on_what_is_done_to_a_thing_in_the_hand():
    plate, radio, milk = "FoodPlate_01_1", "Radio_01_1", "MilkCarton_01_1"
    comparison = Comparison(mission(thing(plate, TABLE), thing(radio, plate), thing(milk, TABLE)))
    follow(comparison, f"pickup {plate}; goto_room Lab2; toggle {radio}; toggle {radio}; scan {radio}; goto {radio}")
    follow(
        comparison, f"place Shelf_01_10001; pickup {milk}; goto_room Lab1; open {milk}; close {milk}; examine {milk}"
    )
    assert sum(name.endswith("_held") for name in comparison.rules_used) == 7


def test_they_agree_on_a_product_beyond_those_that_the_scene_names():
    machine, comparison = "EAC_Machine_10000", Comparison(mission(thing("Apple_1", "EAC_Machine_10000")))
    follow(comparison, f"toggle {machine};" * 4)
    assert comparison.rules_used == {"make_carrot": 3, "make_unnamed_carrot": 1}


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    used = Counter()
    for seed in range(first, first + count):
        try:
            used += compare_walk(seed, 60)
        except AssertionError as error:
            print(seed, error, flush=True)
    print(used.total(), "steps agree:", dict(used))
