"""`solve` and `score`: one answer for every line of a list, whatever happens to the others."""

import time
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from groundplan.errors import GroundplanError, InputError
from groundplan.harness.jobs import TaskJob, packed
from groundplan.harness.tasks import InstanceReader, TaskLine
from groundplan.io.outputs import refuse_inputs, replacing
from groundplan.model.results import Result
from groundplan.options import Settings
from groundplan.planners.registry import make_planner
from groundplan.planning.pipeline import plan_instance
from groundplan.runtime.executor import Executor

Row = TypeVar("Row")

WORKER_DIED = "the worker process died on this task, twice"


def describe_failure(error: Exception) -> str:
    return str(error) if isinstance(error, GroundplanError) else f"BUG in groundplan: {type(error).__name__}: {error}"


def chunk_size(count: int, jobs: int) -> int:
    return max(1, min(16, count // (8 * max(jobs, 1))))


class Solver(TaskJob):
    def __call__(self, task: TaskLine) -> Result:
        started = time.monotonic()
        try:
            result = plan_instance(self.instances.read(task), self.settings)
        except Exception as error:
            result = Result(status="error", reason=describe_failure(error))
        return replace(result, id=task.id, seconds=round(time.monotonic() - started, 6))

    def lost(self, task: TaskLine) -> Result:
        return Result(id=task.id, status="error", reason=WORKER_DIED)


def solve_tasks(tasks: Sequence[TaskLine], settings: Settings, executor: Executor) -> Iterator[Result]:
    make_planner(settings.planner, settings.optimal, settings.dialect)
    check_settings(tasks, settings)
    return executor.map(
        Solver(settings, executor), (packed(each, executor) for each in tasks), chunk_size(len(tasks), executor.jobs)
    )


def check_settings(tasks: Sequence[TaskLine], settings: Settings) -> None:
    """A broken rule file or a missing simulator would fail every task alike, so it is refused at once."""
    if not settings.rules and settings.simulator == "builtin":
        return
    reader, errors = InstanceReader(settings), {}
    for task in tasks[:20]:
        try:
            instance = reader.read(task)
        except InputError:
            continue
        try:
            if instance.world.name not in errors:
                instance.rules(settings)
                instance.simulator(settings.simulator)
                return
        except InputError as error:
            errors[instance.world.name] = error
    for failure in errors.values():
        raise failure


def check_output(out: Path, inputs: Iterable[Any], own_key: str, force: bool) -> None:
    """An earlier file of the same kind may be replaced. An input never is, and anything else only if forced."""
    if not out.is_file():
        return
    refuse_inputs(out, inputs)
    with out.open("rb") as lines:
        first = lines.readline(1 << 20)
    is_own_kind = first.startswith(b'{"id":') and f'"{own_key}":'.encode() in first and b'"scene":' not in first
    if first and not is_own_kind and not force:
        raise InputError(f"{out}: exists, and this command did not write it; --force replaces it")


def saving(rows: Iterable[Row], out: Path | None) -> Iterator[Row]:
    """Passes the rows on. The file appears when the last has been written."""
    if out is None:
        yield from rows
        return
    with replacing(out) as stream:
        for row in rows:
            stream.write(msgspec.json.encode(row) + b"\n")
            yield row
