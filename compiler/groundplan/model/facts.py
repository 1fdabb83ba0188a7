"""Facts, and a read-only store of them that indexes on demand."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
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


class _ByPredicate(dict[str, frozenset[Fact]]):
    def __init__(self, source: FactSource) -> None:
        self._source = source

    def __missing__(self, predicate: str) -> frozenset[Fact]:
        found = self[predicate] = frozenset(self._source(predicate))
        return found


def _one(term: Fact) -> int:
    return 1


class Facts:
    """The facts of one state. A scene is large and a task reads little of it, so nothing is built unasked."""

    def __init__(self, source: FactSource, value_of: Callable[[Fact], int] = _one) -> None:
        self.by_predicate: Mapping[str, frozenset[Fact]] = _ByPredicate(source)
        """For the compiler's inner loops, where the call of `in` would show."""
        self.value_of = value_of
        """The value of one of the rules' `functions` for some objects, such as `("distance", "sofa", "ball")`."""
        self._by_object: dict[tuple[str, int], dict[str, list[Fact]]] = {}

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Facts":
        grouped: dict[str, list[Fact]] = {}
        for fact in facts:
            grouped.setdefault(fact[0], []).append(fact)
        return cls(lambda predicate: grouped.get(predicate, ()))

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.by_predicate[fact[0]]

    def all(self, predicate: str) -> frozenset[Fact]:
        return self.by_predicate[predicate]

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
        inherited: set[str] = set()

        def facts_of(predicate: str) -> Iterable[Fact]:
            if (own := source(predicate)) is not None:
                return own
            inherited.add(predicate)
            return base.by_predicate[predicate]

        super().__init__(facts_of, base.value_of)
        self._base, self._inherited = base, inherited

    def about(self, predicate: str, position: int, name: str) -> Sequence[Fact]:
        if not self.by_predicate[predicate]:
            return ()
        if predicate in self._inherited:
            return self._base.about(predicate, position, name)
        return super().about(predicate, position, name)
