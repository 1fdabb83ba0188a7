"""The process that calls a unified-planning engine. It answers with its exit code and a plan file.

Loading unified-planning and parsing the task take longer than many a search. So the engine has a time limit of its
own, and its own time is reported.
"""

import json
import math
import os
import sys
import threading
import time
from pathlib import Path
from typing import Any

UNSOLVABLE, GAVE_UP, MISSING, UNSUPPORTED, FAILED, NO_COSTS, TIMED_OUT = 41, 42, 43, 44, 45, 46, 47
REPORT = "engine.json"
"""The engine's seconds, and its options."""
_GRACE = 1.0
_LONGEST_WAIT = 1e6
PUBLISHED = ("aries", "enhsp", "fast", "lpg", "pyperplan", "symk", "tamer")


def read_problem(domain: str, problem: str) -> Any:
    """PDDL text as a problem of unified-planning."""
    from unified_planning.io import PDDLReader

    parsed = PDDLReader().parse_problem_string(domain, problem)
    return _with_integer_functions(parsed) if any(fluent.type.is_real_type() for fluent in parsed.fluents) else parsed


def _with_integer_functions(parsed: Any) -> Any:
    """The same problem, with each cost function an integer that is 0 where no value is given.

    The reader takes every function for a real number that may be undefined, and Fast Downward and SymK refuse both.
    Only the metric and the initial state mention these functions, so the actions and the goal stay as they are.
    """
    from unified_planning.model import Fluent, MinimizeActionCosts, Problem
    from unified_planning.shortcuts import IntType

    problem = Problem(parsed.name)
    for fluent in parsed.fluents:
        if fluent.type.is_real_type():
            problem.add_fluent(Fluent(fluent.name, IntType(), fluent.signature), default_initial_value=0)
        else:
            problem.add_fluent(fluent, default_initial_value=False)

    def retyped(term: Any) -> Any:
        return problem.fluent(term.fluent().name)(*term.args) if term.is_fluent_exp() else term

    problem.add_objects(parsed.all_objects)
    problem.add_actions(parsed.actions)
    for term, value in parsed.explicit_initial_values.items():
        problem.set_initial_value(retyped(term), value)
    for goal in parsed.goals:
        problem.add_goal(goal)
    for metric in parsed.quality_metrics:
        if metric.is_minimize_action_costs():
            costs = {action: retyped(cost) for action, cost in metric.costs.items()}
            metric = MinimizeActionCosts(costs, default=metric.default)
        problem.add_quality_metric(metric)
    return problem


def solve(name: str, quality: str, limit: str, domain_file: str, problem_file: str, plan_file: str) -> tuple[int, str]:
    started = time.monotonic()
    from unified_planning.engines import OptimalityGuarantee
    from unified_planning.model import MinimizeSequentialPlanLength
    from unified_planning.shortcuts import OneshotPlanner, get_environment

    environment = get_environment()
    environment.credits_stream = None
    factory = environment.factory
    installed = [engine for engine in factory.engines if factory.engine(engine).is_oneshot_planner()]
    if name not in installed:
        return MISSING, "installed: " + ", ".join(engine for engine in installed if "[" not in engine)
    engine = factory.engine(name)
    if quality == "optimal" and not engine.satisfies(OptimalityGuarantee.SOLVED_OPTIMALLY):
        return UNSUPPORTED, "cannot promise a shortest plan"
    problem = read_problem(*(Path(file).read_text(encoding="utf-8") for file in (domain_file, problem_file)))
    if problem.kind.has_actions_cost() and not engine.supported_kind().has_actions_cost():
        return NO_COSTS, ""
    if quality == "optimal" and not problem.quality_metrics:  # the PDDL has no costs where they are all 1
        problem.add_quality_metric(MinimizeSequentialPlanLength())
    with OneshotPlanner(name=name) as planner:
        if lacking := problem.kind.features - planner.supported_kind().features:
            return UNSUPPORTED, f"cannot read {', '.join(sorted(lacking)).lower().replace('_', ' ')}"
        result = _timed(planner, problem, float(limit), reading_time=time.monotonic() - started)
    if result.plan is not None:
        lines = (" ".join([step.action.name, *map(str, step.actual_parameters)]) for step in result.plan.actions)
        Path(plan_file).write_text("".join(f"({line})\n" for line in lines), encoding="utf-8")
        return 0, ""
    if result.status.name == "UNSOLVABLE_PROVEN":
        return UNSOLVABLE, ""
    if result.status.name == "TIMEOUT":
        return TIMED_OUT, ""
    if result.status.name in ("UNSOLVABLE_INCOMPLETELY", "MEMOUT"):
        return GAVE_UP, result.status.name.lower()
    return FAILED, "\n".join(entry.message for entry in result.log_messages or ())


def _timed(planner: Any, problem: Any, limit: float, reading_time: float) -> Any:
    """An engine that runs a program passes the limit on to it, and measures it. Any other is timed from outside."""
    options = _options_of(planner)
    _report(limit if limit < math.inf else 0, options)  # this stands if the engine has to be stopped
    if limit < math.inf:
        # Some engines ignore the limit. Writing the task out for one takes no longer than reading it did.
        stopper = threading.Timer(min(limit + reading_time + _GRACE, threading.TIMEOUT_MAX), os._exit, [TIMED_OUT])
        stopper.daemon = True
        stopper.start()
    started = time.perf_counter()
    result = planner.solve(problem, timeout=limit if limit < _LONGEST_WAIT else None)
    _report(float((result.metrics or {}).get("engine_internal_time", time.perf_counter() - started)), options)
    return result


def _options_of(planner: Any) -> str:
    """What follows the files on the command line of an engine that runs a program."""
    if not hasattr(planner, "_get_cmd"):
        return ""
    files = ("DOMAIN", "PROBLEM", "PLAN")
    command = planner._get_cmd(*files)
    last_file = max((place for place, word in enumerate(command) if word in files), default=0)
    return " ".join(command[last_file + 1 :])


def _report(seconds: float, options: str) -> None:
    Path(REPORT).write_text(json.dumps([seconds, options]), encoding="utf-8")


if __name__ == "__main__":
    code, words = solve(*sys.argv[1:])
    sys.stdout.write(words)
    sys.exit(code)
