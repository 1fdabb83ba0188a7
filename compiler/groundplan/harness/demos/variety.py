"""Counts what a data set has seen: to drop duplicates, to keep the splits apart, and to report its variety."""

import re
from collections import Counter
from hashlib import blake2b

import msgspec

from groundplan.harness.demos.dataset import DemoRecord, Variety
from groundplan.harness.demos.families import PLAIN
from groundplan.harness.demos.ledger import Ledger
from groundplan.harness.demos.splits import TEST, TRAIN
from groundplan.model.formula import And, AtLeast, Did, Formula, Literal, Or, Then

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


def shape(goal: Formula) -> str:
    """The goal without its objects, such as `and(closed,inside)`.

    Parts are sorted and those of one shape count once, so neither the number of objects nor a class in the place of an
    instance makes a new shape.
    """
    if isinstance(goal, Literal):
        return goal.fact[0] if goal.positive else f"not {goal.fact[0]}"
    match goal:
        case Did(event, positive):
            return f"did {event[0]}" if positive else f"never {event[0]}"
        case Then(first, rest):
            return f"then({shape(first)},{shape(rest)})"
        case And(parts) | Or(parts) | AtLeast(_, parts):
            shapes = sorted(set(map(shape, parts)))
            if len(shapes) == 1 and not isinstance(goal, AtLeast):
                return shapes[0]
            return f"{type(goal).__name__.lower()}({','.join(shapes)})"
    raise TypeError("a goal is ground")


class Tally:
    def __init__(self, keeps_instructions_apart: bool) -> None:
        self._keeps_instructions_apart = keeps_instructions_apart
        self._tasks, self._pairs, self._instructions = Ledger(), Ledger(), Ledger()
        self._words: set[str] = set()
        self._shapes: set[str] = set()
        self._styles: Counter[str] = Counter()
        self._scenes: Counter[str] = Counter()
        self.judges: Counter[str] = Counter()
        self.assumptions: Counter[str] = Counter()
        self.has_dict_actions = False

    def close(self) -> None:
        for ledger in self._tasks, self._pairs, self._instructions:
            ledger.close()

    def admit(self, record: DemoRecord, pair: str, goal_shape: str) -> str | None:
        """Counts the record, or returns the cause for which it is refused."""
        task_key, pair_key = _digest([record.scene, record.changes, record.goal]), _digest(pair)
        instruction_key = _digest(record.instruction)
        if self._pairs.splits(pair_key) - {record.split}:
            return "in_another_split"  # two families made the same goal, and one is held out
        if self._tasks.splits(task_key):
            return "duplicate"
        if self._keeps_instructions_apart and self._is_said_across(instruction_key, record.split):
            return "said_in_another_split"  # different wordings may come to the same words
        self._tasks.add(task_key, record.split)
        self._pairs.add(pair_key, record.split)
        self._instructions.add(instruction_key, record.split)
        self._words.update(_WORD.findall(record.instruction.lower()))
        self._shapes.add(goal_shape)
        self._styles[record.style or PLAIN] += 1
        self._scenes[record.scene.rpartition("/")[2]] += 1
        self.judges[record.validated_by] += 1
        self.assumptions.update(record.assumptions)
        self.has_dict_actions |= any(not isinstance(action, str) for action in record.actions)
        return None

    def _is_said_across(self, instruction_key: bytes, split: str) -> bool:
        return any((other == TEST) != (split == TEST) for other in self._instructions.splits(instruction_key))

    def variety(self) -> Variety:
        return Variety(
            instructions=self._instructions.distinct(),
            words=len(self._words),
            goal_shapes=len(self._shapes),
            test_instructions_in_train=self._instructions.uses(TEST, also_in=TRAIN),
            styles=dict(sorted(self._styles.items())),
            scenes=dict(sorted(self._scenes.items())),
        )


def _digest(value: object) -> bytes:
    return blake2b(msgspec.json.encode(value), digest_size=12).digest()
