"""Seeded random walks that try every verb, refused steps included, from a varied set of missions."""

import json
import random
from functools import cache

from groundplan.instances.instance import Instance
from groundplan.io.documents import Document
from groundplan.io.resources import SCENES
from groundplan.worlds.arena.formats.missions import read_missions
from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.tables import has
from groundplan.worlds.arena.sim.words import INTERACTIONS
from groundplan.worlds.arena.world import Arena
from tests.worlds.arena.games import game_mission
from tests.worlds.arena.missions import load


def instance_of(mission):
    world = Arena({})
    return Instance(world, world.scene(mission))


@cache
def bundled_mission(name):
    return load(json.loads((SCENES / "arena" / f"{name}.json").read_text()))


@cache
def bundled_missions():
    """The bundled scenes, and a few generated game missions."""
    names = sorted(path.stem for path in (SCENES / "arena").glob("*.json"))
    return [*map(bundled_mission, names), *(load(game_mission(seed)) for seed in range(6))]


def missions_in(paths):
    return [entry.read() for path in paths for entry in read_missions(Document.read(path), None)]


class Explorer:
    """Chooses steps at random, with a bias to those that lead somewhere: most verbs fail on most objects."""

    def __init__(self, mission, seed):
        self.simulator, self._chance = ArenaSimulator(mission), random.Random(seed)
        self._layout = layout = mission.layout
        declared = {entry["name"] for entry in layout.source["scene"]["required_objects"]}
        self._favourites = sorted(declared.intersection(layout.objects).difference(layout.doors))

    def events(self):
        """Endless events to try. The caller decides which to `take`."""
        while True:
            target = self._target()
            if target in self._layout.exits:
                yield "goto_room", target
                continue
            verbs = [verb for verb in INTERACTIONS if verb not in ("highlight", "scan", "examine")]
            self._chance.shuffle(verbs)
            if self._chance.random() < 0.1:
                verbs = [self._chance.choice(["scan", "examine", "highlight", "goto"])]
            for verb in verbs:
                before = self.simulator
                yield verb, target
                if self.simulator is not before:
                    break

    def attempt(self, event):
        """The event's actions with the walk to its target, their outcomes up to the first refusal, and the result."""
        verb, target = event
        needs_walk = verb in INTERACTIONS and verb != "highlight" and not self.simulator.holds(("near", target))
        actions = [format_step(each) for each in ([("goto", target), event] if needs_walk else [event])]
        trial, outcomes = self.simulator.copy(), []
        for action in actions:
            outcomes.append(trial.step(action))
            if not outcomes[-1].ok:
                break
        return actions, outcomes, trial

    def take(self, trial, outcomes):
        self.simulator = trial
        moved = [name for fact in outcomes[-1].added if fact[0] == "on" for name in fact[1:]]
        controls = [control for control, machine in self._layout.machines.items() if machine in moved]
        self._favourites += [name for name in (*moved, *controls) if name in self._layout.objects]

    def _target(self):
        objects, draw = list(self._layout.objects), self._chance.random()
        held = [name for name in objects if self.simulator.holds(("holding", name))]
        machines = [name for name in objects if has(name, "toggleable") and has(name, "receptacle")]
        if held and draw < 0.3:
            return self._chance.choice(held if draw < 0.1 else machines)
        return self._chance.choice(self._favourites if self._favourites and draw < 0.75 else objects)


def random_program(mission, seed, steps):
    """A program of this many events, each with the walk to its target, all of which succeed."""
    explorer, program = Explorer(mission, seed), []
    for event in explorer.events():
        actions, outcomes, trial = explorer.attempt(event)
        if outcomes[-1].ok:
            explorer.take(trial, outcomes)
            program += actions
            if (steps := steps - 1) == 0:
                return program
