"""Reads MCS scene configs, of the 2020 manual and of the latest schema, and writes a state as one.

A config cannot say what is in the hand or how many steps have passed. A written state therefore has one more key,
`groundplanRun`. Where that key is present it wins over the config's own poses.
"""

import json
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import count
from typing import Any

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document
from groundplan.model.scene import AGENT
from groundplan.worlds.mcs.formats.goals import category_of, own_goal
from groundplan.worlds.mcs.sim import agents
from groundplan.worlds.mcs.sim.actions import ACTION_SETS, EARLY, LATEST, ONLY_LATEST, Action, ActionSet, split_action
from groundplan.worlds.mcs.sim.body import Pose, stand
from groundplan.worlds.mcs.sim.config import GoalConfig, ObjectConfig, Point, SceneConfig, Transform, parse_config
from groundplan.worlds.mcs.sim.layout import Layout, room_of
from groundplan.worlds.mcs.sim.placing import cleared
from groundplan.worlds.mcs.sim.script import last_change, scripted
from groundplan.worlds.mcs.sim.state import History, Setup, State
from groundplan.worlds.mcs.sim.tables import is_early_type
from groundplan.worlds.mcs.sim.things import Placement, Thing, things_of
from groundplan.worlds.world import Entry

_RUN_KEY = "groundplanRun"
_SCENE_KEYS = {"objects", "version", "performerStart", "roomDimensions"}
_MATERIAL_KEYS = {"ceilingMaterial", "floorMaterial", "wallMaterial"}
_GOAL_KEYS = {"action_list", "last_step", "category"}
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
_WATCHING_START = Transform(position=Point(z=-4.5))
"""Where `intuitivePhysics` puts the performer, whatever the scene says."""


class _SavedRun(msgspec.Struct, frozen=True):
    action_set: str
    step: int
    pose: Pose
    history: History = msgspec.field(name="progress")
    placements: dict[str, Placement] = msgspec.field(name="places")


def read_scenes(document: Document, action_set: str | None = None, lava_allowance: int = 0) -> list[Entry[State]]:
    """The scenes of a config or a list of them. `action_set`, "early" or "latest", overrides the guess."""
    if not isinstance(lava_allowance, int) or lava_allowance < 0:
        raise InputError(f"the steps allowed in lava must be a whole number from 0 up, found {lava_allowance!r}")
    values = document.json if isinstance(document.json, list) else [document.json]
    if not values:
        raise InputError(f"{document.place}: the list holds no scene")
    read = partial(_read, chosen=action_set, lava_allowance=lava_allowance)
    if len(values) == 1:
        return [Entry(partial(read, values[0], document.place), None, _goal)]
    stem = document.path.stem if document.path else "scene"
    entries: dict[str, Entry[State]] = {}
    for number, raw in enumerate(values, 1):
        name = str(raw.get("name") or "") if isinstance(raw, dict) else ""
        if not name or name in entries:
            name = f"{name or stem}#{number}"
        entries[name] = Entry(partial(read, raw, f"{document.place}, scene {number}"), name, _goal)
    return list(entries.values())


def to_document(state: State) -> dict[str, Any]:
    """A scene config that reads back as this state. MCS itself sees the poses, lids and locks."""
    document: dict[str, Any] = json.loads(state.setup.source)
    pose, layout = state.pose, state.layout
    document["performerStart"] = {
        "position": {"x": pose.x, "y": pose.feet, "z": pose.z},
        "rotation": {"x": pose.tilt, "y": pose.heading},
    }
    for raw, config in zip(document.get("objects") or (), state.setup.config.objects, strict=True):
        placement = layout.placements[config.id]
        if layout.things[config.id].openable:
            raw.update(opened=placement.opened, locked=placement.locked)
        # A script would be applied a second time to the pose that it has led to.
        has_script = config.id in state.setup.scripts or config.moves or config.rotates or config.resizes
        if placement.in_room and not has_script:
            parts = {"position": placement.position, "rotation": placement.rotation, "scale": placement.scale}
            raw["shows"] = [{"stepBegin": 0} | {k: dict(zip("xyz", v, strict=True)) for k, v in parts.items()}]
            raw.pop("locationParent", None)
            raw.pop("nullParent", None)
    run = _SavedRun(state.action_set.name, state.step, pose, state.history, dict(layout.placements))
    document[_RUN_KEY] = msgspec.json.decode(msgspec.json.encode(run))
    return document


