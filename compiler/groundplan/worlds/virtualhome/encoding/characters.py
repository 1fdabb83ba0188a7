"""The characters of a scene: whose business a fact is, and how a goal reads from each one's own point of view."""

from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    Did,
    Formula,
    Literal,
    rewrite,
    substitute,
)
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.view import AGENT
from groundplan.worlds.virtualhome.sim.words import CHARACTER_WORDS

_AS_AGENT = CHARACTER_WORDS | {"next_to": "near", "faces": "facing"}
_OF_ANYONE = {of_agent: word for word, of_agent in _AS_AGENT.items()}


def said_of(character: str, word: str, *objects: str) -> Fact:
    """What this word says of the agent, said of any character."""
    return (word, *objects) if character == AGENT else (_OF_ANYONE[word], character, *objects)


def owner(fact: Fact, graph: Graph) -> int | None:
    """The character that a fact describes, counted as in `<charN>`."""
    if fact[0] in _OF_ANYONE:
        return 0
    characters = graph.roster.characters
    return next((characters.index(node) for name in fact[1:] if (node := graph.ids[name]) in characters), None)


def with_bystanders_still(goal: Formula, graph: Graph, actors: int) -> Formula:
    """With the facts that only a character beyond the first `actors` could change replaced by their truth."""
    bystanders = [graph.names[node] for node in graph.roster.characters[actors:]]

    def settle(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Literal) and leaf.fact[0] in (*_AS_AGENT, "on", "inside") and leaf.fact[1] in bystanders:
            return TRUE if graph.holds(leaf.fact) == leaf.positive else FALSE
        return leaf

    return rewrite(goal, settle) if bystanders else goal


def seen_by(character: int, graph: Graph, goal: Formula) -> tuple[Graph, Formula]:
    """The graph in which this character is the agent, and the goal in that graph's names."""
    view = graph.led_by(graph.roster.characters[character])

    def in_the_first_person(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Literal) and leaf.fact[0] in _AS_AGENT and leaf.fact[1] == AGENT:
            return Literal((_AS_AGENT[leaf.fact[0]], *leaf.fact[2:]), leaf.positive)
        return leaf

    names = {graph.names[node]: view.names[node] for node in graph.roster.characters}
    return view, rewrite(substitute(goal, names), in_the_first_person)
