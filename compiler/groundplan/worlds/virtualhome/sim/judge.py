"""What both VirtualHome judges do around a step: read it, and answer questions about the graph."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from itertools import islice, permutations
from typing import Self, TypeAlias

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Refusal
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import check_character, parse_step

StepCheck: TypeAlias = Callable[[Sequence[Act], Draft], None]
"""Raises a Refusal for a step that breaks some further rule. It changes nothing."""


def acts_of(action: NativeAction, graph: Graph) -> list[Act]:
    if not isinstance(action, str):
        raise InputError(f"expected a line such as [Walk] <sofa> (352), found a {type(action).__name__}")
    acts = []
    for command in parse_step(action):
        check_character(command, graph)
        nodes = [mention.number for mention in command.mentions]  # the simulator ignores the names
        for node in nodes:
            if node not in graph.nodes:
                raise InputError(f"the scene has no node {node}")
        acts.append(Act(command.character, command.verb, nodes))
    return acts


def event_of(act: Act, graph: Graph) -> Fact:
    return (act.verb, *[graph.names[node] for node in act.objects])


class Judge(ABC):
    """A judge holds only values that no step alters, so copies and snapshots share them."""

    name: str

    def __init__(self, graph: Graph, check: StepCheck | None = None) -> None:
        self._graph, self._check = graph, check

    @abstractmethod
    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        """Write the acts' effects to the draft, left to right, or raise a Refusal."""

    def step(self, action: NativeAction) -> Outcome:
        try:
            return self.perform(acts_of(action, self._graph))
        except InputError as error:
            return Outcome(False, "failed", str(error))

    def perform(self, acts: Sequence[Act]) -> Outcome:
        """One step that has been read."""
        graph, draft = self._graph, Draft(self._graph)
        events = tuple([event_of(act, graph) for act in acts])
        try:
            if self._check:
                self._check(acts, draft)
            if len(acts) > 1:
                self._try_other_orders(acts)
            self._perform(acts, draft)
        except Refusal as refusal:
            intent = events[0] if [act.agent for act in acts] == [0] else None
            return Outcome(False, "failed", refusal.reason, unmet=refusal.unmet, intent=intent)
        for act in acts:
            if act.verb in ("sit", "lie"):  # the seat's edge goes last, even if an earlier sitting left one
                edge = graph.roster.characters[act.agent], "ON", act.objects[0]
                draft.unlink(*edge)
                draft.link(*edge)
        self._graph = graph.after(draft)
        return Outcome(True, "ok", None, events, *draft.changes())

    def _try_other_orders(self, acts: Sequence[Act]) -> None:
        """Simultaneous parts may happen in any order, so a step must not rest on the written one."""
        if len({act.agent for act in acts}) < len(acts):
            raise Refusal("the step gives one character two things to do at once")
        for order in islice(permutations(acts), 1, None):
            try:
                self.copy()._perform(order, Draft(self._graph))
            except Refusal as refusal:
                self.copy()._perform(acts, Draft(self._graph))  # a fault of the written order is the plainer one
                turns = ", ".join(f"<char{act.agent}>" for act in order)
                raise Refusal(f"in the order {turns}, {refusal.reason}", *refusal.unmet) from None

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
