"""Facts, and a read-only store of them that indexes on demand."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

Fact: TypeAlias = tuple[str, ...]
"""A predicate and its objects, such as `("on", "plate.12", "table.3")`."""

FactSource: TypeAlias = Callable[[str], Iterable[Fact]]

BARE_NAME = re.compile(r"\w+(?:[.-]\w+)*")
KEYWORDS = frozenset({"and", "or", "not", "then"})


def show_name(name: str) -> str:
    """An object as the goal language spells it."""
    is_bare = BARE_NAME.fullmatch(name) and name.lower() not in KEYWORDS
    return name if is_bare else json.dumps(name, ensure_ascii=False)


def show_fact(fact: Fact) -> str:
    return f"{fact[0]}({', '.join(map(show_name, fact[1:]))})"


class Facts:
    """The facts of one state. A scene is large and a task reads little of it, so nothing is built unasked."""

    def __init__(self, source: FactSource) -> None:
        self._source = source
        self._by_predicate: dict[str, frozenset[Fact]] = {}
        self._by_object: dict[tuple[str, int], dict[str, list[Fact]]] = {}

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Facts":
        grouped: dict[str, list[Fact]] = {}
        for fact in facts:
            grouped.setdefault(fact[0], []).append(fact)
        return cls(lambda predicate: grouped.get(predicate, ()))

    def __contains__(self, fact: Fact) -> bool:
        found = self._by_predicate.get(fact[0])
        return fact in (self.all(fact[0]) if found is None else found)

    def all(self, predicate: str) -> frozenset[Fact]:
        found = self._by_predicate.get(predicate)
        if found is None:
            found = self._by_predicate[predicate] = frozenset(self._source(predicate))
        return found

    def about(self, predicate: str, position: int, name: str) -> Sequence[Fact]:
        """The facts with `name` at `position` (from 1), in no fixed order."""
        index = self._by_object.get((predicate, position))
        if index is None:
            index = self._by_object[predicate, position] = {}
            for fact in self.all(predicate):
                index.setdefault(fact[position], []).append(fact)
        return index.get(name, ())

    def overlaid(self, source: Callable[[str], Iterable[Fact] | None]) -> "Facts":
        """These facts, with the predicates that `source` knows replaced. The rest share their indexes."""
        return _Overlay(self, source)


class _Overlay(Facts):
    def __init__(self, base: Facts, source: Callable[[str], Iterable[Fact] | None]) -> None:
        super().__init__(lambda predicate: base.all(predicate) if (own := source(predicate)) is None else own)
        self._base = base

    def about(self, predicate: str, position: int, name: str) -> Sequence[Fact]:
        if self.all(predicate) is self._base._by_predicate.get(predicate):
            return self._base.about(predicate, position, name)
        return super().about(predicate, position, name)
