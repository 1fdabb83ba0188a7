"""Plans that teleport or walk in ALFRED's trials, and the judging of the agent's pose."""

import json
import operator
from itertools import accumulate

import numpy
import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.instances.reading import read_scene
from groundplan.options import Settings
from groundplan.worlds.thor.formats.metadata import write_metadata
from tests.harness.pages.test_stories import stories_in
from tests.shared_data import shared_path
from tests.worlds.thor import rooms
from tests.worlds.thor.rooms import act, handled, teleport_to, write_room
from tests.worlds.thor.sim.test_strict import check_legal_actions
from tests.worlds.thor.support import load, script

TASKS = [
    ("pick_and_place_simple", {"object_target": "Egg"}),
    ("pick_two_obj_and_place", {}),
    ("look_at_obj_in_light", {"toggle_target": "DeskLamp"}),
    ("pick_clean_then_place_in_recep", {}),
    ("pick_heat_then_place_in_recep", {"object_sliced": True}),
    ("pick_cool_then_place_in_recep", {}),
    ("pick_and_place_with_movable_recep", {"mrecep_target": "Bowl"}),
]


def walk(actions, start=(0, 0)):
    """Dead reckoning that shares nothing with the simulator. Yields each step with the location that it leads to."""
    (x, z), turns, horizon = start, 1, 30
    for step in actions:
        name = step["action"]
        if name == "MoveAhead":
            x, z = x + (0, 1, 0, -1)[turns], z + (1, 0, -1, 0)[turns]
        turns = (turns + {"RotateRight": 1, "RotateLeft": -1}.get(name, 0)) % 4
        horizon += {"LookDown": 15, "LookUp": -15}.get(name, 0)
        yield step, (x, z, turns, horizon)


@pytest.mark.parametrize(("task_type", "params"), TASKS)
def test_a_walk_keeps_to_the_cells_and_acts_from_listed_poses(tmp_path, task_type, params):
    trial = write_room(tmp_path, task_type, **params)
    result = groundplan.plan(trial, navigation="steps")
    assert result.status == "solved"
    for step, location in walk(result.actions):
        assert location[:2] in rooms.CELLS and step["action"] != "TeleportFull"
        if "objectId" in step:
            assert "|".join(map(str, location)) in rooms.LOCATIONS.values()
            assert step.get("forceAction", False) == (step["action"] == "PutObject")
    assert groundplan.validate(trial, result.actions, strict=True).passed


def test_the_default_teleports_and_closes_the_door_behind_it(tmp_path):
    result = groundplan.plan(write_room(tmp_path, object_target="Egg"))
    names = [step["action"].removesuffix("Object") for step in result.actions]
    assert names == ["TeleportFull", "Open", "Pickup", "Close", "TeleportFull", "Put"]
    assert result.actions[0] == {**teleport_to(rooms.FRIDGE), "rotateOnTeleport": True}


@pytest.mark.parametrize(
    "options", [{"goal": "holding(Egg) and open(Fridge)"}, {"goal": "holding(Egg)", "avoid": "close"}]
)
def test_a_door_stays_open_where_the_goal_needs_that(tmp_path, options):
    assert handled(groundplan.plan(write_room(tmp_path), **options).actions) == [rooms.FRIDGE, rooms.EGG]


def test_without_navigation_every_step_is_forced_and_strict_asks_for_no_pose(tmp_path):
    trial = write_room(tmp_path, object_target="Egg")
    result = groundplan.plan(trial, navigation="none", strict=True)
    assert script(result) == "open Fridge; pick_up Egg; put Shelf"
    assert all(step["forceAction"] for step in result.actions)
    assert groundplan.validate(trial, result.actions).passed
    assert groundplan.validate(trial, result.actions, strict=True).failure == "needs visible"


@pytest.mark.parametrize("navigation", ["teleport", "steps"])
@pytest.mark.parametrize(
    ("start", "expected"),
    [((0, 0), [rooms.NEAR_APPLE, rooms.NEAR_SHELF]), ((0, 8), [rooms.FAR_APPLE, rooms.FAR_SHELF])],
)
def test_travel_decides_the_instances(tmp_path, navigation, start, expected):
    assert handled(groundplan.plan(write_room(tmp_path, start=start), navigation=navigation).actions) == expected


@pytest.mark.parametrize(("start", "first"), [((12, 8), rooms.LAMP), ((12, 0), rooms.MICROWAVE)])
def test_travel_decides_the_order(tmp_path, start, first):
    goal = "switched_off(DeskLamp) and open(Microwave)"
    assert handled(groundplan.plan(write_room(tmp_path, start=start), goal, navigation="steps").actions)[0] == first


