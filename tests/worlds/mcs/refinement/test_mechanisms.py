"""Plans that need a ramp, a tool, a walking agent or a turntable, and scenes whose physics is not simulated."""

from pathlib import Path

import pytest

import groundplan
from groundplan.io.documents import Document
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.worlds.mcs.builders import adult, ball, item, load, room, span, tool, turntable, wall, xyz
from tests.worlds.mcs.variants import mirrored, rotated

CASES = Path(__file__).parents[3] / "cases"
HALL = xyz((21, 3, 21))


def plan(config, goal="holding(ball)", **options):
    return groundplan.plan(config, goal, **options)


def verbs(result):
    assert result.status == "solved", result.reason
    return {action.split(",")[0] for action in result.actions}


def lava(xs, zs, but=None):
    return [{"x": x, "z": z} for x in xs for z in zs if (x, z) != but]


def stage(length):
    ramp = item("ramp", "triangle", (0, 0.5, 2 - length / 2), scale=(1.2, 1, length), structure=True)
    return ramp, wall("stage", (0, 0.5, 3.5), (4, 1, 3)), ball(at=(0, 1.11, 3.6))


@pytest.mark.parametrize("action_set", ["early", "latest"])
def test_a_ramp_is_climbed_and_the_way_back_is_found(action_set):
    config = rotated(room(*stage(1.2), item("sofa", "sofa_1", (0, 0, -4))))
    assert "PickupObject" in verbs(plan(config, "holding(ball) and near(sofa)", action_set=action_set))


def test_a_ramp_that_is_too_steep_is_named():
    assert "ramps of 45 degrees or less" in plan(room(*stage(0.5))).reason


MOAT = lava(range(-2, 3), range(3, 8), but=(0, 5))
ISLAND = room(ball(at=(0, 0.11, 5)), tool("rect_0_75_x_5", (-5, 0), 45), lava=MOAT, roomDimensions=HALL)


def test_a_tool_is_turned_and_pushes_the_ball_off_its_island():
    result = plan(mirrored(ISLAND))
    assert verbs(result) >= {"MoveObject", "PickupObject"} and not result.assumptions
    assert plan(ISLAND, "holding(ball) and not did(move)").status == "gave_up"


def test_a_hook_pulls_the_ball_away_from_a_wall():
    shore = lava(range(-10, 11), range(6, 11))
    config = room(ball(at=(0, 0.11, 8)), tool("hooked_0_75_x_6", (3, 2), 90), lava=shore, roomDimensions=HALL)
    assert verbs(plan(config)) >= {"MoveObject", "RotateObject"}
    config["objects"][1] = tool("rect_0_75_x_3", (3, 2), 90)
    assert "into reach with tool" in plan(config).reason


def test_a_short_tool_fetches_the_long_one_that_reaches_the_ball():
    pools = [*lava(range(-8, -3), range(-4, 5)), *lava(range(2, 9), range(2, 9))]
    tools = tool("rect_0_50_x_3", (-2, -7), name="short"), tool("rect_0_50_x_6", (-6, 0), name="long")
    pools += lava([-9, -3], range(-4, 5))
    result = plan(room(ball(at=(5, 0.11, 5)), *tools, lava=pools, roomDimensions=HALL))
    assert result.status == "solved", result.reason
    moved = [action.split(",")[1] for action in result.actions if action.startswith("MoveObject")]
    assert list(dict.fromkeys(moved)) == ["objectId=short", "objectId=long"]


def test_a_tool_slides_between_guide_rails():
    rails = [wall(f"rail{x}", (x, 0.15, 2), (0.2, 0.3, 6)) for x in (-0.7, 0.7)]
    objects = ball(at=(0, 0.11, 5)), tool("rect_1_00_x_5", (0, -0.1)), *rails
    start = {"position": {"x": 4, "z": -4}, "rotation": {"y": 206}}
    assert "MoveObject" in verbs(plan({**room(*objects, lava=MOAT, roomDimensions=HALL), "performerStart": start}))


