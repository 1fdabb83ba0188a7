"""Sets of ground literals as bit masks, which makes the inner loops of grounding and search a few machine words each.

Atom `n` has two literals. Number `2n` says that it is true, and number `2n + 1` that it is false. A set of literals
is the integer with those bits set, so `a | b` is the union, `a & b` the intersection and `a & ~b` the difference.

States, clauses and effects are all such sets. A state holds one literal of every atom. So a negative condition is
tested like a positive one, and an effect adds a literal and deletes its complement.
"""

from collections.abc import Iterator
from typing import TypeAlias

from groundplan.model.facts import Fact

Literals: TypeAlias = int


def members(literals: Literals) -> Iterator[int]:
    """The numbers of the literals in a set, lowest first."""
    while literals:
        lowest = literals & -literals
        yield lowest.bit_length() - 1
        literals ^= lowest


def first(literals: Literals) -> int:
    """The lowest number in a set that is not empty."""
    return (literals & -literals).bit_length() - 1


def only(literal: int) -> Literals:
    """The set of this one literal."""
    return 1 << literal


def literal_of(atom: int, positive: bool) -> int:
    return 2 * atom + (not positive)


def negation(literal: int) -> int:
    return literal ^ 1


class Atoms:
    """The atoms of one task, in the order of their numbers, and the set operations that depend on them."""

    def __init__(self) -> None:
        self.facts: list[Fact] = []
        self.positive: Literals = 0
        """The positive literal of every atom. Shifting such literals left by one gives their negations."""

    def add(self, fact: Fact) -> tuple[int, int]:
        """Returns the new atom's literals: that it is true, and that it is false."""
        true = literal_of(len(self.facts), True)
        self.positive |= only(true)
        self.facts.append(fact)
        return true, negation(true)

    def meaning(self, literal: int) -> tuple[Fact, bool]:
        """The literal's atom, and whether it says that the atom is true."""
        return self.facts[literal // 2], literal % 2 == 0

    def complement(self, literals: Literals) -> Literals:
        """The negation of each."""
        return ((literals & self.positive) << 1) | ((literals >> 1) & self.positive)

    def is_contradictory(self, literals: Literals) -> bool:
        """Whether the set has both literals of some atom."""
        return bool(literals & (literals >> 1) & self.positive)

    def resolved(self, effects: Literals) -> Literals:
        """Where effects disagree, the atom ends up true, as in PDDL."""
        overruled = (effects & self.positive) << 1
        return effects & ~overruled
