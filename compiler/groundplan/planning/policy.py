"""How groundplan's own callers steer a search. Users' options are in `groundplan.options`."""

from msgspec import Struct

QUICK_SLICES = 4
"""Enough slices for an easy goal. Callers that can do without a plan stop there."""


class Policy(Struct, frozen=True):
    most_slices: int | None = None
    """Give up after so many slices, and not only at the time limit."""
    restore: tuple[str, ...] | None = None
    """Goal words that, if true of an object at the start, are made true again unless the goal forbids it.

    None stands for the world's own words with the option `tidy`, and for no words without it.
    """
    exempt: frozenset[str] = frozenset()
    """Objects of which nothing is restored."""
    may_relax: bool = True
    """Whether to give up the rules' preferences when no plan keeps them."""


PERSISTENT = Policy()
"""What `plan` does: widen until the time is up, and do no more than the goal asks."""
