"""What programs are meant for. A target adds its own conditions to those of the graph simulator."""

from collections.abc import Sequence

from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.conditions import Condition, check
from groundplan.worlds.virtualhome.sim.view import View


class Target:
    """The graph simulator itself, which adds nothing."""

    prefix = ""
    """What a line of the first character alone begins with."""

    def conditions(self, verb: str) -> Sequence[Condition]:
        return ()

    def check(self, acts: Sequence[Act], graph: View) -> None:
        """Raises a Refusal if the target would not run the step from this state."""
        for act in acts:
            if conditions := self.conditions(act.verb):
                check(conditions, Actor(graph, graph.characters[act.agent]), act.objects)


GRAPH_SIMULATOR = Target()
