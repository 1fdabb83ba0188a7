"""Plans for small scenes, each of which needs one thing of the rules or the path finder."""

import gc
import weakref
from random import Random

import pytest

import groundplan
from groundplan.worlds.mcs.encoding.facts import scene_of
from groundplan.worlds.mcs.refinement import translator
from groundplan.worlds.mcs.sim.body import NOMINAL_RADIUS
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from tests.support import needs_fast_downward
from tests.worlds.mcs.builders import ball, chest, item, load, room, wall, xyz

FAR = (0, 0.11, 3)


def cells(pairs):
    return [{"x": x, "z": z} for x, z in pairs]


def solved(config, goal, **options):
    result = groundplan.plan(config, goal, **options)
    assert result.status == "solved", result.reason
    return result.actions


def handled(actions):
    return [action.replace("Object,objectId=", " ") for action in actions if "Object" in action]


def poses(config, actions, action_set=None):
    simulator = McsSimulator(load(config, action_set))
    return [simulator.snapshot().pose for action in actions if simulator.step(action).ok]


def refusal(config, goal=None, status="gave_up"):
    result = groundplan.plan(config, goal)
    assert result.status == status
    return result.reason


def split_room(gap):
    """A wall across the room at z = 1.5, with a gap in its middle."""
    width = 5 - gap / 2
    return [wall(f"wall{side}", (side * (5 - width / 2), 1.5, 1.5), (width, 3, 0.1)) for side in (-1, 1)]


def test_a_straight_walk_takes_no_turn_and_stops_well_within_reach():
    config = room(ball(at=FAR))
    actions = solved(config, "holding(ball)")
    assert set(actions) == {"MoveAhead", "LookDown", "PickupObject,objectId=ball"}
    assert 0.5 < 3 - 0.11 - poses(config, actions)[-1].z <= 0.85


@pytest.mark.parametrize("action_set", ["early", "latest"])
@pytest.mark.parametrize("gap", [0.62, 0.7, 1.2])
def test_a_path_keeps_the_published_radius_clear_even_in_a_narrow_gap(action_set, gap):
    config = room(*split_room(gap), ball("toy", (0, 0.11, 0.6)), ball(at=(3, 0.11, 3)))
    layout = load(config, action_set).layout
    solids = [solid for solid in (*layout.obstacles, *layout.light) if solid.owner != "ball"]
    path = poses(config, solved(config, "holding(ball)", action_set=action_set), action_set)
    assert min(solid.distance(pose.x, pose.z) for solid in solids for pose in path) >= NOMINAL_RADIUS


def test_a_gap_narrower_than_the_body_is_no_way():
    assert "no way leads" in refusal(room(*split_room(0.48), ball(at=FAR)), "holding(ball)")


@pytest.mark.parametrize("hazard", ["holes", "lava"])
def test_holes_and_lava_are_passed_by_their_nearer_end(hazard):
    config = room(ball(at=FAR), **{hazard: cells((x, 1) for x in range(-3, 2))})
    path = poses(config, solved(config, "holding(ball)"))
    assert min(pose.x for pose in path) > -0.1 and 1.8 <= max(pose.x for pose in path) < 2.1
    assert {pose.feet for pose in path} == {0}


def test_what_is_on_the_platform_is_fetched_before_the_step_down():
    platform = wall("platform", (0, 0.5, -1.5), (1.2, 1, 4))
    config = room(platform, ball("low", (1.5, 0.11, 0)), ball("high", (0, 1.11, -3)), height=1)
    assert handled(solved(config, "holding(low) and holding(high)")) == ["Pickup high", "Pickup low"]


def test_a_platform_that_divides_the_room_is_left_on_one_side_only():
    platform = wall("platform", (0, 0.5, 0), (1, 1, 10))
    config = room(platform, ball("left", (-3, 0.11, 0)), ball("right", (3, 0.11, 0)), height=1)
    assert poses(config, solved(config, "holding(left)"))[-1].x < 0
    assert "cannot be walked back" in refusal(config, "holding(left) and holding(right)")


def test_several_targets_are_fetched_nearest_first():
    config = room(*(ball(name, (x, 0.11, 2)) for name, x in {"a": 4, "b": 0, "c": 2}.items()))
    assert handled(solved(config, "all(holding(soccer_ball))")) == ["Pickup b", "Pickup c", "Pickup a"]


@pytest.mark.parametrize("optimal", [False, True])
@pytest.mark.parametrize("goal", ["holding(soccer_ball)", "holding(a) or holding(b)", "holding(b) or holding(a)"])
def test_the_nearer_alternative_is_the_one_with_the_shorter_way(goal, optimal):
    balls = ball("a", (0, 0.11, 2.5)), ball("b", (3.5, 0.11, 0))
    assert handled(solved(room(*balls), goal, optimal=optimal)) == ["Pickup a"]
    lava = cells((x, 1) for x in range(-3, 4))
    assert handled(solved(room(*balls, lava=lava), goal, optimal=optimal)) == ["Pickup b"]


