"""Validated demonstrations: `groundplan.demos.generate`, `verify`, `export` and `view`."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Unpack

import msgspec

from groundplan.harness.demos import exporting, generation, verification
from groundplan.harness.demos.chat import ChatForm
from groundplan.harness.demos.dataset import check_options, files_of, read_manifest
from groundplan.harness.demos.request import Request, read_sources
from groundplan.harness.demos.verification import Verification
from groundplan.harness.jobs import scene_files
from groundplan.harness.pages.dataset import write_dataset_page
from groundplan.harness.pages.writing import is_page
from groundplan.harness.progress import OnProgress
from groundplan.harness.tasks import read_tasks
from groundplan.instances.reading import SceneSource
from groundplan.io.arguments import checked
from groundplan.io.documents import Document, PathLike, recording_reads
from groundplan.io.outputs import Guard
from groundplan.options import Options, Settings, several
from groundplan.runtime.executor import Executor

__all__ = ["Verification", "export", "generate", "verify", "view"]


@checked
@recording_reads()
def generate(
    scenes: PathLike | Mapping[str, Any] | Sequence[SceneSource],
    out: PathLike,
    *,
    count: int | None = None,
    seed: int = 0,
    difficulty: str = "medium",
    weights: Mapping[str, float] | None = None,
    families: PathLike | Sequence[PathLike] = (),
    own_goals: bool = False,
    near_misses: int = 0,
    recoveries: int = 0,
    alternatives: int = 0,
    splits: Sequence[float] = (80, 10, 10),
    hold_out_scenes: PathLike | Sequence[PathLike] = (),
    hold_out_families: str | Sequence[str] = (),
    hold_out_classes: str | Sequence[str] = (),
    hold_out_wordings: bool = False,
    exclude: PathLike | Sequence[PathLike] = (),
    resume: bool = False,
    force: bool = False,
    jobs: int = 1,
    ray: str | None = None,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> dict[str, Any]:
    """Writes a data set, and returns its manifest. docs/demos.md explains the keywords."""
    settings = Settings.of(**options)
    sources = [scenes] if isinstance(scenes, str | os.PathLike | Mapping) else scenes
    lines, own_goals = read_sources(sources, own_goals, settings)
    request = Request(
        sources=lines,
        own_goals=own_goals,
        count=count,
        seed=seed,
        difficulty=difficulty,
        weights=weights or {},
        family_files=tuple(map(Document.read, several(families))),
        near_misses=near_misses,
        shares=list(map(float, splits)),
        held_out_scenes=list(map(os.fspath, several(hold_out_scenes))),
        held_out_families=several(hold_out_families),
        held_out_classes=several(hold_out_classes),
        excluded=[task for source in several(exclude) for task in read_tasks(source, settings)],
        held_out_wordings=hold_out_wordings,
        recoveries=recoveries,
        alternatives=alternatives,
    )
    guard = Guard([*scene_files([*lines, *request.excluded]), *settings.files], force)
    manifest = generation.generate(request, Path(out), settings, Executor(jobs, ray), resume, guard, on_progress)
    fields: dict[str, Any] = msgspec.to_builtins(manifest)
    return fields


@checked
def verify(
    folder: PathLike, *, jobs: int = 1, on_progress: OnProgress | None = None, **options: Unpack[Options]
) -> Verification:
    """Checks the checksums and replays every record. The answer has `passed`, `records` and `problems`."""
    settings = Settings.of(**options).using_only(["simulator"], "demos verify")
    return verification.verify(Path(folder), settings, Executor(jobs), on_progress)


@checked
@recording_reads()
def export(
    folder: PathLike,
    to: str,
    out: PathLike,
    *,
    per_step: bool = False,
    multi_turn: bool = False,
    partial: bool = False,
    compact: bool = False,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> int:
    """Converts a data set, and returns the number of demonstrations."""
    settings = Settings.of(**options)
    guard = Guard([*files_of(Path(folder)), *settings.files], force)
    form = ChatForm(per_step, multi_turn, partial, compact)
    return exporting.export(Path(folder), to, Path(out), form, guard, settings, on_progress)


@checked
@recording_reads()
def view(folder: PathLike, out: PathLike, *, limit: int = 50, force: bool = False, **options: Unpack[Options]) -> int:
    """Writes one page with the data set's totals and a fair sample of up to `limit` records. Returns how many."""
    settings = Settings.of(**options).using_only(["simulator", "templates"], "demos view")
    Guard([*files_of(Path(folder)), *settings.files], force).check(Path(out), is_page)
    manifest = read_manifest(Path(folder))
    check_options(Path(folder), manifest, settings)
    return write_dataset_page(Path(folder), manifest, Path(out), limit, settings)
