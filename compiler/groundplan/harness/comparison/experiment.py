"""Runs a comparison in a folder, going on from the runs that the folder already has."""

import os
import platform
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from groundplan.errors import InputError
from groundplan.harness.batch import check_settings
from groundplan.harness.comparison.report import write_report
from groundplan.harness.comparison.runs import Run, contenders_of
from groundplan.harness.comparison.summary import Table, as_csv
from groundplan.harness.comparison.trial import Trial, Trials
from groundplan.harness.fingerprints import settings_fingerprint, tasks_fingerprint
from groundplan.harness.jobs import packed
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.io.documents import Document
from groundplan.io.outputs import write_file
from groundplan.options import Settings
from groundplan.planners.catalogue import installed_version
from groundplan.runtime.executor import Executor
from groundplan.version import VERSION

FORMAT_VERSION = 1
SETUP, RUNS, SUMMARY, REPORT = "experiment.json", "runs.jsonl", "summary.csv", "report.html"

_PACKAGES = ("pyperplan", "up-fast-downward", "unified-planning", "up-symk", "up-enhsp")

_Key = tuple[int, str | None, int]


def run_experiment(
    tasks: Sequence[TaskLine],
    planners: str | Sequence[str],
    folder: Path,
    settings: Settings,
    repeats: int,
    executor: Executor,
    force: bool,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    contenders = contenders_of(planners)
    for contender in contenders:
        contender.planner(settings)
    if repeats < 1:
        raise InputError(f"the number of repeats must be at least 1, found {repeats}")
    check_settings(tasks, settings)
    setup = _setup(tasks, settings, executor)
    done = {} if force else _earlier_runs(folder, setup)
    _write_runs(folder, done.values())
    write_file(folder / SETUP, msgspec.json.format(msgspec.json.encode(setup)) + b"\n")

    wanted = [
        (number, contender, repeat)
        for number in range(1, len(tasks) + 1)
        for contender in contenders
        for repeat in range(1, repeats + 1)
    ]
    missing = [(number, who, repeat) for number, who, repeat in wanted if (number, who.name, repeat) not in done]
    trials = (Trial(number, packed(tasks[number - 1], executor), who, repeat) for number, who, repeat in missing)
    runs = reporting(
        executor.map(Trials(settings, executor), trials), len(wanted), on_progress, len(wanted) - len(missing)
    )
    with (folder / RUNS).open("ab", buffering=0) as journal:
        for run in runs:
            journal.write(msgspec.json.encode(run) + b"\n")
            done[_key(run)] = run

    current = [done.pop((number, who.name, repeat)) for number, who, repeat in wanted]
    _write_runs(folder, sorted([*current, *done.values()], key=lambda run: run.task_number))
    table = Table(contenders, current)
    write_file(folder / SUMMARY, as_csv(table.summary()))
    write_report(folder / REPORT, table, setup | {"repeats": repeats}, settings.templates)
    return table.summary()


def _key(run: Run) -> _Key:
    return run.task_number, run.planner, run.repeat


def _write_runs(folder: Path, runs: Iterable[Run]) -> None:
    write_file(folder / RUNS, msgspec.json.Encoder().encode_lines(runs))


def _setup(tasks: Sequence[TaskLine], settings: Settings, executor: Executor) -> dict[str, Any]:
    versions = {"groundplan": VERSION, "python": platform.python_version()}
    return {
        "version": FORMAT_VERSION,
        "tasks": tasks_fingerprint(tasks),
        "settings": settings_fingerprint(settings),
        "versions": versions | {name: found for name in _PACKAGES if (found := installed_version(name))},
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs",
        "workers": "a Ray cluster" if executor.ray else executor.jobs,
    }


def _earlier_runs(folder: Path, setup: dict[str, Any]) -> dict[_Key, Run]:
    if not (folder / SETUP).is_file():
        in_the_way = [path for name in (RUNS, SUMMARY, REPORT, "manifest.json") if (path := folder / name).is_file()]
        if in_the_way := [path for path in in_the_way if path.stat().st_size]:
            raise InputError(f"{in_the_way[0]}: exists, and `compare` did not write it; --force writes there anyway")
        return {}
    earlier = Document.read(folder / SETUP).json
    for key in "version", "tasks", "settings":
        if not isinstance(earlier, dict) or earlier.get(key) != setup[key]:
            raise InputError(f"{folder}: holds a comparison that differs in its {key}; --force starts afresh")
    runs, decoder = {}, msgspec.json.Decoder(Run)
    for line in (folder / RUNS).read_bytes().splitlines() if (folder / RUNS).is_file() else ():
        try:
            run = decoder.decode(line)
        except msgspec.MsgspecError:
            continue  # cut off by a kill: it is run again
        if run.cause != "unavailable":  # the planner may have been installed since
            runs[_key(run)] = run
    return runs
