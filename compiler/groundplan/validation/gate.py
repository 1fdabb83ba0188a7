"""The one gate. Every program that groundplan makes or translates becomes a `solved` result here, or not at all."""

from typing import NamedTuple

from msgspec import UNSET

from groundplan.instances.instance import Instance
from groundplan.model.program import Program
from groundplan.model.results import Result
from groundplan.validation.blame import RejectedError
from groundplan.validation.replay import Run


class Validated(NamedTuple):
    result: Result
    run: Run
    """The replay, for callers that want to know what each step did."""


def validated(
    instance: Instance, program: Program, simulator: str, planner: str | None = None, begun: Run | None = None
) -> Validated:
    """Replays the program from the start. Raises RejectedError unless every step runs and the goal is met.

    If `begun` is the beginning of that very replay, it is continued.
    """
    if begun is None or not begun.is_start_of(instance, simulator, program.actions):
        begun = Run(instance, simulator)
    run = begun.play(program.actions[len(begun.actions) :])
    if not run.has_passed():
        raise RejectedError(run.verdict(), program)
    result = Result(
        status="solved",
        actions=program.actions,
        planner=planner,
        validated_by=run.simulator.name,
        assumptions=list(dict.fromkeys([*instance.scene.notes, *program.assumptions])),
        api=instance.scene.api or UNSET,
    )
    return Validated(result, run)