def test_the_users_rules_keep_their_say(tmp_path):
    rules = tmp_path / "mine.yaml"
    rules.write_text("version: 1\nrestrictions:\n  close(x): 'false'\n")
    actions = groundplan.plan(write_room(tmp_path, object_target="Egg"), rules=rules).actions
    assert "CloseObject" not in [step["action"] for step in actions]


def test_the_lamp_must_be_in_view_at_the_end(tmp_path):
    trial = write_room(tmp_path, "look_at_obj_in_light", toggle_target="DeskLamp")
    episode = groundplan.Episode(trial, strict=True)
    program = [teleport_to(rooms.LAMP), act("ToggleObjectOn", rooms.LAMP), teleport_to(rooms.FAR)]
    assert [episode.step(step).progress for step in program] == [0, 0.5, 0]
    assert episode.step(act("PickupObject", rooms.FAR_APPLE)).progress == 0.5
    (back,) = episode.expert().actions
    assert episode.step(back).goal_met


def test_a_view_that_no_pose_gives_is_no_plan_and_no_proof(tmp_path):
    for goal in "visible(DeskLamp) and visible(Knife)", "not visible(Knife)", "visible(DeskLamp) then holding(Knife)":
        assert groundplan.plan(write_room(tmp_path), goal, strict=True).status == "gave_up"


def test_strict_wants_the_target_in_view_and_a_basin_for_a_faucet(tmp_path):
    trial, pick = write_room(tmp_path), act("PickupObject", rooms.NEAR_APPLE)

    def reason(*program):
        return groundplan.validate(trial, list(program), goal="true", strict=True).reason

    assert "not in view from x 0, z 0, rotation 0, horizon 30" in reason("RotateLeft", pick)
    assert reason("MoveAhead_25", "RotateRight_90", pick) is None
    assert reason({"action": "Teleport", "position": {"x": 0.5, "z": 0}, "rotation": {"y": 180}}, pick) is None
    assert "not in view" in reason(teleport_to(rooms.NEAR), *["LookUp"] * 5, pick)
    assert "number" in reason({"action": "MoveAhead", "moveMagnitude": "far"})
    faucet_alone = {**teleport_to(rooms.BASIN), "horizon": -5}
    assert "SinkBasin" in reason(faucet_alone, act("ToggleObjectOn", rooms.FAUCET))


def test_an_object_is_seen_where_it_was_put(tmp_path):
    episode = groundplan.Episode(write_room(tmp_path), strict=True)
    pick, put = act("PickupObject", rooms.NEAR_APPLE), act("PutObject", rooms.FAR, forceAction=True)
    program = [teleport_to(rooms.NEAR), pick, teleport_to(rooms.FAR), put, teleport_to(rooms.NEAR), pick]
    assert [episode.step(step).ok for step in [*program, teleport_to(rooms.FAR), pick]].index(False) == 5


def test_a_pose_that_does_not_show_its_object_is_an_assumption(tmp_path):
    result = groundplan.plan(write_room(tmp_path), "holding(Pen)")
    assert result.assumptions == [
        f"{rooms.HIDDEN_PEN}: it is taken to be in view, from a pose that was not made for it"
    ]


def test_a_start_off_the_cells_is_an_assumption_and_a_place_off_them_no_plan(tmp_path):
    result = groundplan.plan(write_room(tmp_path, start=(-3, 0)), navigation="steps")
    assert any("starts off the known cells" in assumption for assumption in result.assumptions)
    result = groundplan.plan(write_room(tmp_path, start=(0.5, 0)), navigation="steps")
    assert result.actions[0]["action"] == "TeleportFull" and "first move is a teleport" in result.assumptions[0]
    result = groundplan.plan(write_room(tmp_path, parent_target="Desk"), navigation="steps")
    assert result.status == "gave_up" and "no known cells lead" in result.reason


def test_without_a_layout_routes_follow_the_expert_and_say_so(tmp_path):
    expert = [{"api_action": {"action": "MoveAhead"}}] * 6
    result = groundplan.plan(write_room(tmp_path, plan={"low_actions": expert}, layout=False), navigation="steps")
    assert handled(result.actions) == [rooms.NEAR_APPLE, rooms.NEAR_SHELF]
    assert "--layouts" in result.assumptions[0]
    assert "--layouts" in groundplan.plan(write_room(tmp_path, layout=False), navigation="steps").reason


