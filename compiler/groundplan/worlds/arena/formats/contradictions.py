"""A quick test of whether the atoms of a goal can hold at one moment. It decides what the cautious goal asks for.

A depth-first search chooses one alternative from each disjunction. It backtracks when the literals so chosen have a
fact with its negation, a mutex pair, or an overfull receptacle. A goal is called contradictory only if the search
has refuted every choice, so one that is too large to decide is taken to be satisfiable.
"""

from collections.abc import Sequence
from itertools import combinations

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, Literal, Or, all_of, conjuncts
from groundplan.worlds.arena.sim.tables import accepts, has_room, object_types, type_of
from groundplan.worlds.arena.sim.words import MOODS

_MAX_NODES = 1000
_MUTEX_GROUPS = [{"hot", "cold"}, {"holding", "inside"}, {"colored"}, {"filled_with"}, set(MOODS)]
"""Groups of words of which an object can have only one fact."""


def is_contradictory(formula: Formula) -> bool:
    unrefuted = [formula]
    for _ in range(_MAX_NODES):
        parts = conjuncts(unrefuted.pop())
        if not _has_clash([part for part in parts if isinstance(part, Literal)]):
            choices = [part for part in parts if isinstance(part, Or)]
            if not choices:
                return False
            narrowest = min(choices, key=lambda choice: len(choice.parts))
            others = [part for part in parts if part != narrowest]
            unrefuted += [all_of([*others, alternative]) for alternative in narrowest.parts]
        if not unrefuted:
            return True
    return False


def _has_clash(leaves: Sequence[Literal]) -> bool:
    facts = [leaf.fact for leaf in leaves if leaf.positive]
    if any(leaf.fact in facts for leaf in leaves if not leaf.positive):
        return True
    if any(_are_mutex(one, other) for one, other in combinations(facts, 2)):
        return True
    placed = [fact[1:] for fact in facts if fact[0] == "inside"]
    for item, holder in placed:
        others = [name for name, place in placed if place == holder and name != item]
        if accepts(holder, item) and not has_room(holder, others, item):
            return True
    return False


def _are_mutex(one: Fact, other: Fact) -> bool:
    words = {one[0], other[0]}
    if words == {"holding"}:  # the robot has one hand
        return True
    if one[1] != other[1]:
        return False
    if words == {"colored"} and (kind := type_of(one[1])):  # a type may have several colours
        return not {one[2], other[2]} <= set(object_types()[kind].colors)
    return any(words <= group for group in _MUTEX_GROUPS)
