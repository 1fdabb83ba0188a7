"""Reads a program in VirtualHome's own notation, in any of its spellings, as plain lines with node ids.

A step with a mistake becomes a `BadStep` in its place. It has no say in what the numbers of the other steps mean.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias, TypeVar

from msgspec import Struct

from groundplan.model.formula import Formula
from groundplan.model.program import Outcome
from groundplan.worlds.kit import BadStep, Mistake, Remark
from groundplan.worlds.kit.written.binding import Binding, Label, OpenStep, bind_labels, free_objects
from groundplan.worlds.kit.written.lines import Found, Line
from groundplan.worlds.team import Act
from groundplan.worlds.virtualhome.formats import labels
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

_Candidates: TypeAlias = dict[Label, list[str]]
_Read = TypeVar("_Read")


class _Step(Struct, frozen=True):
    line: Line
    commands: tuple[Command, ...]

    @property
    def mentions(self) -> list[Mention]:
        return [mention for command in self.commands for mention in command.mentions]


def read_program(
    lines: Iterable[Found], judge: Judge, numbers: str | None, goal: Formula | None
) -> list[str | BadStep | Remark]:
    """One line for each step. `judge` is at the start. `numbers` is "ids", "labels", or None to detect it."""
    graph = judge.snapshot()
    items = [_parsed(line, graph) if isinstance(line, Line) else line for line in lines]
    mentions = [mention for item in items if isinstance(item, _Step) for mention in item.mentions]
    if not labels.are_labels(mentions, graph, numbers):
        return _each_step(items, partial(_plain_line, graph, lambda mention: labels.node_by_id(mention, graph)))
    candidates: _Candidates = {}
    items = _each_step(items, partial(_note_candidates, graph, candidates))
    binding = bind_labels([_open(item, graph) for item in items if isinstance(item, _Step)], candidates, judge, goal)
    return _each_step(items, partial(_plain_line, graph, lambda mention: graph.ids[binding[labels.label_of(mention)]]))


def _open(step: _Step, graph: Graph) -> OpenStep:
    parts = [(command, [labels.label_of(mention) for mention in command.mentions]) for command in step.commands]

    def perform(judge: Judge, binding: Binding) -> list[Outcome]:
        acts = [Act(part.character, part.verb, [graph.ids[binding[each]] for each in used]) for part, used in parts]
        return [judge.perform(acts)]

    is_walk = all(command.verb in ("walk", "run") for command in step.commands)
    return OpenStep([label for _, used in parts for label in used], perform, is_walk)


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
            new[label] = _objects_for(mention, graph, [*candidates, *new])
    candidates.update(new)
    return step


def _objects_for(mention: Mention, graph: Graph, earlier: list[Label]) -> list[str]:
    """The nodes that a label may stand for. What the preconditions have bound stays so."""
    label, bound = labels.label_of(mention), graph.provenance.labels
    if label in bound:
        return [graph.names[bound[label]]]
    meant = labels.nodes_named(mention.name, graph)
    namesakes = {other for other in (label, *earlier, *bound) if other[0] == label[0]}
    if len(meant) < len(namesakes):
        needs = f"{len(namesakes)} different ones are needed; " if meant else ""
        reason = f"<{mention.name}> ({label[1]}): {needs}{labels.what_there_is(mention.name, graph)}"
        raise StepError(reason, Mistake.ABSENT_OBJECT)
    return [graph.names[node] for node in free_objects(label, meant, bound)]


def _plain_line(graph: Graph, node_of: Callable[[Mention], int], step: _Step) -> str:
    """The step in the plain form, with `node_of` deciding which node each mention means."""
    is_solo = len(step.commands) == 1 and step.commands[0].character == 0
    parts = []
    for command in step.commands:
        text = write_command(command.verb, [node_of(mention) for mention in command.mentions], graph)
        parts.append(text if is_solo else f"<char{command.character}> {text}")
    return "|".join(parts)
