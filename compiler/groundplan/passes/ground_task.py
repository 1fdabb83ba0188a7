"""A task with its variables filled in. Conditions are in DNF, and effects may still be conditional."""

from collections.abc import Sequence
from itertools import repeat

from msgspec import Struct

from groundplan.model.rule import Action
from groundplan.passes.dnf import Dnf, holds
from groundplan.passes.literals import Atoms, Literals
from groundplan.passes.mutexes import Mutexes


class GroundAction(Struct, frozen=True):
    action: Action
    precondition: Dnf
    adds: Literals
    """The literals that it always makes true. It deletes their complements."""
    conditional: Sequence[tuple[Dnf, Literals]]
    """More literals, each set with the condition under which it is added."""
    side_conditions: Sequence[Dnf] = ()
    """These must hold too. They are kept apart from the precondition where their product with it would be large."""
    cost: int = 1

    def is_applicable(self, state: Literals) -> bool:
        if not holds(self.precondition, state):
            return False
        return not self.side_conditions or all(holds(each, state) for each in self.side_conditions)


class GroundTask(Struct, frozen=True):
    atoms: Atoms
    init: Literals
    actions: Sequence[GroundAction]
    goal: Sequence[Dnf]
    """All of these must hold. They are kept apart because their product may be huge."""
    mutexes: Mutexes

    def successor(self, state: Literals, action: GroundAction) -> Literals:
        """The state, minus the deletes, plus the adds."""
        adds = action.adds
        for condition, literals in action.conditional:
            if holds(condition, state):
                adds |= literals
        adds = self.atoms.resolved(adds)
        deletes = self.atoms.complement(adds)
        return (state & ~deletes) | adds

    def is_goal(self, state: Literals) -> bool:
        return all(map(holds, self.goal, repeat(state)))
