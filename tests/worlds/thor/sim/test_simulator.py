import pytest

from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.words import VERBS, WORDS
from tests.worlds.thor.support import Play, load, own_scene
from tests.worlds.thor.walks import random_program, random_walk

MUG = "open Cabinet; pick_up Mug"
WET_PLATE = "pick_up Plate; put Plate SinkBasin; switch_on Faucet"
NUKE = "close Microwave; switch_on Microwave"

EFFECTS = [
    (f"{MUG}; put Mug CoffeeMachine", "empty Mug; not hot Mug; inside Mug CoffeeMachine"),
    (f"{MUG}; put Mug CoffeeMachine; switch_on CoffeeMachine", "filled_with Mug coffee; hot Mug"),
    (f"switch_on CoffeeMachine; {MUG}; put Mug CoffeeMachine", "filled_with Mug coffee"),
    (f"{MUG}; fill Mug wine; put Mug CoffeeMachine; switch_on CoffeeMachine", "filled_with Mug wine"),
    (f"{MUG}; fill Mug wine; empty Mug", "empty Mug; not filled_with Mug wine"),
    (
        "slice Bread; pick_up BreadSliced; put BreadSliced Toaster; switch_on Toaster",
        "cooked BreadSliced; hot BreadSliced; not cooked BreadSliced:1; sliced Bread; not present Bread",
    ),
    (
        f"slice Bread; pick_up BreadSliced; open Microwave; put BreadSliced Microwave; {NUKE}",
        "hot BreadSliced; heated BreadSliced; not cooked BreadSliced",
    ),
    (
        f"pick_up Potato; put Potato Plate; pick_up Plate; open Microwave; put Plate Microwave; {NUKE}",
        "cooked Potato; hot Plate; heated Potato; on Potato Plate",
    ),
    (
        "open Fridge; pick_up Egg; put Egg Pot; switch_on StoveKnob:1",
        "hot Egg; not cold Egg; not cooked Egg; not heated Egg; switched_on StoveBurner:1",
    ),
    (
        "open Fridge; pick_up Egg; put Egg Pot; switch_on StoveKnob:1; break Egg",
        "cooked EggCracked; inside EggCracked Pot; not inside Egg Pot",
    ),
    ("pick_up Potato; put Potato Pot; switch_on StoveKnob", "not hot Potato; switched_off StoveBurner:1"),
    ("switch_on StoveKnob; switch_off StoveKnob", "switched_off StoveBurner"),
    ("cook Potato; slice Potato", "cooked PotatoSliced; on PotatoSliced CounterTop"),
    ("open Fridge; pick_up Bowl; put Bowl Fridge", "cold Apple; cold Bowl; not cooled Bowl"),
    ("open Fridge; pick_up Bowl; put Bowl Fridge; close Fridge", "cooled Apple; closed Fridge"),
    (WET_PLATE, "clean Plate; rinsed Plate; rinsed DishSponge"),
    (f"{WET_PLATE}; clean Plate", "clean Plate"),
    ("switch_on Faucet; pick_up Pot; put Pot SinkBasin", "filled_with Pot water; not rinsed Pot"),
    ("switch_on Faucet; pick_up Pot; put Pot SinkBasin; fill Pot water", "filled Pot"),
    ("pick_up Plate; put Plate SinkBasin", "dirty Plate; not clean Plate; not clean Knife"),
    ("pick_up Bowl", "holding Bowl; inside Apple Bowl; on Apple Bowl; not on Bowl DiningTable"),
    ("break Bowl", "broken Bowl; not present Bowl; on Apple DiningTable; not inside Apple Bowl"),
    ("pick_up Bowl; break Bowl; pick_up Potato", "on Apple Floor; not holding Bowl"),
    ("pick_up Apple; throw Apple", "on Apple Floor; not holding Apple"),
    ("push Toaster; pull Bread; open Fridge; open Fridge", "on Toaster CounterTop; open Fridge"),
]

