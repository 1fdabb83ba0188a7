"""Things in things."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Thing = TypeVar("Thing")


def transitive(start: Thing, directly: Callable[[Thing], Iterable[Thing]]) -> list[Thing]:
    """All that a relation leads to from `start`, nearest first, each once, and without `start` itself.

    Given what each object is directly in, this is all that encloses one. Given what each directly holds, it is all
    its contents. Real scenes have containment that runs in a circle, which does no harm here.
    """
    found = [start]
    for thing in found:
        for other in directly(thing):
            if other not in found:
                found.append(other)
    return found[1:]
