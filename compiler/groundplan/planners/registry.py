"""From a planner's name to its adapter. A new planner gets a case here and a row in `catalogue`."""

from groundplan.errors import InputError, suggest
from groundplan.pddl.problem import DIALECTS
from groundplan.planners.protocol import Planner


def make_planner(name: str, optimal: bool = False, dialect: str | None = None) -> Planner:
    """The planner that `FAMILY[:CONFIGURATION][@DIALECT]` names. Each adapter is imported only if chosen."""
    specification, _, suffix = name.rpartition("@")
    if suffix in DIALECTS and specification:
        if dialect not in (None, suffix):
            raise InputError(f"the planner {name} and the dialect {dialect} contradict each other")
        dialect = suffix
    else:
        specification = name
    family, _, configuration = specification.partition(":")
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
        case "cmd":
            from groundplan.planners.command import Command

            return Command(name, configuration, optimal, dialect)
    from groundplan.planners.catalogue import FAMILIES

    raise InputError(f"unknown planner {name!r}{suggest(family, FAMILIES)}; `groundplan planners` lists them")
