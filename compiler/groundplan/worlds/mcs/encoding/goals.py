"""Which goals are planned for, and what has to be added to one."""

from groundplan.goals.progress import is_met
from groundplan.model.facts import show_fact
from groundplan.model.formula import Did, Formula, all_of, literals, nodes
from groundplan.worlds.mcs.encoding.facts import SceneEncoding

DIRECTIONS: dict[str, int] = {
    "wait": 0,
    "enter": 1,
    "approach": 2,
    "go_to": 2,
    "leave": 2,
    "stay_near": 1,
    "stay_clear": 1,
    "aim_on": 2,
    "aim_inside": 2,
    "aim_next_to": 2,
    "aim_on_top_of": 2,
    "aim_alone": 1,
}
"""What rules emit for the path finder, since MCS has no action that goes anywhere. The simulator knows none."""

_BY_DISTANCE = ("near", "next_to", "on_top_of")


def unsupported(encoding: SceneEncoding, goal: Formula) -> str | None:
    """Why the goal is not planned for, if it is not."""
    state = encoding.start
    if state.setup.goal.watch_only:
        return state.setup.goal.reason
    if state.history.over:
        return f"the scene is over: {state.history.over}"
    for node in nodes(goal):
        if isinstance(node, Did) and node.positive and node.event[0] in DIRECTIONS:
            return f"{node.event[0]} only directs the path finder: no MCS action does it"
    wanted = dict.fromkeys((leaf.fact, leaf.positive) for leaf in literals(goal))
    for fact, positive in wanted:
        if fact[0] in _BY_DISTANCE and (fact, not positive) in wanted:
            return f"the goal asks for {show_fact(fact)} and for its opposite: plan one stage at a time"
        if fact[0] not in ("holding", "near") and (moving := sorted(encoding.still_scripted.intersection(fact))):
            return f"the scene's script does not let {moving[0]} come to rest, so {show_fact(fact)} is not planned"
    return None


def goal_variants(encoding: SceneEncoding, goal: Formula) -> list[Formula]:
    """A goal that the opening meets by itself is first tried with a `wait` step added.

    The rules start where the opening ends, so they would give the empty plan. That has no step to carry the opening's
    actions into the program.
    """
    if encoding.opening.actions and is_met(goal, encoding.opening.state.holds):
        return [all_of([goal, Did(("wait",))]), goal]
    return [goal]
