"""Reads missions from the files that Arena's users have.

`read_mission` is the whole way for one CDF: its patch, the inventory of objects, the layout, the goals and the facts.
If the goals need an object that the CDF does not declare, it goes that way again with the object assumed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any

from groundplan.errors import InputError
from groundplan.io.documents import Document, PathLike
from groundplan.model.formula import Literal
from groundplan.worlds.arena.formats.building import read_building
from groundplan.worlds.arena.formats.cdf import Patch, read_patch
from groundplan.worlds.arena.formats.goals import GoalReader, mentioned_ids
from groundplan.worlds.arena.formats.initial_state import build_layout, initial_facts
from groundplan.worlds.arena.formats.inventory import Inventory
from groundplan.worlds.arena.formats.undeclared import assume_objects, needed_names
from groundplan.worlds.arena.sim.layout import Building
from groundplan.worlds.arena.sim.state import Mission
from groundplan.worlds.world import Entry

_NOTHING_SEEN: Mapping[str, str] = {}


def read_mission(cdf: Any, building: Building, place: str, seen: Mapping[str, str] = _NOTHING_SEEN) -> Mission:
    """`seen` has the room of each object that a running Arena has reported."""
    mission, undeclared = _patched(read_patch(cdf, building.rooms, place), cdf, building, place, seen)
    if mission.goal is None or not undeclared:
        return mission
    patch = read_patch(cdf, building.rooms, place)
    assume_objects(patch, needed_names(mission.goal, undeclared), cdf, seen)
    return _patched(patch, cdf, building, place, seen)[0]


def _patched(
    patch: Patch, cdf: Any, building: Building, place: str, seen: Mapping[str, str]
) -> tuple[Mission, Mapping[Literal, Sequence[str]]]:
    """The mission, and the tests of its goal that name what it does not have."""
    guards = {name: entry.guard for name, entry in patch.declared.items() if entry.guard}
    conditions = [cdf.get("task_goals"), cdf.get("stateconditions"), list(guards.values())]
    mentioned = dict.fromkeys(mentioned_ids(conditions))
    inventory = Inventory(patch, building, mentioned, seen)
    layout = build_layout(inventory, mentioned, cdf)
    reader = GoalReader(cdf, layout.objects, place, strict=False)
    goal, cautious_goal = reader.goal(), reader.goal(cautious=True)
    undeclared = dict(reader.undeclared)
    formulas = {name: reader.guard(name, guard) for name, guard in guards.items()}
    layout = replace(layout, guards=formulas, objects={**layout.objects, **reader.values})
    return Mission(layout, initial_facts(inventory, layout), goal, cautious_goal), undeclared


def is_game_mission(mission: Mission) -> bool:
    """Whether the CDF has the form of those that Arena's game ships, whose goals say when they are shown."""
    return any("visibility" in goal for goal in mission.layout.source.get("task_goals") or ())


def read_missions(document: Document, building: PathLike | None = None) -> list[Entry[Mission]]:
    """The missions of a CDF, a list or mapping of CDFs, a trajectory file or an EvalAI file."""
    records = _records(document.json)
    if not any(_is_mission(record) for _, record in records):
        raise InputError(f'{document.place}: not an Arena mission: expected "scene" and "task_goals"')
    floor_plan, entries = read_building(building), []
    for number, (key, record) in enumerate(records, 1):
        wrapper = record if isinstance(record, dict) else {}
        cdf = wrapper.get("CDF", wrapper.get("cdf", record))
        is_lone = record is document.json and cdf is record
        name = None if is_lone else key or _own_id(wrapper, cdf)
        place = document.place if is_lone else f"{document.place}, mission {name or number}"
        entries.append(Entry(partial(read_mission, cdf, floor_plan, place), name, attrgetter("goal")))
    return entries


def with_goal(source: object, mission: Mission, place: str = "goal") -> Mission:
    """The mission with another goal in CDF form, `{"task_goals": [...], "stateconditions": [...]}`."""
    if isinstance(source, list):
        source = {"task_goals": source}
    if isinstance(source, Mapping) and "stateconditions" not in source:
        source = {**source, "stateconditions": mission.layout.source.get("stateconditions")}
    reader = GoalReader(source, mission.layout.objects, place, strict=True)
    goal, cautious_goal = reader.goal(), reader.goal(cautious=True)
    if goal is None:
        raise InputError(f'{place}: there are no "task_goals"')
    layout = replace(mission.layout, objects={**mission.layout.objects, **reader.values})
    return replace(mission, layout=layout, goal=goal, cautious_goal=cautious_goal)


def _is_mission(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    scene = value.get("scene")
    is_cdf = isinstance(scene, dict) and ("required_objects" in scene or "task_goals" in value)
    return is_cdf or "CDF" in value or "cdf" in value


def _records(value: object) -> list[tuple[str | None, object]]:
    """What may be missions in a file, each with its key if the file is a mapping."""
    if isinstance(value, dict) and not _is_mission(value):
        return list(value.items())
    records = value if isinstance(value, list) else [value]
    return [(None, record) for record in records]


def _own_id(wrapper: Mapping[str, Any], cdf: object) -> str | None:
    scene = cdf.get("scene") if isinstance(cdf, dict) else None
    scene_id = scene.get("scene_id") if isinstance(scene, dict) else None
    names = (wrapper.get("mission_id"), wrapper.get("id"), scene_id)
    return next((str(name) for name in names if name not in (None, "")), None)
