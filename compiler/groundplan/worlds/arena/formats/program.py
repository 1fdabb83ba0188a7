"""Reads and writes programs in Arena's action JSON."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.scene import Scene
from groundplan.worlds.arena.sim.actions import TYPES, Action, held_after, named_ends, parse_action
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import INTERACTIONS, WITH_HELD_ITEM
from groundplan.worlds.kit import BadStep, Mistake, Refusal, listed_steps


def with_ends(program: Iterable[Any], held: str | None) -> list[Any]:
    """The program with `source` and `destination` in each Break, Pour, Fill and Clean that lacks them.

    Arena needs those unless it is given masks. `held` is what the robot holds at the start.
    """
    completed = []
    for native in program:
        try:
            action = parse_action(native)
        except Refusal:
            action = Action("unreadable")
        if action.verb in WITH_HELD_ITEM and held and not action.held:
            target = native[action.verb]["object"] | named_ends(action.verb, action.target, held)
            completed.append({**native, action.verb: {"object": target}})
        else:
            completed.append(native)
        held = held_after(action.verb, action.target, held)
    return completed


def with_unused_ids(new: Sequence[Any], given: Sequence[Any]) -> list[dict[str, Any]]:
    unused = _unused_ids(given)
    return [action | {"id": next(unused)} for action in new]


def with_next_id(choices: Sequence[Any], given: Sequence[Any]) -> list[dict[str, Any]]:
    number = next(_unused_ids(given))
    return [action | {"id": number} for action in choices]


def _unused_ids(given: Sequence[Any]) -> Iterator[str]:
    taken = {str(action.get("id")) for action in given}
    return (number for number in map(str, count()) if number not in taken)


def read_program(program: Document | list[Any], scene: Scene[Mission], goal: object) -> list[dict[str, Any] | BadStep]:
    """The actions in a list, a result, or the recording of this mission in a trajectory file.

    An action with a mistake still goes to the simulator, which gives it one of Arena's error codes. No action leaves a
    choice open, so the goal plays no part.
    """
    expected = 'a list of Arena actions, or an object with "actions"'
    steps = listed_steps(program, expected, partial(_unwrapped, scene.state.layout.source))
    return [_read_step(action, scene.state) for _, action in steps]


def _read_step(action: object, mission: Mission) -> dict[str, Any] | BadStep:
    if not isinstance(action, dict):
        return BadStep(str(action), Mistake.MALFORMED, f"an Arena action is a JSON object, not {action!r:.60}")
    mistake = _mistake_in(action, mission)
    return BadStep(action, mistake) if mistake else action


def _mistake_in(action: dict[str, Any], mission: Mission) -> Mistake | None:
    if not isinstance(action.get("type"), str):
        return Mistake.MALFORMED
    if action["type"] not in TYPES.values():
        return Mistake.UNKNOWN_VERB
    try:
        parsed = parse_action(action)
    except Refusal as refusal:
        # With the type known, Arena gives this code to an action that lacks its argument, and another to a bad value.
        return Mistake.WRONG_ARGUMENTS if refusal.status == "IncorrectActionFormat" else Mistake.MALFORMED
    return Mistake.ABSENT_OBJECT if _has_absent_target(parsed, mission) else None


def _has_absent_target(action: Action, mission: Mission) -> bool:
    """The layout has the objects that machines may yet make, so to name one of those is no mistake."""
    layout = mission.layout
    if action.verb == "goto_room":
        return action.target not in layout.exits
    if action.verb == "goto_point":
        return action.target.rpartition("_")[0] not in layout.exits
    if action.target.lower() == "stickynote":  # the one class name that Arena takes in place of an instance
        return not layout.of_type("StickyNote")
    return action.verb in ("goto", *INTERACTIONS) and action.target not in layout.objects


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
