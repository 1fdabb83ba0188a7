"""File names made from users' text."""

import re
from collections.abc import Iterable
from itertools import count


class FileNamer:
    """Turns users' text into file names that are harmless, and distinct even where letter case is not."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}

    def claim(self, text: str) -> str:
        stem = re.sub(r"[^A-Za-z0-9_.-]+", "_", text)[:100].strip(".-") or "unnamed"
        spellings = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        name = next(spelling for spelling in spellings if spelling.lower() not in self._taken)
        self._taken.add(name.lower())
        return name
