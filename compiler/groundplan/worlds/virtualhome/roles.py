"""Whose business each part of a goal is, and how it reads from that character's own point of view."""

from collections.abc import Iterator
from itertools import chain, combinations, islice, product

from groundplan.goals.progress import Progress
from groundplan.model.facts import Fact
from groundplan.model.formula import (
    FALSE,
    TRUE,
    And,
    AtLeast,
    Did,
    Formula,
    Literal,
    Or,
    all_of,
    literals,
    rewrite,
    substitute,
)
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.view import AGENT
from groundplan.worlds.virtualhome.words import CHARACTER_WORDS

MOST_CHOICES = 24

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


def owners(goal: Formula, graph: Graph) -> set[int]:
    return {character for leaf in literals(goal) if (character := owner(leaf.fact, graph)) is not None}


def is_met(goal: Formula, graph: Graph) -> bool:
    return Progress(goal, graph.holds).is_met()


def with_bystanders_still(goal: Formula, graph: Graph, actors: int) -> Formula:
    """With the facts that only a character beyond the first `actors` could change replaced by their truth."""
    bystanders = [graph.names[node] for node in graph.roster.characters[actors:]]

    def settle(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Literal) and leaf.fact[0] in (*_AS_AGENT, "on", "inside") and leaf.fact[1] in bystanders:
            return TRUE if is_met(leaf, graph) else FALSE
        return leaf

    return rewrite(goal, settle) if bystanders else goal


def choices(goal: Formula, graph: Graph) -> Iterator[list[Formula]]:
    """Some ways to decide who does what: lists of parts that each concern one character at most, or are staged."""
    if isinstance(goal, And):
        ways = product(*(choices(part, graph) for part in goal.parts))
        yield from (list(chain(*way)) for way in islice(ways, MOST_CHOICES))
    elif isinstance(goal, Or | AtLeast) and len(owners(goal, graph)) > 1:
        parts = sorted(goal.parts, key=lambda part: not is_met(part, graph))
        chosen = combinations(parts, goal.count if isinstance(goal, AtLeast) else 1)
        yield from islice(chain.from_iterable(choices(all_of(each), graph) for each in chosen), MOST_CHOICES)
    else:
        yield [goal]


def seen_by(character: int, graph: Graph, goal: Formula) -> tuple[Graph, Formula]:
    """The graph in which this character is the agent, and the goal in that graph's names."""
    view = graph.led_by(graph.roster.characters[character])

    def in_the_first_person(leaf: Literal | Did) -> Formula:
        if isinstance(leaf, Literal) and leaf.fact[0] in _AS_AGENT and leaf.fact[1] == AGENT:
            return Literal((_AS_AGENT[leaf.fact[0]], *leaf.fact[2:]), leaf.positive)
        return leaf

    names = {graph.names[node]: view.names[node] for node in graph.roster.characters}
    return view, rewrite(substitute(goal, names), in_the_first_person)
