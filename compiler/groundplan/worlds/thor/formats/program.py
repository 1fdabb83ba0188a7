"""Programs as lists of `controller.step` dicts: reading them, and writing one step."""

from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.facts import Fact, show_fact
from groundplan.worlds.thor.sim.state import Api, State
from groundplan.worlds.thor.sim.words import ACTIONS, VERBS

# THOR has no default force, in newtons, for these.
_FORCE_FOR = {"throw": 150.0, "push": 100.0, "pull": 100.0}


def format_step(event: Fact, api: Api = "5.0", *, force: bool = True) -> dict[str, Any]:
    """The step for an event such as `("put", held, receptacle)`. A forced step needs no navigation."""
    verb, *names = event
    if verb not in VERBS:
        raise InputError(f"unknown verb {verb!r}{suggest(verb, VERBS)}")
    if len(names) != VERBS[verb]:
        raise InputError(f"{show_fact(event)}: {verb} takes {VERBS[verb]} object(s)")
    step: dict[str, Any] = {"action": ACTIONS[verb]}
    if verb == "put" and api == "2.1":
        step.update(objectId=names[0], receptacleObjectId=names[1], placeStationary=True)
    elif verb == "put":
        step.update(objectId=names[1], placeStationary=True)
    elif verb == "fill":
        step.update(objectId=names[0], fillLiquid=names[1])
    elif verb not in ("drop", "throw"):
        step.update(objectId=names[0])
    if verb in _FORCE_FOR:
        step["moveMagnitude"] = _FORCE_FOR[verb]
    if force:
        step["forceAction"] = True
    return step


def read_program(source: Document | list[Any], state: State) -> list[dict[str, Any]]:
    """The steps of a list, a result, a recorded episode or an ALFRED trial, each as it was written."""
    place, value = (source.place, source.json) if isinstance(source, Document) else ("the program", source)
    if isinstance(value, dict):
        _check_scene(value, state, place)
        value = _steps_of(value)
    if not isinstance(value, list):
        raise InputError(
            f"{place}: not an AI2-THOR program; expected a list of controller.step dicts, "
            "a recorded episode or an ALFRED traj_data.json with its plan"
        )
    return [_read_step(item, f"{place}, step {number}") for number, item in enumerate(value, 1)]


def _steps_of(value: dict[str, Any]) -> object:
    if "action" in value:
        return [value]
    if isinstance(value.get("plan"), dict):
        value = value["plan"]
    return next((value[key] for key in ("actions", "steps", "low_actions", "plan") if key in value), None)


def _check_scene(recording: dict[str, Any], state: State, place: str) -> None:
    """A recording names its floor plan, and its ids mean nothing in another."""
    for part, key in (("initial", "sceneName"), ("scene", "floor_plan")):
        if isinstance(recording.get(part), dict):
            recorded = str(recording[part].get(key)).removesuffix("_physics")
            if recorded != state.name and all(name.startswith("FloorPlan") for name in (recorded, state.name)):
                raise InputError(f"{place}: was recorded in {recorded}, but the scene is {state.name}")


def _read_step(item: object, place: str) -> dict[str, Any]:
    if isinstance(item, str):
        return {"action": item}
    if isinstance(item, dict):
        for wrapper in ("api_action", "action"):
            if isinstance(item.get(wrapper), dict):
                item = item[wrapper]
    if not isinstance(item, dict) or not isinstance(item.get("action"), str):
        raise InputError(f'{place}: expected a dict with the name of an action under "action"')
    return dict(item)
