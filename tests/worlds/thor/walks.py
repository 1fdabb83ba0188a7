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


def random_events(simulator, rng):
    """Endless events for a simulator that moves on, possible or not, with every verb about equally likely.

    They keep to a few objects, so that things get stacked, heated and washed, and are changed again where they lie.
    """
    things = simulator.things
    cast = _cast(simulator, rng)
    verbs = [*_VERBS, *["pick_up", "put"] * 5, *["switch_on", "open"] * 2]
    while True:
        verb = rng.choice(verbs)
        fitting = [name for name in cast if _VERBS[verb][0] in things[name].properties]
        target = rng.choice(fitting if fitting and rng.random() < 0.9 else cast)
        if verb in ("slice", "break") and rng.random() < 0.5:
            continue
        if verb in ("put", "drop", "throw"):
            held = simulator.held or rng.choice(cast)
            yield (verb, held, target) if verb == "put" else (verb, held)
        else:
            yield (verb, target, rng.choice(LIQUIDS)) if verb == "fill" else (verb, target)


def _cast(simulator, rng):
    """Some objects of each sort, with the places that they start in, their switches and their first pieces.

    One can be picked up and never destroyed, so that some step is always possible.
    """
    things = simulator.things

    def some(count, is_fitting):
        names = [name for name, thing in things.items() if simulator.has(name, "present") and is_fitting(thing)]
        return rng.sample(names, min(count, len(names)))

    cast = [
        *some(3, lambda thing: {"pickupable", "receptacle"} <= thing.properties),
        *some(2, lambda thing: {"isHeatSource", "isColdSource"} & thing.properties or thing.has("basin")),
        *some(1, lambda thing: "sliceable" in thing.properties),
        *some(1, lambda thing: thing.has("knife") or thing.type == "Candle"),
        *some(1, lambda thing: "pickupable" in thing.properties and not thing.properties & {"sliceable", "breakable"}),
        *some(2, lambda thing: True),
    ]
    cast += [parent for name in cast for parent in simulator.status[name].parents]
    cast += [name for name, thing in things.items() if {thing.basin, *thing.controls} & set(cast)]
    for whole in list(cast):
        cast += [name for name, thing in things.items() if thing.source == whole][:2]
    return list(dict.fromkeys(cast))
