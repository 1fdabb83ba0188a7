"""What VirtualHome's Unity simulator refuses although the graph simulator allows it.

The source is ScriptExecution.cs in xavierpuigf/virtualhome_unity.
"""

from collections.abc import Sequence
from itertools import combinations

from groundplan.model.program import NativeAction
from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim import needs
from groundplan.worlds.virtualhome.sim.conditions import Condition, never
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.steps import SPELLING, acts_of
from groundplan.worlds.virtualhome.sim.target import Target
from groundplan.worlds.virtualhome.sim.view import View

_FROM_AFAR = frozenset({"walk", "run", "find", "look_at", "turn_to", "point_at", "watch"})
_WITH_A_FREE_HAND = frozenset({"close", "switch_on", "switch_off", "touch"})
_PLACE_NEEDS = {"put_back": "SURFACES", "put_in": "CONTAINERS"}
UNITY_VERBS = frozenset(
    {*_FROM_AFAR, *_WITH_A_FREE_HAND, *_PLACE_NEEDS, "sit", "stand_up", "grab", "open", "put_obj_back", "drink"}
)


class Unity(Target):
    prefix = "<char0> "

    def conditions(self, verb: str) -> Sequence[Condition]:
        if verb not in UNITY_VERBS:
            return [never(f"Unity does not run [{SPELLING[verb]}]; only the graph simulator does")]
        if verb in _PLACE_NEEDS:
            return [needs.has_property(_PLACE_NEEDS[verb]).of_second_object()]
        return [needs.FREE_HAND] if verb in _WITH_A_FREE_HAND else []

    def check(self, acts: Sequence[Act], graph: View) -> None:
        super().check(acts, graph)
        for first, second in combinations([act for act in acts if act.verb not in _FROM_AFAR], 2):
            if shared := [node for node in first.objects if node in second.objects]:
                raise Refusal(f"two characters handle {graph.names[shared[0]]} at once, and Unity lets only one")


UNITY = Unity()


def graph_only_verbs(program: Sequence[NativeAction], graph: Graph) -> list[str]:
    """The verbs of the program that Unity does not run, spelled as in a program."""
    verbs = [act.verb for line in program for act in acts_of(line, graph)]
    return [f"[{SPELLING[verb]}]" for verb in dict.fromkeys(verbs) if verb not in UNITY_VERBS]
