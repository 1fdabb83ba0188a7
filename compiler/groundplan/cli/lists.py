"""The commands on task lists. They exit 0 once every line has its answer."""

from collections import Counter

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, Parser, command, options_of
from groundplan.cli.printing import Exit, note, progress_bar
from groundplan.worlds import listings

_FAILURES_SHOWN = 5


def register(commands: Commands) -> None:
    parser = command(commands, "solve", solve, tasks, flags.batch, flags.ray, flags.planning, flags.world)
    parser.add_argument("--out", metavar="RESULTS", required=True, help="a JSON Lines file")

    parser = command(commands, "score", score, tasks, flags.batch, flags.keep_going, flags.world)
    parser.add_argument("programs", metavar="PROGRAMS", help='JSON Lines of {"id", "actions"}')
    parser.add_argument("--out", metavar="VERDICTS", required=True, help="a JSON Lines file")

    parser = command(commands, "fetch", fetch, flags.force)
    parser.add_argument("benchmark", choices=[name for listing in listings().values() for name in listing.benchmarks])
    parser.add_argument("--out", metavar="DIR", required=True)
    parser.add_argument("--source", metavar="FILE", help="the benchmark's own package, if already downloaded")


def tasks(parser: Parser) -> None:
    parser.add_argument(
        "tasks", metavar="TASKS", help="a task list, a data set, or a file or folder of scenes with goals"
    )


def solve(parsed: Parsed) -> int:
    """Plan every task of a list."""
    with progress_bar("solving") as on_progress:
        results = api.solve(
            parsed.tasks,
            parsed.out,
            jobs=parsed.jobs,
            ray=parsed.ray,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    for result in [result for result in results if result.status == "error"][:_FAILURES_SHOWN]:
        note(f"{result.id}: {result.reason}")
    counts = Counter(result.status for result in results)
    lengths = [len(result.actions) for result in results if result.actions is not None]
    mean = f"; {sum(lengths) / len(lengths):.2f} steps on average" if lengths else ""
    note(f"{len(results)} task(s): {', '.join(f'{count} {status}' for status, count in counts.most_common())}{mean}")
    return Exit.YES


def score(parsed: Parsed) -> int:
    """Replay a program for every task of a list."""
    with progress_bar("scoring") as on_progress:
        verdicts = api.score(
            parsed.tasks,
            parsed.programs,
            parsed.out,
            keep_going=parsed.keep_going,
            jobs=parsed.jobs,
            force=parsed.force,
            on_progress=on_progress,
            **options_of(parsed),
        )
    executable, met = (
        sum(bool(verdict.executable) for verdict in verdicts),
        sum(bool(verdict.goal_met) for verdict in verdicts),
    )
    note(f"{len(verdicts)} program(s): {executable} executable, {met} reach their goal")
    return Exit.YES


def fetch(parsed: Parsed) -> int:
    """Download a published benchmark and write it as a task list."""
    print(api.fetch(parsed.benchmark, parsed.out, source=parsed.source, force=parsed.force))
    return Exit.YES
