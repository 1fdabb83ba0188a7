"""Reads a program, in any spelling, as plain lines in which every number is a node id.

A step with a mistake becomes a `BadStep` in its place. It has no say in what the numbers of the other steps mean.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from groundplan.io.documents import Document
from groundplan.model.formula import Formula
from groundplan.worlds.kit import BadStep, Mistake, Remark
from groundplan.worlds.virtualhome.formats import labels
from groundplan.worlds.virtualhome.formats.binding import bind_labels
from groundplan.worlds.virtualhome.formats.program_text import Line, program_lines
from groundplan.worlds.virtualhome.sim.graph import Graph
from groundplan.worlds.virtualhome.sim.simulator import Judge
from groundplan.worlds.virtualhome.sim.steps import (
    Command,
    Mention,
    StepError,
    check_character,
    parse_step,
    write_command,
)

_Candidates: TypeAlias = dict[labels.Label, list[int]]
_Read = TypeVar("_Read")


class _Step(Struct, frozen=True):
    line: Line
    commands: tuple[Command, ...]

    @property
    def mentions(self) -> list[Mention]:
        return [mention for command in self.commands for mention in command.mentions]


def read_program(
    source: Document | list[Any], judge: Judge, numbers: str | None, goal: Formula | None
) -> list[str | BadStep | Remark]:
    """One line for each step. `judge` is at the start. `numbers` is "ids", "labels", or None to detect it."""
    graph = judge.snapshot()
    items = [_parsed(line, graph) if isinstance(line, Line) else line for line in program_lines(source)]
    mentions = [mention for item in items if isinstance(item, _Step) for mention in item.mentions]
    if not labels.are_labels(mentions, graph, numbers):
        return _each_step(items, partial(_plain_line, graph, lambda mention: labels.node_by_id(mention, graph)))
    candidates: _Candidates = {}
    items = _each_step(items, partial(_note_candidates, graph, candidates))
    binding = bind_labels([item.commands for item in items if isinstance(item, _Step)], candidates, judge, goal)
    return _each_step(items, partial(_plain_line, graph, lambda mention: binding[labels.label_of(mention)]))


def parse_program(actions: list[Any]) -> list[tuple[Line, tuple[Command, ...]]]:
    """The commands of each step of a program that is known to be good. No scene is consulted."""
    return [(line, parse_step(line.text)) for line in program_lines(actions) if isinstance(line, Line)]


def _parsed(line: Line, graph: Graph) -> _Step | BadStep:
    try:
        commands = parse_step(line.text)
        for command in commands:
            check_character(command, graph)
    except StepError as error:
        return _bad_step(line, error)
    return _Step(line, commands)


def _each_step(
    items: Iterable[_Step | BadStep | Remark], read: Callable[[_Step], _Read]
) -> list[_Read | BadStep | Remark]:
    """The items, with `read` applied to each step that has been good so far."""
    results: list[_Read | BadStep | Remark] = []
    for item in items:
        if not isinstance(item, _Step):
            results.append(item)
            continue
        try:
            results.append(read(item))
        except StepError as error:
            results.append(_bad_step(item.line, error))
    return results


def _bad_step(line: Line, error: StepError) -> BadStep:
    return BadStep(line.text, error.mistake, str(error), line.number)


def _note_candidates(graph: Graph, candidates: _Candidates, step: _Step) -> _Step:
    """Adds the nodes that the step's new labels may stand for. If one label has none, nothing is added."""
    new: _Candidates = {}
    for mention in step.mentions:
        if (label := labels.label_of(mention)) not in candidates:
            new[label] = _nodes_for(mention, graph, [*candidates, *new])
    candidates.update(new)
    return step


def _nodes_for(mention: Mention, graph: Graph, earlier: list[labels.Label]) -> list[int]:
    """The nodes that a label may stand for. What the preconditions have bound stays so."""
    label, bound = labels.label_of(mention), graph.provenance.labels
    if label in bound:
        return [bound[label]]
    meant = labels.nodes_named(mention.name, graph)
    namesakes = {other for other in (label, *earlier, *bound) if other[0] == label[0]}
    if len(meant) < len(namesakes):
        needs = f"{len(namesakes)} different ones are needed; " if meant else ""
        reason = f"<{mention.name}> ({label[1]}): {needs}{labels.what_there_is(mention.name, graph)}"
        raise StepError(reason, Mistake.ABSENT_OBJECT)
    return labels.free_nodes(label, meant, bound)


def _plain_line(graph: Graph, node_of: Callable[[Mention], int], step: _Step) -> str:
    """The step in the plain form, with `node_of` deciding which node each mention means."""
    is_solo = len(step.commands) == 1 and step.commands[0].character == 0
    parts = []
    for command in step.commands:
        text = write_command(command.verb, [node_of(mention) for mention in command.mentions], graph)
        parts.append(text if is_solo else f"<char{command.character}> {text}")
    return "|".join(parts)
