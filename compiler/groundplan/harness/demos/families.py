"""Reads domains/<world>/families.yaml and the user's additions to it. docs/demos.md describes the format.

Keys, slots and the syntax of goals are checked here, so that the message can name the line. Predicates and classes are
looked up later, in `sampling`, since they depend on the rules and the scene.
"""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

from msgspec import Struct
from yaml import ScalarNode

from groundplan.errors import InputError, suggest
from groundplan.goals.syntax import parse
from groundplan.io.documents import Document
from groundplan.io.yaml import Expansion, Item, check_version
from groundplan.worlds.spec import WorldSpec

FORMAT_VERSION = 1
SLOT = re.compile(r"\{(\w+)\}")

_SLOT_KEYS = ("kind", "has", "many", "pair", "same_room_as", "where")
_EMPTY = Item("", ScalarNode("", ""))
"""Stands for a key that was left out. It reads as an empty list, an empty mapping, or no."""


class Slot(Struct, frozen=True):
    """A parameter of a schema, with the conditions on the objects that may fill it."""

    name: str
    classes: tuple[str, ...]
    """Patterns, where `*` matches any text. Empty for every class."""
    has: tuple[str, ...]
    """Predicates of the rules that hold of the object, or with `not ` in front do not."""
    many: bool
    same_room_as: str | None
    where: tuple[str, ...] = ()
    """A predicate of the rules and its objects, which are slots up to this one. It must hold in the scene."""
    pair: bool = False
    """It stands for a class with two instances or more, and is spoken of as "two apples"."""


class TaskSchema(Struct, frozen=True):
    """A task with parameters: the slots to fill with objects, and texts in which `{slot}` stands for them.

    A family is one. So is each of `variations` and `starts`, of which sampling takes only the start facts.
    """

    place: str
    slots: tuple[Slot, ...]
    start: tuple[str, ...]
    maybe: tuple[str, ...]
    goal: tuple[str, ...]
    instructions: tuple[str, ...]
    weight: float


class FamilyFile(Struct):
    """A world's families.yaml, with the user's files merged in. Each field is the section of the same name."""

    kinds: dict[str, tuple[str, ...]] = {}
    nouns: dict[str, str] = {}
    steps: dict[str, str] = {}
    facts: dict[str, str] = {}
    """Like `steps`, with `{0}`, `{1}` for the objects."""
    moves: dict[str, str] = {}
    """Sentences for the steps that have no event, by a pattern for the action's text."""
    restore: tuple[str, ...] = ()
    """Goal words, such as `closed`, that a tidy plan leaves true wherever it found them true."""
    containers: tuple[str, ...] = ()
    """Patterns of the classes for which `on/in {x}` reads "in"."""
    say_ids: bool = True
    """Whether an instruction may give the id of an object that no words single out. If not, it is drawn again."""
    families: dict[str, TaskSchema] = {}
    variations: list[TaskSchema] = []
    """How the object in the first slot may start otherwise than the scene has it."""
    starts: list[TaskSchema] = []
    """How the agent may start."""


class _Kinds(Struct, frozen=True):
    """The kinds defined so far, and how much their uses in one file have expanded to."""

    classes: Mapping[str, tuple[str, ...]]
    expansion: Expansion


def load_families(spec: WorldSpec, users: tuple[Document, ...] = ()) -> FamilyFile:
    """A user's families and `restore` take the place of the bundled ones. The other sections add up."""
    return _load(spec.folder / "families.yaml", spec.name, users)  # a spec cannot be the key of a cache


@lru_cache(maxsize=16)
def _load(path: Path, world: str, users: tuple[Document, ...]) -> FamilyFile:
    merged = FamilyFile()
    if path.is_file():
        _merge(merged, Document.read(path), world)
    bundled, merged.families = merged.families, {}
    for document in users:
        _merge(merged, document, world)
    merged.families = merged.families or bundled
    return merged


