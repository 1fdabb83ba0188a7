"""What the commands answer. Each is one JSON object, with the keys in this order."""

from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from groundplan.model.program import NativeAction

Status = Literal["solved", "unsolvable", "gave_up", "error"]


class Record(Struct, frozen=True, kw_only=True):
    def to_dict(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return fields


class Result(Record, frozen=True, kw_only=True):
    id: str | int | None = None
    status: Status
    actions: list[NativeAction] | None = None
    reason: str | None = None
    planner: str | None = None
    validated_by: str | None = None
    assumptions: list[str] = []
    seconds: float = 0.0
    api: str | UnsetType = UNSET
    """The version of the simulator that the actions are written for. Left out where versions do not differ."""
    expert: Literal["oracle", "searcher"] | UnsetType = UNSET
    """Whether the plan was made from the whole scene or from what the agent sees, in a world that has both."""


class StepReading(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How one step of a program was read."""

    written: NativeAction | None = None
    """Left out for a step that is in the world's own notation and has no mistake."""
    read_as: NativeAction | None
    """The native action. None if the step could not be made one."""
    mistake: str | None = None


class Verdict(Record, frozen=True, kw_only=True):
    id: str | int | None = None
    executable: bool | None
    """None if nothing was run, as when the task or the whole program could not be read."""
    goal_met: bool | None = None
    failed_step: int | None = None
    reason: str | None = None
    statuses: list[str] = []
    validated_by: str | None = None
    goal_share: float | None = None
    """The share of the goal's parts that were met when the run ended."""
    failure: str | None = None
    """The kind of failure, such as `needs near`, `absent object` or `goal not met`."""
    passed_over: list[str] = []
    """The program's lines that were taken for a title, a comment or prose."""
    steps: list[StepReading] = []
    """Every step of the program, whether or not the run came to it."""
    model: str | UnsetType = UNSET
    """From `score` on a folder: the file that the program is from."""
    family: str | UnsetType = UNSET
    extra_steps: int | UnsetType = UNSET
    """From `score`, for a program that passes: its length less that of the planner's."""

    @property
    def passed(self) -> bool:
        return bool(self.executable) and self.goal_met is not False
