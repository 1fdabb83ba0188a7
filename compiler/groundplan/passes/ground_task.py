"""A task with its variables filled in, on the bit masks of `clauses`. Effects may still have conditions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from groundplan.model.facts import Fact
from groundplan.model.rule import Action
from groundplan.model.task import bits
from groundplan.passes.dnf import Dnf, holds, is_contradictory, opposite


class GroundAction(Struct, frozen=True):
    action: Action
    precondition: Dnf
    sets: int
    """The bits that it always sets. Setting one of an atom's bits clears the other."""
    conditional: Sequence[tuple[Dnf, int]]


class Exclusions:
    """What follows from a true atom, by the rules' invariants."""

    def __init__(self, implied: Mapping[int, int], evens: int) -> None:
        self._implied, self._evens = implied, evens
        self._constrained = sum(1 << bit for bit in implied)

    def closure(self, mask: int) -> int:
        for bit in bits(mask & self._constrained):
            mask |= self._implied[bit]
        return mask

    def allow(self, mask: int) -> bool:
        return not is_contradictory(self.closure(mask), self._evens)


@dataclass(frozen=True)
class GroundTask:
    atoms: Sequence[Fact]
    evens: int
    init: int
    actions: Sequence[GroundAction]
    goal: Sequence[Dnf]
    """All of these must hold."""
    exclusions: Exclusions

    def successor(self, state: int, action: GroundAction) -> int:
        mask = action.sets
        for condition, more in action.conditional:
            if holds(condition, state):
                mask |= more
        mask = self.resolved(mask)
        return state & ~opposite(mask, self.evens) | mask

    def resolved(self, mask: int) -> int:
        """Where effects disagree, the atom ends up true."""
        return mask & ~((mask & self.evens) << 1)

    def is_goal(self, state: int) -> bool:
        return all(holds(part, state) for part in self.goal)
