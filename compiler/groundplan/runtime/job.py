"""What an executor is given to do."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol, TypeVar

Item_contra = TypeVar("Item_contra", contravariant=True)
Answer_co = TypeVar("Answer_co", covariant=True)
Item = TypeVar("Item")
Answer = TypeVar("Answer")


class Job(Protocol[Item_contra, Answer_co]):
    """Picklable. Each worker gets one copy, which may keep caches."""

    def __call__(self, item: Item_contra, /) -> Answer_co: ...

    def lost(self, item: Item_contra, /) -> Answer_co:
        """The answer for an item that kills every worker that takes it."""


def chunks(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    source = iter(items)
    while batch := list(islice(source, size)):
        yield batch
