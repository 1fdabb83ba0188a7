"""The goal words, judged on a layout."""

from collections.abc import Iterable, Iterator
from math import hypot

from groundplan.model.facts import Fact
from groundplan.worlds.mcs.sim.actions import ActionSet
from groundplan.worlds.mcs.sim.body import Pose
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.solids import gap

NEAR = 1.0


def is_near(layout: Layout, pose: Pose, name: str, action_set: ActionSet) -> bool:
    """MCS's test of a traversal: early releases measure to the object's origin, later ones to its edge."""
    figure = layout.figures.get(name)
    if figure is None:
        return layout.placements[name].carried
    if not action_set.is_early:
        return figure.box.distance(pose.x, pose.z) < NEAR
    x, _, z = figure.box.centre if layout.things[name].child else layout.placements[name].position
    return hypot(x - pose.x, z - pose.z) < NEAR


def own_facts(layout: Layout, name: str) -> Iterator[Fact]:
    """Whether the object is open or locked, and what it rests on. A drawer's load is its furniture's too."""
    placement = layout.placements[name]
    if layout.things[name].openable:
        yield "open" if placement.opened else "closed", name
        if placement.locked:
            yield "locked", name
    if placement.support:
        yield placement.relation, name, placement.support
        if (support := layout.things[placement.support]).child:
            yield placement.relation, name, support.config.id


def pair_facts(layout: Layout, first: str, second: str, action_set: ActionSet) -> Iterator[Fact]:
    """MCS's tests of a transferral, both ways round, between two objects of which one can be moved."""
    a, b = layout.figures.get(first), layout.figures.get(second)
    if not (a and b and first != second and (layout.things[first].moveable or layout.things[second].moveable)):
        return
    if hypot(a.box.x - b.box.x, a.box.z - b.box.z) > a.box.radius + b.box.radius + action_set.next_to_gap:
        return  # the bounding circles are far cheaper than the gap
    distance = gap(a.box, b.box)
    if distance <= action_set.next_to_gap:
        yield "next_to", first, second
        yield "next_to", second, first
    rise = layout.placements[first].position[1] - layout.placements[second].position[1]
    if distance == 0 and abs(rise) > 1e-6:
        yield ("on_top_of", first, second) if rise > 0 else ("on_top_of", second, first)


def facts_about(layout: Layout, names: Iterable[str], action_set: ActionSet) -> Iterator[Fact]:
    """The facts that depend on the placements of these objects. Some come twice."""
    for name in names:
        yield from own_facts(layout, name)
        for other in layout.neighbours(name, action_set.next_to_gap):
            yield from pair_facts(layout, name, other, action_set)
