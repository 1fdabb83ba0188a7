"""Goal serialization: plan a goal a part at a time, each from the state in which the simulator left the last.

Three kinds of goal are planned this way.

- A large goal goes a few placements at a time, because search alone does not scale to it.
- Stages (`A then B`) go one by one, so that a later one is not done early.
- Latched goals (`once(A)`) cannot undo each other, so they go in batches. One that takes long work on several things
  goes a thing at a time. Each then has a slice of its own, with whatever a machine uses up for it.

What is met already stays out of later parts, which keeps their slices small. A part whose plan would undo it is planned
again, with that in its goal. Serialization is still incomplete: when the parts do not add up, the caller plans the goal
whole. It relies on the simulator to say what is left after each part, so it cannot lose track of the goal.
"""

from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
from typing import TypeGuard

from groundplan.goals.progress import is_met
from groundplan.instances.instance import Instance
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
    has_history,
    is_ban,
    literals,
    nodes,
    subjects,
    terms,
)
from groundplan.model.rule import Action, RuleSet
from groundplan.model.scene import AGENT
from groundplan.passes.choosing import quick_choice
from groundplan.passes.relevance import NOTHING, RelaxedPlan
from groundplan.passes.selection import Selection, Selector, selector_for
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.widening import Attempt, WideningSearch
from groundplan.runtime.budget import BudgetExceededError
from groundplan.validation.replay import Run
from groundplan.worlds.world import InfeasibleError

MOST_AT_ONCE = 6
"""A goal of up to this size is planned whole. A placement has size 1."""
PART_SIZE = 4
_SIZE_OF_DID = 3
"""An action often needs a thing in hand, and then the hand to be freed again."""
MOST_LATCHED_STEPS = 8
"""Latched goals are planned together while their relaxed plan is no longer than this."""


def solve_in_parts(instance: Instance, goal: Formula, search: WideningSearch) -> Attempt | None:
    """None if the goal is better planned whole, or if the parts do not add up to a plan."""
    # Another planner, a shortest plan and the whole scene are each asked for in order to see one whole task solved.
    if search.planner.name != "auto" or search.settings.optimal or search.settings.whole_scene:
        return None
    try:
        if any(map(_is_latched, conjuncts(goal))):
            return _solve_latched(instance, goal, search)
        if any(map(_is_staged, nodes(goal))) or _size(goal) > MOST_AT_ONCE:
            return _solve_large_or_staged(instance, goal, search)
    except BudgetExceededError:
        pass  # the search for the whole goal will say so
    return None


class _PlanSoFar:
    """The plans of the parts that are done, and a run of the simulator through them."""

    def __init__(self, instance: Instance, goal: Formula, search: WideningSearch) -> None:
        self._instance, self._rules = instance, search.rules
        self.run = Run(instance.toward(goal), "builtin")
        self.parts = 0
        self._plan: list[Action] = []

    def here(self) -> Instance:
        return self._instance.at(self.run.simulator.snapshot()) if self.parts else self._instance

    def extend(self, here: Instance, attempt: Attempt) -> bool:
        """Whether the attempt has a plan, and the simulator has run it."""
        self.append(attempt)
        return self._play(self.run, here, attempt)

    def append(self, attempt: Attempt) -> None:
        """Without running it, which will do for the last part."""
        self._plan += attempt.plan
        self.parts += 1

    def spoilt_by(self, here: Instance, attempt: Attempt, kept: Sequence[Formula]) -> list[Formula]:
        """Those of these facts that are met now, and that the attempt's plan would undo by handling their objects."""
        handled = {name for action in attempt.plan for name in action[1:]}
        at_risk = [part for part in kept if not handled.isdisjoint(subjects(part)) and _holds(part, self.run)]
        if not at_risk or not self._play(trial := self.run.fork(), here, attempt):
            return []
        return [part for part in at_risk if not _holds(part, trial)]

    def would_undo(self, here: Instance, attempt: Attempt, kept: Formula) -> bool:
        """Whether the attempt has a plan, after which these facts do not hold."""
        trial = self.run.fork()
        return kept != TRUE and self._play(trial, here, attempt) and not is_met(kept, trial.simulator.holds)

    def _play(self, run: Run, here: Instance, attempt: Attempt) -> bool:
        if attempt.status != "solved":
            return False
        try:
            program = program_of(here, steps_of(attempt.plan, self._rules))
        except InfeasibleError:
            return False
        return all(outcome.ok for outcome in run.play(program.actions).outcomes)

    def finished(self, last: Attempt) -> Attempt:
        planner = f"{last.planner}, in {self.parts} parts" if self.parts > 1 else last.planner
        return Attempt("solved", planner, tuple(self._plan), run=self.run)


