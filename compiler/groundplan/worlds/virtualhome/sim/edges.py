"""The edges of a scene graph, stored so that both reading a file and copying a state are cheap.

A real scene has thousands of edges, most of them CLOSE, and a program touches few. So the edges of the file stay in the
list that the decoder made, behind an `EdgeTable` that all states share and that builds an index only when it pays. A
`Relation` is that table plus the differences from it, and a step copies only the differences.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

from msgspec import Struct

from groundplan.worlds.virtualhome.sim.words import RELATIONS

Pair: TypeAlias = tuple[int, int]
Adjacency: TypeAlias = dict[int, tuple[int, ...]]

# An index costs about as much as this many scans, and most plans ask about fewer nodes.
_SCANS_BEFORE_INDEXING = 3


class Edge(Struct, gc=False):
    from_id: int
    # A literal type is checked while decoding, and spares a string for each edge.
    relation_type: Literal[RELATIONS]  # type: ignore[valid-type]
    to_id: int


class _Neighbours(dict[int, tuple[int, ...]]):
    """For each node, the far ends of its edges in one direction, in the file's order.

    The first few nodes that are asked about are answered by a scan, and the rest from an index.
    """

    __slots__ = ("_edges", "_index", "_is_outward", "_relation")

    def __init__(self, relation: str, edges: Sequence[Edge], is_outward: bool) -> None:
        self._relation, self._edges, self._is_outward = relation, edges, is_outward
        self._index: dict[int, list[Edge]] | None = None

    def __missing__(self, node: int) -> tuple[int, ...]:
        edges = [edge for edge in self._edges_at(node) if edge.relation_type == self._relation]
        ends = self[node] = tuple({edge.to_id if self._is_outward else edge.from_id: None for edge in edges})
        return ends

    def _edges_at(self, node: int) -> Sequence[Edge]:
        if len(self) < _SCANS_BEFORE_INDEXING:
            if self._is_outward:
                return [edge for edge in self._edges if edge.from_id == node]
            return [edge for edge in self._edges if edge.to_id == node]
        if self._index is None:
            self._index = defaultdict(list)
            for edge in self._edges:
                self._index[edge.from_id if self._is_outward else edge.to_id].append(edge)
        return self._index.get(node, ())


class EdgeTable:
    """Finds one relation's edges in a list that may hold others too."""

    def __init__(self, relation: str, edges: Sequence[Edge]) -> None:
        self._relation, self._edges = relation, edges
        self.targets = _Neighbours(relation, edges, is_outward=True)
        self.sources = _Neighbours(relation, edges, is_outward=False)

    @cached_property
    def pairs(self) -> Collection[Pair]:
        relation = self._relation
        return {(edge.from_id, edge.to_id): None for edge in self._edges if edge.relation_type == relation}


def adjacency(pairs: Iterable[Pair]) -> Adjacency:
    """The second members of the pairs, grouped by the first."""
    groups: dict[int, list[int]] = {}
    for first, second in pairs:
        groups.setdefault(first, []).append(second)
    return {first: tuple(group) for first, group in groups.items()}


class Relation(Struct, frozen=True):
    """An immutable set of edges. Changing it copies the earlier changes, never the table."""

    table: EdgeTable
    isolated: frozenset[int] = frozenset()
    """Nodes that have lost all their edges in the table."""
    dropped: frozenset[Pair] = frozenset()
    """Single edges of the table that are gone."""
    bereft: frozenset[int] = frozenset()
    """Their ends."""
    new_targets: Adjacency = {}
    """The edges that were added, by source. `new_sources` has the same edges by target."""
    new_sources: Adjacency = {}

    def has(self, source: int, target: int) -> bool:
        if target in self.new_targets.get(source, ()):
            return True
        if source in self.isolated or target in self.isolated:
            return False
        return target in self.table.targets[source] and (source, target) not in self.dropped

    def targets(self, node: int) -> tuple[int, ...]:
        if node in self.isolated or not (kept := self.table.targets[node]):
            return self.new_targets.get(node, ())
        if node in self.bereft or not self.isolated.isdisjoint(kept):
            kept = tuple([each for each in kept if each not in self.isolated and (node, each) not in self.dropped])
        return kept + self.new_targets[node] if node in self.new_targets else kept

    def sources(self, node: int) -> tuple[int, ...]:
        if node in self.isolated or not (kept := self.table.sources[node]):
            return self.new_sources.get(node, ())
        if node in self.bereft or not self.isolated.isdisjoint(kept):
            kept = tuple([each for each in kept if each not in self.isolated and (each, node) not in self.dropped])
        return kept + self.new_sources[node] if node in self.new_sources else kept

    def pairs(self) -> list[Pair]:
        kept = list(self.table.pairs)
        if self.isolated or self.dropped:
            kept = [pair for pair in kept if pair not in self.dropped and self.isolated.isdisjoint(pair)]
        return kept + [(source, target) for source, targets in self.new_targets.items() for target in targets]

    def differing_sources(self, other: "Relation") -> set[int]:
        """All the nodes whose targets may differ in another relation over the same table."""
        nodes = {source for source, _ in self.dropped ^ other.dropped}
        nodes.update([source for source, _ in self.new_targets.items() ^ other.new_targets.items()])
        for node in self.isolated ^ other.isolated:
            nodes.update((node, *self.table.sources[node]))
        return nodes

    def adding(self, pairs: Iterable[Pair]) -> "Relation":
        targets, sources = self.new_targets.copy(), self.new_sources.copy()
        added = Relation(self.table, self.isolated, self.dropped, self.bereft, targets, sources)
        for source, target in pairs:
            if not added.has(source, target):
                targets[source] = targets.get(source, ()) + (target,)  # noqa: RUF005 (unpacking is slower)
                sources[target] = sources.get(target, ()) + (source,)  # noqa: RUF005
        return added

    def removing(self, pairs: Collection[Pair]) -> "Relation":
        targets, sources = self.new_targets.copy(), self.new_sources.copy()
        for source, target in pairs:
            _discard(targets, source, target)
            _discard(sources, target, source)
        dropped, bereft = self.dropped.union(pairs), self.bereft.union(*pairs)
        return Relation(self.table, self.isolated, dropped, bereft, targets, sources)

    def isolating(self, node: int) -> "Relation":
        """Without any edge from or to the node. The table is not searched for them."""
        targets, sources = self.new_targets, self.new_sources
        if node in targets or node in sources:
            targets, sources = targets.copy(), sources.copy()
            for target in targets.pop(node, ()):
                _discard(sources, target, node)
            for source in sources.pop(node, ()):
                _discard(targets, source, node)
        elif node in self.isolated:
            return self
        return Relation(self.table, self.isolated | {node}, self.dropped, self.bereft, targets, sources)


def _discard(index: Adjacency, key: int, value: int) -> None:
    values = index.get(key, ())
    if values == (value,):
        del index[key]
    elif value in values:
        position = values.index(value)
        index[key] = values[:position] + values[position + 1 :]
