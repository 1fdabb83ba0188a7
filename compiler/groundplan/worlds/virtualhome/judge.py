"""What both VirtualHome judges do around a step: read it, and answer questions about the graph."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.worlds.virtualhome.actor import Refusal
from groundplan.worlds.virtualhome.draft import Draft
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.steps import check_character, parse_step


class Act(NamedTuple):
    character: int
    """As in `<charN>`: a position among the characters, not a node id."""
    verb: str
    nodes: list[int]


class Judge(ABC):
    """A judge holds only values that no step alters, so copies and snapshots share them."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    @abstractmethod
    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        """Write the acts' effects to the draft, left to right, or raise a Refusal."""

    def step(self, action: NativeAction) -> Outcome:
        try:
            return self.perform(self._read(action))
        except InputError as error:
            return Outcome(False, "failed", str(error))

    def perform(self, acts: Sequence[Act]) -> Outcome:
        """One step that has been read."""
        graph, draft = self._graph, Draft(self._graph)
        events = tuple([(act.verb, *[graph.names[node] for node in act.nodes]) for act in acts])
        try:
            self._perform(acts, draft)
        except Refusal as refusal:
            intent = events[0] if [act.character for act in acts] == [0] else None
            return Outcome(False, "failed", refusal.reason, unmet=refusal.unmet, intent=intent)
        self._graph = graph.after(draft)
        return Outcome(True, "ok", None, events, *draft.changes())

    def _read(self, action: NativeAction) -> list[Act]:
        if not isinstance(action, str):
            raise InputError(f"expected a line such as [Walk] <sofa> (352), found a {type(action).__name__}")
        acts = []
        for command in parse_step(action):
            check_character(command, self._graph)
            nodes = [mention.number for mention in command.mentions]  # the simulator ignores the names
            for node in nodes:
                if node not in self._graph.nodes:
                    raise InputError(f"the scene has no node {node}")
            acts.append(Act(command.character, command.verb, nodes))
        return acts

    def holds(self, fact: Fact) -> bool:
        return self._graph.holds(fact)

    def facts(self) -> list[Fact]:
        return self._graph.facts()

    def snapshot(self) -> Graph:
        return self._graph

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin
