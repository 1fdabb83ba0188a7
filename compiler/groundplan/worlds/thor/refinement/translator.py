"""Each event of a plan becomes one `controller.step` dict.

Poses exist only at run time, so no navigation is added. Every step has `forceAction` instead, which lets the agent act
from wherever it stands.
"""

from typing import Any

from groundplan.model.facts import Fact
from groundplan.worlds.thor.sim.state import Api
from groundplan.worlds.thor.sim.words import ACTIONS

# THOR has no default force for these.
_NEWTONS = {"throw": 150.0, "push": 100.0, "pull": 100.0}


def format_step(event: Fact, api: Api) -> dict[str, Any]:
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
    return {**step, "forceAction": True}
