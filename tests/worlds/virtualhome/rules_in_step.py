"""Runs the simulator layer of the rules beside the simulator, and lists where they differ.

The rules declare a few facts `unknown`, mostly where the simulator makes an arbitrary choice. Before each step they are
told those facts. With that they must agree exactly, except that they leave out a PutObjBack that does nothing.
"""

from collections import defaultdict
from itertools import combinations

from groundplan.model.scene import AGENT
from groundplan.worlds.virtualhome.sim.actor import Actor
from groundplan.worlds.virtualhome.sim.steps import acts_of, event_of
from groundplan.worlds.virtualhome.sim.words import EDGE_WORDS, POSTURE_WORDS, STATE_WORDS
from tests.worlds.rule_machine import RuleMachine
from tests.worlds.virtualhome.walks import random_walk

# The predicates that each word about two objects is made of.
PREDICATES = {word: [word] for word in EDGE_WORDS} | {"inside": ["in_room", "contained", "poured"]}
WORDS_OF_AGENT = ("near", "facing", "holding_right", "holding_left", "sitting", "lying")


def differences(instance, seed, steps, settings=None):
    """Those at the first step of a random walk that has any, with the steps that led there."""
    machine, simulator, done = InformedMachine(instance, settings), instance.simulator("builtin"), []
    before = simulator.snapshot()
    for line, outcome in random_walk(simulator, seed, steps, noise=0.4):
        event = event_of(acts_of(line, before)[0], before)
        machine.learn_choices(before, event[1:2])
        actions = list(machine.actions_for(event))
        if event[0] == "put_obj_back" and outcome.ok and not actions and simulator.holds(("holding", event[1])):
            continue
        if bool(actions) != outcome.ok:
            return [*done, f"{line}: {len(actions)} rules allow it, and the simulator says {outcome.reason or 'ok'}"]
        if outcome.ok:
            machine.apply(*actions[seed % len(actions)])
            done.append(line)
            before = simulator.snapshot()
            if wrong := [*machine.wrong_facts(before), *machine.broken_mutexes()]:
                return [*done, *wrong]
    return []


class InformedMachine(RuleMachine):
    def __init__(self, instance, settings=None):
        super().__init__(instance, settings)
        self._initial = self._state

    def learn_choices(self, graph, names):
        """What the simulator would choose for these objects, where the rules leave it open."""
        told = {"picks_room": set(), "picks_origin": set(), "taken_from_beside": set()}
        told |= {predicate: set(self.facts.all(predicate)) for predicate in ("remembered", "walkable")}
        for name in names:
            node = graph.ids[name]
            if len(graph.rooms.intersection(graph.targets(node, "INSIDE"))) > 1:
                told["picks_room"].add(("picks_room", name, graph.names[graph.room_of(node)]))
            for relation in "ON", "INSIDE", "CLOSE":
                if places := [it for it in graph.targets_in_set_order(node, relation) if it not in graph.rooms]:
                    if len(places) > 1 or relation == "CLOSE":
                        told["picks_origin"].add(("picks_origin", name, graph.names[places[0]]))
                    break
            place, relation = graph.remembered.get(node, (None, None))
            if relation == "CLOSE" and Actor(graph, graph.agent).is_close_to(place):
                told["taken_from_beside"].add(("taken_from_beside", name, graph.names[place]))
            if node not in graph.remembered:
                told["remembered"].discard(("remembered", name))
            if graph.room_of(node) is not None:
                told["walkable"].add(("walkable", name))
        assert all(self.is_unknown(fact) for each in told for fact in told[each] ^ set(self.facts.all(each)))
        self._changed |= told
        self._enter()

    def wrong_facts(self, graph):
        """The facts in goal words on which the rules and the graph differ."""
        suspects = {(word,) for word in POSTURE_WORDS} | {("inside", AGENT, graph.names[room]) for room in graph.rooms}
        for word, state in STATE_WORDS.items():
            in_graph = {(word, graph.names[node.id]) for node in graph.nodes.values() if state in node.states}
            suspects |= in_graph ^ set(self.facts.all(word))
        for word, relation in EDGE_WORDS.items():
            in_graph = {(word, graph.names[first], graph.names[second]) for first, second in graph.pairs(relation)}
            suspects |= in_graph ^ {(word, *fact[1:]) for each in PREDICATES[word] for fact in self.facts.all(each)}
        involved = {graph.names[node] for each in graph.relations for node in graph.targets(graph.agent, each)}
        for predicate in "went", "brushed", "in_touch", "facing", "holding_right", "holding_left", "resting_on":
            involved.update(fact[1] for fact in self.facts.all(predicate))
        suspects |= {(word, name) for word in WORDS_OF_AGENT for name in involved}
        return sorted(fact for fact in suspects if not self.is_unknown(fact) and self.holds(fact) != graph.holds(fact))

    def broken_mutexes(self):
        """Pairs of true facts in one mutex group that were not both true at the start."""
        predicates = {pattern[0] for group in self.rules.mutex_groups for pattern in group.patterns}
        facts = [fact for predicate in predicates for fact in self.facts.all(predicate)]
        subjects = {fact[1:2] for fact in facts if fact not in self._start}
        groups = defaultdict(list)
        for fact in facts:
            if len(fact) < 3 or fact[1:2] in subjects:
                for key in self._initial.mutex_groups(fact):
                    groups[key].append(fact)
        pairs = (pair for group in groups.values() for pair in combinations(group, 2))
        return [pair for pair in pairs if not all(fact in self._start for fact in pair)]
