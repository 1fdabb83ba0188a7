"""A quick test of whether the atoms of a goal can hold at one moment. It decides what the cautious goal asks for.

One alternative is chosen from each conjunct, and the literals so chosen are checked for a fact with its negation, a
mutex pair, or an overfull receptacle. The test is a heuristic. A wrong answer cannot make a plan invalid, since the
cautious goal implies the plain one either way.
"""

from itertools import combinations, islice, product

from groundplan.model.formula import Formula, Literal, Or, all_of, conjuncts
from groundplan.worlds.arena.sim.tables import accepts, has_room
from groundplan.worlds.arena.sim.words import MOODS

_MAX_CHOICES = 256
_MUTEX_GROUPS = [{"hot", "cold"}, {"holding", "inside"}, {"colored"}, {"filled_with"}, set(MOODS)]
"""Groups of words of which an object can have only one fact."""


def is_contradictory(formula: Formula) -> bool:
    if isinstance(formula, Or):
        return all(map(is_contradictory, formula.parts))
    alternatives = [part.parts if isinstance(part, Or) else (part,) for part in conjuncts(formula)]
    return all(_has_clash(all_of(choice)) for choice in islice(product(*alternatives), _MAX_CHOICES))


def _has_clash(conjunction: Formula) -> bool:
    leaves = [part for part in conjuncts(conjunction) if isinstance(part, Literal)]
    facts = [leaf.fact for leaf in leaves if leaf.positive]
    if any(leaf.fact in facts for leaf in leaves if not leaf.positive):
        return True
    for one, other in combinations(facts, 2):
        words = {one[0], other[0]}
        is_mutex = one[1] == other[1] and any(words <= group for group in _MUTEX_GROUPS)
        if is_mutex or words == {"holding"}:  # the robot has one hand
            return True
    placed = [fact[1:] for fact in facts if fact[0] == "inside"]
    for item, holder in placed:
        others = [name for name, place in placed if place == holder and name != item]
        if accepts(holder, item) and not has_room(holder, others, item):
            return True
    return False
