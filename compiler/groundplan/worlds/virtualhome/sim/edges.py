"""The edges of one relation: those read from a file, which every state shares, under a few changes."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from groundplan.worlds.virtualhome.sim.words import RELATIONS

Pair: TypeAlias = tuple[int, int]

if TYPE_CHECKING:
    RelationName: TypeAlias = str
else:
    RelationName = Literal[RELATIONS]  # checked while decoding, which also spares a string per edge

# An index costs about as much as this many scans, and most plans ask about fewer nodes.
_SCANS_BEFORE_INDEXING = 4


class Edge(Struct, gc=False):
    from_id: int
    relation_type: RelationName
    to_id: int


class EdgeTable:
    """Finds one relation's edges in a list that may hold others too. Answers keep the file's order."""

    __slots__ = ("_edges", "_pairs", "_relation", "_sources", "_targets")

    def __init__(self, relation: str, edges: Sequence[Edge]) -> None:
        self._relation, self._edges = relation, edges
        self._pairs: Collection[Pair] | None = None
        self._targets, self._sources = _Lookup(), _Lookup()

    def pairs(self) -> Collection[Pair]:
        if self._pairs is None:
            relation = self._relation
            self._pairs = {(edge.from_id, edge.to_id): None for edge in self._edges if edge.relation_type == relation}
        return self._pairs

    def targets(self, node: int) -> tuple[int, ...]:
        found = self._targets.found.get(node)
        return self._targets.find(node, self._scan_targets, self.pairs) if found is None else found

    def sources(self, node: int) -> tuple[int, ...]:
        found = self._sources.found.get(node)
        return self._sources.find(node, self._scan_sources, self._reversed_pairs) if found is None else found

    def _reversed_pairs(self) -> Iterable[Pair]:
        return ((target, source) for source, target in self.pairs())

    def _scan_targets(self, node: int) -> list[int]:
        return [e.to_id for e in self._edges if e.from_id == node and e.relation_type == self._relation]

    def _scan_sources(self, node: int) -> list[int]:
        return [e.from_id for e in self._edges if e.to_id == node and e.relation_type == self._relation]


class _Lookup:
    """The answers for one direction of a table: scanned for at first, then all indexed."""

    __slots__ = ("found", "is_complete")

    def __init__(self) -> None:
        self.found: dict[int, tuple[int, ...]] = {}
        self.is_complete = False

    def find(self, node: int, scan: Callable[[int], list[int]], pairs: Callable[[], Iterable[Pair]]) -> tuple[int, ...]:
        if not self.is_complete:
            if len(self.found) < _SCANS_BEFORE_INDEXING:
                self.found[node] = tuple(dict.fromkeys(scan(node)))
            else:
                index: dict[int, list[int]] = {}
                for key, value in pairs():
                    index.setdefault(key, []).append(value)
                self.found = {key: tuple(values) for key, values in index.items()}
                self.is_complete = True
        return self.found.get(node, ())


class Relation(Struct, frozen=True):
    """An immutable set of edges. Changing it copies the earlier changes, never the table."""

    table: EdgeTable
    isolated: frozenset[int] = frozenset()
    """Nodes that have lost all their edges in the table."""
    dropped: frozenset[Pair] = frozenset()
    """Single edges of the table that are gone."""
    new_targets: dict[int, tuple[int, ...]] = {}
    new_sources: dict[int, tuple[int, ...]] = {}

    def has(self, source: int, target: int) -> bool:
        if target in self.new_targets.get(source, ()):
            return True
        return self._survives(source, target) and target in self.table.targets(source)

    def targets(self, node: int) -> tuple[int, ...]:
        kept = () if node in self.isolated else self.table.targets(node)
        if kept and (self.isolated or self.dropped):
            kept = tuple([target for target in kept if self._survives(node, target)])
        return kept + self.new_targets.get(node, ())

    def sources(self, node: int) -> tuple[int, ...]:
        kept = () if node in self.isolated else self.table.sources(node)
        if kept and (self.isolated or self.dropped):
            kept = tuple([source for source in kept if self._survives(source, node)])
        return kept + self.new_sources.get(node, ())

    def pairs(self) -> list[Pair]:
        kept = list(self.table.pairs())
        if self.isolated or self.dropped:
            isolated, dropped = self.isolated, self.dropped
            kept = [pair for pair in kept if pair not in dropped and isolated.isdisjoint(pair)]
        return kept + [(source, target) for source, targets in self.new_targets.items() for target in targets]

    def adding(self, pairs: Iterable[Pair]) -> "Relation":
        missing = [pair for pair in dict.fromkeys(pairs) if not self.has(*pair)]
        if not missing:
            return self
        targets, sources = self.new_targets.copy(), self.new_sources.copy()
        for source, target in missing:
            targets[source] = (*targets.get(source, ()), target)
            sources[target] = (*sources.get(target, ()), source)
        return Relation(self.table, self.isolated, self.dropped, targets, sources)

    def removing(self, pairs: Collection[Pair]) -> "Relation":
        return replace(self._without_new(pairs), dropped=self.dropped.union(pairs))

    def isolating(self, node: int) -> "Relation":
        """Without any edge from or to the node. The table is not searched for them."""
        pairs = [(node, target) for target in self.new_targets.get(node, ())]
        pairs += [(source, node) for source in self.new_sources.get(node, ())]
        return replace(self._without_new(pairs), isolated=self.isolated | {node})

    def _survives(self, source: int, target: int) -> bool:
        return not (source in self.isolated or target in self.isolated or (source, target) in self.dropped)

    def _without_new(self, pairs: Collection[Pair]) -> "Relation":
        if not pairs:
            return self
        targets, sources = self.new_targets.copy(), self.new_sources.copy()
        for source, target in pairs:
            _discard(targets, source, target)
            _discard(sources, target, source)
        return Relation(self.table, self.isolated, self.dropped, targets, sources)


def _discard(index: dict[int, tuple[int, ...]], key: int, value: int) -> None:
    values = index.get(key, ())
    if values == (value,):
        del index[key]
    elif value in values:
        position = values.index(value)
        index[key] = values[:position] + values[position + 1 :]


def relations_of(edges: Sequence[Edge]) -> dict[str, Relation]:
    """The edges by relation. CLOSE edges, which are most of a scene and seldom read, are left in place."""
    groups: dict[str, list[Edge]] = {name: [] for name in RELATIONS}
    for edge in [edge for edge in edges if edge.relation_type != "CLOSE"]:
        groups[edge.relation_type].append(edge)
    return {name: Relation(EdgeTable(name, edges if name == "CLOSE" else groups[name])) for name in RELATIONS}
