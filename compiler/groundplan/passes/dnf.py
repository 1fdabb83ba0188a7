"""Ground conditions in disjunctive normal form.

A clause is a set of literals that must all hold, and a condition is a list of clauses, any of which will do. Each
clause of a precondition later becomes one STRIPS operator, so conditions are kept minimal: no clause contradicts
itself, and none needs all that another needs. The form can be exponentially large, hence the limit.
"""

from collections.abc import Sequence
from functools import reduce
from typing import TypeAlias

from groundplan.passes.literals import Atoms, Literals
from groundplan.runtime.budget import TooLargeError

Dnf: TypeAlias = list[Literals]

ALWAYS: Dnf = [0]
"""One clause, which needs nothing."""
NEVER: Dnf = []

MAX_CLAUSES = 2000
_MAX_PAIRS = 20 * MAX_CLAUSES


def holds(condition: Dnf, state: Literals) -> bool:
    for clause in condition:  # noqa: SIM110 (a generator would double the cost)
        if clause & state == clause:
            return True
    return False


def mentioned(condition: Dnf) -> Literals:
    """The literals of all its clauses."""
    literals = 0
    for clause in condition:
        literals |= clause
    return literals


def either(first: Dnf, second: Dnf) -> Dnf:
    if not (first and second):
        return first or second
    return minimal(first + second)


def both(first: Dnf, second: Dnf, atoms: Atoms) -> Dnf:
    if len(first) * len(second) > _MAX_PAIRS:
        raise TooLargeError
    return minimal([clause for one in first for other in second if not atoms.is_contradictory(clause := one | other)])


def at_least(count: int, conditions: Sequence[Dnf], atoms: Atoms) -> Dnf:
    count -= conditions.count(ALWAYS)
    if count <= 0:
        return ALWAYS
    undecided = [condition for condition in conditions if condition and condition != ALWAYS]
    if count > len(undecided):
        return NEVER
    if count == 1:
        return reduce(either, undecided)
    # Dynamic programming: `enough[n]` says that at least n of the conditions seen so far hold.
    enough = [ALWAYS] + [NEVER] * count
    for seen, condition in enumerate(undecided, 1):
        # A smaller n could not grow to `count` with the conditions that are left.
        smallest = max(1, count - (len(undecided) - seen))
        for n in reversed(range(smallest, count + 1)):
            enough[n] = either(enough[n], both(enough[n - 1], condition, atoms))
    return enough[count]


def minimal(clauses: Dnf) -> Dnf:
    """Without the clauses that another one subsumes."""
    if len(clauses) < 2:
        return clauses
    kept: Dnf = []
    for clause in sorted(clauses, key=int.bit_count):
        for shorter in kept:
            if shorter & clause == shorter:
                break
        else:
            kept.append(clause)
            if len(kept) > MAX_CLAUSES:
                raise TooLargeError
    return kept