def _solve_large_or_staged(instance: Instance, goal: Formula, search: WideningSearch) -> Attempt | None:
    if (chosen := _with_choices_settled(instance, goal, search.rules)) is None:
        return None
    so_far = _PlanSoFar(instance, chosen, search)
    if not any(map(_is_staged, conjuncts(chosen))) and sum(map(_size, _undone(so_far.run))) <= MOST_AT_ONCE:
        return None
    # One round for each node of the goal is ample. More would mean that the parts undo each other.
    for _ in nodes(chosen):
        here, left = so_far.here(), so_far.run.progress.remaining()
        part, kept = _next_part(left, so_far.run)
        attempt = search.solve(here.scene, part)
        if part == left:  # there is no next part, so no need to see where this one leads
            so_far.append(attempt)
            return so_far.finished(attempt) if attempt.status == "solved" else None
        if spoilt := so_far.spoilt_by(here, attempt, kept):
            careful = search.solve(here.scene, all_of([part, *spoilt]))
            attempt = careful if careful.status == "solved" else attempt
        if not so_far.extend(here, attempt):
            return None
        if so_far.run.progress.is_met():
            return so_far.finished(attempt)
    return None


def _with_choices_settled(instance: Instance, goal: Formula, rules: RuleSet) -> Formula | None:
    """A choice that may reach across parts is settled first, or each part might choose another instance.

    One within a small stage is left to that stage. None if the choices cannot be settled.
    """
    if max(map(_size, _stages(goal))) <= MOST_AT_ONCE:
        choices = [node for node in nodes(goal) if isinstance(node, Or | AtLeast)]
        if not any(map(has_history, choices)):
            return goal
        if chosen := quick_choice(instance.scene, rules, goal):
            return chosen
    # A large goal is worth the search that also finds out early if it contradicts itself.
    selected = _select(instance, goal, rules)
    return selected and selected[0].goal


def _select(instance: Instance, goal: Formula, rules: RuleSet) -> tuple[Selection, Selector] | None:
    """Within the preferences if that is possible."""
    for relaxations in (), rules.relaxations:
        selector = selector_for(instance.scene, rules, goal, relaxations)
        if selection := selector.select(goal):
            return selection, selector
    return None


def _next_part(left: Formula, run: Run) -> tuple[Formula, list[Formula]]:
    """The goal to plan for next, and the other conjuncts that its plan should not undo."""
    parts = conjuncts(left)
    bans = [part for part in parts if is_ban(part)]
    placements = list(filter(_thing_placed, parts))
    for part in parts:
        if isinstance(part, Then) and _is_staged(part):
            return all_of([part.first, *bans]), placements
    # Things that go to one place are taken together, since they can share a trip. All that the goal says of where
    # one thing is belongs in one part, or meeting one fact would undo another.
    undone = sorted(_undone(run), key=_by_destination)
    by_thing: dict[object, list[Formula]] = {}
    for part in undone:
        by_thing.setdefault(_thing_placed(part) or part, []).append(part)
    sizes = [max(map(_size, group)) for group in by_thing.values()]
    if len(sizes) > 1 and sum(sizes) > PART_SIZE:
        fitting = max(1, sum(total <= PART_SIZE for total in accumulate(sizes)))
        things = list(by_thing)[:fitting]
        in_place = [part for part in parts if _thing_placed(part) in things]
        return all_of([*(part for thing in things for part in by_thing[thing]), *in_place, *bans]), placements
    settled = _settled(parts, run)
    return all_of([part for part in parts if part not in settled]), list(settled)


