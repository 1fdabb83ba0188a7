"""Wildcards, such as `Bowl_01_*` or `Printer_3D_1_Spawned_Hammer_*`, which stand for some instance."""

from collections.abc import Mapping
from typing import Any

from groundplan.worlds.arena.sim.tables import SPAWNED, type_of


def stem(wildcard: str) -> str:
    return wildcard.rstrip("*").rstrip("_")


def type_named(name: str) -> str:
    """The type in a wildcard or an id."""
    return stem(name).rpartition(SPAWNED)[2] if name.endswith("*") else type_of(name)


def most_placed(kind: str, cdf: Mapping[str, Any]) -> int:
    """An upper bound on how many instances of the type the goals' wildcards need in receptacles at one moment."""

    def count(value: object) -> int:
        match value:
            case {"OR": {"expressions": list(alternatives)}}:
                return max(map(count, alternatives), default=0)
            case {"object_states_relation": "or", "object_states": list(alternatives)}:
                return max(map(count, alternatives), default=0)
            case {"contains": str(name)}:
                return int(name.endswith("*") and type_named(name) == kind)
            case str() if value.startswith("Contains="):
                return count({"contains": value.removeprefix("Contains=")})
            case dict():
                return sum(map(count, value.values()))
            case list():
                return sum(map(count, value))
        return 0

    try:
        return count([cdf.get("task_goals"), cdf.get("stateconditions")])
    except RecursionError:  # the reader of goals refuses such a condition, and says where it is
        return 0
