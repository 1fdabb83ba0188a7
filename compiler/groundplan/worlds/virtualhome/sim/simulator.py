"""The built-in VirtualHome judge."""

from collections.abc import Sequence

from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.judge import Judge
from groundplan.worlds.virtualhome.sim.verbs import PERFORM


class GraphSimulator(Judge):
    """Behaves as VirtualHome's graph simulator does, and fails a step where that would crash or hang."""

    name = "builtin"

    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        for act in acts:
            PERFORM[act.verb](Actor(draft, draft.roster.characters[act.agent]), *act.objects)
