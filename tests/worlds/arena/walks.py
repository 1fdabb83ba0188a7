"""Seeded random walks in the simulator. Whatever a walk makes true is a goal that has a plan."""

import random

from groundplan.worlds.arena.sim.actions import format_step
from groundplan.worlds.arena.sim.simulator import ArenaSimulator
from groundplan.worlds.arena.sim.words import INTERACTIONS


def random_walk(mission, seed, interactions=20):
    """Yields the action, outcome and simulator of each step. Every step succeeds.

    Objects that the mission declares, or that have moved or been made, are visited more often than the rest.
    """
    rng, simulator = random.Random(seed), ArenaSimulator(mission)
    declared = [entry["name"] for entry in mission.layout.source["scene"]["required_objects"]]
    favourites = [name for name in declared if not name.startswith("Door")]
    for _ in range(interactions * 50):
        if interactions == 0:
            return
        pool = favourites if favourites and rng.random() < 0.7 else list(mission.layout.objects)
        target = rng.choice(pool)
        if not simulator.holds(("present", target)):
            continue
        verbs = [verb for verb in INTERACTIONS if verb not in ("highlight", "scan", "examine")]
        rng.shuffle(verbs)
        if rng.random() < 0.05:
            verbs = [rng.choice(["scan", "examine"])]
        trial, goto = simulator.copy(), format_step(("goto", target))
        if not trial.step(goto).ok:
            continue
        attempts = (format_step((verb, target)) for verb in verbs)
        if action := next((attempt for attempt in attempts if trial.step(attempt).ok), None):
            interactions -= 1
            for step in (goto, action):
                outcome = simulator.step(step)
                yield step, outcome, simulator
            favourites += [name for fact in outcome.added if fact[0] == "on" for name in fact[1:]]


def reached_facts(mission, seed, interactions=20):
    """The facts, about objects that goals can name, that hold after a walk and did not before."""
    last = ArenaSimulator(mission)
    for _, _, simulator in random_walk(mission, seed, interactions):
        last = simulator
    new = last.snapshot().facts - mission.facts
    return sorted(fact for fact in new if all(name in mission.layout.objects for name in fact[1:]))
