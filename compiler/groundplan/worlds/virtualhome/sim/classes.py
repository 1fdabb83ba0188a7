"""What domains/virtualhome/objects.csv says about each class of object."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from msgspec import Struct

from groundplan.io.resources import read_table

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")


class ObjectClass(Struct, frozen=True):
    category: str | None = None
    properties: frozenset[str] = frozenset()
    stands_for: frozenset[str] = frozenset()
    """The classes, folded, that a program may mean by this name."""


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without its letter case, spaces and punctuation: `WASHING MACHINE` is `washingmachine`."""
    return _NOT_ALPHANUMERIC.sub("", name).casefold()


def describe(class_name: str) -> ObjectClass:
    exact, folded = _table()
    return exact.get(class_name) or folded.get(fold(class_name)) or ObjectClass()


def known_classes() -> Mapping[str, ObjectClass]:
    return _table()[0]


def can_mean(written: str, class_name: str) -> bool:
    """Whether a program that says `<written>` may be speaking of an object of this class."""
    if written == class_name or fold(written) == fold(class_name):
        return True
    return fold(class_name) in describe(written).stands_for or fold(written) in describe(class_name).stands_for


@cache
def _table() -> tuple[dict[str, ObjectClass], dict[str, ObjectClass]]:
    exact = {
        row["class"]: ObjectClass(
            row["category"] or None,
            frozenset(row["properties"].split()),
            frozenset(map(fold, row["stands_for"].split())),
        )
        for row in read_table("virtualhome", "objects")
    }
    return exact, {fold(name): entry for name, entry in exact.items()}
