"""Applies the rules' mutex groups to a ground task: sets of atoms of which at most one is true.

The groups are instances of the invariants that the rule files declare. They are trusted, and none is derived here.
With them, a clause that needs two atoms of one group can be dropped, and a true atom settles the conditions of effects
on the rest of its group. That keeps the number of STRIPS operators small. Proofs use the same groups, in `selection`.

A real scene may break an invariant at the start, as with a thing that is on two surfaces. Atoms that start true
together are therefore never taken to exclude each other.
"""

from groundplan.passes.initial_state import InitialStateIndex
from groundplan.passes.literals import Atoms, Literals, literal_of, members, only
from groundplan.passes.schemas import GroupKey


class Mutexes:
    def __init__(self, initial: InitialStateIndex, atoms: Atoms, init: Literals) -> None:
        groups: dict[GroupKey, Literals] = {}
        for atom, fact in enumerate(atoms.facts):
            for key in initial.mutex_groups(fact):
                groups[key] = groups.get(key, 0) | only(literal_of(atom, True))
        self._atoms = atoms
        self._implied: dict[int, Literals] = {}
        """For a positive literal, the negative ones that follow from it."""
        for group in [group for group in groups.values() if group.bit_count() > 1]:
            for literal in members(group):
                compatible = init if init & only(literal) else only(literal)
                self._implied[literal] = self._implied.get(literal, 0) | atoms.complement(group & ~compatible)
        self._grouped = sum(map(only, self._implied))

    def closure(self, literals: Literals) -> Literals:
        """The literals, with those that follow from them."""
        for literal in members(literals & self._grouped):
            literals |= self._implied[literal]
        return literals

    def allow(self, literals: Literals) -> bool:
        may_clash = (literals & self._grouped).bit_count() > 1  # it takes two of one group
        return not self._atoms.is_contradictory(self.closure(literals) if may_clash else literals)
