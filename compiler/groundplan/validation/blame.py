"""Whose fault it is that a simulator rejected a plan: a user's rule, template or planner, or groundplan's own."""

from groundplan.errors import FaultError, GroundplanError, InputError
from groundplan.model.program import Program
from groundplan.model.results import Verdict
from groundplan.options import Settings


class RejectedError(Exception):
    """The gate turned a program back. The message also names the user's rules that may have led to that."""

    def __init__(self, verdict: Verdict, program: Program) -> None:
        self._refused = program.origins[verdict.failed_step - 1] if verdict.failed_step and program.origins else None
        self._users_rules = dict.fromkeys(
            f"{step.rule} in {step.user_file}" for step in program.origins if step.user_file
        )
        message = f"the {verdict.validated_by} simulator rejected the plan: {verdict.reason}"
        if self._refused and self._refused.user_file:
            message += f"; that step comes from the rule {self._refused.rule} in {self._refused.user_file}"
        elif self._users_rules:
            message += f"; check the effects of the rule {', '.join(self._users_rules)}"
        super().__init__(message)

    def blamed(self, settings: Settings) -> GroundplanError:
        """For a plan that groundplan made: bad input if the user changed how it plans, and otherwise a fault."""
        if self._users_rules:
            return InputError(str(self))
        rule = f" (rule {self._refused.rule})" if self._refused else ""
        overrides = [document.place for document in settings.rules]
        if settings.templates:
            overrides.append(str(settings.templates))
        if overrides:
            return InputError(f"{self}{rule}; check what {', '.join(overrides)} redefines")
        if settings.planner.startswith("cmd:"):
            return InputError(f"{self}; check the planner {settings.planner}")
        return FaultError(f"BUG in groundplan's rules: {self}{rule}. Please report it, with the scene and the goal")
