"""The built-in judge, and what it shares with the official one: reading a step, and running it all or nothing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import islice, permutations
from typing import Self

from groundplan.errors import InputError
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction, Outcome
from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.conditions import Sieve, check
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.sight import visible_nodes
from groundplan.worlds.virtualhome.sim.steps import SPELLING, acts_of, event_of, write_mention
from groundplan.worlds.virtualhome.sim.target import GRAPH_SIMULATOR, Target
from groundplan.worlds.virtualhome.sim.verbs import BEHAVIOUR
from groundplan.worlds.virtualhome.sim.words import VERBS


class Judge(ABC):
    """A judge holds only values that no step alters, so copies and snapshots share them."""

    name: str

    def __init__(self, graph: Graph, target: Target = GRAPH_SIMULATOR) -> None:
        self._graph, self.target = graph, target

    @abstractmethod
    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        """Write the acts' effects to the draft, left to right, or raise a Refusal."""

    def step(self, action: NativeAction) -> Outcome:
        try:
            return self.perform(acts_of(action, self._graph))
        except InputError as error:
            return Outcome(False, "failed", str(error))

    def perform(self, acts: Sequence[Act]) -> Outcome:
        """Runs one step, in which these acts happen at once. If one is refused, none takes effect."""
        graph, draft = self._graph, Draft(self._graph)
        events = tuple([event_of(act, graph) for act in acts])
        try:
            self.target.check(acts, graph)
            if len(acts) > 1:
                self._try_other_orders(acts)
            self._perform(acts, draft)
        except Refusal as refusal:
            is_agent_alone = len(acts) == 1 and acts[0].agent == 0
            return refusal.outcome(intent=events[0] if is_agent_alone else None)
        for act in acts:
            if act.verb in ("sit", "lie"):
                draft.note_present_seat(graph.characters[act.agent], act.objects[0])
            elif act.verb == "grab":
                for character in graph.characters:
                    if graph.has(character, "ON", act.objects[0]):
                        draft.note_earlier_seats(character)
        self.target.remember(acts, draft)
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
                self.copy()._perform(acts, Draft(self._graph))  # if the written order fails too, report that
                turns = ", ".join(f"<char{act.agent}>" for act in order)
                raise Refusal(f"in the order {turns}, {refusal.reason}", *refusal.unmet) from None

    def legal_actions(self) -> list[str]:
        """What the first character could do alone: by verb in the order of `VERBS`, and then by id."""
        graph, lines = self._graph, []
        actor = Actor(graph, graph.agent)
        sieve = Sieve(actor)
        mentions = {node.id: write_mention(node) for node in graph.nodes.values()}
        for verb, count in VERBS.items():
            choices = sieve.legal_objects([*self.target.conditions(verb, actor), *BEHAVIOUR[verb].needs], count)
            if choices is None:
                continue
            written = [f"[{SPELLING[verb]}]"]
            for nodes in choices:
                written = [start + mentions[node] for start in written for node in nodes]
            lines += written
        return list(map(self.target.spelled, lines))

    def in_view(self) -> list[str]:
        return [self._graph.names[node] for node in visible_nodes(self._graph)]

    def holds(self, fact: Fact) -> bool:
        return self._graph.holds(fact)

    def facts(self) -> list[Fact]:
        return self._graph.facts()

    def snapshot(self) -> Graph:
        return self._graph

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # copy.copy is slower, and searches copy often
        twin.__dict__.update(self.__dict__)
        return twin


class GraphSimulator(Judge):
    """Behaves as VirtualHome's graph simulator does, and fails a step where that would crash or hang."""

    name = "builtin"

    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        for act in acts:
            actor, verb = Actor(draft, draft.characters[act.agent]), BEHAVIOUR[act.verb]
            check(verb.needs, actor, act.objects)
            verb.effect(actor, *act.objects)
