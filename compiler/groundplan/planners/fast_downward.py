"""Fast Downward, from the up-fast-downward wheel. Its driver script is skipped: it costs more than a search."""

import re
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from groundplan.errors import InputError
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError, keep_best_plan
from groundplan.runtime.budget import Stop

INSTALL = "pip install up-fast-downward"

# The first iteration of LAMA (Richter and Westphal, 2010), as the driver's alias has it. It takes every cost for 1.
_LAMA_FIRST = (
    "let(hlm, eval_modify_costs(landmark_sum(lm_reasonable_orders_hps(lm_rhw()), pref=false), cost_type=one), "
    "let(hff, eval_modify_costs(ff(), cost_type=one), "
    "lazy_greedy([hff, hlm], preferred=[hff, hlm], cost_type=one, reopen_closed=false)))"
)
_UNSOLVABLE, _INCOMPLETE, _NO_MEMORY = 11, 12, 22
_SAS = "task.sas"


@cache
def find_binary() -> Path | None:
    """Importing the package would load unified-planning, so it is only located."""
    package = find_spec("up_fast_downward")
    if package is None or package.origin is None:
        return None
    folder = Path(package.origin).parent / "downward" / "builds" / "release" / "bin"
    return next((path for path in (folder / "downward", folder / "downward.exe") if path.exists()), None)


class FastDownward(ExternalPlanner):
    def __init__(self, name: str, configuration: str, optimal: bool, dialect: str | None = None) -> None:
        self._configuration = configuration or ("optimal" if optimal else "lama-first")
        super().__init__(name, dialect, self._configuration == "optimal")
        if self._configuration not in ("optimal", "lama-first") and "(" not in configuration:
            raise InputError(f"{name}: expected lama-first, optimal, or a search such as astar(blind())")
        if optimal and self._configuration != "optimal":
            raise InputError(f"{name} is not known to find shortest plans; fast-downward:optimal is")

    def reads_costs(self, dialect: str) -> bool:
        """A search that the user wrote may well be one for a cheapest plan."""
        return super().reads_costs(dialect) or self._configuration != "lama-first"

    def search(self, folder: Path, dialect: str) -> int | None:
        binary = find_binary()
        if binary is None:
            raise InputError(f"Fast Downward is not installed: {INSTALL}")
        translator = [sys.executable, "-m", "fast_downward.translate", DOMAIN, PROBLEM, "--sas-file", _SAS]
        if self.optimal:  # grouping facts into variables can bring in conditional effects
            translator += ["--invariant-generation-max-candidates", "0"]
        if (translation := self.run(translator, folder)).exit_code:
            raise self.crash(translation)
        # LM-cut supports neither conditional effects nor the axioms that quantifiers become.
        named = {
            "lama-first": _LAMA_FIRST,
            "optimal": f"astar({'lmcut' if dialect == 'strips' else 'blind'}())",
        }
        command = [str(binary), "--search", named.get(self._configuration, self._configuration)]
        search = self.run([*command, "--internal-plan-file", PLAN], folder, stdin=_SAS)
        if search.exit_code == _UNSOLVABLE:
            raise NoPlanError("unsolvable")
        if search.exit_code == _NO_MEMORY:
            raise NoPlanError("gave_up", Stop.MEMORY)
        if search.exit_code == _INCOMPLETE:
            raise NoPlanError("gave_up", "the search is incomplete")
        if search.exit_code or not keep_best_plan(folder):
            raise self.crash(search)
        expanded = re.findall(r"Expanded (\d+) state", search.output)
        return int(expanded[-1]) if expanded else None
