"""`plan --keep-pddl`: writes the tasks that were searched, each as `compile` would, so that `translate` takes them.

One task goes into the folder itself. Several, such as the parts of a large goal, go into task-1, task-2 and so on.
What an earlier run kept is deleted, so the folder never shows a task that this run did not search.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from groundplan.errors import logger
from groundplan.instances.instance import Instance
from groundplan.io.outputs import Guard
from groundplan.options import Settings
from groundplan.pddl.problem import LIFTED, Problem
from groundplan.pddl.views import Pddl
from groundplan.planners.registry import make_planner
from groundplan.planners.texts import has_costs
from groundplan.planning.way_back import FILES, WayBack, check_folder, holds_task, write_task
from groundplan.planning.widening import Searched


def check_keeping(folder: Path, guard: Guard) -> None:
    """Raises InputError if it is plain before planning that the tasks may not be kept there."""
    for place in folder, *_earlier_places(folder):
        check_folder(place, guard)


def keep_tasks(
    instance: Instance, searched: Sequence[Searched], folder: Path, settings: Settings, guard: Guard
) -> None:
    tasks: list[tuple[Pddl, WayBack]] = []
    for each in searched:
        pddl = each.pddl or _text_of(each.problem, settings)
        task = pddl, WayBack.of(Instance(instance.world, each.scene, each.goal), each.problem.task.rules, pddl)
        if task not in tasks:  # an agent may get the same share in several allocations
            tasks.append(task)

    places = [folder] if len(tasks) == 1 else [folder / f"task-{number + 1}" for number in range(len(tasks))]
    for place in places:
        check_folder(place, guard)
    stale = [place.relative_to(folder) for place in _earlier_places(folder) if place not in places]
    guard.delete(folder, [str(place / name) for place in stale for name in FILES])
    for place, (pddl, way_back) in zip(places, tasks, strict=True):
        write_task(place, pddl.domain, pddl.problem, way_back)

    if not tasks:
        logger.warning("no PDDL is kept in %s, since the answer took no search", folder)
    elif len(tasks) > 1:
        logger.warning("the answer took %d tasks, which are kept in %s to %s", len(tasks), places[0], places[-1].name)


def _text_of(problem: Problem, settings: Settings) -> Pddl:
    """For a task that no other process was given: it was searched in this one, or a limit came first."""
    named = make_planner(settings.planner, settings.optimal, settings.dialect, settings.prune).dialect
    if named == "strips" and problem.strips:
        return problem.pddl("strips", costs=False)  # as pyperplan reads it
    # `auto` searches the ground task in memory, and the default dialect is that task's text wherever it can be.
    dialect = named if named in LIFTED else problem.default_dialect
    return problem.pddl(dialect, costs=has_costs(dialect, settings.optimal))


def _earlier_places(folder: Path) -> list[Path]:
    numbered = [path for path in sorted(folder.glob("task-*")) if re.fullmatch(r"task-\d+", path.name)]
    return [place for place in (folder, *numbered) if holds_task(place)]
