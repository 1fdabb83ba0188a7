"""A *tour* is a plan as the agent would carry it out: with the way to each step, and with the doors on that way.

A door that a step needs is opened just before it. It is closed again before the agent leaves, as ALFRED's experts do,
since the reachable cells are those of a room with its doors shut. So a plan's steps can be changed or reordered without
a thought for doors. Last, if the goal wants an object in view, the agent goes to look at it.

Every step runs in the strict simulator, and the goal is judged at the end. A tour that comes out is thus a valid plan.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from groundplan.goals.progress import Progress
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, literals
from groundplan.model.program import Step
from groundplan.worlds.thor.refinement.travel import LOOK_AT, Guide, Stop, target_of
from groundplan.worlds.thor.sim.mode import Mode
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.world import InfeasibleError

_HANDLING = ("pick_up", "put", "open", "close")


class Cost(NamedTuple):
    """Compared in this order."""

    awkward: int = 0
    """The steps that work on a thing where it lies in a container, such as slicing in the fridge."""
    doubts: int = 0
    length: float = 0


UNBOUNDED = Cost(1 << 30, 0, math.inf)


class Tour:
    def __init__(self, state: State, mode: Mode, goal: Formula, guide: Guide, minds_doors: bool) -> None:
        strict = Mode(strict=True, direct=not mode.needs_means, navigation=mode.navigation)
        self._simulator = ThorSimulator(state, strict)
        self._progress = Progress(goal, self._simulator.holds)
        self._guide, self._minds_doors, self._needs_view = guide, minds_doors, mode.strict
        self._to_close = [name for name in state.things if minds_doors and _is_open_before_agent(state, name)]
        self.steps: list[Step] = []
        self.cost = Cost()

    def follow(self, plan: Sequence[Step], bound: Cost = UNBOUNDED) -> bool:
        """Whether the plan runs and meets the goal, at a cost below the bound. May raise InfeasibleError."""
        for step in plan:
            if not (self._prepare(step.events[0]) and self._take(step) and self.cost < bound):
                return False
        return self._close_doors(but=()) and self._look_if_needed() and self.cost < bound

    def _prepare(self, event: Fact) -> bool:
        """Closes the doors that the agent is about to leave, and sets those that the event needs."""
        if not self._minds_doors:
            return True
        simulator, target = self._simulator, target_of(event)
        is_leaving = self._to_close and self._guide.stop_for(simulator, event).pose != simulator.pose
        if is_leaving and not self._close_doors(but=(target, *simulator.surroundings(target))):
            return False
        needed_open = [simulator.hidden_by(target)]
        if event[0] in ("put", "close"):
            needed_open.append(target)
        for door in needed_open:
            if door and simulator.things[door].is_door and simulator.is_closed(door):
                self._to_close.append(door)
                if not self._take(_step("open", door)):
                    return False
        if event[0] == "switch_on" and target in self._to_close:  # a microwave runs only when it is closed
            return self._take(_step("close", target))
        return True

    def _close_doors(self, but: Sequence[str]) -> bool:
        return all(self._take(_step("close", door)) for door in list(self._to_close) if door not in but)

    def _take(self, step: Step) -> bool:
        simulator = self._simulator
        for event in step.events:
            stop = self._guide.stop_for(simulator, event)
            is_awkward = event[0] not in _HANDLING and self._is_in_container(event[1])
            simulator.pose = stop.pose
            outcome = simulator.step(simulator.step_for(event))
            if not outcome.ok:
                return False
            self._progress.record(outcome.events)
            step = self._count(step, stop, is_awkward)
            if event[0] == "close" and event[1] in self._to_close:
                self._to_close.remove(event[1])
        self.steps.append(step)
        return True

    def _count(self, step: Step, stop: Stop, is_awkward: bool = False) -> Step:
        """Adds an event and the way there to the cost. Returns its step with what the stop assumes."""
        awkward, doubts, length = self.cost
        self.cost = Cost(awkward + is_awkward, doubts + bool(stop.doubt), round(length + stop.length + 1, 6))
        assumed = [stop.doubt] if stop.doubt else []
        if stop.length:
            assumed += self._guide.routes.assumptions
        return Step(step.rule, step.events, (*step.assumptions, *assumed), step.user_file)

    def _is_in_container(self, name: str) -> bool:
        return any(self._simulator.things[each].has("hollow") for each in self._simulator.surroundings(name))

    def _look_if_needed(self) -> bool:
        """Whether the goal is met, here or at the nearest stop for an object that it wants in view."""
        simulator, progress = self._simulator, self._progress
        if progress.is_met():
            return True
        wanted = dict.fromkeys(leaf.fact[1] for leaf in literals(progress.goal) if leaf.fact[0] == "visible")
        if not (wanted and self._is_met_from(None)):
            return False
        stops = {name: self._guide.stop_for(simulator, (LOOK_AT, name)) for name in wanted}
        for name, stop in sorted(stops.items(), key=lambda item: item[1].length):
            if self._is_met_from(stop):
                self.steps.append(self._count(_step(LOOK_AT, name), stop))
                return True
        if self._needs_view:
            reason = f"no listed pose has all in view that the goal wants: {', '.join(wanted)}"
            raise InfeasibleError((LOOK_AT, *wanted), reason, effort=1)
        return False

    def _is_met_from(self, stop: Stop | None) -> bool:
        """With None, whether the goal would be met if all that is not shut away were in view."""
        here, self._simulator.pose = self._simulator.pose, stop.pose if stop else None
        is_met = self._progress.is_met()
        self._simulator.pose = here
        return is_met


def _step(verb: str, name: str) -> Step:
    return Step(verb, ((verb, name),))


def _is_open_before_agent(state: State, name: str) -> bool:
    status = state.status[name]
    is_open = "open" in status.flags and state.things[name].is_door
    return is_open and status.site is not None and state.pose in status.site.poses
