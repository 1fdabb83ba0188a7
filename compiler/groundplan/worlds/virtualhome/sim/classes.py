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
    """The class's row, found by its exact name or else by its folded one. An unknown class has an empty row."""
    return known_classes().get(class_name) or _by_folded_name().get(fold(class_name)) or ObjectClass()


def can_mean(written: str, class_name: str) -> bool:
    """Whether a program that says `<written>` may be speaking of an object of this class."""
    if written == class_name or fold(written) == fold(class_name):
        return True
    return fold(class_name) in describe(written).stands_for or fold(written) in describe(class_name).stands_for


@cache
def known_classes() -> Mapping[str, ObjectClass]:
    classes = {}
    for row in read_table("virtualhome", "objects"):
        stands_for = frozenset(map(fold, row["stands_for"].split()))
        classes[row["class"]] = ObjectClass(row["category"] or None, frozenset(row["properties"].split()), stands_for)
    return classes


@cache
def _by_folded_name() -> Mapping[str, ObjectClass]:
    return {fold(name): entry for name, entry in known_classes().items()}
