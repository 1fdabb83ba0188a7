"""Proves that a goal cannot be reached.

The proof is a goal selection that fails: a fact has no relaxed plan, or every choice needs two facts that exclude each
other. `relevance` and `selection` say why each of those is sound. It is a proof for the simulator, and not only for
one task, under three conditions:

1. It is made on the whole scene, and not on a slice.
2. Every relaxation is granted, so that no preference stands in the way.
3. The rules' requirements are no stricter than the simulator, apart from what they declare `unknown`.

If a search was cut short or met an unknown mechanism, nothing is proved. A fact with no relaxed plan is then reported
as `gave_up`, and a conflict is not reported, so that widening goes on.

Two other places answer `unsolvable`. `planning.widening` does when a search exhausts a task that `slicing.whole` marks
as exhaustive. `planning.agents.coordination` does when this proof holds for every agent in question.
"""

from typing import Any

from groundplan.model.formula import (
    And,
    Formula,
    show,
)
from groundplan.model.results import Status
from groundplan.model.rule import RuleSet
from groundplan.model.scene import Scene
from groundplan.passes.explanation import why_unreachable
from groundplan.passes.selection import selector_for


def find_obstacle(scene: Scene[Any], rules: RuleSet, goal: Formula) -> tuple[Status, str] | None:
    """The status and the reason to answer with. None if nothing is seen to stand in the way."""
    selector = selector_for(scene, rules, goal, rules.relaxations)
    if selector.select(goal) is not None:
        return None
    doubt, conflict = selector.doubt, selector.conflict
    if selector.relaxed_plan(goal) is None:
        reason = why_unreachable(selector, goal, doubt)
    elif conflict and not doubt:
        pair = And((conflict.first, conflict.second))
        together = "along with the rest of the goal" if selector.select(pair) else "at once"
        reason = f"{show(pair)} cannot both hold {together}: {conflict.because}"
    else:
        return None
    return "gave_up" if doubt else "unsolvable", reason
