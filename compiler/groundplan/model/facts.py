"""Facts, and a read-only store of them that indexes on demand."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import TypeAlias

Fact: TypeAlias = tuple[str, ...]
"""A predicate and its objects, such as `("on", "plate.12", "table.3")`."""

FactSource: TypeAlias = Callable[[str], Iterable[Fact]]

NO_OBJECTS: frozenset[str] = frozenset()

BARE_NAME = re.compile(r"\w+(?:[.-]\w+)*")
KEYWORDS = frozenset({"and", "or", "not", "then"})


def show_name(name: str) -> str:
    """An object as the goal language spells it."""
    is_bare = BARE_NAME.fullmatch(name) and name.lower() not in KEYWORDS
    return name if is_bare else json.dumps(name, ensure_ascii=False)


def show_fact(fact: Fact) -> str:
    return f"{fact[0]}({', '.join(map(show_name, fact[1:]))})"


class Relation:
    """The facts of one predicate. Positions count from 1, and each index is built when it is first used."""

    __slots__ = ("_columns", "_partners", "_rows", "facts")

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = frozenset(facts)
        self._columns: dict[int, frozenset[str]] = {}
        self._rows: dict[int, dict[str, list[Fact]]] = {}
        self._partners: dict[tuple[int, str, int], frozenset[str]] = {}

    def column(self, position: int) -> frozenset[str]:
        """The objects that some fact has at this position."""
        names = self._columns.get(position)
        if names is None:
            names = self._columns[position] = frozenset(map(itemgetter(position), self.facts))
        return names

    def about(self, position: int, name: str) -> Sequence[Fact]:
        """The facts with `name` at `position`, in no fixed order."""
        rows = self._rows.get(position)
        if rows is None:
            rows = defaultdict(list)
            for fact in self.facts:
                rows[fact[position]].append(fact)
            self._rows[position] = rows
        return rows.get(name, ())

    def partners(self, known: int, name: str, position: int) -> frozenset[str]:
        """The objects at `position` in the facts that have `name` at `known`."""
        names = self._partners.get((known, name, position))
        if names is None:
            if not (facts := self.about(known, name)):
                return NO_OBJECTS
            names = self._partners[known, name, position] = frozenset(map(itemgetter(position), facts))
        return names


_EMPTY = Relation(())


class _Relations(dict[str, Relation]):
    def __init__(self, source: Callable[[str], Iterable[Fact] | None], base: Mapping[str, Relation] | None) -> None:
        self._source, self._base = source, base

    def __missing__(self, predicate: str) -> Relation:
        facts = self._source(predicate)
        if facts is None and self._base is not None:
            relation = self._base[predicate]
        else:
            relation = Relation(facts) if facts else _EMPTY
        self[predicate] = relation
        return relation


def _one(term: Fact) -> int:
    return 1


class Facts:
    """The facts of one state. A scene is large and a task reads little of it, so nothing is built unasked."""

    def __init__(self, source: FactSource, value_of: Callable[[Fact], int] = _one) -> None:
        self.relations: Mapping[str, Relation] = _Relations(source, None)
        """By predicate."""
        self.value_of = value_of
        """The value of one of the rules' `functions` for some objects, such as `("distance", "sofa", "ball")`."""
        self.truths: dict[object, bool] = {}
        """Here the compiler's passes keep, for each other, which costly conditions hold."""

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Facts":
        grouped: dict[str, list[Fact]] = defaultdict(list)
        for fact in facts:
            grouped[fact[0]].append(fact)
        return cls(lambda predicate: grouped.get(predicate, ()))

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.relations[fact[0]].facts

    def all(self, predicate: str) -> frozenset[Fact]:
        return self.relations[predicate].facts

    def about(self, predicate: str, position: int, name: str) -> Sequence[Fact]:
        """The facts with `name` at `position` (from 1), in no fixed order."""
        return self.relations[predicate].about(position, name)

    def overlaid(self, source: Callable[[str], Iterable[Fact] | None]) -> "Facts":
        """These facts, with the predicates that `source` knows replaced. The rest share their indexes."""
        overlay = Facts(lambda predicate: (), self.value_of)
        overlay.relations = _Relations(source, self.relations)
        return overlay
