"""What VirtualHome's Unity simulator refuses, or reads otherwise, although the graph simulator allows it.

The source is xavierpuigf/virtualhome_unity, and docs/virtualhome.md says which part of it each rule rests on. Where
Unity measures a distance or an angle, the graph's CLOSE and FACING edges stand in.
"""

import re
from collections.abc import Iterable, Sequence

from groundplan.model.program import NativeAction
from groundplan.worlds.kit import Refusal
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.conditions import Condition, Someone, check, never
from groundplan.worlds.virtualhome.sim.draft import Draft
from groundplan.worlds.virtualhome.sim.needs import CLOSE, FREE_HAND, HELD, NOT_SHUT_IN, has_property
from groundplan.worlds.virtualhome.sim.steps import SPELLING, acts_of
from groundplan.worlds.virtualhome.sim.target import Target
from groundplan.worlds.virtualhome.sim.view import View
from groundplan.worlds.virtualhome.sim.words import NAMED

# Unity's action_mapping.txt gives [Read] an animation for these classes, and makes [PutBack] a [PutIn] for those.
_BOOKS = ("book", "notebook", "notes", "novel", "textbook")
_PUT_BACK_GOES_INSIDE = re.compile(
    r"\[PutBack\](?=\s*<[^<>]*>\s*\([0-9.]+\)\s*<(?:cabinet|dishwasher|fridge)>)", re.IGNORECASE
)

_CONFLICTING_VERBS = ("open", "close", "grab")

_NOT_HELD = Condition(
    lambda actor, node: node not in actor.held(),
    lambda actor, node: actor.refusal(f"{actor} is holding {actor.name(node)}", False, "holding", node),
    all_meeting=lambda actor: actor.graph.nodes.keys() - actor.held(),
)

# The graph simulator lets a character walk to itself, which brings it near every seat that it has used, and put things
# on itself. Unity's graph keeps neither kind of edge.
_NOT_ITSELF = Condition(
    lambda actor, node: node != actor.id, lambda actor, _: Refusal(f"{actor} is its own destination")
)

_NAMED_BEFORE = Condition(
    lambda actor, node: node in actor.graph.named_by(actor.id),
    lambda actor, node: Refusal(f"no earlier step of {actor} names {actor.name(node)}"),
    all_meeting=lambda actor: actor.graph.named_by(actor.id),
)

_IS_A_BOOK = Condition(
    lambda actor, node: actor.class_of(node) in _BOOKS,
    lambda actor, node: Refusal(f"{actor.name(node)} is not a {', '.join(_BOOKS[:-1])} or {_BOOKS[-1]}"),
)


def _faced_by_the_seat(actor: Someone) -> set[int]:
    graph = actor.graph
    return {node for seat in graph.seats_of(actor.id) for node in graph.targets(seat, "FACING")}


_AHEAD_OF_THE_SEAT = Condition(
    lambda actor, node: node in _faced_by_the_seat(actor),
    lambda actor, node: Refusal(f"the seat of {actor} does not face {actor.name(node)}"),
    all_meeting=_faced_by_the_seat,
)

# Unity runs these four verbs as one action. A seated character cannot turn, and Unity does not search for its object.
_LOOKING_VERBS = ("turn_to", "look_at", "point_at", "watch")
_TO_LOOK_STANDING = (CLOSE, NOT_SHUT_IN)
_TO_LOOK_SEATED = (_AHEAD_OF_THE_SEAT, _NAMED_BEFORE)

_NEEDS: dict[str, Sequence[Condition]] = {
    **dict.fromkeys(["walk", "run", "find"], (_NOT_HELD, _NOT_ITSELF)),
    **dict.fromkeys(["close", "switch_on", "switch_off"], (_NOT_HELD, FREE_HAND)),
    **dict.fromkeys(["put_back", "put_in"], (_NOT_ITSELF.of_second_object(),)),
    **dict.fromkeys(["sit", "stand_up", "drink"], ()),
    "open": (_NOT_HELD,),
    "grab": (has_property("GRABBABLE"),),
    "put_obj_back": (HELD,),
    "touch": (FREE_HAND, CLOSE, _NAMED_BEFORE),
    "read": (_IS_A_BOOK,),
}
UNITY_VERBS = frozenset({*_NEEDS, *_LOOKING_VERBS})


class Unity(Target):
    def knows(self, verb: str) -> bool:
        return verb in UNITY_VERBS

    def conditions(self, verb: str, actor: Someone) -> Sequence[Condition]:
        if verb in _LOOKING_VERBS:
            return _TO_LOOK_SEATED if actor.posture() else _TO_LOOK_STANDING
        if verb in _NEEDS:
            return _NEEDS[verb]
        return [never(f"Unity does not run [{SPELLING[verb]}]; only the graph simulator does")]

    def check(self, acts: Sequence[Act], graph: View) -> None:
        for act in acts:
            actor = Actor(graph, graph.characters[act.agent])
            try:
                check(self.conditions(act.verb, actor), actor, act.objects)
            except Refusal as refusal:
                if act.verb not in UNITY_VERBS:
                    raise
                reason = f"{refusal.reason}, which in Unity stops [{SPELLING[act.verb]}]"
                raise Refusal(reason, *refusal.unmet) from None
        handled = [act.objects[0] for act in acts if act.verb in _CONFLICTING_VERBS]
        for node in handled:
            if handled.count(node) > 1:
                raise Refusal(f"two characters handle {graph.names[node]} at once, and Unity lets only one of them")

    def remember(self, acts: Iterable[Act], draft: Draft) -> None:
        draft.add(NAMED, [(draft.characters[act.agent], node) for act in acts for node in act.objects])

    def spelled(self, line: str) -> str:
        """Every line names its character. [Put] is Unity's other word for [PutBack], and always means on top."""
        line = _PUT_BACK_GOES_INSIDE.sub("[Put]", line)
        return f"<char0> {line}" if line.startswith("[") else line


UNITY = Unity()


def as_unity_reads(line: str) -> str:
    """The line, with [PutIn] for each [PutBack] that Unity would run as one."""
    return _PUT_BACK_GOES_INSIDE.sub("[PutIn]", line)


def graph_only_steps(program: Sequence[NativeAction], graph: View) -> list[str]:
    """What the program uses that Unity never runs, such as `[Wash]`."""
    found = []
    for act in [act for line in program for act in acts_of(line, graph)]:
        if act.verb not in UNITY_VERBS:
            found.append(f"[{SPELLING[act.verb]}]")
        elif act.verb == "read" and (class_name := graph.nodes[act.objects[0]].class_name) not in _BOOKS:
            found.append(f"[Read] <{class_name}>")
    return list(dict.fromkeys(found))
