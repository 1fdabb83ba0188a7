"""The public functions. Each command is a thin call of one of them.

All take the shared options as keywords; docs/python.md lists them. Heavy parts are imported on use.
"""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Unpack

import msgspec

from groundplan.errors import InputError, suggest
from groundplan.harness.progress import OnProgress, reporting
from groundplan.instances.instance import GoalSource, Instance, ProgramSource
from groundplan.instances.paths import locate
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.documents import PathLike
from groundplan.io.outputs import refuse_inputs, write_file
from groundplan.model.results import Result, Verdict
from groundplan.options import Options, Settings
from groundplan.worlds.registry import installed_worlds

if TYPE_CHECKING:
    from groundplan.harness.tasks import TaskSource
    from groundplan.planning.compilation import Compiled
    from groundplan.planning.repair import Repair


def plan(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    **options: Unpack[Options],
) -> Result:
    """A validated program that reaches the goal, or the reason why there is none.

    The scene is a path or the dict that a simulator returned. The goal is text, a `Path`, one of the world's
    own goals, or None for the scene's own.
    """
    return plan_with_instance(scene, goal, after, html, Settings.of(**options))[1]


def plan_with_instance(
    scene: SceneSource, goal: GoalSource | None, after: ProgramSource | None, html: PathLike | None, settings: Settings
) -> tuple[Instance, Result]:
    """For the command, which needs the world in order to print the program."""
    from groundplan.planning.pipeline import plan_instance

    instance = read_instance(scene, goal, settings).after(after)
    result = plan_instance(instance, settings)
    if html is not None and result.actions is not None:
        from groundplan.harness.pages.steps import story_of, write_page

        write_page(Path(html), [story_of(instance, result.actions)], settings.templates)
    return instance, result


def validate(
    scene: SceneSource,
    program: ProgramSource,
    goal: GoalSource | None = None,
    *,
    keep_going: bool = False,
    final_scene: PathLike | None = None,
    changes: PathLike | None = None,
    **options: Unpack[Options],
) -> Verdict:
    """Replays a program, given as a path or a list of native actions.

    `final_scene` and `changes` name files for the scene after the run, and for what each step changed.
    """
    from groundplan.validation.replay import Run

    settings = Settings.of(**options)
    instance = read_instance(scene, goal, settings)
    run = Run(instance, settings.simulator).play(instance.read_program(program), keep_going)
    for path in filter(None, (final_scene, changes)):
        refuse_inputs(Path(path), [_file_of(scene), program, goal, *settings.files])
    if final_scene and changes and Path(final_scene).resolve() == Path(changes).resolve():
        raise InputError(f"{changes}: is named for both the final scene and the changes")
    if final_scene:
        write_file(Path(final_scene), msgspec.json.encode(instance.world.to_document(run.simulator.snapshot())) + b"\n")
    if changes:
        write_file(Path(changes), msgspec.json.Encoder().encode_lines(run.changes()))
    return run.verdict(keep_going)


def repair(
    scene: SceneSource, program: ProgramSource, goal: GoalSource | None = None, **options: Unpack[Options]
) -> "Repair":
    """The program made to run and to reach the goal, with few changes. The result's `edits` lists them."""
    from groundplan.planning.repair import repair_program

    settings = Settings.of(**options)
    return repair_program(read_instance(scene, goal, settings), program, settings)


def summarize(verdicts: Sequence[Verdict]) -> dict[str, Any]:
    """The figures that `score` ends with, overall and for each family."""
    from groundplan.harness import scorecard

    return scorecard.summarize(verdicts)


