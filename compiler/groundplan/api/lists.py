"""The functions on task lists."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from groundplan.api.outputs import guard_of_batch, refuse_idle_force
from groundplan.errors import InputError, suggest
from groundplan.harness.progress import OnProgress, reporting
from groundplan.io.arguments import checked
from groundplan.io.documents import PathLike, recording_reads
from groundplan.io.resources import resolve_name
from groundplan.model.results import Result, Verdict
from groundplan.options import Options, Settings
from groundplan.worlds.registry import installed_worlds

if TYPE_CHECKING:
    from groundplan.harness.tasks import TaskLine, TaskSource

_SCORING = ("simulator", "rules", "optimal", "timeout", "memory", "whole_scene")
"""All but the first are for the plan that extra steps are counted against."""


@checked
def summarize(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The figures that `score` ends with, overall, for each family and for each model."""
    from groundplan.harness import scorecard

    return scorecard.summarize(verdicts)


@checked
@recording_reads()
def solve(
    tasks: "TaskSource",
    out: PathLike | None = None,
    *,
    jobs: int = 1,
    ray: str | None = None,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """One result for each task, in order. A bad task gets the status `error`."""
    from groundplan.harness.batch import is_results, saving, solve_tasks
    from groundplan.runtime.executor import Executor

    lines, settings = _tasks_and_settings(tasks, Settings.of(**options).printing_nothing("solve"))
    if out is None:
        refuse_idle_force(force)
    else:
        guard_of_batch(tasks, lines, settings, force).check(Path(out), is_results)
    results = reporting(solve_tasks(lines, settings, Executor(jobs, ray)), len(lines), on_progress)
    return list(saving(results, None if out is None else Path(out)))


@checked
@recording_reads()
def score(
    tasks: "TaskSource",
    programs: PathLike | Sequence[Any],
    out: PathLike | None = None,
    *,
    keep_going: bool = False,
    jobs: int = 1,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Verdict]:
    """One verdict for each program, in task order, and one for each task that has no program.

    `programs` may be a folder with a file for each model. Each verdict then names its `model`.
    """
    from groundplan.harness.batch import is_verdicts, saving
    from groundplan.harness.pairing import read_submissions
    from groundplan.harness.scoring import score_submissions
    from groundplan.runtime.executor import Executor

    given = Settings.of(**options).using_only(_SCORING, "score").printing_nothing("score")
    lines, settings = _tasks_and_settings(tasks, given)
    submissions = read_submissions(lines, programs, out)
    if out is None:
        refuse_idle_force(force)
    else:
        guard_of_batch(tasks, lines, settings, force).check(Path(out), is_verdicts)
    verdicts = reporting(
        score_submissions(submissions, settings, keep_going, Executor(jobs)), len(submissions), on_progress
    )
    return list(saving(verdicts, None if out is None else Path(out)))


@checked
def fetch(benchmark: str, out: PathLike, *, source: PathLike | None = None, force: bool = False) -> Path:
    """Writes a published benchmark as a task list, and returns the list's path. `source` spares the download."""
    from groundplan.io.outputs import Guard

    writers = {name: writer for spec in installed_worlds().values() for name, writer in spec.benchmarks.items()}
    if benchmark not in writers:
        raise InputError(f"unknown benchmark {benchmark!r}{suggest(benchmark, writers)}")
    tasks, package = Path(out) / "tasks.jsonl", None if source is None else Path(source)
    guard = Guard([package] if package else [], force)
    guard.check(tasks)  # before the download
    with guard.folder(Path(out)), guard.staging(Path(out)) as stage:
        resolve_name(writers[benchmark])(stage, package)
    return tasks


@checked
@recording_reads()
def export(programs: PathLike | Sequence[Any], to: str, out: PathLike, *, force: bool = False) -> Path:
    """Writes the results of `solve` in a benchmark's submission format, and returns the file's path."""
    from groundplan.harness.submissions import submission_of
    from groundplan.harness.tasks import read_lines
    from groundplan.io.outputs import Guard, write_file

    content = submission_of(read_lines(programs, "programs"), to)
    Guard([], force).check(Path(out))  # an earlier export looks just like a model's published outputs
    write_file(Path(out), content)
    return Path(out)


def _tasks_and_settings(source: "TaskSource", given: Settings) -> tuple[list["TaskLine"], Settings]:
    """A data set's tasks keep the world options that it was made with. Only the user's own options must fit a task."""
    from groundplan.harness.demos.dataset import with_stored_options
    from groundplan.harness.jobs import check_settings
    from groundplan.harness.tasks import read_tasks

    tasks = read_tasks(source, given)
    check_settings(tasks, given)
    return tasks, with_stored_options(source, given)
