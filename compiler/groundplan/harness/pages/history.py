"""Replays a program and keeps every moment of the run, so that a page can look both back and ahead.

Moment 0 is the start, and moment t is the state after step t.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from groundplan.errors import InputError
from groundplan.goals.progress import Progress
from groundplan.instances.instance import Instance
from groundplan.instances.overview import Overview
from groundplan.model.facts import Fact
from groundplan.model.formula import Formula, literals
from groundplan.model.program import ANYTHING, BadStep, NativeAction, Outcome
from groundplan.model.scene import AGENT
from groundplan.validation.replay import Run
from groundplan.worlds.capabilities import HasGeometry, MultiAgent
from groundplan.worlds.team import Team

HOLDS = ("holding", "holding_left", "holding_right")


@dataclass(frozen=True)
class Moment:
    outcome: Outcome
    """Of the step that led here."""
    deeds: Sequence[tuple[str, Fact]]
    """The events of that step, each with the agent who acted. For a failed step, those that it would have had."""
    state: Any
    overview: Overview
    absent: frozenset[str]
    """The objects that are yet to be made, or are gone."""
    carriers: Mapping[str, str]
    """The agent that holds each carried object."""
    goal_facts: frozenset[Fact]
    """Those of the goal's facts that are true."""


class History:
    def __init__(self, instance: Instance, steps: Sequence[NativeAction | BadStep], simulator: str) -> None:
        """Runs every step, also those after a failed one."""
        self.instance = instance
        self.run = Run(instance, simulator)
        self._goal_facts = {leaf.fact for leaf in literals(self.run.progress.goal)}
        self.moments: list[Moment] = []
        self._keep(None, Outcome(ok=True, status="start"))
        for step in steps:
            outcome = self.run.step(step)
            self._keep(self.run.actions[-1], outcome)
        self.agents = self._agents()
        """Each agent that takes part, with the number that programs give it."""

    @property
    def last(self) -> int:
        return len(self.moments) - 1

    def timeline(self, goal: Formula) -> list[bool]:
        """For each moment, whether the goal is met then. It may use only facts that the instance's goal has."""
        true_now = set(self.moments[0].goal_facts)
        progress = Progress(goal, true_now.__contains__)
        timeline = [progress.is_met()]
        for moment in self.moments[1:]:
            true_now.clear()
            true_now.update(moment.goal_facts)
            progress.record(moment.outcome.events if moment.outcome.ok else ())
            timeline.append(progress.is_met())
        return timeline

    def _keep(self, action: NativeAction | None, outcome: Outcome) -> None:
        simulator = self.run.simulator
        state, overview = simulator.snapshot(), Overview(self.instance, simulator)
        team = self._team(state)
        carriers = _carriers(overview, team)
        absent = self._absent(state, overview) - {*carriers, *overview.rooms}
        goal_facts = frozenset(filter(simulator.holds, self._goal_facts))
        deeds = [] if action is None else _deeds(action, outcome, team)
        self.moments.append(Moment(outcome, deeds, state, overview, absent, carriers, goal_facts))

    def _absent(self, state: Any, overview: Overview) -> frozenset[str]:
        """Where the simulator tracks positions, all that is there has one, even if it is there for a few steps only."""
        world = self.instance.world
        if isinstance(world, HasGeometry) and any(world.positions(state)):
            return frozenset(self.instance.scene.objects.keys() - overview.about.keys() - {AGENT})
        return frozenset(world.absent(world.scene(state)))

    def _team(self, state: Any) -> Team[Any] | None:
        """None for a scene with one agent."""
        world = self.instance.world
        if isinstance(world, MultiAgent) and len((team := world.team(state)).agents) > 1:
            return team
        return None

    def _agents(self) -> dict[str, int]:
        team = self._team(self.instance.scene.state)
        if team is None:
            return {AGENT: 0}
        acting = {agent for moment in self.moments for agent, _ in moment.deeds}
        return {name: number for number, name in enumerate(team.agents) if number < team.size or name in acting}


def _deeds(action: NativeAction, outcome: Outcome, team: Team[Any] | None) -> list[tuple[str, Fact]]:
    if team is not None:
        with suppress(InputError):  # a step that cannot be read has no deeds
            return [(team.agents[act.agent], team.event_of(act)) for act in team.acts_of(action)]
    if outcome.ok:
        return [(AGENT, event) for event in outcome.events]
    if outcome.intent and ANYTHING not in outcome.intent:
        return [(AGENT, outcome.intent)]
    return []


def _carriers(overview: Overview, team: Team[Any] | None) -> dict[str, str]:
    """A simulator's facts say what the first agent holds. Only the team knows what the others do."""
    carriers = {fact[1]: AGENT for facts in overview.about.values() for fact in facts if fact[0] in HOLDS}
    if team is not None:
        names = {number: name for name, number in team.ids.items()}
        for number, agent in enumerate(team.agents):
            carriers |= {names[thing]: agent for thing in team.held_by(number)}
    return carriers
