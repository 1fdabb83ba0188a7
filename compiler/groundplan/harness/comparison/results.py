"""What is recorded of a trial: one line of runs.jsonl."""

from msgspec import Struct

from groundplan.model.results import Result
from groundplan.planning.freezing import Solvability

FORMAT_VERSION = 2
"""Of experiment.json and runs.jsonl."""

PDDL_VALIDATOR = "groundplan's PDDL validator"
"""How `validated_by` names it."""


class Times(Struct, frozen=True):
    wall: float
    cpu: float


class SliceSize(Struct, frozen=True):
    objects: int
    facts: int | None = None
    operators: int | None = None
    sha256: str | None = None
    """Of the PDDL domain and problem. It shows that two planners were given the same text."""


class TrialResult(Result, frozen=True, kw_only=True):
    """`seconds` is the planner's own wall time, from PDDL text to plan. For `auto` it is from scene to program."""

    task_number: int
    repeat: int = 1
    world: str | None = None
    """For PDDL of the user's own, the name of its domain."""
    whole_pipeline: bool = False
    dialect: str | None = None
    slice: SliceSize | None = None
    stages: dict[str, Times] = {}
    cause: str | None = None
    """Why the trial failed, as one of `summary.CAUSES`."""
    length: int | None = None
    expansions: int | None = None
    peak_memory_mib: float | None = None

    # Version 1 of the format ends here.
    format: int = 1
    family: str | None = None
    size: float | None = None
    configuration: str | None = None
    """Exactly what ran, in the planner's own terms."""
    version: str | None = None
    """The planner's packages, with their versions."""
    cost: float | None = None
    """For PDDL of the user's own, the plan's cost by the problem's metric. A program's cost is its length."""
    solvability: Solvability | None = None
    """What was known of the task before any planner ran. None where groundplan did not look."""
    finding: str | None = None
    """For a task with no known plan: the proof that it has none, or why none was found."""
    pddl: str | None = None
    """The folder that has the text which the planner read, relative to runs.jsonl."""
