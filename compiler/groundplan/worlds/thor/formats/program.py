"""Reads programs: lists of `controller.step` dicts, bare or in one of the files that wrap them."""

from functools import partial
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.kit import listed_steps
from groundplan.worlds.thor.sim.state import State

_EXPECTED = "an AI2-THOR program: a list of controller.step dicts, a recorded episode or an ALFRED trial with its plan"


def read_program(source: Document | list[Any], state: State) -> list[dict[str, Any]]:
    """The steps of a list, a result, a recorded episode or an ALFRED trial, each as it was written."""
    return [_read_step(item, place) for place, item in listed_steps(source, _EXPECTED, partial(_unwrap, state))]


def _unwrap(state: State, value: dict[str, Any], place: str) -> object:
    _check_scene(value, state, place)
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