def _goal(state: State) -> object:
    return state.setup.goal.formula


def _read(raw: Any, place: str, chosen: str | None, lava_allowance: int) -> State:
    config = parse_config(raw, place)
    if not (raw.keys() & (_SCENE_KEYS | _MATERIAL_KEYS) or _GOAL_KEYS.intersection(raw.get("goal") or ())):
        raise InputError(f"{place}: not an MCS scene: it has neither objects nor performerStart")
    run = _saved_run(raw, place)
    chosen = chosen or (run.action_set if run else None)
    action_set = ACTION_SETS[chosen] if chosen else _guess_action_set(raw, config)
    given = config.objects
    config = _with_distinct_names(config)
    things = _things(config, action_set, place)
    native = {it.id: was.id for it, was in zip(config.objects, given, strict=True)}
    ids = {name: native[it.config.id] + (it.child.suffix if it.child else "") for name, it in things.items()}
    names: dict[str, tuple[str, ...]] = {}
    for name, native_id in ids.items():
        names[native_id] = (*names.get(native_id, ()), name)
    ordered = _parents_first(config, things, place)
    setup = Setup(
        config=config,
        source=json.dumps(raw).encode(),
        action_set=action_set,
        ids=ids,
        names=names,
        notes=tuple(_notes(config, native, things)),
        goal=own_goal(config.goal, things, action_set.is_early),
        preview=_preview(config.goal, place),
        action_list=_action_list(config.goal, place),
        scripts={it.id: last for it in ordered if (last := last_change(it)) > 0},
        agents=tuple(name for name, thing in things.items() if thing.is_agent),
        lava_allowance=lava_allowance,
    )
    if run is None:
        return _start(setup, things, ordered, place)
    if not _is_of_scene(run, things):
        raise InputError(f"{place}: {_RUN_KEY} does not match the scene's objects; remove it")
    layout = Layout(room_of(config), things, {name: run.placements[name] for name in things}, known={})
    return State(setup, layout, run.pose, run.step, run.history)


def _start(setup: Setup, things: dict[str, Thing], ordered: list[ObjectConfig], place: str) -> State:
    """Objects begin hidden, and step 0 of their scripts shows them. A move that waits for a trigger is held back."""
    layout = Layout(room_of(setup.config), things, _unshown(things), known={})
    layout = scripted(layout, ((replace(it, moves=()) if it.triggered_by else it, 0) for it in ordered))
    start = _WATCHING_START if setup.config.intuitive_physics else setup.config.performer_start
    feet, tilt = (0.0, 0.0) if setup.action_set.is_early else (max(start.position.y, 0), start.rotation.x)
    heading, tilt = start.rotation.y % 360, (tilt + 180) % 360 - 180
    pose = Pose(start.position.x, start.position.z, feet + _START_CLEARANCE, heading, tilt)
    if abs(pose.x) > layout.room.half_x or abs(pose.z) > layout.room.half_z:
        raise InputError(f"{place}: performerStart ({pose.x:g}, {pose.z:g}) is outside the room")
    pose = stand(layout, pose)
    return State(setup, agents.advanced(cleared(layout, pose), setup.agents, pose, 0), pose)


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
    if category in ("multi retrieval", "imitation") or listed.intersection(ONLY_LATEST):
        return LATEST
    return EARLY if all(is_early_type(it.type) for it in config.objects) else LATEST


def _saved_run(raw: dict[str, Any], place: str) -> _SavedRun | None:
    try:
        run: _SavedRun | None = msgspec.convert(raw.get(_RUN_KEY), _SavedRun | None)
    except msgspec.ValidationError as error:
        raise InputError(f"{place}: {_RUN_KEY}: {error}") from None
    if run and run.action_set not in ACTION_SETS:
        raise InputError(f"{place}: {_RUN_KEY}: unknown action set {run.action_set!r}")
    return run


