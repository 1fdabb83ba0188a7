"""A graph's characters behind the core's `Team` protocol."""

from collections.abc import Callable, Sequence

from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula
from groundplan.model.program import NativeAction
from groundplan.model.scene import Scene
from groundplan.worlds.kit import transitive
from groundplan.worlds.team import Act, Team
from groundplan.worlds.virtualhome.encoding.characters import owner, seen_by, with_bystanders_still
from groundplan.worlds.virtualhome.encoding.facts import scene_of
from groundplan.worlds.virtualhome.refinement.translator import format_acts
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.judge import Judge, acts_of, event_of


class Characters(Team[Graph]):
    def __init__(self, graph: Graph, size: int, judge: Callable[[Graph], Judge]) -> None:
        self._graph, self._judge, self._nodes = graph, judge, graph.roster.characters
        self.agents, self.size, self.ids = [graph.names[node] for node in self._nodes], size, graph.ids

    def simulator(self) -> Judge:
        return self._judge(self._graph)

    def acts_of(self, action: NativeAction) -> list[Act]:
        return acts_of(action, self._graph)

    def action_of(self, acts: Sequence[Act]) -> str:
        return format_acts(acts, self._graph)

    def event_of(self, act: Act) -> Fact:
        return event_of(act, self._graph)

    def owner(self, fact: Fact) -> int | None:
        return owner(fact, self._graph)

    def seen_by(self, agent: int, goal: Formula) -> tuple[Scene[Graph], Formula]:
        view, own_goal = seen_by(agent, self._graph, goal)
        return scene_of(view), own_goal

    def with_bystanders_still(self, goal: Formula) -> Formula:
        return with_bystanders_still(goal, self._graph, self.size)

    def off_limits(self, agent: int) -> list[Formula]:
        held = [node for other in range(len(self.agents)) if other != agent for node in self.held_by(other)]
        return [Did(("grab", self._graph.names[node]), positive=False) for node in held]

    def held_by(self, agent: int) -> Sequence[int]:
        return self._graph.held_by(self._nodes[agent])

    def places_of(self, thing: int) -> list[int]:
        graph = self._graph

        def bearers(node: int) -> list[int]:
            around = graph.targets(node, "INSIDE") + graph.targets(node, "ON")
            return [place for place in around if place not in graph.rooms]

        room = graph.room_of(thing)
        return transitive(thing, bearers) + ([] if room is None else [room])

    def with_helpers_empty_handed(self) -> "Characters":
        held = [(helper, node) for helper in self._nodes[1 : self.size] for node in self._graph.held_by(helper)]
        draft = Draft(self._graph)
        for helper, node in held:
            draft.let_go(helper, node)
            draft.forget(node)
        return Characters(self._graph.after(draft), self.size, self._judge) if held else self
