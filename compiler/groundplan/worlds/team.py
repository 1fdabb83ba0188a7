"""What the core asks of a world in order to plan for several agents. `planning.agents` does the planning.

The rules stay those of one agent: each agent's share of the goal is planned in the scene as `seen_by` gives it. The
core assumes two things. A goal's fact about two objects, such as `on(x, y)`, is met by moving the first. And two acts
that name the same object cannot happen in one step.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from groundplan.model.facts import Fact
from groundplan.model.formula import Formula
from groundplan.model.program import NativeAction, Outcome
from groundplan.model.scene import Scene, State
from groundplan.worlds.simulator import Simulator, State_co


class Act(NamedTuple):
    """One agent's part of a step."""

    agent: int
    """A position in `Team.agents`."""
    verb: str
    objects: list[int]
    """As numbered by `Team.ids`."""


class JointSimulator(Simulator[State_co], Protocol[State_co]):
    def perform(self, acts: Sequence[Act]) -> Outcome:
        """Runs one step, in which these acts happen at once."""


class Team(Protocol[State]):
    """The agents of one state."""

    agents: Sequence[str]
    """Their names. The first is `AGENT`."""
    size: int
    """So many of them act, from the first on. The others stand by. Users set it with the option `agents`."""
    ids: Mapping[str, int]
    """A number for each object, by its name."""

    def simulator(self) -> JointSimulator[State]: ...

    def acts_of(self, action: NativeAction) -> list[Act]:
        """The parts of one native action, which may be a joint one. Raises InputError if it cannot be read."""

    def action_of(self, acts: Sequence[Act]) -> NativeAction:
        """The native action in which these acts happen at once."""

    def event_of(self, act: Act) -> Fact:
        """The act as `did(...)` sees it: its verb, and its objects by name."""

    def owner(self, fact: Fact) -> int | None:
        """The agent that a fact describes, if any."""

    def seen_by(self, agent: int, goal: Formula) -> tuple[Scene[State], Formula]:
        """The scene in which this agent is `AGENT`, and the goal in that scene's names."""

    def with_bystanders_still(self, goal: Formula) -> Formula:
        """The goal, with each fact that only a bystander could change replaced by its truth."""

    def off_limits(self, agent: int) -> list[Formula]:
        """Bans that keep this agent from taking what the others hold."""

    def held_by(self, agent: int) -> Sequence[int]:
        """The objects that this agent carries. What the goal asks of those falls to that agent."""

    def places_of(self, thing: int) -> list[int]:
        """What the object is in or on, from the nearest outwards, and then its room."""

    def with_helpers_empty_handed(self) -> "Team[State]":
        """With what the acting agents but the first hold set down. The same team if they hold nothing."""
