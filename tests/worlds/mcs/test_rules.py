"""The simulator layer of the rules, against the simulator.

The rules leave geometry to the path finder, so they are held to this:

- They allow every action on an object that the simulator allows. A rule stands for the last event that it emits, since
  the earlier ones are directions. It is tried after a `walk` to its object, which is granted to be in reach.
- They refuse what the simulator refuses, unless it does so for reach, view or room.
- After every step they agree with the simulator on each fact that they do not declare unknown. Where they disagree on
  an unknown one, the simulator's value is taken over.
"""

import random
from collections import Counter

import pytest

import groundplan
from groundplan.model.program import ANYTHING
from groundplan.passes.schemas import match_pattern, unify
from groundplan.worlds.mcs.encoding.facts import SceneEncoding, encoding_of
from groundplan.worlds.mcs.encoding.rollout import Rollout
from groundplan.worlds.mcs.sim.words import VERBS
from tests.worlds.mcs.builders import ball, chest, item, start
from tests.worlds.mcs.variants import BUNDLED
from tests.worlds.mcs.walks import instance_of, is_answering, random_walk
from tests.worlds.rule_machine import RuleMachine, leaks

BY_GEOMETRY = ("OUT_OF_REACH", "NOT_VISIBLE", "OBSTRUCTED")
COMPARED = ["holding", "open", "closed", "locked", "present"]
COMPARED += ["rests_on", "rests_in", "stands_near", "next_to", "on_top_of"]


def room(*objects, **fields):
    return {"version": 2, "objects": list(objects), **fields}


AGENT_WITH_BALL = item("adult", "agent_male_02", (0, 0, 2)), ball("gift", associatedWithAgent="adult")
TABLE = item("table", "table_1", (-3, 0, 1), scale=(0.5, 0.5, 0.5))
MAT = item("mat", "cube", (3, 0.05, -2), scale=(1, 0.1, 1))
LOW_BOX = chest("box", (2, 0, 2), scale=(1, 0.3, 1), opened=True)
TWO_CHESTS = room(*AGENT_WITH_BALL, ball(), chest("a", (2, 0, 0)), chest("b", (-2, 0, 0)), restrictOpenObjects=True)


class McsMachine(RuleMachine):
    def actions_for(self, event):
        for rule in self.rules.rules.values():
            if (fixed := unify(rule.emits[-1], event)) is not None:
                free = [name for name in rule.parameters if name not in fixed]
                yield from ((rule, binding) for binding in self._solutions(rule.requires, free, fixed))

    def walk_to(self, name):
        ((_, here),) = self.facts.all("here")
        self._changed["in_reach"] = self.facts.all("in_reach") | {("in_reach", name, here)}
        self._enter()
        self.apply(*next(self.actions_for(("approach", name, here))))

    def follow(self, state):
        """Takes over the state's facts, and returns those that differed although the rules claim to know them."""
        encoding = SceneEncoding(state)
        encoding.opening = Rollout(state)
        actual = {predicate: set(encoding.facts(predicate)) for predicate in COMPARED}
        differing = [fact for predicate in COMPARED for fact in actual[predicate] ^ self.facts.all(predicate)]
        wrong = [fact for fact in differing if not self.is_unknown(fact)]
        self._changed |= actual
        self._enter()
        return wrong

    def broken_groups(self):
        members = Counter(
            (group.because, *binding.values())
            for group in self.rules.mutex_groups
            for pattern in group.patterns
            for fact in self.facts.all(pattern[0])
            if (binding := match_pattern(pattern, fact)) is not None and self._state.holds(group.condition, binding)
        )
        return [group for group, number in members.items() if number > 1]


def compare_along_a_walk(instance, seed, length):
    """Returns the verbs that were done."""
    machine, done = McsMachine(instance), set()
    opening = len(encoding_of(instance.scene).opening.actions)
    for step, (action, outcome, simulator) in enumerate(random_walk(instance, random.Random(seed), length)):
        if step < opening:
            continue
        for event in outcome.events:
            machine.walk_to(event[-1])
            allowed = next(machine.actions_for(event), None)
            assert allowed, f"the rules refuse {action}"
            machine.apply(*allowed)
            done.add(event[0])
        if outcome.intent and outcome.status not in BY_GEOMETRY:
            if outcome.intent[-1] in instance.scene.objects:
                machine.walk_to(outcome.intent[-1])
            assert not any(machine.actions_for(outcome.intent)), f"the rules allow {action}: {outcome.reason}"
        if is_answering(simulator.snapshot()):  # in the rules, the wait for the answer is part of asking
            continue
        assert not machine.follow(simulator.snapshot()), action
        assert not machine.broken_groups(), action
    return done


def test_only_preferences_look_at_the_goal():
    assert leaks(McsMachine(instance_of("mcs/door")).rules) == []


