"""Reads domains/<world>/families.yaml and the user's additions to it. docs/demos.md describes the format.

Keys, slots and the syntax of goals are checked here, so that the message can name the line. Predicates and classes are
looked up later, in `picking`, since they depend on the rules and the scene.
"""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from msgspec import Struct
from yaml import ScalarNode

from groundplan.errors import InputError, suggest
from groundplan.goals.syntax import parse
from groundplan.io.documents import Document
from groundplan.io.yaml import Expansion, Item, check_version
from groundplan.worlds.spec import WorldSpec

FORMAT_VERSION = 2
SLOT = re.compile(r"\{(\w+)(?:\.(\w+))?\}")
"""`{food}` or `{food.it}`: a slot, and the form in which it is wanted."""
CHOICE = re.compile(r"<([^<>]*)>")
"""`<put|place>`. Where one choice is inside another, it matches the inner one."""

PLAIN = "plain"
"""The style of a wording that was given none. Its text is taken as it is, without choices or frames."""
STYLES = ("command", "steps", "outcome", "need")
TAKES = ("one", "several", "pair", "some", "all", "each", "any", "only")

_FORMS_IN_GOALS = ("class", "count")
_FORMS_IN_WORDINGS = ("it", "is", "the", "noun", "plural", "count", "room", "one")
_SLOT_KEYS = ("kind", "has", "take", "many", "pair", "load", "room", "same_room_as", "like", "except", "where")
_SCHEMA_KEYS = (
    "pick",
    "parts",
    "start",
    "maybe",
    "goal",
    "stages",
    "instruction",
    "weight",
    "tags",
    "may_relax",
)
_EMPTY = Item("", ScalarNode("", ""))
"""Stands for a key that was left out. It reads as an empty list, an empty mapping, or no."""


class Slot(Struct, frozen=True, cache_hash=True):
    """A parameter of a schema, with the conditions on the objects that may fill it."""

    name: str
    classes: tuple[str, ...]
    """Patterns, where `*` matches any text. Empty for every class."""
    has: tuple[str, ...]
    """Predicates of the rules that hold of the object, or with `not ` in front do not."""
    take: str
    """How many objects it takes, and how they are spoken of. One of `TAKES`."""
    load: int | None
    """The most things that may be on or in the object."""
    rooms: tuple[str, ...]
    """Patterns for the class of the object's room. Empty for every room."""
    same_room_as: str | None
    like: str | None
    other_than: str | None
    """Earlier slots: one whose room the object shares, one whose noun it shares, and one that it is not in."""
    where: tuple[str, ...]
    """A predicate of the rules and its objects, which are slots up to this one. It must hold in the scene."""

    @property
    def ties(self) -> list[str]:
        """The earlier slots that its conditions speak of."""
        others = [self.same_room_as, self.like, self.other_than, *self.where[1:]]
        return [name for name in others if name and name != self.name]


class Phrasing(Struct, frozen=True):
    """One wording of a family's instruction."""

    style: str
    text: str


class TaskSchema(Struct, frozen=True, eq=False):
    """A task with parameters: the slots to fill with objects, and texts in which `{slot}` stands for them.

    A family is one. So is each of `variations`, `starts` and `always`, of which sampling takes only the start facts.
    """

    place: str
    slots: tuple[Slot, ...]
    start: tuple[str, ...]
    maybe: tuple[str, ...]
    stages: tuple[tuple[str, ...], ...]
    """The goal: stages to reach in order, each of goals that hold together. Most families have one stage."""
    wordings: tuple[Phrasing, ...]
    weight: float
    tags: tuple[str, ...]
    may_relax: bool
    """Its plans may give up the rules' preferences. Otherwise a draw that needs that is given up."""
    parts: Mapping[str, tuple[str, ...]]
    """In a composed family the slots are filled with tasks. For each, the names or tags of the families it may take."""

    @property
    def goals(self) -> tuple[str, ...]:
        """Of all stages."""
        return sum(self.stages, ())


class SpecialStep(Struct, frozen=True):
    """A sentence that takes the place of a verb's usual one, as "Press {0}" does for toggling a button."""

    verb: str
    text: str
    """With `{0}`, `{1}` for the objects, `{held}` for what is in the hand, and `{there}` for where `makes` puts it."""
    classes: tuple[str, ...]
    """Patterns for the class of the first object. Empty for every class."""
    makes: str
    """A goal word that the step makes true of the first object, or empty."""


