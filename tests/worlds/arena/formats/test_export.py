import json
import re

import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.instances.reading import read_instance
from groundplan.io.resources import SCENES
from groundplan.options import Settings
from groundplan.validation.replay import Run
from groundplan.worlds.arena.formats.export import write_arena_trajectories
from groundplan.worlds.arena.formats.goal_writing import written_goal
from groundplan.worlds.arena.sim.tables import has
from groundplan.worlds.world import Demonstration
from tests.support import ROOT
from tests.worlds.arena.missions import cdf, program, thing
from tests.worlds.test_families import generate, records

OFFICE = "arena/stocked_office"


CDF_KEYS = {
    "task_description",
    "goal_text",
    "scene",
    "task_goals",
    "stateconditions",
    "game_interactions",
    "pastPortals",
    "futurePortals",
}
SCENE_KEYS = {
    "floor_plan",
    "scene_id",
    "roomLocation",
    "required_objects",
    "layoutOverride",
    "blacklisted_layouts",
    "simbot_init",
}
OBJECT_KEYS = {
    *("name", "state", "location", "roomLocation", "condition", "colors", "printingObject", "associatedPastPortals"),
    *("associatedFuturePortals", "currentPortal", "yesterdayState", "dinoFood"),
}
GOAL_KEYS = {"goal_id", "object_states", "object_states_relation", "preconditions", "description"}
STATE_KEYS = {
    *("isOpen", "isToggledOn", "isLocked", "isBroken", "isHot", "isEaten", "isCold", "isDirty", "isCut", "isPickedUp"),
    *("isFilled", "Infected", "isSparking", "isOverloaded", "Unique", "Blacklist", "Removed", "isEmpty", "circuitId"),
}


def assert_has_arenas_shape(cdf):
    assert (cdf.keys(), cdf["scene"].keys()) == (CDF_KEYS, SCENE_KEYS)
    assert all(goal.keys() - {"visibility", "canReset"} == GOAL_KEYS for goal in cdf["task_goals"])
    for entry in cdf["scene"]["required_objects"]:
        states = {key: value for state in entry["state"] for key, value in state.items()}
        assert entry.keys() == OBJECT_KEYS
        assert states.keys() <= STATE_KEYS
        assert states.get("isFilled", "Water") in ("Water", "Milk", "Coffee")
        assert not entry["name"].startswith("FuseBox_01_Lever_100")


def declared(cdf):
    """Less what every mission sets."""
    names = [entry["name"] for entry in cdf["scene"]["required_objects"]]
    return {name for name in names if not name.startswith(("Door_01", "Broken_Cord_01", "RoboticArm_01"))}


def exported(scene, text, folder, program=None):
    instance = read_instance(scene, text, Settings())
    start, actions = instance.scene.state, program or groundplan.plan(scene, text).actions
    demonstration = Demonstration("it", "train", "", "", "Do it.", instance.goal, start, actions, [], [], start)
    write_arena_trajectories([demonstration], folder)
    assert groundplan.validate(folder / "train.json", folder / "train.json").passed
    return json.loads((folder / "train.json").read_text())["it"]


@pytest.mark.parametrize("path", sorted((SCENES / "arena").glob("*.json")), ids=lambda path: path.stem)
def test_a_bundled_mission_has_arenas_shape(path):
    assert_has_arenas_shape(json.loads(path.read_text()))


def test_exported_missions_have_arenas_shape_reload_validate_and_are_solved(cli, tmp_path):
    folder, out = generate("arena", tmp_path / "set"), tmp_path / "out"
    assert cli("demos", "export", folder, "--to", "arena-trajectories", "--out", out)[0] == 0
    for record in records(folder):
        path = out / f"{record['split']}.json"
        run, scene = json.loads(path.read_text())[record["id"]], f"{path}#{record['id']}"
        assert_has_arenas_shape(run["CDF"])
        items = [name for name in declared(run["CDF"]) if has(name, "pickupable")]
        words = re.findall(r"\w+", f"{run['actions']} {record['goal']}")
        if "V_Monitor_Laser_10000" in words:  # the laser does not fire without its parts
            words += "Laser_CircuitBoard", "Laser_ControlPanel"
        assert [name for name in items if name not in words and name.rpartition("_")[0] not in words] == []
        assert groundplan.validate(scene, path).passed
        assert not groundplan.validate(scene, []).passed
        assert groundplan.plan(scene).status == "solved"
        (annotation,) = run["synthetic_annotations"]
        assert [each["actions"] for each in annotation["instructions"]] == [[each["id"]] for each in run["actions"]]


