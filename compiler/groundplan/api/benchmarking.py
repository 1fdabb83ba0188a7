"""The functions that make benchmark suites, and compare planners on them."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from groundplan.api.outputs import guard_of_batch
from groundplan.api.pddl import COMPILING
from groundplan.harness.progress import OnProgress
from groundplan.instances.reading import SceneSource
from groundplan.io.arguments import checked
from groundplan.io.documents import Document, PathLike, recording_reads
from groundplan.options import SHARED_OPTIONS, Options, Settings, several

if TYPE_CHECKING:
    from groundplan.harness.tasks import TaskSource


@checked
@recording_reads()
def suite(
    scenes: SceneSource | Sequence[SceneSource],
    out: PathLike,
    *,
    sizes: int | Sequence[int] = (1, 2, 4, 8),
    count: int = 1,
    seed: int = 0,
    family: str | Sequence[str] = (),
    families: PathLike | Sequence[PathLike] = (),
    jobs: int = 1,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Writes `count` tasks of each family and size, each of which has a plan. Returns the lines of tasks.jsonl.

    `family` names the families to draw from, if not all. `families` are files to take in place of the world's own.
    """
    from groundplan.harness.suites.generation import Request, generate_suite, read_scenes
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(["rules"], "suite").printing_nothing("suite")
    request = Request(
        scenes=read_scenes(scenes, settings),
        sizes=sorted({sizes} if isinstance(sizes, int) else set(sizes)),
        count=count,
        seed=seed,
        family_files=tuple(map(Document.read, several(families))),
        family_names=several(family),
    )
    guard = guard_of_batch([], request.scenes, settings, force)
    return generate_suite(request, Path(out), settings, Executor(jobs), guard, on_progress)


@checked
@recording_reads()
def compile_suite(
    tasks: "TaskSource",
    out: PathLike,
    *,
    distractors: int = 0,
    jobs: int = 1,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Compiles each task into a folder of its own, and all into a domain and numbered problems.

    Returns the lines of index.jsonl.
    """
    from groundplan.harness.suites.compiling import write_suite
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(COMPILING, "compile")
    lines = read_tasks(tasks, settings)
    guard = guard_of_batch(tasks, lines, settings, force)
    return write_suite(lines, Path(out), settings, distractors, Executor(jobs), guard, on_progress)


@checked
@recording_reads()
def compare(
    tasks: "TaskSource",
    planners: str | Sequence[str],
    out: PathLike,
    *,
    repeats: int = 1,
    distractors: int = 0,
    jobs: int = 1,
    ray: str | None = None,
    force: bool = False,
    on_progress: OnProgress | None = None,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Runs every planner on every task, going on from what `out` holds. Returns the rows of summary.csv.

    The tasks may also be PDDL: a folder that `compile` wrote, a folder of domains and problems, or a list of those.
    """
    from groundplan.harness.comparison.configurations import read_configs
    from groundplan.harness.comparison.experiment import Experiment, run_experiment
    from groundplan.harness.comparison.pddl_tasks import read_pddl_tasks
    from groundplan.harness.tasks import read_tasks
    from groundplan.runtime.executor import Executor

    settings = Settings.of(**options).using_only(SHARED_OPTIONS - {"planner"}, "compare").printing_nothing("compare")
    files = read_pddl_tasks(tasks, Path(out))
    lines = [] if files else read_tasks(tasks, settings)
    experiment = Experiment(files or lines, read_configs(planners), settings, repeats, distractors)
    guard = guard_of_batch(tasks, lines, settings, force)
    return run_experiment(experiment, Path(out), Executor(jobs, ray), guard, on_progress)


def list_planners() -> list[dict[str, Any]]:
    """The planners that have a name here, whether each is installed, and how to install it."""
    from groundplan.planners.catalogue import catalogue

    return catalogue()