class FamilyFile(Struct):
    """A world's families.yaml, with the user's files merged in. Each field is the section of the same name."""

    kinds: dict[str, tuple[str, ...]] = {}
    nouns: dict[str, str] = {}
    mass_nouns: tuple[str, ...] = ()
    """Those that take "some", and have no plural."""
    phrases: dict[str, str] = {}
    """Named choices, each written out as `<a|b>`."""
    frames: dict[str, tuple[str, ...]] = {}
    """For a style, the texts in which an instruction of one sentence may stand as `{order}`."""
    steps: dict[str, str] = {}
    facts: dict[str, str] = {}
    """Like `steps`, with `{0}`, `{1}` for the objects."""
    special_steps: list[SpecialStep] = []
    """The first that fits a step is taken."""
    moves: dict[str, str] = {}
    """Sentences for the steps that have no event, by a pattern for the action's text."""
    restore: tuple[str, ...] = ()
    """Goal words, such as `closed`, that a tidy plan leaves true wherever it found them true."""
    controls: tuple[str, ...] = ()
    """Relations of the rules from a control to its machine. `planning.tidiness` reads them, from the world's file."""
    containers: tuple[str, ...] = ()
    """Patterns of the classes for which `on/in {x}` reads "in"."""
    landmarks: tuple[str, ...] = ()
    """Patterns of the classes by which an instruction may say where an object is. Empty for every class."""
    say_ids: bool = True
    """Whether a plain wording may give the id of an object that no words single out. If not, it is drawn again."""
    families: dict[str, TaskSchema] = {}
    variations: list[TaskSchema] = []
    """How the object in the first slot may start otherwise than the scene has it."""
    starts: list[TaskSchema] = []
    """How the agent may start."""
    always: list[TaskSchema] = []
    """How objects start in every task, unless its family says otherwise."""

    def tagged(self, tags: Collection[str]) -> list[str]:
        """The families with one of these names or tags that are not composed themselves."""
        simple = {name: family for name, family in self.families.items() if not family.parts}
        return [name for name, family in simple.items() if any(tag in tags for tag in (name, *family.tags))]


@lru_cache(maxsize=4096)
def slots_in(texts: tuple[str, ...]) -> Collection[str]:
    """In the order of their first mention."""
    return dict.fromkeys(slot for text in texts for slot, _ in SLOT.findall(text))


class _Context(Struct, frozen=True):
    """The version of a file, the kinds and phrases defined so far, and how much their uses in it have expanded to."""

    version: int
    kinds: Mapping[str, tuple[str, ...]]
    phrases: Mapping[str, str]
    expansion: Expansion


def load_families(spec: WorldSpec, users: tuple[Document, ...] = ()) -> FamilyFile:
    """A user's families and `restore` take the place of the bundled ones. The other sections add up."""
    return _load(spec.folder / "families.yaml", spec.name, users)  # a spec cannot be the key of a cache


@lru_cache(maxsize=16)
def _load(path: Path, world: str, users: tuple[Document, ...]) -> FamilyFile:
    merged = FamilyFile()
    if path.is_file():
        _merge(merged, Document.read(path), world, is_bundled=True)
    bundled, merged.families = merged.families, {}
    for document in users:
        _merge(merged, document, world, is_bundled=False)
    merged.families = merged.families or bundled
    for family in merged.families.values():
        for tag in (tag for tags in family.parts.values() for tag in tags if not merged.tagged([tag])):
            known = {each for name, other in merged.families.items() for each in (name, *other.tags)}
            raise InputError(f"{family.place}: no simple family has the name or tag {tag!r}{suggest(tag, known)}")
    return merged


