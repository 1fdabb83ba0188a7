"""Reads a program, in any spelling, as plain lines in which every number is a node id."""

from collections.abc import Callable
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.model.formula import Formula
from groundplan.worlds.virtualhome.formats import labels
from groundplan.worlds.virtualhome.formats.binding import bind_labels
from groundplan.worlds.virtualhome.formats.program_text import step_lines
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.simulator import Judge
from groundplan.worlds.virtualhome.sim.steps import Command, Mention, check_character, parse_step, write_command

_Steps = list[tuple[str, tuple[Command, ...]]]
"""The commands of each step, with its place for error messages."""


def read_program(source: Document | list[Any], judge: Judge, numbers: str | None, goal: Formula | None) -> list[str]:
    """One line for each step. `judge` is at the start. `numbers` is "ids", "labels", or None to detect it."""
    graph, steps = judge.snapshot(), parse_program(source)
    commands = [command for _, step in steps for command in step]
    mentions = [mention for command in commands for mention in command.mentions]
    if not labels.are_labels(mentions, graph, numbers):
        return _plain_lines(steps, graph, lambda mention: labels.node_by_id(mention, graph))
    candidates: dict[labels.Label, list[int]] = {}
    # This pass is for its checks and its candidates. Its errors name the step, and its lines are not used.
    _plain_lines(steps, graph, lambda mention: _note_candidates(mention, graph, candidates)[0])
    binding = bind_labels([step for _, step in steps], candidates, judge, goal)
    return _plain_lines(steps, graph, lambda mention: binding[labels.label_of(mention)])


def _note_candidates(mention: Mention, graph: Graph, candidates: dict[labels.Label, list[int]]) -> list[int]:
    """The nodes that a label may stand for. What the preconditions have bound stays so."""
    label = labels.label_of(mention)
    if label in graph.provenance.labels:
        candidates[label] = [graph.provenance.labels[label]]
    elif label not in candidates:
        meant = labels.nodes_named(mention.name, graph)
        namesakes = {other for other in (label, *candidates, *graph.provenance.labels) if other[0] == label[0]}
        if len(meant) < len(namesakes):
            needs = f"{len(namesakes)} different ones are needed; " if meant else ""
            raise InputError(f"<{mention.name}> ({label[1]}): {needs}{labels.what_there_is(mention.name, graph)}")
        candidates[label] = labels.free_nodes(label, meant, graph.provenance.labels)
    return candidates[label]


def parse_program(source: Document | list[Any]) -> _Steps:
    """The steps as written. No scene is consulted."""
    steps = []
    for place, line in step_lines(source):
        try:
            steps.append((place, parse_step(line)))
        except InputError as error:
            raise InputError(f"{place}: {error}") from None
    return steps


def _plain_lines(steps: _Steps, graph: Graph, node_of: Callable[[Mention], int]) -> list[str]:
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
