"""Runs a comparison in a folder, going on from the trials that the folder already has.

experiment.json holds fingerprints of the tasks and settings, and runs.jsonl gains a line as each trial ends. A killed
comparison therefore loses only its unfinished trials. Planners, repeats and further tasks can be added later.
"""

import os
import platform
from collections.abc import Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.comparison.configurations import PlannerConfig
from groundplan.harness.comparison.keeping import FOLDER, Keeper
from groundplan.harness.comparison.pddl_tasks import PddlFiles, pddl_fingerprint
from groundplan.harness.comparison.report import PLOTS, REPORT, TABLES, write_report
from groundplan.harness.comparison.results import FORMAT_VERSION, TrialResult
from groundplan.harness.comparison.summary import Table, as_csv
from groundplan.harness.comparison.trials import Trial, TrialJob
from groundplan.harness.fingerprints import settings_fingerprint, tasks_fingerprint
from groundplan.harness.jobs import check_settings, packed, planner_of
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.io.documents import Document
from groundplan.io.outputs import Guard, appending, write_file
from groundplan.options import Settings
from groundplan.planners.catalogue import versions_of
from groundplan.runtime.executor import Executor
from groundplan.version import VERSION

SETUP, RUNS, SUMMARY = "experiment.json", "runs.jsonl", "summary.csv"

_FOR_PIPELINE = ("no_assumptions", "tidy", "searcher")
_FOR_PDDL = ("optimal", "timeout", "memory", "templates")
_LONGEST_UNFINISHED_TAIL = 100
_UNFAIR_IN_VERSION_1 = "the slice has no plan"

_Key = tuple[int, str | None, int]
"""What tells trials apart: the number of the task, the name of the planner, and the repeat."""


@dataclass(frozen=True)
class Experiment:
    tasks: Sequence[TaskLine | PddlFiles]
    configs: Sequence[PlannerConfig]
    settings: Settings
    repeats: int
    distractors: int

    def check(self) -> None:
        """Raises InputError for a planner that does not exist, or an option that would have no effect."""
        settings, has_pipeline = self.settings, any(config.is_pipeline for config in self.configs)
        for config in self.configs:
            planner_of(config.settings(settings))
        for name in _FOR_PIPELINE:
            if getattr(settings, name) and not has_pipeline:
                raise InputError(f"the option {name} has no effect on a comparison without auto")
        if settings.prune and not any(config.settings(settings).prune for config in self.configs):
            raise InputError("the option prune has no effect on a comparison in the strips dialect alone")
        has_slice = any(not (config.is_pipeline or config.settings(settings).whole_scene) for config in self.configs)
        if self.distractors and not has_slice:
            raise InputError("the option distractors has no effect where no planner is given a frozen slice")
        if files := self._only(PddlFiles):
            self._check_for_pddl(files)
        check_settings(self._only(TaskLine), settings)

    def _check_for_pddl(self, files: Sequence[PddlFiles]) -> None:
        has_scenes = any(task.way_back for task in files)
        self.settings.using_only([*_FOR_PDDL, *(["simulator"] if has_scenes else [])], "tasks that are PDDL already")
        if self.distractors or self.settings.world_options:
            name = next(iter(self.settings.world_options), "distractors")
            raise InputError(f"the option {name} has no effect on tasks that are PDDL already")
        for config in self.configs:
            if config.chooses_text:
                raise InputError(f"{config.name}: tasks that are PDDL already have no other dialect or whole scene")
            if config.is_pipeline and not has_scenes:
                raise InputError(f"{config.name} plans from a scene, and these tasks are PDDL alone")

    def _only(self, kind: type[Any]) -> list[Any]:
        return [task for task in self.tasks if isinstance(task, kind)]

    def fingerprint(self, count: int) -> str:
        """Of the first so many tasks."""
        files = self._only(PddlFiles)
        return pddl_fingerprint(files[:count]) if files else tasks_fingerprint(self._only(TaskLine)[:count])


