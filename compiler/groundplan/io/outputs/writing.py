"""Writes a file whole or not at all: first as a hidden draft, which then takes the file's name."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from groundplan.errors import WriteError


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Turns the system's refusal, such as that of a full disk, into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise WriteError(f"{path}: cannot be written: {error.strerror or error}") from None


def draft_of(path: Path) -> Path:
    return path.with_name(f".{path.name[:50]}.{os.urandom(4).hex()}.part")


def is_draft(path: Path) -> bool:
    return re.fullmatch(r"\..+\.[0-9a-f]{8}\.part", path.name) is not None


@contextmanager
def replacing(path: Path, durable: bool = False) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete. If `durable`, it survives a power cut."""
    with blaming(path):
        if path.exists() and not path.is_file():  # a pipe or device cannot be replaced
            with path.open("wb") as stream:
                yield stream
            return
        target = Path(os.path.realpath(path))
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = draft_of(target)
        try:
            with draft.open("wb") as stream:
                yield stream
                if durable:
                    stream.flush()
                    os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_file(path: Path, content: str | bytes, durable: bool = False) -> None:
    with replacing(path, durable) as stream:
        stream.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def appending(path: Path) -> Iterator[IO[bytes]]:
    """For a journal or a log, whose reader must expect a last line that is cut off."""
    with blaming(path), path.open("a+b") as stream:
        yield stream
