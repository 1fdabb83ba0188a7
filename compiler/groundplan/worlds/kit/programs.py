"""Programs as JSON: finding the steps in whatever wraps them, and writing them out."""

import json
from collections.abc import Callable, Sequence
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document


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


def json_program(steps: Sequence[Any]) -> str:
    """A JSON list with one step on each line."""
    return "[" + ",".join(f"\n  {json.dumps(step)}" for step in steps) + "\n]\n" if steps else "[]\n"
