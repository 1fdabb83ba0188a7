"""The commands on task lists. They exit 0 once every line has its answer."""

from collections import Counter
from typing import Any

from groundplan import api
from groundplan.cli import arguments as flags
from groundplan.cli.arguments import Commands, Parsed, Parser, command, options_of
from groundplan.cli.printing import Exit, note, print_json, print_table, progress_bar
from groundplan.worlds.registry import installed_worlds

_FAILURES_SHOWN = 5


def register(commands: Commands) -> None:
    parser = command(commands, "solve", solve, tasks, flags.batch, flags.ray, flags.planning, flags.world)
    parser.add_argument("--out", metavar="RESULTS", required=True, help="a JSON Lines file")

    parser = command(commands, "score", score, tasks, flags.batch, flags.keep_going, flags.as_json, flags.world)
    parser.add_argument(
        "programs",
        metavar="PROGRAMS",
        help='{"id", "actions"} or {"identifier", "llm_output"} records, or a folder of such files',
    )
    parser.add_argument("--out", metavar="VERDICTS", required=True, help="a JSON Lines file")

    parser = command(commands, "export", export, flags.force)
    parser.add_argument("results", metavar="RESULTS", help="what `solve` wrote")
    formats = [name for spec in installed_worlds().values() for name in spec.submissions]
    parser.add_argument("--to", choices=formats, required=True)
    parser.add_argument("--out", metavar="FILE", required=True)

    parser = command(commands, "fetch", fetch, flags.force)
    parser.add_argument("benchmark", choices=[name for spec in installed_worlds().values() for name in spec.benchmarks])
    parser.add_argument("--out", metavar="DIR", required=True)
    parser.add_argument("--source", metavar="PATH", help="the benchmark's own files, if already downloaded")


def tasks(parser: Parser) -> None:
    parser.add_argument(
        "tasks", metavar="TASKS", help="a task list, a data set, or a file or folder of scenes with goals"
    )


def distractors(parser: Parser) -> None:
    parser.add_argument(
        "--distractors",
        metavar="N",
        type=int,
        default=0,
        help="give each frozen task N more objects than it has anyway",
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
    summary = api.summarize(verdicts)
    if parsed.json:
        print_json(summary)
    else:
        _print_summary(summary)
    return Exit.YES


def _print_summary(summary: dict[str, Any]) -> None:
    def percent(share: float | None) -> str | None:
        return None if share is None else f"{share:.1%}"

    sizes = list(summary["pass_at"]) if len(summary["pass_at"]) > 1 else []
    models = summary.get("models")
    headers = [
        "model" if models else "family",
        "programs",
        "executable",
        "goal success",
        "goal facts met",
        "extra steps",
    ]
    headers += [f"pass@{size}" for size in sizes]
    apart = ["counted apart"] if summary["counted_apart"] else []
    rows = [
        [
            name,
            figures["programs"],
            *(percent(figures[key]) for key in ("executable", "goal_success", "goal_facts_met")),
            None if figures["extra_steps"] is None else f"{figures['extra_steps']:+.2f}",
            *(percent(figures["pass_at"].get(size)) for size in sizes),
            *([sum(figures["counted_apart"].values())] if apart else []),
        ]
        for name, figures in (models.items() if models else [*summary["families"].items(), ("all", summary)])
    ]
    print_table([*headers, *apart], rows)
    failures = [(f"failures of {name}:", figures["failures"]) for name, figures in (models or {}).items()]
    for heading, counts in (
        *(failures or [("failures:", summary["failures"])]),
        ("counted apart:", summary["counted_apart"]),
    ):
        if counts:
            print(heading, ", ".join(f"{count} {kind}" for kind, count in counts.items()))
    if summary["lines_passed_over"]:
        print(f"passed over: {summary['lines_passed_over']} line(s) of titles, comments or prose")


def export(parsed: Parsed) -> int:
    """Write results in a benchmark's submission format."""
    print(api.export(parsed.results, parsed.to, parsed.out, force=parsed.force))
    return Exit.YES


def fetch(parsed: Parsed) -> int:
    """Download a published benchmark and write it as a task list."""
    print(api.fetch(parsed.benchmark, parsed.out, source=parsed.source, force=parsed.force))
    return Exit.YES
