"""`demos generate`, from the request to the finished data set.

The work is a numbered sequence of attempts that depends on the request alone. Workers turn attempts into records, and
the results are taken in order. So the data set is the same whatever the workers, and however often the run is resumed.
"""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.demos.attempts import DemoAttempt, DemoJob, DemoResult
from groundplan.harness.demos.dataset import Manifest
from groundplan.harness.demos.request import GIVEN, Request, check_given_tasks, check_sampling, held_out_sources
from groundplan.harness.demos.sampling import SceneSampler
from groundplan.harness.demos.schedule import scenes_and_families
from groundplan.harness.demos.splits import Splitter, signature
from groundplan.harness.demos.writing import DatasetWriter, open_folder
from groundplan.harness.jobs import check_settings, packed, planner_of
from groundplan.harness.progress import OnProgress
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.io.outputs import Guard
from groundplan.model.formula import TRUE, show
from groundplan.model.vocabulary import fold
from groundplan.options import Settings
from groundplan.runtime.executor import Executor
from groundplan.worlds.capabilities import StatesTask

_CHUNK = 8
_FRUITLESS_ATTEMPTS = 300
"""After so many attempts in a row without a new record, the goals are taken to have run out."""


def generate(
    request: Request,
    folder: Path,
    settings: Settings,
    executor: Executor,
    resume: bool,
    guard: Guard,
    on_progress: OnProgress | None,
) -> Manifest:
    # 1. Refuse bad input before anything is written.
    planner_of(settings)
    reader = InstanceReader(settings)
    check_settings(request.sources, settings)
    if resume and guard.force:
        raise InputError("--resume goes on with a data set and --force replaces it; give one of them")
    if request.own_goals:
        check_given_tasks(request, reader)
    else:
        check_sampling(request, reader, settings)
    held_out = held_out_sources(request, reader)
    excluded = {signature(each.goal or TRUE, each.scene.objects) for each in map(reader.read, request.excluded)}

    # 2. Begin the folder, or take up an interrupted run.
    with ExitStack() as held:
        held.enter_context(guard.folder(folder))
        manifest = open_folder(request, folder, settings, resume, guard)
        if manifest.complete:
            return manifest
        writer = held.enter_context(closing(DatasetWriter(folder, manifest, guard)))
        writer.save()  # from here on the folder is known for a data set, and can be resumed
        writer.add_world_options(settings)

        # 3. Copy the scenes in, and lay out the attempts. The workers read the copies, as `verify` will.
        if request.own_goals:
            scenes, attempts = [], iter(_given_attempts(request.sources, reader, writer))
        else:
            copies = (writer.add_scene(reader.scene(source), source) for source in request.sources)
            scenes = list({copy.id: copy for copy in copies}.values())
            samplers = (SceneSampler(reader.scene(scene), request.family_files, settings) for scene in scenes)
            turns = enumerate(scenes_and_families(samplers, request))
            attempts = (DemoAttempt(number, family, scene) for number, (scene, family) in turns)
        job = DemoJob(settings, executor, request, scenes, _splitter(request, held_out, excluded, reader, writer))
        writer.read_back(reader)
        writer.save()

        # 4. Run the attempts that are left, until there are enough records.
        left = (_packed(attempt, executor) for attempt in islice(attempts, manifest.attempts, None))
        with closing(executor.map(job, left, _CHUNK)) as results:
            _collect(results, writer, request, on_progress)
        writer.finish(settings.templates)
    return manifest


def _given_attempts(tasks: Sequence[TaskLine], reader: InstanceReader, writer: DatasetWriter) -> list[DemoAttempt]:
    """One attempt for each of the user's tasks. A bad task gets an empty one, so that it is counted as a failure."""
    attempts = []
    for number, task in enumerate(tasks):
        try:
            instance = reader.read(replace(task, changes=None))
            if instance.goal is None:
                raise InputError(f"{task.place}: has no goal")
        except InputError as error:
            logger.warning("%s", error)
            attempts.append(DemoAttempt(number, GIVEN))
            continue
        # A record's goal is text, so one in a world's own JSON format is written in the goal language.
        is_text = isinstance(task.goal, str) and task.goal.lstrip()[:1] not in "{["
        goal = task.goal if is_text else show(instance.goal)
        instruction = task.instruction
        if task.goal is None and isinstance(instance.world, StatesTask):
            instruction = instruction or instance.world.goal_text(instance.scene.state)
        own = replace(writer.add_scene(instance, task), goal=goal, changes=task.changes, instruction=instruction)
        attempts.append(DemoAttempt(number, task.family or GIVEN, task=own, id=str(task.id)))
    return attempts


def _splitter(
    request: Request, held_out: Sequence[TaskLine], excluded: set[str], reader: InstanceReader, writer: DatasetWriter
) -> Splitter:
    """A scene that is held out is known by the name of its copy, which equal scenes share."""
    scenes = set()
    for task in held_out:
        with suppress(InputError):  # a bad task has been counted as a failure
            instance = reader.read(replace(task, changes=None)) if request.own_goals else reader.scene(task)
            scenes.add(str(writer.add_scene(instance, task).id))
    classes = set(map(fold, request.held_out_classes))
    return Splitter(request.shares, request.seed, scenes, set(request.held_out_families), classes, excluded)


def _packed(attempt: DemoAttempt, executor: Executor) -> DemoAttempt:
    return replace(attempt, task=packed(attempt.task, executor)) if attempt.task else attempt


def _collect(
    results: Iterator[DemoResult], writer: DatasetWriter, request: Request, on_progress: OnProgress | None
) -> None:
    """Takes results until the count is reached, the user's tasks are used up, or sampling finds nothing new."""
    manifest, fruitless = writer.manifest, 0
    target = len(request.sources) if request.count is None else request.count
    while manifest.count < target and (request.own_goals or fruitless < _FRUITLESS_ATTEMPTS):
        if on_progress:
            on_progress(manifest.count, target)
        if (result := next(results, None)) is None:
            break
        if result.warning:
            logger.warning("%s", result.warning)
        fruitless = 0 if writer.add(result) else fruitless + 1
    if on_progress:
        on_progress(manifest.count, target)