def _merge(merged: FamilyFile, document: Document, world: str, is_bundled: bool) -> None:
    sections = Item.read(document).fields(("version", "world", *FamilyFile.__struct_fields__))
    check_version(sections, FORMAT_VERSION)
    if "world" in sections and sections["world"].text() != world:
        return
    context = _Context(int(sections["version"].text() or 1), merged.kinds, merged.phrases, Expansion(document.place))
    for key, value in sections["kinds"].pairs():
        merged.kinds[key.text()] = _classes(value, context)
    for key, value in sections["phrases"].pairs():
        merged.phrases[key.text()] = f"<{_with_phrases(value, context)}>"
    for style, value in sections["frames"].fields(STYLES).items():
        merged.frames[style] = tuple(_frame(member, context) for member in value.items())
    merged.nouns |= {key.text(): value.text() for key, value in sections["nouns"].pairs()}
    merged.mass_nouns += tuple(member.text() for member in sections["mass_nouns"].items())
    merged.moves |= {key.text(): value.text() for key, value in sections["moves"].pairs()}
    steps = dict(_sentence(*pair) for pair in sections["steps"].pairs())
    merged.steps |= steps
    merged.special_steps = [  # what this file says of a verb goes before what earlier ones said
        *(_special_step(item, context) for item in sections["special_steps"].items()),
        *(special for special in merged.special_steps if special.verb not in steps),
    ]
    merged.facts |= dict(_sentence(*pair) for pair in sections["facts"].pairs())
    if "restore" in sections:
        merged.restore = _words(sections["restore"])
    if is_bundled:
        merged.controls = _words(sections["controls"])
    elif _words(sections["controls"]) not in ((), merged.controls):  # a copy of the world's file may repeat it
        sections["controls"].fail("only a world's own families.yaml can set this")
    merged.containers += _classes(sections["containers"], context)
    merged.landmarks += _classes(sections["landmarks"], context)
    if "say_ids" in sections:
        merged.say_ids = _is_yes(sections["say_ids"])
    for key, value in sections["families"].pairs():
        is_staged = any(each.text() == "stages" for each, _ in value.pairs())
        merged.families[key.text()] = _schema(value, context, ["stages" if is_staged else "goal", "instruction"])
    merged.variations += [_schema(item, context, ["pick", "start"]) for item in sections["variations"].items()]
    merged.starts += [_schema(item, context, ["start"]) for item in sections["starts"].items()]
    merged.always += [_schema(item, context, ["start"]) for item in sections["always"].items()]


def _is_yes(item: Item) -> bool:
    if item.text().lower() not in ("true", "yes", "false", "no", ""):
        item.fail(f"expected true or false, found {item.text()!r}")
    return item.text().lower() in ("true", "yes")


def _words(item: Item) -> tuple[str, ...]:
    return tuple(word for member in item.items() for word in member.text().replace(",", " ").split())


def _classes(item: Item, context: _Context) -> tuple[str, ...]:
    groups = [context.kinds.get(word, (word,)) for word in _words(item)]
    context.expansion.add(sum(map(len, groups)))
    return tuple(name for group in groups for name in group)


def _with_phrases(item: Item, context: _Context) -> str:
    """The text, with each named choice written out. A phrase can use only earlier ones, so this ends."""

    def written_out(choice: re.Match[str]) -> str:
        if "|" in choice[1]:
            return choice[0]
        if choice[1] not in context.phrases:
            item.fail(f"unknown phrase {choice[1]!r}{suggest(choice[1], context.phrases)}")
        context.expansion.add(len(context.phrases[choice[1]].split()) + context.phrases[choice[1]].count("|"))
        return context.phrases[choice[1]]

    depths = list(accumulate(({"<": 1, ">": -1}.get(sign, 0) for sign in item.text()), initial=0))
    if min(depths) < 0 or depths[-1]:
        item.fail("the signs < and > of its choices do not pair up")
    return CHOICE.sub(written_out, " ".join(item.text().split()))


def _frame(item: Item, context: _Context) -> str:
    if "{order}" not in _check_slots(item, ["order"]):
        item.fail("a frame needs {order}, which stands for the instruction")
    return _with_phrases(item, context)


def _sentence(key: Item, value: Item, other_slots: Sequence[str] = ()) -> tuple[str, str]:
    """From `put(x, y): Put {x} on {y}`, the word `put` and the text `Put {0} on {1}`."""
    call = parse(key.text(), key.place)
    positions = {part.name(): position for position, part in enumerate(call.parts)}
    _check_slots(value, [*positions, *other_slots])
    return call.head, SLOT.sub(lambda match: f"{{{positions.get(match[1], match[1])}}}", value.text())


def _special_step(item: Item, context: _Context) -> SpecialStep:
    fields = item.fields(("step", "say", "kind", "makes"), ("step", "say"))
    verb, text = _sentence(fields["step"], fields["say"], ["held", "there"])
    return SpecialStep(verb, text, _classes(fields["kind"], context), fields["makes"].text())


def _check_slots(item: Item, known: Sequence[str], forms: Sequence[str] = ()) -> str:
    for name, form in SLOT.findall(item.text()):
        if name not in known:
            item.fail(f"{{{name}}} is not picked{suggest(name, known)}")
        if form and form not in forms:
            item.fail(f"{{{name}}} has no form {form!r} here{suggest(form, forms)}")
    return item.text()


