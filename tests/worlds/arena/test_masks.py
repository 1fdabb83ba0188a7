"""Masks from segmentation frames."""

import pytest

from groundplan.errors import InputError
from groundplan.worlds.arena.masks import with_mask
from groundplan.worlds.arena.sim.actions import format_step

OBJECTS = [{"objectID": "Apple_1", "instanceSegmentationColor": {"r": 1, "g": 2, "b": 3}}]


def frame(*pixels):
    rows = [[(3, 2, 1)] * 300 for _ in range(300)]
    for row, column in pixels:
        rows[row][column] = (1, 2, 3)
    return rows


def test_a_mask_comes_from_the_best_frame_and_its_runs_cross_row_ends():
    action = format_step(("pickup", "Apple_1"))
    filled = with_mask(action, [frame((0, 0)), frame((1, 299), (2, 0), (2, 5))], OBJECTS)
    assert filled["pickup"]["object"] == {
        "name": "Apple_1",
        "colorImageIndex": 1,
        "mask": [[599, 2], [605, 1]],
    }
    assert "mask" not in action["pickup"]["object"]


def test_an_unseen_target_or_a_frame_of_the_wrong_size_is_an_error():
    action = format_step(("pickup", "Apple_1"))
    with pytest.raises(InputError, match="none of the frames"):
        with_mask(action, [frame()], OBJECTS)
    with pytest.raises(InputError, match="frame 0 is not 300 rows"):
        with_mask(action, [frame()[:10]], OBJECTS)
