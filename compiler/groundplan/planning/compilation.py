"""Compiles an instance to one PDDL task, for any planner."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Generic, Literal, TypeAlias, TypeVar

from groundplan.errors import InputError
from groundplan.instances.instance import Instance
from groundplan.io.outputs import Guard
from groundplan.model.results import Status
from groundplan.model.task import Task
from groundplan.options import Settings, split_off_dialect
from groundplan.passes.slicing import slices, task_on_named_objects, whole
from groundplan.passes.unsolvability import Prover
from groundplan.pddl.problem import Problem
from groundplan.planners.texts import has_costs
from groundplan.planning.policy import PERSISTENT
from groundplan.planning.refinement import Agenda
from groundplan.planning.translation import program_of, steps_of
from groundplan.planning.way_back import DOMAIN, PROBLEM, WayBack, check_folder, write_task
from groundplan.planning.widening import Attempt, WideningSearch
from groundplan.runtime.budget import BudgetExceededError, TooLargeError
from groundplan.worlds.world import InfeasibleError

Form = TypeVar("Form", Path, str)
TaskStatus: TypeAlias = Status | Literal["not_searched"]

_NOT_SEARCHED = "no search is run on the whole scene unless a planner is named"


class Compiled(Generic[Form]):
    """A compiled task, which `translate` takes.

    `domain` and `problem` are the paths of the PDDL files or, if none were written, the PDDL itself.
    `status` and `reason` say what is known of the task's plan.
    """

    def __init__(self, domain: Form, problem: Form, status: TaskStatus, reason: str | None, way_back: WayBack) -> None:
        self.domain: Form = domain
        self.problem: Form = problem
        self.status, self.reason, self._way_back = status, reason, way_back

    def __repr__(self) -> str:
        where = f" in {self.domain.parent}" if isinstance(self.domain, Path) else ""
        return f"<Compiled: {self._way_back.record.dialect}{where}, {self.status}>"


def way_back_of(task: Compiled[Path] | Compiled[str] | Path) -> WayBack:
    return task._way_back if isinstance(task, Compiled) else WayBack.read(task)


def dialect_of(settings: Settings) -> str:
    return settings.dialect or split_off_dialect(settings.planner)[1] or "adl"


def compile_to_text(instance: Instance, settings: Settings) -> Compiled[str]:
    instance = instance.avoiding(settings.avoid)
    if settings.whole_scene and settings.planner == Settings.planner:
        task, status, reason = _whole_scene_unsearched(instance, settings)
    else:
        task, attempt = task_to_export(instance, replace(settings, dialect=None, prune=False, templates=None))
        status, reason = attempt.status, attempt.reason and str(attempt.reason)
    return as_text(instance, task, settings, status, reason)


def as_text(
    instance: Instance, task: Task, settings: Settings, status: TaskStatus, reason: str | None
) -> Compiled[str]:
    dialect = dialect_of(settings)
    try:
        problem = Problem(task, settings.templates, settings.prune)
        pddl = problem.pddl(dialect, costs=has_costs(dialect, settings.optimal))
    except TooLargeError as error:
        raise InputError(str(error)) from None
    # The task's own rules may have monitors among them, which are no steps of the program.
    return Compiled(pddl.domain, pddl.problem, status, reason, WayBack.of(instance, instance.rules(settings), pddl))


def compile_to_folder(instance: Instance, folder: Path, settings: Settings, guard: Guard) -> Compiled[Path]:
    with guard.folder(folder):
        check_folder(folder, guard)
        text = compile_to_text(instance, settings)
        write_task(folder, text.domain, text.problem, way_back_of(text))
    return Compiled(folder / DOMAIN, folder / PROBLEM, text.status, text.reason, way_back_of(text))


def task_to_export(instance: Instance, settings: Settings) -> tuple[Task, Attempt]:
    """The slice that `plan` would solve, and how the search for its plan ended."""
    rules = instance.rules(settings)
    with settings.budget().in_force():
        attempt = search_whole_goal(instance, WideningSearch(rules, settings, PERSISTENT))
    if attempt.searched:
        return attempt.searched.problem.task, attempt
    return task_on_named_objects(instance.scene, rules, instance.required_goal(), settings.whole_scene), attempt


def search_whole_goal(instance: Instance, search: WideningSearch) -> Attempt:
    """As the pipeline does it, but without goal serialization, so that one task stands for the whole goal."""
    agenda = Agenda(instance, search)
    while candidate := agenda.pop():
        with candidate.budget.in_force():
            attempt = candidate.search.solve(instance.scene, candidate.goal)
        if attempt.status != "solved":
            agenda.note_no_plan(attempt)
            continue
        try:
            program_of(instance, steps_of(attempt.plan, search.rules))
            return attempt
        except (InfeasibleError, BudgetExceededError) as error:
            agenda.note_no_program(candidate, attempt, error)
    return agenda.failure()


def _whole_scene_unsearched(instance: Instance, settings: Settings) -> tuple[Task, TaskStatus, str | None]:
    """The whole scene at the first relaxation level that looks solvable, and what is known of it without a search.

    A level looks solvable if the goal has a relaxed plan in one of its slices, and pairwise reachability does not rule
    the goal out there. Slices stand in for the scene because grounding the scene may take longer than a search.
    They can only make the level too high, and a higher level loses no plan.
    """
    scene, rules, world = instance.scene, instance.rules(settings), instance.world
    # The last variant means the same as the goal. A stricter one might have no plan, and only a search would tell.
    goal = world.goal_variants(scene, instance.required_goal())[-1]
    unsupported = world.unsupported(scene, instance.required_goal())
    finding: tuple[TaskStatus, str] = ("gave_up", unsupported) if unsupported else ("not_searched", _NOT_SEARCHED)
    level, prover = rules.relaxations, Prover(scene, rules, goal)
    with suppress(BudgetExceededError), settings.budget().in_force():
        for piece in () if unsupported else slices(scene, rules, goal):
            pairs = piece and Problem(piece.task(scene, rules)).pairs
            if piece and not (pairs and pairs.rules_out_goal()):
                level = piece.relaxations
                break
            if obstacle := prover.obstacle or (pairs and prover.pairwise_obstacle(pairs)):
                finding = obstacle
                break
    if piece := whole(scene, rules, goal, level):
        return piece.task(scene, rules), *finding
    return task_on_named_objects(scene, rules, goal, whole_scene=True), *finding
