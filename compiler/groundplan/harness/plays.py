"""Starts a play from what a user has: a scene and goal, a task of a list, or a record of a data set."""

import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from groundplan.closed_loop.perception import View
from groundplan.closed_loop.play import Play, Wording
from groundplan.errors import InputError
from groundplan.harness.demos.dataset import SCENE_FOLDER, with_stored_options
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import check_settings
from groundplan.harness.tasks import InstanceReader, TaskLine, read_tasks
from groundplan.instances.instance import GoalSource, Instance
from groundplan.instances.paths import locate
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.arguments import EXPECTED, PATH
from groundplan.io.documents import Document, PathLike
from groundplan.options import Settings
from groundplan.worlds.capabilities import DescribesGoals


def play_in(scene: SceneSource, goal: GoalSource | None, changes: object, settings: Settings, view: View) -> Play:
    if isinstance(scene, Mapping) and isinstance(scene.get("scene"), str):
        raise InputError("this is a task, not a scene; Episode.from_task takes one")
    scene, goal = EXPECTED["scene"].read("scene", scene), EXPECTED["goal"].read("goal", goal)
    instance = read_instance(scene, goal, settings, _as_data(changes))
    return Play(instance, settings, view, _wording(instance, goal, None))


def play_of(task: TaskLine, reader: InstanceReader, settings: Settings, view: View) -> Play:
    instance = reader.read(task)
    return Play(instance, fitted(settings, instance.world), view, _wording(instance, task.goal, task.instruction))


def play_of_one(task: PathLike | Mapping[str, Any], folder: PathLike, given: Settings, view: View) -> Play:
    """A dict's scene is looked for from `folder`."""
    if isinstance(task, Mapping):
        settings = with_stored_options(folder, given)
        tasks = read_tasks([_located(task, Path(folder))], settings)
    else:
        settings = with_stored_options(PATH.read("task", task), given)
        tasks = read_tasks(task, settings)
    if len(tasks) != 1:
        raise InputError(f"{task}: holds {len(tasks)} tasks; pick one by id or number, as in '{task}#1'")
    check_settings(tasks, given)
    return play_of(tasks[0], InstanceReader(settings), settings, view)


def _wording(instance: Instance, goal: object, instruction: str | None) -> Wording:
    """`goal` is as the user gave it. With none, the goal is the scene's own, and so may the instruction be."""
    if goal is None and instruction is None and isinstance(instance.world, DescribesGoals):
        instruction = instance.world.goal_text(instance.scene.state)
    is_goal_text = isinstance(goal, str) and not _is_json_text(goal)
    return Wording(instruction, str(goal) if is_goal_text else None)


def _located(task: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    scene = task.get("scene")
    if isinstance(scene, str | os.PathLike):
        places = (str(place) for place in _places_of(os.fspath(scene), folder) if os.path.exists(locate(place)[0]))
        scene = next(places, os.fspath(scene))
    fields = {key: task[key] for key in ("id", "goal", "instruction") if key in task}
    return fields | {"scene": scene, "changes": _as_data(task.get("changes"))}


def _places_of(scene: str, folder: Path) -> Iterator[Path]:
    yield folder / scene
    if Path(scene).parent == Path("..", SCENE_FOLDER):  # a record names it from the folder of its split
        yield folder / SCENE_FOLDER / Path(scene).name


def _as_data(changes: object) -> Any:
    """The Parquet export has them as JSON text."""
    if isinstance(changes, str) and (_is_json_text(changes) or changes == "null"):
        return Document("changes", changes.encode(errors="replace")).json
    if changes is None or isinstance(changes, str | list | tuple | Mapping):
        return Document.of(changes, "changes").json
    raise InputError('changes: expected {"add": [facts], "remove": [facts]}')


def _is_json_text(text: str) -> bool:
    return text.lstrip().startswith(("{", "["))
