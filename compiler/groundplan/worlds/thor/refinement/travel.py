"""Takes the agent to the target of each event. The rules know nothing of poses, so that is left to translation."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from groundplan.model.facts import Fact
from groundplan.worlds.thor.refinement.routes import Routes, Teleports, Walks
from groundplan.worlds.thor.sim.geometry import Pose, is_in_picture
from groundplan.worlds.thor.sim.mode import Mode
from groundplan.worlds.thor.sim.preconditions import lacks_basin_in_view
from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.state import State
from groundplan.worlds.world import InfeasibleError

LOOK_AT = "look_at"
"""An event that is nothing but going to where an object is in view."""

_EFFORT = 0.04
"""Of a failed translation. So up to 25 events are banned, which is about as many cabinets as a kitchen has."""


class Stop(NamedTuple):
    """Where to stand for an event."""

    pose: Pose
    length: float = 0
    """Of the way there."""
    doubt: str | None = None
    """What has to be assumed, if no pose that is listed for the target shows it."""


class Guide:
    """For a state with poses."""

    def __init__(self, state: State, mode: Mode) -> None:
        assert state.ground is not None and state.pose is not None
        self._state, self._mode = state, mode
        self._listed = state.listed_poses
        self._has_layout = bool(state.ground.reachable)
        self.routes: Routes = Teleports(state.ground)
        if mode.navigation == "steps":
            self.routes = Walks(state.ground, frozenset(pose.cell for pose in self._listed), state.pose)

    def translate(self, steps: Sequence[Sequence[Fact]]) -> list[list[dict[str, Any]]]:
        """For the events of each step, the way to each target and then the action. The gate judges the outcome."""
        simulator = ThorSimulator(self._state, self._mode)
        groups: list[list[dict[str, Any]]] = []
        for events in steps:
            groups.append([])
            for event in events:
                groups[-1] += self._perform(simulator, event)
        return groups

    def _perform(self, simulator: ThorSimulator, event: Fact) -> list[dict[str, Any]]:
        assert simulator.pose is not None
        pose = self.stop_for(simulator, event).pose
        actions = self.routes.steps(simulator.pose, pose)
        simulator.pose = pose
        if event[0] != LOOK_AT:
            actions.append(simulator.step_for(event))
            simulator.step(actions[-1])
        return actions

    def stop_for(self, simulator: ThorSimulator, event: Fact) -> Stop:
        """Raises InfeasibleError if the agent can get to no listed pose that shows the target."""
        here, target = simulator.pose, target_of(event)
        assert here is not None
        site = simulator.status[target].site
        if site is None:  # it is carried
            return Stop(here)

        def stop_at(pose: Pose, doubt: str | None = None) -> Stop:
            would_raise = event[0] == "switch_on" and lacks_basin_in_view(simulator, target, pose)
            return Stop(pose, math.inf if would_raise else self.routes.length(here, pose), doubt)

        # 1. A pose that is listed for the target: the present one, or else the best.
        for pose in sorted(site.poses, key=lambda pose: pose != here):
            if (stop := stop_at(pose)).length < math.inf:
                return stop

        # 2. The nearest pose of another object that has the target in the picture, and failing that a doubtful one.
        doubt = f"{target}: it is taken to be in view, from a pose that was not made for it"
        for poses in [pose for pose in self._listed if is_in_picture(site.position, pose)], site.doubtful:
            stops = sorted((stop_at(pose, doubt) for pose in poses), key=lambda stop: stop.length)
            if stops and stops[0].length < math.inf:
                return stops[0]

        raise InfeasibleError(event, self._why_not(simulator, event, (*site.poses, *site.doubtful)), _EFFORT)

    def _why_not(self, simulator: ThorSimulator, event: Fact, poses: Sequence[Pose]) -> str:
        target = target_of(event)
        if not poses:
            return f"the trial lists no pose from which {target} is in view; --navigation none needs none"
        if event[0] == "switch_on" and all(lacks_basin_in_view(simulator, target, pose) for pose in poses):
            return f"ALFRED turns on a faucet only with a SinkBasin in view, and no pose of {target} shows one"
        hint = "" if self._has_layout else "; --layouts gives ALFRED's own cells"
        return f"no known cells lead to a pose from which {target} is in view{hint}"


def target_of(event: Fact) -> str:
    """The object that the agent must have in view."""
    return event[2] if event[0] == "put" else event[1]
