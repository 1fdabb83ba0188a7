"""`compile` on a task list: a PDDL benchmark suite, with a folder for each task and an index of them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from groundplan.errors import InputError
from groundplan.harness.batch import saving
from groundplan.harness.jobs import WORKER_DIED, TaskJob, check_settings, describe_failure
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.io.outputs import FileNamer
from groundplan.options import Settings
from groundplan.planning.compilation import compile_instance
from groundplan.runtime.executor import Executor

INDEX = "index.jsonl"


class _CompileJob(TaskJob):
    def __init__(self, settings: Settings, executor: Executor, force: bool) -> None:
        super().__init__(settings, executor)
        self._force = force

    def __call__(self, item: tuple[TaskLine, Path]) -> dict[str, Any]:
        task, folder = item
        try:
            compiled = compile_instance(self.instances.read(task), folder, self.settings, self._force)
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
    force: bool,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    if (out / "manifest.json").exists() and not force:
        raise InputError(f"{out}: is a data set; choose another --out")
    check_settings(tasks, settings)
    namer = FileNamer(taken=[INDEX])
    items = [(task, out / namer.claim(str(task.id))) for task in tasks]
    lines = reporting(executor.map(_CompileJob(settings, executor, force), items), len(items), on_progress)
    return list(saving(lines, out / INDEX))
