"""Finds the scene graphs in a file, whatever they are wrapped in."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import msgspec

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.virtualhome.formats.assembly import assemble
from groundplan.worlds.virtualhome.formats.records import Records, node_details, read_records, respell_keys
from groundplan.worlds.virtualhome.sim.graph import Details, Graph

_GRAPH_KEYS = ("init_graph", "init_unity_graph", "graph", "initial_graph", "environment_graph")
_GOAL_KEYS = ("gt_goals", "goals", "task_goal", "goal")
_DEEPEST_WRAPPING = 4


class _BareGraph(Records, gc=False):
    gt_goals: Any = None
    goals: Any = None
    task_goal: Any = None
    goal: Any = None


_BARE_GRAPH = msgspec.json.Decoder(_BareGraph)


@dataclass(frozen=True)
class Entry:
    """One scene of a file. Its graphs are checked and built only when asked for."""

    place: str
    graph: Callable[[], Graph]
    goal: Any = None
    """The goal that the file gives beside the graph, as raw JSON."""
    read_final: Callable[[], Graph] | None = None

    def final(self) -> Graph | None:
        return self.read_final() if self.read_final else None


def read_graphs(document: Document) -> list[Entry]:
    try:
        bare = _BARE_GRAPH.decode(document.data)
    except (msgspec.MsgspecError, RecursionError):
        entries = list(_entries(document.json, document.place, "", 0))
    else:
        goal = _first_goal([getattr(bare, key) for key in _GOAL_KEYS])
        graph = partial(assemble, bare, f"{document.place}: ", partial(_bare_details, document))
        return [Entry(document.place, graph, goal)]
    if not entries:
        raise InputError(
            f'{document.place}: no VirtualHome graph here: expected an object with "nodes" and "edges", '
            'alone or under "graph", "init_graph" or "init_unity_graph"'
        )
    return entries


def _entries(value: Any, file: str, path: str, depth: int) -> Iterator[Entry]:
    if depth > _DEEPEST_WRAPPING:
        return
    if isinstance(value, str) and value.lstrip().startswith("{"):  # Unity replies with JSON in a string
        value = Document(f"{file}: {path}" if path else file, value.encode(errors="replace")).json
    if isinstance(value, list):
        yield from _listed_entries(value, file, path, depth)
    elif isinstance(value, dict):
        fields = respell_keys(value, ("nodes", "final_graph", *_GRAPH_KEYS, *_GOAL_KEYS))
        goal = _first_goal([fields.get(key) for key in _GOAL_KEYS])
        prefix = f"{path}." if path else ""
        place = f"{file}: {path}" if path else file
        if "nodes" in fields:
            yield Entry(place, partial(_graph, value, f"{file}: {prefix}"), goal)
        elif key := next((key for key in _GRAPH_KEYS if fields.get(key) is not None), None):
            finals = list(_entries(fields.get("final_graph"), file, f"{prefix}final_graph", depth + 1))
            for inner in _entries(fields[key], file, prefix + key, depth + 1):
                final = finals[0].graph if finals else inner.read_final
                yield Entry(place, inner.graph, inner.goal if goal is None else goal, final)
        else:
            for name, item in value.items():
                yield from _entries(item, file, prefix + name, depth + 1)


def _listed_entries(items: list[Any], file: str, path: str, depth: int) -> Iterator[Entry]:
    found = [list(_entries(item, file, f"{path}[{index}]", depth + 1)) for index, item in enumerate(items)]
    if not any(found):
        return
    for index, (item, entries) in enumerate(zip(items, found, strict=True)):
        if entries:
            yield from entries
        elif not isinstance(item, bool):  # environment_graph() returns a success flag and the graph
            # A broken scene keeps its position, so that the others keep theirs.
            place = f"{file}: {path}[{index}]"
            yield Entry(place, partial(_no_graph, place))


def _no_graph(place: str) -> Graph:
    raise InputError(f'{place}: not a VirtualHome graph: it has no "nodes"')


def _first_goal(candidates: list[Any]) -> Any:
    given = [goal for goal in candidates if goal is not None]
    return next((goal for goal in given if goal), given[0] if given else None)


def _graph(value: dict[str, Any], prefix: str) -> Graph:
    return assemble(read_records(value, prefix), prefix, partial(node_details, value))


def _bare_details(document: Document) -> Details:
    return node_details(document.json)
