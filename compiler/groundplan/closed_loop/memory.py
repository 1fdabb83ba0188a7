"""What an agent knows of a scene: what it sees now, and what it saw of the rest when it last looked.

Three things add to its knowledge at a step. It learns the present facts of each object in view. It learns what the step
did to an object that was in view just before, as when it shuts an apple in the fridge. And it forgets an object that is
missing from a place that it can see. A fact that names an object never seen is not known.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from groundplan.instances.instance import Instance
from groundplan.instances.overview import PLACEMENTS, Overview
from groundplan.model.facts import Fact
from groundplan.model.program import NativeAction
from groundplan.model.scene import AGENT
from groundplan.worlds.kit import transitive
from groundplan.worlds.simulator import HasSight, Simulator


@dataclass(frozen=True)
class Memory:
    instance: Instance
    simulator: Simulator[Any]
    """A builtin one of its own, which is never stepped."""
    things: frozenset[str]
    """The objects that have to be seen to be known. A colour is none, and nor is a room."""
    steps: int = 0
    in_view: frozenset[str] = frozenset()
    visited: frozenset[str] = frozenset()
    """The rooms that the agent has been in."""
    about: Mapping[str, Sequence[Fact]] = field(default_factory=dict)
    """For the agent and each object seen, its facts at the last sight of it."""

    @classmethod
    def at_start(cls, instance: Instance, usable: Iterable[str]) -> "Memory":
        """The `usable` objects are things even while no fact is about them."""
        simulator = instance.simulator("builtin")
        return cls(instance, simulator, frozenset(usable))._looking(simulator, 0)

    def caught_up(self, actions: Sequence[NativeAction]) -> "Memory":
        """After these actions, which are all those since the start."""
        memory = self
        for action in actions[self.steps :]:
            simulator = memory.simulator.copy()
            simulator.step(action)
            memory = memory._looking(simulator, memory.steps + 1)
        return memory

    def knows(self, name: str) -> bool:
        return name in self.about or name not in self.things

    def facts(self) -> list[Fact]:
        return [fact for facts in self.about.values() for fact in facts if all(map(self.knows, fact[1:]))]

    def _looking(self, simulator: Simulator[Any], steps: int) -> "Memory":
        truth = Overview(self.instance, simulator)
        in_view = frozenset(simulator.in_view() if isinstance(simulator, HasSight) else _in_the_room(truth, simulator))
        about = {name: facts for name, facts in self.about.items() if not _is_missing(name, facts, in_view, simulator)}
        for name in (AGENT, *sorted(in_view | self.in_view)):
            if name in in_view or name in truth.about or name == AGENT:
                about[name] = truth.all_about(name)
            else:  # it is gone, as a loaf that has been sliced
                about.pop(name, None)
        visited = self.visited.union(filter(None, [truth.room(AGENT)]))
        things = self.things.union(truth.about).difference(truth.rooms)
        return Memory(self.instance, simulator, things, steps, in_view, visited, about)


def _is_missing(name: str, facts: Iterable[Fact], in_view: frozenset[str], simulator: Simulator[Any]) -> bool:
    places = [fact for fact in facts if fact[0] in PLACEMENTS and fact[1] == name and fact[2] in in_view]
    return any(not simulator.holds(fact) and not simulator.holds(("closed", fact[2])) for fact in places)


def _in_the_room(truth: Overview, simulator: Simulator[Any]) -> list[str]:
    """The sight of a simulator that has none of its own: all that is in the agent's room and not shut away."""

    def containers(name: str) -> list[str]:
        return [fact[2] for fact in truth.about.get(name, ()) if fact[0] == "inside"]

    here = truth.room(AGENT)
    mentioned = {*truth.about, *(name for facts in truth.about.values() for fact in facts for name in fact[1:])}
    return [
        name
        for name in mentioned
        if truth.room(name) in (here, None)
        and name not in truth.rooms
        and not any(simulator.holds(("closed", container)) for container in transitive(name, containers))
    ]
