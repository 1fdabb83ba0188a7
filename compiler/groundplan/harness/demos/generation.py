"""`demos generate`."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import logger
from groundplan.harness.demos.dataset import Manifest, Writer
from groundplan.harness.demos.making import Attempt, Brief, Maker
from groundplan.harness.demos.request import Request, check_sampling, signatures, splitter_of, stage_of
from groundplan.harness.demos.resuming import keep_option_files, open_folder, recall
from groundplan.harness.demos.sources import SceneStore, family_scenes, given_attempts, sampled_attempts
from groundplan.harness.jobs import packed
from groundplan.harness.progress import OnProgress
from groundplan.harness.tasks import InstanceReader
from groundplan.options import Settings
from groundplan.planners.registry import make_planner
from groundplan.runtime.executor import Executor

_CHUNK = 8
_FRUITLESS_ATTEMPTS = 300
"""After so many attempts in a row without a new record, the goals are taken to have run out."""


def generate(
    request: Request,
    folder: Path,
    settings: Settings,
    executor: Executor,
    resume: bool,
    force: bool,
    on_progress: OnProgress | None,
) -> Manifest:
    make_planner(settings.planner, settings.optimal, settings.dialect)
    reader = InstanceReader(settings)
    if not request.own_goals:
        check_sampling(request, reader, settings)
    excluded = frozenset(signatures(request.excluded, reader))
    manifest = open_folder(request, folder, settings, resume, force)
    if manifest.complete:
        return manifest
    with closing(Writer(folder, manifest)) as writer:
        writer.save()
        keep_option_files(writer, settings)
        store = SceneStore(folder, writer)
        attempts: Iterable[Attempt]
        if request.own_goals:
            scenes, attempts = [], given_attempts(request.sources, reader, store)
        else:
            copies = (store.keep(reader.scene(source), source) for source in request.sources)
            scenes = list({copy.id: copy for copy in copies}.values())
            attempts = sampled_attempts(
                family_scenes((stage_of(scene, reader, request, settings) for scene in scenes), request.weights)
            )
        splitter = splitter_of(request, reader, store)
        brief = Brief(
            request.seed,
            request.difficulty,
            request.near_misses,
            request.family_files,
            splitter,
            excluded,
            [packed(scene, executor) for scene in scenes],
        )
        recall(writer, folder, reader)
        writer.save()
        left = (_packed(attempt, executor) for attempt in islice(attempts, manifest.attempts, None))
        with closing(executor.map(Maker(settings, executor, brief), left, _CHUNK)) as answers:
            _collect(writer, answers, request, on_progress)
        manifest.complete, manifest.ran_out = True, manifest.count < (request.count or 0)
        writer.save()
    return manifest


def _packed(attempt: Attempt, executor: Executor) -> Attempt:
    return msgspec.structs.replace(attempt, task=packed(attempt.task, executor)) if attempt.task else attempt


def _collect(writer: Writer, answers: Iterator[Any], request: Request, on_progress: OnProgress | None) -> None:
    manifest, fruitless = writer.manifest, 0
    target = len(request.sources) if request.count is None else request.count
    while manifest.count < target and (request.own_goals or fruitless < _FRUITLESS_ATTEMPTS):
        if on_progress:
            on_progress(manifest.count, target)
        if (made := next(answers, None)) is None:
            break
        if made.complaint:
            logger.warning("%s", made.complaint)
        fruitless = 0 if writer.add(made) else fruitless + 1
    if on_progress:
        on_progress(manifest.count, target)
