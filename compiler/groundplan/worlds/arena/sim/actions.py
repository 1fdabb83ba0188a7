"""The form of one action in Arena's JSON."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from groundplan.errors import suggest
from groundplan.worlds.arena.sim.board import Refusal
from groundplan.worlds.arena.sim.words import INTERACTIONS

# For each direction, the default magnitude and the largest.
_MOTIONS: dict[str, dict[str, tuple[float, float]]] = {
    "move": {"Forward": (1, math.inf), "Backward": (1, math.inf)},
    "rotate": {"Left": (45, 359), "Right": (45, 359)},
    "look": {"Up": (45, 60), "Down": (45, 60), "Around": (100, 360)},
}
TYPES = {verb: verb.title() for verb in (*_MOTIONS, "goto", "dialog", "throw", *INTERACTIONS)} | {
    "camerachange": "CameraChange"
}
"""The spelling of each action type, by its lower case."""


class Action(Struct, frozen=True):
    verb: str
    """The type in lower case, or `goto_room`, `goto_point` or `goto_position`."""
    target: str = ""
    """An object, room, viewpoint or direction."""
    magnitude: float = 0


def body_key(verb: str) -> str:
    return "rotation" if verb == "rotate" else verb


def parse_action(action: object) -> Action:
    """Raises `Refusal` for an action that Arena could not read."""
    if not isinstance(action, Mapping) or not isinstance(action.get("type"), str):
        raise Refusal("IncorrectActionFormat", 'an action is a JSON object with a "type"')
    verb = action["type"].lower()
    if TYPES.get(verb) != action["type"]:  # Arena rejects even the headings of its manual, GoTo and PickUp
        raise Refusal("InvalidCommand", f"unknown action {action['type']!r}{suggest(verb, TYPES.values())}")
    if verb == "camerachange":
        return Action(verb)
    body = action.get(body_key(verb))
    if not isinstance(body, Mapping):
        raise Refusal("IncorrectActionFormat", f'{TYPES[verb]} needs an object under "{body_key(verb)}"')
    if verb == "dialog":
        return Action(verb)
    return _motion(verb, body) if verb in _MOTIONS else _aimed(verb, body)


def _motion(verb: str, body: Mapping[str, Any]) -> Action:
    direction = str(body.get("direction"))
    if direction not in _MOTIONS[verb]:
        raise Refusal("InvalidCommand", f"the direction of {TYPES[verb]} is {' or '.join(_MOTIONS[verb])}")
    default, most = _MOTIONS[verb][direction]
    magnitude = body.get("magnitude", default)
    if not isinstance(magnitude, int | float) or not 0 <= magnitude <= most:
        raise Refusal("InvalidCommand", f"the magnitude {magnitude!r} is not a number from 0 to {most}")
    return Action(verb, direction, magnitude)


def _aimed(verb: str, body: Mapping[str, Any]) -> Action:
    target = body.get("object")
    if not isinstance(target, Mapping):
        raise Refusal("IncorrectActionFormat", f'{TYPES[verb]} needs "{verb}": {{"object": {{...}}}}')
    keys = {"officeRoom": "goto_room", "goToPoint": "goto_point"} if verb == "goto" else {}
    # A recording has the instance in `id`; its `name`, if any, is only a class.
    for key, meaning in (keys | {"id": verb, "name": verb}).items():
        if isinstance(target.get(key), str) and target[key]:
            return Action(meaning, target[key])
    if verb == "goto" and "position" in target:
        return Action("goto_position")
    reason = f'{TYPES[verb]} needs an instance id in "name" or "id": a mask cannot be read without its frame'
    raise Refusal("IncorrectActionFormat", reason)
