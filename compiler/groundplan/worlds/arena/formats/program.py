"""Reads and writes programs in Arena's action JSON."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.scene import Scene
from groundplan.worlds.arena.sim.actions import TYPES
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import VERBS
from groundplan.worlds.kit import listed_steps


def format_step(event: Fact, number: int = 0) -> dict[str, Any]:
    """The action for an event such as `("pickup", "Bowl_01_1")`. `number` becomes its id."""
    verb, *objects = event
    if VERBS.get(verb) != len(objects):
        raise InputError(f"Arena has no action {verb} with {len(objects)} objects")
    body: dict[str, Any]
    if verb == "look_around":
        verb, body = "look", {"direction": "Around", "magnitude": 100}
    elif verb == "goto_room":
        verb, body = "goto", {"object": {"officeRoom": objects[0]}}
    else:
        body = {"object": {"name": objects[0]}}
    return {"id": str(number), "type": TYPES[verb], verb: body}


def with_unused_ids(new: Sequence[Any], given: Sequence[Any]) -> list[dict[str, Any]]:
    taken = {str(action.get("id")) for action in given}
    unused = (number for number in map(str, count()) if number not in taken)
    return [action | {"id": next(unused)} for action in new]


def read_program(program: Document | list[Any], scene: Scene[Mission], goal: object) -> list[dict[str, Any]]:
    """The actions in a list, a result, or the recording of this mission in a trajectory file.

    An action's own faults are left for the simulator, which gives them Arena's error codes. No action leaves a choice
    open, so the goal plays no part.
    """
    expected = 'a list of Arena actions, or an object with "actions"'
    steps = listed_steps(program, expected, partial(_unwrapped, scene.state.layout.source))
    for place, action in steps:
        if not isinstance(action, dict):
            raise InputError(f"{place}: an Arena action is a JSON object, not {action!r:.60}")
    return [action for _, action in steps]


def _unwrapped(cdf: Mapping[str, Any], value: dict[str, Any], place: str) -> object:
    """The actions of a result, a lone action as a list, or the actions that a trajectory file has for this CDF."""
    if "actions" in value or "type" in value:
        return value.get("actions", [value])
    recorded = {key: run for key, run in value.items() if isinstance(run, dict) and "actions" in run}
    wanted = str(cdf["scene"].get("scene_id"))
    for key, run in recorded.items():
        if key == wanted or run.get("CDF") == cdf or len(recorded) == 1:
            return run["actions"]
    if recorded:
        raise InputError(f"{place}: none of its {len(recorded)} recordings is of the mission {wanted}")
    return None
