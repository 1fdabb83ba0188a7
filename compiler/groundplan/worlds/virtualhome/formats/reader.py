"""Finds the scene graphs in a file, whatever they are wrapped in.

A file that is one regular graph is decoded straight into typed records. Any other is decoded as plain JSON and searched
for objects with "nodes", through lists, objects, and strings that hold JSON.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import msgspec

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.virtualhome.formats.assembly import assemble
from groundplan.worlds.virtualhome.formats.records import (
    Records,
    decoded_node,
    node_details,
    read_records,
    respell_keys,
)
from groundplan.worlds.virtualhome.sim.edges import Edge
from groundplan.worlds.virtualhome.sim.graph import Details, Graph

_GRAPH_KEYS = ("init_graph", "init_unity_graph", "graph", "initial_graph", "environment_graph")
_GOAL_KEYS = ("gt_goals", "goals", "task_goal", "goal")
_DEEPEST_WRAPPING = 4


class _Parts(msgspec.Struct, gc=False):
    nodes: list[msgspec.Raw]
    """Each is decoded by itself, since it may have been before."""
    edges: list[Edge]


_BareGraph = msgspec.defstruct("_BareGraph", [(key, Any, None) for key in _GOAL_KEYS], bases=(_Parts,), gc=False)
_BARE_GRAPH: msgspec.json.Decoder[Any] = msgspec.json.Decoder(_BareGraph)


class GraphEntry(msgspec.Struct, frozen=True):
    """One scene of a file. Its graphs are checked and built only when asked for."""

    graph: Callable[[], Graph]
    goal: Any = None
    """The goal that the file gives beside the graph, as raw JSON."""
    final: Callable[[], Graph] | None = None
    """The graph at the end of a reference program."""

    def own_goal(self, _start: Graph) -> Any:
        return self.final() if self.goal is None and self.final else self.goal


def read_graphs(document: Document) -> list[GraphEntry]:
    try:
        bare = _BARE_GRAPH.decode(document.data)
        records = Records(list(map(decoded_node, map(bytes, bare.nodes))), bare.edges)
    except (msgspec.MsgspecError, RecursionError):
        entries = list(_entries(document.json, document.place, "", 0))
    else:
        goal = _first_goal([getattr(bare, key) for key in _GOAL_KEYS])
        graph = partial(assemble, records, f"{document.place}: ", partial(_bare_details, document))
        return [GraphEntry(graph, goal)]
    if not entries:
        raise InputError(
            f'{document.place}: no VirtualHome graph here: expected an object with "nodes" and "edges", '
            'alone or under "graph", "init_graph" or "init_unity_graph"'
        )
    return entries


def _entries(value: Any, file: str, path: str, depth: int) -> Iterator[GraphEntry]:
    """The scenes in a JSON value. `path` says where the value is in the file, for error messages."""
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
        if "nodes" in fields:
            yield GraphEntry(partial(_graph, value, f"{file}: {prefix}"), goal)
        elif key := next((key for key in _GRAPH_KEYS if fields.get(key) is not None), None):
            finals = list(_entries(fields.get("final_graph"), file, f"{prefix}final_graph", depth + 1))
            for inner in _entries(fields[key], file, prefix + key, depth + 1):
                final = finals[0].graph if finals else inner.final
                yield GraphEntry(inner.graph, inner.goal if goal is None else goal, final)
        else:
            for name, item in value.items():
                yield from _entries(item, file, prefix + name, depth + 1)


def _listed_entries(items: list[Any], file: str, path: str, depth: int) -> Iterator[GraphEntry]:
    found = [list(_entries(item, file, f"{path}[{index}]", depth + 1)) for index, item in enumerate(items)]
    if not any(found):
        return
    for index, (item, entries) in enumerate(zip(items, found, strict=True)):
        if entries:
            yield from entries
        elif not isinstance(item, bool):  # environment_graph() returns a success flag and the graph
            # A broken scene keeps its position, so that the others keep theirs.
            yield GraphEntry(partial(_no_graph, f"{file}: {path}[{index}]"))


def _no_graph(place: str) -> Graph:
    raise InputError(f'{place}: not a VirtualHome graph: it has no "nodes"')


def _first_goal(candidates: list[Any]) -> Any:
    """The first that is not empty, or else the first that is given."""
    given = [goal for goal in candidates if goal is not None]
    return next((goal for goal in given if goal), given[0] if given else None)


def _graph(value: dict[str, Any], prefix: str) -> Graph:
    return assemble(read_records(value, prefix), prefix, partial(node_details, value))


def _bare_details(document: Document) -> Details:
    """Not a lambda, because a graph keeps this function and must be picklable."""
    return node_details(document.json)
