import pickle
import random
from itertools import islice

import pytest

import groundplan
from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.worlds.thor.sim.steps import format_step
from groundplan.worlds.thor.sim.words import LIQUIDS, VERBS
from tests.worlds.thor.support import Play, record, script
from tests.worlds.thor.walks import random_events


def verdict(steps, scene="thor/kitchen", **options):
    play = Play(read_scene(scene, Settings()).scene.state)
    return groundplan.validate(scene, play.steps(steps), **options)


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ("pick_up Egg", "which is closed"),
        ("slice Bread", "knife"),
        ("cook Potato", "no running appliance"),
        ("clean Plate", "running water"),
        ("fill HousePlant coffee", "no coffee"),
        ("pick_up WineBottle; fill HousePlant water", "no water"),
    ],
)
def test_strict_refuses_what_force_permits(steps, reason):
    assert verdict(steps).passed
    assert reason in verdict(steps, strict=True).reason
    assert verdict(steps, strict=True, direct=True).passed == (reason != "which is closed")


@pytest.mark.parametrize(
    "steps",
    [
        "open Fridge; slice Egg",
        "open Drawer; pick_up Knife; slice Bread",
        "pick_up WineBottle; fill HousePlant wine",
        "pick_up Plate; put Plate SinkBasin; switch_on Faucet; clean Plate",
    ],
)
def test_strict_accepts_a_step_that_has_its_means(steps):
    assert verdict(steps, strict=True).passed


def test_strict_puts_nothing_into_a_closed_safe():
    scene = [record("Safe|1"), record("Watch|1")]
    assert verdict("pick_up Watch; put Watch Safe", scene=scene).passed
    assert verdict("pick_up Watch; put Watch Safe", scene=scene, strict=True).failure == "needs open"


@pytest.mark.parametrize(
    ("goal", "avoid", "lax_plan"),
    [("holding(Egg)", "open", "pick_up Egg"), ("sliced(Bread)", "pick_up", "slice Bread")],
)
def test_a_proof_is_for_the_simulator_that_was_asked_for(goal, avoid, lax_plan):
    assert script(groundplan.plan("thor/kitchen", goal, avoid=avoid)) == lax_plan
    assert groundplan.plan("thor/kitchen", goal, avoid=avoid, strict=True).status == "unsolvable"


def brute_force(simulator):
    names, held = list(simulator.things), simulator.held
    events = [(verb, name) for verb, count in VERBS.items() if count == 1 for name in names]
    events += [("put", held, name) for name in names] + [("fill", name, each) for name in names for each in LIQUIDS]
    outcomes = [simulator.copy().step(format_step(event, simulator.start.api)) for event in events]
    return {outcome.events for outcome in outcomes if outcome.ok}


def check_legal_actions(instance, seed, rounds=4):
    simulator = instance.simulator("builtin")
    events = random_events(simulator, random.Random(seed))
    for _ in range(rounds):
        outcomes = [simulator.copy().step(step) for step in simulator.legal_actions()]
        assert all(outcome.ok for outcome in outcomes)
        assert sorted(outcome.events for outcome in outcomes if outcome.events) == sorted(brute_force(simulator))
        for event in islice(events, 25):
            simulator.step(format_step(event, simulator.start.api))
    assert pickle.loads(pickle.dumps(simulator.snapshot())) == simulator.snapshot()


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("scene", ["thor/kitchen", "thor/bedroom"])
def test_legal_actions_are_those_that_brute_force_finds(scene, strict):
    check_legal_actions(read_scene(scene, Settings.of(strict=strict)), seed=int(strict))


def test_what_is_shut_away_or_uncut_is_not_in_view():
    play = Play("kitchen")
    assert {play.id("Egg"), play.id("BreadSliced")}.isdisjoint(play.simulator.in_view())
    assert {play.id("Egg"), play.id("Bread")} <= set(play.do("open Fridge").simulator.in_view())
