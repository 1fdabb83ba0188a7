"""`plan --plans K`: several programs for one goal, which differ in something that a person would notice.

Two programs are *alike* if they change the same objects in the same combinations, and meet the goal's parts in the same
order. So running for walking, or another route, makes no new program. Nor does doing all that another does, and more.
A part counts as met when it last comes true, so meeting it early only to undo it makes no new order.

The search forbids what it has seen, as top-k planners do (Katz et al., 2018). A program has a child for each thing that
it does, whose goal bans that event. It also has one for each two parts of the goal that it meets in a row, whose goal
asks for the second before the first. A child's goal implies its parent's, so it tends to be no shorter, and the
shortest program is expanded first. A child may not waive a preference that the first program kept.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from msgspec.structs import replace as amend

from groundplan.instances.instance import Instance
from groundplan.model.facts import Fact
from groundplan.model.formula import Did, Formula, Literal, all_of, negate, nodes, once
from groundplan.model.program import Outcome
from groundplan.model.results import Result
from groundplan.model.scene import AGENT
from groundplan.options import Settings
from groundplan.planning.pipeline import Answer
from groundplan.planning.policy import QUICK_SLICES, Policy
from groundplan.planning.solving import for_users, plan_within_budget
from groundplan.runtime.budget import current_budget
from groundplan.validation.replay import Run

_SEARCHES_PER_PLAN = 16
_CHILD = Policy(most_slices=QUICK_SLICES)
_BEARINGS = ("near", "facing", "next_to")
"""Goal words that a mere walk or turn changes."""


@dataclass(frozen=True)
class _Found:
    result: Result
    constraints: frozenset[Formula]
    """What its goal asked besides the user's."""
    events: tuple[Fact, ...]
    """Those that a person would notice, in order."""
    deeds: frozenset[tuple[str, ...]]
    """For each such event, its objects."""
    order: tuple[Formula, ...]
    """The parts of the goal that it brings about, in the order in which it does."""

    @property
    def length(self) -> int:
        return len(self.result.actions or ())

    def is_like(self, other: "_Found") -> bool:
        """Whether this does all that the other does, in the other's order."""
        return self.deeds >= other.deeds and tuple(part for part in self.order if part in other.order) == other.order

    def children(self) -> Iterator[frozenset[Formula]]:
        for event in dict.fromkeys(self.events):
            yield self.constraints | {Did(event, positive=False)}
        for first, second in pairwise(self.order):
            # A negated `did` would speak of the whole program, and not of that moment.
            yield self.constraints | {once(all_of([second, negate(first)]) if isinstance(first, Literal) else second)}


def plan_alternatives(instance: Instance, settings: Settings, count: int) -> list[Result]:
    """Up to `count` programs, shortest first. With no plan, the one result that says why. One time limit covers all."""
    with settings.budget().in_force():
        first = plan_within_budget(instance, settings)
        if not first.result.actions:
            return [for_users(first.result)]
        best = _analysed(first.result, frozenset(), instance)
        found, unexpanded, tried = [best], [best], {best.constraints}
        while unexpanded and not _has_enough(_distinct(found), unexpanded, count):
            parent = min(unexpanded, key=lambda each: each.length)
            unexpanded.remove(parent)
            for constraints in parent.children():
                is_spent = len(tried) > _SEARCHES_PER_PLAN * count or current_budget().seconds_left <= 0
                if constraints not in tried and not is_spent:
                    tried.add(constraints)
                    if child := _solve(instance, constraints, settings, _level(first)):
                        found.append(child)
                        unexpanded.append(child)
    return [each.result for each in _distinct(found)[:count]]


def _distinct(found: list[_Found]) -> list[_Found]:
    """Shortest first, without those that are like an earlier one."""
    kept: list[_Found] = []
    for candidate in sorted(found, key=lambda each: each.length):
        if not any(map(candidate.is_like, kept)):
            kept.append(candidate)
    return kept


def _has_enough(distinct: list[_Found], unexpanded: list[_Found], count: int) -> bool:
    return len(distinct) >= count and all(each.length >= distinct[count - 1].length for each in unexpanded)


def _solve(instance: Instance, constraints: frozenset[Formula], settings: Settings, level: int) -> _Found | None:
    """The stricter goal implies the user's, so the gate's word on the one holds for the other."""
    goal = all_of([instance.required_goal(), *sorted(constraints, key=repr)])
    answer = plan_within_budget(replace(instance, goal=goal), settings, _CHILD)
    if answer.result.status != "solved" or _level(answer) > level:
        return None
    return _analysed(amend(answer.result, id=instance.key), constraints, instance)


def _level(answer: Answer) -> int:
    return max((len(each.problem.task.relaxations) for each in answer.tasks), default=0)


def _analysed(result: Result, constraints: frozenset[Formula], instance: Instance) -> _Found:
    """Replays a program, to see what a person would notice of it."""
    run = Run(instance, "builtin")

    def holds(literal: Literal) -> bool:
        return run.simulator.holds(literal.fact) == literal.positive

    parts = list(dict.fromkeys(nodes(instance.required_goal())))
    asked_events = [part for part in parts if isinstance(part, Did)]
    literals = [part for part in parts if isinstance(part, Literal)]
    asked_facts = [part for part in literals if part.fact[0] not in _BEARINGS and not holds(part)]
    events: list[Fact] = []
    met_at: dict[Formula, int] = {}
    for step, action in enumerate(result.actions or ()):
        unmet = [part for part in asked_facts if not holds(part)]
        outcome = run.step(action)
        done = [part for part in asked_events if part.is_among(outcome.events)]
        if done or _changes_things(outcome, instance):
            events += outcome.events
        met_at.update((part, step) for part in unmet if holds(part))
        met_at.update((part, step) for part in done)
    order = tuple(sorted(met_at, key=met_at.__getitem__))
    return _Found(result, constraints, tuple(events), frozenset(event[1:] for event in events), order)


def _changes_things(outcome: Outcome, instance: Instance) -> bool:
    """Whether the step does more than move the agent, and what it carries: whether it changes one of its objects."""
    objects = {name for event in outcome.events for name in event[1:]}
    rooms = {fact[1] for fact in instance.scene.facts.all("room")}
    return any(
        fact[0] not in _BEARINGS
        and AGENT not in fact
        and rooms.isdisjoint(fact[1:])
        and not objects.isdisjoint(fact[1:])
        for fact in (*outcome.added, *outcome.removed)
    )
