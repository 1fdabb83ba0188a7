"""Reads and writes programs in Arena's action JSON."""

from collections.abc import Sequence
from itertools import count
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.worlds.arena.sim.actions import TYPES
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import VERBS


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


def read_program(source: Document | list[Any], state: Mission) -> list[dict[str, Any]]:
    """The actions in a list, a result, or the recording of this mission in a trajectory file.

    An action's own faults are left for the simulator, which gives them Arena's error codes.
    """
    place, value = (source.place, source.json) if isinstance(source, Document) else ("program", source)
    if isinstance(value, dict) and "type" not in value and "actions" not in value:
        value = _recording(value, state, place)
    if isinstance(value, dict):
        value = value.get("actions", [value])
    if not isinstance(value, list):
        raise InputError(f"{place}: expected a list of Arena actions")
    for number, action in enumerate(value, 1):
        if not isinstance(action, dict):
            raise InputError(f"{place}: step {number}: an Arena action is a JSON object, not {action!r:.60}")
    return list(value)


def _recording(runs: dict[str, Any], state: Mission, place: str) -> object:
    recorded = {key: run for key, run in runs.items() if isinstance(run, dict) and "actions" in run}
    wanted = str(state.layout.source["scene"].get("scene_id"))
    for key, run in recorded.items():
        if key == wanted or run.get("CDF") == state.layout.source or len(recorded) == 1:
            return run
    if recorded:
        raise InputError(f"{place}: none of its {len(recorded)} recordings is of the mission {wanted}")
    raise InputError(f'{place}: expected a list of Arena actions, or an object with "actions"')
