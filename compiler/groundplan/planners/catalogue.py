"""Which planners are installed, found without importing them."""

import shutil
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from groundplan.planners.pyperplan import HEURISTICS, SEARCHES
from groundplan.version import VERSION

_PLANNERS = (
    ("auto", "pyperplan", "searches in memory, with groundplan's own heuristic, then Fast Downward"),
    ("pyperplan", "pyperplan", f"pyperplan:SEARCH+HEURISTIC, of {', '.join(SEARCHES)} and {', '.join(HEURISTICS)}"),
    (
        "fast-downward",
        "up-fast-downward",
        "LAMA's first plan; fast-downward:SEARCH takes any search, as in astar(ff())",
    ),
    (
        "fast-downward:optimal",
        "up-fast-downward",
        "A* with LM-cut; blind A* on a task with axioms or conditional effects",
    ),
    ("symk", "up-symk", "symbolic search, through unified-planning; also symk:optimal"),
    ("enhsp", "up-enhsp", "through unified-planning, on Java 17; also enhsp:optimal"),
    ("pymimir", "pymimir", "lifted search, on the derived dialect; also pymimir:optimal"),
    ("up:NAME", "unified-planning", "any installed engine of unified-planning"),
    ("cmd:COMMAND", None, "any executable, as in 'cmd:myplanner {domain} {problem} {plan}'"),
)
_ALSO_USES = {"auto": ["groundplan"], "symk": ["unified-planning"], "enhsp": ["unified-planning"]}
FAMILIES = tuple(dict.fromkeys(name.partition(":")[0] for name, _, _ in _PLANNERS))


@cache
def versions_of(planner: str) -> dict[str, str]:
    """Of the installed packages that make up the planner of this name."""
    family, _, configuration = planner.partition("@")[0].partition(":")
    packages = [package for name, package, _ in _PLANNERS if package and name.partition(":")[0] == family]
    if family == "up":
        packages.append(package_of_engine(configuration))
    packages += _ALSO_USES.get(family, ())
    versions = {package: VERSION if package == "groundplan" else installed_version(package) for package in packages}
    return {package: found for package, found in versions.items() if found}


def package_of_engine(engine: str) -> str:
    return f"up-{engine.removesuffix('-opt').removesuffix('-any')}"


def installed_version(package: str) -> str | None:
    try:
        return version(package)
    except PackageNotFoundError:
        return None


def catalogue() -> list[dict[str, Any]]:
    rows = []
    for name, package, about in _PLANNERS:
        found = installed_version(package) if package else None
        missing = []
        if package and not found:
            missing.append(f"pip install {package}")
        if name == "enhsp" and not shutil.which("java"):
            missing.append("install Java 17")
        rows.append(
            {
                "name": name,
                "installed": not missing,
                "version": f"{package} {found}" if found else None,
                "install": "; ".join(missing) or None,
                "about": about,
            }
        )
    return rows
