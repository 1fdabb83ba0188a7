"""Demonstrations in the shape of Arena's trajectory files, one for each split."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import msgspec

from groundplan.io.outputs import FileNamer, replacing
from groundplan.worlds.arena.formats.cdf_writing import to_document, written_goal
from groundplan.worlds.arena.sim.actions import body_key
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.world import Demonstration


def write_arena_trajectories(demonstrations: Iterable[Demonstration[Mission]], folder: Path) -> None:
    """Each file is one JSON object, written a mission at a time so that memory stays flat."""
    with ExitStack() as files:
        streams: dict[str, IO[bytes]] = {}
        split_names, mission_ids = FileNamer(), FileNamer()
        for each in demonstrations:
            separator = b",\n" if each.split in streams else b"{\n"
            if each.split not in streams:
                streams[each.split] = files.enter_context(replacing(folder / f"{split_names.claim(each.split)}.json"))
            name = mission_ids.claim(each.id)
            pair = msgspec.json.encode(name), msgspec.json.encode(_trajectory(each, name))
            streams[each.split].write(separator + b": ".join(pair))
        for stream in streams.values():
            stream.write(b"\n}\n")


def _trajectory(demonstration: Demonstration[Mission], name: str) -> dict[str, Any]:
    cdf = to_document(demonstration.start)
    cdf["scene"]["scene_id"] = name
    cdf["task_description"] = cdf["goal_text"] = demonstration.instruction
    if demonstration.goal != demonstration.start.goal:
        cdf |= written_goal(demonstration.goal, demonstration.id)
    instructions = [
        {"instruction": sentence[:1].lower() + sentence[1:].rstrip("."), "actions": [number]}
        for number, sentence in enumerate(demonstration.sentences)
    ]
    return {
        "human_annotations": [],
        "actions": [_recorded(action, number) for number, action in enumerate(demonstration.actions)],
        "CDF": cdf,
        "synthetic_annotations": [{"instructions": instructions}],
    }


def _recorded(action: Any, number: int) -> dict[str, Any]:
    """A recording numbers its actions, and has the instance under `id`. Nothing is rendered, so it has no images."""
    key = body_key(action["type"].lower())
    body = action[key]
    if "name" in body.get("object", ()):
        body = {"object": {"id": body["object"]["name"]}}
    return {"id": number, "type": action["type"], "colorImages": [], key: body}
