"""Plans a goal a part at a time, each from the state in which the simulator left the last.

Stages are planned one by one, so that a later one is not done early. A large goal is planned a few
placements at a time, because search alone does not scale to it.
"""

from collections.abc import Sequence
from dataclasses import replace

from groundplan.missions import Mission
from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula, Literal, Then, all_of, conjuncts, literals, nodes, once
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import AGENT
from groundplan.pddl.slicing import selector_for
from groundplan.planners.protocol import Limits, Planner
from groundplan.replay import Run
from groundplan.search import Attempt, find_plan, steps_of
from groundplan.settings import Settings
from groundplan.worlds.world import InfeasibleError

MOST_AT_ONCE = 6
PART_SIZE = 4


def find_plan_in_parts(
    mission: Mission, goal: Formula, rules: RuleSet, planner: Planner, settings: Settings, limits: Limits
) -> Attempt | None:
    """None if the goal is better planned whole, or if the parts do not add up to a plan."""
    if sum(1 for _ in literals(goal)) <= MOST_AT_ONCE and not any(map(_is_staged, nodes(goal))):
        return None
    selectors = (selector_for(mission.scene, rules, goal, liberties) for liberties in ((), rules.liberties))
    selection = next(filter(None, (selector.select(goal) for selector in selectors)), None)
    if selection is None:
        return None
    run = Run(replace(mission, goal=selection.goal), "builtin")
    if len(_undone(run)) <= MOST_AT_ONCE and not any(map(_is_staged, conjuncts(selection.goal))):
        return None
    plan: list[Action] = []
    # One round for each node is ample. More would mean that the parts undo each other.
    for count, _ in enumerate(nodes(selection.goal), 1):
        here = mission.at(run.simulator.snapshot())
        attempt = find_plan(here.scene, rules, _next_part(run), planner, settings, limits)
        if attempt.status != "solved" or not _runs(run, here, attempt.plan, rules):
            return None
        plan += attempt.plan
        if run.progress.is_met():
            return Attempt(
                "solved", f"{attempt.planner}, in {count} parts" if count > 1 else attempt.planner, tuple(plan)
            )
    return None


def _next_part(run: Run) -> Formula:
    parts = conjuncts(run.progress.remaining())
    bans = [part for part in parts if isinstance(part, Did) and not part.positive]
    for part in parts:
        if isinstance(part, Then) and _is_staged(part):
            return all_of([once(part.first), *bans])
    undone = sorted(_undone(run), key=_by_destination)
    if len(undone) > PART_SIZE:
        return all_of([*undone[:PART_SIZE], *bans])
    if sum(map(_is_placement, parts)) <= MOST_AT_ONCE:
        return all_of(parts)
    # What is in place already stays out of the slice, where no action can reach it.
    return all_of([*(part for part in parts if not _is_placement(part)), *undone])


def _is_staged(goal: Formula) -> bool:
    return isinstance(goal, Then) and any(literals(goal.rest))


def _undone(run: Run) -> list[Formula]:
    def is_met(part: Formula) -> bool:
        return isinstance(part, Literal) and run.simulator.holds(part.fact) == part.positive

    return [part for part in conjuncts(run.progress.remaining()) if _is_placement(part) and not is_met(part)]


def _is_placement(part: Formula) -> bool:
    """A relation between two objects mostly lasts. The agent's own state, and doors, are best left for the end."""
    return any(len(leaf.fact) > 2 and AGENT not in leaf.fact for leaf in literals(part))


def _by_destination(part: Formula) -> Fact:
    return next(literals(part)).fact[::-1]


def _runs(run: Run, here: Mission, plan: Sequence[Action], rules: RuleSet) -> bool:
    try:
        program = here.world.translate([step.events for step in steps_of(plan, rules)], here.scene)
    except InfeasibleError:
        return False
    return all(run.step(action).ok for group in program for action in group)
