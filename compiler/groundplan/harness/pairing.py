"""Pairs each task with the programs that were submitted for it.

A task with no program counts as a failure, so a pairing that has gone wrong would give a table that looks right. Where
the ids leave doubt about which program is whose, the pairing is refused.
"""

from collections.abc import Iterable, Sequence

from groundplan.errors import InputError, logger
from groundplan.harness.tasks import Line, TaskLine, id_clash

Submission = tuple[TaskLine, Line | None]

_EXAMPLES = 8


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
        submissions += [(task, line) for line in matched.get(key, ())] or [(task, broken.get(number))]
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
        f'no program matches any task: each needs the keys "id" and "actions". The programs have the keys {keys} '
        f"and the ids {ids}; the tasks have the ids {_listed(task.id for task in tasks)}"
    )


def _check_strays(strays: Sequence[Line], submissions: Sequence[Submission]) -> None:
    """Programs may be left over, as when a part of a list is scored, but not while tasks are left over too."""
    if not strays:
        return
    unmatched = f"{len(strays)} program(s) match no task ({_listed(_name_of(line) for line in strays)})"
    lacking = [task.id for task, line in submissions if line is None and not task.error]
    # A broken line of the task list has lost its id, which explains one id that matches nothing.
    lost_ids = sum(1 for task, _ in submissions if task.error and task.is_numbered)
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
