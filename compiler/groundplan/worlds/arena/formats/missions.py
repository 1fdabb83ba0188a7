"""Reads missions from the files that Arena's users have."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document
from groundplan.worlds.arena.formats.cdf import read_patch
from groundplan.worlds.arena.formats.furnish import lay_out, set_up
from groundplan.worlds.arena.formats.goals import GoalReader, mentioned_ids
from groundplan.worlds.arena.formats.inventory import Census
from groundplan.worlds.arena.sim.building import Building, read_building
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.world import Entry


def read_mission(cdf: Any, building: Building, place: str) -> Mission:
    patch = read_patch(cdf, building.rooms, place)
    guards = {name: entry.guard for name, entry in patch.declared.items() if entry.guard}
    conditions = [cdf.get("task_goals"), cdf.get("stateconditions"), list(guards.values())]
    mentioned = dict.fromkeys(mentioned_ids(conditions))
    census = Census(patch, building, mentioned)
    layout = lay_out(census, mentioned, cdf)
    reader = GoalReader(cdf, layout.objects, place, strict=False)
    goal, cautious_goal = reader.goal(), reader.goal(cautious=True)
    formulas = {name: reader.guard(name, guard) for name, guard in guards.items()}
    layout = replace(layout, guards=formulas, objects={**layout.objects, **reader.values})
    return Mission(layout, frozenset(set_up(census, layout).facts), goal, cautious_goal)


def has_missions(value: object) -> bool:
    """Whether a JSON value looks like a CDF or a file of them."""
    return any(_is_mission(record) for _, record in _records(value))


def read_missions(document: Document, building: str | os.PathLike[str] | None = None) -> list[Entry[Mission]]:
    """The missions of a CDF, a list or mapping of CDFs, a trajectory file or an EvalAI file."""
    if not has_missions(document.json):
        raise InputError(f'{document.place}: not an Arena mission: expected "scene" and "task_goals"')
    plan, entries = read_building(building), []
    for number, (key, record) in enumerate(_records(document.json), 1):
        wrapper = record if isinstance(record, dict) else {}
        cdf = wrapper.get("CDF", wrapper.get("cdf", record))
        is_lone = record is document.json and cdf is record
        name = None if is_lone else key or _own_id(wrapper, cdf)
        place = document.place if is_lone else f"{document.place}, mission {name or number}"
        entries.append(Entry(partial(read_mission, cdf, plan, place), name, attrgetter("goal")))
    return entries


def with_goal(source: object, mission: Mission, place: str = "goal") -> Mission:
    """The mission with another goal in CDF form, `{"task_goals": [...], "stateconditions": [...]}`."""
    if isinstance(source, list):
        source = {"task_goals": source}
    if isinstance(source, Mapping) and "stateconditions" not in source:
        source = {**source, "stateconditions": mission.layout.source.get("stateconditions")}
    reader = GoalReader(source, mission.objects, place, strict=True)
    goal, cautious_goal = reader.goal(), reader.goal(cautious=True)
    if goal is None:
        raise InputError(f'{place}: there are no "task_goals"')
    layout = replace(mission.layout, objects={**mission.objects, **reader.values})
    return replace(mission, layout=layout, goal=goal, cautious_goal=cautious_goal)


def _is_mission(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    scene = value.get("scene")
    is_cdf = isinstance(scene, dict) and ("required_objects" in scene or "task_goals" in value)
    return is_cdf or "CDF" in value or "cdf" in value


def _records(value: object) -> Iterator[tuple[str | None, object]]:
    if _is_mission(value):
        yield None, value
    elif isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from ((None, record) for record in value)


def _own_id(wrapper: Mapping[str, Any], cdf: object) -> str | None:
    scene = cdf.get("scene") if isinstance(cdf, dict) else None
    scene_id = scene.get("scene_id") if isinstance(scene, dict) else None
    names = (wrapper.get("mission_id"), wrapper.get("id"), scene_id)
    return next((str(name) for name in names if name not in (None, "")), None)
