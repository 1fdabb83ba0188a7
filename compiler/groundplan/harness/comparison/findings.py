"""What the steps of a trial find out, as fields of its result."""

import hashlib
from typing import Any

from msgspec.structs import asdict

from groundplan.harness.comparison.results import Times
from groundplan.harness.comparison.timing import stopped, timing
from groundplan.instances.instance import Instance
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.pddl.views import Pddl
from groundplan.planners.protocol import Search
from groundplan.planning.freezing import Solvability
from groundplan.planning.solving import plan_within_budget
from groundplan.runtime.processes import call_isolated

Fields = dict[str, Any]
"""Some of the fields of a `TrialResult`. Each step of a trial adds those that it knows."""


def of_pipeline(instance: Instance, settings: Settings, stages: dict[str, Times]) -> Fields:
    with timing("pipeline", stages), settings.budget().in_force():
        result, usage = call_isolated(lambda: plan_within_budget(instance, settings).result)
    result = result or Result(**stopped(usage), seconds=stages["pipeline"].wall)
    configuration = (result.planner or settings.planner).partition(", in ")[0]  # without the number of parts
    return asdict(result) | {"configuration": configuration, "peak_memory_mib": _mebibytes(usage.peak_memory)}


def of_search(search: Search, pddl: Pddl, solvability: Solvability | None, finding: str | None) -> Fields:
    fields: Fields = {
        name: getattr(search, name) for name in ("status", "reason", "seconds", "configuration", "expansions")
    }
    fields |= {"dialect": pddl.dialect, "peak_memory_mib": _mebibytes(search.peak_memory)}
    if search.status != "unsolvable":
        return fields
    # Of a slice, the planner's answer says nothing about the scene. That takes a proof.
    if solvability in (None, "unsolvable"):
        return fields | {"reason": finding or "the planner found that the task has no plan"}
    reason = "the planner found no plan, though there is one" if solvability == "solvable" else "this slice has no plan"
    return fields | {"status": "gave_up", "reason": reason}


def of_program(result: Result) -> Fields:
    return {"actions": result.actions, "validated_by": result.validated_by, "assumptions": result.assumptions}


def checksum_of(pddl: Pddl) -> str:
    return hashlib.sha256((pddl.domain + pddl.problem).encode()).hexdigest()


def _mebibytes(size: int | None) -> float | None:
    return None if size is None else round(size / 2**20, 1)
