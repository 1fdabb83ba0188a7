"""Seeded goals and scenes, made from any VirtualHome graph."""

import random
from collections.abc import Iterator
from typing import Any

import groundplan

Graph = dict[str, Any]


def _having(scene: Graph, ability: str, *, unless: str = "") -> list[dict[str, Any]]:
    objects = groundplan.inspect(scene)["objects"]
    return [each for each in objects if ability in each["properties"] and unless not in each["properties"]]


def _tables(scene: Graph) -> list[str]:
    surfaces = _having(scene, "surface", unless="grabbable")
    return [each["name"] for each in surfaces if each["class"].endswith(("table", "desk", "counter"))]


def _movable(scene: Graph, tables: list[str]) -> list[str]:
    """Small things that are on none of these tables, and are not shut in something that has no door."""
    loose = _having(scene, "grabbable", unless="sittable")
    loose = [each for each in loose if not any(table in fact for table in tables for fact in each["facts"])]
    return [each["name"] for each in loose if groundplan.plan(scene, f"holding({each['name']})").status == "solved"]


def many_moves(scene: Graph, count: int) -> str:
    """So many objects, each to be moved to one of three tables."""
    chance = random.Random(0)
    tables = chance.sample(_tables(scene), 3)
    action_objects = chance.sample(_movable(scene, tables), count)
    return " and ".join(f"on({thing}, {chance.choice(tables)})" for thing in action_objects)


def small_goals(scene: Graph, count: int) -> Iterator[str]:
    """Goals of one to six facts, in equal numbers: placements, switches and doors."""
    chance, tables = random.Random(0), _tables(scene)
    action_objects = _movable(scene, [])
    flips = {"switched_off": "switched_on", "switched_on": "switched_off", "closed": "open"}
    devices = {each["name"]: each for ability in ("has_switch", "openable") for each in _having(scene, ability)}
    states = [
        f"{flips[word]}({name})"
        for name, each in devices.items()
        for word in [word for word in flips if f"{word}({name})" in each["facts"]][:1]
        if ("openable" if word == "closed" else "has_switch") in each["properties"]
    ]
    for number in range(count):
        size = 1 + number % 6
        moves = sum(chance.random() < 0.7 for _ in range(size))
        facts = [f"on({thing}, {chance.choice(tables)})" for thing in chance.sample(action_objects, moves)]
        yield " and ".join([*facts, *chance.sample(states, size - moves)])


def enlarged(scene: Graph, times: int) -> Graph:
    """The apartment so many times over, with one character."""
    stride = 1 + max(node["id"] for node in scene["nodes"])
    characters = {node["id"] for node in scene["nodes"] if node["class_name"] == "character"}
    nodes, edges = list(scene["nodes"]), list(scene["edges"])
    for shift in range(stride, times * stride, stride):
        nodes += [node | {"id": node["id"] + shift} for node in scene["nodes"] if node["id"] not in characters]
        edges += [
            edge | {"from_id": edge["from_id"] + shift, "to_id": edge["to_id"] + shift}
            for edge in scene["edges"]
            if characters.isdisjoint((edge["from_id"], edge["to_id"]))
        ]
    return {"nodes": nodes, "edges": edges}
