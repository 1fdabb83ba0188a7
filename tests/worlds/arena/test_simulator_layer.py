"""The rules' requirements and effects, compared with the simulator a step at a time.

Each interaction is tried after the walk to its target: Goto the room, Look Around, Goto the spot. Those steps are
compared too. At the end, the steps that were taken must translate to just themselves.

Longer runs: `python -m tests.worlds.arena.test_simulator_layer COUNT [FIRST_SEED]`.
"""

import sys
from collections import Counter
from copy import copy
from typing import NamedTuple

import pytest

from groundplan.passes.initial_state import InitialStateIndex
from groundplan.worlds.arena.refinement.translator import translate
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.tables import anchors, type_of
from groundplan.worlds.arena.sim.words import MOODS, WORDS
from tests.worlds.arena.exploration import Explorer, bundled_mission, bundled_missions, instance_of
from tests.worlds.arena.missions import mission, thing
from tests.worlds.arena.solutions import SOLUTIONS, TABLE
from tests.worlds.rule_machine import RuleMachine, leaks


class Both(NamedTuple):
    """The rules and the simulator in one state, and the steps that led there: each a rule's name and its event."""

    machine: RuleMachine
    simulator: ArenaSimulator
    steps: tuple = ()
    outcome: object = None


class Comparison:
    def __init__(self, start, seed=0):
        self.explorer, self._layout, self._instance = Explorer(start, seed), start.layout, instance_of(start)
        machine = RuleMachine(self._instance)
        self._start = InitialStateIndex(machine.rules, (), machine.facts, start.layout.objects)
        self._now, self._walks = Both(machine, self.explorer.simulator), {}

    @property
    def rules_used(self):
        return Counter(name for name, _ in self._now.steps)

    def walk(self, steps):
        """It ends early in a state that the rules do not claim to follow."""
        for event in self.explorer.events():
            if self.step(event) and ((steps := steps - 1) == 0 or self._is_beyond_the_rules()):
                break
        events = [event for _, event in self._now.steps]
        printed = translate([[event] for event in events], self._instance.scene)
        simulator = ArenaSimulator(self._instance.scene.state)
        assert [simulator.step(action).events for (action,) in printed] == [(event,) for event in events]

    def step(self, event):
        """Checks the event and the walk to it, and takes them if the simulator allows it."""
        verb, target = event
        if verb == "goto_room":
            after = self._in_room(self._now, target)
        else:
            before = self._now if verb == "highlight" else self._walk_to(target)
            if before and verb == "goto":
                before = self._after(before, ("look_around",))
            after = before and self._after(before, event)
        if after:
            self._now, self._walks = after, {}
            self.explorer.take(after.simulator, [after.outcome])
        return bool(after)

    def _walk_to(self, target):
        """Remembered, since every verb is tried on one target."""
        if target not in self._walks:
            both, state = self._now, self._now.simulator.snapshot().working_state()
            if state.is_("present", target) and not state.is_("near", target):
                spot = state.base(target)
                rooms = self._layout.doors.get(spot, [state.room[spot]])
                if state.room["agent"] not in rooms:
                    both = next(filter(None, (self._in_room(both, room) for room in rooms)), None)
                both = both and self._after(self._after(both, ("look_around",)), ("goto", spot))
            self._walks[target] = both
        return self._walks[target]

    def _in_room(self, both, room):
        """The rules may need several Gotos for a way that the simulator takes in one."""
        if not both.simulator.copy().step(format_step(("goto_room", room))).ok:
            return self._after(both, ("goto_room", room))
        seen, queue = set(), [both]
        for each in queue:
            for stop in sorted(self._layout.exits.keys() - seen, key=lambda stop: (stop != room, stop)):
                if any(each.machine.actions_for(("goto_room", stop))):
                    seen.add(stop)
                    queue.append(self._after(each, ("goto_room", stop)))
                    if stop == room:
                        return queue[-1]
        raise AssertionError(f"the rules know no way to {room}")

    def _after(self, both, event):
        """None if the event is refused, as it must then be by both."""
        trial = both.simulator.copy()
        outcome, matches = trial.step(format_step(event)), list(both.machine.actions_for(event))
        if outcome.status == "ReceptacleIsFull" and len(anchors()[type_of(event[1])]) > 4:
            return None  # the translator finds this out
        assert bool(matches) == outcome.ok, (event, outcome.reason, [rule.name for rule, _ in matches])
        if not outcome.ok:
            return None
        successors = [self._checked_successor(both.machine, *match, trial, outcome) for match in matches]
        return Both(successors[0], trial, (*both.steps, (matches[0][0].name, event)), outcome)

    def _checked_successor(self, before, rule, binding, simulator, outcome):
        assert rule.cost == (2 if rule.emits[0][0] == "goto" else 1)  # with its Look Around
        after = copy(before)
        after._changed = dict(before._changed)
        after.apply(rule, binding)
        changed = {*outcome.added, *outcome.removed}
        for predicate, facts in after._changed.items():
            word = {"lies_in": "inside", "here": "inside", "beside": "near"}.get(predicate, predicate)
            subject = ("agent",) if predicate == "here" else ()
            changed |= {(word, *subject, *fact[1:]) for fact in facts ^ before.facts.all(predicate)}
        changed |= {fact for fact in simulator.facts() if fact[0] == "near"}
        compared = [fact for fact in sorted(changed) if self._is_compared(fact)]
        differing = [fact for fact in compared if after.holds(fact) != simulator.holds(fact)]
        assert not differing, (rule.name, binding, differing)
        self._check_mutex_groups(after)
        return after

    def _is_compared(self, fact):
        """Facts in goal words about named objects. The moods are `unknown`."""
        return fact[0] in WORDS and fact[0] not in MOODS and all(name in self._layout.objects for name in fact[1:])

    def _check_mutex_groups(self, machine):
        members = {}
        for predicate in self._start.schemas.mutex_patterns:
            for fact in machine.facts.all(predicate):
                for group in self._start.mutex_groups(fact):
                    members.setdefault(group, []).append(fact)
        crowded = [facts for facts in members.values() if len(facts) > 1]
        assert [facts for facts in crowded if not all(fact in self._start.facts for fact in facts)] == []

    def _is_beyond_the_rules(self):
        """Whether a product has no name in the scene, or something lies on a stack of plates."""
        facts = self.explorer.simulator.snapshot().facts
        on = {fact[1]: fact[2] for fact in facts if fact[0] == "on"}
        trays = {fact[1] for fact in self._now.machine.facts.all("pickupable")}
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
    assert comparison.rules_used.keys() >= {"switch_on", "switch_off", "scan", "go_to", "open", "close", "examine"}


