"""Validated action programs for embodied-AI simulators, planned through PDDL.

The names in `__all__` are the public interface. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from groundplan.version import VERSION

if TYPE_CHECKING:
    from groundplan import demos
    from groundplan.api import (
        compare,
        compile,
        compile_suite,
        execute,
        fetch,
        inspect,
        list_planners,
        plan,
        repair,
        score,
        solve,
        summarize,
        translate,
        validate,
    )
    from groundplan.episode import Episode
    from groundplan.errors import FaultError, GroundplanError, InputError
    from groundplan.model.results import Result, Verdict

__version__ = VERSION

__all__ = [
    "Episode",
    "FaultError",
    "GroundplanError",
    "InputError",
    "Result",
    "Verdict",
    "compare",
    "compile",
    "compile_suite",
    "demos",
    "execute",
    "fetch",
    "inspect",
    "list_planners",
    "plan",
    "repair",
    "score",
    "solve",
    "summarize",
    "translate",
    "validate",
]

_HOMES = {
    "Episode": "episode",
    **dict.fromkeys(["FaultError", "GroundplanError", "InputError"], "errors"),
    **dict.fromkeys(["Result", "Verdict"], "model.results"),
}


def __getattr__(name: str) -> Any:
    """Imports on first use, so that a simulator can be loaded without the compiler."""
    if name not in __all__:
        raise AttributeError(f"module 'groundplan' has no attribute {name!r}")
    if name == "demos":
        return import_module("groundplan.demos")
    return getattr(import_module(f"groundplan.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
