"""From a planner's name to its adapter. A new planner gets a case here and a row in `catalogue`."""

from groundplan.errors import InputError, suggest
from groundplan.options import check_prunable, split_off_dialect
from groundplan.planners.protocol import Planner


def make_planner(name: str, optimal: bool = False, dialect: str | None = None, prune: bool = False) -> Planner:
    """The planner that `FAMILY[:CONFIGURATION][@DIALECT]` names. Each adapter is imported only if chosen."""
    specification, own_dialect = split_off_dialect(name)
    if own_dialect and dialect not in (None, own_dialect):
        raise InputError(f"the planner {name} and the dialect {dialect} contradict each other")
    family, _, configuration = specification.partition(":")
    dialect = own_dialect or dialect
    check_prunable(dialect, prune)
    if prune and dialect is None and family != "pymimir":  # whose own dialect is lifted already
        dialect = "adl"
    match family:
        case "auto" if configuration in ("", "quick"):
            from groundplan.planners.auto import Auto

            return Auto(optimal, escalates=not configuration, dialect=dialect)
        case "pyperplan":
            from groundplan.planners.pyperplan import Pyperplan

            return Pyperplan(name, configuration, optimal, dialect)
        case "fast-downward":
            from groundplan.planners.fast_downward import FastDownward

            return FastDownward(name, configuration, optimal, dialect)
        case "up" | "symk" | "enhsp" if family == "up" or configuration in ("", "optimal"):
            from groundplan.planners.unified import UnifiedPlanning

            engine = configuration if family == "up" else family
            return UnifiedPlanning(name, engine, optimal or specification == f"{engine}:optimal", dialect)
        case "pymimir":
            from groundplan.planners.mimir import Mimir

            return Mimir(name, configuration, optimal, dialect)
        case "cmd":
            from groundplan.planners.command import Command

            return Command(name, configuration, optimal, dialect)
    from groundplan.planners.catalogue import FAMILIES

    raise InputError(f"unknown planner {name!r}{suggest(family, FAMILIES)}; `groundplan planners` lists them")
