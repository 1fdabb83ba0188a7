"""How a long job tells its caller how far it is."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

OnProgress: TypeAlias = Callable[[int, int], None]
"""Called with the number done and the total."""

Row = TypeVar("Row")


def reporting(rows: Iterable[Row], total: int, on_progress: OnProgress | None, done: int = 0) -> Iterator[Row]:
    """Yields the rows, and reports each. `done` is how many were finished before these."""
    if on_progress:
        on_progress(done, total)
    for number, row in enumerate(rows, done + 1):
        if on_progress:
            on_progress(number, total)
        yield row
