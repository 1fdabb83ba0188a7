"""Fast Downward, from the up-fast-downward wheel. Its driver script is skipped: it costs more than a search."""

import re
import shlex
import sys
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from groundplan.errors import InputError
from groundplan.planners.external import DOMAIN, PLAN, PROBLEM, ExternalPlanner, NoPlanError, keep_best_plan
from groundplan.planners.protocol import UnsupportedError
from groundplan.runtime.budget import Stop

INSTALL = "pip install up-fast-downward"

# The first iteration of LAMA (Richter and Westphal, 2010), as the driver's alias has it. It takes every cost for 1.
_LAMA_FIRST = (
    "let(hlm, eval_modify_costs(landmark_sum(lm_reasonable_orders_hps(lm_rhw()), pref=false), cost_type=one), "
    "let(hff, eval_modify_costs(ff(), cost_type=one), "
    "lazy_greedy([hff, hlm], preferred=[hff, hlm], cost_type=one, reopen_closed=false)))"
)
_LM_CUT = "astar(lmcut())"
_NO_INVARIANTS = ("--invariant-generation-max-candidates", "0")
_UNSOLVABLE, _INCOMPLETE, _NO_MEMORY, _UNSUPPORTED = 11, 12, 22, 34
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
        self._search = configuration or ("optimal" if optimal else "lama-first")
        super().__init__(name, dialect, self._search == "optimal")
        if self._search not in ("optimal", "lama-first") and "(" not in configuration:
            raise InputError(f"{name}: expected lama-first, optimal, or a search such as astar(blind())")
        if optimal and self._search != "optimal":
            raise InputError(f"{name} is not known to find shortest plans; fast-downward:optimal is")

    def reads_costs(self, dialect: str) -> bool:
        """A search that the user wrote may well be one for a cheapest plan."""
        return super().reads_costs(dialect) or self._search != "lama-first"

    def search(self, folder: Path, dialect: str) -> int | None:
        binary = find_binary()
        if binary is None:
            raise InputError(f"Fast Downward is not installed: {INSTALL}")
        translated_with = None
        for options, search in self._configurations(dialect):
            flags = ["--translate-options", *options, "--search-options"] if options else []
            self.configuration = shlex.join([*flags, "--search", search])
            if options != translated_with:
                self._seconds, translated_with = 0.0, options
                self._translate(folder, options)
            finished = self.run([str(binary), "--search", search, "--internal-plan-file", PLAN], folder, stdin=_SAS)
            if finished.exit_code != _UNSUPPORTED:
                break
            self._seconds -= finished.seconds  # only the configuration that is reported is charged
        if finished.exit_code == _UNSUPPORTED:
            raise UnsupportedError(f"{self.name} cannot take this task: {finished.last_words()}")
        if finished.exit_code == _UNSOLVABLE:
            raise NoPlanError("unsolvable")
        if finished.exit_code == _NO_MEMORY:
            raise NoPlanError("gave_up", Stop.MEMORY)
        if finished.exit_code == _INCOMPLETE:
            raise NoPlanError("gave_up", "the search is incomplete")
        if finished.exit_code or not keep_best_plan(folder):
            raise self.crash(finished)
        expanded = re.findall(r"Expanded (\d+) state", finished.output)
        return int(expanded[-1]) if expanded else None

    def _configurations(self, dialect: str) -> list[tuple[Sequence[str], str]]:
        """The translator's options and the search. Each is run only if the one before does not support the task.

        LM-cut takes neither conditional effects nor axioms. Lifted PDDL mostly has them, and then only blind search is
        left. STRIPS has none, but grouping its facts into variables can bring in a conditional effect.
        """
        if not self.optimal:
            return [((), _LAMA_FIRST if self._search == "lama-first" else self._search)]
        return [((), _LM_CUT), (_NO_INVARIANTS, _LM_CUT) if dialect == "strips" else ((), "astar(blind())")]

    def _translate(self, folder: Path, options: Sequence[str]) -> None:
        translator = [sys.executable, "-m", "fast_downward.translate", DOMAIN, PROBLEM, "--sas-file", _SAS]
        if (translation := self.run([*translator, *options], folder)).exit_code:
            raise self.crash(translation)
