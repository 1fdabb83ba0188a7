"""Puts a goal's parts in the order of a short walk, which changes nothing of its meaning.

The search heeds distances, but two choices are made before it, and go by the order of the goal's parts. Goal selection
takes the first of the alternatives that need equally many actions. Goal serialization takes latched goals a few at a
time, from the front.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from msgspec.structs import replace

from groundplan.goals.progress import is_met
from groundplan.model.formula import And, AtLeast, Formula, Or, Then, all_of, needed, terms
from groundplan.model.scene import AGENT
from groundplan.worlds.mcs.encoding.facts import SceneEncoding

_FIRST_STOPS_TRIED = 6


def in_walking_order(goal: Formula, encoding: SceneEncoding) -> Formula:
    match goal:
        case Then(first, rest):
            return Then(in_walking_order(first, encoding), in_walking_order(rest, encoding))
        case And(parts) | Or(parts) | AtLeast(_, parts):
            ordered = [in_walking_order(part, encoding) for part in parts]
            is_searched_whole = isinstance(goal, And) and not any(isinstance(part, Then) for part in parts)
            if not is_searched_whole and 0 < needed(goal) <= len(parts):
                ordered = _Tours(encoding).shortest(ordered, needed(goal))
            return replace(goal, parts=tuple(ordered))
    return goal


def with_nearest_only(goal: Formula, encoding: SceneEncoding) -> Formula:
    """A stricter goal, from one that is in walking order.

    Goal selection would pass over a near alternative that takes one more action, such as a ball in a chest, for one
    across the room. Where that may happen, only the nearest alternatives are left to it.
    """
    match goal:
        case Then(first, rest):
            return Then(with_nearest_only(first, encoding), with_nearest_only(rest, encoding))
        case And(parts):
            return all_of(with_nearest_only(part, encoding) for part in parts)
        case Or(parts) | AtLeast(_, parts) if 0 < needed(goal) <= len(parts):
            nearest = all_of(parts[: needed(goal)])
            is_begun = any(is_met(part, encoding.opening.state.holds) for part in parts)
            if not is_begun and any(map(encoding.is_behind_something, terms(nearest))):
                return with_nearest_only(nearest, encoding)
    return goal


class _Tours:
    """A stop of a tour is a part of the goal. It takes the performer to each object that the part names, in turn."""

    def __init__(self, encoding: SceneEncoding) -> None:
        self._steps = encoding.distances.steps

    def shortest(self, parts: Sequence[Formula], count: int) -> list[Formula]:
        """All the parts. The first `count` are the shortest of the nearest-neighbour tours from a few first stops."""
        nearest = sorted(parts, key=partial(self._steps_to, AGENT))
        tours = (self._greedy(first, nearest, count) for first in nearest[:_FIRST_STOPS_TRIED])
        _, tour = min(tours, key=lambda each: each[0])
        return [*tour, *(part for part in nearest if part not in tour)]

    def _greedy(self, first: Formula, parts: Sequence[Formula], count: int) -> tuple[int, list[Formula]]:
        """The steps and the stops of the tour that always takes the nearest stop next."""
        length, here, left = 0, AGENT, list(parts)
        tour: list[Formula] = []
        while len(tour) < count:
            stop = min(left, key=partial(self._steps_to, here)) if tour else first
            length += self._steps_to(here, stop)
            tour.append(stop)
            left.remove(stop)
            here = [here, *terms(stop)][-1]
        return length, tour

    def _steps_to(self, origin: str, stop: Formula) -> int:
        return sum(self._steps(*leg) for leg in pairwise([origin, *terms(stop)]))
