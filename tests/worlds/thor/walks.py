"""Seeded random walks through a THOR scene."""

import random

from groundplan.worlds.thor.sim.simulator import ThorSimulator
from groundplan.worlds.thor.sim.words import LIQUIDS
from tests.worlds.thor.support import step_for

# The property that a verb's target needs, and the verb's weight. Destruction is rare, or little would last.
_VERBS = {
    "pick_up": ("pickupable", 10),
    "put": ("receptacle", 20),
    "open": ("openable", 8),
    "close": ("openable", 4),
    "switch_on": ("toggleable", 6),
    "switch_off": ("toggleable", 3),
    "slice": ("sliceable", 1),
    "break": ("breakable", 0.3),
    "cook": ("cookable", 1),
    "dirty": ("dirtyable", 1),
    "clean": ("dirtyable", 1),
    "fill": ("canFillWithLiquid", 1),
    "empty": ("canFillWithLiquid", 1),
    "use_up": ("canBeUsedUp", 1),
    "push": ("moveable", 0.3),
    "pull": ("moveable", 0.3),
    "drop": ("pickupable", 0.5),
    "throw": ("pickupable", 0.3),
}


def random_walk(state, seed, attempts, verbs=tuple(_VERBS), force=False):
    """Yields (step, outcome, simulator) for each attempt, refused ones too. The one simulator moves on."""
    rng, simulator, held = random.Random(seed), ThorSimulator(state), state.held
    targets = {
        verb: [name for name, thing in state.things.items() if _VERBS[verb][0] in thing.properties] for verb in verbs
    }
    usable = [verb for verb in verbs if targets[verb]]
    for verb in rng.choices(usable, [_VERBS[verb][1] for verb in usable], k=attempts):
        if verb == "put" and held is None:
            verb = "pick_up"
        target = rng.choice(targets.get(verb) or list(state.things))
        event = {"put": (verb, held, target), "fill": (verb, target, rng.choice(LIQUIDS))}
        step = step_for(event.get(verb, (verb, target)), state.api, force)
        outcome = simulator.step(step)
        if held and not simulator.holds(("holding", held)):
            held = None
        held = next((fact[1] for fact in outcome.added if fact[0] == "holding"), held)
        yield step, outcome, simulator


def random_program(state, seed, attempts, **options):
    """The steps of a walk that succeeded."""
    return [step for step, outcome, _ in random_walk(state, seed, attempts, **options) if outcome.ok]