@pytest.mark.parametrize(("locked", "fetched"), [(False, ["Open chest", "Pickup a"]), (True, ["Pickup b"])])
def test_a_near_alternative_is_worth_one_more_action(locked, fetched):
    in_chest = chest(at=(0, 0, 1.5), locked=locked), ball("a", (0, 0.13, 0), locationParent="chest")
    assert handled(solved(room(*in_chest, ball("b", (4.5, 0.11, -4.5))), "holding(soccer_ball)")) == fetched


@pytest.mark.parametrize("planner", ["auto", "pyperplan", pytest.param("fast-downward", marks=needs_fast_downward)])
def test_an_optimal_tour_is_shorter_than_always_taking_the_nearest(planner):
    config = room(*(ball(name, (x, 0.11, 0)) for name, x in {"near": 1, "behind": -2, "far": 4.5}.items()))
    actions = solved(config, "all(holding(soccer_ball))", optimal=True, planner=planner)
    assert handled(actions) == ["Pickup behind", "Pickup near", "Pickup far"]
    assert len(actions) < len(solved(config, "holding(near) then holding(behind) then holding(far)"))


def test_many_latched_targets_are_fetched_along_one_tour():
    places = dict(zip("abcdefgh", (4, -3, 1, -1, 3, -4, 2, -2), strict=True))
    config = room(*(ball(name, (x, 0.11, 4)) for name, x in places.items()))
    config["performerStart"]["position"] |= {"x": -4, "z": 2}
    fetched = handled(solved(config, " and ".join(f"once(holding({name}))" for name in places)))
    assert fetched == [f"Pickup {name}" for name in sorted(places, key=places.get)]


def test_a_chest_is_opened_from_its_front():
    config = room(chest(at=(0, 0, 2), turn=0), ball(at=(0, 0.13, 0), locationParent="chest"))
    actions = solved(config, "holding(ball) and closed(chest)")
    assert handled(actions) == ["Open chest", "Pickup ball", "Close chest"]
    assert poses(config, actions)[actions.index("OpenObject,objectId=chest")].z > 2


def test_a_door_is_closed_from_its_far_side():
    actions = solved("mcs/door", "holding(trophy) and closed(door)")
    assert sorted(handled(actions)) == ["Close door", "Open door", "Pickup trophy"]


def test_when_geometry_rules_out_one_object_another_is_planned_for():
    # The near ball is within reach of the floor on this side of the wall, but behind it.
    config = room(wall("wall", (0, 1.5, 1), (10, 3, 0.1)), ball("a", (0, 0.11, 1.3)), ball("b", (4, 0.11, -4)))
    assert handled(solved(config, "holding(soccer_ball)")) == ["Pickup b"]


def test_the_early_hand_is_emptied_before_it_takes_another_thing():
    config = room(ball("a"), ball("b", FAR))
    actions = solved(config, "holding(a) then holding(b)", action_set="early")
    assert handled(actions) == ["Pickup a", "Drop a", "Pickup b"]
    assert groundplan.plan(config, "holding(a) and holding(b)", action_set="early").status == "unsolvable"


@pytest.mark.parametrize("action_set", ["early", "latest"])
@pytest.mark.parametrize(
    "goal",
    [
        "inside(ball, chest) and closed(chest)",
        "on(ball, table)",
        "on_top_of(ball, table)",
        "next_to(table, ball) and not near(ball)",
        "next_to(ball, chest) and near(chest) and near(ball)",
        "did(pickup, ball) and not holding(ball) and not next_to(ball, chest)",
        "near(chest) then near(table)",
        "near(chest) then not near(chest)",
        "did(push, ball)",
        "inside(ball, chest) and not next_to(ball, table)",
        "inside(ball, chest) and not on(ball, table)",
    ],
)
def test_goals_in_the_text_language_are_reached(action_set, goal):
    config = room(ball(), chest(at=(2, 0, 2)), item("table", "table_1", (-3, 0, 1), scale=(0.5, 0.5, 0.5)))
    actions = solved(config, goal, action_set=action_set)
    assert groundplan.validate(config, actions, goal, action_set=action_set).goal_met


def test_locks_and_heavy_things_are_proofs():
    config = room(chest(locked=True), ball(at=(0, 0.13, 0), locationParent="chest"), item("sofa", "sofa_1", (3, 0, 3)))
    assert "holding(ball)" in refusal(config, "holding(ball)", "unsolvable")
    assert "locked" in refusal(config, "open(chest)", "unsolvable")
    assert "pickupable" in refusal(config, "holding(sofa)", "unsolvable")


def test_where_only_one_thing_may_be_opened_no_plan_opens_two():
    config = room(chest("a"), chest("b", (3, 0, 2)), restrictOpenObjects=True)
    assert handled(solved(config, "locked(a)")) == ["Open b"]
    assert groundplan.plan(config, "open(a) and open(b)").status != "solved"


