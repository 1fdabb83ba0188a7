"""The one way that groundplan writes files: whole or not at all, and never over an input."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO

from groundplan.errors import InputError


@contextmanager
def replacing(path: Path, durable: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete. If `durable`, it survives a power cut."""
    if path.is_dir():
        raise InputError(f"{path}: is a folder, and a file is to be written there")
    try:
        if path.exists() and not path.is_file():  # a pipe or device cannot be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
        try:
            with draft.open("wb") as stream:
                yield stream
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    with replacing(path, durable) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


def refuse_inputs(out: Path, inputs: Iterable[object]) -> None:
    paths = {source for source in inputs if isinstance(source, str | os.PathLike)}
    if os.path.exists(out) and any(os.path.exists(path) and out.samefile(path) for path in paths):
        raise InputError(f"{out}: is an input of this command, and is not to be overwritten")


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
