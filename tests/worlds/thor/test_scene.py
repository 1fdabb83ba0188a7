import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.program import format_step, read_program
from groundplan.worlds.thor.formats.scene import read_scenes
from tests.worlds.thor.support import Play, load, own_scene


def record(name, **keys):
    return {"objectId": name, "objectType": name.split("|")[0], **keys}


def test_objects_include_the_agent_liquids_and_pieces_to_come():
    state = load([record("Egg|1"), record("Potato|2")])
    assert {"agent", "water", "coffee", "wine", "Egg|1|EggCracked_0"} < set(state.objects)
    assert Play(state).id("PotatoSliced") == "Potato|2|PotatoSliced_1"
    assert "Potato|2|PotatoSliced_1" not in state.guesses
    assert "may not appear" in state.guesses["Potato|2|PotatoSliced_8"][0]


def test_the_scene_wins_over_the_table():
    state = load([record("Sofa|1", pickupable=True), record("Apple|1", pickupable=False)])
    assert [Play(state).attempt(f"pick_up {kind}").ok for kind in ("Sofa", "Apple")] == [True, False]


def test_a_loosely_typed_type_is_mended_and_an_unknown_one_is_noted():
    state = load([record("coffee machine |1"), record("Frige|1")])
    assert state.objects["coffee machine |1"] == "CoffeeMachine"
    assert "nearest: Fridge" in state.notes[0]


def test_older_spellings_are_read():
    apple = record("Apple|1", ObjectTemperature="Hot", parentReceptacle="Crate|1", objectBounds=None)
    state = load([apple, record("Crate|1", receptacle=True, canChangeTempToCold=True)])
    assert state.api == "2.1"
    play = Play(state)
    assert play.wrong("hot Apple; on Apple Crate") == []
    assert play.do("pick_up Apple; put Apple Crate", force=True).holds("cold Apple")


@pytest.mark.parametrize("wrap", [lambda m: {"metadata": m}, lambda m: {"initial": m, "steps": []}])
def test_wrapped_metadata_is_read(wrap):
    assert load(wrap(write_metadata(own_scene("bedroom")))) == own_scene("bedroom")


def test_overlap_that_cannot_be_containment_is_dropped():
    mug = record("Mug|1", parentReceptacles=["SinkBasin|1"], receptacleObjectIds=["SinkBasin|1"])
    pot = record("Pot|0.0|1.0|0.0", receptacleObjectIds=["Pan|0.0|2.0|0.0"])
    pan = record("Pan|0.0|2.0|0.0", receptacleObjectIds=["Pot|0.0|1.0|0.0"])
    play = Play(load([mug, record("SinkBasin|1"), pot, pan]))
    assert play.wrong("inside Mug SinkBasin; not on SinkBasin Mug; inside Pan Pot; not inside Pot Pan") == []


def test_a_faucet_far_from_any_basin_wets_nothing():
    names = "Faucet|0.2|1.0|0.0", "Faucet|3.0|1.0|0.0", "SinkBasin|0.0|0.5|0.0"
    state = load([record(name) for name in names])
    assert [state.things[name].basin for name in names[:2]] == [names[2], None]


def test_one_bad_scene_of_several_fails_only_when_loaded():
    good, bad = read_scenes(Document.of([{"objects": [record("Apple|1")]}, 7], "scenes"))
    assert "Apple|1" in good.read().objects
    with pytest.raises(InputError, match="scenes, scene 2: not an AI2-THOR scene"):
        bad.read()


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"nodes": []}, "not an AI2-THOR scene"),
        ([], "empty"),
        ([{"objectId": "Apple|1"}], r"objects\[0\].*objectType"),
        ([record("Apple|1", isOpen="ajar")], r"objects\[0\].isOpen"),
        ([record("Apple|1", temperature="Warm")], "unknown value 'Warm'"),
        ([record("Apple|1", parentReceptacles=["Bowl|9"])], r"names Bowl\|9"),
        ([record("Apple|1"), record("Apple|1", pickupable=False)], "two different objects"),
        ({"objects": [record("Egg|1")], "inventoryObjects": [{"objectId": "X"}]}, "inventoryObjects names X"),
        ({"rooms": [], "objects": [{"assetId": "Apple_1"}]}, "`id`"),
    ],
)
def test_a_bad_scene_is_explained(scene, message):
    with pytest.raises(InputError, match=message):
        load(scene)


def test_a_house_gets_its_types_from_its_assets():
    laptop = {"id": "small|1", "assetId": "Laptop_4", "openness": 0, "isOn": True}
    odd = {"id": "Apple|surface|2", "assetId": "fruit_9"}
    table = {"id": "x|1", "assetId": "RoboTHOR_dining_table_jokkmokk_v", "children": [laptop, odd]}
    state = load({"rooms": [{"id": "room|1"}], "objects": [table, {"id": "b", "assetId": "Box_2"}]})
    claims = "on Laptop DiningTable; closed Laptop; switched_on Laptop; on Apple DiningTable; open Box"
    assert Play(state).wrong(claims) == []
    assert "from its id" in state.guesses["Apple|surface|2"][0]


def test_a_put_names_the_receptacle_in_5_0_and_both_objects_in_2_1():
    common = {"action": "PutObject", "placeStationary": True, "forceAction": True}
    assert format_step(("put", "a", "b")) == {**common, "objectId": "b"}
    assert format_step(("put", "a", "b"), "2.1") == {**common, "objectId": "a", "receptacleObjectId": "b"}


@pytest.mark.parametrize(
    "source",
    [
        ["Pass"],
        {"action": "Pass"},
        {"id": "x", "actions": [{"action": "Pass"}]},
        {"initial": {}, "steps": [{"action": {"action": "Pass"}, "changed": {}}]},
        {"plan": {"low_actions": [{"api_action": {"action": "Pass"}}]}},
    ],
)
def test_a_program_is_read_in_any_wrapper(source):
    assert read_program(Document.of(source, "p"), own_scene("kitchen")) == [{"action": "Pass"}]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (["Pass", {"objectId": "a"}], "p, step 2"),
        ({"actions": None}, "not an AI2-THOR program"),
        ({"initial": {"sceneName": "FloorPlan2_physics"}, "steps": []}, "recorded in FloorPlan2,"),
    ],
)
def test_a_bad_program_is_explained(source, message):
    state = load({"sceneName": "FloorPlan1_physics", "objects": [record("Egg|1")]})
    with pytest.raises(InputError, match=message):
        read_program(Document.of(source, "p"), state)
