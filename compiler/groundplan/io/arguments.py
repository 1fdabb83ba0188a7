"""Checks the values that a caller gives to a public function.

A keyword means the same in every function, so one table says what each may be. Scenes, goals and programs may be
nearly any data, and their readers say what is wrong with them.
"""

import inspect
import math
import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from numbers import Integral, Real
from typing import Any, ParamSpec, TypeVar

from msgspec import Struct

from groundplan.errors import ArgumentError

Parameters = ParamSpec("Parameters")
Returned = TypeVar("Returned")

DIALECTS = ("adl", "derived", "strips")


class Expected(Struct, frozen=True):
    description: str
    accepts: Callable[[Any], bool]
    plain: Callable[[Any], Any] = lambda value: value
    """Makes a built-in value of one that is accepted, such as a NumPy number."""

    def read(self, name: str, value: Any) -> Any:
        if not self.accepts(value):
            raise ArgumentError(f"{name} must be {self.description}, found {reprlib.repr(value)}")
        return self.plain(value)


class OneOrMany(Expected, frozen=True):
    """One value as described, or any collection of them. Either reads as a list."""

    def read(self, name: str, value: Any) -> list[Any]:
        members = value if _is_collection(value) else [value]
        return [Expected.read(self, name, member) for member in members]


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _is_path(value: object) -> bool:
    return isinstance(value, str | os.PathLike) and _is_text(text := os.fspath(value)) and text != ""


def _is_plan(value: object) -> bool:
    if isinstance(value, list | tuple):
        return all(isinstance(line, str) for line in value)
    # unified-planning is slow to import, so its class is known by name.
    return _is_path(value) or any(kind.__name__ == "SequentialPlan" for kind in type(value).__mro__)


def _is_number(value: Any) -> bool:
    """Not NaN, nor a whole number too large for a float."""
    try:
        return isinstance(value, Real) and not isinstance(value, bool) and not math.isnan(value)
    except OverflowError:
        return False


def _is_share(value: Any) -> bool:
    return _is_number(value) and 0 <= value < math.inf


def whole_number(least: float = -math.inf) -> Expected:
    description = "a whole number" if least == -math.inf else f"a whole number, at least {least}"
    return Expected(
        description, lambda value: _is_number(value) and isinstance(value, Integral) and least <= int(value), int
    )


def one_of(*choices: str) -> Expected:
    return Expected(f"one of {', '.join(choices)}", lambda value: isinstance(value, str) and value in choices)


TEXT = Expected("text", _is_text)
PATH = Expected("a path", _is_path)
NUMBER = Expected("a number", _is_number, float)
FLAG = Expected("True or False", lambda value: isinstance(value, bool))
TEXT_OR_DATA = Expected(
    "text, a path or a list", lambda value: _is_text(value) or isinstance(value, os.PathLike | list | tuple | Mapping)
)
PLAN = Expected("a path, a list of lines, or a sequential plan of unified-planning", _is_plan)
_PATHS = OneOrMany("a path, or a list of paths", _is_path)
_TEXTS = OneOrMany("text, or a list of texts", _is_text)
_KEYWORDS = Expected(
    "a dict with text for keys", lambda value: isinstance(value, Mapping) and all(map(_is_text, value))
)
_DATA = Expected("text, a path, a dict or a list", lambda value: not isinstance(value, Real | bytes))
_SOURCE = Expected("a path or a list", lambda value: _is_path(value) or _is_collection(value))
_SOURCES = Expected("a path, a dict or a list", lambda value: _SOURCE.accepts(value) or isinstance(value, Mapping))

EXPECTED: dict[str, Expected] = {
    **dict.fromkeys(("out", "html", "final_scene", "changes", "keep_pddl", "folder", "source", "templates"), PATH),
    **dict.fromkeys(("force", "resume", "keep_going", "own_goals", "hold_out_wordings", "per_step"), FLAG),
    **dict.fromkeys(("multi_turn", "partial", "compact", "legal_actions", "expert", "wait_for_done"), FLAG),
    **dict.fromkeys(("optimal", "prune", "whole_scene", "no_assumptions", "tidy", "searcher"), FLAG),
    **dict.fromkeys(("planner", "simulator", "ray", "benchmark", "to", "difficulty"), TEXT),
    **dict.fromkeys(("jobs", "repeats", "attempts", "memory", "plans"), whole_number(least=1)),
    **dict.fromkeys(("count", "limit", "distractors"), whole_number(least=0)),
    **dict.fromkeys(("near_misses", "recoveries", "alternatives"), whole_number(least=0)),
    **dict.fromkeys(("rules", "families", "exclude", "hold_out_scenes"), _PATHS),
    **dict.fromkeys(("avoid", "planners", "family", "hold_out_families", "hold_out_classes"), _TEXTS),
    **dict.fromkeys(("world_options", "client_arguments"), _KEYWORDS),
    **dict.fromkeys(("scenes", "programs", "program", "after"), _SOURCES),
    **dict.fromkeys(("scene", "goal"), _DATA),
    "tasks": _SOURCE,
    "seed": whole_number(),
    "sizes": OneOrMany("whole numbers from 1 up, such as (1, 2, 4, 8)", whole_number(least=1).accepts, int),
    "dialect": one_of(*DIALECTS),
    "timeout": Expected("a positive number of seconds", lambda value: _is_number(value) and value > 0, float),
    "on_progress": Expected("a function of the number done and the total", callable),
    "splits": OneOrMany("numbers from 0 up, such as (80, 10, 10)", _is_share, float),
    "verdicts": OneOrMany("a list of Verdict", lambda value: hasattr(value, "executable")),
    "weights": Expected(
        "a number from 0 up for each family, such as {'read': 2}",
        lambda value: _KEYWORDS.accepts(value) and all(map(_is_share, value.values())),
        lambda value: {name: float(weight) for name, weight in value.items()},
    ),
}


def checked(function: Callable[Parameters, Returned]) -> Callable[Parameters, Returned]:
    """The function, raising ArgumentError for a wrong argument. None is allowed where it is the default."""

    @wraps(function)
    def call(*values: Parameters.args, **keywords: Parameters.kwargs) -> Returned:
        signature = inspect.signature(function)
        try:
            bound = signature.bind(*values, **keywords)
        except TypeError as error:
            raise ArgumentError(f"{function.__name__}: {error}") from None
        for name, value in bound.arguments.items():
            if name in EXPECTED and not (value is None and signature.parameters[name].default is None):
                bound.arguments[name] = EXPECTED[name].read(name, value)
        return function(*bound.args, **bound.kwargs)

    return call
