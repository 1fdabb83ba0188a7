"""Which split a demonstration belongs to, decided from its scene and goal alone."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from groundplan.model.formula import Did, Formula, Literal, nodes, terms
from groundplan.model.vocabulary import fold

TRAIN, VALIDATION, TEST = SPLITS = ("train", "validation", "test")


def signature(goal: Formula, classes: Mapping[str, str] | None = None) -> str:
    """The goal's facts in a fixed order, which no spelling of it changes. With `classes`, those stand for instances."""
    leaves = set()
    for node in nodes(goal):
        if isinstance(node, Literal | Did):
            word, *names = node.fact if isinstance(node, Literal) else (f"did {node.event[0]}", *node.event[1:])
            objects = [fold(classes.get(name, name)) for name in names] if classes else names
            leaves.add(f"{'' if node.positive else 'not '}{word}({','.join(objects)})")
    return " ".join(sorted(leaves))


@dataclass(frozen=True)
class Splitter:
    shares: tuple[float, float, float]
    seed: int
    scenes: frozenset[str]
    families: frozenset[str]
    classes: frozenset[str]
    """What is held out, which then makes up the whole of the test split. Classes are folded."""

    def split(self, scene: str, family: str, goal: Formula, classes: Mapping[str, str]) -> str:
        if scene in self.scenes or family in self.families or self.mentions(terms(goal), classes):
            return TEST
        train, validation, test = self.shares
        total = train + validation + (0 if self.scenes or self.families or self.classes else test)
        digest = hashlib.sha256(f"{self.seed}\n{scene}\n{signature(goal)}".encode()).digest()
        position = int.from_bytes(digest[:6]) / (1 << 48) * total
        return TRAIN if position < train or not total else VALIDATION if position < train + validation else TEST

    def mentions(self, names: Iterable[str], classes: Mapping[str, str]) -> bool:
        return bool(self.classes) and any(fold(classes.get(name, name)) in self.classes for name in names)
