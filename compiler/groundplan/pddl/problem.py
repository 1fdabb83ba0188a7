"""A task together with its forms, each made when a planner first asks for it."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from groundplan.model.task import Task
from groundplan.passes.ground_task import GroundTask
from groundplan.passes.grounding import ground
from groundplan.passes.lowering import Strips, lower
from groundplan.runtime.budget import TooLargeError

if TYPE_CHECKING:
    from groundplan.passes.ground_pairs import GroundPairs
    from groundplan.pddl.views import Pddl

LIFTED = ("adl", "derived")
_MACROS = {"adl": ["formulas"], "derived": ["formulas", "typed-formulas"], "strips": ["formulas"]}


class Problem:
    def __init__(self, task: Task, templates: Path | None = None, prune: bool = False) -> None:
        """`prune` is for the lifted dialects. Strips always holds only what can matter."""
        self.task, self.templates, self.prune = task, templates, prune
        self._rendered: dict[tuple[str, bool], Pddl] = {}

    @cached_property
    def ground(self) -> GroundTask | None:
        """None if the task has too many actions."""
        try:
            return ground(self.task)
        except TooLargeError:
            return None

    @cached_property
    def pairs(self) -> "GroundPairs | None":
        """Pairwise reachability in the ground task, if there is one."""
        from groundplan.passes.ground_pairs import GroundPairs

        return GroundPairs(self.ground) if self.ground else None

    @cached_property
    def strips(self) -> Strips | None:
        """None if the task has too many cases."""
        try:
            return lower(self.ground) if self.ground else None
        except TooLargeError:
            return None

    @cached_property
    def overridden_dialects(self) -> list[str]:
        """Those whose text the user's templates change."""
        if (folder := self.templates) is None:
            return []
        return [
            dialect
            for dialect, macros in _MACROS.items()
            if any(
                (folder / f"{name}.pddl.j2").exists() for name in (f"{dialect}-domain", f"{dialect}-problem", *macros)
            )
        ]

    @property
    def default_dialect(self) -> str:
        """For a planner that reads any: strips if the task is small enough, and else derived.

        Those that the user's templates change come first, so that the templates take effect.
        """
        dialects = [*self.overridden_dialects]
        if (not dialects or "strips" in dialects) and self.strips:
            return "strips"
        return next((dialect for dialect in dialects if dialect in LIFTED), "derived")

    def pddl(self, dialect: str, costs: bool = True) -> "Pddl":
        """With `costs`, it has action costs if they differ. Raises TooLargeError if strips would be too large."""
        if (dialect, costs) not in self._rendered:
            pddl = self._render(dialect, costs)
            # A user's template may know no costs, and half of them would be no PDDL.
            if costs and self.templates and not all("total-cost" in text for text in (pddl.domain, pddl.problem)):
                pddl = self._render(dialect, costs=False)
            self._rendered[dialect, costs] = pddl
        return self._rendered[dialect, costs]

    def _render(self, dialect: str, costs: bool) -> "Pddl":
        if dialect == "strips":
            from groundplan.pddl.strips import render_strips

            if self.strips is None:
                raise TooLargeError
            return render_strips(self.task, self.strips, self.templates, costs)

        from groundplan.passes.lifted.pruning import pruned
        from groundplan.passes.lifted.unpruned import unpruned
        from groundplan.pddl.adl import render_adl
        from groundplan.pddl.derived import render_derived

        has_derived = dialect == "derived"
        lifted = (pruned if self.prune else unpruned)(self.task, has_derived)
        return (render_derived if has_derived else render_adl)(self.task, lifted, self.templates, costs)
