"""Demonstrations in the shape of Arena's trajectory files, one for each split."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import IO, Any

import msgspec

from groundplan.io.outputs import FileNamer, replacing
from groundplan.model.formula import terms
from groundplan.worlds.arena.formats.cdf_writing import written_cdf
from groundplan.worlds.arena.formats.goal_writing import written_goal
from groundplan.worlds.arena.formats.inventory import lever_guess
from groundplan.worlds.arena.formats.program import with_ends
from groundplan.worlds.arena.sim.actions import body_key
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.arena.sim.tables import FUSE_BOXES, LEVER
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
    start, goal, place = demonstration.start, demonstration.goal, demonstration.id
    program = with_ends(demonstration.actions, start.working_state().held)
    goals = {} if goal == start.goal else written_goal(goal, place)
    cdf = written_cdf(start, goals, terms(goal), program, place)
    cdf["scene"]["scene_id"] = name
    cdf["task_description"] = cdf["goal_text"] = demonstration.instruction
    instructions = [
        {"instruction": sentence[:1].lower() + sentence[1:].rstrip("."), "actions": [number]}
        for number, sentence in enumerate(demonstration.sentences)
    ]
    new_ids = _ids_for_levers(start, [entry["name"] for entry in cdf["scene"]["required_objects"]])
    return {
        "human_annotations": [],
        "actions": _renamed([_recorded(action, number) for number, action in enumerate(program)], new_ids),
        "CDF": _renamed(cdf, new_ids),
        "synthetic_annotations": [{"instructions": instructions}],
    }


def _recorded(action: Any, number: int) -> dict[str, Any]:
    """A recording numbers its actions, and has the instance under `id`. Nothing is rendered, so it has no images."""
    key = body_key(action["type"].lower())
    body = action[key]
    if "name" in body.get("object", ()):
        body = {"object": {"id": body["object"]["name"], **body["object"]}}
    return {"id": number, "type": action["type"], "colorImages": [], key: body}


def _ids_for_levers(start: Mission, declared: Sequence[str]) -> dict[str, str]:
    """Arena's own levers have no published ids. One that is pulled is declared as an item, in an emptied fuse box."""
    boxes = [box for kind in FUSE_BOXES for box in start.layout.of_type(kind)]
    guesses = start.layout.guesses
    built_in = [name for name in declared if any(lever_guess(name, box) in guesses.get(name, ()) for box in boxes)]
    unused = (name for number in count(1) if (name := f"{LEVER}_{number}") not in start.layout.objects)
    return dict(zip(built_in, unused, strict=False))


def _renamed(value: Any, new_ids: Mapping[str, str]) -> Any:
    match value:
        case str():
            return new_ids.get(value, value)
        case list():
            return [_renamed(each, new_ids) for each in value]
        case dict():
            return {_renamed(key, new_ids): _renamed(each, new_ids) for key, each in value.items()}
    return value
