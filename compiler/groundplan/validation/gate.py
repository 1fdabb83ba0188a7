"""The one gate. Every program that groundplan makes or translates becomes a `solved` result here, or not at all."""

from msgspec import UNSET

from groundplan.instances.instance import Instance
from groundplan.model.program import Program
from groundplan.model.results import Result
from groundplan.validation.blame import RejectedError
from groundplan.validation.replay import Run


def validated(instance: Instance, program: Program, simulator: str, planner: str | None = None) -> Result:
    """Replays the program from the start. Raises RejectedError unless every step runs and the goal is met."""
    verdict = Run(instance, simulator).play(program.actions).verdict()
    if not verdict.passed:
        raise RejectedError(verdict, program)
    return Result(
        status="solved",
        actions=program.actions,
        planner=planner,
        validated_by=verdict.validated_by,
        assumptions=list(dict.fromkeys([*instance.scene.notes, *program.assumptions])),
        api=instance.scene.api or UNSET,
    )
