"""The public functions. Each command is a thin call of one of them.

Each takes the shared options that it can use as keywords; docs/python.md lists them.
Heavy parts are imported on use.
"""

import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Unpack, overload

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.harness.progress import OnProgress, reporting
from groundplan.instances.instance import GoalSource, Instance, ProgramSource
from groundplan.instances.paths import locate, scene_file
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.arguments import PATH, PLAN, checked
from groundplan.io.documents import PathLike, recording_reads
from groundplan.model.results import Result, Verdict
from groundplan.options import SHARED_OPTIONS, Options, Settings
from groundplan.worlds.registry import installed_worlds

if TYPE_CHECKING:
    from groundplan.harness.tasks import TaskLine, TaskSource
    from groundplan.io.outputs import Guard
    from groundplan.planning.compilation import Compiled
    from groundplan.planning.repair import Repair
    from groundplan.planning.unified_task import UnifiedTask
    from groundplan.planning.way_back import PlanSource

_COMPILING = SHARED_OPTIONS - {"simulator", "no_assumptions", "tidy", "searcher"}
_SCORING = ("simulator", "rules", "optimal", "timeout", "memory", "whole_scene")
"""All but the first are for the plan that extra steps are counted against."""

_END_OF_FINAL_SCENE = b" \t \n"
"""White space that no reader minds. It tells an earlier final scene from a scene of the user's."""


