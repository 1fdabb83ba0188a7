"""YAML files that researchers edit, read so that every error can name its line."""

import re
from collections.abc import Collection, Mapping
from typing import NoReturn

import yaml
from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document

MAX_DEPTH = 50
MAX_CHARACTERS = 1_000_000
"""Of a file's keys and values, with every alias written out."""
MAX_WORDS = 300_000
"""Of a world's rules, or of its families, with every name that stands for others written out."""

_ODD_SPACE = "[\u00a0\u2000-\u200b\u202f\u3000]"
# YAML takes such a space for a letter, so where it stands for layout the file is misread rather than refused.
_ODD_LAYOUT = rf"(?m)^[ \t-]*(?:[\w(][\w(), ]*:)?{_ODD_SPACE}"
_ODD_SPACE_CAUSE = "a no-break space or the like, as pasting from a web page leaves; YAML needs plain spaces"

# The base loader keeps every scalar as text, so `on` and `no` are not turned into booleans.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Item(Struct, frozen=True):
    file: str
    node: yaml.Node

    @classmethod
    def read(cls, document: Document) -> "Item":
        document = document.without_fence()
        try:
            _check_spaces(document)
            _check_size(document)
            node = yaml.compose(document.text, _LOADER)
        except yaml.MarkedYAMLError as error:
            raise InputError(_syntax_error(document, error)) from None
        except yaml.YAMLError as error:
            raise InputError(f"{document.place}: not valid YAML: {str(error).splitlines()[0]}") from None
        if node is None:
            raise InputError(f"{document.place}: the file is empty")
        return cls(document.place, node)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.node.start_mark.line + 1}"

    def fail(self, cause: str) -> NoReturn:
        if isinstance(self.node.value, str) and re.search(_ODD_SPACE, self.node.value):
            cause += f"; the text has {_ODD_SPACE_CAUSE}"
        raise InputError(f"{self.place}: {cause}")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            self.fail("expected text (quote it if it holds ': ')")
        return str(self.node.value).strip()

    def words(self) -> str:
        """Text for people, on one line. Anything that is not text counts as none."""
        return " ".join(self.node.value.split()) if isinstance(self.node, yaml.ScalarNode) else ""

    def items(self) -> list["Item"]:
        """The members of a list. One value counts as a list of one."""
        if not isinstance(self.node, yaml.SequenceNode):
            return [] if self.node.value == "" else [self]
        members: list[Item] = []
        for node in self.node.value:
            # In `[on(x, y)]` YAML splits at the comma, which no writer means.
            if self.node.flow_style and members and _is_unclosed(last := members[-1].node):
                text = f"{last.value}, {Item(self.file, node).text()}"
                members[-1] = Item(self.file, yaml.ScalarNode(last.tag, text, last.start_mark))
            else:
                members.append(Item(self.file, node))
        return members

    def pairs(self) -> list[tuple["Item", "Item"]]:
        if self.node.value == "":
            return []
        if not isinstance(self.node, yaml.MappingNode):
            self.fail("expected lines of the form 'name: value'")
        pairs = [(Item(self.file, key), Item(self.file, value)) for key, value in self.node.value]
        seen = set()
        for key, _ in pairs:
            if (name := key.text()) in seen:
                key.fail(f"{name!r} is given twice")
            seen.add(name)
        return pairs

    def fields(
        self, known: Collection[str], required: Collection[str] = (), aliases: Mapping[str, str] | None = None
    ) -> "Fields":
        """`aliases` gives the known key for each older spelling."""
        fields = Fields(Item(self.file, yaml.ScalarNode("", "", self.node.start_mark)))
        for key, value in self.pairs():
            name = (aliases or {}).get(key.text(), key.text())
            if name not in known:
                key.fail(f"unknown key {name!r}{suggest(name, known)}")
            if name in fields:
                key.fail(f"{name!r} is given twice, under two of its names")
            fields[name] = value
        for name in required:
            if name not in fields:
                self.fail(f"the key {name!r} is missing")
        return fields


class Fields(dict[str, Item]):
    """The values of a mapping. A key that is left out reads as empty."""

    def __init__(self, empty: Item) -> None:
        self._empty = empty

    def __missing__(self, key: str) -> Item:
        return self._empty


class Comments:
    """A file's comments, which the parser drops."""

    def __init__(self, document: Document) -> None:
        self._lines = document.without_fence().text.split("\n")

    def above(self, key: Item) -> str:
        """The comment lines that stand right above the key."""
        found: list[str] = []
        for line in reversed(self._lines[: key.node.start_mark.line]):
            if not line.lstrip().startswith("#"):
                break
            found.insert(0, line.strip().lstrip("# "))
        return "\n".join(found)


class Expansion(Struct):
    """Counts the words that names are replaced by. A few lines that each use the last twice would fill any memory."""

    place: str
    words: int = 0

    def add(self, words: int) -> None:
        self.words += words
        if self.words > MAX_WORDS:
            cause = f"with every name written out, the expanded size is over the limit of {MAX_WORDS:,} words"
            raise InputError(f"{self.place}: {cause}")


def check_version(fields: dict[str, Item], newest: int) -> None:
    """A file without a version is of version 1."""
    if "version" in fields and fields["version"].text() not in map(str, range(1, newest + 1)):
        fields["version"].fail(f"this groundplan reads up to version {newest} of the format")


def _is_unclosed(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.value.count("(") > node.value.count(")")


def _check_spaces(document: Document) -> None:
    if not document.data.isascii() and (found := re.search(_ODD_LAYOUT, document.text)):
        line = document.text.count("\n", 0, found.end()) + 1
        raise InputError(f"{document.place}, line {line}: has {_ODD_SPACE_CAUSE}")


def _syntax_error(document: Document, error: yaml.MarkedYAMLError) -> str:
    """The parser's message, unless a line that it points at has a character that cannot be seen."""
    lines = document.text.splitlines()
    numbers = [mark.line for mark in (error.problem_mark, error.context_mark) if mark]
    for number in numbers:
        line = "".join(lines[number : number + 1])
        if re.match(r"[ -]*\t", line) or ("\t" in line and "token" in str(error.problem)):
            return f"{document.place}, line {number + 1}: has a tab; YAML needs spaces"
        if re.search(_ODD_SPACE, line):
            return f"{document.place}, line {number + 1}: has {_ODD_SPACE_CAUSE}"
    place = f"{document.place}, line {numbers[0] + 1}" if numbers else document.place
    return f"{place}: not valid YAML: {error.problem}"


def _check_size(document: Document) -> None:
    """Measures the file before it is composed. The composer recurses in C, where deep nesting would end the process."""
    size = 0
    size_of_anchor: dict[str | None, int] = {}
    open_collections: list[tuple[str | None, int]] = []  # each with its anchor, and the size when it began
    for event in yaml.parse(document.text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            size_of_anchor[event.anchor] = 1 + len(event.value)
            size += size_of_anchor[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            size += size_of_anchor.get(event.anchor, 0)
        elif isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, size))
            size_of_anchor[event.anchor] = MAX_CHARACTERS  # an alias inside its own anchor has no end
            size += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = open_collections.pop()
            size_of_anchor[anchor] = size - start
        if len(open_collections) > MAX_DEPTH:
            raise InputError(f"{document.place}: nested deeper than the limit of {MAX_DEPTH}")
        if size > MAX_CHARACTERS:
            cause = (
                f"with every alias written out, the expanded size is over the limit of {MAX_CHARACTERS:,} characters"
            )
            raise InputError(f"{document.place}: {cause}")
