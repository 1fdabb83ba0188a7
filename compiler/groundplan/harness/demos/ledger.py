"""Remembers the splits in which each digest has been used, in memory that does not grow with the data set."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from groundplan.errors import InputError

_MOST_IN_MEMORY = 5000
"""Then those digests are moved to a temporary database."""

_CREATE = "create table seen (key blob, split text, uses int, primary key (key, split)) without rowid"
_INSERT = "insert into seen values (?, ?, ?) on conflict (key, split) do update set uses = uses + excluded.uses"


class Ledger:
    def __init__(self) -> None:
        self._latest: dict[bytes, dict[str, int]] = {}
        """For each digest, its uses by split."""
        self._earlier: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._earlier:
            self._earlier.close()

    def add(self, key: bytes, split: str) -> None:
        uses = self._latest.setdefault(key, {})
        uses[split] = uses.get(split, 0) + 1
        if len(self._latest) >= _MOST_IN_MEMORY:
            self._move_to_disk()

    def splits(self, key: bytes) -> set[str]:
        earlier = self._column("select split from seen where key = ?", key) if self._earlier else ()
        return {*earlier, *self._latest.get(key, ())}

    def distinct(self) -> int:
        self._move_to_disk()
        return int(self._column("select count(distinct key) from seen")[0])

    def uses(self, split: str, also_in: str) -> int:
        """The uses, in one split, of the digests that are in the other too."""
        self._move_to_disk()
        query = "select total(uses) from seen where split = ? and key in (select key from seen where split = ?)"
        return int(self._column(query, split, also_in)[0])

    def _move_to_disk(self) -> None:
        rows = sorted((key, *counted) for key, uses in self._latest.items() for counted in uses.items())
        with self._database() as database:
            database.executemany(_INSERT, rows)
        self._latest = {}

    def _column(self, query: str, *arguments: object) -> list[Any]:
        with self._database() as database:
            return [value for (value,) in database.execute(query, arguments)]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            if self._earlier is None:
                self._earlier = sqlite3.connect("")
                self._earlier.execute(_CREATE)
            yield self._earlier
        except sqlite3.Error as error:
            raise InputError(f"the temporary folder cannot be written: {error}") from None
