"""Runs a comparison in a folder, going on from the trials that the folder already has.

experiment.json holds fingerprints of the tasks and settings, and runs.jsonl gains a line as each trial ends. A killed
comparison therefore loses only its unfinished trials, and planners or repeats can be added to a finished one.
"""

import os
import platform
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from itertools import product
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError
from groundplan.harness.comparison.configurations import PlannerConfig, read_configs
from groundplan.harness.comparison.report import write_report
from groundplan.harness.comparison.summary import Table, as_csv
from groundplan.harness.comparison.trials import Trial, TrialJob, TrialResult
from groundplan.harness.fingerprints import settings_fingerprint, tasks_fingerprint
from groundplan.harness.jobs import check_settings, packed, planner_of
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.io.documents import Document
from groundplan.io.outputs import Guard, appending, write_file
from groundplan.options import Settings
from groundplan.planners.catalogue import PACKAGES, installed_version
from groundplan.runtime.executor import Executor
from groundplan.version import VERSION

FORMAT_VERSION = 1
SETUP, RUNS, SUMMARY, REPORT = "experiment.json", "runs.jsonl", "summary.csv", "report.html"
_MUST_MATCH = ("version", "tasks", "settings")


_Key = tuple[int, str | None, int]
"""What tells trials apart: the number of the task, the name of the planner, and the repeat."""


def run_experiment(
    tasks: Sequence[TaskLine],
    planners: str | Sequence[str],
    folder: Path,
    settings: Settings,
    repeats: int,
    executor: Executor,
    guard: Guard,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    """Returns the rows of summary.csv."""
    configs = read_configs(planners)
    for config in configs:
        planner_of(config.settings(settings))
    if settings.no_assumptions and not any(config.is_pipeline for config in configs):
        raise InputError("the option no_assumptions has no effect on a comparison without auto")
    if settings.prune and not any(config.settings(settings).prune for config in configs):
        raise InputError("the option prune has no effect on a comparison in the strips dialect alone")
    check_settings(tasks, settings)
    with guard.folder(folder):
        return _run(tasks, configs, folder, settings, repeats, executor, guard, on_progress)


def _run(
    tasks: Sequence[TaskLine],
    configs: Sequence[PlannerConfig],
    folder: Path,
    settings: Settings,
    repeats: int,
    executor: Executor,
    guard: Guard,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    # 1. Refuse before anything is written. A true experiment.json vouches for the other files.
    setup, earlier = _setup(tasks, settings, executor), _earlier_setup(folder)
    for name in SETUP, RUNS, SUMMARY, REPORT:
        guard.check(folder / name, is_own=earlier is not None)
    if (folder / "manifest.json").exists() and earlier is None and not guard.force:
        raise InputError(f"{folder}: is a data set; choose another --out")

    # 2. Take up the earlier results. Writing them back drops a last line that was cut off.
    done = {} if guard.force or earlier is None else _earlier_results(folder, earlier, setup)
    _write_results(folder, done.values())
    write_file(folder / SETUP, msgspec.json.format(msgspec.json.encode(setup)) + b"\n")

    # 3. Run the trials that are missing, and append each result as it comes.
    grid = product(enumerate(tasks, 1), configs, range(1, repeats + 1))
    wanted = {(number, each.name, repeat): Trial(number, task, each, repeat) for (number, task), each, repeat in grid}
    missing = [trial for key, trial in wanted.items() if key not in done]
    trials = (msgspec.structs.replace(trial, task=packed(trial.task, executor)) for trial in missing)
    results = executor.map(TrialJob(settings, executor), trials)
    with appending(folder / RUNS) as journal, closing(results):
        for result in reporting(results, len(wanted), on_progress, done=len(wanted) - len(missing)):
            journal.write(msgspec.json.encode(result) + b"\n")
            journal.flush()
            done[_key(result)] = result

    # 4. Report on what was asked for this time. Other results stay in the file.
    current = [done.pop(key) for key in wanted]
    _write_results(folder, sorted([*current, *done.values()], key=lambda result: result.task_number))
    table = Table(configs, current)
    write_file(folder / SUMMARY, as_csv(table.summary()))
    write_report(folder / REPORT, table, setup | {"repeats": repeats}, settings.templates)
    return table.summary()


def _key(result: TrialResult) -> _Key:
    return result.task_number, result.planner, result.repeat


def _write_results(folder: Path, results: Iterable[TrialResult]) -> None:
    write_file(folder / RUNS, msgspec.json.Encoder().encode_lines(results))


def _setup(tasks: Sequence[TaskLine], settings: Settings, executor: Executor) -> dict[str, Any]:
    versions = {"groundplan": VERSION, "python": platform.python_version()}
    return {
        "version": FORMAT_VERSION,
        "tasks": tasks_fingerprint(tasks),
        "settings": settings_fingerprint(settings),
        "versions": versions | {name: found for name in PACKAGES if (found := installed_version(name))},
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs",
        "workers": "a Ray cluster" if executor.ray else executor.jobs,
    }


def _earlier_setup(folder: Path) -> dict[str, Any] | None:
    """None if the folder has no experiment.json, or has someone else's."""
    with suppress(InputError):
        found = Document.read(folder / SETUP).json
        if isinstance(found, dict) and found.keys() >= set(_MUST_MATCH):
            return found
    return None


def _earlier_results(folder: Path, earlier: dict[str, Any], setup: dict[str, Any]) -> dict[_Key, TrialResult]:
    for key in _MUST_MATCH:
        if earlier[key] != setup[key]:
            raise InputError(f"{folder}: holds a comparison that differs in its {key}; --force starts afresh")
    lines = (folder / RUNS).read_bytes().splitlines() if (folder / RUNS).is_file() else []
    results = {}
    for line in lines:
        with suppress(msgspec.MsgspecError):  # a line that a kill cut off is run again
            result = msgspec.json.decode(line, type=TrialResult)
            if result.cause != "unavailable":  # the planner may have been installed since
                results[_key(result)] = result
    return results
