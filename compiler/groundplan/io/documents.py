"""The one way that groundplan opens text and JSON."""

import codecs
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from groundplan.errors import InputError

PathLike: TypeAlias = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 30

_WHOLE_FENCE = re.compile(rb"(\s*)```\w*(.*)```\s*", re.DOTALL)

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


_files_read: ContextVar[set[Path] | None] = ContextVar("files_read", default=None)


@contextmanager
def recording_reads() -> Iterator[None]:
    """Put round a command that writes, so that whatever any reader opens for it is known to be an input."""
    token = _files_read.set(set())
    try:
        yield
    finally:
        _files_read.reset(token)


def files_read() -> frozenset[Path]:
    return frozenset(_files_read.get() or ())


class Document(Struct, frozen=True, dict=True):
    """Text from a user, as UTF-8, with the name that error messages give it."""

    place: str
    data: bytes
    path: Path | None = None

    @classmethod
    def read(cls, path: PathLike) -> "Document":
        file = Path(path)
        if (record := _files_read.get()) is not None:
            record.add(file)
        try:
            if file.stat().st_size > MAX_FILE_BYTES:
                raise InputError(f"{file}: larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
            return cls(str(file), _as_utf8(file.read_bytes(), str(file)), file)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise InputError(f"{file}: cannot be read: {cause}") from None

    @classmethod
    def of(cls, value: object, place: str) -> "Document":
        """A value that is already in memory, such as the dict that a simulator returned."""
        try:
            return cls(place, msgspec.json.encode(value, enc_hook=_plain))
        except (TypeError, ValueError, RecursionError) as error:
            raise InputError(f"{place}: not JSON data: {error}") from None

    def without_fence(self) -> "Document":
        """What is inside a Markdown fence that encloses the whole text, on the lines where it stands."""
        fenced = _WHOLE_FENCE.fullmatch(self.data)
        return replace(self, data=fenced[1] + fenced[2]) if fenced and self.data.count(b"```") == 2 else self

    @property
    def text(self) -> str:
        return self.data.decode()

    @cached_property
    def json(self) -> Any:
        """The JSON value. Several values in a row (JSON Lines) read as one array."""
        try:
            return msgspec.json.decode(self.data)
        except (msgspec.MsgspecError, RecursionError):
            values = list(self._values())  # slower, but it reads NaN and counts lines
        if not values:
            raise InputError(f"{self.place}: the file is empty")
        return values[0] if len(values) == 1 else values

    def _values(self) -> Iterator[Any]:
        decoder, text, end = json.JSONDecoder(), self.text, 0
        while (start := _skip_space(text, end)) < len(text):
            try:
                value, end = decoder.raw_decode(text, start)
            except json.JSONDecodeError as error:
                raise InputError(
                    f"{self.place}, line {error.lineno}, column {error.colno}: {json_cause(error)}"
                ) from None
            except RecursionError:
                raise InputError(f"{self.place}: the JSON is nested too deeply") from None
            except ValueError:
                raise InputError(f"{self.place}: a number has too many digits") from None
            yield encodable(value)


def encodable(value: Any) -> Any:
    """JSON data in which half of a surrogate pair, as a cut-off emoji leaves, is a question mark."""
    return json.loads(json.dumps(value, ensure_ascii=False).encode(errors="replace"))


def json_cause(error: json.JSONDecodeError) -> str:
    """Why a text is not JSON, in terms of what its writer did."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated") or (not set(rest) & set("]}") and before):
        return "the JSON is cut off here"
    if rest.startswith("```"):
        return "JSON does not allow a Markdown fence"
    if rest.startswith(("//", "/*", "#")):
        return "JSON does not allow comments"
    if (rest.startswith(",") and rest[1:].lstrip()[:1] in "]}") or (before.endswith(",") and rest[0] in "]}"):
        return "JSON does not allow a comma before a closing bracket"
    if rest[0] in "'\u2018\u2019\u201c\u201d":
        return "JSON needs straight double quotes"
    return f"not valid JSON ({error.msg.lower()}), at {rest[:20]!r}"


def _skip_space(text: str, position: int) -> int:
    while position < len(text) and text[position] in " \t\r\n\ufeff\x1a":
        position += 1
    return position


def _plain(value: object) -> object:
    if hasattr(value, "tolist"):  # simulators hand out NumPy numbers and arrays
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"a {type(value).__name__} has no JSON form")


def _as_utf8(data: bytes, place: str) -> bytes:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if encoding is None and b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    if encoding is None and data.isascii():
        return data
    for attempt in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            text = data.decode(attempt)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.encode()
    raise InputError(f"{place}: not a text file (UTF-8, UTF-16 and Windows-1252 are read)")
