"""Validated action programs for embodied-AI simulators, planned through PDDL.

The names in `__all__` are the public interface. Everything else may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from groundplan.api import (
        compare,
        compile,
        compile_suite,
        execute,
        fetch,
        inspect,
        list_planners,
        plan,
        score,
        solve,
        translate,
        validate,
    )
    from groundplan.episode import Episode
    from groundplan.errors import FaultError, GroundplanError, InputError
    from groundplan.model.results import Result, Verdict

__version__ = "0.1.0"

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
    "execute",
    "fetch",
    "inspect",
    "list_planners",
    "plan",
    "score",
    "solve",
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
    return getattr(import_module(f"groundplan.{_HOMES.get(name, 'api')}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
