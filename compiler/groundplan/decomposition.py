"""Plans a goal a part at a time, each from the state in which the simulator left the last.

Stages are planned one by one, so that a later one is not done early. A large goal is planned a few
placements at a time, because search alone does not scale to it. Goals that latch cannot undo each other,
so they too are planned a few at a time.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from groundplan.missions import Mission
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    TRUE,
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    Or,
    Then,
    all_of,
    conjuncts,
    is_ban,
    literals,
    nodes,
    once,
)
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import AGENT
from groundplan.pddl.regression import NOTHING, Support
from groundplan.pddl.slicing import selector_for
from groundplan.planners.protocol import Limits, Planner
from groundplan.replay import Run
from groundplan.search import Attempt, find_plan, steps_of
from groundplan.settings import Settings
from groundplan.vouching import program_of
from groundplan.worlds.world import InfeasibleError

MOST_AT_ONCE = 6
PART_SIZE = 4
_BURDEN_OF_DID = 3
"""Against 1 for a placement. An action often needs a thing in hand, and then the hand to be freed again."""
MOST_LATCHED_STEPS = 8
"""Latched goals are planned together while a plan that ignores deletes is no longer than this."""


def find_plan_in_parts(
    mission: Mission, goal: Formula, rules: RuleSet, planner: Planner, settings: Settings, limits: Limits
) -> Attempt | None:
    """None if the goal is better planned whole, or if the parts do not add up to a plan."""
    if len(conjuncts(goal)) > 1 and any(map(_is_latched, conjuncts(goal))):
        return _plan_latched(mission, goal, rules, planner, settings, limits)
    if _burden(goal) <= MOST_AT_ONCE and not any(map(_is_staged, nodes(goal))):
        return None
    selectors = (selector_for(mission.scene, rules, goal, liberties) for liberties in ((), rules.liberties))
    selection = next(filter(None, (selector.select(goal) for selector in selectors)), None)
    if selection is None:
        return None
    run = Run(replace(mission, goal=selection.goal), "builtin")
    if sum(map(_burden, _undone(run))) <= MOST_AT_ONCE and not any(map(_is_staged, conjuncts(selection.goal))):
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
            return Attempt("solved", _name(attempt, count), tuple(plan))
    return None


def _plan_latched(
    mission: Mission, goal: Formula, rules: RuleSet, planner: Planner, settings: Settings, limits: Limits
) -> Attempt | None:
    """The latched goals in batches, then the rest. A batch that an earlier one spoilt is moved to the front."""
    selector = selector_for(mission.scene, rules, goal, ())
    supports = {part: selector.estimate(part) for part in conjuncts(goal)}
    if None in supports.values() and selector_for(mission.scene, rules, goal, rules.liberties).estimate(goal) is None:
        return None
    bans = [part for part in conjuncts(goal) if is_ban(part)]
    urgent: list[Formula] = []
    run, plan, count = Run(replace(mission, goal=goal), "builtin"), list[Action](), 0
    restarts = len(conjuncts(goal))
    while True:
        here, left = mission.at(run.simulator.snapshot()), run.progress.remaining()
        batch = _next_batch([part for part in conjuncts(left) if _is_latched(part)], urgent, supports)
        part = all_of([*batch, *bans]) if batch else left
        in_parts = None if batch else find_plan_in_parts(here, part, rules, planner, settings, limits)
        attempt = in_parts or find_plan(here.scene, rules, part, planner, settings, limits)
        if attempt.status == "solved" and _runs(run, here, attempt.plan, rules):
            plan, count = [*plan, *attempt.plan], count + 1
            if run.progress.is_met():
                return Attempt("solved", _name(attempt, count), tuple(plan))
            if run.progress.remaining() == left:
                return None
        elif not count and attempt.status != "solved":
            return attempt  # what stops a part of the goal at the start stops the whole
        elif batch and count and restarts:
            urgent, restarts = [*batch, *urgent], restarts - 1
            run, plan, count = Run(replace(mission, goal=goal), "builtin"), [], 0
        else:
            return None


def _next_batch(
    latched: Sequence[Formula], urgent: Sequence[Formula], estimates: Mapping[Formula, Support | None]
) -> list[Formula]:
    """The hardest latched goal, whose plan may meet others on its way, and those that add little to it."""
    supports = {part: support for part in latched if (support := estimates.get(part)) is not None}
    if alone := [part for part in urgent if part in latched] or [part for part in latched if part not in supports]:
        return alone[:1]
    batch: list[Formula] = []
    steps = NOTHING
    for part in sorted(latched, key=lambda part: -len(supports[part])):
        if not batch or len(steps | supports[part]) <= max(MOST_LATCHED_STEPS, len(steps)):
            batch.append(part)
            steps |= supports[part]
    return batch


def _is_latched(goal: Formula) -> bool:
    return isinstance(goal, Then) and goal.rest == TRUE


def _name(last: Attempt, count: int) -> str | None:
    return f"{last.planner}, in {count} parts" if count > 1 else last.planner


def _next_part(run: Run) -> Formula:
    parts = conjuncts(run.progress.remaining())
    bans = [part for part in parts if is_ban(part)]
    for part in parts:
        if isinstance(part, Then) and _is_staged(part):
            return all_of([once(part.first), *bans])
    undone = sorted(_undone(run), key=_by_destination)
    if sum(map(_burden, undone)) > PART_SIZE and undone[1:]:
        count = sum(total <= PART_SIZE for total in accumulate(map(_burden, undone)))
        return all_of([*undone[: count or 1], *bans])
    if sum(map(_burden, parts)) <= MOST_AT_ONCE:
        return all_of(parts)
    # What is in place already stays out of the slice, where no action can reach it.
    return all_of([*(part for part in parts if not _burden(part)), *undone])


def _is_staged(goal: Formula) -> bool:
    return isinstance(goal, Then) and any(literals(goal.rest))


def _undone(run: Run) -> list[Formula]:
    def is_met(part: Formula) -> bool:
        return isinstance(part, Literal) and run.simulator.holds(part.fact) == part.positive

    return [part for part in conjuncts(run.progress.remaining()) if _burden(part) and not is_met(part)]


def _burden(goal: Formula) -> int:
    """The most lasting work that a selection of the goal can hold.

    An action done and a relation between two objects last. The agent's own state, and doors, are left for the end.
    """
    match goal:
        case And(parts):
            return sum(map(_burden, parts))
        case Or(parts) | AtLeast(_, parts):
            return max(map(_burden, parts), default=0) * (goal.count if isinstance(goal, AtLeast) else 1)
        case Then(first, rest):
            return _burden(first) + _burden(rest)
        case Did(_, positive):
            return _BURDEN_OF_DID * positive
    return any(len(leaf.fact) > 2 and AGENT not in leaf.fact for leaf in literals(goal))


def _by_destination(part: Formula) -> Fact:
    return next((leaf.fact[::-1] for leaf in literals(part)), ())


def _runs(run: Run, here: Mission, plan: Sequence[Action], rules: RuleSet) -> bool:
    try:
        program = program_of(here, steps_of(plan, rules))
    except InfeasibleError:
        return False
    return all(run.step(action).ok for group in program for action in group)
