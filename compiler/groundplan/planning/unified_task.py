"""A task as a problem of unified-planning, together with the way back."""

from dataclasses import replace
from typing import Any

from groundplan.instances.instance import Instance
from groundplan.io.arguments import PLAN
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planners.unified import check_readable
from groundplan.planners.unified_worker import read_problem
from groundplan.planning.compilation import compile_to_text, way_back_of
from groundplan.planning.way_back import PlanSource


class UnifiedTask:
    """`problem` is a `unified_planning.model.Problem`. `status` and `reason` are those of `Compiled`."""

    def __init__(self, instance: Instance, settings: Settings) -> None:
        check_readable(settings.dialect, "to_unified_planning")
        instance.simulator(settings.simulator)  # one that cannot run is refused before any engine has searched
        # Engines multiply out every condition, so unless a dialect is named they get pruned adl.
        compiled = compile_to_text(instance, replace(settings, prune=settings.prune or not settings.dialect))
        self.problem: Any = read_problem(compiled.domain, compiled.problem)
        self.status, self.reason = compiled.status, compiled.reason
        self._way_back, self._judge = way_back_of(compiled), Settings(simulator=settings.simulator)

    def translate(self, plan: PlanSource) -> Result:
        """An engine's plan for `problem`, as a validated program. A refused plan has the status `error`."""
        return self._way_back.translate(PLAN.read("plan", plan), self._judge)[1]
