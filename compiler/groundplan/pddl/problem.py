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
DIALECTS = (*LIFTED, "strips")
_TEMPLATES_OF = {
    "adl": ("adl-domain.pddl.j2", "adl-problem.pddl.j2", "formulas.pddl.j2"),
    "strips": ("strips-domain.pddl.j2", "strips-problem.pddl.j2", "formulas.pddl.j2"),
}


class Problem:
    def __init__(self, task: Task, templates: Path | None = None, prune: bool = False) -> None:
        self.task, self.templates, self.prune = task, templates, prune
        self._rendered: dict[str, Pddl] = {}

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
        return [dialect for dialect, names in _TEMPLATES_OF.items() if any((folder / name).exists() for name in names)]

    @property
    def default_dialect(self) -> str:
        """For a planner that reads both: strips, unless the task is too large or the user's templates are for adl."""
        return "adl" if self.overridden_dialects == ["adl"] or self.strips is None else "strips"

    def pddl(self, dialect: str, costs: bool = True) -> "Pddl":
        from groundplan.pddl.adl import render_adl
        from groundplan.pddl.strips import render_strips

        if dialect not in self._rendered:
            if dialect in LIFTED:
                self._rendered[dialect] = render_adl(self.task, self.templates)
            elif self.strips is None:
                raise TooLargeError
            else:
                self._rendered[dialect] = render_strips(self.task, self.strips, self.templates)
        return self._rendered[dialect]
