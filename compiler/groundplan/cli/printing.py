"""Exit codes, messages and the progress bar."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import msgspec

from groundplan.harness.progress import OnProgress
from groundplan.model.results import Result

if TYPE_CHECKING:
    from groundplan.instances.instance import Instance


class Exit(IntEnum):
    YES = 0
    NO = 1
    BAD_INPUT = 2
    GAVE_UP = 3
    FAULT = 4
    INTERRUPTED = 130


EXIT_OF_STATUS = {"solved": Exit.YES, "unsolvable": Exit.NO, "gave_up": Exit.GAVE_UP, "error": Exit.GAVE_UP}


def note(text: str) -> None:
    with suppress(OSError):  # there is nowhere left to say that a note cannot be written
        print(f"groundplan: {text}", file=sys.stderr)


@contextmanager
def noting_earlier_page(path: str | None) -> Iterator[None]:
    """If the command ends in an error, says that the page at this path is not its own."""
    try:
        yield
    except Exception:
        if path is not None:
            from groundplan.harness.pages.writing import is_page

            with suppress(OSError, ValueError):
                if Path(path).is_file() and is_page(Path(path)):
                    note(f"{path} is left as it was, and shows an earlier run")
        raise


def print_json(value: object) -> None:
    print(msgspec.json.encode(value).decode())


def print_table(headers: Sequence[str], rows: Iterable[Sequence[object]], file: TextIO | None = None) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(*headers, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for row in rows:
        table.add_row(*(Text("-" if cell is None else str(cell)) for cell in row))
    console = Console(file=file)
    console.width = console.width if console.is_terminal else 1000  # a log gets whole lines
    console.print(table)


def error_result(reason: str) -> Result:
    return Result(status="error", reason=reason)


def print_result(result: Result, instance: "Instance", as_json: bool) -> None:
    if as_json:
        print_json(result)
    elif result.actions is not None:
        sys.stdout.write(instance.world.format_program(result.actions, instance.scene))
    sys.stdout.flush()  # so that the notes follow their program, where the two streams are read together
    if result.actions is None:
        note(f"{result.status.replace('_', ' ')}: {result.reason}")
        return
    for assumption in result.assumptions:
        if assumption not in instance.scene.notes:
            note(f"assumed: {assumption}")
    planner = f", planned by {result.planner}" if result.planner and result.actions else ""
    api = f" for {result.api}" if result.api else ""
    expert = f" of the {result.expert}" if result.expert else ""
    note(f"{len(result.actions)} step(s){expert}{api}{planner}, validated by the {result.validated_by} simulator")


@contextmanager
def progress_bar(label: str) -> Iterator[OnProgress | None]:
    """Shown only on a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    columns = (
        label,
        BarColumn(),
        MofNCompleteColumn(),
        TextColumn("{task.fields[rate]}"),
        TimeRemainingColumn(),
    )
    with Progress(
        *columns,
        console=Console(stderr=True),
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task, last_drawn = bar.add_task(label, rate=""), 0.0

        # Drawn from this thread, because workers are forked while the bar is up.
        def update(done: int, total: int) -> None:
            nonlocal last_drawn
            bar.update(task, completed=done, total=total)
            if done in (0, total) or bar.get_time() - last_drawn > 0.1:
                bar.update(task, rate=f"{bar.tasks[0].speed or 0:.1f}/s", refresh=True)
                last_drawn = bar.get_time()

        yield update