def test_they_agree_on_what_floats_over_the_gravity_pad():
    pad, plate, monitor = "GravityPad_1", "FoodPlate_01_1", "V_Monitor_Gravity_10000"
    comparison = Comparison(mission(thing(pad, isToggledOn=True), thing(plate, pad), thing("Apple_1", plate)))
    events = [("scan", plate), ("scan", "Apple_1"), ("toggle", monitor), ("scan", plate), ("scan", "Apple_1")]
    assert list(map(comparison.step, events)) == [False, False, True, True, True]


def test_they_agree_on_the_ways_round_shut_doors():
    comparison = Comparison(mission(start="Lab2"))
    follow(comparison, "close Door_01_6; goto_room BreakRoom; goto_room Lab2; close Door_01_1")
    assert not comparison.step(("goto_room", "Lab1"))
    follow(comparison, "open Door_01_1; goto_room Reception; toggle Security_Button_10000")
    assert not comparison.step(("goto_room", "MainOffice"))


def test_they_agree_on_a_puddle_that_the_robot_electrifies():
    comparison = Comparison(mission(start="Warehouse"))
    follow(comparison, "toggle Broken_Cord_01_1")
    assert not any(map(comparison.step, [("goto_room", "Warehouse"), ("goto", "Door_01_7")]))
    follow(comparison, "open FuseBox_01_1; toggle FuseBox_01_Lever_10000; goto_room Warehouse")


def test_they_agree_on_a_product_beyond_those_that_the_scene_names():
    machine, comparison = "EAC_Machine_10000", Comparison(mission(thing("Apple_1", "EAC_Machine_10000")))
    follow(comparison, f"toggle {machine};" * 4)
    assert (comparison.rules_used["make_carrot"], comparison.rules_used["make_unnamed_carrot"]) == (3, 1)


if __name__ == "__main__":
    count, first = int(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 0
    used = Counter()
    for seed in range(first, first + count):
        try:
            used += compare_walk(seed, 60)
        except AssertionError as error:
            print(seed, error, flush=True)
    print(used.total(), "steps agree:", dict(used))
