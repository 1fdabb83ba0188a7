"""What a data set is made from: scenes to sample on, or the user's own tasks."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.demos.dataset import Writer
from groundplan.harness.demos.making import GIVEN, SCENE_FOLDER, Attempt
from groundplan.harness.demos.sampling import Stage
from groundplan.harness.fingerprints import checksum
from groundplan.harness.tasks import InstanceReader, TaskLine, is_task_list_file, read_tasks
from groundplan.instances.instance import Instance
from groundplan.instances.reading import SceneSource
from groundplan.io.outputs import FileNamer
from groundplan.model.formula import show
from groundplan.options import Settings


def read_sources(sources: Sequence[SceneSource], own_goals: bool, settings: Settings) -> tuple[list[TaskLine], bool]:
    """Every scene or task of the sources, and whether their own goals are the ones to plan."""
    lines: list[TaskLine] = []
    for number, source in enumerate(sources, 1):
        if isinstance(source, str | os.PathLike):
            lines += read_tasks(source, settings)
            own_goals = own_goals or is_task_list_file(source)
        else:
            lines += read_tasks([{"id": f"scene-{number}", "scene": source}], settings)
    if not lines:
        raise InputError("there is no scene or task to make demonstrations from")
    return lines, own_goals


class SceneStore:
    """Copies each different scene into the data set, in its world's plain format."""

    def __init__(self, folder: Path, writer: Writer) -> None:
        self._folder, self._writer, self._namer = folder, writer, FileNamer()
        self._by_checksum: dict[str, TaskLine] = {}
        self._last: tuple[object, TaskLine] | None = None

    def keep(self, instance: Instance, task: TaskLine) -> TaskLine:
        """The copy, as a task whose id is its file name."""
        if self._last is None or self._last[0] is not instance.scene.state:
            data = msgspec.json.encode(instance.world.to_document(instance.scene.state))
            if (digest := checksum(data)) not in self._by_checksum:
                name = f"{self._namer.claim(scene_label(task))}.json"
                self._writer.add_file(f"{SCENE_FOLDER}/{name}", data)
                path = str((self._folder / SCENE_FOLDER / name).absolute())
                self._by_checksum[digest] = TaskLine(name, task.place, path)
                for note in instance.scene.notes:
                    logger.warning("%s: %s", name, note)
            self._last = instance.scene.state, self._by_checksum[digest]
        return self._last[1]


def scene_label(task: TaskLine) -> str:
    """A scene of a file is known by its id, and the scene of a listed task by its file."""
    is_listed = task.goal is not None and isinstance(task.scene, str)
    return Path(task.scene).stem if is_listed else str(task.id)


def given_attempts(tasks: Sequence[TaskLine], reader: InstanceReader, store: SceneStore) -> list[Attempt]:
    attempts = []
    for number, task in enumerate(tasks):
        try:
            instance = reader.read(replace(task, changes=None))
            if instance.goal is None:
                raise InputError(f"{task.place}: has no goal")
        except InputError as error:
            logger.warning("%s", error)
            attempts.append(Attempt(number, GIVEN))
            continue
        goal = task.goal if isinstance(task.goal, str) and task.goal.lstrip()[:1] not in "{[" else show(instance.goal)
        own = replace(store.keep(instance, task), goal=goal, changes=task.changes, instruction=task.instruction)
        attempts.append(Attempt(number, task.family or GIVEN, task=own, id=str(task.id)))
    return attempts


def family_scenes(stages: Iterator[Stage], weights: Mapping[str, float]) -> dict[str, tuple[float, list[int]]]:
    """For each family that can be used, its weight and the scenes that suit it."""
    known: dict[str, tuple[float, list[int]]] = {}
    for position, stage in enumerate(stages):
        for name, family in stage.recipes.families.items():
            weight = weights.get(name, weights.get("*", family.weight))
            known.setdefault(name, (weight, []))[1].extend([position] * stage.suits(family))
    if unsuited := [name for name, (weight, scenes) in known.items() if weight and not scenes]:
        logger.warning("no scene has the objects for: %s", ", ".join(unsuited))
    return {name: entry for name, entry in known.items() if all(entry)}


def sampled_attempts(families: Mapping[str, tuple[float, list[int]]]) -> Iterator[Attempt]:
    """Smooth weighted round robin: every stretch of the sequence has the families in proportion."""
    credit = dict.fromkeys(families, 0.0)
    total, number = sum(weight for weight, _ in families.values()), 0
    while families:
        for name, (weight, _) in families.items():
            credit[name] += weight
        chosen = max(credit, key=credit.__getitem__)
        credit[chosen] -= total
        yield Attempt(number, chosen, families[chosen][1])
        number += 1