def _settled(parts: Sequence[Formula], run: Run) -> Collection[Formula]:
    """The facts that hold, of objects on which there is no more to do. They need not be in the last part's slice."""
    about_agent = run.instance.world.vocabulary.about_agent
    met = dict.fromkeys(part for part in parts if _holds(part, run))
    busy = {AGENT, *(name for part in parts if part not in met for name in terms(part))}

    def is_settled(leaf: Literal) -> bool:
        return len(leaf.fact) > 1 and leaf.fact[1] not in busy and leaf.fact[0] not in about_agent

    return {part: None for part in met if all(map(is_settled, literals(part)))}


def _solve_latched(instance: Instance, goal: Formula, search: WideningSearch) -> Attempt | None:
    """The latched goals in batches, then the rest. A batch that an earlier one spoilt is moved to the front."""
    scene, rules = instance.scene, search.rules
    estimates: dict[Formula, RelaxedPlan | None] = {}
    if sum(map(_is_latched, conjuncts(goal))) > 1:
        selector = selector_for(scene, rules, goal, ())
        estimates = {part: selector.relaxed_plan(part) for part in conjuncts(goal)}
    if None in estimates.values() and selector_for(scene, rules, goal, rules.relaxations).relaxed_plan(goal) is None:
        return None
    bans = [part for part in conjuncts(goal) if is_ban(part)]
    urgent: list[Then] = []
    so_far, restarts = _PlanSoFar(instance, goal, search), len(conjuncts(goal))
    while True:
        here, left, is_first = so_far.here(), so_far.run.progress.remaining(), so_far.parts == 0
        if batch := _next_batch([part for part in conjuncts(left) if _is_latched(part)], urgent, estimates):
            hardest = all_of([batch[0].first, *bans])
            attempt = _solve_by_thing(here, hardest, search) or search.solve(here.scene, all_of([*batch, *bans]))
        else:
            in_parts = solve_in_parts(here, left, search) or _solve_by_thing(here, left, search)
            attempt = in_parts or search.solve(here.scene, left)
        if so_far.extend(here, attempt):
            if so_far.run.progress.is_met():
                return so_far.finished(attempt)
            if so_far.run.progress.remaining() == left:
                return None
        elif is_first and attempt.status != "solved":
            # The goal implies each of its conjuncts, so a proof against one, from the start, is a proof against it.
            return attempt
        elif batch and restarts and not is_first:
            urgent = [*batch, *urgent]
            so_far, restarts = _PlanSoFar(instance, goal, search), restarts - 1
        else:
            return None


def _solve_by_thing(instance: Instance, goal: Formula, search: WideningSearch) -> Attempt | None:
    """For facts that must hold at one moment. None if they are better planned together, or the parts do not add up."""
    if not (shares := _shares_of_things(instance, goal, search.rules)):
        return None
    bans = [part for part in conjuncts(goal) if is_ban(part)]
    so_far = _PlanSoFar(instance, all_of([*shares.values(), *bans]), search)
    done: dict[str, Formula] = {}
    for thing, share in shares.items():
        here, part = so_far.here(), all_of([share, *bans])
        attempt = search.solve(here.scene, part)
        if so_far.would_undo(here, attempt, all_of(done.values())):
            # It takes from a thing that is done, as by pouring out a mug. Do without that, or else make up for it.
            verbs = _verbs_used_on(done, attempt, search.rules)
            hands_off = [Did((verb, name), positive=False) for verb in verbs for name in done]
            attempt = search.solve(here.scene, all_of([part, *hands_off])) if verbs else attempt
            if attempt.status != "solved" or so_far.would_undo(here, attempt, all_of(done.values())):
                attempt = search.solve(here.scene, all_of([part, *done.values()]))
        if not so_far.extend(here, attempt):
            return None
        done[thing] = share
    return so_far.finished(attempt) if so_far.run.progress.is_met() else None


