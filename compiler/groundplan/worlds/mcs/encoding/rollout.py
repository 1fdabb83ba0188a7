"""A program in the making, run as it is written, with the waits and the forced steps that the scene calls for."""

from collections.abc import Iterable

from groundplan.worlds.mcs.sim.body import HEIGHT
from groundplan.worlds.mcs.sim.simulator import McsSimulator
from groundplan.worlds.mcs.sim.state import State

_LONGEST_WAIT = 500


class Rehearsal:
    def __init__(self, state: State) -> None:
        self.state = state
        self.actions: list[str] = []
        self.trouble: str | None = None
        """Why the last action that was offered was not taken."""

    def perform(self, actions: Iterable[str]) -> bool:
        """Takes the actions, and stops short of one that would fail or end the scene."""
        for action in actions:
            simulator = McsSimulator(self.state)
            outcome = simulator.step(action)
            after = simulator.snapshot()
            self.trouble = outcome.reason or after.progress.over or None
            if self.trouble:
                return False
            self.state = after
            self.actions.append(action)
        return True

    def idle(self) -> bool:
        """Lets one step go by: with Pass, or else with what the scene allows."""
        allowed = sorted(map(str, self.state.allowed(self.state.step)), key=lambda action: action != "Pass")
        return any(self.perform([action]) for action in allowed or ["Pass"])

    def sit_out_restrictions(self) -> None:
        while self.state.allowed(self.state.step) and self.idle():
            pass

    def wait(self) -> None:
        """Takes the forced steps, then waits while scripts rearrange what can be met or handled.

        It waits for no more than half of the steps that are left, and not for an object to vanish.
        """
        self.perform(self.state.forced_actions())
        state = self.state
        ahead = Rehearsal(state)
        steps = _LONGEST_WAIT if state.last_step is None else min((state.last_step - state.step) // 2, _LONGEST_WAIT)
        ends = script_ends(state)
        endless = {name for name, end in ends.items() if end > state.step + steps}
        horizon = max((end for name, end in ends.items() if name not in endless), default=0)
        best, shown, scenery = (state, 0), _count_shown(state), _scenery(state, endless)
        while ahead.state.step < horizon and ahead.idle():
            before, scenery = scenery, _scenery(ahead.state, endless)
            if scenery != before and _count_shown(ahead.state) >= shown:
                best, shown = (ahead.state, len(ahead.actions)), _count_shown(ahead.state)
        self.state = best[0]
        self.actions += ahead.actions[: best[1]]


def script_ends(state: State) -> dict[str, float]:
    """For each object whose script is running or has yet to begin, the step at which it ends."""
    ends = {}
    for config, last in state.setting.scripts:
        start = state.progress.triggered_at if config.triggered_by else 0
        if start is not None and start + last > state.step:
            ends[config.id] = start + last
    return ends


def _count_shown(state: State) -> int:
    layout = state.layout
    return sum(place.shown and layout.things[name].pickupable for name, place in layout.places.items())


def _scenery(state: State, endless: set[str]) -> list[object]:
    """The placements that matter to a plan. Machinery overhead does not, nor what never comes to rest."""
    layout = state.layout
    return [
        layout.places[name]
        for name, figure in layout.figures.items()
        if name not in endless
        and (not layout.things[name].config.structure or figure.box.bottom < state.pose.feet + HEIGHT)
    ]
