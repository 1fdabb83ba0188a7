"""Strengthens a goal about a room, so that the object really ends up there.

The simulator's room edge lags one room behind a carried object. `inside(peach, bedroom)` can therefore be made true by
carrying the peach into the bedroom and out again. The stronger goal also asks for the peach to be on a table in the
bedroom, unless the goal already says where it goes.
"""

from groundplan.model.formula import Did, Formula, Literal, all_of, any_of, literals, rewrite
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.virtualhome.sim.graph import Graph

_PLACING_WORDS = ("on", "inside", "holding", "holding_left", "holding_right", "wearing")
_TABLES_PER_ROOM = 3


def with_real_arrivals(goal: Formula, scene: Scene[Graph]) -> Formula:
    """The goal, with whatever is to enter or leave a room also set down on furniture where it belongs."""
    graph = scene.state

    def is_about_a_room(leaf: Literal | Did) -> bool:
        return isinstance(leaf, Literal) and leaf.fact[0] == "inside" and graph.ids[leaf.fact[2]] in graph.rooms

    if not any(map(is_about_a_room, literals(goal))):
        return goal
    placing = (leaf for leaf in literals(goal) if leaf.positive and not is_about_a_room(leaf))
    placed = {leaf.fact[1] for leaf in placing if leaf.fact[0] in _PLACING_WORDS}

    def arrived(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Did) or not is_about_a_room(leaf) or graph.holds(leaf.fact) == leaf.positive:
            return leaf
        _, thing, named = leaf.fact
        rooms = [named] if leaf.positive else sorted({graph.names[room] for room in graph.rooms} - {named})
        if thing == AGENT:
            ways: list[Formula] = [Literal(("inside", AGENT, room)) for room in rooms]
        elif thing in placed:
            return leaf
        else:
            ways = [Literal(("on", thing, table)) for room in rooms for table in _tables(room, scene)]
        return all_of([leaf, any_of(ways)]) if ways else leaf

    return rewrite(goal, arrived)


def _tables(room: str, scene: Scene[Graph]) -> list[str]:
    """A few surfaces in the room on which a person would set something down."""
    facts = scene.facts
    surfaces = sorted(name for _, name, _ in facts.about("home", 2, room) if ("surface", name) in facts)
    unfit = ("grabbable", "structure", "sittable", "has_switch")
    return [name for name in surfaces if not any((trait, name) in facts for trait in unfit)][:_TABLES_PER_ROOM]
