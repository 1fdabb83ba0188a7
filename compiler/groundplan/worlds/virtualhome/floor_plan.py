"""A graph from above, with Unity's x to the right and its z upward. Only graphs of version 2 have bounding boxes."""

from math import isfinite
from typing import Any

import msgspec

from groundplan.worlds.capabilities import FloorPlan, Shape
from groundplan.worlds.virtualhome.sim.graph import Graph

_PARTS_OF_A_ROOM = ("Floor", "Floors", "Walls", "Ceiling")


class _Box(msgspec.Struct):
    center: tuple[float, float, float]
    size: tuple[float, float, float]


def floor_plan_of(graph: Graph) -> FloorPlan | None:
    details = graph.provenance.details()
    rooms, things = [], []
    for node in graph.nodes.values():
        outline = _outline(details.get(node.id, {}).get("bounding_box"))
        if outline is None or node.category in _PARTS_OF_A_ROOM:
            continue
        if node.id in graph.rooms:
            rooms.append(Shape(outline, "floor", graph.names[node.id]))
        else:
            is_portable = "GRABBABLE" in node.properties or node.id in graph.characters
            things.append(Shape(outline, "portable" if is_portable else "object", graph.names[node.id]))
    return FloorPlan([*rooms, *things]) if rooms else None


def floor_plan_marks(graph: Graph) -> list[str]:
    """An apartment keeps its rooms' ids within a release, and their prefabs from one release to the next.

    A graph without walls was not exported from an apartment, and its ids say nothing.
    """
    if not any(node.category == "Walls" for node in graph.nodes.values()):
        return []
    details = graph.provenance.details()
    prefabs = sorted(str(details.get(room, {}).get("prefab_name") or "") for room in graph.rooms)
    return [f"rooms {sorted(graph.rooms)}", *([f"prefabs {prefabs}"] if all(prefabs) else [])]


def _outline(bounding_box: Any) -> list[tuple[float, float]] | None:
    """None for a box that is missing or malformed. No verb reads boxes, so the reader has not checked them."""
    try:
        box = msgspec.convert(bounding_box, _Box)
    except msgspec.ValidationError:
        return None
    if not all(map(isfinite, box.center + box.size)):
        return None
    (x, _, z), (width, _, depth) = box.center, box.size
    left, right, near, far = x - width / 2, x + width / 2, z - depth / 2, z + depth / 2
    return [(left, near), (right, near), (right, far), (left, far)]