@checked
def plan(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    keep_pddl: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> Result:
    """A validated program that reaches the goal, or the reason why there is none.

    The scene is a path or the dict that a simulator returned. The goal is text, a `Path`, one of the world's
    own goals, or None for the scene's own. `keep_pddl` names a folder for the PDDL of what was solved.
    """
    settings = Settings.of(**options)
    return plan_with_instance(scene, goal, settings, after=after, html=html, keep_pddl=keep_pddl, force=force)[1]


@checked
@recording_reads()
def plan_with_instance(
    scene: SceneSource,
    goal: GoalSource | None,
    settings: Settings,
    *,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    keep_pddl: PathLike | None = None,
    force: bool = False,
) -> tuple[Instance, Result]:
    """For the command, which needs the world in order to print the program."""
    from groundplan.planning.pipeline import for_users, plan_instance, plan_within_budget

    instance = read_instance(scene, goal, settings).after(after)
    if html is None and keep_pddl is None:
        _refuse_idle_force(force)
        return instance, plan_instance(instance, settings)
    from groundplan.harness.pages.stories import story_of_plan
    from groundplan.harness.pages.writing import is_page, write_page
    from groundplan.io.outputs import Guard
    from groundplan.planning.keeping import check_keeping, keep_tasks

    guard = Guard(settings.files, force)
    with ExitStack() as locks:
        if html is not None:
            guard.check(Path(html), is_page)
        if keep_pddl is not None:
            locks.enter_context(guard.folder(Path(keep_pddl)))
            check_keeping(Path(keep_pddl), guard)
        result, tasks = plan_within_budget(instance, settings)
        if keep_pddl is not None:
            keep_tasks(instance, tasks, Path(keep_pddl), settings, guard)
        result = for_users(result)
        if html is not None:
            write_page(Path(html), [story_of_plan(instance, result, goal)], settings.templates)
    return instance, result


@checked
@recording_reads()
def validate(
    scene: SceneSource,
    program: ProgramSource,
    goal: GoalSource | None = None,
    *,
    keep_going: bool = False,
    final_scene: PathLike | None = None,
    changes: PathLike | None = None,
    html: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> Verdict:
    """Replays a program, given as a path or a list of native actions.

    `final_scene`, `changes` and `html` name files for the scene after the run, for what each step changed, and for a
    page that steps through the run.
    """
    from groundplan.io.outputs import Guard, ends_with, rows_with, write_file
    from groundplan.validation.replay import Run

    used = ["simulator", "templates"] if html else ["simulator"]
    settings = Settings.of(**options).using_only(used, "validate").printing_nothing("validate")
    instance = read_instance(scene, goal, settings)
    items = instance.read_program(program)
    run = Run(instance, settings.simulator).play(items, keep_going)
    verdict = run.verdict(keep_going)
    guard = Guard(settings.files, force)
    if final_scene:
        guard.check(Path(final_scene), lambda path: ends_with(path, _END_OF_FINAL_SCENE))
    if changes:
        guard.check(Path(changes), rows_with("step", "action", "status", "added", "removed"))
    if not (final_scene or changes or html):
        _refuse_idle_force(force)
    _refuse_shared_file({"the final scene": final_scene, "the changes": changes, "the page": html})
    if html:
        from groundplan.harness.pages.stories import story_of_verdict
        from groundplan.harness.pages.writing import is_page, write_page

        guard.check(Path(html), is_page)
        story = story_of_verdict(instance, items, verdict, goal, settings.simulator)
        write_page(Path(html), [story], settings.templates)
    if final_scene:
        document = instance.world.to_document(run.simulator.snapshot())
        write_file(Path(final_scene), msgspec.json.encode(document) + _END_OF_FINAL_SCENE)
    if changes:
        write_file(Path(changes), msgspec.json.Encoder().encode_lines(run.changes()))
    return verdict


@checked
def repair(
    scene: SceneSource,
    program: ProgramSource,
    goal: GoalSource | None = None,
    *,
    html: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> "Repair":
    """The program made to run and to reach the goal, with few changes. The result's `edits` lists them."""
    return repair_with_instance(scene, program, goal, Settings.of(**options), html=html, force=force)[1]


@checked
@recording_reads()
def repair_with_instance(
    scene: SceneSource,
    program: ProgramSource,
    goal: GoalSource | None,
    settings: Settings,
    *,
    html: PathLike | None = None,
    force: bool = False,
) -> tuple[Instance, "Repair"]:
    """For the command, which needs the world in order to print the program."""
    from groundplan.planning.repair import repair_program

    instance = read_instance(scene, goal, settings)
    if html is None:
        _refuse_idle_force(force)
        return instance, repair_program(instance, program, settings)
    from groundplan.harness.pages.stories import story_of_repair
    from groundplan.harness.pages.writing import is_page, write_page
    from groundplan.io.outputs import Guard

    program_file = [scene_file(locate(program)[0])] if isinstance(program, str | os.PathLike) else []
    Guard([*program_file, *settings.files], force).check(Path(html), is_page)
    result = repair_program(instance, program, settings)
    write_page(Path(html), [story_of_repair(instance, result, goal)], settings.templates)
    return instance, result


@checked
def summarize(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The figures that `score` ends with, overall, for each family and for each model."""
    from groundplan.harness import scorecard

    return scorecard.summarize(verdicts)


@checked
def execute(
    client: object,
    goal: GoalSource,
    *,
    attempts: int = 5,
    client_arguments: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Reaches the goal in a running simulator, through its own client, with at most `attempts` plans.

    For Arena's orchestrator, `goal` is the mission that it has loaded.
    A step that fails there is avoided from then on. The result's actions are those that ran, whatever its status.
    """
    from groundplan.planning.execution import connect

    settings = Settings.of(**options)
    return connect(client, goal, client_arguments or {}, settings).run(attempts)


@checked
@recording_reads()
def solve(
    tasks: "TaskSource",
    out: PathLike | None = None,
    *,
    jobs: int = 1,
    ray: str | None = None,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Result]:
    """One result for each task, in order. A bad task gets the status `error`."""
    from groundplan.harness.batch import is_results, saving, solve_tasks
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).printing_nothing("solve")
    lines = read_tasks(tasks, settings)
    if out is None:
        _refuse_idle_force(force)
    else:
        _guard_of_batch(tasks, lines, settings, force).check(Path(out), is_results)
    results = reporting(solve_tasks(lines, settings, Executor(jobs, ray)), len(lines), on_progress)
    return list(saving(results, None if out is None else Path(out)))


@checked
@recording_reads()
def score(
    tasks: "TaskSource",
    programs: PathLike | Sequence[Any],
    out: PathLike | None = None,
    *,
    keep_going: bool = False,
    jobs: int = 1,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[Verdict]:
    """One verdict for each program, in task order, and one for each task that has no program.

    `programs` may be a folder with a file for each model. Each verdict then names its `model`.
    """
    from groundplan.harness.batch import is_verdicts, saving
    from groundplan.harness.pairing import read_submissions
    from groundplan.harness.scoring import score_submissions
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(_SCORING, "score").printing_nothing("score")
    lines = read_tasks(tasks, settings)
    submissions = read_submissions(lines, programs, out)
    if out is None:
        _refuse_idle_force(force)
    else:
        _guard_of_batch(tasks, lines, settings, force).check(Path(out), is_verdicts)
    verdicts = reporting(
        score_submissions(submissions, settings, keep_going, Executor(jobs)), len(submissions), on_progress
    )
    return list(saving(verdicts, None if out is None else Path(out)))


@overload
def compile(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    out: PathLike,
    force: bool = False,
    **options: Unpack[Options],
) -> "Compiled[Path]": ...


@overload
def compile(
    scene: SceneSource, goal: GoalSource | None = None, *, out: None = None, **options: Unpack[Options]
) -> "Compiled[str]": ...


@checked
@recording_reads()
def compile(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    out: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> "Compiled[Any]":
    """The task as PDDL, for any planner. The option `dialect` is adl unless given.

    With `out`, it is written to that folder, and the answer's `domain` and `problem` are paths. Without, they are text.
    """
    from groundplan.io.outputs import Guard
    from groundplan.planning.compilation import compile_to_folder, compile_to_text

    settings = Settings.of(**options).using_only(_COMPILING, "compile")
    instance = read_instance(scene, goal, settings)
    if out is None:
        _refuse_idle_force(force)
        return compile_to_text(instance, settings)
    return compile_to_folder(instance, Path(out), settings, Guard(settings.files, force))


@checked
def to_unified_planning(
    scene: SceneSource, goal: GoalSource | None = None, **options: Unpack[Options]
) -> "UnifiedTask":
    """The task as a unified-planning `problem`, with `translate` for its plan. It is pruned adl unless told."""
    from groundplan.planning.unified_task import UnifiedTask

    command = "to_unified_planning"
    settings = Settings.of(**options).using_only({*_COMPILING, "simulator"}, command).printing_nothing(command)
    return UnifiedTask(read_instance(scene, goal, settings), settings)


@checked
@recording_reads()
def compile_suite(
    tasks: "TaskSource",
    out: PathLike,
    *,
    jobs: int = 1,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Compiles each task into a folder of its own. Returns the lines of the suite's index.jsonl."""
    from groundplan.harness.suites import write_suite
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(_COMPILING, "compile")
    lines = read_tasks(tasks, settings)
    guard = _guard_of_batch(tasks, lines, settings, force)
    return write_suite(lines, Path(out), settings, Executor(jobs), guard, on_progress)


@checked
@recording_reads()
def compare(
    tasks: "TaskSource",
    planners: str | Sequence[str],
    out: PathLike,
    *,
    repeats: int = 1,
    jobs: int = 1,
    ray: str | None = None,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Runs every planner on every task, going on from what `out` holds. Returns the rows of summary.csv."""
    from groundplan.harness.comparison.experiment import run_experiment
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(SHARED_OPTIONS - {"planner"}, "compare").printing_nothing("compare")
    lines = read_tasks(tasks, settings)
    guard = _guard_of_batch(tasks, lines, settings, force)
    return run_experiment(lines, planners, Path(out), settings, repeats, Executor(jobs, ray), guard, on_progress)


def list_planners() -> list[dict[str, Any]]:
    """The planners that have a name here, whether each is installed, and how to install it."""
    from groundplan.planners.catalogue import catalogue

    return catalogue()


def translate(folder: "PathLike | Compiled[Any]", plan_file: "PlanSource", **options: Unpack[Options]) -> Result:
    """Any planner's plan for a compiled task, as a validated program. A refused plan has the status `error`.

    The task is its folder, or what `compile` returned. The plan is a file, a list of lines, or a plan of
    unified-planning.
    """
    from groundplan.planning.compilation import Compiled, way_back_of

    settings = Settings.of(**options).using_only(["simulator"], "translate")
    task = folder if isinstance(folder, Compiled) else Path(PATH.read("folder", folder))
    return way_back_of(task).translate(PLAN.read("plan_file", plan_file), settings)[1]


@checked
def fetch(benchmark: str, out: PathLike, *, source: PathLike | None = None, force: bool = False) -> Path:
    """Writes a published benchmark as a task list, and returns the list's path. `source` spares the download."""
    from groundplan.io.outputs import Guard

    writers = {name: writer for spec in installed_worlds().values() for name, writer in spec.benchmarks.items()}
    if benchmark not in writers:
        raise InputError(f"unknown benchmark {benchmark!r}{suggest(benchmark, writers)}")
    tasks, package = Path(out) / "tasks.jsonl", None if source is None else Path(source)
    guard = Guard([package] if package else [], force)
    guard.check(tasks)  # before the download
    with guard.folder(Path(out)), guard.staging(Path(out)) as stage:
        resolve_name(writers[benchmark])(stage, package)
    return tasks


@checked
@recording_reads()
def export(programs: PathLike | Sequence[Any], to: str, out: PathLike, *, force: bool = False) -> Path:
    """Writes the results of `solve` in a benchmark's submission format, and returns the file's path."""
    from groundplan.harness.submissions import submission_of
    from groundplan.harness.tasks import read_lines
    from groundplan.io.outputs import Guard, write_file

    content = submission_of(read_lines(programs, "programs"), to)
    Guard([], force).check(Path(out))  # an earlier export looks just like a model's published outputs
    write_file(Path(out), content)
    return Path(out)


@checked
def inspect(scene: SceneSource, **options: Unpack[Options]) -> dict[str, Any]:
    """The scene's rooms, objects and states, and the words that a goal can use."""
    from groundplan.instances.overview import inspect_instance

    return inspect_instance(read_instance(scene, None, Settings.of(**options).using_only([], "inspect")))


@checked
def check_world(scene: SceneSource, goal: GoalSource | None = None, **options: Unpack[Options]) -> list[str]:
    """For a world's author: what is wrong with the world, as far as this scene and its goal show. Empty if nothing."""
    from groundplan.harness.conformance import check_conformance

    settings = Settings.of(**options)
    return check_conformance(read_instance(scene, goal, settings), settings)


def _guard_of_batch(source: "TaskSource", tasks: "Sequence[TaskLine]", settings: Settings, force: bool) -> "Guard":
    from groundplan.harness.jobs import scene_files
    from groundplan.io.outputs import Guard

    # A data set's manifest is not read, but it is what makes the folder a task list.
    manifest = [locate(source)[0] / "manifest.json"] if isinstance(source, str | os.PathLike) else []
    return Guard([*scene_files(tasks), *manifest, *settings.files], force)


def _refuse_shared_file(outputs: Mapping[str, PathLike | None]) -> None:
    named = [(purpose, path) for purpose, path in outputs.items() if path]
    for (one, path), (other, other_path) in combinations(named, 2):
        if os.path.realpath(path) == os.path.realpath(other_path):
            raise InputError(f"{other_path}: is named for both {one} and {other}")


def _refuse_idle_force(force: bool) -> None:
    if force:
        raise InputError("--force has no effect, since no file is to be written")
