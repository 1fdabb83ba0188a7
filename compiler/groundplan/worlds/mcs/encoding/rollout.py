"""A rollout: a program that is run in the simulator as it is written, so that its last state is always known.

It also knows how to let time pass. A scene may force some steps, and its scripts may still be setting objects out, so
a program often has to wait before it can act.
"""

from collections.abc import Iterable

from groundplan.worlds.kit import Refusal
from groundplan.worlds.mcs.sim.agents import is_getting_ready, is_on_its_way
from groundplan.worlds.mcs.sim.body import HEIGHT
from groundplan.worlds.mcs.sim.script import riders_of
from groundplan.worlds.mcs.sim.simulator import stepped
from groundplan.worlds.mcs.sim.state import State

_LONGEST_WAIT = 500


class Rollout:
    def __init__(self, state: State) -> None:
        self.state = state
        self.actions: list[str] = []
        self.failure: str | None = None
        """Why the last action that was offered was not taken, if it was not."""

    def perform(self, actions: Iterable[str]) -> bool:
        """Takes the actions, and stops short of one that would fail or end the scene."""
        for action in actions:
            try:
                after = stepped(self.state, action)
            except Refusal as refusal:
                self.failure = refusal.reason
                return False
            self.failure = after.history.over or None
            if self.failure:
                return False
            self.state = after
            self.actions.append(action)
        return True

    def idle(self) -> bool:
        """Lets one step go by: with Pass, or else with what the scene allows."""
        allowed = sorted(map(str, self.state.allowed(self.state.step)), key=lambda action: action != "Pass")
        return any(self.perform([action]) for action in allowed or ["Pass"])

    def sit_out_restrictions(self) -> None:
        """Lets steps go by until one comes at which the scene allows every action."""
        while self.state.allowed(self.state.step) and self.idle():
            pass

    def sit_out_script(self, name: str) -> None:
        """Lets steps go by until the object's own script has ended, unless that takes too long."""
        end = next((end for config, _, end in self.state.running_scripts() if config.id == name), 0)
        if end <= self.state.step + _LONGEST_WAIT:
            while self.state.step < end and self.idle():
                pass

    def sit_out_answer(self, agent: str) -> None:
        """Lets steps go by until the simulated agent holds out what it has, or is done with its answer."""
        while is_getting_ready(self.state.layout.placements[agent]) and self.idle():
            pass

    def wait(self) -> None:
        """Takes the forced steps, then waits while scripts rearrange what can be met or handled.

        It looks ahead by idling in a second rollout, and keeps the steps up to the last change that matters. It waits
        for no more than half of the steps that are left, and never until there is less to pick up than there was.
        """
        self.perform(self.state.forced_actions())
        start = self.state
        most = _LONGEST_WAIT if start.last_step is None else min((start.last_step - start.step) // 2, _LONGEST_WAIT)
        ends = {config.id: end for config, _, end in start.running_scripts()}
        endless = {name for name, end in ends.items() if end > start.step + most}
        horizon = max((end for name, end in ends.items() if name not in endless), default=0)
        ahead, waited, placements = Rollout(start), 0, _relevant_placements(start, endless)
        while ahead.state.step < horizon and ahead.idle():
            before, placements = placements, _relevant_placements(ahead.state, endless)
            if placements != before and _count_pickupable(ahead.state) >= _count_pickupable(self.state):
                self.state, waited = ahead.state, len(ahead.actions)
        self.actions += ahead.actions[:waited]


def is_on_the_move(state: State, name: str) -> bool:
    """Whether the object is an agent with some of its path ahead, or is on a turntable that has yet to stop."""
    layout = state.layout
    if layout.things[name].is_agent and is_on_its_way(layout.things[name].config, layout.placements[name]):
        return True
    scripted = (config.id for config, _, _ in state.running_scripts() if config.rotates and config.id in layout.figures)
    return any(layout.things[disc].is_turntable and name in riders_of(layout, disc) for disc in scripted)


def _count_pickupable(state: State) -> int:
    return sum(it.shown and state.layout.things[name].pickupable for name, it in state.layout.placements.items())


def _relevant_placements(state: State, endless: set[str]) -> list[object]:
    """The placements that matter to a plan. Those of structures overhead do not, nor of what never comes to rest."""
    layout, head = state.layout, state.pose.feet + HEIGHT
    boxes = {name: figure.box for name, figure in layout.figures.items() if name not in endless}
    names = [name for name, box in boxes.items() if box.bottom < head or not layout.things[name].config.structure]
    return [layout.placements[name] for name in names]
