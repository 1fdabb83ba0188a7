"""The simulator layer of the rules against the simulator, step by step.

Every step is forced, as a plan's are. Neither side has travel or geometry, so the two must agree exactly.
"""

import copy
import random
from itertools import islice

import pytest

from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.passes.initial_state import InitialStateIndex
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.sim.steps import format_step
from groundplan.worlds.thor.sim.words import FLAGS, LIQUIDS, WORDS
from tests.shared_data import shared_path
from tests.worlds.rule_machine import RuleMachine, leaks
from tests.worlds.thor.support import Play, own_scene, record
from tests.worlds.thor.trials import write_trial
from tests.worlds.thor.walks import random_events

_FLUENTS = (*FLAGS, "placed", "filled_with", "hand_empty")


class Lockstep:
    """Gives each event to the rules and to the simulator, and asserts that they agree."""

    def __init__(self, instance):
        self.instance, self.simulator = instance, instance.simulator("builtin")
        self.excused = []
        """The facts on which they differed, and that the rules declare unknown."""
        self._begin(instance)

    def _begin(self, instance):
        self.machine = RuleMachine(instance)
        self._start = InitialStateIndex(self.machine.rules, (), self.machine.facts, instance.scene.objects)

    def step(self, event):
        outcome = self.simulator.step(format_step(event, self.instance.scene.state.api))
        actions = list(self.machine.actions_for(event))
        assert bool(actions) == outcome.ok, (event, outcome.reason)
        if outcome.ok:
            self._check_effects(actions)
            self._check_goal_words(self.simulator.before)
            self._check_mutex_groups()
        return outcome.ok

    def _check_effects(self, actions):
        before, reached = self.machine, self.instance.at(self.simulator.snapshot())
        differing = set()
        for after in [self._after(*action) for action in actions]:
            differing |= {fact for name in _FLUENTS for fact in after.facts.all(name) ^ reached.scene.facts.all(name)}
            self.machine = after
        # The walks never open by 0, so a door that differs has no excuse.
        assert all(fact[0] != "open" and (before.is_unknown(fact) or after.is_unknown(fact)) for fact in differing), (
            differing
        )
        if differing:
            self.excused += sorted(differing)
            self._begin(reached)

    def _after(self, rule, binding):
        machine = copy.copy(self.machine)
        machine._changed = dict(machine._changed)
        machine.apply(rule, binding)
        return machine

    def _check_goal_words(self, names):
        for name in names:
            others = (*LIQUIDS, *self.simulator.status[name].parents)
            facts = [(word, name) for word, arity in WORDS.items() if arity == 1]
            facts += [(word, name, other) for word, arity in WORDS.items() if arity == 2 for other in others]
            assert [fact for fact in facts if self.machine.holds(fact) != self.simulator.holds(fact)] == []

    def _check_mutex_groups(self):
        """As the passes read them: by the conditions at the start, and excusing facts that start true together."""
        groups = {}
        for fact in (fact for name in _FLUENTS for fact in self.machine.facts.all(name)):
            for group in self._start.mutex_groups(fact):
                groups.setdefault(group, []).append(fact)
        for facts in groups.values():
            assert len(facts) == 1 or all(fact in self._start.facts for fact in facts), facts


def walk_in_lockstep(instance, seed, attempts):
    """Returns the verbs that succeeded."""
    both = Lockstep(instance)
    return [
        event[0] for event in islice(random_events(both.simulator, random.Random(seed)), attempts) if both.step(event)
    ]


def scene(source, **options):
    return read_scene(source, Settings.of(**options))


def untidy_kitchen():
    """Things start in running appliances and running water that have yet to act on them, and some are in two places."""
    name = Play("kitchen").id
    document = write_metadata(own_scene("kitchen"))
    document["objects"] += [record("Candle|1"), record("TissueBox|1", canBeUsedUp=True)]
    places = {
        name("Mug"): ["CoffeeMachine", "CounterTop"],
        name("Bowl"): ["SinkBasin"],
        name("Potato"): ["Pan"],
        name("Pan"): ["StoveBurner"],
        "Candle|1": ["SinkBasin"],
        "TissueBox|1": ["Fridge"],
    }
    for item in document["objects"]:
        item["receptacleObjectIds"], item["temperature"] = None, "RoomTemp"
        if item["objectId"] in places:
            item["parentReceptacles"] = list(map(name, places[item["objectId"]]))
        if item["objectType"] in ("Faucet", "CoffeeMachine", "StoveKnob", "StoveBurner"):
            item["isToggled"] = True
    return document