def run_experiment(
    experiment: Experiment, folder: Path, executor: Executor, guard: Guard, on_progress: OnProgress | None
) -> list[dict[str, Any]]:
    """Returns the rows of summary.csv."""
    experiment.check()
    with guard.folder(folder):
        # 1. Refuse before anything is written.
        setup, earlier = _setup(experiment, executor), _earlier_setup(folder)
        _check_outputs(folder, earlier, guard)

        # 2. Take up the earlier results. Writing them back drops a last line that was cut off.
        keeper = Keeper(folder, [task.id for task in experiment.tasks], guard)
        done = {} if guard.force or earlier is None else _earlier_results(folder, earlier, setup, experiment)
        if guard.force and earlier:
            keeper.delete_all()
        _write_results(folder, done.values())
        write_file(folder / SETUP, msgspec.json.format(msgspec.json.encode(setup)) + b"\n")

        # 3. Run the trials that are missing, and append each result as it comes.
        grid = product(enumerate(experiment.tasks, 1), experiment.configs, range(1, experiment.repeats + 1))
        wanted = {
            (number, each.name, repeat): Trial(number, task, each, repeat) for (number, task), each, repeat in grid
        }
        missing = [trial for key, trial in wanted.items() if key not in done]
        job = TrialJob(experiment.settings, executor, experiment.distractors)
        outcomes = executor.map(job, (_portable(trial, executor) for trial in missing))
        with appending(folder / RUNS) as journal, closing(outcomes):
            for result, given in reporting(outcomes, len(wanted), on_progress, done=len(wanted) - len(missing)):
                done[_key(result)] = replace(result, pddl=given and keeper.keep(result.task_number, given))
                journal.write(msgspec.json.encode(done[_key(result)]) + b"\n")
                journal.flush()

        # 4. Report on what was asked for this time. Other results stay in the file.
        current = [done.pop(key) for key in wanted]
        _write_results(folder, sorted([*current, *done.values()], key=lambda result: result.task_number))
        table = Table(experiment.configs, current, experiment.settings.timeout)
        write_file(folder / SUMMARY, as_csv(table.summary()))
        write_report(folder, table, setup | {"repeats": experiment.repeats}, experiment.settings.templates, guard)
    _warn_of_what_figures_hide(table)
    return table.summary()


def _warn_of_what_figures_hide(table: Table) -> None:
    for row in table.rows:
        if row.solvability == "bad_task":
            logger.warning("%s: %s", row.id, row.finding)
    if table.older_runs:
        logger.warning(
            "%d run(s) are from release 0.1, which froze smaller slices and timed adapters too; --force redoes them",
            table.older_runs,
        )


def _portable(trial: Trial, executor: Executor) -> Trial:
    return replace(trial, task=packed(trial.task, executor)) if isinstance(trial.task, TaskLine) else trial


def _key(result: TrialResult) -> _Key:
    return result.task_number, result.planner, result.repeat


def _write_results(folder: Path, results: Iterable[TrialResult]) -> None:
    write_file(folder / RUNS, msgspec.json.Encoder().encode_lines(results))


def _setup(experiment: Experiment, executor: Executor) -> dict[str, Any]:
    versions = {"groundplan": VERSION, "python": platform.python_version()}
    for config in experiment.configs:
        versions |= versions_of(config.name)
    return {
        "version": FORMAT_VERSION,
        "tasks": experiment.fingerprint(len(experiment.tasks)),
        "settings": settings_fingerprint(experiment.settings),
        "distractors": experiment.distractors,
        "versions": versions,
        "machine": f"{platform.system()} {platform.machine()}, {os.cpu_count()} CPUs",
        "workers": "a Ray cluster" if executor.ray else executor.jobs,
    }


def _earlier_setup(folder: Path) -> dict[str, Any] | None:
    """None if the folder has no experiment.json, or has someone else's."""
    with suppress(InputError):
        found = Document.read(folder / SETUP).json
        if isinstance(found, dict) and found.keys() >= {"version", "tasks", "settings"}:
            return {"distractors": 0} | found
    return None


def _check_outputs(folder: Path, earlier: dict[str, Any] | None, guard: Guard) -> None:
    """A true experiment.json vouches for the files that its version writes."""
    for name in SETUP, RUNS, SUMMARY, REPORT:
        guard.check(folder / name, is_own=earlier is not None)
    guard.check(folder / TABLES, is_own=earlier is not None and earlier["version"] != 1)
    for name in PLOTS, FOLDER:
        if (folder / name).is_file():
            raise InputError(f"{folder / name}: is a file, and a folder is to be written there")
    if (folder / "manifest.json").exists() and earlier is None and not guard.force:
        raise InputError(f"{folder}: is a data set; choose another --out")


def _earlier_results(
    folder: Path, earlier: dict[str, Any], setup: dict[str, Any], experiment: Experiment
) -> dict[_Key, TrialResult]:
    results = {}
    for line in (folder / RUNS).read_bytes().splitlines() if (folder / RUNS).is_file() else []:
        with suppress(msgspec.MsgspecError):  # a line that a kill cut off is run again
            result = msgspec.json.decode(line, type=TrialResult)
            results[_key(result)] = result

    # The earlier tasks may be the first of these. They were at least as many as have been run.
    fewest = max((result.task_number for result in results.values()), default=1)
    counts = [len(experiment.tasks), *range(fewest, min(len(experiment.tasks), fewest + _LONGEST_UNFINISHED_TAIL))]
    matches = {
        "version": earlier["version"] in range(1, FORMAT_VERSION + 1),
        "tasks": any(experiment.fingerprint(count) == earlier["tasks"] for count in counts),
        **{key: earlier[key] == setup[key] for key in ("settings", "distractors")},
    }
    for key, is_same in matches.items():
        if not is_same:
            raise InputError(f"{folder}: holds a comparison that differs in its {key}; --force starts afresh")
    return {key: result for key, result in results.items() if _still_stands(result)}


def _still_stands(result: TrialResult) -> bool:
    """A missing planner may have been installed since. Version 1 could blame a planner for a slice that had no plan."""
    return result.cause != "unavailable" and result.reason != _UNFAIR_IN_VERSION_1
