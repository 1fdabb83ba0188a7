"""The commands that lead out to PDDL and back."""

from pathlib import Path

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, command, goal_of, options_of, settings_of
from groundplan.cli.lists import distractors
from groundplan.cli.printing import Exit, error_result, note, print_result, progress_bar
from groundplan.errors import InputError


def register(commands: Commands) -> None:
    parser = command(commands, "compile", compile_, flags.scene, flags.goal, flags.batch, flags.planning, flags.world)
    parser.add_argument("--out", metavar="DIR", required=True)
    distractors(parser)

    parser = command(commands, "translate", translate, flags.as_json, flags.world)
    parser.add_argument(
        "folder", metavar="DIR", type=Path, help="the folder that `compile` or `plan --keep-pddl` wrote"
    )
    parser.add_argument("plan_file", metavar="PLANFILE", type=Path)
    parser.set_defaults(failure_record=error_result)


def compile_(parsed: Parsed) -> int:
    """Write domain.pddl, problem.pddl and the way back (adl unless told); for a task list, numbered problems too."""
    from groundplan.harness.tasks import is_task_collection

    if goal_of(parsed) is None and is_task_collection(parsed.scene):
        return _compile_suite(parsed)
    if parsed.jobs != 1 or parsed.distractors:
        flag = "--distractors" if parsed.distractors else "--jobs"
        raise InputError(f"{flag} is for a task list, and has no effect on one task")
    compiled = api.compile(parsed.scene, goal_of(parsed), out=parsed.out, force=parsed.force, **options_of(parsed))
    print(compiled.domain, compiled.problem, sep="\n")
    if compiled.status == "not_searched":
        note(f"this task may or may not have a plan: {compiled.reason}")
    elif compiled.status != "solved":
        note(f"no plan is known for this task ({compiled.status.replace('_', ' ')}): {compiled.reason}")
    return Exit.YES


def _compile_suite(parsed: Parsed) -> int:
    with progress_bar("compiling") as on_progress:
        index = api.compile_suite(
            parsed.scene,
            parsed.out,
            distractors=parsed.distractors,
            jobs=parsed.jobs,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    for line in index:
        if line["folder"] is None:
            note(f"{line['id']}: {line['reason']}")
    if len({line["domain"] for line in index if line["folder"]}) > 1:
        note("these tasks cannot share a domain, so each problem has its own beside it")
    print(Path(parsed.out) / "index.jsonl")
    return Exit.YES


def translate(parsed: Parsed) -> int:
    """Turn any planner's plan for a compiled task into a validated program."""
    from groundplan.planning.way_back import WayBack

    instance, result = WayBack.read(parsed.folder).translate(parsed.plan_file, settings_of(parsed))
    print_result(result, instance, parsed.json)
    return Exit.YES if result.status == "solved" else Exit.NO
