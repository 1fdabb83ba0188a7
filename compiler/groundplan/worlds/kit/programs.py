"""Reading and writing programs: finding the steps in the JSON that wraps them, and naming the mistake in one."""

import json
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.facts import Fact
from groundplan.model.program import BadStep, Mistake, NativeAction


def listed_steps(
    program: Document | Sequence[Any], expected: str, unwrap: Callable[[dict[str, Any], str], object] | None = None
) -> list[tuple[str, Any]]:
    """Each step of a JSON list, or of a result's `actions`, with its place for error messages.

    `expected` says what a program is, as in "a list of action strings". A world with wrappers of its own gives
    `unwrap`, which takes any JSON object with its place and returns the list in it.
    """
    place, value = (program.place, program.json) if isinstance(program, Document) else ("the program", program)
    if isinstance(value, dict):
        value = unwrap(value, place) if unwrap else value.get("actions")
    if not isinstance(value, list):
        raise InputError(f"{place}: expected {expected}")
    return [(f"{place}, step {number}", step) for number, step in enumerate(value, 1)]


def checked_step(
    action: NativeAction, event: Fact, verbs: Mapping[str, int], objects: Collection[str]
) -> NativeAction | BadStep:
    """The action, or a BadStep if its event is not one of the verbs with the right number of these objects."""
    verb, *names = event
    if verb not in verbs:
        return BadStep(action, Mistake.UNKNOWN_VERB, f"unknown verb {verb!r}{suggest(verb, verbs)}")
    if len(names) != verbs[verb]:
        reason = f"{verb} takes {verbs[verb]} object(s), and this step gives {len(names)}"
        return BadStep(action, Mistake.WRONG_ARGUMENTS, reason)
    for name in names:
        if name not in objects:
            return BadStep(action, Mistake.ABSENT_OBJECT, f"the scene has no {name!r}{suggest(name, objects)}")
    return action


def json_program(steps: Sequence[Any]) -> str:
    """A JSON list with one step on each line."""
    return "[" + ",".join(f"\n  {json.dumps(step)}" for step in steps) + "\n]\n" if steps else "[]\n"
