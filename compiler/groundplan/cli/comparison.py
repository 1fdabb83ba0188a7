"""The commands about planners, and the suites that they are compared on."""

from pathlib import Path
from typing import Any

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, command, options_of
from groundplan.cli.lists import distractors, tasks
from groundplan.cli.printing import Exit, note, print_json, print_table, progress_bar
from groundplan.errors import InputError


def register(commands: Commands) -> None:
    parser = command(commands, "compare", compare, tasks, flags.batch, flags.ray, flags.rules, flags.world)
    parser.add_argument(
        "problems", metavar="PROBLEM", nargs="*", default=[], help="PDDL problems, where TASKS is a PDDL domain"
    )
    parser.add_argument(
        "--planners",
        metavar="A,B",
        action="append",
        required=True,
        help="add @adl, @derived or @strips to a name for that dialect, and @whole for the whole scene",
    )
    parser.add_argument("--out", metavar="DIR", required=True)
    parser.add_argument("--repeats", metavar="N", type=int, default=1, help="runs of each planner on each task")
    distractors(parser)
    parser.add_argument("--optimal", action="store_true", help="each planner's optimal configuration")
    parser.add_argument("--resume", action="store_true", help="go on from the runs in DIR, as is done unless --force")

    parser = command(commands, "suite", suite, flags.batch, flags.world)
    parser.add_argument("scenes", metavar="SCENE", nargs="+", help="scene files or folders")
    parser.add_argument("--out", metavar="DIR", required=True)
    parser.add_argument("--sizes", metavar="A,B", default="1,2,4,8", help="numbers of subgoals (default: 1,2,4,8)")
    parser.add_argument("--count", metavar="N", type=int, default=1, help="tasks of each family and size (default: 1)")
    parser.add_argument("--seed", metavar="S", type=int, default=0)
    parser.add_argument("--family", metavar="A,B", action="append", default=[], help="only these families")
    parser.add_argument("--families", metavar="FILE", action="append", default=[], help="your own families")
    parser.add_argument("--rules", metavar="FILE", action="append", help="add or override rules; may be repeated")

    command(commands, "planners", planners, flags.as_json)


def compare(parsed: Parsed) -> int:
    """Run several planners on a task list, a compiled folder or PDDL of your own, and write tables and plots."""
    if parsed.resume and parsed.force:
        raise InputError("--resume goes on with a comparison and --force replaces it; give one of them")
    with progress_bar("comparing") as on_progress:
        summary = api.compare(
            [parsed.tasks, *parsed.problems] if parsed.problems else parsed.tasks,
            parsed.planners,
            parsed.out,
            repeats=parsed.repeats,
            distractors=parsed.distractors,
            jobs=parsed.jobs,
            ray=parsed.ray,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    headers = ["planner", "solved", "satisficing", "agile", "median s*", "length*", "failures"]
    print_table(headers, map(_summary_cells, summary))
    print(f"* on the {max(row['common_tasks'] for row in summary)} task(s) solved in common")
    if apart := summary[0]["tasks"] - summary[0]["counted_tasks"]:
        print(f"a further {apart} task(s) are bad or have no known plan; the report lists them apart")
    note(f"the report is {Path(parsed.out) / 'report.html'}")
    return Exit.YES


def _summary_cells(row: dict[str, Any]) -> list[object]:
    from groundplan.harness.comparison.summary import CAUSES

    return [
        f"{row['planner']} (whole pipeline)" if row["measures"] == "whole pipeline" else row["planner"],
        f"{row['solved']}/{row['counted_tasks']}",
        *(f"{row[key]:.2f}" for key in ("ipc_satisficing", "ipc_agile")),
        *(row[key] for key in ("common_median_seconds", "common_mean_length")),
        ", ".join(f"{row[cause]} {cause}" for cause in CAUSES if row[cause]),
    ]


def suite(parsed: Parsed) -> int:
    """Write benchmark tasks of growing size, each of which has a plan."""
    try:
        sizes = [int(size) for size in _listed(parsed.sizes)]
    except ValueError:
        raise InputError(f"--sizes takes whole numbers, as in 1,2,4,8; found {parsed.sizes!r}") from None
    with progress_bar("drawing") as on_progress:
        lines = api.suite(
            parsed.scenes,
            parsed.out,
            sizes=sizes,
            count=parsed.count,
            seed=parsed.seed,
            family=_listed(",".join(parsed.family)),
            families=parsed.families,
            jobs=parsed.jobs,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    print(Path(parsed.out) / "tasks.jsonl")
    note(f"{len(lines)} task(s), of the families {', '.join(dict.fromkeys(line['family'] for line in lines))}")
    return Exit.YES


def _listed(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def planners(parsed: Parsed) -> int:
    """List the planners, and which are installed."""
    rows = api.list_planners()
    if parsed.json:
        print_json(rows)
    else:
        states = [(row["version"] or "yes") if row["installed"] else f"no: {row['install']}" for row in rows]
        print_table(
            ["planner", "installed", "about"],
            ([row["name"], state, row["about"]] for row, state in zip(rows, states, strict=True)),
        )
    return Exit.YES
