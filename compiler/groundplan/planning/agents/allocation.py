"""Task allocation: which agent brings about which part of a goal.

A part that describes an agent, such as what it holds, is that agent's own. The other parts are common. They are
grouped by the object to be moved, put in an order that keeps neighbours together, and dealt out in runs of equal
length. This is a heuristic: it offers several allocations, and the caller plans each one to see which is best.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, combinations, islice, product
from typing import Any, TypeAlias

from groundplan.goals.progress import Holds, is_met
from groundplan.model.formula import And, AtLeast, Formula, Literal, Or, all_of, has_history, literals, needed, terms
from groundplan.worlds.team import Team

Shares: TypeAlias = list[list[Formula]]
"""For each agent, the parts of a goal that it is to bring about."""

MOST_CHOICES = 24
_OWN_PART_WEIGHT = 0.5
"""Sitting down or taking something in hand is about half the work of moving a thing."""


def owners(goal: Formula, team: Team[Any]) -> set[int]:
    """The agents that the goal describes."""
    return {agent for leaf in literals(goal) if (agent := team.owner(leaf.fact)) is not None}


def choices(goal: Formula, team: Team[Any]) -> Iterator[list[Formula]]:
    """Some ways to settle the alternatives that involve several agents, each as a list of conjuncts."""
    if isinstance(goal, And):
        ways = product(*(choices(part, team) for part in goal.parts))
        yield from (list(chain(*way)) for way in islice(ways, MOST_CHOICES))
    elif isinstance(goal, Or | AtLeast) and len(owners(goal, team)) > 1:
        met_first = sorted(goal.parts, key=lambda part: not is_met(part, team.simulator().holds))
        chosen = combinations(met_first, needed(goal))
        yield from islice(chain.from_iterable(choices(all_of(each), team) for each in chosen), MOST_CHOICES)
    else:
        yield [goal]


def partition(parts: Sequence[Formula], team: Team[Any]) -> tuple[Shares, list[Formula]]:
    """Each agent's own parts, and the common ones. A part with a history cannot be split, and goes to one agent."""
    own: Shares = [[] for _ in range(team.size)]
    common = []
    for part in parts:
        concerned = [agent for agent in owners(part, team) if agent < team.size]
        if concerned or has_history(part):
            own[min(concerned, default=0)].append(part)
        else:
            common.append(part)
    return own, common


def as_achieved(goal: Formula, at_start: Holds, at_end: Holds) -> list[Literal]:
    """The facts by which the final state meets the goal. Those that needed no work are preferred."""
    if isinstance(goal, Literal):
        return [goal]
    assert isinstance(goal, And | Or | AtLeast)
    met = sorted((part for part in goal.parts if is_met(part, at_end)), key=lambda part: not is_met(part, at_start))
    return [leaf for part in met[: needed(goal)] for leaf in as_achieved(part, at_start, at_end)]


def allocations(common: Sequence[Literal], own: Shares, team: Team[Any]) -> Iterator[Shares]:
    """Even ways to add the common facts to each agent's own parts, likeliest first."""
    ids, holds = team.ids, team.simulator().holds
    moves = [leaf for leaf in common if len(leaf.fact) > 2 and not is_met(leaf, holds)]
    handled = {ids[name] for part in chain(moves, *own) for name in terms(part)}
    in_the_way = {place for thing in handled for place in team.places_of(thing)}
    in_the_way.update(ids[leaf.fact[2]] for leaf in moves)
    tasks: dict[int, list[Formula]] = {}
    finishing: list[Formula] = []
    for leaf in common:
        subject = ids[leaf.fact[1]]
        if subject in in_the_way:  # such as a door, which the first agent shuts when all are done with it
            finishing.append(leaf)
        elif not is_met(leaf, holds):
            tasks.setdefault(subject, []).append(leaf)

    def destination(thing: int) -> list[str]:
        return list(terms(tasks[thing][0])[1:])

    def source(thing: int) -> list[int]:
        return team.places_of(thing)[::-1]

    by_destination = sorted(tasks, key=lambda thing: (destination(thing), source(thing)))
    by_source = sorted(tasks, key=lambda thing: (source(thing), destination(thing)))
    orders = [by_destination, by_destination[::-1], by_source, by_source[::-1]]
    # Rotating an order moves the points at which it is cut.
    orders += [order[cut:] + order[:cut] for cut in (1, -1, 2, -2) for order in (by_source, by_source[::-1])]
    for order in dict.fromkeys(map(tuple, orders)):
        shares = _dealt(order, tasks, own, team)
        shares[0] += finishing
        yield shares


def _dealt(order: Sequence[int], tasks: Mapping[int, list[Formula]], own: Shares, team: Team[Any]) -> Shares:
    """Neighbours in the order go to the same agent, and a thing in hand stays with its holder."""
    agents = range(team.size)
    loads = [_OWN_PART_WEIGHT * len(parts) for parts in own]
    holders = {thing: agent for agent in agents for thing in team.held_by(agent)}
    takers = {thing: holders[thing] for thing in order if thing in holders}
    for agent in takers.values():
        loads[agent] += _OWN_PART_WEIGHT
    # Each turn goes to the agent with the least work. Sorting the turns then gives each agent one unbroken run.
    free, turns = [thing for thing in order if thing not in holders], []
    for _ in free:
        turns.append(min(agents, key=loads.__getitem__))
        loads[turns[-1]] += 1
    takers.update(zip(free, sorted(turns), strict=True))
    shares = [list(parts) for parts in own]
    for thing, agent in takers.items():
        shares[agent] += tasks[thing]
    return shares
