"""Fills in an action's mask from a live segmentation frame. A mask cannot be made offline."""

import copy
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from groundplan.errors import InputError
from groundplan.worlds.arena.sim.actions import Action, parse_action
from groundplan.worlds.arena.sim.words import INTERACTIONS
from groundplan.worlds.kit import Refusal

SIDE = 300


class OutOfViewError(InputError):
    """The frames do not show the action's target."""


def needs_mask(action: Action) -> bool:
    return action.verb in ("goto", "throw", *INTERACTIONS)


def run_lengths(pixels: Iterable[bool]) -> list[list[int]]:
    """Arena's mask form: the `[start, length]` of each run of true pixels, counted row by row from 0."""
    runs, start = [], 0
    for is_set, run in groupby(pixels):
        length = sum(1 for _ in run)
        if is_set:
            runs.append([start, length])
        start += length
    return runs


def with_mask(action: Mapping[str, Any], frames: Sequence[Any], objects: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """The action with the mask of its target, from the frame that shows the most of it.

    `frames` are the instance segmentation images of Arena's last response (four after Look Around), each
    300 rows of 300 RGB pixels, as lists or arrays. `objects` is that response's list of the same name.
    """
    try:
        parsed = parse_action(action)
    except Refusal as refusal:
        raise InputError(refusal.reason) from None
    filled = copy.deepcopy(dict(action))
    if needs_mask(parsed):
        color = _color(parsed.target, objects)
        masks = [_mask(frame, color, index) for index, frame in enumerate(frames)]
        if not any(masks):
            raise OutOfViewError(f"{parsed.target} is in none of the frames: look around, then try again")
        best = max(masks, key=lambda mask: sum(length for _, length in mask))
        filled[parsed.verb]["object"].update(colorImageIndex=masks.index(best), mask=best)
    return filled


def _color(name: str, objects: Iterable[Mapping[str, Any]]) -> list[int]:
    for entry in objects:
        color = entry.get("instanceSegmentationColor")
        if entry.get("objectID") == name and isinstance(color, Mapping) and color.keys() >= set("rgb"):
            return [color[channel] for channel in "rgb"]
    raise OutOfViewError(f"Arena's response gives no instanceSegmentationColor with r, g and b for {name}")


def _mask(frame: Any, color: list[int], index: int) -> list[list[int]]:
    rows = frame.tolist() if hasattr(frame, "tolist") else frame
    with suppress(TypeError):  # the frame is not rows of pixels at all
        if len(rows) == SIDE and all(len(row) == SIDE for row in rows):
            return run_lengths(list(pixel[:3]) == color for row in rows for pixel in row)
    raise InputError(f"frame {index} is not {SIDE} rows of {SIDE} RGB pixels")
