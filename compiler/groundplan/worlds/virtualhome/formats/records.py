"""A graph's nodes and edges as typed records: in one pass if the file is regular, field by field if not."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.worlds.virtualhome.sim.classes import fold
from groundplan.worlds.virtualhome.sim.edges import Edge
from groundplan.worlds.virtualhome.sim.graph import Details
from groundplan.worlds.virtualhome.sim.words import RELATIONS

_WORD_KEYS = ("states", "properties", "other_states", "other_properties")
_NODE_KEYS = ("id", "class_name", "category", *_WORD_KEYS)
_EDGE_KEYS = ("from_id", "relation_type", "to_id")
_RELATIONS = {fold(name): name for name in RELATIONS}
_WHOLE_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,18})(?:\.0*)?\s*")


class NodeRecord(Struct, frozen=True, cache_hash=True, gc=False):
    id: int
    class_name: str
    states: tuple[str, ...] | None
    """Required, so that a file which spells this key in another way is read field by field."""
    category: str | None = None
    properties: tuple[str, ...] | None = None
    other_states: tuple[str, ...] = ()
    """Where `Graph.to_document` puts words that the official simulator does not know."""
    other_properties: tuple[str, ...] = ()


class Records(Struct, gc=False):
    nodes: list[NodeRecord]
    edges: list[Edge]


_NODE = msgspec.json.Decoder(NodeRecord)


@lru_cache(maxsize=4096)
def decoded_node(text: bytes) -> NodeRecord:
    """The scenes of a task list are mostly a few apartments with small changes, so most nodes have been seen before."""
    return _NODE.decode(text)


def read_records(graph: Mapping[str, Any], prefix: str) -> Records:
    """`prefix` is what error messages put before `nodes[3]`."""
    try:
        return msgspec.convert(graph, Records)
    except (msgspec.ValidationError, UnicodeError):
        fields = respell_keys(graph, ("nodes", "edges"))
    nodes, edges = (_items(fields.get(key), prefix + key) for key in ("nodes", "edges"))
    return Records(
        [_node(node, f"{prefix}nodes[{index}]") for index, node in enumerate(nodes)],
        [_edge(edge, f"{prefix}edges[{index}]") for index, edge in enumerate(edges)],
    )


def node_details(graph: Mapping[str, Any]) -> Details:
    """The fields that a `NodeRecord` leaves out, by node, for a graph that has been read."""
    details: dict[int, dict[str, Any]] = {}
    for node in _items(respell_keys(graph, ["nodes"])["nodes"], "nodes"):
        fields = respell_keys(node, (*_NODE_KEYS, "prefab_name", "bounding_box"))
        rest = {key: value for key, value in fields.items() if key not in _NODE_KEYS}
        details.setdefault(_id(fields, "id", "nodes"), rest)
    return details


def respell_keys(fields: Mapping[str, Any], keys: Iterable[str]) -> Mapping[str, Any]:
    """The fields, with a key such as `className` or `ClassName` spelled as in `keys`."""
    missing = {key.replace("_", ""): key for key in keys if key not in fields}
    if not missing:
        return fields
    return {missing.get(key.replace("_", "").lower(), key): value for key, value in fields.items()}


def _items(value: Any, place: str) -> list[Any]:
    if value is None or isinstance(value, list):
        return value or []
    if not isinstance(value, dict):
        raise InputError(f"{place}: expected a list, found {_shown(value)}")
    # Some writers key a list by index or id; PowerShell writes a list of one as its only item.
    return list(value.values()) if all(isinstance(item, dict) for item in value.values()) else [value]


def _node(value: Any, place: str) -> NodeRecord:
    fields = _fields(value, _NODE_KEYS, place)
    class_name, category = _required(fields, "class_name", place), fields.get("category")
    if not _is_text(class_name):
        raise InputError(f"{place}.class_name: expected a name, found {_shown(class_name)}")
    if category is not None and not _is_text(category):
        raise InputError(f"{place}.category: expected a name, found {_shown(category)}")
    states, properties, other_states, other_properties = (_words(fields, key, place) for key in _WORD_KEYS)
    node_id = _id(fields, "id", place)
    return NodeRecord(node_id, class_name, states, category, properties, other_states or (), other_properties or ())


def _edge(value: Any, place: str) -> Edge:
    fields = _fields(value, _EDGE_KEYS, place)
    written = _required(fields, "relation_type", place)
    relation = _RELATIONS.get(fold(written)) if isinstance(written, str) else None
    if relation is None:
        raise InputError(f"{place}: unknown relation {_shown(written)}{suggest(_shown(written), RELATIONS)}")
    return Edge(_id(fields, "from_id", place), relation, _id(fields, "to_id", place))


def _fields(value: Any, keys: tuple[str, ...], place: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{place}: expected an object with {', '.join(keys[:3])}, found {_shown(value)}")
    return respell_keys(value, keys)


def _required(fields: Mapping[str, Any], key: str, place: str) -> Any:
    if fields.get(key) is None:
        raise InputError(f'{place}: "{key}" is missing')
    return fields[key]


def _id(fields: Mapping[str, Any], key: str, place: str) -> int:
    value = _required(fields, key, place)
    if type(value) is int:
        return value
    if isinstance(value, str | float) and (match := _WHOLE_NUMBER.fullmatch(str(value))):
        return int(match[1])
    raise InputError(f"{place}.{key}: expected a whole number, found {_shown(value)}")


def _words(fields: Mapping[str, Any], key: str, place: str) -> tuple[str, ...] | None:
    value = fields.get(key)
    if value is None:
        return None
    if isinstance(value, str):
        value = value.split(",")
    if value == {} or (isinstance(value, list) and all(word is None or _is_text(word) for word in value)):
        return tuple(word for word in value if word)
    raise InputError(f"{place}.{key}: expected a list of words, found {_shown(value)}")


def _is_text(value: Any) -> bool:
    """JSON can spell half a surrogate pair, which no output could then encode."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return "null" if value is None else repr(value)[:60]