def _merge(merged: FamilyFile, document: Document, world: str) -> None:
    sections = Item.read(document).fields(("version", "world", *FamilyFile.__struct_fields__))
    check_version(sections, FORMAT_VERSION)
    if "world" in sections and sections["world"].text() != world:
        return
    kinds = _Kinds(merged.kinds, Expansion(document.place))
    for key, value in sections.get("kinds", _EMPTY).pairs():
        merged.kinds[key.text()] = _classes(value, kinds)
    merged.nouns |= {key.text(): value.text() for key, value in sections.get("nouns", _EMPTY).pairs()}
    merged.moves |= {key.text(): value.text() for key, value in sections.get("moves", _EMPTY).pairs()}
    merged.steps |= dict(_sentence(*pair) for pair in sections.get("steps", _EMPTY).pairs())
    merged.facts |= dict(_sentence(*pair) for pair in sections.get("facts", _EMPTY).pairs())
    if "restore" in sections:
        merged.restore = _words(sections["restore"])
    merged.containers += _classes(sections.get("containers", _EMPTY), kinds)
    if "say_ids" in sections:
        merged.say_ids = _is_yes(sections["say_ids"])
    for key, value in sections.get("families", _EMPTY).pairs():
        merged.families[key.text()] = _schema(value, kinds, ["goal", "instruction"])
    merged.variations += [
        _schema(item, kinds, ["pick", "start"]) for item in sections.get("variations", _EMPTY).items()
    ]
    merged.starts += [_schema(item, kinds, ["start"]) for item in sections.get("starts", _EMPTY).items()]


def _is_yes(item: Item) -> bool:
    if item.text().lower() not in ("true", "yes", "false", "no", ""):
        item.fail(f"expected true or false, found {item.text()!r}")
    return item.text().lower() in ("true", "yes")


def _words(item: Item) -> tuple[str, ...]:
    return tuple(word for member in item.items() for word in member.text().replace(",", " ").split())


def _classes(item: Item, kinds: _Kinds) -> tuple[str, ...]:
    groups = [kinds.classes.get(word, (word,)) for word in _words(item)]
    kinds.expansion.add(sum(map(len, groups)))
    return tuple(name for group in groups for name in group)


def _sentence(key: Item, value: Item) -> tuple[str, str]:
    """From `put(x, y): Put {x} on {y}`, the word `put` and the text `Put {0} on {1}`."""
    call = parse(key.text(), key.place)
    parameters = [part.name() for part in call.parts]
    _check_slots(value, parameters)
    return call.head, SLOT.sub(lambda match: f"{{{parameters.index(match[1])}}}", value.text())


def _check_slots(item: Item, known: Sequence[str]) -> str:
    for name in SLOT.findall(item.text()):
        if name not in known:
            item.fail(f"{{{name}}} is not picked{suggest(name, known)}")
    return item.text()


def _schema(item: Item, kinds: _Kinds, required: Sequence[str]) -> TaskSchema:
    fields = item.fields(("pick", "start", "maybe", "goal", "instruction", "weight"), required)
    slots: list[Slot] = []
    for key, value in fields.get("pick", _EMPTY).pairs():
        slots.append(_slot(key, value, kinds, [slot.name for slot in slots]))
    if "pick" in required and not slots:
        fields["pick"].fail("pick is empty: a variation needs a first slot, for the object that it varies")
    if sum(slot.many for slot in slots) > 1:
        fields["pick"].fail("only one slot can be `many`")

    def texts(key: str) -> tuple[str, ...]:
        members = fields.get(key, _EMPTY).items()
        if key in required and not members:
            fields[key].fail(f"{key} is empty")
        for member in members:
            text = _check_slots(member, [slot.name for slot in slots])
            if key != "instruction":
                parse(SLOT.sub(r"\1", text), member.place)  # only for its syntax errors
        return tuple(member.text() for member in members)

    try:
        weight = read_weight(fields["weight"].text()) if "weight" in fields else 1.0
    except InputError as error:
        fields["weight"].fail(str(error))
    start, maybe, goal, instructions = map(texts, ("start", "maybe", "goal", "instruction"))
    return TaskSchema(item.place, tuple(slots), start, maybe, goal, instructions, weight)


def read_weight(text: object) -> float:
    try:
        weight = float(str(text))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise InputError(f"a weight is a number from 0 up, found {text!r}")
    return weight


def _slot(key: Item, value: Item, kinds: _Kinds, earlier: Sequence[str]) -> Slot:
    fields = value.fields(_SLOT_KEYS) if value.is_mapping else {"kind": value}
    partner = fields["same_room_as"].text() if "same_room_as" in fields else None
    if partner is not None and partner not in earlier:
        fields["same_room_as"].fail(f"{partner!r} is not picked before this{suggest(partner, earlier)}")
    where: tuple[str, ...] = ()
    if "where" in fields:
        call = parse(SLOT.sub(r"\1", _check_slots(fields["where"], [*earlier, key.text()])), fields["where"].place)
        where = (call.head, *(part.name() for part in call.parts))
    return Slot(
        name=key.text(),
        classes=_classes(fields.get("kind", _EMPTY), kinds),
        has=tuple(" ".join(member.text().split()) for member in fields.get("has", _EMPTY).items()),
        many=_is_yes(fields.get("many", _EMPTY)),
        pair=_is_yes(fields.get("pair", _EMPTY)),
        same_room_as=partner,
        where=where,
    )
