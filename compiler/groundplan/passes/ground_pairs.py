"""Pairwise reachability on a ground task: h² (Haslum and Geffner, 2000), computed forward to its fixpoint.

Two literals are reachable together if both hold at the start, or if an applicable action adds both, or adds one and
may leave the other alone. A condition is taken to be applicable if every two of its literals are reachable together.
That finds every pair of every real state, and some more. So a goal that needs another pair has no plan in this task,
which is often far quicker to see this way than by search. It says nothing of the whole scene: `pairwise` does.
"""

from collections import defaultdict
from itertools import combinations_with_replacement

from groundplan.model.formula import Literal
from groundplan.passes.dnf import Dnf
from groundplan.passes.ground_task import GroundAction, GroundTask
from groundplan.passes.literals import Literals, literal_of, members, only
from groundplan.runtime.budget import check_time


class GroundPairs:
    def __init__(self, task: GroundTask) -> None:
        self._task, self._reached = task, task.init
        self._numbers = {fact: atom for atom, fact in enumerate(task.atoms.facts)}
        self._with: dict[int, Literals] = defaultdict(int, dict.fromkeys(members(task.init), task.init))
        """For each literal, those that are reachable together with it."""
        self._has_grown = True
        while self._has_grown:
            self._has_grown = False
            for action in task.actions:
                check_time()
                for clause in action.precondition:
                    companions = self._companions(clause)
                    if companions is not None and all(
                        self._may_both_hold([clause], each) for each in action.side_conditions
                    ):
                        self._apply(action, clause, companions)

    def rules_out_goal(self) -> bool:
        parts = combinations_with_replacement(self._task.goal, 2)
        return not all(self._may_both_hold(first, second) for first, second in parts)

    def has_reached(self, first: Literal, second: Literal) -> bool:
        if first.fact not in self._numbers or second.fact not in self._numbers:
            return False
        one, other = (literal_of(self._numbers[each.fact], each.positive) for each in (first, second))
        return bool(self._with[one] & only(other))

    def _may_both_hold(self, first: Dnf, second: Dnf) -> bool:
        return any(self._companions(one | other) is not None for one in first for other in second)

    def _companions(self, clause: Literals) -> Literals | None:
        """The literals that are reachable together with each of the clause's. None if the clause is not reachable."""
        companions = self._reached
        for literal in members(clause):
            companions &= self._with[literal]
        return None if clause & ~companions else companions

    def _apply(self, action: GroundAction, clause: Literals, companions: Literals) -> None:
        effects, any_added = [(action.adds, companions)], action.adds
        for condition, literals in action.conditional:
            for more in condition:
                if (narrower := self._companions(clause | more)) is not None:
                    effects.append((literals, narrower))
                    any_added |= literals
        for added, held_before in effects:
            kept = held_before & ~self._task.atoms.complement(action.adds | added)
            self._note_together(added, kept | any_added)

    def _note_together(self, added: Literals, others: Literals) -> None:
        self._reached |= added
        for literal in members(added):
            for other in members(others & ~self._with[literal]):
                self._with[literal] |= only(other)
                self._with[other] |= only(literal)
                self._has_grown = True
