"""Facts, and a read-only store of them that indexes on demand."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from collections.abc import Set as AbstractSet
from functools import lru_cache
from operator import itemgetter
from typing import TypeAlias

Fact: TypeAlias = tuple[str, ...]
"""A predicate and its objects, such as `("on", "plate.12", "table.3")`."""

FactSource: TypeAlias = Callable[[str], "Iterable[Fact] | Relation"]

NO_OBJECTS: frozenset[str] = frozenset()

BARE_NAME = re.compile(r"\w+(?:[.-]\w+)*")
KEYWORDS = frozenset({"and", "or", "not", "then"})


@lru_cache(maxsize=8192)
def show_name(name: str) -> str:
    """An object as the goal language spells it."""
    is_bare = BARE_NAME.fullmatch(name) and name.lower() not in KEYWORDS
    return name if is_bare else json.dumps(name, ensure_ascii=False)


@lru_cache(maxsize=8192)
def show_fact(fact: Fact) -> str:
    return f"{fact[0]}({', '.join(map(show_name, fact[1:]))})"


def by_predicate(facts: Iterable[Fact]) -> Mapping[str, list[Fact]]:
    grouped: dict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        grouped[fact[0]].append(fact)
    return grouped


class Relation:
    """The facts of one predicate. Positions count from 1, and each index is built when it is first used."""

    __slots__ = ("_columns", "_partners", "_rows", "facts")

    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = frozenset(facts)
        self._columns: dict[int, frozenset[str]] = {}
        self._rows: dict[int, dict[str, list[Fact]]] = {}
        self._partners: dict[tuple[int, str, int], AbstractSet[str]] = {}

    def flipping(self, changes: Collection[Fact]) -> "Relation":
        """With a few facts true that were false, or false that were true."""
        return _Flipped(self, frozenset(changes)) if changes else self

    def column(self, position: int) -> AbstractSet[str]:
        """The objects that some fact has at this position."""
        names = self._columns.get(position)
        if names is None:
            names = self._columns[position] = frozenset(map(itemgetter(position), self.facts))
        return names

    def about(self, position: int, name: str) -> Collection[Fact]:
        """The facts with `name` at `position`, in no fixed order."""
        rows = self._rows.get(position)
        if rows is None:
            rows = defaultdict(list)
            for fact in self.facts:
                rows[fact[position]].append(fact)
            self._rows[position] = rows
        return rows.get(name, ())

    def partners(self, known: int, name: str, position: int) -> AbstractSet[str]:
        """The objects at `position` in the facts that have `name` at `known`."""
        if not self.facts:
            return NO_OBJECTS
        names = self._partners.get((known, name, position))
        if names is None:
            facts = self.about(known, name)
            names = frozenset(map(itemgetter(position), facts)) if facts else NO_OBJECTS
            self._partners[known, name, position] = names
        return names


class _Flipped(Relation):
    """It differs from another in a few facts, and uses that one's indexes for all other objects."""

    __slots__ = ("_changes", "_origin", "_touched")

    def __init__(self, origin: Relation, changes: frozenset[Fact]) -> None:
        super().__init__(changes ^ origin.facts)
        self._origin, self._changes, self._touched = origin, changes, NO_OBJECTS.union(*changes)

    def about(self, position: int, name: str) -> Collection[Fact]:
        facts = self._origin.about(position, name)
        if name not in self._touched:
            return facts
        return {fact for fact in self._changes if fact[position] == name}.symmetric_difference(facts)

    def partners(self, known: int, name: str, position: int) -> AbstractSet[str]:
        if name in self._touched:
            return Relation.partners(self, known, name, position)
        names = self._origin._partners.get((known, name, position))
        return self._origin.partners(known, name, position) if names is None else names


_EMPTY = Relation(())


Layer: TypeAlias = Callable[[str], Iterable[Fact] | Relation | None]
"""A predicate's facts, or None if they are those of the layer below."""


class _Relations(dict[str, Relation]):
    __slots__ = ("_below", "_layer")

    def __init__(self, layer: Layer, below: Mapping[str, Relation] | None) -> None:
        self._layer, self._below = layer, below

    def __missing__(self, predicate: str) -> Relation:
        facts = self._layer(predicate)
        if facts is None and self._below is not None:
            relation = self._below[predicate]
        elif isinstance(facts, Relation):
            relation = facts
        else:
            relation = Relation(listed) if facts and (listed := frozenset(facts)) else _EMPTY
        self[predicate] = relation
        return relation


def _one(term: Fact) -> int:
    return 1


class Facts:
    """The facts of one state. A scene is large and a task reads little of it, so nothing is built unasked."""

    def __init__(self, source: FactSource, value_of: Callable[[Fact], int] = _one) -> None:
        self.relations = _Relations(source, None)
        """By predicate."""
        self.value_of = value_of
        """The value of one of the rules' `functions` for some objects, such as `("distance", "sofa", "ball")`."""
        self.truths: dict[object, bool] = {}
        """Here the compiler's passes keep, for each other, which costly conditions hold."""

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Facts":
        grouped = by_predicate(facts)
        return cls(lambda predicate: grouped.get(predicate, ()))

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.relations[fact[0]].facts

    def all(self, predicate: str) -> frozenset[Fact]:
        return self.relations[predicate].facts

    def about(self, predicate: str, position: int, name: str) -> Collection[Fact]:
        """The facts with `name` at `position` (from 1), in no fixed order."""
        return self.relations[predicate].about(position, name)

    def overlaid(self, layer: Layer) -> "Facts":
        """These facts, with the predicates that `layer` knows replaced. The rest share their indexes."""
        overlay = Facts(lambda predicate: (), self.value_of)
        overlay.relations = _Relations(layer, self.relations)
        return overlay

    def extended(self, layer: Layer) -> "Facts":
        """The same, but quicker to read. A predicate that has been read here already is not asked of the layer."""
        extension = self.overlaid(layer)
        extension.relations.update(self.relations)
        return extension
