"""Reads JSON as language models write it.

Keys may repeat, and keep their order. Quotes may be single or curly, or left off a plain word. Commas may be missing or
left over, a list may be a Python tuple, and there may be comments. No JSON library allows all of that and also keeps
what came before an error, which is needed so that the steps before a bad one can run.
"""

import json
import re
from typing import Any

from msgspec import Struct

_DEEPEST = 50
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_CONSTANTS = {"null": None, "None": None, "true": True, "True": True, "false": False, "False": False}

_GAP = re.compile(r"[\s,\ufeff\x1a]*")
_COMMENT = re.compile(r"(?://|#)[^\r\n]*|/\*.*?\*/", re.DOTALL)
_QUOTED = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|\u201c[^\u201d\n]*\u201d|\u2018[^\u2019\n]*\u2019""")
_BARE = re.compile(r"[\w+-][\w.|+-]*(?: [\w.|+-]+)*")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(?:\.[0-9]{1,30})?(?:[eE][-+]?[0-9]{1,2})?")
_DOUBLED_BRACE = re.compile(r"\{\s*\{")
_COLON = re.compile(r"\s*:\s*")
_END = re.compile(r"```|\Z")
_NEXT_VALUE = re.compile(r"""\{|\[\s*["'{\[\]]""")


class Fields(list[tuple[str, Any]]):
    """A JSON object whose keys may repeat."""


class Break(Struct, frozen=True):
    """Where reading had to stop. It stands last in the innermost list or object."""

    text: str
    cause: str
    offset: int


class LooseJson:
    """The value that starts at an offset of a text. Several values in a row read as one list."""

    def __init__(self, text: str, start: int) -> None:
        self._text = text
        self.end = start
        self.comments: list[tuple[int, str]] = []
        """Each with its offset."""
        self.is_unclosed = False
        """Whether the text ends after a whole value, and lacks only closing brackets."""
        self._is_broken = False
        values = [self._value(0)]
        while not self._is_broken and self._is_another_value_next():
            values.append(self._value(0))
        self.value = values[0] if len(values) == 1 else values

    def _is_another_value_next(self) -> bool:
        self._skip_gap()
        return bool(_NEXT_VALUE.match(self._text, self.end))

    def _take(self, pattern: re.Pattern[str]) -> str | None:
        found = pattern.match(self._text, self.end)
        if found is None:
            return None
        self.end = found.end()
        return found[0]

    def _skip_gap(self) -> None:
        self._take(_GAP)
        while comment := self._take(_COMMENT):
            self.comments.append((self.end - len(comment), comment))
            self._take(_GAP)

    def _value(self, depth: int) -> Any:
        opener = self._text[self.end : self.end + 1]
        if opener in _CLOSERS:
            return self._container(opener, depth) if depth < _DEEPEST else self._break("the JSON is nested too deeply")
        if quoted := self._take(_QUOTED):
            return _unquoted(quoted)
        if word := self._take(_BARE):
            return json.loads(word) if _NUMBER.fullmatch(word) else _CONSTANTS.get(word, word)
        return self._break()

    def _container(self, opener: str, depth: int) -> list[Any]:
        # A prompt's template may leave braces doubled. The outer pair then holds values, as a list does.
        has_keys = opener == "{" and not _DOUBLED_BRACE.match(self._text, self.end)
        members: list[Any] = Fields() if has_keys else []
        self.end += 1
        while not self._is_broken:
            last_end = self.end
            self._skip_gap()
            if self._text.startswith(_CLOSERS[opener], self.end):
                self.end += 1
                break
            # After a comma more was to come. A list of plain values may have been cut short without one.
            is_whole = members and "," not in self._text[last_end : self.end] and self._text[last_end - 1] in "]})"
            if is_whole and _END.match(self._text, self.end):
                self.is_unclosed = True
                break
            members.append(self._field(depth + 1) if has_keys else self._value(depth + 1))
        return members

    def _field(self, depth: int) -> tuple[str, Any]:
        start = self.end
        key = self._take(_QUOTED) or self._take(_BARE)
        if key is None or not self._take(_COLON):
            self.end = start
            return "", self._break()
        return _unquoted(key) if _QUOTED.match(key) else key, self._value(depth)

    def _break(self, cause: str | None = None) -> Break:
        """Gives up the rest of the text."""
        offset, rest = self.end, self._text[self.end :].partition("```")[0].strip()
        self.end, self._is_broken = len(self._text), True
        is_cut_off = not set(rest) & set("]}")
        cause = cause or ("the JSON is cut off here" if is_cut_off else f"not valid JSON, at {rest[:20]!r}")
        return Break(rest[:200], cause, offset)


def _unquoted(quoted: str) -> str:
    inner = quoted[1:-1]
    try:
        text: str = json.loads(quoted if quoted[0] == '"' else '"' + inner.replace("\\'", "'") + '"', strict=False)
    except ValueError:  # a backslash that begins no escape, or a double quote within single ones
        return inner
    # Half of a surrogate pair, as a cut-off emoji leaves, could not be written in a verdict.
    return text.encode(errors="replace").decode()


def plain(value: Any) -> Any:
    """The value as ordinary JSON data."""
    if isinstance(value, Fields):
        return {key: plain(item) for key, item in value}
    if isinstance(value, Break):
        return value.text
    return [plain(item) for item in value] if isinstance(value, list) else value