def test_a_data_set_of_the_release_is_exported_in_arenas_shape(tmp_path):
    groundplan.demos.export(ROOT / "tests" / "release" / "0.1.0" / "demos-arena", "arena-trajectories", tmp_path)
    (run,) = json.loads((path := tmp_path / "train.json").read_text()).values()
    assert_has_arenas_shape(run["CDF"])
    assert groundplan.validate(path, path).passed


def test_an_object_that_no_step_names_is_declared_if_it_matters(tmp_path):
    parts = [thing(f"{kind}_1", "Laser_1") for kind in ("Laser_Tip", "Laser_CircuitBoard", "Laser_ControlPanel")]
    run = exported(cdf(*parts, thing("Apple_1", "Desk_01_10000")), "activated(Laser_1)", tmp_path)
    others = {"Laser_1", "V_Monitor_Laser_10000", "AP_Prop_Shelf_Wall_Laser_10000"}
    assert declared(run["CDF"]) == {part["name"] for part in parts} | others
    assert run["CDF"]["task_goals"][0]["canReset"] is False


def test_a_lever_that_is_pulled_is_declared_under_an_id_of_its_own(tmp_path):
    run = exported("arena/cut_power_and_cure_virus", None, tmp_path)
    assert_has_arenas_shape(run["CDF"])
    assert "FuseBox_01_Lever_1" in declared(run["CDF"])
    assert "Lever_100" not in json.dumps(run)


def test_a_start_that_a_cdf_cannot_say_is_refused(tmp_path):
    scene = cdf(thing("Apple_1", "TableRound_02_10000", isNear=True))
    with pytest.raises(InputError, match="it: a CDF has no way to say how this starts: step 1 would fail"):
        exported(scene, "holding(apple)", tmp_path, program("pickup Apple_1!"))


def test_being_filled_is_written_with_fluids():
    text = json.dumps(
        written_goal(read_instance(OFFICE, "not filled(bowl) and filled(coffee_pot)", Settings()).goal, "")
    )
    assert (text.count('"isFilledWith"'), "isFilled=" in text) == (6, False)


@pytest.mark.parametrize(
    "text",
    [
        "hot(bowl) and not broken(bowl)",
        "inside(bowl, Desk_01)",
        "once(holding(hammer)) and colored(apple, blue)",
        "filled_with(bowl, milk) or examined(bowl)",
        "not inside(hammer, Table_Metal_01) and not filled_with(bowl, milk)",
    ],
)
def test_a_written_goal_reads_back_the_same(text):
    instance = read_instance(OFFICE, text, Settings())
    assert instance.with_goal(written_goal(instance.goal, "goal")).goal == instance.goal


def test_a_count_is_written_as_its_combinations():
    text = "at_least(2, scanned(bowl), scanned(apple), scanned(hammer))"
    instance = read_instance(OFFICE, text, Settings())
    written, actions = instance.with_goal(written_goal(instance.goal, "goal")), groundplan.plan(OFFICE, text).actions
    assert Run(written, "builtin").play(actions).verdict().passed
    assert not Run(written, "builtin").play(actions[:-1]).verdict().passed


@pytest.mark.parametrize(
    "text",
    [
        *("hot(bowl) then cold(bowl)", "did(scan, bowl)", "inside(bowl, Lab1)", "locked(Door_01_1)", "consumed(apple)"),
        *(
            "has_beans(CoffeeMaker_01_10000)",
            "not activated(microwave)",
            "once(eaten(apple) and hot(bowl))",
            "colored(bowl, white)",
        ),
    ],
)
def test_what_a_cdf_cannot_say_is_refused(text):
    with pytest.raises(InputError, match="first: a CDF has no way to say"):
        written_goal(read_instance(OFFICE, text, Settings()).goal, "first")
