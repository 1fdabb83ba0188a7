"""Route optimisation: local search for the instances and the order that make a plan shortest, travel included.

The planner counts object actions only, so to it one apple is as good as another. From its plan, this search takes the
best of these changes for as long as one helps:

- two objects of one class change roles, or if nothing else helps, two such pairs do;
- one put goes to another receptacle of the same class;
- a *trip*, which runs from an empty hand to an empty hand, is moved past trips that it has nothing to do with;
- a trip that only moves an object is left out, or a step that only works a door.

Each changed plan is followed as a `Tour`, which runs it and judges the goal, so whatever is kept is valid. The result
is a local optimum. The search is limited in simulated steps and not in time, so that it is repeatable.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, product, takewhile

from msgspec.structs import replace

from groundplan.model.formula import Formula, bind
from groundplan.model.program import Step
from groundplan.worlds.thor.refinement.tours import UNBOUNDED, Cost, Tour
from groundplan.worlds.thor.refinement.travel import Guide
from groundplan.worlds.thor.sim.mode import Mode
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.world import InfeasibleError

_MOST_STEPS = 5000
_LETTING_GO = ("put", "drop", "throw")

Plan = list[Step]


def routed(plan: Sequence[Step], state: State, mode: Mode, goal: Formula, may_change: bool) -> Sequence[Step]:
    """The plan as its shortest tour. One that makes no tour, as a plan for part of the goal does, is left as it is."""
    new_tour = partial(Tour, state, mode, goal, Guide(state, mode))
    if may_change and (tour := new_tour(minds_doors=True)).follow(plan):
        return _Search(state, new_tour, list(plan), tour).run()
    tour = new_tour(minds_doors=False)
    return tour.steps if tour.follow(plan) else plan


class _Search:
    def __init__(self, state: State, new_tour: "partial[Tour]", plan: Plan, tour: Tour) -> None:
        self._state, self._new_tour = state, new_tour
        self._plan, self._tour = plan, tour
        self._steps_left = _MOST_STEPS

    def run(self) -> Sequence[Step]:
        # 1. Leave the doors to the tour, except where the goal itself needs one opened or closed.
        for step in reversed(self._plan):
            if _works_a_door(step, self._state):
                self._adopt([other for other in self._plan if other is not step], UNBOUNDED)

        # 2. Take the best neighbour until there is no better one.
        has_improved = True
        while has_improved:
            has_improved = self._improve(_neighbours) or self._improve(_double_exchanges)
        return self._tour.steps

    def _improve(self, neighbourhood: Callable[[Plan, State], Iterable[Plan]]) -> bool:
        before = self._plan
        for plan in takewhile(lambda _: self._steps_left > 0, neighbourhood(before, self._state)):
            self._adopt(plan, self._tour.cost)
        return self._plan is not before

    def _adopt(self, plan: Plan, bound: Cost) -> None:
        """Makes it the present plan, if it is valid and costs less than the bound."""
        tour = self._new_tour(minds_doors=True)
        with suppress(InfeasibleError):
            if tour.follow(plan, bound):
                self._plan, self._tour = plan, tour
        self._steps_left -= len(tour.steps) + 1


def _neighbours(plan: Plan, state: State) -> Iterator[Plan]:
    for name in _wholes(plan, state):
        for exchange in _exchanges(name, state):
            yield [_renamed(step, exchange) for step in plan]

    receptacles = [step.events[0][2] if step.events[0][0] == "put" else None for step in plan]
    for index, receptacle in enumerate(receptacles):
        if receptacle and receptacles.count(receptacle) > 1:
            for other in _namesakes(receptacle, state):
                yield [*plan[:index], _renamed(plan[index], {receptacle: other}), *plan[index + 1 :]]

    for step in plan:
        if _works_a_door(step, state):
            yield [other for other in plan if other is not step]

    trips = _trips(plan, state)
    for index, trip in enumerate(trips):
        others = trips[:index] + trips[index + 1 :]
        if [step.events[0][0] for step in trip] == ["pick_up", "put"]:
            yield _joined(others)
        for place in range(len(trips)):
            passed = _joined(others[min(place, index) : max(place, index)])
            if passed and _concerns(trip, state).isdisjoint(_concerns(passed, state)):
                yield _joined([*others[:place], trip, *others[place:]])


def _double_exchanges(plan: Plan, state: State) -> Iterator[Plan]:
    """Another apple may be better only together with another table. So two objects in a row are exchanged at once."""
    for first, second in pairwise(_wholes(plan, state)):
        for one, other in product(_exchanges(first, state), _exchanges(second, state)):
            yield [_renamed(_renamed(step, one), other) for step in plan]


def _wholes(plan: Plan, state: State) -> list[str]:
    """The plan's objects in order, with each piece as what it is cut from."""
    return list(dict.fromkeys(state.things[name].source or name for name in _objects(plan) if name in state.things))


def _works_a_door(step: Step, state: State) -> bool:
    verb, name, *_ = step.events[0]
    return verb in ("open", "close") and state.things[name].is_door


def _objects(plan: Plan) -> list[str]:
    return [name for step in plan for event in step.events for name in event[1:]]


def _namesakes(name: str, state: State) -> list[str]:
    kind = state.things[name].type
    return [other for other, thing in state.things.items() if thing.type == kind and other != name]


def _exchanges(one: str, state: State) -> Iterator[Mapping[str, str]]:
    """Each swap of the object with another of its class. Their pieces and their faucets are swapped with them."""

    def with_parts(name: str) -> list[str]:
        return [name, *(part for part, thing in state.things.items() if name in (thing.source, thing.basin))]

    for other in _namesakes(one, state):
        pairs = list(zip(with_parts(one), with_parts(other), strict=False))
        yield dict(pairs) | {second: first for first, second in pairs}


def _renamed(step: Step, names: Mapping[str, str]) -> Step:
    return replace(step, events=tuple(bind(event, names) for event in step.events))


def _trips(plan: Plan, state: State) -> list[Plan]:
    """The plan, cut wherever the hand is empty."""
    trips: list[Plan] = []
    is_holding = state.held is not None
    for step in plan:
        if not (trips and is_holding):
            trips.append([])
        trips[-1].append(step)
        verb = step.events[0][0]
        is_holding = verb == "pick_up" or (is_holding and verb not in _LETTING_GO)
    return trips


def _joined(trips: Sequence[Plan]) -> Plan:
    return [step for trip in trips for step in trip]


def _concerns(plan: Plan, state: State) -> set[str]:
    """The objects whose steps must keep their order, as in loading an appliance before starting it.

    A switch stands also for what it acts on. A plain surface or shelf does not care what is put there first.
    """
    concerns: set[str] = set()
    for name in _objects(plan):
        thing = state.things.get(name)
        if thing and (thing.has("basin") or thing.properties & {"pickupable", "toggleable", "isHeatSource"}):
            concerns.update(filter(None, (name, thing.source, thing.basin, *thing.controls)))
    return concerns
