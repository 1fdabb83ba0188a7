"""PDDL text as nested lists, in which everything knows its line."""

import re
from typing import NoReturn

from groundplan.errors import InputError
from groundplan.io.documents import Document

# Published files leave out the space in `?x -type` and `?x?y`, so a dash before a letter and a `?` each begin a word.
_TOKEN = re.compile(r"[()]|-(?=[a-z])|\??[^\s()?]+|\?")
_DEEPEST = 200
_SECTION = re.compile(":(types|constants|predicates|functions|derived|action|objects|init|goal|metric)")


class Expression:
    """A word in lower case, or a list in brackets, whose `word` is empty."""

    __slots__ = ("file", "line", "members", "word")

    def __init__(self, file: str, line: int, word: str = "") -> None:
        self.file, self.line, self.word = file, line, word
        self.members: list[Expression] = []

    def __str__(self) -> str:
        return self.word or f"({' '.join(map(str, self.members))})"

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self.file}, line {self.line}: {cause}")

    def expected(self, what: str) -> NoReturn:
        self.fail(f"expected {what}, found {self.shortened()}")

    def shortened(self, length: int = 60) -> str:
        text = str(self)
        return text if len(text) <= length else f"{text[:length]}..."

    @property
    def head(self) -> str:
        """The word that a list begins with, if it does."""
        return self.members[0].word if self.members else ""

    @property
    def rest(self) -> list["Expression"]:
        return self.members[1:]

    def arguments(self, count: int) -> list["Expression"]:
        if len(self.rest) != count:
            self.fail(f"{self.head} takes {count} argument(s), found {len(self.rest)} in {self.shortened()}")
        return self.rest

    def name(self) -> str:
        return self.word or self.expected("a name")

    def as_list(self) -> list["Expression"]:
        return self.expected("a list in brackets") if self.word else self.members


def read_expression(document: Document) -> Expression:
    """The one list that a PDDL file is."""
    top = Expression(document.place, 1)
    open_lists = [top]
    for number, line in enumerate(re.split(r"\r\n?|\n", document.without_fence().text.lower()), 1):
        for token in _TOKEN.findall(line.partition(";")[0].strip("\ufeff\x1a")):
            expression = Expression(document.place, number, "" if token in "()" else token)
            if token == ")":
                if len(open_lists) == 1:
                    expression.fail("this closing bracket has no opening one")
                open_lists.pop()
                continue
            open_lists[-1].members.append(expression)
            if token == "(":
                open_lists.append(expression)
            if len(open_lists) > _DEEPEST:
                expression.fail(f"brackets are nested more than {_DEEPEST} deep")
    if len(open_lists) > 1:
        unclosed = _first_unclosed(open_lists[1]) or open_lists[-1]
        unclosed.fail(f"the bracket of {unclosed.shortened(30)} is never closed")
    if not top.members:
        top.fail("the file is empty")
    if top.members[0].head != "define":
        top.members[0].expected("(define ...)")
    for extra in top.members[1:]:
        extra.fail(f"{extra.shortened()} comes after the definition has ended: there may be a closing bracket too many")
    return top.members[0]


def _first_unclosed(definition: Expression) -> Expression | None:
    """A missing bracket shows only at the file's end. It is the section that has swallowed another that lacks it."""

    def has_section(expression: Expression) -> bool:
        return any(_SECTION.fullmatch(member.head) or has_section(member) for member in expression.members)

    return next(filter(has_section, definition.members), None)
