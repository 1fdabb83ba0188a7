"""The functions on one scene."""

import os
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack, overload

import msgspec

from groundplan.api.outputs import refuse_idle_force
from groundplan.errors import InputError
from groundplan.instances.instance import GoalSource, Instance, ProgramSource
from groundplan.instances.paths import locate, scene_file
from groundplan.instances.reading import SceneSource, read_instance
from groundplan.io.arguments import checked
from groundplan.io.documents import PathLike, recording_reads
from groundplan.model.results import Result, Verdict
from groundplan.options import Options, Settings

if TYPE_CHECKING:
    from groundplan.io.outputs import Guard
    from groundplan.planning.repair import Repair

_END_OF_FINAL_SCENE = b" \t \n"
"""White space that no reader minds. It tells an earlier final scene from a scene of the user's."""


@overload
def plan(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    plans: None = None,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    keep_pddl: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> Result: ...


@overload
def plan(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    plans: int,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> list[Result]: ...


@checked
def plan(
    scene: SceneSource,
    goal: GoalSource | None = None,
    *,
    plans: int | None = None,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    keep_pddl: PathLike | None = None,
    force: bool = False,
    **options: Unpack[Options],
) -> Result | list[Result]:
    """A validated program that reaches the goal, or the reason why there is none.

    The scene is a path or the dict that a simulator returned. The goal is text, a `Path`, one of the world's
    own goals, or None for the scene's own. `keep_pddl` names a folder for the PDDL of what was solved.

    With `plans`, the answer is a list: up to so many programs that a person would tell apart, shortest first.
    """
    _, results = plan_programs(
        scene, goal, Settings.of(**options), plans=plans or 1, after=after, html=html, keep_pddl=keep_pddl, force=force
    )
    return results[0] if plans is None else results


@checked
@recording_reads()
def plan_programs(
    scene: SceneSource,
    goal: GoalSource | None,
    settings: Settings,
    *,
    plans: int = 1,
    after: ProgramSource | None = None,
    html: PathLike | None = None,
    keep_pddl: PathLike | None = None,
    force: bool = False,
) -> tuple[Instance, list[Result]]:
    """For the command, which needs the world in order to print the programs."""
    if plans > 1 and keep_pddl is not None:
        raise InputError("--keep-pddl keeps the PDDL of one plan, and cannot go with --plans")
    if settings.searcher and keep_pddl is not None:
        raise InputError("--keep-pddl cannot go with --searcher, whose plans are for scenes that it only supposes")
    instance = read_instance(scene, goal, settings).after(after)
    if html is None and keep_pddl is None:
        refuse_idle_force(force)
        return instance, _planned(instance, settings, plans)
    from groundplan.harness.pages.stories import story_of_plan
    from groundplan.harness.pages.writing import is_page, write_page
    from groundplan.io.outputs import Guard

    guard = Guard(settings.files, force)
    if html is not None:
        guard.check(Path(html), is_page)
    if keep_pddl is None:
        results = _planned(instance, settings, plans)
    else:
        results = [_planned_and_kept(instance, settings, Path(keep_pddl), guard)]
    if html is not None:
        write_page(Path(html), [story_of_plan(instance, result, goal) for result in results], settings.templates)
    return instance, results


def _planned(instance: Instance, settings: Settings, plans: int) -> list[Result]:
    if plans == 1:
        from groundplan.planning.solving import plan_instance

        return [plan_instance(instance, settings)]
    from groundplan.planning.alternatives import plan_alternatives

    return plan_alternatives(instance, settings, plans)


def _planned_and_kept(instance: Instance, settings: Settings, folder: Path, guard: "Guard") -> Result:
    from groundplan.planning.keeping import check_keeping, keep_tasks
    from groundplan.planning.solving import for_users, plan_within_budget

    with guard.folder(folder):
        check_keeping(folder, guard)
        result, tasks, _ = plan_within_budget(instance, settings)
        keep_tasks(instance, tasks, folder, settings, guard)
    return for_users(result)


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
        refuse_idle_force(force)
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
        refuse_idle_force(force)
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


def _refuse_shared_file(outputs: Mapping[str, PathLike | None]) -> None:
    named = [(purpose, path) for purpose, path in outputs.items() if path]
    for (one, path), (other, other_path) in combinations(named, 2):
        if os.path.realpath(path) == os.path.realpath(other_path):
            raise InputError(f"{other_path}: is named for both {one} and {other}")