def test_what_is_not_planned_is_refused_with_its_reason():
    watched = room(ball(), goal={"category": "passive"})
    assert "watch-only" in refusal(watched) and "watch-only" in refusal(watched, "holding(ball)")
    assert "next to it" in refusal(room(ball(), chest()), "inside(ball, chest) and not on_top_of(ball, chest)")
    assert "path finder" in refusal(room(ball()), "did(stay_near, ball)")
    assert "only serves the planner" in refusal(room(ball()), "maybe_near(ball)")
    assert "can hold the id" in refusal(room(ball("a,b")), 'holding("a,b")')


def test_a_goal_that_cannot_be_read_is_bad_input_with_its_cause():
    goal = {"category": "retrieval", "metadata": {"target": {"id": "gone"}}}
    with pytest.raises(groundplan.InputError, match="'gone', which is not in the scene"):
        groundplan.plan(room(ball(), goal=goal))
    assert handled(solved(room(ball("gone")), goal)) == ["Pickup gone"]


def test_a_plan_fits_in_last_step_or_is_not_given():
    length = len(solved(room(ball(at=FAR)), "holding(ball)"))
    assert len(solved(room(ball(at=FAR), goal={"last_step": length}), "holding(ball)")) == length
    assert "ends after step 10" in refusal(room(ball(at=FAR), goal={"last_step": 10}), "holding(ball)")


def test_forced_steps_come_first_and_a_kidnapping_on_the_way_is_recovered_from():
    listed = [["Pass"]] * 2 + [[]] * 5 + [["EndHabituation,xPosition=-3,zPosition=-3,yRotation=90"], ["Pass"]]
    actions = solved(room(ball(at=FAR), goal={"action_list": listed, "last_preview_phase_step": 3}), "holding(ball)")
    assert actions[:6] == [*["Pass"] * 5, "MoveAhead"] and actions[10].startswith("EndHabituation")


def test_a_script_is_waited_for_but_not_one_that_takes_the_target_away():
    moved = ball(teleports=[{"stepBegin": 12, "position": xyz((3, 0.11, 0))}])
    assert solved(room(moved), "holding(ball)")[:13] == [*["Pass"] * 12, "RotateRight"]
    assert "Pass" not in solved(room(ball(hides=[{"stepBegin": 40}])), "holding(ball)")
    assert solved(room(chest(openClose=[{"step": 4, "open": True}])), "open(chest)") == ["Pass"] * 4


def test_a_triggered_script_does_not_undo_what_a_plan_has_set_down():
    pushed = {"stepBegin": 30, "stepEnd": 40, "vector": xyz((0.2, 0, 0))}
    objects = (
        ball(triggeredBy=True, moves=[pushed]),
        chest(at=(1.5, 0, 1.5)),
        wall("post", (-1.5, 0.5, 1), (0.3, 1, 0.3)),
    )
    config = room(*objects, goal={"triggeredByTargetSequence": ["chest"]})
    assert solved(
        config, "did(pickup, ball) then did(open, chest) then inside(ball, chest) and near(post)", optimal=True
    )
    late = groundplan.plan(config, "next_to(ball, post) then did(open, chest) then next_to(ball, post)", optimal=True)
    assert late.status == "gave_up" and "undone by the script" in late.reason


def test_one_drop_puts_an_object_next_to_two_others():
    posts = (wall(name, (x, 0.5, 3), (0.3, 1, 0.3)) for name, x in (("left", -0.5), ("right", 0.5)))
    actions = solved(room(ball(), *posts), "next_to(ball, left) and next_to(ball, right)", action_set="early")
    assert handled(actions) == ["Pickup ball", "Drop ball"]


def test_failed_translations_of_one_goal_share_a_limit_of_work(monkeypatch):
    chance = Random(0)
    balls = [ball(f"ball{n}", (chance.uniform(-4, 4), 0.11, chance.uniform(1.8, 2))) for n in range(30)]
    objects = [wall("wall", (0, 1, 1.5), (10, 2, 0.2)), item("duck", "duck_on_wheels", (0, 0, -2)), *balls]
    config = {"version": 2, "roomDimensions": xyz((10, 3, 10)), "objects": objects}
    tries, translate = [], translator.translate
    monkeypatch.setattr(translator, "translate", lambda *given: tries.append(1) or translate(*given))
    monkeypatch.setattr(translator, "MOST_WORK", 10_000)
    assert groundplan.plan(config, "holding(soccer_ball)").status == "gave_up"
    assert 1 < len(tries) < 5


def test_a_translation_that_continues_an_earlier_one_is_as_if_made_afresh():
    config = room(ball(at=FAR), ball("toy", (3, 0.11, 0)))
    steps = [[("pickup", "ball")], [("drop", "ball")], [("pickup", "toy")]]
    scene = scene_of(load(config))
    for wanted in steps[:1], steps, steps[2:], steps[:2]:
        assert translator.translate(wanted, scene) == translator.translate(wanted, scene_of(load(config)))


def test_a_translation_does_not_keep_its_scene_alive():
    scene = scene_of(load(room(ball(at=FAR))))
    assert translator.translate([[("pickup", "ball")]], scene)
    reference = weakref.ref(scene)
    del scene
    gc.collect()
    assert reference() is None
