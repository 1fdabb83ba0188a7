"""The public functions. Each command is a thin call of one of them.

Each takes the shared options that it can use as keywords; docs/python.md lists them.
Heavy parts are imported on use.
"""

from groundplan.api.benchmarking import compare, compile_suite, list_planners, suite
from groundplan.api.lists import export, fetch, score, solve, summarize
from groundplan.api.pddl import compile, to_unified_planning, translate
from groundplan.api.single import (
    check_world,
    execute,
    inspect,
    plan,
    plan_programs,
    repair,
    repair_with_instance,
    validate,
)

__all__ = [
    "check_world",
    "compare",
    "compile",
    "compile_suite",
    "execute",
    "export",
    "fetch",
    "inspect",
    "list_planners",
    "plan",
    "plan_programs",
    "repair",
    "repair_with_instance",
    "score",
    "solve",
    "suite",
    "summarize",
    "to_unified_planning",
    "translate",
    "validate",
]
