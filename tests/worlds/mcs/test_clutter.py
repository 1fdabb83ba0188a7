from random import Random

import pytest

import groundplan
from groundplan.errors import InputError
from groundplan.worlds.mcs.refinement import translator
from tests.worlds.mcs.builders import ball, chest, item, scene, wall, xyz


def test_a_start_can_be_moved_beside_an_object():
    moved = scene(chest(at=(3, 0, 3))).edited([("near", "chest")], [])
    assert moved.holds(("near", "chest"))
    assert moved.layout.figures["chest"].box.distance(moved.pose.x, moved.pose.z) > 0.4


def test_a_start_is_not_moved_into_a_wall():
    state = scene(wall("block", (3, 0.5, 3), (4, 1, 4)), ball(at=(3, 1.11, 3)))
    with pytest.raises(InputError, match=r"near\(ball\) cannot be made true"):
        state.edited([("near", "ball")], [])


def test_failed_translations_of_one_goal_share_a_limit_of_work(monkeypatch):
    chance = Random(0)
    balls = [ball(f"ball{n}", (chance.uniform(-4, 4), 0.11, chance.uniform(3, 4.5))) for n in range(30)]
    objects = [wall("wall", (0, 1, 1.5), (10, 2, 0.2)), item("duck", "duck_on_wheels", (0, 0, -2)), *balls]
    config = {"version": 2, "roomDimensions": xyz((10, 3, 10)), "objects": objects}
    tries, translate = [], translator.translate
    monkeypatch.setattr(translator, "translate", lambda *given: tries.append(1) or translate(*given))
    monkeypatch.setattr(translator, "_MOST_WORK", 10_000)
    assert groundplan.plan(config, "holding(soccer_ball)").status == "gave_up"
    assert 1 < len(tries) < 5
