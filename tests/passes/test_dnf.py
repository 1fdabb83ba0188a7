"""The bit masks against truth tables."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from groundplan.passes.dnf import at_least, both, either, holds
from groundplan.passes.literals import Atoms, literal_of, only

ATOMS = Atoms()
for name in "abcd":
    ATOMS.add((name,))


def literals(values):
    return sum(only(literal_of(atom, value)) for atom, value in values.items())


STATES = [literals(dict(enumerate(values))) for values in product([True, False], repeat=4)]
clauses = st.dictionaries(st.integers(0, 3), st.booleans(), max_size=3)
conditions = st.lists(clauses.map(literals), max_size=3)
seeded = settings(derandomize=True, max_examples=60, deadline=None)


@seeded
@given(st.lists(conditions, min_size=2, max_size=4), st.integers(0, 5))
def test_connectives_have_their_truth_tables(parts, count):
    for state in STATES:
        truths = [holds(part, state) for part in parts]
        assert holds(both(*parts[:2], ATOMS), state) == all(truths[:2])
        assert holds(either(*parts[:2]), state) == any(truths[:2])
        assert holds(at_least(count, parts, ATOMS), state) == (sum(truths) >= count)


@seeded
@given(clauses, clauses)
def test_where_effects_disagree_the_atom_ends_up_true(first, second):
    expected = {atom: first.get(atom, False) or second.get(atom, False) for atom in first | second}
    assert ATOMS.resolved(literals(first) | literals(second)) == literals(expected)
    assert ATOMS.complement(literals(first)) == literals({atom: not value for atom, value in first.items()})
