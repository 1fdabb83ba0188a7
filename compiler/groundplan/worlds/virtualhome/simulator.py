"""The built-in VirtualHome judge."""

from collections.abc import Sequence

from groundplan.worlds.virtualhome.actor import Actor
from groundplan.worlds.virtualhome.draft import Draft
from groundplan.worlds.virtualhome.judge import Act, Judge
from groundplan.worlds.virtualhome.verbs import PERFORM


class GraphSimulator(Judge):
    """Behaves as VirtualHome's graph simulator does, and fails a step where that would crash or hang."""

    name = "builtin"

    def _perform(self, acts: Sequence[Act], draft: Draft) -> None:
        for act in acts:
            PERFORM[act.verb](Actor(draft, draft.roster.characters[act.character]), *act.nodes)