def test_only_preferences_look_at_the_goal():
    assert leaks(scene("thor/kitchen").rules(Settings())) == []


@pytest.mark.parametrize("direct", [False, True])
def test_they_agree_along_random_walks(direct):
    instances = [scene(source, direct=direct) for source in ("thor/kitchen", "thor/bedroom", untidy_kitchen())]
    verbs = {
        verb for each in instances for seed in range(4) for verb in walk_in_lockstep(each, (seed + 4 * direct), 120)
    }
    assert verbs >= set(instances[0].world.vocabulary.verbs) - {"use_up"}


@pytest.mark.parametrize("direct", [False, True])
def test_they_agree_in_strict_mode(direct):
    for source in "thor/kitchen", "thor/bedroom", untidy_kitchen():
        assert walk_in_lockstep(scene(source, strict=True, direct=direct), int(direct), 150)


def test_they_agree_in_an_alfred_trial(tmp_path):
    instance = scene(write_trial(tmp_path, "pick_and_place_simple").parent)
    both, play = Lockstep(instance), Play(instance.scene.state)
    assert [both.step(play.fact(text)) for text in ("slice Apple", "pick_up Knife", "slice Apple")] == [
        False,
        True,
        True,
    ]
    assert walk_in_lockstep(instance, 0, 120)


def test_they_agree_in_real_scenes():
    for number in 4, 203, 401:
        assert walk_in_lockstep(scene(shared_path("thor", f"metadata/scenes/FloorPlan{number}.json")), number, 100)


@pytest.mark.parametrize(
    ("script", "claims"),
    [
        ("slice Tomato", "cold TomatoSliced"),
        ("use_up TissueBox", "cold TissueBox"),
        ("dirty Pan", "dirty Pan; cooked Potato"),
        ("dirty Bowl; clean Bowl; fill Bowl water", "clean Bowl; filled Bowl"),
        ("fill Bowl wine; empty Bowl", "filled_with Bowl water"),
        ("fill Mug wine; empty Mug", "filled_with Mug coffee; hot Mug"),
        ("switch_on Candle", "switched_off Candle"),
        ("pick_up Egg; break Egg", "on EggCracked Floor"),
        ("pick_up Egg; put Egg Mug; pick_up Mug; break Mug", "on Egg Floor"),
        ("pick_up Egg; put Egg Mug; break Mug", "inside Egg CoffeeMachine; on Egg CounterTop"),
        ("pick_up Egg; put Egg Pan; break Egg", "cooked EggCracked"),
    ],
)
def test_they_agree_on_an_object_that_is_changed_where_it_lies(script, claims):
    instance = scene(untidy_kitchen())
    both, play = Lockstep(instance), Play(instance.scene.state)
    assert all(both.step(play.fact(text)) for text in script.split(";"))
    assert all(both.machine.holds(play.fact(text)) for text in claims.split(";"))


def test_what_lies_in_three_carriers_is_declared_unknown():
    both, play = Lockstep(scene("thor/kitchen")), Play("kitchen")
    script = (
        "pick_up Fork; put Fork Cup; pick_up Cup; put Cup Plate; pick_up Plate; put Plate Pan;"
        "open Microwave; pick_up Pan; put Pan Microwave; close Microwave; switch_on Microwave"
    )
    assert all(both.step(play.fact(text)) for text in script.split(";"))
    assert both.excused == [play.fact("heated Fork"), play.fact("hot Fork")]


def test_pieces_inherit_a_parent_that_is_no_receptacle():
    instance = scene([record("Sink|1"), record("Egg|1", parentReceptacles=["Sink|1"])])
    both, play = Lockstep(instance), Play(instance.scene.state)
    assert both.step(play.fact("break Egg")) and both.machine.holds(play.fact("on EggCracked Sink"))