def test_one_spot_serves_two_things_only_if_they_are_close_together():
    balls = ball(), ball("first", (2, 0.11, 2)), ball("close", (2.5, 0.11, 2)), ball("far", (-2, 0.11, 2))
    machine = McsMachine(instance_of(room(*balls)))

    def allows(*event):
        return any(machine.actions_for(event))

    machine.walk_to("ball")
    machine.apply(*next(machine.actions_for(("pickup", "ball"))))
    machine.walk_to("first")
    machine.apply(*next(machine.actions_for(("aim_next_to", "ball", "first"))))
    assert allows("aim_next_to", "ball", "close") and not allows("aim_next_to", "ball", "far")
    machine.apply(*next(machine.actions_for(("go_to", "first", "place.1"))))
    assert allows("stay_near", "close") and not allows("stay_near", "far")


def test_the_rules_agree_with_the_simulator_along_random_walks():
    done = set()
    for seed, scene in enumerate([*BUNDLED, TWO_CHESTS, TWO_CHESTS]):
        for action_set in "early", "latest":
            done |= compare_along_a_walk(instance_of(scene, action_set=action_set), seed, 15)
    assert done == set(VERBS)


@pytest.mark.parametrize(
    ("goal", "verb"),
    [
        ("next_to(ball, table) and not did(drop) and not did(put)", "Throw"),
        ("inside(ball, box) and not did(drop) and not did(put)", "Throw"),
        ("inside(ball, box) and not did(put)", "Drop"),
        ("did(pickup, ball) and not holding(ball) and not did(drop) and not did(throw)", "Put"),
        ("on(ball, mat) and on_top_of(ball, mat) and not did(put)", "Drop"),
        ("next_to(ball, table) and not on_top_of(ball, table)", "Drop"),
    ],
)
def test_one_way_to_let_go_stands_in_for_another(goal, verb):
    result = groundplan.plan(room(ball(), LOW_BOX, MAT, TABLE), goal, action_set="early")
    assert result.status == "solved" and result.actions[-1].startswith(verb)


@pytest.mark.parametrize("goal", ["did(pickup, gift)", "did(push, gift)", "did(drop, gift)", "on_top_of(gift, adult)"])
def test_an_agent_is_asked_for_what_it_holds(goal):
    result = groundplan.plan(room(*AGENT_WITH_BALL), goal)
    assert result.status == "solved" and "InteractWithAgent,objectId=adult" in result.actions
    assert result.actions[result.actions.index("InteractWithAgent,objectId=adult") + 1] == "Pass"


def test_what_is_out_of_reach_is_not_proved_so_unless_it_is_also_locked():
    config = room(chest("high", (0, 2.5, 3), kinematic=True), chest("safe", (3, 2.5, 3), kinematic=True, locked=True))
    assert [groundplan.plan(config, f"open({name})").status for name in ("high", "safe")] == ["gave_up", "unsolvable"]


def test_what_a_script_takes_away_is_not_proved_out_of_reach():
    config = room(ball(hides=[{"stepBegin": 9}]), ball("later", (3, 0.11, 3)), performerStart={"rotation": {"x": 40}})
    config["objects"][1]["shows"][0]["stepBegin"] = 9
    assert groundplan.validate(config, ["PushObject,objectId=ball"], "did(push, ball)").goal_met
    assert groundplan.plan(config, "did(push, ball)").status != "unsolvable"


RELEASED_NAMES = """
version: 1
rules:
  snatch(x, p):
    like: pickup(x, p)
    manners: may_reorder
  set_down(x, p):
    emits: drop(x)
    requires: pickupable(x) and place(p) and holding(x) and here(p) and not must_stay_off(x)
    effects: let_go(x, p) and land_anywhere(x)
restrictions:
  pickup(x): in_turn(x)
"""


def test_a_rule_file_in_the_released_names_takes_effect(tmp_path):
    (tmp_path / "mine.yaml").write_text(RELEASED_NAMES)
    config = room(*(ball(name, (x, 0.11, 0)) for name, x in {"near": 1, "behind": -2, "far": 4.5}.items()))
    result = groundplan.plan(config, "all(holding(soccer_ball))", rules=tmp_path / "mine.yaml")
    assert [action.partition("=")[2] for action in result.actions if "=" in action] == ["near", "behind", "far"]


def test_a_ban_on_a_direction_proves_nothing():
    assert groundplan.plan(room(ball()), "holding(ball) and not did(approach)").status == "solved"


def test_a_refused_action_has_the_intent_that_goals_would_name():
    assert start(*AGENT_WITH_BALL).step("InteractWithAgent,objectId=adult").intent == ("interact", "adult")
    assert start(ball(), action_set="early").step("ThrowObject").intent == ("throw", ANYTHING)
