"""Two ways for a simulator to know what a step changed: compare two states, or note each write."""

from collections.abc import Collection
from itertools import filterfalse
from typing import TypeAlias

from groundplan.model.facts import Fact

Delta: TypeAlias = tuple[tuple[Fact, ...], tuple[Fact, ...]]
"""The facts added and the facts removed, as an `Outcome` takes them."""


def difference(before: Collection[Fact], after: Collection[Fact]) -> Delta:
    """In the order given. Give lists and not sets, or the order will vary with the hash seed."""
    return tuple(fact for fact in after if fact not in before), tuple(fact for fact in before if fact not in after)


class Journal:
    """The net effect of a series of changes: one that is undone again leaves no trace."""

    def __init__(self) -> None:
        self._values: dict[Fact, bool] = {}

    def flipped(self, fact: Fact, value: bool) -> None:
        """Notes that the fact had the other truth value, and now has this one."""
        if self._values.pop(fact, None) is None:
            self._values[fact] = value

    def take(self) -> Delta:
        """What has changed since the last call."""
        values, self._values = self._values, {}
        return tuple(filter(values.get, values)), tuple(filterfalse(values.get, values))
