"""Predicates that have a fact for nearly every node, or many. A task asks about few nodes, so they are not listed."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.sim.graph import Graph

Related = Callable[[int], Iterable[int]]


class NodeLookup:
    """The facts `predicate(x)`, for each node that passes a test."""

    def __init__(self, predicate: str, graph: Graph, test: Callable[[int], bool]) -> None:
        self._predicate, self._graph, self._test = predicate, graph, test

    def __contains__(self, fact: Fact) -> bool:
        node = self._graph.ids.get(fact[1])
        return node is not None and self._test(node)

    def __iter__(self) -> Iterator[Fact]:
        return ((self._predicate, self._graph.names[node]) for node in filter(self._test, self._graph.nodes))

    def about(self, position: int, name: str) -> Sequence[Fact]:
        fact = self._predicate, name
        return [fact] if fact in self else []


class PairLookup:
    """The facts `predicate(x, y)`. `seconds` gives each y for an x, and `firsts` each x for a y."""

    def __init__(self, predicate: str, graph: Graph, seconds: Related, firsts: Related) -> None:
        self._predicate, self._graph, self._seconds, self._firsts = predicate, graph, seconds, firsts
        self._found: dict[tuple[int, str], Sequence[Fact]] = {}

    def __contains__(self, fact: Fact) -> bool:
        return fact in self.about(1, fact[1])

    def __iter__(self) -> Iterator[Fact]:
        names = self._graph.names
        return ((self._predicate, name, names[other]) for node, name in names.items() for other in self._seconds(node))

    def about(self, position: int, name: str) -> Sequence[Fact]:
        if (position, name) not in self._found:
            self._found[position, name] = self._look_up(position, name)
        return self._found[position, name]

    def _look_up(self, position: int, name: str) -> Sequence[Fact]:
        node, names = self._graph.ids.get(name), self._graph.names
        if node is None:
            return ()
        if position == 1:
            return [(self._predicate, name, names[second]) for second in self._seconds(node)]
        return [(self._predicate, names[first], name) for first in self._firsts(node)]
