"""What the evaluator of the Embodied Agent Interface counts as a hallucination, though the graph simulator allows it.

The source is `evolving_graph/eval_utils.py` in eai-eval 1.0.5.
"""

from collections.abc import Collection, Sequence

from groundplan.worlds.kit import Refusal
from groundplan.worlds.virtualhome.sim.conditions import Condition, Someone, never, one_of
from groundplan.worlds.virtualhome.sim.steps import SPELLING
from groundplan.worlds.virtualhome.sim.target import Target
from groundplan.worlds.virtualhome.sim.words import VERBS

_UNKNOWN_VERBS = ("plug_in", "plug_out", "release")
_STATUS = "hallucination"


class EaiEvaluator(Target):
    def __init__(self, listed: Collection[int] | None) -> None:
        """`listed` has the nodes that the task lets a program name, if it has a list."""
        self._listed = listed

    def knows(self, verb: str) -> bool:
        return verb not in _UNKNOWN_VERBS

    def conditions(self, verb: str, actor: Someone) -> Sequence[Condition]:
        if not self.knows(verb):
            return [never(f"EAI's evaluator does not know [{SPELLING[verb]}]", _STATUS)]
        if (listed := self._listed) is None:
            return []
        is_listed = one_of(lambda _: listed, _unlisted)
        return [is_listed, is_listed.of_second_object()][: VERBS[verb]]


def _unlisted(actor: Someone, node: int) -> Refusal:
    return Refusal(f"{actor.graph.names[node]} is not among the objects that EAI lists", status=_STATUS)
