"""What programs are meant for. A target adds its own conditions to those of the graph simulator."""

from collections.abc import Iterable, Sequence

from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.conditions import Condition, Someone, check
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.view import View


class Target:
    """The graph simulator itself, which adds nothing."""

    def knows(self, verb: str) -> bool:
        return True

    def conditions(self, verb: str, actor: Someone) -> Sequence[Condition]:
        return ()

    def check(self, acts: Sequence[Act], graph: View) -> None:
        """Raises a Refusal if the target would not run the step from this state."""
        for act in acts:
            actor = Actor(graph, graph.characters[act.agent])
            if conditions := self.conditions(act.verb, actor):
                check(conditions, actor, act.objects)

    def remember(self, acts: Iterable[Act], draft: Draft) -> None:
        """Writes down whatever its conditions will need to know of these acts, which have run."""

    def spelled(self, line: str) -> str:
        """A line in the plain form, as the target must be given it."""
        return line


GRAPH_SIMULATOR = Target()
