"""Reads MCS scene configs, of the 2020 manual and of the latest schema."""

import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.scene import AGENT
from groundplan.worlds.mcs.sim.actions import ACTION_SETS, EARLY, LATEST, Action, ActionSet, split_action
from groundplan.worlds.mcs.sim.body import Pose, stand
from groundplan.worlds.mcs.sim.config import ObjectConfig, SceneConfig, parse_config
from groundplan.worlds.mcs.sim.goals import category_of, own_goal
from groundplan.worlds.mcs.sim.layout import Layout
from groundplan.worlds.mcs.sim.placing import cleared
from groundplan.worlds.mcs.sim.room import room_of
from groundplan.worlds.mcs.sim.script import last_change, scripted
from groundplan.worlds.mcs.sim.state import RUN_KEY, SavedRun, Setting, State
from groundplan.worlds.mcs.sim.tables import UNKNOWN, is_early_type
from groundplan.worlds.mcs.sim.things import Placement, Thing, things_of
from groundplan.worlds.world import Entry

_SCENE_KEYS = ("performerStart", "ceilingMaterial", "floorMaterial", "wallMaterial", "roomDimensions")
_LATEST_KEYS = frozenset(
    {"version", "roomDimensions", "roomMaterials", "holes", "lava", "partitionFloor", "floorTextures"}
    | {"restrictOpenDoors", "restrictOpenObjects"}
)
_LATEST_OBJECT_KEYS = frozenset(
    {"locked", "openClose", "lips", "lidAttachment", "agentSettings", "togglePhysics", "associatedWithAgent"}
)
_LONGEST_PREVIEW = 100_000
_START_CLEARANCE = 0.2
"""A performer that starts this far below a surface is lifted onto it."""


def is_scene(value: object) -> bool:
    if not isinstance(value, dict):
        return False
    objects = value.get("objects")
    if isinstance(objects, list) and any(isinstance(it, dict) and "shows" in it for it in objects):
        return True
    goal = value.get("goal")
    has_mcs_goal = isinstance(goal, dict) and bool({"action_list", "last_step", "category"} & goal.keys())
    return has_mcs_goal or any(key in value for key in _SCENE_KEYS)


def read_scenes(document: Document, action_set: str | None = None, lava_allowance: int = 0) -> list[Entry[State]]:
    """The scenes of a config or a list of them. `action_set`, "early" or "latest", overrides the guess."""
    if action_set is not None and action_set not in ACTION_SETS:
        raise InputError(f"unknown action set {action_set!r}{suggest(action_set, ACTION_SETS)}")
    if not isinstance(lava_allowance, int) or lava_allowance < 0:
        raise InputError(f"the steps allowed in lava must be a whole number from 0 up, found {lava_allowance!r}")
    values = document.json if isinstance(document.json, list) else [document.json]
    if not values:
        raise InputError(f"{document.place}: the list holds no scene")
    stem = document.path.stem if document.path else "scene"
    entries: dict[str, Entry[State]] = {}
    for number, raw in enumerate(values, 1):
        name, place = stem, document.place
        if len(values) > 1:
            name = str(raw.get("name") or "") if isinstance(raw, dict) else ""
            name = name if name and name not in entries else f"{name or stem}#{number}"
            place = f"{place}, scene {number}"
        entries[name] = Entry(
            partial(_load, raw, place, action_set, lava_allowance), name if len(values) > 1 else None, _goal
        )
    return list(entries.values())


def _goal(state: State) -> object:
    return state.goal


def _load(raw: Any, place: str, chosen: str | None, lava_allowance: int) -> State:
    config = parse_config(raw, place)
    if not is_scene(raw) and not {"objects", "version"} & raw.keys():
        raise InputError(f"{place}: not an MCS scene: it has neither objects nor performerStart")
    run = _saved_run(raw, place)
    chosen = chosen or (run.action_set if run else None)
    action_set = ACTION_SETS[chosen] if chosen else _guess_action_set(raw, config)
    config, ids = _with_agent_renamed(config)
    things = _things(config, action_set, place)
    ordered = _parents_first(config, things, place)
    setting = replace(_setting(config, action_set, things, ordered, ids, place), lava_allowance=lava_allowance)
    source = json.dumps(raw).encode()
    if run:
        if not _is_of_scene(run, things):
            raise InputError(f"{place}: {RUN_KEY} does not match the scene's objects; remove it")
        layout = Layout(room_of(config), things, {name: run.places[name] for name in things})
        return State(setting, source, layout, run.pose, run.step, run.progress)
    layout = Layout(room_of(config), things, _unshown(things))
    layout = scripted(layout, ((replace(it, moves=()) if it.triggered_by else it, 0) for it in ordered))
    start = config.performer_start
    feet, tilt = (0.0, 0.0) if action_set.is_early else (max(start.position.y, 0), start.rotation.x)
    heading, tilt = start.rotation.y % 360, (tilt + 180) % 360 - 180
    pose = Pose(start.position.x, start.position.z, feet + _START_CLEARANCE, heading, tilt)
    if abs(pose.x) > layout.room.half_x or abs(pose.z) > layout.room.half_z:
        raise InputError(f"{place}: performerStart ({pose.x:g}, {pose.z:g}) is outside the room")
    pose = stand(layout, pose)
    return State(setting, source, cleared(layout, pose), pose)


