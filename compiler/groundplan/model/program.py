"""Native actions, what a reader finds in a program, and what a simulator says of a step."""

from collections.abc import Callable, Iterable, Sequence
from enum import StrEnum
from typing import Any, TypeAlias

from msgspec import Struct, json
from msgspec.structs import replace

from groundplan.model.facts import Fact

NativeAction: TypeAlias = str | dict[str, Any]

ANYTHING = "*"
"""In an intent, an object that the step leaves unsaid."""


def action_text(action: NativeAction) -> str:
    return action if isinstance(action, str) else json.encode(action).decode()


class Mistake(StrEnum):
    """What is wrong with a step in every state of its scene. Each is a kind of failure in a verdict."""

    UNKNOWN_VERB = "unknown verb"
    WRONG_ARGUMENTS = "wrong number of arguments"
    ABSENT_OBJECT = "absent object"
    MALFORMED = "malformed step"
    NOT_HELD = "object not held"
    """The one kind that depends on the state: the step names one object, and its action would take another."""


class BadStep(Struct, frozen=True):
    """A step with a mistake. It keeps its place in the program, so the steps before it run and count."""

    written: NativeAction
    mistake: Mistake
    reason: str | None = None
    """Why the step cannot be read. With None it goes to the simulator, which answers in its own words."""
    line: int | None = None

    def explanation(self) -> str | None:
        return f"{self.reason} (line {self.line})" if self.reason and self.line else self.reason


class Remark(Struct, frozen=True):
    """A title, a comment or prose in a program. It is passed over, and reported."""

    text: str
    line: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {self.text}" if self.line else self.text


class Reading(Struct, frozen=True):
    """A step that was not written as a native action, and the action that it was read as."""

    written: str
    action: NativeAction


ProgramItem: TypeAlias = NativeAction | Reading | BadStep | Remark
"""A reader accounts for every line of a program with one of these. Only layout, such as a blank line, has none."""


def steps_in(program: Iterable[ProgramItem]) -> list[NativeAction | BadStep]:
    return [item.action if isinstance(item, Reading) else item for item in program if not isinstance(item, Remark)]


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
    mistake: Mistake | None = None
    """For a failed step, what would make it fail in any state."""


UNREADABLE = "unreadable"
"""The status of a step that no simulator was given."""


def attempt(step: NativeAction | BadStep, simulate: Callable[[NativeAction], Outcome]) -> Outcome:
    """The outcome of a step as it was read. A simulator that accepts a step overrules the reader."""
    if not isinstance(step, BadStep):
        return simulate(step)
    if step.reason is not None:
        return Outcome(False, UNREADABLE, step.explanation(), mistake=step.mistake)
    outcome = simulate(step.written)
    return outcome if outcome.ok else replace(outcome, mistake=step.mistake)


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
