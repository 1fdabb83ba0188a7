"""What VirtualHome's Unity simulator refuses although the graph simulator allows it.

The source is ScriptExecution.cs in xavierpuigf/virtualhome_unity.
"""

from collections.abc import Sequence
from itertools import combinations

from groundplan.model.program import NativeAction
from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import SPELLING, acts_of

_FROM_AFAR = frozenset({"walk", "run", "find", "look_at", "turn_to", "point_at", "watch"})
_WITH_A_FREE_HAND = frozenset({"close", "switch_on", "switch_off", "touch"})
_PLACE_NEEDS = {"put_back": "SURFACES", "put_in": "CONTAINERS"}
UNITY_VERBS = frozenset(
    {*_FROM_AFAR, *_WITH_A_FREE_HAND, *_PLACE_NEEDS, "sit", "stand_up", "grab", "open", "put_obj_back", "drink"}
)


def check_for_unity(acts: Sequence[Act], draft: Draft) -> None:
    """Raises a Refusal if Unity would not run the step from this state."""
    for act in acts:
        if act.verb not in UNITY_VERBS:
            raise Refusal(f"Unity does not run [{SPELLING[act.verb]}]; only the graph simulator does")
        actor = Actor(draft, draft.characters[act.agent])
        try:
            if act.verb in _WITH_A_FREE_HAND:
                actor.need_free_hand()
            if act.verb in _PLACE_NEEDS:
                actor.need_property(act.objects[1], _PLACE_NEEDS[act.verb])
        except Refusal as refusal:
            raise Refusal(f"{refusal.reason}, which in Unity stops [{SPELLING[act.verb]}]", *refusal.unmet) from None
    for first, second in combinations([act for act in acts if act.verb not in _FROM_AFAR], 2):
        if shared := [node for node in first.objects if node in second.objects]:
            raise Refusal(f"two characters handle {draft.names[shared[0]]} at once, and Unity lets only one of them")


def graph_only_verbs(program: Sequence[NativeAction], graph: Graph) -> list[str]:
    """The verbs of the program that Unity does not run, spelled as in a program."""
    verbs = [act.verb for line in program for act in acts_of(line, graph)]
    return [f"[{SPELLING[verb]}]" for verb in dict.fromkeys(verbs) if verb not in UNITY_VERBS]