def test_alfreds_own_layout_files_are_read(tmp_path):
    trial, folder = write_room(tmp_path, layout=False), tmp_path / "elsewhere"
    folder.mkdir()
    with pytest.raises(InputError, match="has no layout of FloorPlan99"):
        groundplan.plan(trial, navigation="steps", layouts=folder)
    array = folder / "FloorPlan99-layout.npy"
    numpy.save(array, numpy.array(rooms.CELLS) / 4)
    result = groundplan.plan(trial, navigation="steps", layouts=folder)
    assert (result.status, result.assumptions) == ("solved", [])
    array.write_bytes(array.read_bytes()[:-9])
    with pytest.raises(InputError, match="NumPy array"):
        groundplan.plan(trial, navigation="steps", layouts=folder)


def test_navigation_needs_poses():
    with pytest.raises(InputError, match="lists no poses"):
        groundplan.plan("thor/kitchen", "holding(Apple)", navigation="steps")


def test_a_saved_scene_keeps_its_poses(tmp_path):
    simulator = read_scene(write_room(tmp_path), Settings.of(navigation="steps")).simulator("builtin")
    for step in teleport_to(rooms.NEAR), act("PickupObject", rooms.KNIFE), act("SliceObject", rooms.NEAR_APPLE):
        assert simulator.step(step).ok
    assert load(json.loads(json.dumps(write_metadata(simulator.snapshot())))) == simulator.snapshot()


def test_repair_inserts_the_way(tmp_path):
    program = [act("PickupObject", rooms.FAR_APPLE), act("PutObject", rooms.NEAR_SHELF, forceAction=True)]
    repair = groundplan.repair(write_room(tmp_path), program, strict=True)
    assert [edit.edit for edit in repair.edits] == ["insert", "keep", "insert", "keep"]


@pytest.mark.parametrize("navigation", ["teleport", "steps"])
def test_legal_actions_follow_the_pose(tmp_path, navigation):
    instance = read_scene(write_room(tmp_path, start=(12, 5)), Settings.of(strict=True, navigation=navigation))
    check_legal_actions(instance, seed=0, rounds=2)
    names = {step["action"] for step in instance.simulator("builtin").legal_actions()}
    assert ("MoveAhead" in names, "TeleportFull" in names) == (navigation == "steps", navigation == "teleport")


@pytest.mark.parametrize("navigation", ["teleport", "steps", "none"])
def test_a_prompt_names_the_ways_to_move_that_plans_use(tmp_path, navigation):
    trial = write_room(tmp_path, object_target="Egg")
    prompt = groundplan.Episode(trial, navigation=navigation).prompt()
    assert all(step["action"] in prompt for step in groundplan.plan(trial, navigation=navigation).actions)
    assert ("MoveAhead" in prompt, "TeleportFull" in prompt) == (navigation == "steps", navigation == "teleport")


def test_an_agent_that_travels_is_told_its_pose_and_where_to_stand(tmp_path):
    episode = groundplan.Episode(write_room(tmp_path), navigation="steps")
    lines = episode.observe().splitlines()
    assert lines[0] == 'agent: at "x 0, z 0, rotation 90, horizon 30"'
    assert f'  "{rooms.FAR}": seen_from "x 0, z 2, rotation 0, horizon 45"' in lines
    assert f'  "{rooms.FAR_APPLE}": on "{rooms.FAR}"' in [line.removesuffix(", present") for line in lines]
    episode.step("MoveAhead")
    assert episode.observe().startswith('agent: at "x 0.25, z 0,')
    assert "rotation" not in groundplan.Episode(write_room(tmp_path), navigation="none").observe()


def test_a_page_shows_the_walk_on_the_floor(tmp_path):
    trial, page = write_room(tmp_path), tmp_path / "page.html"
    result = groundplan.plan(trial, navigation="steps", html=page)
    frames = list(accumulate(stories_in(page)[0]["frames"], operator.or_))  # a frame leaves out what stays the same
    walked = [[x / 4, z / 4, 90 * turns] for _, (x, z, turns, _) in walk(result.actions)]
    assert [frame["pose"] for frame in frames[1:]] == walked
    assert frames[0]["shapes"][0][0] == "floor"
    assert frames[-1]["marks"][rooms.NEAR_APPLE] == frames[-1]["marks"][rooms.NEAR_SHELF]


def test_the_experts_pass_strict_by_their_actions_and_by_their_subgoals():
    for trial in sorted(shared_path("thor", "alfred/trials").iterdir())[::6]:
        plan = json.loads((trial / "traj_data.json").read_text())["plan"]
        for program in plan["low_actions"], plan["high_pddl"]:
            assert groundplan.validate(trial, program, strict=True).passed, trial.name
