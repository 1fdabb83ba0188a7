"""`compile` on a task list: a folder for each task, an index of them, and the whole in the form of the IPC.

That form is domain.pddl with p01.pddl, p02.pddl and so on. Where the tasks' domains differ, as ground or pruned ones
do, each problem has its own, p01-domain.pddl.

A *suite* is a list whose tasks all have a size. Its tasks are frozen as for a comparison, and are then made to share a
domain: those of one world get the highest relaxation level that any of them needs, and the same goal monitors. A higher
level only waives preferences, so it loses no plan. The tasks of any other list are compiled as single ones are.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from groundplan.errors import InputError
from groundplan.harness.batch import saving
from groundplan.harness.fitting import fitted
from groundplan.harness.jobs import WORKER_DIED, TaskJob, check_settings, describe_failure, planner_of
from groundplan.harness.progress import OnProgress, reporting
from groundplan.harness.tasks import TaskLine
from groundplan.instances.instance import Instance
from groundplan.io.outputs import FileNamer, Guard, rows_with, write_file
from groundplan.options import Settings
from groundplan.passes.shared_monitors import Watched, with_shared_monitors
from groundplan.passes.slicing import Slice
from groundplan.planning.compilation import Compiled, TaskStatus, as_text, compile_to_text, dialect_of, way_back_of
from groundplan.planning.freezing import freeze
from groundplan.planning.way_back import DOMAIN, PROBLEM, check_folder, write_task
from groundplan.runtime.executor import Executor

INDEX = "index.jsonl"
is_index = rows_with("id", "folder", "status", "reason", without=("scene",))

_IPC_FILE = re.compile(r"(domain|p\d+(-domain)?)\.pddl")
_STATUS_OF: dict[str, TaskStatus] = {"solvable": "solved", "unsolvable": "unsolvable", "undecided": "gave_up"}


class _Choice(Struct, frozen=True):
    """The frozen form of one task of a suite."""

    world: str
    slice: Slice
    watched: Watched | None
    status: TaskStatus
    reason: str | None


class _SuiteJob(TaskJob):
    def read(self, task: TaskLine) -> tuple[Instance, Settings]:
        instance = self.instances.read(task)
        return instance, fitted(self.settings, instance.world)


class _FreezeJob(_SuiteJob):
    def __call__(self, item: tuple[TaskLine, int]) -> _Choice | str:
        """Text says why the task failed."""
        try:
            instance, settings = self.read(item[0])
            frozen = freeze(instance.avoiding(settings.avoid), settings, distractors=item[1])
        except Exception as error:
            return describe_failure(error)
        task, status = frozen.problem.task, _STATUS_OF[frozen.solvability]
        return _Choice(
            instance.world.name, Slice.of(task), Watched.of(task.worded_goal, task.rules), status, frozen.reason
        )

    def lost(self, item: tuple[TaskLine, int]) -> str:
        return WORKER_DIED


class _CompileJob(_SuiteJob):
    def __call__(self, item: tuple[TaskLine, _Choice | str | None]) -> Compiled[str] | str:
        task, choice = item
        if isinstance(choice, str):
            return choice
        try:
            instance, settings = self.read(task)
            if choice is None:
                return compile_to_text(instance, settings)
            frozen = choice.slice.task(instance.scene, instance.rules(settings))
            if choice.watched:
                frozen = with_shared_monitors(frozen, choice.watched)
            return as_text(instance.avoiding(settings.avoid), frozen, settings, choice.status, choice.reason)
        except Exception as error:
            return describe_failure(error)

    def lost(self, item: tuple[TaskLine, _Choice | str | None]) -> str:
        return WORKER_DIED


def write_suite(
    tasks: Sequence[TaskLine],
    out: Path,
    settings: Settings,
    distractors: int,
    executor: Executor,
    guard: Guard,
    on_progress: OnProgress | None,
) -> list[dict[str, Any]]:
    """Returns the lines of index.jsonl."""
    if (out / "manifest.json").exists() and not guard.force:
        raise InputError(f"{out}: is a data set; choose another --out")
    planner_of(replace(settings, dialect=None, prune=False))  # refuses a bad name before any task runs
    check_settings(tasks, settings)
    is_suite = distractors > 0 or all(task.size or task.error for task in tasks)
    if is_suite and settings.planner != Settings.planner:
        raise InputError("the option planner has no effect on compiling a suite, whose tasks are frozen without one")
    problems = [f"p{number:0{max(2, len(str(len(tasks))))}}.pddl" for number in range(1, len(tasks) + 1)]
    ipc_files = [DOMAIN, *problems, *map(_own_domain, problems)]
    namer = FileNamer(taken=[INDEX, *ipc_files])
    folders = [out / namer.claim(str(task.id)) for task in tasks]

    with guard.folder(out):
        # 1. Refuse before anything is written.
        guard.check(out / INDEX, is_index)
        earlier = _ipc_files_in(out)
        for name in ipc_files:
            guard.check(out / name, is_own=name in earlier)
        for folder in folders:
            check_folder(folder, guard)

        # 2. Freeze the tasks of a suite, and settle what they share.
        choices: Sequence[_Choice | str | None] = [None] * len(tasks)
        if is_suite:
            frozen = executor.map(_FreezeJob(settings, executor), [(task, distractors) for task in tasks])
            choices = _sharing_a_domain(list(reporting(frozen, len(tasks), on_progress)), settings)

        # 3. Write each task's folder.
        compiled = executor.map(_CompileJob(settings, executor), zip(tasks, choices, strict=True))
        answers = zip(reporting(compiled, len(tasks), on_progress), tasks, folders, strict=True)
        lines = [_written(answer, task, folder) for answer, task, folder in answers]

        # 4. Copy the problems out, with their domain. The index comes first, since it vouches for the copies.
        copies = dict(_ipc_form(lines, problems, out))
        guard.delete(out, sorted(earlier - copies.keys()))
        lines = list(saving(lines, out / INDEX))
        for name, source in copies.items():
            write_file(out / name, source.read_bytes())
    return lines


def _sharing_a_domain(choices: Sequence[_Choice | str], settings: Settings) -> list[_Choice | str]:
    """A ground or pruned domain is for one task anyway, which then keeps its own level and monitors."""
    can_share = dialect_of(settings) != "strips" and not settings.prune

    def shared(choice: _Choice) -> _Choice:
        if not (can_share and choice.watched):
            return msgspec.structs.replace(choice, watched=None)
        peers = [each for each in choices if isinstance(each, _Choice) and each.world == choice.world]
        level = max((each.slice.relaxations for each in peers), key=len)
        watched = Watched.union(each.watched for each in peers if each.watched)
        return msgspec.structs.replace(
            choice, slice=msgspec.structs.replace(choice.slice, relaxations=level), watched=watched
        )

    return [choice if isinstance(choice, str) else shared(choice) for choice in choices]


def _written(answer: Compiled[str] | str, task: TaskLine, folder: Path) -> dict[str, Any]:
    """Writes the task's folder, and returns its line of the index."""
    labels = {"family": task.family, "size": task.size, "domain": None, "problem": None}
    if isinstance(answer, str):
        return {"id": task.id, "folder": None, "status": "error", "reason": answer} | labels
    write_task(folder, answer.domain, answer.problem, way_back_of(answer))
    return {"id": task.id, "folder": folder.name, "status": answer.status, "reason": answer.reason} | labels


def _ipc_form(lines: Sequence[dict[str, Any]], problems: Sequence[str], out: Path) -> Iterator[tuple[str, Path]]:
    """Each file of the IPC's form, with the file that it is a copy of. Their names are entered in the lines."""
    written = [
        (line, problem, out / line["folder"]) for line, problem in zip(lines, problems, strict=True) if line["folder"]
    ]
    is_shared = len({(folder / DOMAIN).read_bytes() for _, _, folder in written}) == 1
    for line, problem, folder in written:
        line["domain"], line["problem"] = DOMAIN if is_shared else _own_domain(problem), problem
        yield line["domain"], folder / DOMAIN
        yield line["problem"], folder / PROBLEM


def _own_domain(problem: str) -> str:
    return problem.replace(".pddl", "-domain.pddl")


def _ipc_files_in(out: Path) -> set[str]:
    """Those that the folder's index names."""
    with suppress(OSError, msgspec.MsgspecError):
        lines = [msgspec.json.decode(line, type=dict) for line in (out / INDEX).read_bytes().splitlines()]
        return {
            name
            for line in lines
            for name in (str(line.get("domain")), str(line.get("problem")))
            if _IPC_FILE.fullmatch(name)
        }
    return set()
