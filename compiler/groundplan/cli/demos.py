"""The commands on demonstrations."""

from pathlib import Path

import groundplan
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, Parser, command, options_of
from groundplan.cli.printing import Exit, note, noting_earlier_page, progress_bar
from groundplan.errors import InputError
from groundplan.worlds.registry import installed_worlds

_PROBLEMS_SHOWN = 20
_VARIETY_SHOWN = ("instructions", "words", "goal_shapes")
_PASSED_ON = (
    *("count", "seed", "difficulty", "families", "own_goals", "near_misses", "exclude", "resume", "force"),
    *("jobs", "ray", "hold_out_scenes", "hold_out_families", "hold_out_classes", "hold_out_wordings"),
    *("recoveries", "alternatives"),
)


def register(commands: Commands) -> None:
    about = "Make, check, convert and look at data sets of demonstrations."
    group = commands.add_parser("demos", help=about, description=about).add_subparsers(required=True, metavar="COMMAND")
    command(group, "generate", generate, _generation, flags.batch, flags.ray, flags.planning, flags.world)

    parser = command(group, "verify", verify, _data_set, flags.world)
    parser.add_argument("--jobs", metavar="N", type=int, default=1)

    formats = [name for spec in installed_worlds().values() for name in spec.exports]
    parser = command(group, "export", export, _data_set, flags.force, flags.world)
    parser.add_argument("--to", metavar="FORMAT", required=True, help=", ".join(["chat", "parquet", *formats]))
    parser.add_argument("--out", metavar="DIR2", required=True)
    parser.add_argument("--per-step", action="store_true", help="for chat: one conversation for each action")
    parser.add_argument("--multi-turn", action="store_true", help="for chat: each action with the simulator's reply")
    parser.add_argument("--partial", action="store_true", help="for chat: show only what the agent has seen")
    parser.add_argument("--compact", action="store_true", help="for chat: short names, such as apple 1")
    parser.add_argument("--templates", metavar="DIR", help="override the chat prompt")

    parser = command(group, "view", view, _data_set, flags.force)
    parser.add_argument("--out", "--html", metavar="FILE", required=True)
    parser.add_argument("--limit", metavar="N", type=int, default=50, help="the size of the sample (default: 50)")


def _data_set(parser: Parser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a data set")


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _generation(parser: Parser) -> None:
    parser.add_argument("scenes", metavar="SCENE", nargs="+", help="scene files or folders, or a task list to follow")
    parser.add_argument("--out", metavar="DIR", required=True)
    parser.add_argument("--count", metavar="N", type=int, help="distinct valid records (for a task list: all)")
    parser.add_argument("--seed", metavar="S", type=int, default=0)
    parser.add_argument("--resume", action="store_true", help="finish an interrupted run")
    parser.add_argument("--difficulty", choices=("easy", "medium", "hard"), default="medium")
    parser.add_argument(
        "--weights",
        metavar="FAMILY=W,...",
        type=_names,
        action="extend",
        default=[],
        help="'*=0' for the families not named",
    )
    parser.add_argument("--families", metavar="FILE", action="append", default=[], help="your own task families")
    parser.add_argument("--own-goals", action="store_true", help="plan each scene's own goal instead of sampling")
    for flag, what in (
        ("--near-misses", "failing programs"),
        ("--recoveries", "slips, with the expert's way on,"),
        ("--alternatives", "other right programs"),
    ):
        parser.add_argument(flag, metavar="N", type=int, nargs="?", const=1, default=0, help=f"{what} for each record")
    group = parser.add_argument_group("splits")
    group.add_argument("--splits", metavar="A,B,C", type=_names, default=["80", "10", "10"], help="default: 80,10,10")
    for kind in "scenes", "families", "classes":
        group.add_argument(
            f"--hold-out-{kind}", metavar="A,B", type=_names, action="extend", default=[], help="only in the test split"
        )
    group.add_argument("--hold-out-wordings", action="store_true", help="word the test split as no other is worded")
    group.add_argument(
        "--exclude", metavar="TASKS", action="append", default=[], help="leave out this benchmark's goals"
    )


def generate(parsed: Parsed) -> int:
    """Write a data set of validated demonstrations."""
    try:
        splits = list(map(float, parsed.splits))
        weights = {name: float(weight) for name, weight in (text.rsplit("=", 1) for text in parsed.weights)}
    except ValueError:
        raise InputError("--splits takes numbers, as in 80,10,10, and --weights pairs, as in read=2,clean=0") from None
    with progress_bar("generating") as on_progress:
        keywords = {name: getattr(parsed, name) for name in _PASSED_ON} | options_of(parsed)
        manifest = groundplan.demos.generate(
            parsed.scenes, parsed.out, splits=splits, weights=weights, on_progress=on_progress, **keywords
        )
    if manifest["ran_out"]:
        note(f"the goals ran out: only {manifest['count']} distinct of the {manifest['requested']} asked for")
    note(f"{manifest['count']} demonstration(s) in {parsed.out}: {_counts(manifest['splits'])}")
    if variety := manifest["variety"]:
        note(f"distinct: {_counts({key.replace('_', ' '): variety[key] for key in _VARIETY_SHOWN})}")
    if manifest["failures"]:
        note(f"left out: {_counts(manifest['failures'])}")
    return Exit.YES


def _counts(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items())


def verify(parsed: Parsed) -> int:
    """Check a data set's files, and replay every record."""
    with progress_bar("verifying") as on_progress:
        report = groundplan.demos.verify(parsed.folder, jobs=parsed.jobs, on_progress=on_progress, **options_of(parsed))
    for problem in report.problems[:_PROBLEMS_SHOWN]:
        print(problem)
    outcome = "all valid" if report.passed else f"{len(report.problems)} problem(s)"
    print(f"{report.records} demonstration(s) replayed in the {report.validated_by} simulator: {outcome}")
    return Exit.YES if report.passed else Exit.NO


def export(parsed: Parsed) -> int:
    """Convert a data set to another format."""
    with progress_bar("exporting") as on_progress:
        count = groundplan.demos.export(
            parsed.folder,
            parsed.to,
            parsed.out,
            per_step=parsed.per_step,
            multi_turn=parsed.multi_turn,
            partial=parsed.partial,
            compact=parsed.compact,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    note(f"{count} demonstration(s) written to {parsed.out}")
    return Exit.YES


def view(parsed: Parsed) -> int:
    """Write one page with a data set's totals, and a sample of its demonstrations to step through."""
    from groundplan.harness.demos.dataset import read_manifest

    with noting_earlier_page(parsed.out):
        count = groundplan.demos.view(parsed.folder, parsed.out, limit=parsed.limit, force=parsed.force)
    note(f"{count} of {read_manifest(Path(parsed.folder)).count} demonstration(s) in {parsed.out}")
    return Exit.YES