def _verbs_used_on(things: Collection[str], attempt: Attempt, rules: RuleSet) -> list[str]:
    events = [event for step in steps_of(attempt.plan, rules) for event in step.events]
    return sorted({event[0] for event in events if len(event) > 1 and event[1] in things})


def _shares_of_things(instance: Instance, goal: Formula, rules: RuleSet) -> dict[str, Formula]:
    """What the goal says of each thing, in the order to plan them. Empty if that is little work, or on one thing.

    Products come first, in the order in which they are made. Then come the others, hardest first, so that what is
    quickly done and easily undone, such as taking a thing in hand, is left for the end.
    """
    if len({leaf.fact[1:2] for leaf in literals(goal)}) < 2 or not (selected := _select(instance, goal, rules)):
        return {}
    selection, selector = selected
    by_thing: dict[str, list[Formula]] = {}
    for part in conjuncts(selection.goal):
        if isinstance(part, Literal) and len(part.fact) > 1:
            by_thing.setdefault(part.fact[1], []).append(part)
        elif not is_ban(part):
            return {}
    steps = {thing: len(selector.relaxed_plan(all_of(parts)) or NOTHING) for thing, parts in by_thing.items()}
    if len(selection.plan) <= MOST_LATCHED_STEPS or sum(map(bool, steps.values())) < 2:
        return {}
    products = [name for name in instance.world.absent(instance.scene) if name in by_thing]
    others = sorted((thing for thing in by_thing if thing not in products), key=lambda thing: -steps[thing])
    return {thing: all_of(by_thing[thing]) for thing in (*products, *others)}


def _next_batch(
    latched: Sequence[Then], urgent: Sequence[Then], estimates: Mapping[Formula, RelaxedPlan | None]
) -> list[Then]:
    """The hardest latched goal, whose plan may meet others on its way, and those that add little to it."""
    plans = {part: plan for part in latched if (plan := estimates.get(part)) is not None}
    if alone := [part for part in urgent if part in latched] or [part for part in latched if part not in plans]:
        return alone[:1]
    batch: list[Then] = []
    steps = NOTHING
    for part in sorted(latched, key=lambda part: -len(plans[part])):
        if not batch or len(steps | plans[part]) <= max(MOST_LATCHED_STEPS, len(steps)):
            batch.append(part)
            steps |= plans[part]
    return batch


def _is_latched(goal: Formula) -> TypeGuard[Then]:
    return isinstance(goal, Then) and goal.rest == TRUE


def _is_staged(goal: Formula) -> bool:
    return isinstance(goal, Then) and bool(literals(goal.rest))


def _stages(goal: Formula) -> list[Formula]:
    return [goal.first, *_stages(goal.rest)] if isinstance(goal, Then) else [goal]


def _undone(run: Run) -> list[Formula]:
    return [part for part in conjuncts(run.progress.remaining()) if _size(part) and not _holds(part, run)]


def _holds(part: Formula, run: Run) -> bool:
    """Whether it speaks only of the present, and is met."""
    return (type(part) is Literal or not has_history(part)) and is_met(part, run.simulator.holds)


def _size(goal: Formula) -> int:
    """How much work the goal may take, counting only what stays done: actions, and relations between two objects.

    The agent's own state, and doors, change with every part. They have no size, and are left for the last one.
    """
    if isinstance(goal, Literal):
        return int(len(goal.fact) > 2 and AGENT not in goal.fact)
    match goal:
        case And(parts):
            return sum(map(_size, parts))
        case Or(parts):
            return max(map(_size, parts), default=0)
        case AtLeast(count, parts):
            return count * max(map(_size, parts), default=0)
        case Then(first, rest):
            return _size(first) + _size(rest)
        case Did(_, positive=True):
            return _SIZE_OF_DID
    return 0


def _thing_placed(part: Formula) -> str | None:
    return part.fact[1] if isinstance(part, Literal) and _size(part) else None


def _by_destination(part: Formula) -> Fact:
    return next((leaf.fact[::-1] for leaf in literals(part)), ())
