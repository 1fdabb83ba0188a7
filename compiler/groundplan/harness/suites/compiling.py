"""`compile` on a task list: a PDDL benchmark suite, with a folder for each task and an index of them."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from groundplan.errors import InputError
from groundplan.harness.batch import saving
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, check_settings, describe_failure, planner_of
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.io.outputs import FileNamer, Guard, rows_with
from groundplan.options import Settings
from groundplan.planning.compilation import compile_to_folder
from groundplan.planning.way_back import check_folder
from groundplan.runtime.executor import Executor

INDEX = "index.jsonl"


class _CompileJob(TaskJob):
    def __init__(self, settings: Settings, executor: Executor, guard: Guard) -> None:
        super().__init__(settings, executor)
        self._guard = guard

    def __call__(self, item: tuple[TaskLine, Path]) -> dict[str, Any]:
        task, folder = item
        try:
            instance = self.instances.read(task)
            compiled = compile_to_folder(instance, folder, fitted(self.settings, instance.world), self._guard)
        except Exception as error:
            return {"id": task.id, "folder": None, "status": "error", "reason": describe_failure(error)}
        return {"id": task.id, "folder": folder.name, "status": compiled.status, "reason": compiled.reason}

    def lost(self, item: tuple[TaskLine, Path]) -> dict[str, Any]:
        return {"id": item[0].id, "folder": None, "status": "error", "reason": WORKER_DIED}


def write_suite(
    tasks: Sequence[TaskLine],
    out: Path,
    settings: Settings,
    executor: Executor,
    guard: Guard,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    if (out / "manifest.json").exists() and not guard.force:
        raise InputError(f"{out}: is a data set; choose another --out")
    planner_of(replace(settings, dialect=None, prune=False))  # refuses a bad name before any task runs
    check_settings(tasks, settings)
    namer = FileNamer(taken=[INDEX])
    items = [(task, out / namer.claim(str(task.id))) for task in tasks]
    with guard.folder(out):
        guard.check(out / INDEX, rows_with("id", "folder", "status", "reason", without=("scene",)))
        for _, folder in items:
            check_folder(folder, guard)
        lines = reporting(executor.map(_CompileJob(settings, executor, guard), items), len(items), on_progress)
        return list(saving(lines, out / INDEX))
