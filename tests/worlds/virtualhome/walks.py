"""Seeded random walks through a VirtualHome scene, biased so that every verb has a fair chance to succeed."""

import random
from collections import defaultdict

from groundplan.worlds.virtualhome.refinement.translator import format_step
from groundplan.worlds.virtualhome.sim.words import VERBS

# A verb's likely object has this property, or is of this class.
SUITED = {
    **dict.fromkeys(["open", "close"], ("CAN_OPEN", "desk", "window")),
    **dict.fromkeys(["switch_on", "switch_off", "type"], ("HAS_SWITCH", "keyboard")),
    **dict.fromkeys(["plug_in", "plug_out"], ("HAS_PLUG",)),
    **dict.fromkeys(["put_on", "put_off"], ("CLOTHES",)),
    **dict.fromkeys(["pull", "move"], ("MOVABLE", "chair", "curtain")),
    "grab": ("GRABBABLE", "water", "child"),
    "squeeze": ("CLOTHES", "towel", "sponge", "soap"),
    "sit": ("SITTABLE",),
    "lie": ("LIEABLE",),
    "watch": ("LOOKABLE",),
    "drink": ("DRINKABLE", "RECIPIENT"),
    "pour": ("POURABLE", "DRINKABLE"),
    "eat": ("EATABLE", "plate"),
    "cut": ("CUTTABLE",),
    "read": ("READABLE",),
    "greet": ("PERSON",),
}
SUITED_PLACE = {"put_back": ("SURFACES",), "put_in": ("CONTAINERS",), "pour": ("RECIPIENT", "face", "sponge")}
ON_HELD = {"put_back", "put_in", "put_obj_back", "drop", "release", "pour", "put_on", "drink", "read"}
ON_FACED = {"look_at", "point_at", "watch"}
UNDOING = {"close": "open", "switch_off": "switch_on", "plug_in": "plug_out", "put_off": "put_on"}


def random_walk(simulator, seed, steps, *, noise=0.25, verbs=tuple(VERBS)):
    """Step the simulator `steps` times, yielding (line, outcome). `noise` is the share of aimless steps."""
    walker = _Walker(simulator, random.Random(seed), verbs)
    pending = iter(())
    for _ in range(steps):
        event = walker.aimless_step() if walker.rng.random() < noise else next(pending, None)
        while event is None:
            pending = walker.steps_for_a_verb()
            event = next(pending, None)
        graph = simulator.snapshot()
        line = format_step((event[0], *(graph.names[node] for node in event[1:])), graph)
        yield line, simulator.step(line)


class _Walker:
    def __init__(self, simulator, rng, verbs):
        self.simulator, self.rng, self.verbs = simulator, rng, verbs
        self.everything = list(self.graph.nodes)
        self.by_trait = defaultdict(list)
        for node in self.graph.nodes.values():
            for trait in (*node.properties, node.class_name, *["KNIFE"] * ("knife" in node.class_name)):
                self.by_trait[trait].append(node.id)

    @property
    def graph(self):
        return self.simulator.snapshot()

    def pick(self, traits=()):
        suited = [node for trait in traits for node in self.by_trait[trait]]
        return self.rng.choice(suited or self.everything)

    def aimless_step(self):
        graph, verb = self.graph, self.rng.choice(self.verbs)
        near = sorted(graph.targets(graph.agent, "CLOSE"))
        beyond = sorted(graph.targets(self.rng.choice(near), "CLOSE")) if near else []
        pools = [self.everything, near, beyond, graph.held_by(graph.agent), sorted(graph.remembered)]
        pools = [pool for pool in pools if pool]
        return (verb, *(self.rng.choice(self.rng.choice(pools)) for _ in range(VERBS[verb])))

    def steps_for_a_verb(self):
        """The steps that would set up one verb and use it. Any of them may fail."""
        verb = self.rng.choice(self.verbs)
        if not VERBS[verb]:
            yield from self.use(self.rng.choice(["sit", "lie"]))
            yield (verb,)
            return
        thing = self.pick(SUITED.get(verb, ("GRABBABLE",) if verb in ON_HELD else ()))
        if verb in UNDOING:
            yield from self.use(UNDOING[verb], thing)
        if verb in ("cut", "wipe"):
            yield from self.use("grab", self.pick(["KNIFE"]))
        yield from self.use(verb, thing)

    def use(self, verb, thing=None):
        thing = self.pick(SUITED[verb]) if thing is None else thing
        held = self.graph.held_by(self.graph.agent)
        if len(held) > 1 and thing not in held:
            yield from self.let_go(self.rng.choice(held))
        if verb in ON_HELD:
            if thing not in held:
                yield from self.use("grab", thing)
        elif verb not in ("walk", "run", "find"):
            yield from self.approach(thing)
        if verb in ON_FACED:
            yield ("turn_to", thing)
        if verb in SUITED_PLACE:
            place = self.pick(SUITED_PLACE[verb])
            yield from self.approach(place)
            if verb == "put_in" and "CLOSED" in self.graph.nodes[place].states:
                yield ("open", place)
            yield (verb, thing, place)
        else:
            yield (verb, thing)

    def let_go(self, thing):
        yield ("drop", thing)
        if thing in self.graph.held_by(self.graph.agent):  # Unity does not run Drop
            place = self.pick(["SURFACES"])
            yield from self.approach(place)
            yield ("put_back", thing, place)

    def approach(self, thing):
        graph = self.graph
        if graph.nodes[graph.agent].states & {"SITTING", "LYING"}:
            yield ("stand_up",)
        yield ("walk", thing)
        for container in sorted(graph.targets(thing, "INSIDE")):
            if "CLOSED" in graph.nodes[container].states:
                yield ("open", container)
