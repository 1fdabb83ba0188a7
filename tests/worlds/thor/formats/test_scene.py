import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.thor.formats.metadata import write_metadata
from groundplan.worlds.thor.formats.scene import read_scenes
from tests.support import ROOT
from tests.worlds.thor.support import Play, load, own_scene, record


def test_the_scene_wins_over_the_table():
    state = load([record("Sofa|1", pickupable=True), record("Apple|1", pickupable=False)])
    assert [Play(state).attempt(f"pick_up {kind}").ok for kind in ("Sofa", "Apple")] == [True, False]


def test_a_loosely_typed_type_is_mended_and_an_unknown_one_is_noted():
    state = load([record("coffee machine |1"), record("Frige|1")])
    assert state.things["coffee machine |1"].type == "CoffeeMachine"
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
    assert "Apple|1" in good.read().things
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
        ({"objects": [record("Egg|1")], "groundplan": {"guesses": {"X": ["a guess"]}}}, "groundplan.guesses names X"),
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


def test_a_mapping_by_floor_plan_is_a_file_of_several_scenes():
    path = ROOT / "tests" / "cases" / "thor_scenes_by_name.json"
    with pytest.raises(InputError, match=r"holds 2 scenes.*#6'"):
        groundplan.inspect(path)
    assert groundplan.plan(f"{path}#9", "holding(Apple)").actions[0]["objectId"] == "Apple|1|1|1"
