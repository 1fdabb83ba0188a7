"""Pairs each task with the programs that were submitted for it.

A task with no program counts as a failure, so a pairing that has gone wrong would give a table that looks right. Where
the ids leave doubt about which program is whose, the pairing is refused.
"""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from groundplan.errors import InputError, logger
from groundplan.harness.tasks import Line, TaskLine, id_clash, read_lines
from groundplan.io.documents import PathLike

_EXAMPLES = 8
# The keys of the Embodied Agent Interface's published outputs.
_PUBLISHED_KEYS = {"identifier": "id", "llm_output": "actions"}


class Submission(NamedTuple):
    task: TaskLine
    line: Line | None
    model: str | None = None


def read_submissions(
    tasks: Sequence[TaskLine], programs: PathLike | Sequence[Any], out: PathLike | None
) -> list[Submission]:
    """In task order. Each file of a folder is one model's, except for `out`, where the verdicts are to go."""
    if not (isinstance(programs, str | os.PathLike) and os.path.isdir(programs)):
        return pair_up(tasks, _read_programs(programs))
    submissions: list[Submission] = []
    for model, path in _files_by_model(Path(programs), out).items():
        lines = _read_programs(path)
        if not any("actions" in line.fields or _is_keyed_by_id(line) for line in lines):
            logger.warning('%s: is left out, since none of its records has "actions" or "llm_output"', path)
            continue
        try:
            submissions += [each._replace(model=model) for each in pair_up(tasks, lines)]
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    if not submissions:
        raise InputError(f"{programs}: holds no .json or .jsonl file of programs")
    # With a task's programs in a row, its scene is read and its plan is found once.
    position = {str(task.id): number for number, task in enumerate(tasks)}
    return sorted(submissions, key=lambda each: position[str(each.task.id)])


def _files_by_model(folder: Path, out: PathLike | None) -> dict[str, Path]:
    """A model is named by its file, without `_outputs`. Where that would give two the same name, by the whole path."""
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in (".json", ".jsonl")
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and (out is None or path.resolve() != Path(out).resolve())
    ]
    by_stem = {path.stem.removesuffix("_outputs"): path for path in files}
    return by_stem if len(by_stem) == len(files) else {path.relative_to(folder).as_posix(): path for path in files}


def _read_programs(source: PathLike | Sequence[Any]) -> list[Line]:
    lines = []
    for line in read_lines(source, "programs"):
        published = {ours: line.fields[theirs] for theirs, ours in _PUBLISHED_KEYS.items() if theirs in line.fields}
        lines.append(replace(line, fields=published | line.fields))
    return lines


def pair_up(tasks: Sequence[TaskLine], programs: Sequence[Line]) -> list[Submission]:
    """Each task with each of its programs, in task order, or once with None if it has none."""
    # 1. One id is one task. A task may be listed again, as in a file that holds several samples with their tasks.
    if not tasks:
        raise InputError("the task list holds no task")
    if clash := id_clash(tasks):
        raise InputError(f"{clash}; programs are matched by id, so give each task its own")
    programs = _with_ids(programs, tasks)
    by_id = {str(task.id): task for task in tasks}

    # 2. Match the ids. A line's number stands for an id only where the task has none either.
    matched: dict[str, list[Line]] = {}
    strays = []
    for line in programs:
        task = by_id.get(str(line.id))
        if line.error:
            logger.warning("%s", line.error)
        elif task and (line.has_id or task.is_numbered):
            matched.setdefault(str(line.id), []).append(line)
        else:
            strays.append(line)
    if not any("actions" in line.fields for lines in matched.values() for line in lines):
        raise InputError(_why_none_match(tasks, programs))

    # 3. A broken line has no id. It goes to the task with the same number, if that task has no other program.
    broken = {line.number: line for line in programs if line.error}
    submissions: list[Submission] = []
    for number, (key, task) in enumerate(by_id.items(), 1):
        lines: Sequence[Line | None] = matched.get(key, ())
        submissions += [Submission(task, line) for line in lines or [broken.get(number)]]
    _check_strays(strays, submissions)
    return submissions


def _with_ids(programs: Sequence[Line], tasks: Sequence[TaskLine]) -> Sequence[Line]:
    """Puts ids on programs that have them only as the keys of one object, or only by their order."""
    if len(programs) == 1 and _is_keyed_by_id(only := programs[0]):
        entries = enumerate(only.fields.items(), 1)
        return [Line(number, f"{only.place}, {key}", {**fields, "id": key}) for number, (key, fields) in entries]
    are_numbered = all(task.is_numbered or str(task.id) == str(number) for number, task in enumerate(tasks, 1))
    if not are_numbered or not programs or any(line.has_id for line in programs):
        return programs
    if len(programs) != len(tasks):
        raise InputError(
            f'the programs have no "id", and {len(programs)} of them cannot be matched in order with {len(tasks)} '
            f"task(s); their keys are {_listed(key for line in programs for key in line.fields)}"
        )
    pairs = enumerate(zip(programs, tasks, strict=True), 1)
    return [Line(number, line.place, {**line.fields, "id": task.id}, line.error) for number, (line, task) in pairs]


def _is_keyed_by_id(line: Line) -> bool:
    """Whether the line holds all the programs, as `{id: {"actions": ...}}`. Published recordings have that form."""
    return bool(line.fields) and all(isinstance(run, dict) and "actions" in run for run in line.fields.values())


def _why_none_match(tasks: Sequence[TaskLine], programs: Sequence[Line]) -> str:
    keys = _listed(key for line in programs for key in line.fields)
    ids = _listed(line.id for line in programs if line.has_id)
    return (
        f'no program matches any task: each needs the keys "id" and "actions", or "identifier" and "llm_output". '
        f"The programs have the keys {keys} and the ids {ids}; "
        f"the tasks have the ids {_listed(task.id for task in tasks)}"
    )


def _check_strays(strays: Sequence[Line], submissions: Sequence[Submission]) -> None:
    """Programs may be left over, as when a part of a list is scored, but not while tasks are left over too."""
    if not strays:
        return
    unmatched = f"{len(strays)} program(s) match no task ({_listed(_name_of(line) for line in strays)})"
    lacking = [task.id for task, line, _ in submissions if line is None and not task.error]
    # A broken line of the task list has lost its id, which explains one id that matches nothing.
    lost_ids = sum(1 for task, *_ in submissions if task.error and task.is_numbered)
    if lacking and len({_name_of(line) for line in strays if "actions" in line.fields}) > lost_ids:
        raise InputError(
            f"{unmatched}, while {len(lacking)} task(s) have no program ({_listed(lacking)}); "
            "correct their ids, or remove those programs"
        )
    logger.warning("%s, and are left out", unmatched)


def _name_of(line: Line) -> str | int:
    return line.id if line.has_id else line.place


def _listed(values: Iterable[str | int]) -> str:
    distinct = list(dict.fromkeys(values))
    more = ", ..." if len(distinct) > _EXAMPLES else ""
    return ", ".join(f"{value!r:.80}" for value in distinct[:_EXAMPLES]) + more or "(none)"
