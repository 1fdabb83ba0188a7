"""The goals to search for in place of the user's: stronger ones, and then the same one in the rules' own words.

A goal about a room is strengthened, so that the object really ends up there. The simulator's room edge lags one room
behind a carried object. `inside(peach, bedroom)` can therefore be made true by carrying the peach into the bedroom and
out again. The stronger goal also asks for the peach to be on a table in the bedroom, unless the goal already says where
it goes.

A goal that wants the agent in two places at once is given stages first: see `two_places`.
"""

from groundplan.model.formula import Did, Formula, Literal, all_of, any_of, literals, rewrite, terms
from groundplan.model.scene import AGENT, Scene
from groundplan.worlds.virtualhome.encoding.two_places import with_loophole
from groundplan.worlds.virtualhome.sim.graph import Graph

_PLACING_WORDS = ("on", "inside", "holding", "holding_left", "holding_right", "wearing")
_TABLES_PER_ROOM = 3


def goal_variants(scene: Scene[Graph], goal: Formula) -> list[Formula]:
    goal = _with_near(goal, scene.state)
    arrived = with_real_arrivals(goal, scene)
    return list(dict.fromkeys([with_loophole(arrived, scene), arrived, goal]))


def _with_near(goal: Formula, graph: Graph) -> Formula:
    """`next_to(x, agent)` as `near(x)`. Every verb changes both edges at once, so if they start alike they stay so."""

    def turned_round(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Did) or leaf.fact[0] != "next_to" or leaf.fact[2] != AGENT:
            return leaf
        near = ("near", leaf.fact[1])
        return Literal(near, leaf.positive) if graph.holds(near) == graph.holds(leaf.fact) else leaf

    return rewrite(goal, turned_round) if AGENT in terms(goal) else goal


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
