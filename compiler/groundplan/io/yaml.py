"""YAML files that researchers edit, read so that every error can name its line."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NoReturn

import yaml

from groundplan.errors import InputError, suggest
from groundplan.io.documents import Document

MAX_DEPTH = 50

# The base loader keeps every scalar as text, so `on` and `no` are not turned into booleans.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


@dataclass(frozen=True)
class Item:
    file: str
    node: yaml.Node

    @classmethod
    def read(cls, document: Document) -> "Item":
        try:
            _check_depth(document)
            node = yaml.compose(document.text, _LOADER)
        except yaml.MarkedYAMLError as error:
            line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
            raise InputError(f"{document.place}{line}: not valid YAML: {error.problem}") from None
        except yaml.YAMLError as error:
            raise InputError(f"{document.place}: not valid YAML: {str(error).splitlines()[0]}") from None
        if node is None:
            raise InputError(f"{document.place}: the file is empty")
        return cls(document.place, node)

    @property
    def place(self) -> str:
        return f"{self.file}, line {self.node.start_mark.line + 1}"

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self.place}: {cause}")

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    def text(self) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            self.fail("expected text (quote it if it holds ': ')")
        return str(self.node.value).strip()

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
            if key.text() in seen:
                key.fail(f"{key.text()!r} is given twice")
            seen.add(key.text())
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


def check_version(fields: dict[str, Item], newest: int) -> None:
    """A file without a version is of version 1."""
    if "version" in fields and fields["version"].text() not in map(str, range(1, newest + 1)):
        fields["version"].fail(f"this groundplan reads up to version {newest} of the format")


def _is_unclosed(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and node.value.count("(") > node.value.count(")")


def _check_depth(document: Document) -> None:
    """The composer recurses in C, where deep nesting would end the process."""
    depth = 0
    for event in yaml.parse(document.text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError(f"{document.place}: nested deeper than the limit of {MAX_DEPTH}")
