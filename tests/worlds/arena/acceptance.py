"""Checks a program against Arena's own request builder, in the mode that needs no masks."""

from groundplan.worlds.arena.sim.actions import format_step, parse_action
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from tests.worlds.arena.stand_in import event_of
from tests.worlds.arena.wrapper import built


def faults_in(actions, mission):
    """The builder must take each action, its command must do what the action does, and a Goto must follow a Look."""
    simulator, faults = ArenaSimulator(mission), []
    for number, action in enumerate(actions, 1):
        if parse_action(action).verb == "goto" and not simulator.snapshot().has_looked:
            faults.append(f"step {number}: no Look Around comes before it")
        before = simulator.copy()
        outcome = simulator.step(action)
        try:
            event, held = event_of(built(action))
        except KeyError as error:
            faults.append(f"step {number}: the builder needs {error}")
            continue
        if not outcome.ok or before.step(format_step(event, held=held)) != outcome:
            faults.append(f"step {number}: its command fails, or has other effects")
    return faults
