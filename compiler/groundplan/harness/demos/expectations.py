"""What a person who gave an instruction would expect of the plan, beyond its reaching the goal.

A sampled task whose plan falls short is drawn again.
"""

from collections.abc import Sequence
from itertools import groupby, product

from msgspec import Struct

from groundplan.goals.progress import is_met
from groundplan.harness.demos.wording import objects_of_steps
from groundplan.instances.overview import PLACEMENTS
from groundplan.model.formula import Formula, terms
from groundplan.validation.replay import Run


class Expectations(Struct, frozen=True):
    lasting: Sequence[Formula] = ()
    """The goals of the parts that are states. One that is reached first is not to be undone by a later part."""
    jobs: Sequence[set[str]] = ()
    """For each part of the task, the objects that only it has to do with."""
    is_ordered: bool = False
    """The parts were asked for in that order."""

    def objection(self, goal: Formula, run: Run, may_relax: bool) -> str | None:
        """The cause for which the run is refused, as the manifest counts it."""
        if not all(is_met(part, run.simulator.holds) for part in self.lasting):
            return "undoes_earlier_part"
        if len(self.jobs) > 1 and self._mixes_jobs(run):
            return "mixes_parts"
        wanted = set(terms(goal))
        if not may_relax and self._clears_a_place(run, wanted):
            return "clears_a_place"
        if not may_relax and self._works_in_a_cupboard(run, wanted):
            return "works_in_a_cupboard"
        return None

    def _mixes_jobs(self, run: Run) -> bool:
        """`a then b` lets a plan begin on b at any time. "First a, then b" does not."""
        about_agent, handled = run.instance.world.vocabulary.about_agent, list[str]()
        for outcome in run.outcomes:  # to run the tap is to work on the cup that is under it
            changed = [fact[1] for fact in outcome.added if len(fact) == 2 and fact[0] not in about_agent]
            handled += *objects_of_steps([outcome]), *changed
        visits = (number for name in handled for number, job in enumerate(self.jobs) if name in job)
        turns = [number for number, _ in groupby(visits)]
        return len(turns) > len(set(turns)) or (self.is_ordered and turns != sorted(turns))

    def _clears_a_place(self, run: Run, wanted: set[str]) -> bool:
        """Whether a thing that nobody spoke of was taken off one that the goal names, as a pillow off the bed."""
        spoken_of, handled = wanted.union(*self.jobs), set(objects_of_steps(run.outcomes))
        if handled <= spoken_of:
            return False
        arrived = {fact[1:] for each in run.outcomes for fact in each.added if fact[0] in PLACEMENTS}
        left = {fact[1:] for each in run.outcomes for fact in each.removed if fact[0] in PLACEMENTS}
        return any(place in wanted and name in handled - spoken_of for name, place in left - arrived)

    def _works_in_a_cupboard(self, run: Run, wanted: set[str]) -> bool:
        """Whether something that nobody spoke of was opened to get at a thing that then stayed in it."""
        if "inside" not in run.instance.world.vocabulary.words:
            return False
        opened = {fact[1] for each in run.outcomes for fact in each.added if fact[0] == "open"}
        if not (cupboards := opened.difference(wanted, *self.jobs)):
            return False
        moved = {fact[1] for each in run.outcomes for fact in each.added if fact[0] in PLACEMENTS}
        pairs = product(wanted - moved, cupboards)
        return any(run.simulator.holds(("inside", name, cupboard)) for name, cupboard in pairs)
