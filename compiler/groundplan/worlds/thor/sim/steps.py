"""The `controller.step` dict for an event, and the arguments of one."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from groundplan.model.facts import Fact
from groundplan.worlds.kit import Refusal
from groundplan.worlds.thor.sim.state import Api
from groundplan.worlds.thor.sim.words import ACTIONS

Step: TypeAlias = Mapping[str, Any]

# THOR has no default force for these.
_NEWTONS = {"throw": 150.0, "push": 100.0, "pull": 100.0}


def format_step(event: Fact, api: Api, force: bool = True) -> dict[str, Any]:
    """The step for an event such as `("put", held, receptacle)`."""
    verb, *names = event
    step: dict[str, Any] = {"action": ACTIONS[verb]}
    if verb == "put" and api == "2.1":
        step.update(objectId=names[0], receptacleObjectId=names[1], placeStationary=True)
    elif verb == "put":
        step.update(objectId=names[1], placeStationary=True)
    elif verb == "fill":
        step.update(objectId=names[0], fillLiquid=names[1])
    elif verb not in ("drop", "throw"):  # these two act on whatever is held
        step.update(objectId=names[0])
    if verb in _NEWTONS:
        step["moveMagnitude"] = _NEWTONS[verb]
    if force:
        step["forceAction"] = True
    return step


def number(step: Step, key: str, default: float | None = None) -> float:
    value = step.get(key, default)
    if not isinstance(value, int | float):
        raise Refusal(f"{step['action']} needs a number for {key}", status="invalid")
    return value


def openness(step: Step) -> float:
    """How far an OpenObject opens. Version 2.1 calls the amount moveMagnitude, and reads its 0 as not given."""
    return number(step, "openness", step.get("moveMagnitude") or 1)