def _is_of_scene(run: _SavedRun, things: dict[str, Thing]) -> bool:
    named = {*run.history.held, *(place.support for place in run.placements.values() if place.support)}
    named.update(gift for place in run.placements.values() for gift in place.conduct.offered)
    has_size = all(min(place.scale) > 0 for place in run.placements.values())
    return run.placements.keys() == things.keys() and named <= things.keys() and has_size


def _with_distinct_names(config: SceneConfig) -> SceneConfig:
    """Goals need a name for each object. MCS lets several share an id, and goals call the performer "agent".

    So an object whose id is in use gets a number after it. A reference to an id is to the first object that has it.
    """
    taken, used = {it.id for it in config.objects}, {AGENT}
    first: dict[str, str] = {}
    objects = []
    for item in config.objects:
        name = item.id
        if name in used:
            numbers = count(1 if name == AGENT else 2)
            name = next(new for number in numbers if (new := f"{item.id}.{number}") not in taken and new not in used)
        used.add(name)
        first.setdefault(item.id, name)
        objects.append(replace(item, id=name))
    if AGENT in first:
        keys = ("location_parent", "associated_with_agent")
        objects = [replace(it, **{key: first[AGENT] for key in keys if getattr(it, key) == AGENT}) for it in objects]
    return replace(config, objects=tuple(objects))


def _notes(config: SceneConfig, native_ids: Mapping[str, str], things: dict[str, Thing]) -> Iterator[str]:
    for item in config.objects:
        native, parent = native_ids[item.id], item.location_parent
        if native != item.id:
            yield f"{'the' if native == AGENT else 'a further'} object with id {native!r} is called {item.id} in goals"
        if parent and parent not in things:
            yield (
                f"the locationParent of {item.id} is {parent!r}, which is not in the scene{suggest(parent, things)}; "
                "as in MCS, its position is then taken from the room's centre"
            )


def _things(config: SceneConfig, action_set: ActionSet, place: str) -> dict[str, Thing]:
    things: dict[str, Thing] = {}
    for index, item in enumerate(config.objects):
        for thing in things_of(item, action_set.is_early):
            if things.setdefault(thing.id, thing) is not thing:
                raise InputError(f"{place}: objects[{index}]: the id {thing.id!r} is used twice")
    return things


def _parents_first(config: SceneConfig, things: dict[str, Thing], place: str) -> list[ObjectConfig]:
    """The objects, each after its `locationParent`, from whose pose its own is measured."""

    def depth(item: ObjectConfig) -> int:
        for ancestors in range(len(things)):
            parent = item.location_parent
            if parent not in things:
                return ancestors
            item = things[parent].config
        raise InputError(f"{place}: the locationParent of {item.id!r} leads back to it")

    return sorted(config.objects, key=depth)


def _unshown(things: dict[str, Thing]) -> dict[str, Placement]:
    """The placements before step 0. A container is open until the script attaches its lid."""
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


def _preview(goal: GoalConfig, place: str) -> int:
    steps = 0 if goal.skip_preview_phase else max(goal.last_preview_phase_step, 0)
    if steps > _LONGEST_PREVIEW:
        raise InputError(f"{place}: goal.last_preview_phase_step is over the limit of {_LONGEST_PREVIEW}")
    return steps


def _action_list(goal: GoalConfig, place: str) -> tuple[tuple[Action, ...], ...]:
    try:
        return tuple(tuple(map(_listed_action, step)) for step in goal.action_list)
    except InputError as error:
        raise InputError(f"{place}: goal.action_list: {error}") from None


def _listed_action(entry: str | tuple[str, dict[str, Any]]) -> Action:
    if isinstance(entry, str):
        return split_action(entry)
    return split_action(",".join([entry[0], *(f"{key}={value}" for key, value in entry[1].items())]))
