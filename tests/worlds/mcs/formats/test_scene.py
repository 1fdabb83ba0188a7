import pytest

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES, read_table
from groundplan.model.formula import show
from groundplan.worlds.mcs.formats.scene import read_scenes
from tests.worlds.mcs.builders import ball, chest, item, load, scene

APPLE = item("apple", "apple_1", (0, 0, 1))
OWN_SCENES = {
    "ball_in_chest": ("latest", "once(holding(ball))", ("inside", "ball", "chest")),
    "door": ("latest", "once(holding(trophy))", ("closed", "door")),
    "holes_and_lava": ("latest", "once(holding(ball))", None),
    "locked_chest": (
        "latest",
        "once(holding(locked_ball)) or once(holding(ball))",
        ("locked", "locked_chest"),
    ),
    "placed_ball": ("latest", "once(holding(ball))", None),
    "platform": ("latest", "once(holding(ball))", None),
    "transferral_next_to": ("early", "next_to(pacifier, crib)", ("inside", "pacifier", "changing_table")),
    "transferral_on_top": ("early", "on_top_of(apple, table)", None),
    "traversal": ("early", "near(crib)", None),
}


@pytest.mark.parametrize("name", OWN_SCENES)
def test_our_scenes_have_their_action_set_and_an_unmet_goal(name):
    action_set, goal, fact = OWN_SCENES[name]
    (entry,) = read_scenes(Document.read(SCENES / "mcs" / f"{name}.json"))
    state = entry.read()
    assert (state.action_set.name, show(state.setup.goal.formula), state.reward) == (action_set, goal, 0)
    assert fact is None or state.holds(fact)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "early"),
        ({"version": 2}, "latest"),
        ({"holes": []}, "latest"),
        ({"objects": [ball()]}, "latest"),
        ({"objects": [APPLE | {"locked": True}]}, "latest"),
        ({"goal": {"action_list": [["LookUp"]]}}, "latest"),
    ],
)
def test_a_scene_is_early_unless_it_uses_something_later(fields, expected):
    assert load({"objects": [APPLE], **fields}).action_set.name == expected
    assert load({"objects": [APPLE], **fields}, "latest").action_set.name == "latest"


def test_every_type_of_the_table_can_stand_in_a_scene():
    for row in read_table("mcs", "objects"):
        box = scene(item("it", row["type"], (3, 0, 3))).layout.figures["it"].box
        assert min(box.half_x, box.half_z, box.top - box.bottom) > 0, row["type"]


def test_a_child_starts_from_its_parents_pose_whichever_is_listed_first():
    state = scene(ball(at=(0.2, 0.15, 0), locationParent="chest"), chest(at=(2, 0, 3), turn=90))
    assert state.layout.placements["ball"].position[::2] == pytest.approx((2, 2.8))
    assert state.holds(("inside", "ball", "chest"))


def test_loose_spellings_are_read_and_a_flag_cannot_switch_a_default_off():
    config = ball(pickupable=False, kinematic="true", mass=None, info=["round"], scale=(0, -1, 2))
    layout = scene(config, goal=None).layout
    assert layout.things["ball"].pickupable
    assert (layout.placements["ball"].kinematic, layout.placements["ball"].scale) == (True, (1, 1, 2))


@pytest.mark.parametrize(
    ("goal", "reason"),
    [
        ({}, "no goal"),
        ({"category": "intuitive physics"}, "watch-only"),
        ({"category": "juggling"}, "never scores"),
        ({"category": "retrieval"}, "lacks the id"),
        ({"category": "retrieval", "metadata": {"target": {"id": "pear"}}}, "'pear'"),
    ],
)
def test_a_scene_without_a_usable_goal_says_why(goal, reason):
    state = scene(APPLE, goal=goal)
    assert state.setup.goal.formula is None
    assert reason in state.setup.goal.reason


@pytest.mark.parametrize(
    ("config", "message"),
    [
        (7, "not a valid MCS scene"),
        ({"nodes": []}, "not an MCS scene"),
        ({"objects": [{"id": "a"}]}, r"`type`.*objects\[0\]"),
        ({"objects": [ball(at=("left", 0, 0))]}, r"shows\[0\].position.x"),
        ({"objects": [ball(locationParent="ball")]}, "leads back"),
        ({"performerStart": {"position": {"x": 40}}}, "outside the room"),
        ({"goal": {"action_list": [["Pass,3"]]}}, "action_list"),
    ],
)
def test_bad_scenes_name_the_place_and_the_cause(config, message):
    with pytest.raises(InputError, match=f"the scene.*{message}"):
        load(config)


def test_a_bad_scene_in_a_list_does_not_stop_the_others():
    bad, good = read_scenes(Document.of([{"objects": 1}, {"name": "fine", "objects": [APPLE]}], "list"))
    assert (good.key, good.read().layout.things["apple"].type) == ("fine", "apple_1")
    with pytest.raises(InputError, match="list, scene 1"):
        bad.read()
