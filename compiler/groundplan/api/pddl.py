"""The functions that lead out to PDDL and back."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

from groundplan.api.outputs import refuse_idle_force
from groundplan.instances.instance import GoalSource
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.arguments import PATH, PLAN, checked
from groundplan.io.documents import PathLike, recording_reads
from groundplan.model.results import Result
from groundplan.options import SHARED_OPTIONS, Options, Settings

if TYPE_CHECKING:
    from groundplan.planning.compilation import Compiled
    from groundplan.planning.unified_task import UnifiedTask
    from groundplan.planning.way_back import PlanSource

COMPILING = SHARED_OPTIONS - {"simulator", "no_assumptions", "tidy", "searcher"}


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

    settings = Settings.of(**options).using_only(COMPILING, "compile")
    instance = read_instance(scene, goal, settings)
    if out is None:
        refuse_idle_force(force)
        return compile_to_text(instance, settings)
    return compile_to_folder(instance, Path(out), settings, Guard(settings.files, force))


@checked
def to_unified_planning(
    scene: SceneSource, goal: GoalSource | None = None, **options: Unpack[Options]
) -> "UnifiedTask":
    """The task as a unified-planning `problem`, with `translate` for its plan. It is pruned adl unless told."""
    from groundplan.planning.unified_task import UnifiedTask

    command = "to_unified_planning"
    settings = Settings.of(**options).using_only({*COMPILING, "simulator"}, command).printing_nothing(command)
    return UnifiedTask(read_instance(scene, goal, settings), settings)


def translate(folder: "PathLike | Compiled[Any]", plan_file: "PlanSource", **options: Unpack[Options]) -> Result:
    """Any planner's plan for a compiled task, as a validated program. A refused plan has the status `error`.

    The task is its folder, or what `compile` returned. The plan is a file, a list of lines, or a plan of
    unified-planning.
    """
    from groundplan.planning.compilation import Compiled, way_back_of

    settings = Settings.of(**options).using_only(["simulator"], "translate")
    task = folder if isinstance(folder, Compiled) else Path(PATH.read("folder", folder))
    return way_back_of(task).translate(PLAN.read("plan_file", plan_file), settings)[1]
