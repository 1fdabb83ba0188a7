"""A graph's characters behind the core's `Team` protocol, which documents each method.

The rules know one character, the agent. To plan for another, the graph and the goal are restated with that character
as the agent.
"""

from collections.abc import Callable, Sequence

from groundplan.model.facts import Fact
from groundplan.model.formula import FALSE, TRUE, Did, Formula, Literal, rewrite, substitute
from groundplan.model.program import NativeAction
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.kit import transitive
from groundplan.worlds.team import Act, Team
from groundplan.worlds.virtualhome.encoding.facts import scene_of
from groundplan.worlds.virtualhome.refinement.translator import format_acts
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.simulator import Judge
from groundplan.worlds.virtualhome.sim.steps import acts_of, event_of
from groundplan.worlds.virtualhome.sim.words import WORD_FOR_AGENT, WORD_FOR_ANYONE


class Characters(Team[Graph]):
    def __init__(self, graph: Graph, size: int, judge: Callable[[Graph], Judge]) -> None:
        self._graph, self._judge, self._nodes = graph, judge, graph.characters
        self.agents, self.size, self.ids = [graph.names[node] for node in self._nodes], size, graph.ids

    def simulator(self) -> Judge:
        return self._judge(self._graph)

    def acts_of(self, action: NativeAction) -> list[Act]:
        return acts_of(action, self._graph)

    def action_of(self, acts: Sequence[Act]) -> str:
        return self.simulator().target.spelled(format_acts(acts, self._graph))

    def event_of(self, act: Act) -> Fact:
        return event_of(act, self._graph)

    def owner(self, fact: Fact) -> int | None:
        if fact[0] in WORD_FOR_ANYONE:  # a word about the agent, which the fact does not name
            return 0
        return next((self.agents.index(name) for name in fact[1:] if name in self.agents), None)

    def seen_by(self, agent: int, goal: Formula) -> tuple[Scene[Graph], Formula]:
        def in_the_first_person(leaf: Literal | Did) -> Formula:
            if isinstance(leaf, Literal) and leaf.fact[0] in WORD_FOR_AGENT and leaf.fact[1] == AGENT:
                return Literal((WORD_FOR_AGENT[leaf.fact[0]], *leaf.fact[2:]), leaf.positive)
            return leaf

        view = self._graph.with_agent(self._nodes[agent])
        new_names = {self._graph.names[node]: view.names[node] for node in self._nodes}
        return scene_of(view), rewrite(substitute(goal, new_names), in_the_first_person)

    def with_bystanders_still(self, goal: Formula) -> Formula:
        bystanders, about_a_character = self.agents[self.size :], (*WORD_FOR_AGENT, "on", "inside")

        def settle(leaf: Literal | Did) -> Formula:
            if isinstance(leaf, Literal) and leaf.fact[0] in about_a_character and leaf.fact[1] in bystanders:
                return TRUE if self._graph.holds(leaf.fact) == leaf.positive else FALSE
            return leaf

        return rewrite(goal, settle) if bystanders else goal

    def off_limits(self, agent: int) -> list[Formula]:
        graph, others = self._graph, [node for node in self._nodes if node != self._nodes[agent]]
        return [Did(("grab", graph.names[node]), positive=False) for other in others for node in graph.held_by(other)]

    def held_by(self, agent: int) -> Sequence[int]:
        return self._graph.held_by(self._nodes[agent])

    def places_of(self, thing: int) -> list[int]:
        graph = self._graph

        def directly_in_or_on(node: int) -> list[int]:
            around = graph.targets(node, "INSIDE") + graph.targets(node, "ON")
            return [place for place in around if place not in graph.rooms]

        room = graph.room_of(thing)
        return transitive(thing, directly_in_or_on) + ([] if room is None else [room])

    def with_helpers_empty_handed(self) -> "Characters":
        held = [(helper, node) for helper in self._nodes[1 : self.size] for node in self._graph.held_by(helper)]
        draft = Draft(self._graph)
        for helper, node in held:
            draft.set_down(helper, node)
        return Characters(self._graph.after(draft), self.size, self._judge) if held else self
