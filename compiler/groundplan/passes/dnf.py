"""Conditions in disjunctive normal form over bit masks.

Atom `n` has two bits: `2n` says that it is true and `2n + 1` that it is false. A clause is the mask of
the bits that it needs, and a condition is a list of clauses, any of which will do.
"""

from collections.abc import Sequence

from groundplan.runtime.budget import TooLargeError

Dnf = list[int]

ALWAYS: Dnf = [0]
NEVER: Dnf = []

MAX_CLAUSES = 2000


def true_bits(atoms: int) -> int:
    """The mask of the even bits of so many atoms."""
    return ((1 << 2 * atoms) - 1) // 3


def opposite(mask: int, evens: int) -> int:
    return (mask & evens) << 1 | mask >> 1 & evens


def is_contradictory(mask: int, evens: int) -> bool:
    return bool(mask & mask >> 1 & evens)


def holds(condition: Dnf, state: int) -> bool:
    for clause in condition:  # noqa: SIM110 (a generator would double the cost)
        if clause & state == clause:
            return True
    return False


def either(first: Dnf, second: Dnf) -> Dnf:
    return minimal(first + second) if first and second else first or second


def both(first: Dnf, second: Dnf, evens: int) -> Dnf:
    if len(first) * len(second) > 20 * MAX_CLAUSES:
        raise TooLargeError
    merged = [mask for one in first for other in second if not (mask := one | other) & mask >> 1 & evens]
    return minimal(merged) if len(merged) > 1 else merged


def several(count: int, conditions: Sequence[Dnf], evens: int) -> Dnf:
    """At least `count` of the conditions."""
    count -= sum(condition == ALWAYS for condition in conditions)
    undecided = [condition for condition in conditions if condition and condition != ALWAYS]
    if count <= 0 or count > len(undecided):
        return ALWAYS if count <= 0 else NEVER
    with_at_least = [ALWAYS] + [NEVER] * count
    for left, condition in zip(range(len(undecided) - 1, -1, -1), undecided, strict=True):
        for number in range(count, max(0, count - left - 1), -1):
            with_one_more = both(with_at_least[number - 1], condition, evens)
            with_at_least[number] = either(with_at_least[number], with_one_more)
    return with_at_least[count]


def minimal(clauses: Dnf) -> Dnf:
    """Without the clauses that need all that another needs."""
    kept: Dnf = []
    for clause in sorted(clauses, key=int.bit_count):
        for other in kept:
            if other & clause == other:
                break
        else:
            kept.append(clause)
            if len(kept) > MAX_CLAUSES:
                raise TooLargeError
    return kept