REFUSALS = [
    ("pick_up Apple", "pick_up Potato", "already holding"),
    ("", "pick_up Fridge", "pickupable"),
    ("", "pick_up Apple|0", "nearest: "),
    ("", "pick_up AppleSliced", "not been cut"),
    ("slice Apple", "pick_up Apple", "has been sliced"),
    ("break Plate", "pick_up Plate", "shattered"),
    ("", "put Apple Plate", "holding nothing"),
    ("pick_up Apple", "put Apple Bread", "receptacle"),
    ("pick_up Apple", "put Apple Fridge", "is closed"),
    ("pick_up Bowl", "put Bowl Bowl", "itself"),
    (f"{MUG}; put Mug Plate; pick_up Plate", "put Plate Mug", "its own contents"),
    ("pick_up Apple", "put Apple Toaster", "takes only BreadSliced"),
    ("open Cabinet:1; pick_up Pan", "put Pan StoveBurner:1", "already holds"),
    ("switch_on Microwave", "open Microwave", "while it is on"),
    ("open Microwave", "switch_on Microwave", "while it is open"),
    ("", "switch_on LightSwitch", "already switched on"),
    ("", "switch_off Toaster", "not switched on"),
    ("", "switch_on StoveBurner", "controlled by StoveKnob"),
    ("pick_up Apple", "slice Apple", "hand"),
    ("", "cook Egg", "cookable"),
    ("cook Potato", "cook Potato", "already cooked"),
    ("", "clean Bowl", "not dirty"),
    ("", "dirty Plate", "already dirty"),
    ("", "fill WineBottle water", "already filled"),
    ("", "fill Bowl milk", "water, coffee, wine"),
    ("", "empty Bowl", "not filled"),
    ("", "push Fridge", "moveable"),
    ("", "use_up Bread", "canBeUsedUp"),
]


@pytest.mark.parametrize(("script", "claims"), EFFECTS)
def test_actions_have_their_effects(script, claims):
    assert Play("kitchen").do(script).wrong(claims) == []


@pytest.mark.parametrize(("script", "step", "reason"), REFUSALS)
def test_force_does_not_waive_a_state_check(script, step, reason):
    play = Play("kitchen").do(script) if script else Play("kitchen")
    assert reason in play.attempt(step, force=True).reason


def test_force_waives_sight_and_the_placement_table():
    play = Play("kitchen")
    assert play.attempt("pick_up Egg").unmet == ((play.fact("open Fridge"), True),)
    play.do("pick_up Egg; open Drawer", force=True)
    assert "placement table" in play.attempt("put Egg Drawer").reason
    assert play.attempt("put Egg Drawer", force=True).ok


def test_a_closed_box_hides_what_it_carries():
    play = Play("bedroom").do("close Box; pick_up Box; put Box Desk")
    assert "out of sight" in play.attempt("pick_up CD").reason


def test_a_broken_laptop_goes_off_and_still_opens():
    play = Play("bedroom").do("switch_on Laptop; break Laptop; close Laptop; pick_up Laptop")
    assert play.holds("switched_off Laptop")
    assert "broken" in play.attempt("switch_on Laptop").reason


def test_an_object_is_used_up_once():
    play = Play("bedroom").do("use_up TissueBox")
    assert play.holds("used_up TissueBox")
    assert not play.attempt("use_up TissueBox").ok


@pytest.mark.parametrize(
    "step",
    [
        None,
        {},
        {"action": ["PickupObject"]},
        "PickUpObject",
        {"action": "PickupObject", "objectId": ["Apple"]},
        {"action": "OpenObject", "objectId": "Fridge|-01.60|+00.00|+02.20", "openness": "wide"},
    ],
)
def test_a_malformed_step_is_invalid_and_does_not_raise(step):
    assert ThorSimulator(own_scene("kitchen")).step(step).status == "invalid"


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("scene", ["kitchen", "bedroom"])
def test_an_outcome_lists_exactly_what_changed(scene, force):
    before, verbs = set(ThorSimulator(own_scene(scene)).facts()), set()
    for _, outcome, simulator in random_walk(own_scene(scene), 1, 500, force=force):
        after = set(simulator.facts())
        assert (set(outcome.added), set(outcome.removed)) == (after - before, before - after)
        assert all(simulator.holds(fact) and WORDS[fact[0]] == len(fact) - 1 for fact in outcome.added)
        assert not any(map(simulator.holds, outcome.removed))
        assert all(simulator.holds(fact) != wanted for fact, wanted in outcome.unmet)
        assert all(VERBS[event[0]] == len(event) - 1 for event in outcome.events)
        verbs.update(event[0] for event in outcome.events)
        before = after
    assert len(verbs) >= 9


@pytest.mark.parametrize("seed", range(4))
def test_a_saved_snapshot_goes_on_as_the_original_does(seed):
    *_, (_, _, simulator) = random_walk(own_scene("kitchen"), seed, 400, force=True)
    snapshot = simulator.snapshot()
    restored = load(write_metadata(snapshot))
    assert restored == snapshot
    twin, fresh = simulator.copy(), ThorSimulator(restored)
    for step in random_program(snapshot, seed, 100):
        assert twin.step(step).ok and fresh.step(step).ok
    assert twin.snapshot() == fresh.snapshot() != snapshot
    assert simulator.snapshot() == snapshot
