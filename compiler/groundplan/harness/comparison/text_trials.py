"""Trials on a task that is PDDL already. Planners get the text as it is, and their plans go to the PDDL validator.

If `compile` wrote the text, a valid plan is then translated and replayed in the simulator too.
"""

from groundplan.errors import InputError
from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.findings import Fields, checksum_of, of_pipeline, of_program, of_search
from groundplan.harness.comparison.pddl_tasks import PddlFiles
from groundplan.harness.comparison.results import PDDL_VALIDATOR, SliceSize
from groundplan.harness.comparison.timing import measured, timing
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import planner_of
from groundplan.options import Settings
from groundplan.pddl.names import Legend
from groundplan.pddl.views import Pddl
from groundplan.planners.protocol import ReadsText, Search, UnsupportedError
from groundplan.validator.replay import InvalidPlanError, cost_of
from groundplan.validator.tasks import TOTAL_COST, PddlTask, read_task


class TextTask:
    """A task that is PDDL already."""

    def __init__(self, files: PddlFiles, settings: Settings) -> None:
        if files.error or files.documents is None:
            raise InputError(files.error)
        self._files, self._task = files, read_task(*files.documents)
        self._instance = files.way_back.instance(settings) if files.way_back else None
        names = Legend(
            {name: ((name,), len(action.parameters)) for name, action in self._task.actions.items()},
            {name: name for name in self._task.objects},
        )
        self._pddl = Pddl(_dialect_of(self._task), files.documents[0].text, files.documents[1].text, names)

    def run(self, config: PlannerConfig, common: Settings, fields: Fields) -> None:
        files, instance, stages = self._files, self._instance, fields["stages"]
        settings = config.settings(fitted(common, instance.world) if instance else common)
        fields |= {"solvability": files.solvability, "finding": files.finding}
        fields["world"] = instance.world.name if instance else self._task.domain_name
        fields["slice"] = SliceSize(len(self._task.objects), sha256=checksum_of(self._pddl))
        planner = planner_of(settings)
        if not isinstance(planner, ReadsText):
            if instance is None:
                raise UnsupportedError("auto plans from a scene, and this task is PDDL alone")
            fields |= of_pipeline(instance, settings, stages)
            return
        with timing("search", stages):
            search = measured(planner, lambda: planner.solve_text(self._pddl), settings)
        fields |= of_search(search, self._pddl, files.solvability, files.finding)
        if search.status == "solved":
            with timing("replay", stages):
                fields |= self._checked(search, settings)

    def _checked(self, search: Search, settings: Settings) -> Fields:
        try:
            cost = cost_of(self._task, search.plan)
        except InvalidPlanError as error:
            return {"status": "error", "cause": "invalid_plan", "reason": f"{PDDL_VALIDATOR} rejects the plan: {error}"}
        lines = [f"({' '.join(step)})" for step in search.plan]
        if self._files.way_back is None:
            return {"actions": lines, "cost": cost, "validated_by": PDDL_VALIDATOR}
        try:
            _, result = self._files.way_back.translate(lines, settings)
        except InputError as error:
            reason = f"the PDDL is no longer that of its way back: {error}"
            return {"status": "error", "cause": "bad_task", "reason": reason}
        if result.status != "solved":  # the planner is not at fault, since its plan is valid PDDL
            return {"status": "gave_up", "cause": "infeasible", "reason": result.reason}
        return of_program(result) | {"validated_by": f"{PDDL_VALIDATOR}, then {result.validated_by}"}


def _dialect_of(task: PddlTask) -> str:
    """The simplest of groundplan's dialects that has all that the task uses."""
    if task.axioms:
        return "derived"
    return "strips" if task.is_strips and (TOTAL_COST in task.functions or not task.functions) else "adl"
