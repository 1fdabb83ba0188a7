"""A scene of each world, so many times over. There is one agent, and the copies differ only in name and place."""

import json
import math
import re
from typing import Any

Document = dict[str, Any]

_THOR_ID = re.compile(r'"(?!Floor\|)(\w+)\|([-+]?\d+\.\d+)\|')
_THOR_METRES_APART = 10
_ARENA_FIXTURE = re.compile(r"_1\d{4}$")
_ALFWORLD_NAME = re.compile(r"\w+_bar_\w+")


def thor(scene: Document, times: int) -> Document:
    """The rooms stand in a row on one floor."""

    def moved(item: Document, metres: int) -> Document:
        text = _THOR_ID.sub(lambda found: f'"{found[1]}|{float(found[2]) + metres:+06.2f}|', json.dumps(item))
        copy: Document = json.loads(text)
        for point in filter(None, [copy.get("position"), (copy.get("axisAlignedBoundingBox") or {}).get("center")]):
            point["x"] += metres
        return copy

    items = [item for item in scene["objects"] if item["objectType"] != "Floor"]
    copies = [moved(item, number * _THOR_METRES_APART) for number in range(1, times) for item in items]
    return scene | {"objects": scene["objects"] + copies}


def arena(mission: Document, times: int) -> Document:
    """The building is fixed, so only the things that the mission puts into it are copied."""
    objects = mission["scene"]["required_objects"]
    loose = [item for item in objects if item["location"] and not _ARENA_FIXTURE.search(item["name"])]
    copies = [item | {"name": f"{item['name']}{number:02}"} for number in range(1, times) for item in loose]
    return mission | {"scene": mission["scene"] | {"required_objects": objects + copies}}


def mcs(scene: Document, times: int) -> Document:
    """One large room, tiled with copies round the original."""
    size, reach = scene["roomDimensions"], math.ceil((math.sqrt(times) - 1) / 2)
    tiles = [(x, z) for x in range(-reach, reach + 1) for z in range(-reach, reach + 1)]
    tiles = sorted(tiles, key=lambda tile: math.hypot(*tile))[:times]
    objects = list(scene["objects"])
    for number, (x, z) in enumerate(tiles[1:], 1):
        for item in json.loads(json.dumps(scene["objects"])):
            position = item["shows"][0]["position"]
            position["x"] += x * size["x"]
            position["z"] += z * size["z"]
            objects.append(item | {"id": f"{item['id']}_{number}"})
    room = {axis: size[axis] * (1 + 2 * max(abs(tile[index]) for tile in tiles)) for index, axis in enumerate("xz")}
    return scene | {"roomDimensions": size | room, "objects": objects}


def alfworld(game: Document, times: int) -> Document:
    """Each declaration and each fact is repeated for the copies of its objects."""

    def copies(text: str) -> str:
        return " ".join([text, *(_ALFWORLD_NAME.sub(rf"\g<0>_{number}", text) for number in range(1, times))])

    declarations, rest = "\n".join(game["pddl_problem"]).split("(:init")
    declarations = _ALFWORLD_NAME.sub(lambda name: copies(name[0]), declarations)
    rest = re.sub(r"\((?!atLocation)[^()]*_bar_[^()]*\)", lambda fact: copies(fact[0]), rest)
    return game | {"pddl_problem": f"{declarations}(:init{rest}".splitlines()}
