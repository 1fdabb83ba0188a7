"""The syntax that goals and rule files share: calls, `not`, `and`, `or`, `then`, `=` and `!=`."""

import json
import re
from typing import NoReturn

from msgspec import Struct

from groundplan.errors import InputError
from groundplan.model.facts import BARE_NAME, KEYWORDS

MAX_LENGTH = 1_000_000
MAX_DEPTH = 50

_CONNECTIVES = ("and", "or", "then")
"""From the one that binds most tightly."""

_TOKEN = re.compile(
    rf"""(?:\s|\#[^\n]*)*+(?:
        (?P<name>{BARE_NAME.pattern})
      | (?P<quoted>"(?:[^"\\\n]|\\.)*+"|'[^'\n]*'|\u201c[^\u201d\n]*\u201d)
      | (?P<sign>!=|[(),=])
      | (?P<end>\Z)
      | (?P<stray>.))""",
    re.VERBOSE,
)


class Source(Struct, frozen=True):
    place: str
    text: str

    def fail(self, offset: int, cause: str) -> NoReturn:
        line = self.text.count("\n", 0, offset) + 1
        column = offset - self.text.rfind("\n", 0, offset)
        where = f"line {line}, column {column}" if "\n" in self.text.strip() else f"column {column}"
        raise InputError(f"{self.place}, {where}: {cause}")


class Expression(Struct, frozen=True):
    """A name, a call or an operator. `arguments` is None for a name."""

    head: str
    arguments: tuple["Expression", ...] | None
    source: Source
    offset: int
    is_operator: bool = False

    def fail(self, cause: str) -> NoReturn:
        self.source.fail(self.offset, cause)

    @property
    def parts(self) -> tuple["Expression", ...]:
        return self.arguments or ()

    def name(self) -> str:
        if self.arguments is not None:
            self.fail(f"expected a name, found {self.head!r} with arguments")
        return self.head

    def exactly(self, count: int, usage: str) -> tuple["Expression", ...]:
        if len(self.parts) != count:
            self.fail(f"expected {usage}")
        return self.parts

    def number(self) -> int:
        if not (self.name().isascii() and self.head.isdigit() and len(self.head) < 10):
            self.fail(f"expected a whole number, found {self.head!r}")
        return int(self.head)


def parse(text: str, place: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise InputError(f"{place}: longer than the limit of {MAX_LENGTH:,} characters")
    return _Parser(Source(place, text)).whole()


class _Parser:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._tokens = _TOKEN.finditer(source.text)
        self._depth = 0
        self._kind, self._text, self._offset = "", "", 0
        self._advance()

    def whole(self) -> Expression:
        expression = self._joined()
        if self._kind != "end":
            self._expected("'and', 'or', 'then' or the end")
        return expression

    def _joined(self, connectives: tuple[str, ...] = _CONNECTIVES) -> Expression:
        """Operands joined by any of these connectives, read by precedence climbing."""
        expression = self._unary()
        while (connective := self._kind) in connectives:
            tighter = connectives[: connectives.index(connective)]
            parts = [expression]
            while self._take(connective):
                parts.append(self._joined(tighter))
            expression = self._operator(connective, parts, expression.offset)
        return expression

    def _unary(self) -> Expression:
        self._depth += 1
        offset = self._offset
        if self._depth > MAX_DEPTH:
            self._source.fail(offset, f"nested deeper than the limit of {MAX_DEPTH}")
        if self._take("not"):
            expression = self._operator("not", [self._unary()], offset)
        elif self._take("("):
            expression = self._joined()
            if not self._take(")"):
                self._expected("')'")
        else:
            expression = self._call()
            if self._kind in ("=", "!="):
                operator = self._kind
                self._advance()
                expression = self._operator(operator, [expression, self._call()], offset)
        self._depth -= 1
        return expression

    def _call(self) -> Expression:
        if self._kind not in ("name", "quoted"):
            self._expected("a name")
        head, offset = self._text if self._kind == "name" else self._unquoted(), self._offset
        self._advance()
        if not self._take("("):
            return Expression(head, None, self._source, offset)
        arguments: list[Expression] = []
        while not self._take(")"):
            if arguments and not self._take(","):
                self._expected("',' or ')'")
            arguments.append(self._joined())
        return Expression(head, tuple(arguments), self._source, offset)

    def _unquoted(self) -> str:
        try:
            name: str = json.loads(self._text, strict=False) if self._text[0] == '"' else self._text[1:-1]
            name.encode()
        except ValueError:
            self._source.fail(self._offset, "a backslash in quotes must begin a JSON escape, such as \\\\")
        return name

    def _operator(self, operator: str, parts: list[Expression], offset: int) -> Expression:
        return Expression(operator, tuple(parts), self._source, offset, is_operator=True)

    def _take(self, kind: str) -> bool:
        found = self._kind == kind
        if found:
            self._advance()
        return found

    def _advance(self) -> None:
        token = next(self._tokens)
        kind = token.lastgroup or "end"
        self._text, self._offset = token[kind], token.start(kind)
        is_own_kind = kind == "sign" or (kind == "name" and self._text.lower() in KEYWORDS)
        self._kind = self._text.lower() if is_own_kind else kind

    def _expected(self, wanted: str) -> NoReturn:
        found = "the end" if self._kind == "end" else repr(self._text)
        if self._kind == "stray" and self._text in "\"'":
            found = "a quote that is never closed"
        elif self._kind == "stray" or (self._kind == "name" and wanted.startswith("','")):
            found += " (a name with spaces or signs goes in double quotes)"
        self._source.fail(self._offset, f"expected {wanted}, found {found}")
