"""The steps that change the agent's pose, followed by dead reckoning. Obstacles are unknown, so none is blocked."""

import math
from typing import Any

from groundplan.worlds.kit import Refusal
from groundplan.worlds.thor.sim.geometry import CELL_METRES, LOOK_DEGREES, TURN_DEGREES, Pose
from groundplan.worlds.thor.sim.steps import Step, number

ALFRED_MOVES: dict[str, dict[str, Any]] = {
    "MoveAhead": {"action": "MoveAhead", "moveMagnitude": CELL_METRES, "forceAction": True},
    **{name: {"action": name, "forceAction": True} for name in ("RotateLeft", "RotateRight", "LookUp", "LookDown")},
}
"""ALFRED's five, as its experts send them."""

_BEARINGS = {"MoveAhead": 0, "MoveAhead_25": 0, "MoveRight": 90, "MoveBack": 180, "MoveLeft": 270}
_TURNS = {"RotateRight": 1, "RotateRight_90": 1, "RotateLeft": -1, "RotateLeft_90": -1}
_LOOKS = {"LookDown": 1, "LookDown_15": 1, "LookUp": -1, "LookUp_15": -1}

MOVES = frozenset({*_BEARINGS, *_TURNS, *_LOOKS, "Rotate", "Teleport", "TeleportFull"})
"""Those with a number in their name are ALFRED's discrete actions."""

_LARGEST = 1e6


def teleport_step(pose: Pose, height: float) -> dict[str, Any]:
    """As a trial's own `init_action` is written."""
    x, z, rotation, horizon = (value + 0.0 for value in pose)  # one spelling, whether it was read as 90 or as 90.0
    return {
        "action": "TeleportFull",
        "x": x,
        "y": height,
        "z": z,
        "rotation": rotation,
        "horizon": horizon,
        "rotateOnTeleport": True,
    }


def moved(pose: Pose, step: Step) -> Pose:
    """The pose after one of `MOVES`. Raises Refusal if an argument is no number."""
    name = step["action"]
    x, z, rotation, horizon = pose
    if name in _BEARINGS:
        metres = _amount(step, "moveMagnitude", CELL_METRES) or CELL_METRES
        direction = math.radians(rotation + _BEARINGS[name])
        x, z = x + metres * math.sin(direction), z + metres * math.cos(direction)
    elif name in _TURNS:
        rotation += _TURNS[name] * _amount(step, "degrees", TURN_DEGREES)
    elif name in _LOOKS:
        horizon += _LOOKS[name] * _amount(step, "degrees", LOOK_DEGREES)
    else:
        flat = dict(step)
        if isinstance(step.get("position"), dict):
            flat = {**step["position"], **flat}
        if isinstance(step.get("rotation"), dict):
            flat["rotation"] = step["rotation"].get("y", rotation)
        x, z, rotation, horizon = (_amount(flat, key, now) for key, now in pose._asdict().items())
    # Rounding keeps a pose that is reached by walking equal to the same pose in a list.
    return Pose(round(x, 3), round(z, 3), round(rotation, 1) % 360, (round(horizon, 1) + 180) % 360 - 180)


def _amount(step: Step, key: str, default: float) -> float:
    value = number(step, key, default)
    if not abs(value) < _LARGEST:
        raise Refusal(f"the {key} of {step['action']} is out of range", status="invalid")
    return value
