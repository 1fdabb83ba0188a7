"""Runs the built-in judge beside the official one."""

from collections import Counter

from groundplan.worlds.virtualhome.sim.official import OfficialSimulator
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from groundplan.worlds.virtualhome.sim.steps import parse_step
from tests.worlds.virtualhome.homes import content
from tests.worlds.virtualhome.walks import random_walk


def compare_on_walk(graph, seed, steps):
    """Assert agreement at each step. Count (verb, succeeded) pairs, and the steps excused by set order."""
    official, builtin, tally = OfficialSimulator(graph), GraphSimulator(graph), Counter()
    for line, expected in random_walk(official, seed, steps):
        before, (command,) = builtin.snapshot(), parse_step(line)
        outcome = builtin.step(line)
        tally[command.verb, expected.ok] += 1
        ours, theirs = (_summary(*run) for run in [(outcome, builtin), (expected, official)])
        if ours != theirs and _depends_on_set_order(before, command):
            tally["set order"] += 1
            builtin = GraphSimulator(official.snapshot())
        else:
            assert ours == theirs, f"seed {seed}, {line}: {outcome.reason} / {expected.reason}"
    assert content(builtin.snapshot()) == content(official.snapshot())
    # The official judge's graph is a mirror: hold it against the simulator's own account too.
    own, mirrored = official._state.to_dict(), official.snapshot().to_document()
    assert _plain(own) == _plain(mirrored)
    return tally


def _summary(outcome, simulator):
    return outcome.ok, outcome.events, outcome.added, outcome.removed, simulator.snapshot().remembered


def _plain(document):
    states = {node["id"]: set(node["states"]) for node in document["nodes"]}
    return states, {(edge["from_id"], edge["relation_type"], edge["to_id"]) for edge in document["edges"]}


def _depends_on_set_order(graph, command):
    nodes = [mention.number for mention in command.mentions]
    if command.verb == "grab":
        places = (set(graph.targets(nodes[0], relation)) - graph.rooms for relation in ("ON", "INSIDE", "CLOSE"))
        return len(next(filter(None, places), ())) > 1
    return command.verb in ("walk", "run", "find", "watch") and _has_several_ways_out(graph, nodes[0])


def _has_several_ways_out(graph, node):
    around, seen = graph.targets(node, "INSIDE"), set()
    if len(around) > 1:
        return len(graph.rooms.intersection(around)) > 1
    while len(around) == 1 and around[0] not in seen:
        seen.add(around[0])
        around = graph.targets(around[0], "INSIDE")
    return len(around) > 1
