"""Validated action programs for embodied-AI simulators, planned through PDDL.

The names in `__all__` are the public interface, with those of `groundplan.worlds` for adding a world. Everything else
may change. To read the code, start at `planning.pipeline.run_pipeline`; docs/architecture.md has the map.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundplan.version import VERSION

if TYPE_CHECKING:
    from groundplan import demos
    from groundplan.api import (
        check_world,
        compare,
        compile,
        compile_suite,
        execute,
        export,
        fetch,
        inspect,
        list_planners,
        plan,
        repair,
        score,
        solve,
        suite,
        summarize,
        to_unified_planning,
        translate,
        validate,
    )
    from groundplan.episode import Changes, Episode, Feedback
    from groundplan.errors import FaultError, GroundplanError, InputError
    from groundplan.model.results import Result, StepReading, Verdict
    from groundplan.options import Options
    from groundplan.planning.compilation import Compiled
    from groundplan.planning.repair import Edit, Repair
    from groundplan.planning.unified_task import UnifiedTask

__version__ = VERSION

__all__ = [
    "Changes",
    "Compiled",
    "Edit",
    "Episode",
    "FaultError",
    "Feedback",
    "GroundplanError",
    "InputError",
    "Options",
    "Repair",
    "Result",
    "StepReading",
    "UnifiedTask",
    "Verdict",
    "check_world",
    "compare",
    "compile",
    "compile_suite",
    "demos",
    "execute",
    "export",
    "fetch",
    "inspect",
    "list_planners",
    "plan",
    "repair",
    "score",
    "solve",
    "suite",
    "summarize",
    "to_unified_planning",
    "translate",
    "validate",
]

_HOMES = {
    "episode": ("Changes", "Episode", "Feedback"),
    "errors": ("FaultError", "GroundplanError", "InputError"),
    "model.results": ("Result", "StepReading", "Verdict"),
    "options": ("Options",),
    "planning.compilation": ("Compiled",),
    "planning.repair": ("Edit", "Repair"),
    "planning.unified_task": ("UnifiedTask",),
}
"""The module of each class. The functions are all in `api`."""

if not TYPE_CHECKING:  # a type checker that saw this would accept any name

    def __getattr__(name: str) -> Any:
        """Imports on first use, so that a simulator can be loaded without the compiler."""
        if name not in __all__:
            raise AttributeError(f"module 'groundplan' has no attribute {name!r}")
        if name == "demos":
            return import_module("groundplan.demos")
        home = next((module for module, names in _HOMES.items() if name in names), "api")
        return getattr(import_module(f"groundplan.{home}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
