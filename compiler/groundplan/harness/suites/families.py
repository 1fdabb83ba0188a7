"""Reads domains/<world>/suite.yaml, or a user's file in its place. docs/suites.md describes the format."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from groundplan.errors import InputError, suggest
from groundplan.goals.syntax import parse
from groundplan.io.documents import Document
from groundplan.io.yaml import Expansion, Fields, Item, check_version
from groundplan.worlds.spec import WorldSpec

FORMAT_VERSION = 1
SLOT = re.compile(r"\{(\w+)\}")


class Slot(Struct, frozen=True):
    name: str
    place: str
    classes: tuple[str, ...]
    """Patterns, where `*` matches any text. Empty for every class."""
    has: tuple[str, ...]
    """Predicates of the rules that hold of the object, or with `not ` in front do not."""
    where: tuple[str, ...]
    """A predicate of the rules and its objects, which are slots up to this one. Empty for none."""


class Template(Struct, frozen=True):
    """Slots to fill with objects, and facts in which `{slot}` stands for them."""

    place: str
    slots: tuple[Slot, ...]
    start: tuple[str, ...]
    goal: tuple[str, ...]


class Family(Struct, frozen=True):
    name: str
    shared: Template
    """Filled once for a task. Its goal is part of every stage."""
    subgoals: tuple[Template, ...]
    """A task of size n has n fillings of these."""
    per_stage: int | None


def load_families(spec: WorldSpec, users: tuple[Document, ...] = ()) -> list[Family]:
    """The users' families for this world or, if they have none, the world's own."""
    families = {family.name: family for document in users for family in _read(document, spec.name)}
    return list(families.values()) or _bundled(spec.folder / "suite.yaml", spec.name)


def check_worlds(users: Sequence[Document], worlds: Collection[str]) -> None:
    """Raises InputError for a file that is for none of these worlds, and so would have no effect."""
    for document in users:
        if not any(_read(document, world) for world in worlds):
            raise InputError(f"{document.place}: its `world` is that of no scene; they are of {', '.join(worlds)}")


@lru_cache(maxsize=16)
def _bundled(path: Path, world: str) -> list[Family]:
    return _read(Document.read(path), world) if path.is_file() else []


def _read(document: Document, world: str) -> list[Family]:
    sections = Item.read(document).fields(("version", "world", "kinds", "families"), required=["families"])
    check_version(sections, FORMAT_VERSION)
    if "world" in sections and sections["world"].text() != world:
        return []
    reader = _Reader(Expansion(document.place))
    for name, classes in sections["kinds"].pairs():
        reader.kinds[name.text()] = reader.classes(classes) or name.fail(f"the kind {name.text()!r} has no classes")
    if not sections["families"].pairs():
        sections["families"].fail("families is empty")
    return [reader.family(name.text(), item) for name, item in sections["families"].pairs()]


class _Reader:
    def __init__(self, expansion: Expansion) -> None:
        self.kinds: dict[str, tuple[str, ...]] = {}
        self._expansion = expansion

    def classes(self, item: Item) -> tuple[str, ...]:
        words = [word for member in item.items() for word in member.text().replace(",", " ").split()]
        groups = [self.kinds.get(word, (word,)) for word in words]
        self._expansion.add(sum(map(len, groups)))
        return tuple(name for group in groups for name in group)

    def family(self, name: str, item: Item) -> Family:
        fields = item.fields(("pick", "start", "goal", "subgoals", "per_stage"), required=["subgoals"])
        shared, subgoals = self._template(item, fields, []), []
        for member in fields["subgoals"].items():
            own = member.fields(("pick", "start", "goal"), required=["pick", "goal"])
            subgoals.append(self._template(member, own, [slot.name for slot in shared.slots]))
            if not (subgoals[-1].slots and subgoals[-1].goal):
                member.fail("a subgoal needs a slot to pick, and a goal")
        if not subgoals:
            fields["subgoals"].fail("subgoals is empty")
        per_stage = fields["per_stage"].text()
        if "per_stage" in fields and not re.fullmatch("[1-9][0-9]{0,8}", per_stage):
            fields["per_stage"].fail(f"expected a whole number from 1 up, found {per_stage!r}")
        return Family(name, shared, tuple(subgoals), int(per_stage) if per_stage else None)

    def _template(self, item: Item, fields: Fields, outer: Sequence[str]) -> Template:
        known, slots = list(outer), []
        for key, value in fields["pick"].pairs():
            if key.text() in known:
                key.fail(f"{key.text()!r} is picked by the family already")
            known.append(key.text())
            slots.append(self._slot(key.text(), value, known))

        def facts(key: str) -> tuple[str, ...]:
            for member in fields[key].items():
                parse(_without_braces(member, known), member.place)  # only for its syntax errors
            return tuple(member.text() for member in fields[key].items())

        return Template(item.place, tuple(slots), facts("start"), facts("goal"))

    def _slot(self, name: str, item: Item, known: Sequence[str]) -> Slot:
        if not item.is_mapping:
            return Slot(name, item.place, self.classes(item), (), ())
        fields, where = item.fields(("kind", "has", "where")), []
        if "where" in fields:
            call = parse(_without_braces(fields["where"], known), fields["where"].place)
            where = [call.head, *(part.name() for part in call.parts)]
        has = tuple(" ".join(member.text().split()) for member in fields["has"].items())
        return Slot(name, item.place, self.classes(fields["kind"]), has, tuple(where))


def _without_braces(item: Item, known: Sequence[str]) -> str:
    for name in SLOT.findall(item.text()):
        if name not in known:
            item.fail(f"{{{name}}} is not picked{suggest(name, known)}")
    return SLOT.sub(r"\1", item.text())


def filled(texts: Sequence[str], spellings: Mapping[str, str]) -> list[str]:
    return [SLOT.sub(lambda slot: spellings[slot[1]], text) for text in texts]
