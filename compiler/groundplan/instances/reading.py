"""Reads what a user gives as a scene, whatever its world, and picks one scene of a file that has several."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from groundplan.errors import InputError, logger, suggest
from groundplan.instances.instance import GoalSource, Instance
from groundplan.instances.paths import locate, scene_file
from groundplan.io.documents import Document, PathLike
from groundplan.options import Settings
from groundplan.worlds.registry import check_options_fit, detect_world, open_world
from groundplan.worlds.world import Entry, World

SceneSource: TypeAlias = PathLike | Mapping[str, Any] | Sequence[Any]


def read_entries(document: Document, settings: Settings) -> tuple[World[Any], Sequence[Entry[Any]]]:
    world = open_world(settings.world or detect_world(document), settings.world_options)
    return world, world.entries(document)


def instance_of(world: World[Any], entry: Entry[Any], settings: Settings) -> Instance:
    state, goal_of = entry.read(), entry.goal
    instance = Instance(world, world.scene(state), None, entry.key, lambda: goal_of(state) if goal_of else None)
    return replace(instance, rule_words=lambda: instance.rules(settings).predicates)


def pick(entries: Sequence[Entry[Any]], selector: str | None, place: str) -> Entry[Any]:
    keys = [entry.key for entry in entries if entry.key is not None]
    if selector is None:
        if len(entries) == 1:
            return entries[0]
        by_id = f", or by id, as '{place}#{keys[0]}'" if keys else ""
        raise InputError(f"{place}: holds {len(entries)} scenes; pick one as '{place}#1' to '#{len(entries)}'{by_id}")
    if keys.count(selector) == 1:
        return next(entry for entry in entries if entry.key == selector)
    if selector.isascii() and selector.isdigit() and 1 <= int(selector[:12]) <= len(entries):
        return entries[int(selector) - 1]
    raise InputError(
        f"{place}: has no scene {selector!r}; they are numbered 1 to {len(entries)}{suggest(selector, keys)}"
    )


def read_scene(source: SceneSource, settings: Settings) -> Instance:
    selector = None
    if isinstance(source, str | os.PathLike):
        path, selector = locate(source)
        path = scene_file(path, settings.world)
        if os.path.isdir(path):
            raise InputError(f"{path}: is a folder, and not one scene; name a scene in it, or use `solve`")
        document = Document.read(path)
    else:
        document = Document.of(source, "scene")
    world, entries = read_entries(document, settings)
    check_options_fit([world.spec], settings.world_options)
    return instance_of(world, pick(entries, selector, document.place), settings)


def read_instance(scene: SceneSource, goal: GoalSource | None, settings: Settings, changes: object = None) -> Instance:
    instance = read_scene(scene, settings).changed(changes).with_goal(goal)
    for note in [*instance.scene.notes, *instance.goal_warnings()]:
        logger.warning("%s", note)
    return instance