def _guess_action_set(raw: dict[str, Any], config: SceneConfig) -> ActionSet:
    """A scene is early unless it uses something that the 2020 manual lacks."""
    if _LATEST_KEYS & raw.keys() or any(_LATEST_OBJECT_KEYS & it.keys() for it in raw.get("objects") or ()):
        return LATEST
    category = category_of(config.goal)
    if {"answer", "observation"} & raw.keys():
        return EARLY
    # The manual's start has no head tilt, so a file that gives one, even 0, was written for a later release.
    if "x" in ((raw.get("performerStart") or {}).get("rotation") or ()):
        return LATEST
    if category in ("traversal", "transferral"):
        return EARLY
    listed = {str(entry).split(",")[0] for step in config.goal.action_list for entry in step}
    is_later = (
        category in ("multi retrieval", "imitation")
        or listed & (set(LATEST.actions) - set(EARLY.actions))
        or not all(is_early_type(it.type) for it in config.objects)
    )
    return LATEST if is_later else EARLY


def _saved_run(raw: dict[str, Any], place: str) -> SavedRun | None:
    try:
        run: SavedRun | None = msgspec.convert(raw.get(RUN_KEY), SavedRun | None)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {RUN_KEY}: {error}") from None
    if run and run.action_set not in ACTION_SETS:
        raise InputError(f"{place}: {RUN_KEY}: unknown action set {run.action_set!r}")
    return run


def _is_of_scene(run: SavedRun, things: dict[str, Thing]) -> bool:
    named = {*run.progress.held, *(place.support for place in run.places.values() if place.support)}
    has_size = all(min(place.scale) > 0 for place in run.places.values())
    return run.places.keys() == things.keys() and named <= things.keys() and has_size


def _with_agent_renamed(config: SceneConfig) -> tuple[SceneConfig, dict[str, str]]:
    """Goals call the performer "agent", so an object with that id gets another name."""
    taken = {it.id for it in config.objects}
    if AGENT not in taken:
        return config, {}
    name = next(name for n in range(1, len(taken) + 1) if (name := f"{AGENT}.{n}") not in taken)
    fields = ("id", "location_parent", "associated_with_agent")
    objects = (replace(it, **{key: name for key in fields if getattr(it, key) == AGENT}) for it in config.objects)
    return replace(config, objects=tuple(objects)), {name: AGENT}


def _things(config: SceneConfig, action_set: ActionSet, place: str) -> dict[str, Thing]:
    things: dict[str, Thing] = {}
    for index, item in enumerate(config.objects):
        for thing in things_of(item, action_set.is_early):
            if things.setdefault(thing.id, thing) is not thing:
                raise InputError(f"{place}: objects[{index}]: the id {thing.id!r} is used twice")
    return things


def _parents_first(config: SceneConfig, things: dict[str, Thing], place: str) -> list[ObjectConfig]:
    def depth(item: ObjectConfig) -> int:
        for count in range(len(things)):
            parent = item.location_parent
            if not parent:
                return count
            if parent not in things:
                raise InputError(
                    f"{place}: the locationParent of {item.id!r} is {parent!r}, "
                    f"which is not in the scene{suggest(parent, things)}"
                )
            item = things[parent].config
        raise InputError(f"{place}: the locationParent of {item.id!r} leads back to it")

    return sorted(config.objects, key=depth)


def _unshown(things: dict[str, Thing]) -> dict[str, Placement]:
    lids = (thing.config.lid_attachment for thing in things.values())
    lidless = {lid.lid_attachment_obj_id for lid in lids if lid}
    return {
        name: Placement(
            opened=thing.openable and (thing.config.opened or name in lidless),
            locked=thing.openable and thing.config.locked,
            kinematic=thing.config.kinematic,
            bearer=thing.config.associated_with_agent,
        )
        for name, thing in things.items()
    }


def _setting(
    config: SceneConfig,
    action_set: ActionSet,
    things: dict[str, Thing],
    ordered: list[ObjectConfig],
    renamed: dict[str, str],
    place: str,
) -> Setting:
    goal = config.goal
    preview = 0 if goal.skip_preview_phase else max(goal.last_preview_phase_step, 0)
    if preview > _LONGEST_PREVIEW:
        raise InputError(f"{place}: goal.last_preview_phase_step is over the limit of {_LONGEST_PREVIEW}")
    try:
        action_list = tuple(tuple(map(_listed_action, step)) for step in goal.action_list)
    except InputError as error:
        raise InputError(f"{place}: goal.action_list: {error}") from None
    return Setting(
        config=config,
        action_set=action_set,
        objects={AGENT: AGENT} | {name: thing.type for name, thing in things.items()},
        ids={renamed.get(name, name): name for name in things},
        goal=own_goal(goal, things, action_set.is_early),
        preview=preview,
        action_list=action_list,
        scripts=tuple((it, last) for it in ordered if (last := last_change(it)) > 0),
        guesses={name: guesses for name, thing in things.items() if (guesses := tuple(_guesses(thing)))},
        notes=tuple(f"the object with id {native!r} is called {name} in goals" for name, native in renamed.items()),
    )


def _listed_action(entry: str | tuple[str, dict[str, Any]]) -> Action:
    if isinstance(entry, str):
        return split_action(entry)
    return split_action(",".join([entry[0], *(f"{key}={value}" for key, value in entry[1].items())]))


def _guesses(thing: Thing) -> Iterator[str]:
    if thing.form is UNKNOWN:
        yield f"the type {thing.type} is unknown: {thing.id} is taken to be a 0.5 box at scale 1"
    elif thing.form.estimated:
        yield f"the size of a {thing.type} is an estimate"
    if thing.config.forces or thing.config.torques:
        yield f"the forces on {thing.id} are not simulated: it stays where it is shown"
    if thing.id.isdigit():
        yield f"MCS's action-file runner reads the id {thing.id} as a number: pass it to step() as text"
    if thing.config.agent_movement:
        yield f"the walk of {thing.id} is not simulated: it stays where it is shown"
