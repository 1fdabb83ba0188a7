"""A* over operators that have costs. pyperplan's own searches count every operator as 1.

It always expands the open state with the least cost so far plus estimate, and opens a state again if it finds a cheaper
way there. If the estimate never exceeds the true cost to the goal, the first goal state expanded ends a cheapest plan.
With no estimate this is uniform-cost search, and with a `weight` above 1 on it, it is weighted A*.
"""

import math
from collections.abc import Callable, Hashable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any, Protocol

from pyperplan.search.searchspace import SearchNode, make_root_node


class Space(Protocol):
    """A task as pyperplan's searches see it. Each operator also has a `cost`."""

    initial_state: Any

    def goal_reached(self, state: Any) -> bool: ...

    def get_successor_states(self, state: Any) -> Iterable[tuple[Any, Hashable]]: ...


def cost_search(space: Space, estimate: Callable[[Any], float] | None = None, weight: float = 1) -> list[Any] | None:
    """The operators of a plan, or None if there is none. `estimate` takes one of pyperplan's search nodes."""
    cheapest = {space.initial_state: 0}
    # Ties go to the state that looks nearer to the goal, and then to the one that was found first.
    arrival = count()
    queue: list[tuple[float, float, int, Any]] = [(0, 0, next(arrival), make_root_node(space.initial_state))]
    while queue:
        node = heappop(queue)[-1]
        if node.g > cheapest[node.state]:
            continue
        if space.goal_reached(node.state):
            return list(node.extract_solution())
        for operator, state in space.get_successor_states(node.state):
            cost = node.g + operator.cost
            if cost < cheapest.get(state, math.inf):
                cheapest[state] = cost
                child = SearchNode(state, node, operator, cost)
                if (remaining := estimate(child) if estimate else 0) < math.inf:
                    heappush(queue, (cost + weight * remaining, remaining, next(arrival), child))
    return None
