"""One action of Arena's JSON, read and written. It is part of the simulator: a malformed one has an error code too."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.model.facts import Fact
from groundplan.worlds.arena.sim.words import INTERACTIONS, VERBS, WITH_HELD_ITEM
from groundplan.worlds.kit import Refusal

_OBJECT = (dict, Mapping)
"""A JSON object. The test for the first is much the quicker."""

# For each direction, the default magnitude and the largest.
_MOTIONS: dict[str, dict[str, tuple[float, float]]] = {
    "move": {"Forward": (1, math.inf), "Backward": (1, math.inf)},
    "rotate": {"Left": (45, 359), "Right": (45, 359)},
    "look": {"Up": (45, 60), "Down": (45, 60), "Around": (100, 360)},
}
TYPES = {verb: verb.title() for verb in (*_MOTIONS, "goto", "dialog", "throw", *INTERACTIONS)}
"""The spelling of each action type, by its lower case."""
TYPES["camerachange"] = "CameraChange"


class Action(Struct, frozen=True):
    verb: str
    """The type in lower case, or `goto_room`, `goto_point` or `goto_position`."""
    target: str = ""
    """An object, room, viewpoint or direction."""
    magnitude: float = 0
    held: str | None = None
    """The item that it says is in the robot's hand. Only Break, Pour, Fill and Clean can say so."""


def body_key(verb: str) -> str:
    """The key under which an action has its arguments."""
    return "rotation" if verb == "rotate" else verb


def format_step(event: Fact, number: int = 0, held: str | None = None) -> dict[str, Any]:
    """The action for an event such as `("pickup", "Bowl_01_1")`. `number` is its id, and `held` the item in hand."""
    verb, *objects = event
    if VERBS.get(verb) != len(objects):
        raise InputError(f"Arena has no action {verb} with {len(objects)} objects")
    body: dict[str, Any]
    if verb == "look_around":
        verb, body = "look", {"direction": "Around", "magnitude": 100}
    elif verb == "goto_room":
        verb, body = "goto", {"object": {"officeRoom": objects[0]}}
    elif verb in WITH_HELD_ITEM and held:
        body = {"object": {"name": objects[0], **named_ends(verb, objects[0], held)}}
    else:
        body = {"object": {"name": objects[0]}}
    return {"id": str(number), "type": TYPES[verb], verb: body}


def held_after(verb: str, target: str, held: str | None) -> str | None:
    """The item in hand after an action that succeeds."""
    if verb == "pickup":
        return target
    return None if verb in ("place", "throw") else held


def named_ends(verb: str, target: str, held: str) -> dict[str, str]:
    """Break, Pour and Clean go from the held item to the target. Fill goes from the sink to the held item."""
    if verb == "fill":
        return {"source": target, "destination": held}
    return {"source": held, "destination": target}


def default_motions() -> list[dict[str, Any]]:
    """Move, Rotate and Look in each direction, by the default amount."""
    return [
        {"id": "0", "type": TYPES[verb], body_key(verb): {"direction": direction, "magnitude": default}}
        for verb, directions in _MOTIONS.items()
        for direction, (default, _) in directions.items()
    ]


def parse_action(action: object) -> Action:
    """Raises `Refusal` for an action that Arena could not read."""
    if not isinstance(action, _OBJECT) or not isinstance(action.get("type"), str):
        raise Refusal('an action is a JSON object with a "type"', status="IncorrectActionFormat")
    verb = action["type"].lower()
    if TYPES.get(verb) != action["type"]:  # Arena rejects even the headings of its manual, GoTo and PickUp
        raise Refusal(f"unknown action {action['type']!r}{suggest(verb, TYPES.values())}", status="InvalidCommand")
    if verb == "camerachange":
        return Action(verb)
    body = action.get(body_key(verb))
    if not isinstance(body, _OBJECT):
        raise Refusal(f'{TYPES[verb]} needs an object under "{body_key(verb)}"', status="IncorrectActionFormat")
    if verb == "dialog":
        return Action(verb)
    return _motion(verb, body) if verb in _MOTIONS else _targeted(verb, body)


def _motion(verb: str, body: Mapping[str, Any]) -> Action:
    direction = str(body.get("direction"))
    if direction not in _MOTIONS[verb]:
        raise Refusal(f"the direction of {TYPES[verb]} is {' or '.join(_MOTIONS[verb])}", status="InvalidCommand")
    default, most = _MOTIONS[verb][direction]
    magnitude = body.get("magnitude", default)
    if not isinstance(magnitude, int | float) or not 0 <= magnitude <= most:
        raise Refusal(f"the magnitude {magnitude!r} is not a number from 0 to {most}", status="InvalidCommand")
    return Action(verb, direction, magnitude)


def _targeted(verb: str, body: Mapping[str, Any]) -> Action:
    target = body.get("object")
    if not isinstance(target, _OBJECT):
        raise Refusal(f'{TYPES[verb]} needs "{verb}": {{"object": {{...}}}}', status="IncorrectActionFormat")
    source, destination = target.get("source"), target.get("destination")
    if verb in WITH_HELD_ITEM and isinstance(source, str) and isinstance(destination, str):
        return Action(verb, source, held=destination) if verb == "fill" else Action(verb, destination, held=source)
    goto_keys = {"officeRoom": "goto_room", "goToPoint": "goto_point"} if verb == "goto" else {}
    # A recording has the instance in `id`; its `name`, if any, is only a class.
    for key, meaning in (goto_keys | {"id": verb, "name": verb}).items():
        if isinstance(target.get(key), str) and target[key]:
            return Action(meaning, target[key])
    if verb == "goto" and "position" in target:
        return Action("goto_position")
    reason = f'{TYPES[verb]} needs an instance id in "name" or "id": a mask cannot be read without its frame'
    raise Refusal(reason, status="IncorrectActionFormat")
