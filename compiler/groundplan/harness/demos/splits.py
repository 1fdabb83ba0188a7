"""Assigns each demonstration to train, validation or test.

The split follows from a hash of the seed, the scene and the goal. So a goal in a scene falls in the same split however
often it is drawn, and by whichever worker. If anything is held out, that alone makes up the test split, and the rest
is shared between train and validation. Wordings that are held out decide no split: they follow it.
"""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from groundplan.model.formula import Did, Formula, Literal, nodes, terms
from groundplan.model.vocabulary import fold

TRAIN, VALIDATION, TEST = SPLITS = ("train", "validation", "test")


def signature(goal: Formula, classes: Mapping[str, str] | None = None) -> str:
    """The goal's literals and events, sorted, so that two spellings of one goal compare equal.

    If `classes` is given, each object is replaced by its class.
    """
    return _own_signature(goal) if classes is None else _signature(goal, lambda name: fold(classes.get(name, name)))


@lru_cache(maxsize=16)
def _own_signature(goal: Formula) -> str:
    return _signature(goal, str)


def _signature(goal: Formula, spell: Callable[[str], str]) -> str:
    leaves = set()
    for node in nodes(goal):
        if type(node) is Literal or type(node) is Did:
            word, *names = node.fact if isinstance(node, Literal) else (f"did {node.event[0]}", *node.event[1:])
            atom = f"{word}({','.join(map(spell, names))})"
            leaves.add(atom if node.positive else f"not {atom}")
    return " ".join(sorted(leaves))


class Splitter(Struct, frozen=True):
    shares: Sequence[float]
    seed: int
    scenes: set[str]
    families: set[str]
    classes: set[str]
    """The scenes, families and classes that are held out. The names of classes have been through `fold`."""
    excluded: set[str]
    """The goals that may be in no split, as signatures by class."""

    def split(self, scene: str, families: Iterable[str], goal: Formula, classes: Mapping[str, str]) -> str:
        """`families` are the record's own and those of its parts."""
        if (
            scene in self.scenes
            or self.families.intersection(families)
            or self.has_held_out_class(terms(goal), classes)
        ):
            return TEST
        train, validation, test = self.shares
        if self.scenes or self.families or self.classes:
            test = 0
        total = train + validation + test
        digest = hashlib.sha256(f"{self.seed}\n{scene}\n{signature(goal)}".encode()).digest()
        position = int.from_bytes(digest[:6]) / 256**6 * total  # uniform from 0 up to the total
        if position < train or not total:
            return TRAIN
        return VALIDATION if position < train + validation else TEST

    def has_held_out_class(self, names: Iterable[str], classes: Mapping[str, str]) -> bool:
        return bool(self.classes) and any(fold(classes.get(name, name)) in self.classes for name in names)
