"""What the evaluator of the Embodied Agent Interface counts as a hallucination, though the graph simulator allows it.

The source is `evolving_graph/eval_utils.py` in eai-eval 1.0.5.
"""

from collections.abc import Collection, Sequence

from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.steps import SPELLING

_UNKNOWN_VERBS = ("plug_in", "plug_out", "release")


def check_for_eai(listed: Collection[int] | None, acts: Sequence[Act], draft: Draft) -> None:
    """Raises a Refusal for a verb that the evaluator lacks, or a node that the task does not list, if it has a list."""
    for act in acts:
        if act.verb in _UNKNOWN_VERBS:
            raise Refusal(f"EAI's evaluator does not know [{SPELLING[act.verb]}]", status="hallucination")
        for node in act.objects:
            if listed is not None and node not in listed:
                raise Refusal(f"{draft.names[node]} is not among the objects that EAI lists", status="hallucination")