def execute(
    client: object,
    goal: GoalSource,
    *,
    attempts: int = 5,
    client_arguments: Mapping[str, Any] | None = None,
    **options: Unpack[Options],
) -> Result:
    """Reaches the goal in a running simulator, through its own client, with at most `attempts` plans.

    A step that fails there is avoided from then on. The result's actions are those that ran, whatever its status.
    """
    from groundplan.planning.execution import Execution, connect

    settings = Settings.of(**options)
    return Execution(*connect(client, client_arguments or {}, settings), goal, settings).run(attempts)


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
    from groundplan.harness.batch import check_output, saving, solve_tasks
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options)
    lines = read_tasks(tasks, settings)
    if out is not None:
        check_output(Path(out), [tasks, *(task.scene for task in lines), *settings.files], "status", force)
    results = reporting(solve_tasks(lines, settings, Executor(jobs, ray)), len(lines), on_progress)
    return list(saving(results, None if out is None else Path(out)))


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
    """One verdict for each program, in task order, and one for each task that has no program."""
    from groundplan.harness.batch import check_output, saving
    from groundplan.harness.pairing import pair_up
    from groundplan.harness.scoring import score_submissions
    from groundplan.harness.tasks import read_lines, read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options)
    lines = read_tasks(tasks, settings)
    submissions = pair_up(lines, read_lines(programs, "programs"))
    if out is not None:
        check_output(
            Path(out), [tasks, programs, *(task.scene for task in lines), *settings.files], "executable", force
        )
    verdicts = reporting(
        score_submissions(submissions, settings, keep_going, Executor(jobs)), len(submissions), on_progress
    )
    return list(saving(verdicts, None if out is None else Path(out)))


def compile(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    out: PathLike,
    force: bool = False,
    **options: Unpack[Options],
) -> "Compiled":
    """Writes domain.pddl, problem.pddl and the way back. The option `dialect` is adl unless given."""
    from groundplan.planning.compilation import FILES, compile_instance

    settings = Settings.of(**options)
    for name in FILES:
        refuse_inputs(Path(out) / name, [_file_of(scene), goal, *settings.files])
    return compile_instance(read_instance(scene, goal, settings), Path(out), settings, force)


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

    settings = Settings.of(**options)
    return write_suite(read_tasks(tasks, settings), Path(out), settings, Executor(jobs), force, on_progress)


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

    settings = Settings.of(**options)
    lines = read_tasks(tasks, settings)
    return run_experiment(lines, planners, Path(out), settings, repeats, Executor(jobs, ray), force, on_progress)


def list_planners() -> list[dict[str, Any]]:
    """The planners that have a name here, whether each is installed, and how to install it."""
    from groundplan.planners.catalogue import catalogue

    return catalogue()


def translate(folder: PathLike, plan_file: PathLike, **options: Unpack[Options]) -> Result:
    """Any planner's plan for a compiled task, as a validated program. A refused plan has the status `error`."""
    from groundplan.planning.compilation import translate_plan

    return translate_plan(Path(folder), Path(plan_file), Settings.of(**options))[1]


def fetch(benchmark: str, out: PathLike, *, source: PathLike | None = None, force: bool = False) -> Path:
    """Writes a published benchmark as a task list, and returns the list's path. `source` spares the download."""
    writers = {name: writer for spec in installed_worlds().values() for name, writer in spec.benchmarks.items()}
    if benchmark not in writers:
        raise InputError(f"unknown benchmark {benchmark!r}{suggest(benchmark, writers)}")
    tasks = Path(out) / "tasks.jsonl"
    if tasks.exists() and not force:
        raise InputError(f"{tasks}: exists; --force replaces it")
    resolve_name(writers[benchmark])(Path(out), None if source is None else Path(source))
    return tasks


def inspect(scene: SceneSource, **options: Unpack[Options]) -> dict[str, Any]:
    """The scene's rooms, objects and states, and the words that a goal can use."""
    from groundplan.instances.overview import inspect_instance

    return inspect_instance(read_instance(scene, None, Settings.of(**options)))


def check_world(scene: SceneSource, goal: GoalSource | None = None, **options: Unpack[Options]) -> list[str]:
    """For a world's author: what is wrong with the world, as far as this scene and its goal show. Empty if nothing."""
    from groundplan.harness.conformance import check_conformance

    settings = Settings.of(**options)
    return check_conformance(read_instance(scene, goal, settings), settings)


def _file_of(scene: SceneSource) -> Path | None:
    return locate(scene)[0] if isinstance(scene, str | os.PathLike) else None
