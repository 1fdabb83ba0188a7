"""Which goals to plan for, and which to give up without a search."""

from collections.abc import Collection

from groundplan.model.formula import FALSE, Formula, Then, all_of, conjuncts, is_ban, literals, nodes, rewrite, show
from groundplan.model.scene import Scene
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.words import INTERACTIONS, UNKNOWN_MECHANISMS


def goal_variants(scene: Scene[Mission], goal: Formula) -> list[Formula]:
    """If the goal includes the mission's own, it is tried first with the cautious goal in that one's place."""
    own, cautious = scene.state.goal, scene.state.cautious_goal
    if own is None or cautious is None or cautious == own or not set(conjuncts(own)) <= set(conjuncts(goal)):
        return [goal]
    others = [part for part in conjuncts(goal) if part not in conjuncts(own)]
    return [all_of([cautious, *others]), goal]


def banned_walk(goal: Formula, bannable: Collection[str] = INTERACTIONS) -> str | None:
    """Why a goal that bans a walk is given up. The simulator walks in more ways than the rules, so no proof holds."""
    for node in nodes(goal):
        if is_ban(node) and node.event[0] not in bannable:
            return f"{show(node)} cannot be planned for: only interactions can be avoided, not the walks between"
    return None


def unknown_mechanisms(scene: Scene[Mission], goal: Formula) -> str | None:
    """Why the goal is given up, if it needs something whose cause is not published."""
    reasons = [reason for part in conjuncts(goal) if (reason := _unknown_mechanism(part, scene.state))]
    return "; ".join(reasons) or None


def _unknown_mechanism(goal: Formula, mission: Mission) -> str | None:
    """The reason to give, if every way to the goal needs a fact whose cause is not published."""
    unmet = [leaf for leaf in literals(goal) if leaf.positive and leaf.fact not in mission.facts]
    unknown = [leaf for leaf in unmet if leaf.fact[0] in UNKNOWN_MECHANISMS]
    first_stage = goal.first if isinstance(goal, Then) else goal
    # Every way needs such a fact if the formula simplifies to false when they all stay false.
    if not unknown or rewrite(first_stage, lambda leaf: FALSE if leaf in unknown else leaf) != FALSE:
        return None
    causes = dict.fromkeys(UNKNOWN_MECHANISMS[leaf.fact[0]] for leaf in unknown)
    return f"no way to reach {show(first_stage, most=3)} is known: {', and '.join(causes)}"
