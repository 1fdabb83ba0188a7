"""Judges a goal against a run. It asks the simulator, and knows nothing of the rules.

A goal may speak of the past, with `did`, `then` and `once`. So each part of it is evaluated to the set of *moments* at
which it holds: moment 0 is the start, and moment t the state after step t. `and`, `or` and `not` are then
intersection, union and complement, and the goal is met if its set has the present moment.

`A then B` opens a *gate* at the first moment at which A holds, and within B only what happens from there on counts.
Taking the first such moment loses nothing, since it leaves B the most history.
"""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from functools import lru_cache
from itertools import repeat
from typing import Self

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    Or,
    Then,
    all_of,
    any_of,
    at_least,
    conjuncts,
    literals,
    needed,
    nodes,
)

Holds = Callable[[Fact], bool]

# A set of moments is an integer in which bit t stands for moment t. Python's negative integers have endless leading
# ones, so they are the sets that go on for ever.
_ALWAYS, _NEVER = -1, 0


def _since_first(moments: int) -> int:
    """Every moment from the earliest of these on."""
    earliest = moments & -moments
    return -earliest


def is_met(goal: Formula, holds: Holds) -> bool:
    """Whether the goal holds in one state, with no step taken."""
    if type(goal) is Literal:
        return holds(goal.fact) == goal.positive
    if type(goal) is Did:
        return not goal.positive
    if type(goal) is Then:
        return is_met(goal.first, holds) and is_met(goal.rest, holds)
    if type(goal) is And:
        return all(map(is_met, goal.parts, repeat(holds)))
    if isinstance(goal, Or | AtLeast):
        return sum(map(is_met, goal.parts, repeat(holds))) >= needed(goal)
    raise TypeError("a goal is ground")


@lru_cache(maxsize=256)
def _facts_of_earlier_stages(goal: Formula) -> set[Fact]:
    return {leaf.fact for node in nodes(goal) if isinstance(node, Then) for leaf in literals(node.first)}


class Progress:
    """The history that a goal needs, recorded as a run goes."""

    def __init__(self, goal: Formula, holds: Holds, conditions: Sequence[Formula] | None = None) -> None:
        """`conditions` are what partial credit counts, by default the goal's conjuncts.

        They must all hold just when the goal does, and have no stages but the goal's own. One may imply another.
        """
        self.goal = goal
        self._conditions = conjuncts(goal) if conditions is None else conditions
        self._holds = holds
        self._now = 1
        """The set of the present moment."""
        self._events: dict[Fact, int] = {}
        """When each verb was done, and each verb with its first objects."""
        # Only the facts of earlier stages need a past. The others are asked of the simulator when they are wanted.
        self._timelines = {fact: int(holds(fact)) for fact in _facts_of_earlier_stages(goal)}

    def record(self, events: Iterable[Fact]) -> None:
        """Call after each step that ran."""
        self._now <<= 1
        for event in events:
            for length in range(1, len(event) + 1):
                self._events[event[:length]] = self._events.get(event[:length], 0) | self._now
        for fact in self._timelines:
            if self._holds(fact):
                self._timelines[fact] |= self._now

    def fork(self, holds: Holds) -> Self:
        twin = copy(self)
        twin._holds, twin._events, twin._timelines = holds, dict(self._events), dict(self._timelines)
        return twin

    def is_met(self) -> bool:
        return bool(self._moments(self.goal, _ALWAYS) & self._now)

    def parts(self) -> list[tuple[Formula, bool]]:
        """Each condition and stage of the goal, and whether it is met."""
        return self._parts(self._conditions, _ALWAYS)

    def share(self) -> float:
        parts = self.parts()
        return sum(holds for _, holds in parts) / len(parts) if parts else 1.0

    def _parts(self, conditions: Sequence[Formula], gate: int) -> list[tuple[Formula, bool]]:
        found = []
        for part in conditions:
            if isinstance(part, Then):
                passed = self._passed(part, gate)
                found += [(part.first, bool(passed & self._now)), *self._parts(conjuncts(part.rest), passed)]
            else:
                found.append((part, bool(self._moments(part, gate) & gate & self._now)))
        return found

    def remaining(self) -> Formula:
        """The goal that a plan starting now has to reach."""
        return self._remaining(self.goal, _ALWAYS)

    def _remaining(self, goal: Formula, gate: int) -> Formula:
        match goal:
            case And(parts):
                return all_of(self._remaining(part, gate) for part in parts)
            case Or(parts):
                return any_of(self._remaining(part, gate) for part in parts)
            case AtLeast(count, parts):
                return at_least(count, (self._remaining(part, gate) for part in parts))
            case Did(_, positive) if bool(self._moments(goal, gate) & self._now) == positive:
                return TRUE if positive else FALSE
            case Then(first, rest):
                passed = self._passed(goal, gate)
                if passed & self._now:
                    return self._remaining(rest, passed)
                return Then(self._remaining(first, gate), self._remaining(rest, _NEVER))
        return goal

    def _passed(self, stages: Then, gate: int) -> int:
        """The moments by which the first stage has been reached. This is the gate of the rest."""
        up_to_now = 2 * self._now - 1
        return _since_first(self._moments(stages.first, gate) & gate & up_to_now)

    def _moments(self, goal: Formula, gate: int) -> int:
        """When the goal holds, counting only steps taken after the gate opened."""
        # This is hot, hence no `match`.
        if type(goal) is Literal:
            timeline = self._timelines.get(goal.fact)
            if timeline is None:
                timeline = self._now if self._holds(goal.fact) else _NEVER
            return timeline if goal.positive else ~timeline
        if type(goal) is And:
            moments = _ALWAYS
            for part in goal.parts:
                if not (moments := moments & self._moments(part, gate)):
                    break
            return moments
        if type(goal) is Did:
            steps = self._events.get(goal.event, 0)
            after_gate = gate << 1  # the step that opens a gate is not behind it
            return _since_first(steps & after_gate) if goal.positive else ~_since_first(steps)
        if type(goal) is Then:
            passed = self._passed(goal, gate)
            return passed and self._moments(goal.rest, passed) & passed
        if isinstance(goal, Or | AtLeast):
            return self._moments_of_several(needed(goal), goal.parts, gate)
        raise TypeError("a goal is ground")

    def _moments_of_several(self, count: int, parts: tuple[Formula, ...], gate: int) -> int:
        if count > len(parts):
            return _NEVER
        # `with_at_least[n]` is when at least n of the parts seen so far hold.
        with_at_least = [_ALWAYS] + [_NEVER] * count
        for part in parts:
            moments = self._moments(part, gate)
            for number in range(count, 0, -1):
                with_at_least[number] |= with_at_least[number - 1] & moments
        return with_at_least[count]