@pytest.mark.parametrize("path", [[(3, -4), (3, 4)], [(0, -3), (-3, 3), (3, 3)]])
def test_a_walking_agent_is_met_and_asked(path):
    result = plan(room(adult((3, 0, 3), path=path, repeat=True), ball(associatedWithAgent="adult")))
    assert "InteractWithAgent" in verbs(result) and not result.assumptions


def test_a_ball_is_taken_from_a_turntable_that_never_stops():
    disc = turntable((0, 3), 2, span(1, 72, (0, 5, 0), repeat=True))
    config = room(disc, ball(at=(0.8, 0.21, 3)))
    assert "PickupObject" in verbs(plan(config))
    assert "come to rest" in plan(config, "next_to(ball, disc) and not on(ball, disc)").reason


def test_moving_a_thing_for_its_own_sake_undoes_no_other_part_of_the_goal():
    config = room(ball(at=(0, 0.11, 2)), item("block", "cube", (0, 0.1, 1.72), scale=(0.2, 0.2, 0.2)))
    assert "MoveObject" in verbs(plan(config, "did(move, ball) and next_to(ball, block)"))


def test_the_ball_is_fetched_from_where_the_turntable_has_carried_it():
    path = CASES / "mcs_turntable.json"
    simulator = McsSimulator(load(Document.read(path).json))
    assert all(simulator.step(action).ok for action in groundplan.plan(path).actions[:-1])
    assert simulator.snapshot().layout.placements["ball"].position[::2] == pytest.approx((1.5, 1))


def test_an_id_that_is_used_twice_means_the_object_that_is_shown():
    config = Document.read(CASES / "mcs_repeated_id.json").json
    result = plan(config, "holding(thing.2)")
    assert result.actions[-1] == "PickupObject,objectId=thing"
    assert "a further object with id 'thing' is called thing.2 in goals" in result.assumptions


def test_a_parent_that_is_not_in_the_scene_is_passed_over():
    result = groundplan.plan(CASES / "mcs_stale_parent.json")
    assert result.status == "solved" and "'gone', which is not in the scene" in result.assumptions[0]


def test_a_thrown_target_is_given_up_for_its_forces():
    result = groundplan.plan(CASES / "mcs_moving_target.json")
    assert result.status == "gave_up" and "`forces` move ball" in result.reason


def test_a_program_of_the_early_action_set_says_so():
    assert groundplan.plan("mcs/traversal").api == "the 2020 action set, which today's MCS does not run"


TARGET = ball(at=(0, 0.11, 3))


@pytest.mark.parametrize(
    ("other", "status", "words"),
    [
        (ball("shot", (3, 0.11, 3), forces=[span(5, 5, (-9, 0, 0))]), "gave_up", "`forces` throw shot at ball"),
        (ball("shot", (3, 0.11, 3), forces=[span(5, 5, (9, 0, 0))]), "solved", "`forces` on shot"),
        (ball("top", (3, 0.11, 3), torques=[span(5, 5, (0, 9, 0))]), "solved", "`torques` on top"),
        (wall("ram", (2, 0.5, 3), (1, 1, 1), moves=[span(1, 40, (-0.1, 0, 0))]), "gave_up", "drive ram into ball"),
        (wall("board", (0, 0, 3), (1, 0.02, 1), seesaw=True), "gave_up", "`seesaw`"),
        (wall("gate", (3, 1, 0), (2, 2, 0.1), rotates=[span(1, 9, (0, 10, 0))]), "solved", "knock nothing aside"),
    ],
)
def test_physics_that_is_not_simulated_is_named(other, status, words):
    result = plan(room(TARGET, other))
    assert result.status == status and words in (result.reason or " ".join(result.assumptions))


def test_what_is_assumed_of_one_object_is_listed_only_if_the_plan_uses_it():
    config = room(TARGET, ball("faint", (2, 0.11, 0), shrouds=[{"stepBegin": 1, "stepEnd": 90}]))
    assert not plan(config).assumptions and "`shrouds`" in plan(config, "holding(faint)").assumptions[0]
