"""Keeps the PDDL that the planners of a comparison read, so that anyone can run it again with any tool.

Each text gets a folder, pddl/TASK/FORM, as `compile` would write it, so `translate` takes it. A task with a known plan
has that witness there too: as a program and, in the strips dialect, as a plan.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from groundplan.io.outputs import FileNamer, Guard, write_file
from groundplan.model.rule import Action
from groundplan.passes.lowering import Strips
from groundplan.pddl.views import Pddl
from groundplan.planning.way_back import DOMAIN, FILES, PROBLEM, WayBack, check_folder, holds_task, write_task

FOLDER, WITNESS_PLAN, WITNESS_PROGRAM = "pddl", "witness.plan", "witness.txt"


class Given(NamedTuple):
    """What one planner was given."""

    form: str
    """Such as `strips` or `derived-pruned-whole`."""
    pddl: Pddl
    way_back: WayBack
    witnesses: dict[str, str]
    """By file name."""


class Keeper:
    def __init__(self, folder: Path, ids: Sequence[object], guard: Guard) -> None:
        namer = FileNamer()
        self._folder, self._guard = folder, guard
        self._names = [namer.claim(str(each)) for each in ids]

    def keep(self, task_number: int, given: Given) -> str:
        """Returns the text's folder. Another text of the same form, as one with costs is, gets a number."""
        texts = {DOMAIN: given.pddl.domain, PROBLEM: given.pddl.problem}
        for number in count(1):
            name = f"{FOLDER}/{self._names[task_number - 1]}/{given.form}{f'-{number}' if number > 1 else ''}"
            place = self._folder / name
            if not (holds_task(place) and (place / PROBLEM).is_file()):
                self._write(place, given)
            if all((place / file).read_bytes() == text.encode() for file, text in texts.items()):
                break
        return name

    def _write(self, place: Path, given: Given) -> None:
        check_folder(place, self._guard)
        for name in given.witnesses:
            self._guard.check(place / name, is_own=holds_task(place))
        write_task(place, given.pddl.domain, given.pddl.problem, given.way_back)
        for name, text in given.witnesses.items():
            write_file(place / name, text)

    def delete_all(self) -> None:
        places = [place.relative_to(self._folder) for place in self._folder.glob(f"{FOLDER}/*/*") if holds_task(place)]
        names = (*FILES, WITNESS_PLAN, WITNESS_PROGRAM)
        self._guard.delete(self._folder, [str(place / name) for place in places for name in names])


def plan_in_strips(plan: Sequence[Action], strips: Strips, pddl: Pddl) -> str:
    """Each action as the one of its cases that applies, if any matters. Then the operators that note the goal."""
    cases: dict[Action, list[int]] = {}
    for number, operator in enumerate(strips.operators):
        cases.setdefault(operator.action, []).append(number)
    notes = [action for action in cases if action[0].startswith("note:goal_")]
    names, state, lines = list(pddl.legend.actions), strips.init, []
    for action in [*plan, *notes]:
        for number in cases.get(action, ()):
            if (operator := strips.operators[number]).pre & ~state == 0:
                state = (state & ~operator.delete) | operator.add
                lines.append(f"({names[number]})\n")
                break
    return "".join(lines)
