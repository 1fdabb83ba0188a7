"""`solve`, and the output file of any batch command. Every task gets an answer, whatever happens to the others."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from groundplan.errors import logger
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, describe_failure, packed, planner_of
from groundplan.harness.tasks import TaskLine
from groundplan.io.outputs import replacing, rows_with
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planning.solving import plan_instance
from groundplan.runtime.executor import Executor

Row = TypeVar("Row")

# A task and a run of a comparison may have all the keys of a result too.
is_results = rows_with("id", "status", "actions", "validated_by", without=("scene", "task_number"))
is_verdicts = rows_with("id", "executable", "goal_met", without=("scene",))

_LARGEST_CHUNK = 16
_CHUNKS_PER_WORKER = 8


class _SolveJob(TaskJob):
    def __call__(self, task: TaskLine) -> Result:
        started = time.monotonic()
        try:
            instance = self.instances.read(task)
            result = plan_instance(instance, fitted(self.settings, instance.world))
            for warning in instance.goal_warnings() if result.actions == [] else ():
                logger.warning("%s: %s", task.id, warning)
        except Exception as error:
            result = Result(status="error", reason=describe_failure(error))
        return replace(result, id=task.id, seconds=round(time.monotonic() - started, 6))

    def lost(self, task: TaskLine) -> Result:
        return Result(id=task.id, status="error", reason=WORKER_DIED)


def solve_tasks(tasks: Sequence[TaskLine], settings: Settings, executor: Executor) -> Iterator[Result]:
    planner_of(settings)  # refuses a bad name before any task runs
    portable = (packed(task, executor) for task in tasks)
    return executor.map(_SolveJob(settings, executor), portable, chunk_size(len(tasks), executor))


def chunk_size(count: int, executor: Executor) -> int:
    """How many of `count` items a worker takes at a time: enough to save messages, and few enough to share the load."""
    return max(1, min(_LARGEST_CHUNK, count // (_CHUNKS_PER_WORKER * executor.jobs)))


def saving(rows: Iterable[Row], out: Path | None) -> Iterator[Row]:
    """Yields the rows while writing them as JSON Lines. The file appears only when the last has been written."""
    if out is None:
        yield from rows
        return
    with replacing(out) as stream:
        for row in rows:
            stream.write(msgspec.json.encode(row) + b"\n")
            yield row
