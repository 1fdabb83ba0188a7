"""Notices a goal that holds at the start only because a class was read as "some instance".

`not open(door)` is met if any one door is shut, and its writer may have meant all of them. No plan is then needed, and
the empty one would look like success.
"""

from collections.abc import Mapping

from groundplan.goals.progress import Holds, is_met
from groundplan.model.formula import Formula, Or, literals, negate, nodes, show, substitute, terms
from groundplan.model.scene import AGENT


def lucky_choice(goal: Formula, holds: Holds, classes: Mapping[str, str]) -> str | None:
    """A warning, if the goal holds in this state and would not with another instance of some class."""
    if not is_met(goal, holds):
        return None

    def in_classes(formula: Formula) -> Formula:
        return substitute(formula, {name: classes[name] for name in terms(formula) if name != AGENT})

    for choice in (node for node in nodes(goal) if isinstance(node, Or)):
        # The alternatives that one class expands to all read the same once their objects are named by class.
        met = {in_classes(part) for part in choice.parts if is_met(part, holds)}
        for part in choice.parts:
            if in_classes(part) in met and not is_met(part, holds):
                unmet = next((leaf for leaf in literals(part) if holds(leaf.fact) != leaf.positive), None)
                if unmet is not None:
                    every = (
                        f"all({show(in_classes(unmet))})"
                        if unmet.positive
                        else f"none({show(in_classes(negate(unmet)))})"
                    )
                    return (
                        f"the goal holds at the start, because a class stands for any one of its instances, "
                        f"although {show(negate(unmet))}; to cover every instance, write {every}"
                    )
    return None
