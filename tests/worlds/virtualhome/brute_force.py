"""The acts that a simulator accepts, found by trying them, to compare with those that it lists."""

from itertools import product

from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.sim.steps import acts_of
from groundplan.worlds.virtualhome.sim.words import VERBS


def listed_acts(simulator):
    acts = [act for line in simulator.legal_actions() for act in acts_of(line, simulator.snapshot())]
    return [(act.verb, *act.objects) for act in acts]


def accepted_acts(simulator, pairs=None):
    """Every verb on every object. By default, a verb with two objects is tried on what anyone holds, and one more."""
    graph = simulator.snapshot()
    nodes = sorted(graph.nodes)
    if pairs is None:
        held = {node for character in graph.characters for node in graph.held_by(character)}
        pairs = product(held | {nodes[-1]}, nodes)
    choices = [[()], [(node,) for node in nodes], sorted(pairs)]
    tried = [(verb, *objects) for verb, count in VERBS.items() for objects in choices[count]]
    return [act for act in tried if simulator.copy().perform([Act(0, act[0], list(act[1:]))]).ok]
