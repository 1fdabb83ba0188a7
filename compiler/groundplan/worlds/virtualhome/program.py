"""Reads and writes VirtualHome programs."""

from collections.abc import Callable
from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.files import Document
from groundplan.model.facts import Fact
from groundplan.worlds.virtualhome.classes import can_mean, fold
from groundplan.worlds.virtualhome.graph import Graph
from groundplan.worlds.virtualhome.listing import step_lines
from groundplan.worlds.virtualhome.steps import Command, Mention, check_character, parse_step, write_command

_MOST_LISTED = 8


def format_step(event: Fact, graph: Graph) -> str:
    """`("put_back", "plate.12", "table.3")` as `[PutBack] <plate> (12) <table> (3)`."""
    return write_command(event[0], [graph.ids[name] for name in event[1:]], graph)


def read_program(source: Document | list[Any], graph: Graph) -> list[str]:
    """The program's steps in the plain form, one line each."""
    return bind_program(parse_program(source), graph, lambda mention: node_by_id(mention, graph))


def parse_program(source: Document | list[Any]) -> list[tuple[str, tuple[Command, ...]]]:
    """Each step as written, with its place. No scene is consulted."""
    steps = []
    for place, line in step_lines(source):
        try:
            steps.append((place, parse_step(line)))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return steps


def bind_program(
    steps: list[tuple[str, tuple[Command, ...]]], graph: Graph, node_of: Callable[[Mention], int]
) -> list[str]:
    """The plain lines, with `node_of` deciding which node each mention means."""
    lines = []
    for place, commands in steps:
        is_solo = len(commands) == 1 and commands[0].character == 0
        parts = []
        try:
            for command in commands:
                check_character(command, graph)
                text = write_command(command.verb, [node_of(mention) for mention in command.mentions], graph)
                parts.append(text if is_solo else f"<char{command.character}> {text}")
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
        lines.append("|".join(parts))
    return lines


def node_by_id(mention: Mention, graph: Graph) -> int:
    """The node whose id the mention gives, if its class agrees with the name."""
    node, name = graph.nodes.get(mention.number), mention.name
    if node and (can_mean(name, node.class_name) or can_mean(name, node.class_name[:200])):
        return node.id
    problem = f"node {node.id} is a {node.class_name}" if node else f"the scene has no node {mention.number}"
    meant = [other for other in graph.nodes.values() if fold(other.class_name) == fold(name)]
    meant = meant or [other for other in graph.nodes.values() if can_mean(name, other.class_name)]
    if meant:
        listed = ", ".join(f"<{other.class_name}> ({other.id})" for other in meant[:_MOST_LISTED])
        more = f" and {len(meant) - _MOST_LISTED} more" if len(meant) > _MOST_LISTED else ""
        help_text = f"the scene has {listed}{more}"
    else:
        classes = {other.class_name for other in graph.nodes.values()}
        help_text = f"nothing in the scene is a {name}{suggest(name, classes)}"
    raise InputError(f"<{name}> ({mention.number}): {problem}; {help_text}")
