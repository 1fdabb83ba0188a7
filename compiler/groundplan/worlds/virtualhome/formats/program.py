"""Reads VirtualHome programs."""

from collections.abc import Callable
from typing import Any

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.formula import Formula
from groundplan.worlds.virtualhome.formats.binding import bind_labels
from groundplan.worlds.virtualhome.formats.labels import Label, are_labels, instances, is_node_id, label_of
from groundplan.worlds.virtualhome.formats.program_text import step_lines
from groundplan.worlds.virtualhome.sim.classes import fold
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.judge import Judge
from groundplan.worlds.virtualhome.sim.simulator import GraphSimulator
from groundplan.worlds.virtualhome.sim.steps import Command, Mention, check_character, parse_step, write_command

_MOST_LISTED = 8


def read_program(
    source: Document | list[Any],
    graph: Graph,
    numbers: str | None = None,
    goal: Formula | None = None,
    judge: Callable[[Graph], Judge] = GraphSimulator,
) -> list[str]:
    """The program's steps in the plain form, one line each. `numbers` is "ids", "labels", or None to detect it."""
    steps = parse_program(source)
    mentions = [mention for _, commands in steps for command in commands for mention in command.mentions]
    if not (numbers == "labels" if numbers else are_labels(mentions, graph, graph.labels)):
        return bind_program(steps, graph, lambda mention: node_by_id(mention, graph))
    candidates: dict[Label, list[int]] = {}
    bind_program(steps, graph, lambda mention: _note_candidates(mention, graph, candidates)[0])
    binding = bind_labels([commands for _, commands in steps], candidates, judge(graph), goal)
    return bind_program(steps, graph, lambda mention: binding[label_of(mention)])


def _note_candidates(mention: Mention, graph: Graph, candidates: dict[Label, list[int]]) -> list[int]:
    """The nodes that a label may stand for. What the preconditions have bound stays so."""
    label = label_of(mention)
    if label in graph.labels:
        candidates[label] = [graph.labels[label]]
    elif label not in candidates:
        meant = instances(mention.name, graph)
        namesakes = {other for other in (label, *candidates, *graph.labels) if other[0] == label[0]}
        if len(meant) < len(namesakes):
            needs = f"{len(namesakes)} different ones are needed; " * bool(meant)
            raise InputError(f"<{mention.name}> ({label[1]}): {needs}{_what_there_is(mention.name, graph)}")
        taken = {graph.labels.get(other) for other in namesakes}
        candidates[label] = [node for node in meant if node not in taken]
    return candidates[label]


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
    if is_node_id(mention, graph):
        return mention.number
    node = graph.nodes.get(mention.number)
    problem = f"node {node.id} is a {node.class_name}" if node else f"the scene has no node {mention.number}"
    raise InputError(f"<{mention.name}> ({mention.number}): {problem}; {_what_there_is(mention.name, graph)}")


def _what_there_is(name: str, graph: Graph) -> str:
    meant = [graph.nodes[node] for node in instances(name, graph)]
    meant = [node for node in meant if fold(node.class_name) == fold(name)] or meant
    if not meant:
        return f"nothing in the scene is a {name}{suggest(name, {node.class_name for node in graph.nodes.values()})}"
    listed = ", ".join(f"<{node.class_name}> ({node.id})" for node in meant[:_MOST_LISTED])
    return f"the scene has {listed}" + (f" and {len(meant) - _MOST_LISTED} more" if len(meant) > _MOST_LISTED else "")
