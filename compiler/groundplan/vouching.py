"""Turns a plan into a result: translated, replayed in a simulator, and with what it assumes."""

from collections.abc import Sequence

from msgspec import UNSET

from groundplan.errors import FaultError, InputError
from groundplan.missions import Mission
from groundplan.model.program import NativeAction, Step
from groundplan.model.results import Result, Verdict
from groundplan.replay import Run
from groundplan.settings import Settings

Program = Sequence[Sequence[NativeAction]]
"""The native actions of each step of a plan."""


def program_of(mission: Mission, steps: Sequence[Step]) -> Program:
    return mission.world.translate([step.events for step in steps], mission.scene)


def translated(
    mission: Mission, steps: Sequence[Step], simulator: str
) -> tuple[list[NativeAction], Verdict, Step | None]:
    """The native program, the simulator's verdict on it, and the plan's step that it refused, if any."""
    return _replayed(mission, steps, program_of(mission, steps), simulator)


def _replayed(
    mission: Mission, steps: Sequence[Step], program: Program, simulator: str
) -> tuple[list[NativeAction], Verdict, Step | None]:
    actions = [action for group in program for action in group]
    verdict = Run(mission, simulator).play(actions).verdict()
    owners = [step for step, group in zip(steps, program, strict=True) for _ in group]
    return actions, verdict, owners[verdict.failed_step - 1] if verdict.failed_step else None


def validated(mission: Mission, steps: Sequence[Step], planner: str | None, settings: Settings) -> Result:
    return checked(mission, steps, program_of(mission, steps), planner, settings)


def checked(
    mission: Mission, steps: Sequence[Step], program: Program, planner: str | None, settings: Settings
) -> Result:
    actions, verdict, refused = _replayed(mission, steps, program, settings.simulator)
    if not verdict.passed:
        raise rejection(verdict, steps, refused, settings)
    assumptions = assumptions_of(mission, steps)
    return Result(
        status="solved",
        actions=actions,
        planner=planner,
        validated_by=verdict.validated_by,
        assumptions=assumptions,
        api=mission.world.api(mission.scene) or UNSET,
    )


def assumptions_of(mission: Mission, steps: Sequence[Step]) -> list[str]:
    used = [name for step in steps for event in step.events for name in event[1:]]
    guesses = [guess for name in used for guess in mission.scene.guesses.get(name, ())]
    return list(dict.fromkeys([*mission.scene.notes, *(text for step in steps for text in step.assumptions), *guesses]))


def blame(steps: Sequence[Step], refused: Step | None) -> str | None:
    """The user's rules that may have led to a rejected plan."""
    if refused and refused.user_file:
        return f"that step comes from the rule {refused.rule} in {refused.user_file}"
    suspects = dict.fromkeys(f"{step.rule} in {step.user_file}" for step in steps if step.user_file)
    return f"check the effects of the rule {', '.join(suspects)}" if suspects else None


def rejection(verdict: Verdict, steps: Sequence[Step], refused: Step | None, settings: Settings) -> Exception:
    rejected = f"the {verdict.validated_by} simulator rejected the plan: {verdict.reason}"
    if culprit := blame(steps, refused):
        return InputError(f"{rejected}; {culprit}")
    rule = f" (rule {refused.rule})" if refused else ""
    overrides = [document.place for document in settings.rules] + [str(settings.templates)] * bool(settings.templates)
    if overrides:
        return InputError(f"{rejected}{rule}; check what {', '.join(overrides)} redefines")
    if settings.planner.startswith("cmd:"):
        return InputError(f"{rejected}; check the planner {settings.planner}")
    return FaultError(f"BUG in groundplan's rules: {rejected}{rule}. Please report it, with the scene and the goal")
