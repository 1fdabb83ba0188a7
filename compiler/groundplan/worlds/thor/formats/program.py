"""Reads programs: lists of `controller.step` dicts, bare or in one of the files that wrap them."""

from functools import partial
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.kit import BadStep, Mistake, listed_steps
from groundplan.worlds.thor.sim.simulator import KNOWN_ACTIONS
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.thor.sim.words import VERB_OF

_EXPECTED = "an AI2-THOR program: a list of controller.step dicts, a recorded episode or an ALFRED trial with its plan"
_NO_STEP = 'expected a dict with the name of an action under "action"'

# What each verb requires, where that is not just an objectId.
_ARGUMENTS: dict[str, tuple[str, ...]] = {
    "drop": (),
    "throw": ("moveMagnitude",),
    "push": ("objectId", "moveMagnitude"),
    "pull": ("objectId", "moveMagnitude"),
    "fill": ("objectId", "fillLiquid"),
}


def read_program(source: Document | list[Any], state: State) -> list[dict[str, Any]]:
    """The steps to send to a controller, each as it was written. Raises InputError if one is no step."""
    return [_read_step(item, place) for place, item in listed_steps(source, _EXPECTED, partial(_unwrap, state))]


def written_steps(source: Document | list[Any], state: State) -> list[object]:
    """The steps of a list, a result, a recorded episode or an ALFRED trial, as they stand there."""
    return [item for _, item in listed_steps(source, _EXPECTED, partial(_unwrap, state))]


def checked_step(item: object, state: State) -> dict[str, Any] | BadStep:
    """The step to judge, with its mistake named if it has one."""
    step = _as_step(item)
    if step is None:
        return BadStep(item if isinstance(item, dict) else str(item), Mistake.MALFORMED, _NO_STEP)
    mistake = _mistake_in(step, state)
    return BadStep(step, mistake) if mistake else step


def _mistake_in(step: dict[str, Any], state: State) -> Mistake | None:
    if step["action"] not in VERB_OF:
        return None if step["action"] in KNOWN_ACTIONS else Mistake.UNKNOWN_VERB
    verb = VERB_OF[step["action"]]
    required = _ARGUMENTS.get(verb, ("objectId",))
    if verb == "put" and "receptacleObjectId" in step:  # as version 2.1 writes it
        required = ("receptacleObjectId",)
    if any(key not in step for key in required):
        return Mistake.WRONG_ARGUMENTS
    names = [step[key] for key in ("objectId", "receptacleObjectId") if key in step and verb not in ("drop", "throw")]
    if not all(isinstance(name, str) for name in names):
        return Mistake.MALFORMED
    # The state has the pieces that are yet to be cut, so to name one of those is no mistake.
    return None if all(name in state.things for name in names) else Mistake.ABSENT_OBJECT


def _unwrap(state: State, value: dict[str, Any], place: str) -> object:
    _check_scene(value, state, place)
    if "action" in value:
        return [value]
    if isinstance(value.get("plan"), dict):
        value = value["plan"]
    if value.get("high_pddl") and not value.get("low_actions"):
        return value["high_pddl"]
    return next((value[key] for key in ("actions", "steps", "low_actions", "plan") if key in value), None)


def _check_scene(recording: dict[str, Any], state: State, place: str) -> None:
    """A recording names its floor plan, and its ids mean nothing in another."""
    for part, key in (("initial", "sceneName"), ("scene", "floor_plan")):
        if isinstance(recording.get(part), dict):
            recorded = str(recording[part].get(key)).removesuffix("_physics")
            if recorded != state.name and all(name.startswith("FloorPlan") for name in (recorded, state.name)):
                raise InputError(f"{place}: was recorded in {recorded}, but the scene is {state.name}")


def _read_step(item: object, place: str) -> dict[str, Any]:
    if (step := _as_step(item)) is None:
        raise InputError(f"{place}: {_NO_STEP}")
    return step


def _as_step(item: object) -> dict[str, Any] | None:
    if isinstance(item, str):
        return {"action": item}
    if isinstance(item, dict):
        for wrapper in ("api_action", "discrete_action", "action"):
            if isinstance(item.get(wrapper), dict):
                item = item[wrapper]
    return dict(item) if isinstance(item, dict) and isinstance(item.get("action"), str) else None
