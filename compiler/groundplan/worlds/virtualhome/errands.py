"""Divides the facts that any character could bring about among the characters."""

from collections.abc import Iterator, Mapping, Sequence

from groundplan.model.formula import And, AtLeast, Formula, Literal, Or, terms
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.roles import is_met

Shares = list[list[Formula]]
"""The parts of a goal that each character is to bring about."""

# Sitting down or taking something in hand is about half the work of moving a thing.
_OWN_PART_WEIGHT = 0.5


def as_achieved(goal: Formula, start: Graph, final: Graph) -> list[Literal]:
    """The facts by which the final graph meets the goal. Those that needed no work are preferred."""
    if isinstance(goal, Literal):
        return [goal]
    assert isinstance(goal, And | Or | AtLeast)
    met = sorted((part for part in goal.parts if is_met(part, final)), key=lambda part: not is_met(part, start))
    needed = goal.count if isinstance(goal, AtLeast) else 1 if isinstance(goal, Or) else len(met)
    return [leaf for part in met[:needed] for leaf in as_achieved(part, start, final)]


def divisions(chores: Sequence[Literal], own: Shares, graph: Graph) -> Iterator[Shares]:
    """Even ways to add the chores to each character's own parts, likeliest first. The first character finishes off."""
    moves = [leaf for leaf in chores if len(leaf.fact) > 2 and not is_met(leaf, graph)]
    used = {graph.ids[name] for part in (*moves, *(part for parts in own for part in parts)) for name in terms(part)}
    in_the_way = {place for node in used for place in _places(node, graph)} | {
        graph.ids[leaf.fact[2]] for leaf in moves
    }
    errands: dict[int, list[Formula]] = {}
    finishing: list[Formula] = []
    for leaf in chores:
        subject = graph.ids[leaf.fact[1]]
        if subject in in_the_way:  # such as a door, to be shut when all are done with it
            finishing.append(leaf)
        elif not is_met(leaf, graph):
            errands.setdefault(subject, []).append(leaf)

    def destination(node: int) -> list[str]:
        return terms(errands[node][0])[1:]

    def source(node: int) -> list[int]:
        return _places(node, graph)[::-1]

    by_destination = sorted(errands, key=lambda node: (destination(node), source(node)))
    by_source = sorted(errands, key=lambda node: (source(node), destination(node)))
    orders = [tuple(order) for each in (by_destination, by_source) for order in (each, each[::-1])]
    orders += [tuple(each[cut:] + each[:cut]) for cut in (1, -1, 2, -2) for each in (by_source, by_source[::-1])]
    for order in dict.fromkeys(orders):
        shares = _dealt(order, errands, own, graph)
        shares[0] += finishing
        yield shares


def _places(node: int, graph: Graph) -> list[int]:
    """What the node is in or on, from the nearest outwards, and then its room."""
    found = [node]
    for item in found:
        around = graph.targets(item, "INSIDE") + graph.targets(item, "ON")
        found += [place for place in dict.fromkeys(around) if place not in found and place not in graph.rooms]
    room = graph.room_of(node)
    return found[1:] + ([] if room is None else [room])


def _dealt(order: Sequence[int], errands: Mapping[int, list[Formula]], own: Shares, graph: Graph) -> Shares:
    """Neighbours in the order go to the same character, and a thing in hand stays with its holder."""
    team = range(len(own))
    loads = [_OWN_PART_WEIGHT * len(parts) for parts in own]
    holders = {node: character for character in team for node in graph.held_by(graph.roster.characters[character])}
    takers = {node: holders[node] for node in order if node in holders}
    for character in takers.values():
        loads[character] += _OWN_PART_WEIGHT
    free, turns = [node for node in order if node not in holders], []
    for _ in free:
        turns.append(min(team, key=loads.__getitem__))
        loads[turns[-1]] += 1
    takers.update(zip(free, sorted(turns), strict=True))
    shares = [list(parts) for parts in own]
    for node, character in takers.items():
        shares[character] += errands[node]
    return shares