def _schema(item: Item, context: _Context, required: Sequence[str]) -> TaskSchema:
    fields = item.fields(_SCHEMA_KEYS, required)
    for key, other in ("goal", "stages"), ("pick", "parts"), ("start", "parts"), ("maybe", "parts"):
        if key in fields and other in fields:
            fields[key].fail(f"{key} does not go with {other}")
    slots: list[Slot] = []
    for name, value in fields["pick"].pairs():
        slots.append(_slot(name, value, context, [slot.name for slot in slots]))
    if "pick" in required and not slots:
        fields["pick"].fail("pick is empty: a variation needs a first slot, for the object that it varies")
    if sum(slot.take == "several" for slot in slots) > 1:
        fields["pick"].fail("only one slot can be `many`")
    for key in required:
        if not (fields[key].pairs() if fields[key].is_mapping else fields[key].items()):
            fields[key].fail(f"{key} is empty")
    parts = {name.text(): _words(value) for name, value in fields["parts"].pairs()}
    known = [*(slot.name for slot in slots), *parts]

    def goals(item: Item) -> tuple[str, ...]:
        for member in item.items():
            text = _check_slots(member, known, () if parts else _FORMS_IN_GOALS)
            parse(SLOT.sub(r"\1", text), member.place)  # only for its syntax errors
        return tuple(member.text() for member in item.items())

    try:
        weight = read_weight(fields["weight"].text()) if "weight" in fields else 1.0
    except InputError as error:
        fields["weight"].fail(str(error))
    return TaskSchema(
        place=item.place,
        slots=tuple(slots),
        start=goals(fields["start"]),
        maybe=goals(fields["maybe"]),
        stages=tuple(filter(None, map(goals, fields["stages"].items() or [fields["goal"]]))),
        wordings=tuple(_wordings(fields["instruction"], context, known, STYLES if parts else _FORMS_IN_WORDINGS)),
        weight=weight,
        tags=_words(fields["tags"]),
        may_relax=_is_yes(fields["may_relax"]) if "may_relax" in fields else context.version == 1,
        parts=parts,
    )


def _wordings(item: Item, context: _Context, slots: Sequence[str], forms: Sequence[str]) -> Iterator[Phrasing]:
    for style, texts in item.fields(STYLES).items() if item.is_mapping else [(PLAIN, item)]:
        for member in texts.items():
            text = _check_slots(member, slots, forms)
            yield Phrasing(style, text if style == PLAIN else _with_phrases(member, context))


def read_weight(text: object) -> float:
    try:
        weight = float(str(text))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        raise InputError(f"a weight is a number from 0 up, found {text!r}")
    return weight


def _slot(key: Item, value: Item, context: _Context, earlier: Sequence[str]) -> Slot:
    fields: Mapping[str, Item] = value.fields(_SLOT_KEYS) if value.is_mapping else {"kind": value}

    def earlier_slot(key: str) -> str | None:
        if key in fields and (name := fields[key].text()) not in earlier:
            fields[key].fail(f"{name!r} is not picked before this{suggest(name, earlier)}")
        return fields[key].text() if key in fields else None

    take = "one"
    if "take" in fields:
        if (take := fields["take"].text()) not in TAKES:
            fields["take"].fail(f"take is one of {', '.join(TAKES)}, found {take!r}")
    elif _is_yes(fields.get("many", _EMPTY)):
        take = "several"
    elif _is_yes(fields.get("pair", _EMPTY)):
        take = "pair"
    if "load" in fields and not re.fullmatch(r"[0-9]{1,6}", fields["load"].text()):
        fields["load"].fail(f"load is a whole number from 0 up, found {fields['load'].text()!r}")
    where: tuple[str, ...] = ()
    if "where" in fields:
        call = parse(SLOT.sub(r"\1", _check_slots(fields["where"], [*earlier, key.text()])), fields["where"].place)
        where = (call.head, *(part.name() for part in call.parts))
    return Slot(
        name=key.text(),
        classes=_classes(fields.get("kind", _EMPTY), context),
        has=tuple(" ".join(member.text().split()) for member in fields.get("has", _EMPTY).items()),
        take=take,
        load=int(fields["load"].text()) if "load" in fields else None,
        rooms=_classes(fields.get("room", _EMPTY), context),
        same_room_as=earlier_slot("same_room_as"),
        like=earlier_slot("like"),
        other_than=earlier_slot("except"),
        where=where,
    )
