import pytest

from groundplan.errors import InputError
from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.worlds.thor.sim.edits import edit
from tests.worlds.thor.support import Play


def test_edits_set_and_clear_facts():
    play = Play("kitchen")
    added = "inside PotatoSliced Pan; sliced Potato; holding Bowl; clean Plate; switched_on StoveBurner"
    edited = edit(play.state, map(play.fact, added.split(";")), [play.fact("closed Fridge")])
    assert Play(edited).wrong(f"{added}; open Fridge; switched_on StoveKnob; inside Apple Bowl") == []
    assert not Play(play.state).holds("open Fridge")


@pytest.mark.parametrize(
    ("facts", "message"),
    [
        ("open Apple", "openable"),
        ("open Frige", "has no 'Frige'"),
        ("on Bowl Bowl", "inside itself"),
        ("hot AppleSliced", "only by slicing"),
        ("holding Apple; holding Egg", "already holding"),
        ("open Fridge; closed Fridge", "another edit"),
    ],
)
def test_an_impossible_edit_is_bad_input(facts, message):
    play = Play("kitchen")
    with pytest.raises(InputError, match=message):
        edit(play.state, map(play.fact, facts.split(";")), [])


@pytest.mark.parametrize(
    ("change", "message"),
    [("opened(Fridge)", "nearest: open"), ("on(Apple)", "takes 2"), ("open(water)", "has no 'water'")],
)
def test_a_malformed_change_is_bad_input(change, message):
    with pytest.raises(InputError, match=message):
        read_scene("thor/kitchen", Settings.of()).changed(change)
