"""Reads domains/<world>/families.yaml and the user's additions: task families, variations and English."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from groundplan.errors import InputError, suggest
from groundplan.goals.syntax import parse
from groundplan.io.documents import Document
from groundplan.io.yaml import Item, check_version

FORMAT_VERSION = 1
SLOT = re.compile(r"\{(\w+)\}")

_SECTIONS = ("version", "world", "kinds", "nouns", "steps", "facts", "restore", "families", "variations", "starts")
_SETTINGS = ("containers", "say_ids", "moves")


@dataclass(frozen=True)
class Slot:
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


@dataclass(frozen=True)
class Recipe:
    """Objects to pick, and texts in which `{slot}` stands for them."""

    name: str
    place: str
    slots: tuple[Slot, ...]
    start: tuple[str, ...]
    maybe: tuple[str, ...]
    goal: tuple[str, ...]
    instructions: tuple[str, ...]
    weight: float


@dataclass
class Recipes:
    kinds: dict[str, tuple[str, ...]] = field(default_factory=dict)
    nouns: dict[str, str] = field(default_factory=dict)
    steps: dict[str, str] = field(default_factory=dict)
    facts: dict[str, str] = field(default_factory=dict)
    """Like `steps`, with `{0}`, `{1}` for the objects."""
    moves: dict[str, str] = field(default_factory=dict)
    """Sentences for the steps that have no event, by a pattern for the action's text."""
    restore: tuple[str, ...] = ()
    containers: tuple[str, ...] = ()
    """Patterns of the classes for which `on/in {x}` reads "in"."""
    say_ids: bool = True
    """Whether an instruction may give the id of an object that no words single out. If not, it is drawn again."""
    families: dict[str, Recipe] = field(default_factory=dict)
    variations: list[Recipe] = field(default_factory=list)
    starts: list[Recipe] = field(default_factory=list)


@lru_cache(maxsize=16)
def load_recipes(folder: Path, world: str, users: tuple[Document, ...] = ()) -> Recipes:
    """The families of a user's files take the place of the bundled ones. Everything else adds up."""
    recipes = Recipes()
    if (folder / "families.yaml").is_file():
        _add(recipes, Item.read(Document.read(folder / "families.yaml")), world)
    bundled, recipes.families = recipes.families, {}
    for document in users:
        _add(recipes, Item.read(document), world)
    recipes.families = recipes.families or bundled
    return recipes


def _add(recipes: Recipes, file: Item, world: str) -> None:
    sections = file.fields((*_SECTIONS, *_SETTINGS))
    check_version(sections, FORMAT_VERSION)
    if "world" in sections and sections["world"].text() != world:
        return

    def pairs(section: str) -> list[tuple[Item, Item]]:
        return sections[section].pairs() if section in sections else []

    for key, value in pairs("kinds"):
        recipes.kinds[key.text()] = _classes(value, recipes.kinds)
    recipes.nouns |= {key.text(): value.text() for key, value in pairs("nouns")}
    recipes.moves |= {key.text(): value.text() for key, value in pairs("moves")}
    recipes.steps |= dict(_sentence(*pair) for pair in pairs("steps"))
    recipes.facts |= dict(_sentence(*pair) for pair in pairs("facts"))
    if "restore" in sections:
        recipes.restore = _words(sections["restore"])
    if "containers" in sections:
        recipes.containers += _classes(sections["containers"], recipes.kinds)
    if "say_ids" in sections:
        recipes.say_ids = _is_yes(sections["say_ids"])
    for key, value in pairs("families"):
        recipes.families[key.text()] = _recipe(key.text(), value, recipes.kinds, ("goal", "instruction"))
    for section, listed in ("variations", recipes.variations), ("starts", recipes.starts):
        for item in sections[section].items() if section in sections else ():
            listed.append(_recipe(section, item, recipes.kinds, ("start",)))


def _is_yes(item: Item) -> bool:
    return item.text().lower() in ("true", "yes")


def _words(item: Item) -> tuple[str, ...]:
    return tuple(word for member in item.items() for word in member.text().replace(",", " ").split())


def _classes(item: Item, kinds: Mapping[str, tuple[str, ...]]) -> tuple[str, ...]:
    return tuple(name for word in _words(item) for name in kinds.get(word, (word,)))


def _sentence(key: Item, value: Item) -> tuple[str, str]:
    call = parse(key.text(), key.place)
    parameters = [part.name() for part in call.parts]
    _check_slots(value, parameters)
    return call.head, SLOT.sub(lambda match: f"{{{parameters.index(match[1])}}}", value.text())


def _check_slots(item: Item, known: Sequence[str]) -> str:
    for name in SLOT.findall(item.text()):
        if name not in known:
            item.fail(f"{{{name}}} is not picked{suggest(name, known)}")
    return item.text()


def _recipe(name: str, item: Item, kinds: Mapping[str, tuple[str, ...]], required: Sequence[str]) -> Recipe:
    fields = item.fields(("pick", "start", "maybe", "goal", "instruction", "weight"), required)
    slots: list[Slot] = []
    for key, value in fields["pick"].pairs() if "pick" in fields else ():
        slots.append(_slot(key, value, kinds, [slot.name for slot in slots]))
    if sum(slot.many for slot in slots) > 1:
        fields["pick"].fail("only one slot can be `many`")

    def texts(key: str) -> tuple[str, ...]:
        members = fields[key].items() if key in fields else []
        if key in required and not members:
            fields[key].fail(f"{key} is empty")
        for member in members:
            text = _check_slots(member, [slot.name for slot in slots])
            if key != "instruction":
                parse(SLOT.sub(r"\1", text), member.place)
        return tuple(member.text() for member in members)

    try:
        weight = read_weight(fields["weight"].text()) if "weight" in fields else 1.0
    except InputError as error:
        fields["weight"].fail(str(error))
    return Recipe(
        name, item.place, tuple(slots), texts("start"), texts("maybe"), texts("goal"), texts("instruction"), weight
    )


def read_weight(text: object) -> float:
    try:
        weight = float(str(text))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise InputError(f"a weight is a number from 0 up, found {text!r}")
    return weight


def _slot(key: Item, value: Item, kinds: Mapping[str, tuple[str, ...]], earlier: Sequence[str]) -> Slot:
    fields = (
        value.fields(("kind", "has", "many", "pair", "same_room_as", "where")) if value.is_mapping else {"kind": value}
    )
    partner = fields["same_room_as"].text() if "same_room_as" in fields else None
    if partner is not None and partner not in earlier:
        fields["same_room_as"].fail(f"{partner!r} is not picked before this{suggest(partner, earlier)}")
    where: tuple[str, ...] = ()
    if "where" in fields:
        call = parse(SLOT.sub(r"\1", _check_slots(fields["where"], [*earlier, key.text()])), fields["where"].place)
        where = (call.head, *(part.name() for part in call.parts))
    return Slot(
        name=key.text(),
        classes=_classes(fields["kind"], kinds) if "kind" in fields else (),
        has=tuple(" ".join(member.text().split()) for member in fields["has"].items()) if "has" in fields else (),
        many="many" in fields and _is_yes(fields["many"]),
        pair="pair" in fields and _is_yes(fields["pair"]),
        same_room_as=partner,
        where=where,
    )
