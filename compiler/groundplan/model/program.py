"""Native actions, and what a simulator says of one."""

from collections.abc import Sequence
from typing import Any, TypeAlias

from msgspec import Struct, json

from groundplan.model.facts import Fact

NativeAction: TypeAlias = str | dict[str, Any]

ANYTHING = "*"
"""In an intent, an object that the step leaves unsaid."""


def action_text(action: NativeAction) -> str:
    return action if isinstance(action, str) else json.encode(action).decode()


class Outcome(Struct, frozen=True):
    ok: bool
    status: str
    """The world's own word for the result."""
    reason: str | None = None
    """Why the step failed, in the scene's terms."""
    events: tuple[Fact, ...] = ()
    """What was done, as a verb and its objects: `did(...)` goals match these."""
    added: tuple[Fact, ...] = ()
    removed: tuple[Fact, ...] = ()
    unmet: tuple[tuple[Fact, bool], ...] = ()
    """For a failed step, the facts at fault, each with the truth value that the step needed."""
    intent: Fact | None = None
    """For a failed step, the event that it would have been. `repair` plans for that."""


class Step(Struct, frozen=True):
    """One action of a plan, in the simulator's verbs."""

    rule: str
    events: tuple[Fact, ...]
    assumptions: tuple[str, ...] = ()
    user_file: str | None = None


class Program(Struct, frozen=True):
    """Native actions that no simulator has run yet. `validation.gate` makes a result of them."""

    actions: list[NativeAction]
    assumptions: Sequence[str] = ()
    origins: Sequence[Step] = ()
    """For each action, the step of the plan that it translates. Empty for a program that is no single plan's."""
