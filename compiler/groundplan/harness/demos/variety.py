"""Counts what a data set has seen: to drop duplicates, to keep the splits apart, and to report its variety."""

import re
import sqlite3
from collections import Counter
from functools import lru_cache
from hashlib import blake2b

import msgspec

from groundplan.errors import InputError
from groundplan.harness.demos.dataset import DemoRecord, Variety
from groundplan.harness.demos.families import PLAIN
from groundplan.harness.demos.splits import TEST, TRAIN
from groundplan.model.formula import And, AtLeast, Did, Formula, Literal, Or, Then

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@lru_cache(maxsize=1024)
def shape(goal: Formula) -> str:
    """The goal without its objects, such as `and(closed,inside)`.

    Parts are sorted and those of one shape count once, so neither the number of objects nor a class in the place of an
    instance makes a new shape.
    """
    match goal:
        case Literal(fact, positive):
            return fact[0] if positive else f"not {fact[0]}"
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
    """Digests of tasks and instructions are kept on disk, so that memory does not grow with the count."""

    def __init__(self, keeps_instructions_apart: bool) -> None:
        self._keeps_instructions_apart = keeps_instructions_apart
        self._seen = sqlite3.connect("")
        self._seen.execute("create table seen (key blob primary key, split text) without rowid")
        self._seen.execute("create table said (key blob, split text, uses int, primary key (key, split)) without rowid")
        self._words: set[str] = set()
        self._shapes: set[str] = set()
        self._styles: Counter[str] = Counter()
        self._scenes: Counter[str] = Counter()
        self.judges: Counter[str] = Counter()
        self.assumptions: Counter[str] = Counter()
        self.has_dict_actions = False

    def close(self) -> None:
        self._seen.close()

    def admit(self, record: DemoRecord, pair: str, goal_shape: str) -> str | None:
        """Counts the record, or returns the cause for which it is refused."""
        task_key, pair_key = _digest([record.scene, record.changes, record.goal]), _digest(pair)
        try:
            if refusal := self._refusal(record, task_key, pair_key):
                return refusal
            self._seen.execute("insert or ignore into seen values (?, ''), (?, ?)", [task_key, pair_key, record.split])
            self._seen.execute(
                "insert into said values (?, ?, 1) on conflict (key, split) do update set uses = uses + 1",
                [_digest(record.instruction), record.split],
            )
        except sqlite3.Error as error:
            raise InputError(f"the temporary folder cannot be written: {error}") from None
        self._words.update(_WORD.findall(record.instruction.lower()))
        self._shapes.add(goal_shape)
        self._styles[record.style or PLAIN] += 1
        self._scenes[record.scene.rpartition("/")[2]] += 1
        self.judges[record.validated_by] += 1
        self.assumptions.update(record.assumptions)
        self.has_dict_actions |= any(not isinstance(action, str) for action in record.actions)
        return None

    def _refusal(self, record: DemoRecord, task_key: bytes, pair_key: bytes) -> str | None:
        earlier = dict(self._seen.execute("select key, split from seen where key = ? or key = ?", [task_key, pair_key]))
        if earlier.get(pair_key, record.split) != record.split:  # two families made the same goal, and one is held out
            return "in_another_split"
        if task_key in earlier:
            return "duplicate"
        if self._keeps_instructions_apart:  # different wordings may come to the same words
            splits = self._seen.execute("select split from said where key = ?", [_digest(record.instruction)])
            if any((split == TEST) != (record.split == TEST) for (split,) in splits):
                return "said_in_another_split"
        return None

    def variety(self) -> Variety:
        (instructions,) = self._seen.execute("select count(distinct key) from said").fetchone()
        (repeated,) = self._seen.execute(
            "select total(uses) from said where split = ? and key in (select key from said where split = ?)",
            [TEST, TRAIN],
        ).fetchone()
        return Variety(
            instructions=instructions,
            words=len(self._words),
            goal_shapes=len(self._shapes),
            test_instructions_in_train=int(repeated),
            styles=dict(sorted(self._styles.items())),
            scenes=dict(sorted(self._scenes.items())),
        )


def _digest(value: object) -> bytes:
    return blake2b(msgspec.json.encode(value), digest_size=12).digest()
