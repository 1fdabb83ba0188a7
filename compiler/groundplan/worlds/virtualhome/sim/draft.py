"""A scene graph while it is being changed. The graph that it starts from is left as it was.

A refused step simply drops its draft. A draft notes which nodes and placements it has written, so that it can report
what changed without comparing two whole graphs.
"""

from collections.abc import Collection, Iterable
from typing import cast

from msgspec.structs import replace

from groundplan.model.facts import Fact
from groundplan.worlds.kit import Delta
from groundplan.worlds.virtualhome.sim.edges import Pair, Relation
from groundplan.worlds.virtualhome.sim.view import Node, View
from groundplan.worlds.virtualhome.sim.words import AGENT_EDGE_WORDS, HANDS, LEFT, OPPOSITE, PLACEMENT_WORDS


class Draft(View):
    __slots__ = ("_moved", "_start", "_written_nodes")

    relations: dict[str, Relation]

    def __init__(self, start: View) -> None:
        super().__init__(start.index, start.nodes, dict(start.relations), start.remembered)
        self._start = start
        self._written_nodes: set[int] = set()
        self._moved: set[tuple[str, int]] = set()
        """The nodes whose own edges of a placement relation may have changed, each with that relation."""

    def set_states(self, node_id: int, states: frozenset[str]) -> None:
        nodes = cast("dict[int, Node]", self.nodes) if self._written_nodes else {**self.nodes}
        nodes[node_id] = replace(nodes[node_id], states=states)
        self.nodes = nodes
        self._written_nodes.add(node_id)

    def enter_state(self, node_id: int, state: str) -> None:
        """Adds the state and removes its opposite."""
        self.set_states(node_id, self.nodes[node_id].states - {OPPOSITE[state]} | {state})

    def leave_states(self, node_id: int, *states: str) -> None:
        self.set_states(node_id, self.nodes[node_id].states.difference(states))

    def link(self, source: int, relation: str, target: int) -> None:
        self.add(relation, [(source, target)])

    def unlink(self, source: int, relation: str, target: int) -> None:
        if self.relations[relation].has(source, target):
            self.remove(relation, [(source, target)])

    def unlink_targets(self, source: int, relation: str) -> None:
        if targets := self.relations[relation].targets(source):
            self.remove(relation, [(source, target) for target in targets])

    def add(self, relation: str, pairs: Collection[Pair]) -> None:
        self._write(relation, self.relations[relation].adding(pairs), pairs)

    def remove(self, relation: str, pairs: Collection[Pair]) -> None:
        self._write(relation, self.relations[relation].removing(pairs), pairs)

    def _write(self, relation: str, edges: Relation, changed: Iterable[Pair]) -> None:
        self.relations[relation] = edges
        if relation in PLACEMENT_WORDS:
            for source, _ in changed:
                self._moved.add((relation, source))

    def bring_close(self, node_id: int, others: Collection[int]) -> None:
        if others:
            pairs: list[Pair] = []
            for other in others:
                pairs += (node_id, other), (other, node_id)
            self.relations["CLOSE"] = self.relations["CLOSE"].adding(pairs)

    def isolate(self, node_id: int, *relations: str) -> None:
        """Remove the node's edges of these relations, in both directions."""
        for relation in relations:
            edges = self.relations[relation]
            if relation in PLACEMENT_WORDS:
                for source in node_id, *edges.sources(node_id):
                    self._moved.add((relation, source))
            self.relations[relation] = edges.isolating(node_id)

    def note_present_seat(self, character: int, seat: int) -> None:
        """Makes its ON edge the last one, which is how `seats_of` knows it. An earlier sitting may have left one."""
        self.unlink(character, "ON", seat)
        self.link(character, "ON", seat)
        self.unlink(character, LEFT, seat)

    def note_earlier_seats(self, character: int) -> None:
        """So that, if its present seat has just been picked up, the one before does not count in its place."""
        start = self._start
        earlier = set(start.targets(character, "ON")).difference(start.seats_of(character))
        self.add(LEFT, [(character, seat) for seat in sorted(earlier)])

    def let_go(self, character: int, node_id: int) -> None:
        for hand in HANDS:
            self.unlink(character, hand, node_id)

    def set_down(self, character: int, node_id: int) -> None:
        """Lets go of the node and forgets where it was taken from, so that Grab will take it again."""
        self.let_go(character, node_id)
        self.forget(node_id)

    def remember(self, node_id: int, place: int, relation: str) -> None:
        self.remembered = {**self.remembered, node_id: (place, relation)}

    def forget(self, node_id: int) -> None:
        if node_id in self.remembered:
            self.remembered = {key: origin for key, origin in self.remembered.items() if key != node_id}

    def changes(self) -> Delta:
        """What `facts()` has gained and lost since the start, each sorted."""
        start, names, agent = self._start, self.names, self.agent
        added: list[Fact] = []
        removed: list[Fact] = []
        for node_id in self._written_nodes:
            old, new = start.nodes[node_id].states, self.nodes[node_id].states
            added += self.state_facts(node_id, new - old)
            removed += self.state_facts(node_id, old - new)
        for relation, source in self._moved:
            before, after = start.relations[relation].targets(source), self.relations[relation].targets(source)
            if before != after:
                for target in set(before).symmetric_difference(after):
                    fact = PLACEMENT_WORDS[relation], names[source], names[target]
                    (added if target in after else removed).append(fact)
        for word, relation in AGENT_EDGE_WORDS.items():
            if self.relations[relation] is not start.relations[relation]:  # a write replaces the whole relation
                before, after = start.relations[relation].targets(agent), self.relations[relation].targets(agent)
                if before != after:
                    for target in set(before).symmetric_difference(after):
                        (added if target in after else removed).append((word, names[target]))
        return tuple(sorted(added)), tuple(sorted(removed))
